// Chooses WebAssembly's instructions for NIR's opcodes.
import { constant, SELECT } from "./wasm.js";

/** The opcodes that are one instruction: that for sources of up to 32 bits, and that for 64. */
// biome-ignore format: a table
const DIRECT = {
  ieq: [0x46, 0x51], ine: [0x47, 0x52], ilt: [0x48, 0x53], ult: [0x49, 0x54], ige: [0x4e, 0x59], uge: [0x4f, 0x5a],
  feq: [0x5b, 0x61], fneu: [0x5c, 0x62], flt: [0x5d, 0x63], fge: [0x60, 0x66],
  iadd: [0x6a, 0x7c], isub: [0x6b, 0x7d], imul: [0x6c, 0x7e], iand: [0x71, 0x83], ior: [0x72, 0x84], ixor: [0x73, 0x85],
  fabs: [0x8b, 0x99], fneg: [0x8c, 0x9a], fceil: [0x8d, 0x9b], ffloor: [0x8e, 0x9c], ftrunc: [0x8f, 0x9d],
  fround_even: [0x90, 0x9e], fsqrt: [0x91, 0x9f], fadd: [0x92, 0xa0], fsub: [0x93, 0xa1], fmul: [0x94, 0xa2], fdiv: [0x95, 0xa3],
  i2f32: [0xb2, 0xb4], u2f32: [0xb3, 0xb5], i2f64: [0xb7, 0xb9], u2f64: [0xb8, 0xba], f2f32: [[], 0xb6], f2f64: [0xbb, []],
  f2i32: [[0xfc, 0], [0xfc, 2]], f2u32: [[0xfc, 1], [0xfc, 3]], f2i64: [[0xfc, 4], [0xfc, 6]], f2u64: [[0xfc, 5], [0xfc, 7]],
  b2i32: [[]], b2f32: [0xb3],
};

const WRAP = 0xa7;
const EXTEND = { signed: 0xac, unsigned: 0xad };
const SIGN_EXTEND = { 8: 0xc0, 16: 0xc1 };
const TO_FLOAT = { 32: 0xbe, 64: 0xbf };
const FROM_FLOAT = { 32: 0xbc, 64: 0xbd };

const pick = (pair, bitSize) => pair[bitSize === 64 ? 1 : 0];

/** The one instruction for an opcode, given the size of its sources. */
export const direct = (op, bitSize) => pick(DIRECT[op], bitSize);

const shift = (pair) => (size, a, b) => [a, b, size === 64 ? EXTEND.unsigned : [], pick(pair, size)];

/** Dividing by zero gives any value in NIR, but traps in WebAssembly. */
const divide = (pair) => (size, a, b) => [
  a,
  b,
  constant(1, size),
  b,
  constant(0, size),
  direct("ine", size),
  SELECT,
  pick(pair, size),
];

/** WebAssembly's minimum and maximum give a NaN if either source is one, and NIR's give the other source. */
const extreme = (pair) => (size, a, b) => {
  const orElse = (x, y) => [x, y, x, x, direct("feq", size), SELECT];
  return [orElse(a, b), orElse(b, a), pick(pair, size)];
};

/** The opcodes that take several instructions. Each gets the size of its first source, and the code of its sources. */
const COMPOUND = {
  bcsel: (_, condition, a, b) => [a, b, condition, SELECT],
  ishl: shift([0x74, 0x86]),
  ishr: shift([0x75, 0x87]),
  ushr: shift([0x76, 0x88]),
  udiv: divide([0x6e, 0x80]),
  umod: divide([0x70, 0x82]),
  fmin: extreme([0x96, 0xa4]),
  fmax: extreme([0x97, 0xa5]),
};

export const hasInstructions = (op) => op in DIRECT || op in COMPOUND;

function resize(value, from, to, isSigned) {
  const word = [value, from === 64 ? WRAP : isSigned && from < 32 ? SIGN_EXTEND[from] : []];
  if (to === 64) return from === 64 ? value : [word, isSigned ? EXTEND.signed : EXTEND.unsigned];
  return to === 32 ? word : [word, constant(2 ** to - 1), direct("iand", 32)];
}

/** The code of a scalar ALU instruction, from that of its sources; `undefined` if WebAssembly has nothing for it. */
export function arithmetic({ op, info, srcs, bitSize }, operands) {
  const size = srcs[0].def.bitSize;
  if (info.family === "i2i" || info.family === "u2u") return resize(operands[0], size, bitSize, info.family === "i2i");
  // A half or a wide boolean may be converted, but only by the host.
  const { type } = info.inputs[0];
  if (!hasInstructions(op) || (type === "float" && size === 16) || (type === "bool" && size > 1)) return undefined;
  const typed = operands.map((code, i) => (info.inputs[i].type === "float" ? [code, TO_FLOAT[size]] : code));
  const code = op in DIRECT ? [typed, direct(op, size)] : COMPOUND[op](size, ...typed);
  return info.output.type === "float" ? [code, FROM_FLOAT[bitSize]] : code;
}
