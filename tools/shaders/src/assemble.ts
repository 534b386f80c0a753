// A SPIR-V assembler for tests, which must run without spirv-as. It checks nothing but spelling, so that it can make
// invalid modules too.
import { readFileSync } from "node:fs";

interface Operand {
  readonly kind: string;
  readonly quantifier?: string;
}

interface Enumerant {
  readonly enumerant: string;
  readonly aliases?: readonly string[];
  readonly value: number | string;
  readonly parameters?: readonly Operand[];
}

interface Instruction {
  readonly opname: string;
  readonly opcode: number;
  readonly operands?: readonly Operand[];
}

interface Grammar {
  readonly instructions: readonly Instruction[];
  readonly operand_kinds?: readonly { readonly kind: string; readonly enumerants?: readonly Enumerant[] }[];
}

interface Tables {
  readonly instructions: ReadonlyMap<string, Instruction>;
  /** By kind and name, with a space between. */
  readonly enumerants: ReadonlyMap<string, Enumerant>;
}

let tables: Tables | undefined;

function loadTables(): Tables {
  const [core, glsl] = ["spirv.core", "extinst.glsl.std.450"].map((name): Grammar => {
    return JSON.parse(
      readFileSync(new URL(`../../generate/fixtures/spirv/${name}.grammar.json`, import.meta.url), "utf8"),
    );
  });
  const enumerants = new Map<string, Enumerant>();
  for (const { kind, enumerants: all = [] } of core.operand_kinds ?? []) {
    for (const entry of all)
      for (const name of [entry.enumerant, ...(entry.aliases ?? [])]) enumerants.set(`${kind} ${name}`, entry);
  }
  for (const [kind, grammar] of [
    ["LiteralExtInstInteger", glsl],
    ["LiteralSpecConstantOpInteger", core],
  ] as const) {
    for (const { opname, opcode } of grammar.instructions) {
      enumerants.set(`${kind} ${opname.replace(/^Op(?=[A-Z])/, "")}`, { enumerant: opname, value: opcode });
    }
  }
  return { instructions: new Map(core.instructions.map((entry) => [entry.opname, entry])), enumerants };
}

function stringWords(token: string): number[] {
  const bytes = new TextEncoder().encode(JSON.parse(token));
  const padded = new Uint8Array((bytes.length + 4) & ~3);
  padded.set(bytes);
  return [...new Uint32Array(padded.buffer)];
}

/** A number with a point is a 32-bit float, and one that ends in `n` takes two words. */
function numberWords(token: string): number[] {
  if (token.endsWith("n")) return [...new Uint32Array(BigUint64Array.of(BigInt(token.slice(0, -1))).buffer)];
  return token.includes(".") ? [...new Uint32Array(Float32Array.of(Number(token)).buffer)] : [Number(token)];
}

/** Assembles the syntax of spirv-as, one instruction to a line. Ids are numbered in the order in which they appear. */
export function assembleSpirv(text: string, version = "1.3"): Uint8Array {
  tables ??= loadTables();
  const ids = new Map<string, number>();
  const words = [0x07230203, 0x10000 | (Number(version.slice(2)) << 8), 0, 0, 0];
  for (const line of text.split("\n")) {
    const tokens = [...(line.match(/"(?:[^"\\]|\\.)*"|;.*|\S+/g) ?? [])].filter((token) => token[0] !== ";");
    if (!tokens.length) continue;
    const result = tokens[1] === "=" ? tokens.splice(0, 2)[0] : undefined;
    const instruction = tables.instructions.get(tokens.shift()!);
    if (!instruction) throw new Error(`unknown opcode in: ${line}`);
    const kinds = (instruction.operands ?? []).map(({ kind }) => kind);
    if (result) tokens.splice(kinds.indexOf("IdResult"), 0, result);
    const start = words.push(0) - 1;
    tokens.forEach((token, i) => {
      if (token[0] === "%") words.push(ids.get(token) ?? ids.set(token, ids.size + 1).size);
      else if (token[0] === '"') words.push(...stringWords(token));
      else if (/^-?(0x[\da-f]+|[\d.]+)n?$/i.test(token)) words.push(...numberWords(token));
      else {
        const entries = token.split("|").map((name) => tables!.enumerants.get(`${kinds[i]} ${name}`));
        if (entries.includes(undefined)) throw new Error(`unknown ${kinds[i]} ${token} in: ${line}`);
        words.push(entries.reduce((mask, entry) => mask | Number(entry!.value), 0));
        kinds.splice(i + 1, 0, ...entries.flatMap((entry) => (entry!.parameters ?? []).map(({ kind }) => kind)));
      }
    });
    words[start] = ((words.length - start) << 16) | instruction.opcode;
  }
  words[3] = ids.size + 1;
  return new Uint8Array(Uint32Array.from(words).buffer);
}
