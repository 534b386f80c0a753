// The arithmetic that constant expressions need. Matrices are flat, column after column.
import { bitsToFloat, floatToBits } from "@nir/core";
import type { Type } from "./types.js";

/** A component as its number, not its bits. 64-bit integers are bigints, and booleans are 0 or 1. */
export type Scalar = number | bigint;

/** Converts a number to a scalar type. A 32-bit float is left unrounded. */
export function fit(x: Scalar, { base, bitSize }: Type): Scalar {
  if (base === "float") return bitSize === 16 ? bitsToFloat(floatToBits(Number(x), 16), 16) : Number(x);
  if (base === "bool") return Number(x) === 0 ? 0 : 1;
  if (typeof x === "number" && bitSize === 32) return base === "int" ? x | 0 : x >>> 0;
  const whole = typeof x === "bigint" ? x : Number.isFinite(x) ? BigInt(Math.trunc(x)) : 0n;
  const wrapped = base === "int" ? BigInt.asIntN(bitSize, whole) : BigInt.asUintN(bitSize, whole);
  return bitSize === 64 ? wrapped : Number(wrapped);
}

/** A binary operator on two floats, or on two bigints. The result of an integer division by zero is undefined. */
export function operate(op: string, a: number, b: number): Scalar {
  switch (op) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "/":
      return b || typeof b === "number" ? a / b : 0;
    case "%":
      return b ? a % b : 0;
    case "<<":
      return a << b;
    case ">>":
      return a >> b;
    case "&":
      return a & b;
    case "|":
      return a | b;
    case "^":
    case "^^":
      return a ^ b;
    case "&&":
      return a && b ? 1 : 0;
    case "||":
      return a || b ? 1 : 0;
    case "!=":
      return Number(a !== b);
    default:
      return Number((op.includes("<") && a < b) || (op.includes(">") && a > b) || (op.includes("=") && a === b));
  }
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  const made: T[] = [];
  for (let index = 0; index < count; index++) made.push(make(index));
  return made;
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, x, i) => sum + x * b[i], 0);
}

/** The product of matrices, where `a` has `inner` columns and `b` as many rows. A vector is one row or one column. */
export function multiply(a: readonly number[], b: readonly number[], inner: number): number[] {
  const rows = a.length / inner;
  return times((rows * b.length) / inner, (i) =>
    dot(
      times(inner, (k) => a[k * rows + (i % rows)]),
      b.slice(Math.floor(i / rows) * inner),
    ),
  );
}

export function cofactor(matrix: readonly number[], column: number, row: number): number {
  const size = Math.sqrt(matrix.length);
  const minor = matrix.filter((_, i) => i % size !== row && Math.floor(i / size) !== column);
  return ((column + row) % 2 ? -1 : 1) * determinant(minor);
}

export function determinant(matrix: readonly number[]): number {
  if (matrix.length === 1) return matrix[0];
  return dot(
    times(Math.sqrt(matrix.length), (row) => cofactor(matrix, 0, row)),
    matrix,
  );
}

export function roundEven(x: number): number {
  return Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
}

/** Unlike `Math.min`, it takes bigints too. */
export function lesser(x: number, y: number): number {
  if (y < x) return y;
  return x;
}

export function greater(x: number, y: number): number {
  if (y > x) return y;
  return x;
}

export function clamp(x: number, low: number, high: number): number {
  return lesser(greater(x, low), high);
}

/** Reads the bits of some components as those of others. The first component is the lowest. */
export function reinterpret(values: readonly Scalar[], from: Type, to: Type): Scalar[] {
  const bitsOf = (x: Scalar): bigint =>
    BigInt.asUintN(from.bitSize, BigInt(from.base === "float" ? floatToBits(Number(x), from.bitSize) : x));
  const all = values.reduceRight<bigint>((high, x) => (high << BigInt(from.bitSize)) | bitsOf(x), 0n);
  return times((values.length * from.bitSize) / to.bitSize, (i) => {
    const bits = BigInt.asUintN(to.bitSize, all >> BigInt(i * to.bitSize));
    return to.base === "float" ? bitsToFloat(to.bitSize === 64 ? bits : Number(bits), to.bitSize) : fit(bits, to);
  });
}
