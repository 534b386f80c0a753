import type { AluOp, BitSize } from "@nir/core";

/** What the integer lowerings need to know of a value. */
export interface Sized {
  readonly bitSize: BitSize;
}

type Unary<V> = (a: V) => V;

/** A number is an integer of the other operand's size. The count of a shift has 32 bits. */
type Binary<V> = (a: V | number, b: V | number) => V;

/**
 * All that the arithmetic of the integer lowerings does to values. Core's `Builder` is one, for `Def`. The code never looks
 * inside a value or branches on one, so another builder can run it on numbers, or on the terms of a solver.
 * Each method is the ALU opcode of its name.
 */
export interface IntegerBuilder<V extends Sized> {
  int(value: number | bigint, bitSize: BitSize): V;
  float(value: number, bitSize: BitSize): V;
  alu(op: AluOp, operands: readonly V[]): V;
  bcsel(condition: V, a: V, b: V): V;
  ineg: Unary<V>;
  inot: Unary<V>;
  bitCount: Unary<V>;
  bitfieldReverse: Unary<V>;
  ufindMsb: Unary<V>;
  iadd: Binary<V>;
  isub: Binary<V>;
  imul: Binary<V>;
  umulHigh: Binary<V>;
  imulHigh: Binary<V>;
  udiv: Binary<V>;
  iand: Binary<V>;
  ior: Binary<V>;
  ixor: Binary<V>;
  ishl: Binary<V>;
  ishr: Binary<V>;
  ushr: Binary<V>;
  imin: Binary<V>;
  imax: Binary<V>;
  umin: Binary<V>;
  ieq: Binary<V>;
  ine: Binary<V>;
  ilt: Binary<V>;
  ult: Binary<V>;
  uge: Binary<V>;
}

/** Builds one opcode from others, given its sources. */
export type Formula = <V extends Sized>(b: IntegerBuilder<V>, x: V, y: V, z: V, w: V) => V;

export type Formulas = { readonly [Op in AluOp]?: Formula };

/** A value cut, or extended as `family` says, to a size. */
export function convert<V extends Sized>(b: IntegerBuilder<V>, family: "u2u" | "i2i", x: V, bitSize: BitSize): V {
  return x.bitSize === bitSize ? x : b.alu(`${family}${bitSize as 32}`, [x]);
}

/** A boolean as 1 or 0. */
export function oneIf<V extends Sized>(b: IntegerBuilder<V>, condition: V, bitSize: BitSize): V {
  return b.alu(`b2i${bitSize as 32}`, [condition]);
}

/** All ones where `x` is negative, and else zero. */
export function signMask<V extends Sized>(b: IntegerBuilder<V>, x: V): V {
  return b.ishr(x, x.bitSize - 1);
}

/** `-x` where `mask` is all ones, and `x` where it is zero. */
export function negateBy<V extends Sized>(b: IntegerBuilder<V>, x: V, mask: V): V {
  return b.isub(b.ixor(x, mask), mask);
}

/** `idivisor` of integers of `size` bits, which may have been sign-extended since. */
export function safeDivisor<V extends Sized>(b: IntegerBuilder<V>, n: V, d: V, size: number = n.bitSize): V {
  const overflows = b.iand(b.ieq(n, b.int(-1n << BigInt(size - 1), n.bitSize)), b.ieq(d, -1));
  return b.bcsel(b.ior(b.ieq(d, 0), overflows), b.int(1, n.bitSize), d);
}
