// The places where an ALU instruction goes one way or another, as pairs of values whose order decides.
import type { AluInstr, BaseType, ConstValue } from "@nir/core";
import { encode, type Kind, kindOf } from "../../memory/kinds.js";

/** The ways in which two values can be ordered, as bits of a set. */
export const LESS = 1;
export const EQUAL = 2;
export const GREATER = 4;
export const ANY_ORDER = 7;

/** No order holds for a NaN. */
export function orderOf(a: number | bigint, b: number | bigint): number {
  return a < b ? LESS : a > b ? GREATER : a >= b ? EQUAL : 0;
}

/** One component of a source, and what it is held against. */
export interface Threshold {
  readonly kind: Kind;
  readonly component: number;
  readonly src: number;
  /** The same component of another source, or fixed bits. */
  readonly limit: { readonly src: number } | { readonly bits: ConstValue };
  /** The orders that make the instruction behave in different ways. */
  readonly orders: number;
}

/** The orders of all of an instruction's thresholds fit in one small integer, at three bits each. */
const MAX_THRESHOLDS = 10;

/** The orders for which a comparison holds, in any component that it looks at; 0 for another instruction. */
export function holdsFor({ op }: Pick<AluInstr, "op">): number {
  if (/^[fiu]ltu?(32)?$/.test(op)) return LESS;
  if (/^[fiu]geu?(32)?$/.test(op)) return EQUAL | GREATER;
  if (/^[fi]equ?(32)?$|all_[fi]equal/.test(op)) return EQUAL;
  return /^[fi]ne[ou]?(32)?$|any_[fi]nequal/.test(op) ? LESS | GREATER : 0;
}

export function isSelect({ op }: Pick<AluInstr, "op">): boolean {
  return op === "bcsel" || op === "b32csel";
}

/** A source, what it is held against (another source, or a number in a list), and the orders that matter. */
type Pair = readonly [src: number, limit: number | readonly [number], orders: number];

const SIDES = LESS | GREATER;

export function pairsOf(alu: Pick<AluInstr, "op">): readonly Pair[] {
  const { op } = alu;
  if (isSelect(alu)) return [[0, [0], EQUAL | GREATER]];
  if (holdsFor(alu) || /^(fstep|slt|sge)$/.test(op)) return [[0, 1, ANY_ORDER]];
  if (/^[finu]m(in|ax)$/.test(op)) return [[0, 1, SIDES]];
  if (/^[finu]clamp$/.test(op)) return [1, 2].map((limit) => [0, limit, SIDES]);
  if (op === "fsmoothstep") return [0, 1].map((limit) => [2, limit, SIDES]);
  if (op === "fsat") return [0, 1].map((limit) => [0, [limit], SIDES]);
  return /^[fi](abs|sign)$/.test(op) ? [[0, [0], SIDES]] : [];
}

let pairsByOp: Map<string, readonly Pair[]> | undefined;

export function thresholdsOf(alu: AluInstr): Threshold[] {
  pairsByOp ??= new Map();
  if (!pairsByOp.has(alu.op)) pairsByOp.set(alu.op, pairsOf(alu));
  const thresholds: Threshold[] = [];
  for (const [src, limit, orders] of pairsByOp.get(alu.op)!) {
    const { def, swizzle } = alu.srcs[src];
    // A comparison of booleans is logic, and has no edge to find.
    if (def.bitSize === 1 && !isSelect(alu)) break;
    const kind = kindOf(alu.info.inputs[src].type as BaseType, def.bitSize);
    const against = typeof limit === "number" ? { src: limit } : { bits: encode(kind, limit[0]) };
    for (const component of swizzle.keys()) thresholds.push({ kind, component, src, limit: against, orders });
  }
  return thresholds.slice(0, MAX_THRESHOLDS);
}
