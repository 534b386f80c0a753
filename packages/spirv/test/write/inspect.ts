import { readFileSync } from "node:fs";
import { runPasses } from "@nir/compiler";
import { validate } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { compileGlsl } from "@nir/shaders";
import { readSpirv, writeSpirv } from "@nir/spirv";

const grammar = JSON.parse(
  readFileSync(new URL("../../../../tools/generate/fixtures/spirv/spirv.core.grammar.json", import.meta.url), "utf8"),
);
const opcodes = new Map(grammar.instructions.map(({ opcode, opname }) => [opcode, opname.slice(2)]));

function enumerant(kind, value) {
  return grammar.operand_kinds.find((it) => it.kind === kind).enumerants.find((it) => it.value === value).enumerant;
}

function text(words) {
  return Buffer.from(Uint32Array.from(words).buffer).toString().split("\0")[0];
}

/** A module's instructions, read without the package under test. */
export function inspect(bytes) {
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  const all = [];
  for (let at = 5; at < words.length; at += words[at] >>> 16) {
    all.push({ op: opcodes.get(words[at] & 0xffff), words: [...words.subarray(at + 1, at + (words[at] >>> 16))] });
  }
  const find = (op) => all.filter((it) => it.op === op).map((it) => it.words);
  const ops = all.map(({ op }) => op);
  const blocks = [];
  const loops = [];
  for (const { op, words } of all) {
    if (op === "Label") blocks.push({ id: words[0], ops: [], targets: [] });
    if (op === "LoopMerge") loops.push({ header: blocks.at(-1).id, target: words[1] });
    if (op.startsWith("Branch")) blocks.at(-1).targets = words.slice(-2);
    blocks.at(-1)?.ops.push(op);
  }
  return {
    bytes,
    blocks,
    loops,
    version: `1.${(words[1] >> 8) & 255}`,
    find,
    count: (op) => find(op).length,
    /** The opcodes from the first block on, without the last return. */
    code: ops.slice(ops.indexOf("Label") + 1, -2).join(" "),
    capabilities: find("Capability")
      .map(([value]) => enumerant("Capability", value))
      .sort(),
    extensions: find("Extension").map(text).sort(),
    names: find("Name").map((operands) => text(operands.slice(1))),
    storageClasses: find("Variable").map(([, , value]) => enumerant("StorageClass", value)),
    /** The ids with a decoration. */
    decorated: (name) =>
      find("Decorate")
        .filter(([, value]) => enumerant("Decoration", value) === name)
        .map(([id]) => id),
  };
}

export function fixture(name) {
  return readFileSync(new URL(`../fixtures/write/${name}.spv`, import.meta.url));
}

export function glsl(source, stage = "comp", version = "1.3") {
  return compileGlsl(`#version 450\n${source}`, stage, version);
}

/** Writes shaders and reads them again, and checks that they still do what `originals` do. */
export function written(shaders, options = {}, originals = shaders) {
  const bytes = writeSpirv(shaders, options);
  const back = readSpirv(bytes).shaders;
  for (const [i, shader] of originals.entries()) {
    validate(back[i]);
    assertSame(shader, back[i], { trials: 4 });
  }
  return { ...inspect(bytes), shaders: back };
}

export function roundTrip(bytes, { optimize = false, ...options } = {}) {
  const { shaders } = readSpirv(bytes);
  runPasses(shaders, { optimize });
  return written(shaders, options, readSpirv(bytes).shaders);
}
