// Extended instruction sets.
import type { Def } from "@nir/core";
import { Glsl, Op } from "../../grammar/enums.js";
import { GLSL_FAMILIES, GLSL_OPS } from "../../mapping/alu.js";
import { storeValue } from "./aggregates.js";
import { alu, convert, familyOp, readAlu } from "./arithmetic.js";
import type { Body } from "./body.js";
import { definePair } from "./composites.js";

/** `Modf` and `Frexp`, which give their second result through a pointer or in a struct. */
function readSplit(r: Body, code: Glsl, at: number): void {
  const { m, words } = r;
  const x = r.def(m.operand(at + 5));
  const isModf = code === Glsl.Modf || code === Glsl.ModfStruct;
  const isStruct = code === Glsl.ModfStruct || code === Glsl.FrexpStruct;
  const holder = isStruct ? m.type(words[at + 1]) : m.typeOf(m.operand(at + 6));
  const info = holder.parts[isStruct ? 1 : 0] ?? m.fail("there is no place for the second result");
  const first = alu(r, isModf ? "modf_fract" : "frexp_sig", [x]);
  const second = isModf ? alu(r, "modf_whole", [x]) : convert(r, "i2i", alu(r, "frexp_exp", [x]), info.bitSize);
  if (isStruct) {
    definePair(r, at, first, second);
    return;
  }
  if (second.numComponents !== info.components || second.bitSize !== info.bitSize)
    m.fail("the pointer's type does not fit");
  storeValue(r, r.pointer(words[at + 6]), second);
  r.define(at, first);
}

function interpolate(r: Body, code: Glsl, at: number): Def {
  const { m, b } = r;
  const input = r.pointer(m.operand(at + 5));
  if (input.mode !== "shader_in" || r.fn.shader.stage !== "fragment")
    m.fail("only a fragment input can be interpolated");
  if (code === Glsl.InterpolateAtCentroid) return b.intrinsic("interp_deref_at_centroid", [input]);
  const where = m.operand(at + 6);
  if (code === Glsl.InterpolateAtSample) return b.intrinsic("interp_deref_at_sample", [input, r.scalar(where)]);
  const offset = r.def(where);
  if (offset.numComponents !== 2 || offset.bitSize < 16) m.expected(where, "two floats");
  return b.intrinsic("interp_deref_at_offset", [input, offset]);
}

function readGlsl(r: Body, at: number): void {
  const { m } = r;
  const code: Glsl = r.words[at + 4];
  const op = GLSL_OPS[code];
  const family = GLSL_FAMILIES[code];
  if (op) readAlu(r, op, at, at + 5);
  else if (family) {
    const shaped = familyOp(r, family, m.typeOf(m.operand(at + 5)).length || 1);
    if (code !== Glsl.Refract) readAlu(r, shaped, at, at + 5);
    else {
      const [incident, normal, ratio] = [5, 6, 7].map((i) => r.def(m.operand(at + i)));
      r.define(at, alu(r, shaped, [incident, normal, convert(r, "f2f", ratio, incident.bitSize)]));
    }
  } else if (code === Glsl.Modf || code === Glsl.ModfStruct || code === Glsl.Frexp || code === Glsl.FrexpStruct) {
    readSplit(r, code, at);
  } else if (code >= Glsl.InterpolateAtCentroid && code <= Glsl.InterpolateAtOffset)
    r.define(at, interpolate(r, code, at));
  else m.fail(`GLSL.std.450 has no instruction ${code >>> 0}`);
}

function readPrintf(r: Body, at: number): void {
  const { m, words } = r;
  const format = m.operand(at + 5);
  if (words[at + 4] !== 1) m.fail(`NonSemantic.DebugPrintf has no instruction ${words[at + 4] >>> 0}`);
  if (m.opcodeOf(format) !== Op.String) m.expected(format, "a string");
  const values = Array.from(words.subarray(at + 6, m.end(at)), (id) => r.def(id));
  r.b.intrinsic("debug_printf", values, { text: m.string(m.offsets[format], m.offsets[format] + 2) });
}

export function readExtInst(r: Body, at: number): void {
  const { m } = r;
  const id = r.words[at + 3];
  const set = m.sets.get(id);
  if (set === "glsl") readGlsl(r, at);
  else if (set === "printf") readPrintf(r, at);
  else if (set === "ignored") m.debug?.read(r, at);
  else if (!set) {
    if (m.opcodeOf(id) !== Op.ExtInstImport) m.expected(id, "an instruction set");
    m.unsupported(`the instruction set ${JSON.stringify(m.string(m.offsets[id], m.offsets[id] + 2))}`);
  }
}
