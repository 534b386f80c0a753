import {
  type AluOp,
  aluFamilyOp,
  type BitSize,
  type Def,
  Flag,
  findAluInfo,
  identitySwizzle,
  type Operand,
  setFlags,
} from "@nir/core";
import { FPRoundingMode, Op } from "../../grammar/enums.js";
import { CONVERSION_FAMILIES, CORE_FAMILIES, CORE_OPS, LOGICAL_OPS, SWAPPED_OPS } from "../../mapping/alu.js";
import type { Body, Source } from "./body.js";
import { component, definePair, slice } from "./composites.js";

/** An ALU instruction on operands that the module chose, so that their size must be checked. */
export function alu(r: Body, op: AluOp, operands: readonly Operand[]): Def {
  const instr = r.b.alu(op, operands);
  const { inputs, output, bitSizes } = instr.info;
  const { srcs } = instr;
  const { bitSize } = srcs[0].def;
  if (!inputs[0].bitSize && !bitSizes.includes(bitSize)) r.m.fail(`${op} does not work on ${bitSize}-bit values`);
  const { exactSizes } = r.entry;
  if (exactSizes) {
    const sizes = (inputs[0].type === "float" ? bitSize : 0) | (output.type === "float" ? instr.bitSize : 0);
    if (sizes & exactSizes) setFlags(instr, instr.flags | Flag.exact);
  }
  return instr;
}

/** Members of families, by the family and then by up to three numbers of a shape. */
const members = new Map<string, Map<number, AluOp>>();

export function familyOp(r: Body, family: string, a: number, b = 0, c = 0): AluOp {
  const key = a < 128 && c < 8 ? (a << 6) | (b << 3) | c : -1;
  let op = members.get(family)?.get(key);
  if (!op) {
    op = aluFamilyOp(family, ...[a, b, c].filter(Boolean)) ?? r.m.fail("the operands have the wrong shape");
    members.set(family, (members.get(family) ?? new Map()).set(key, op));
  }
  return op;
}

/** A value at another size, if it is not that size already. */
export function convert<T extends Source>(r: Body, family: "u2u" | "i2i" | "f2f", def: T, bitSize: BitSize): T | Def {
  return def.bitSize === bitSize ? def : alu(r, familyOp(r, family, bitSize), [def]);
}

/**
 * Reads an instruction that is one ALU opcode, from the operand at `from` on. The IR takes counts, offsets, exponents
 * and indices at 32 bits, and gives them so; SPIR-V allows any size.
 */
export function readAlu(r: Body, op: AluOp, at: number, from: number, swapped = false): void {
  const { m, words } = r;
  const { inputs, output } = findAluInfo(op)!;
  const count = inputs.length;
  if (from + count > m.end(at)) m.fail("an operand is missing");
  const operands: Source[] = new Array(count);
  for (let i = 0; i < count; i++) {
    const def = r.source(words[from + (swapped ? count - 1 - i : i)]);
    const { bitSize, type } = inputs[i];
    operands[i] = i && bitSize === 32 ? convert(r, type === "int" ? "i2i" : "u2u", def, 32) : def;
  }
  const result = alu(r, op, operands);
  const info = m.type(words[at + 1]);
  if (info.op === Op.TypeMatrix && !output.components) m.fail("this instruction does not work on matrices");
  const isCount = output.bitSize === 32 && output.type !== "float" && !output.components;
  r.define(at, isCount ? convert(r, "i2i", result, info.bitSize) : result);
}

function readConversion(r: Body, family: string, at: number): void {
  const { m, words } = r;
  const { bitSize } = m.type(words[at + 1]);
  const rounding = m.decorations[words[at + 2]]?.value ?? -1;
  let op = familyOp(r, family, bitSize);
  if (rounding >= 0) {
    if (op !== "f2f16" || rounding > FPRoundingMode.RTZ) m.unsupported("this rounding mode");
    op = rounding === FPRoundingMode.RTZ ? "f2f16_rtz" : "f2f16_rtne";
  }
  readAlu(r, op, at, at + 3);
}

/** The member of a family for the shape of a vector or matrix instruction. */
function shapedOp(r: Body, family: string, op: Op, at: number): AluOp {
  const { m, words } = r;
  const isOnFirst = op !== Op.OuterProduct && op !== Op.VectorTimesMatrix;
  const info = op === Op.OuterProduct ? m.type(words[at + 1]) : m.typeOf(words[at + (isOnFirst ? 3 : 4)]);
  if (info.op !== Op.TypeMatrix) return familyOp(r, family, info.length);
  const columns = op === Op.MatrixTimesMatrix ? m.typeOf(words[at + 4]).length : 0;
  return familyOp(r, family, info.length, info.parts[0].length, columns);
}

/** Reads an instruction that is in one of the ALU tables, and says whether it was. */
export function readTabled(r: Body, op: Op, at: number): boolean {
  const plain = op === Op.VectorTimesScalar ? "fmul" : (CORE_OPS[op] ?? LOGICAL_OPS[op]);
  if (plain) readAlu(r, plain, at, at + 3);
  else if (SWAPPED_OPS[op]) readAlu(r, SWAPPED_OPS[op], at, at + 3, true);
  else if (CONVERSION_FAMILIES[op]) readConversion(r, CONVERSION_FAMILIES[op], at);
  else if (CORE_FAMILIES[op]) readAlu(r, shapedOp(r, CORE_FAMILIES[op], op, at), at, at + 3);
  else return false;
  return true;
}

/** The same bits, as components of another size. */
function regroup(r: Body, def: Def, bitSize: BitSize): Def {
  if (def.bitSize === bitSize) return def;
  const wide = Math.max(def.bitSize, bitSize);
  const narrow = Math.min(def.bitSize, bitSize);
  const ratio = wide / narrow;
  const packs = bitSize === wide;
  const op = findAluInfo(`${packs ? "" : "un"}pack_${wide}_${ratio}x${narrow}`)?.name;
  const count = packs ? def.numComponents / ratio : def.numComponents;
  if (!op || count % 1 || count * (packs ? 1 : ratio) > 4) r.m.fail("the operand and the result differ in size");
  const pieces = identitySwizzle(count).map((i) =>
    r.b.alu(op, [packs ? slice(r, def, i * ratio, ratio) : component(def, i)]),
  );
  if (count === 1) return pieces[0];
  return r.b.vec(pieces.flatMap((piece) => identitySwizzle(piece.numComponents).map((i) => component(piece, i))));
}

/** `OpBitcast`, and the conversions between addresses and integers. */
export function readCast(r: Body, op: Op, at: number): void {
  const { m, words } = r;
  const { bitSize } = m.type(words[at + 1]);
  const def = r.def(words[at + 3]);
  const result = op === Op.Bitcast ? regroup(r, def, bitSize) : convert(r, "u2u", def, bitSize);
  r.define(at, result === def && r.b.flags & Flag.nonUniform ? r.b.alu("mov", [def]) : result);
}

/** The integer instructions that give a low and a high part. */
export function readExtended(r: Body, op: Op, at: number): void {
  const operands = [r.def(r.words[at + 3]), r.def(r.words[at + 4])];
  const low = op === Op.IAddCarry ? "iadd" : op === Op.ISubBorrow ? "isub" : "imul";
  const high = (["uadd_carry", "usub_borrow", "umul_high", "imul_high"] as const)[op - Op.IAddCarry];
  definePair(r, at, alu(r, low, operands), alu(r, high, operands));
}

/** The six integer dot products. */
export function readIntegerDot(r: Body, op: Op, at: number): void {
  const { m, words, b } = r;
  const { bitSize } = m.type(words[at + 1]);
  const saturates = op >= Op.SDotAccSat;
  const signs = (["s", "u", "su"] as const)[(op - Op.SDot) % 3];
  const factors = [r.def(words[at + 3]), r.def(words[at + 4])];
  const total = saturates ? r.def(words[at + 5]) : undefined;
  const isPacked = factors[0].numComponents === 1;
  if (isPacked && bitSize === 32) {
    const name = `${signs}dot_4x8_${signs === "u" ? "u" : "i"}add${saturates ? "_sat" : ""}` as AluOp;
    r.define(at, b.alu(name, [...factors, total ?? r.int(0)]));
    return;
  }
  const widened = factors.map((factor, i) => {
    const isSigned = signs === "s" || (signs === "su" && i === 0);
    return convert(r, isSigned ? "i2i" : "u2u", isPacked ? regroup(r, factor, 8) : factor, bitSize);
  });
  const products = alu(r, "imul", widened);
  let sum = slice(r, products, 0, 1);
  for (let i = 1; i < products.numComponents; i++) sum = b.alu("iadd", [sum, component(products, i)]);
  r.define(at, total ? b.alu(signs === "u" ? "uadd_sat" : "iadd_sat", [sum, total]) : sum);
}
