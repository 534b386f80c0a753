import type { AluArity, AluOp } from "@nir/core";

/** Stands for a value. A variable that appears twice in a pattern matches the same components twice. */
export interface Variable {
  readonly slot: number;
  readonly accepts: "any" | "constant" | "boolean";
}

/** A number that is a float even where bits are only moved, as in the arms of a `bcsel`. */
export interface FloatLiteral {
  readonly float: number;
}

/** The bit size of a part of the pattern, as an integer constant. */
export interface SizeOf {
  readonly sizeOf: Variable | Operation;
}

/** An operation that matches only when nothing else uses its result, so that the rewrite leaves it dead. */
export interface Once {
  readonly once: Operation;
}

/** Families that a rule may name in place of an opcode. The sizes and widths around it decide which member is meant. */
export const FAMILIES = [
  ...["b2f", "b2i", "b2b", "f2f", "f2i", "f2u", "i2f", "u2f", "i2i", "u2u"],
  ...["flength", "fnormalize", "fdot", "fdistance", "freflect"],
  ...["ball", "bany", "ball_iequal", "ball_fequal", "bany_inequal", "bany_fnequal"],
] as const;

export type Family = (typeof FAMILIES)[number];
type BinaryFamily = Extract<Family, "fdot" | "fdistance" | "freflect" | `${string}equal`>;
type OpOfArity<N> = { [Op in AluOp]: AluArity<Op> extends N ? Op : never }[AluOp];

export type UnaryOp = OpOfArity<1> | Exclude<Family, BinaryFamily>;
export type BinaryOp = OpOfArity<2> | BinaryFamily;
export type TernaryOp = OpOfArity<3>;

export type Operation =
  | readonly [UnaryOp, Expression]
  | readonly [BinaryOp, Expression, Expression]
  | readonly [TernaryOp, Expression, Expression, Expression];

/** A plain number is that value in every component, of the type that its operation reads. True is -1. */
export type Expression = Operation | Variable | Once | FloatLiteral | SizeOf | number;

/**
 * What a rule may change, each including those before it:
 * - `nothing`: the same bits, wherever the pattern's result is defined;
 * - `zeroSign`: the sign of a zero;
 * - `rounding`: the last places, and where a result overflows;
 * - `nonFinite`: a NaN or an infinity may become a number.
 */
export type Change = "nothing" | "zeroSign" | "rounding" | "nonFinite";

export interface Rule {
  readonly pattern: Operation;
  /** Operations on constants alone are folded. One that also appears in the pattern is reused, not built again. */
  readonly replacement: Expression;
  /** A boolean expression of the pattern's constants that must hold in every component. */
  readonly condition: Operation | undefined;
  readonly changes: Change;
}

/** A rule that keeps every bit. */
export function exact(pattern: Operation, replacement: Expression, condition?: Operation): Rule {
  return { pattern, replacement, condition, changes: "nothing" };
}

/** A rule that Vulkan allows only on floats that are neither precise nor invariant. */
export function inexact(
  changes: Exclude<Change, "nothing">,
  pattern: Operation,
  replacement: Expression,
  condition?: Operation,
): Rule {
  return { pattern, replacement, condition, changes };
}

export function once(operation: Operation): Once {
  return { once: operation };
}

export function float(value: number): FloatLiteral {
  return { float: value };
}

/** Any values. */
export const a: Variable = { slot: 0, accepts: "any" };
export const b: Variable = { slot: 1, accepts: "any" };
export const c: Variable = { slot: 2, accepts: "any" };
/** Constants, whose components may differ. */
export const k: Variable = { slot: 3, accepts: "constant" };
export const l: Variable = { slot: 4, accepts: "constant" };
export const m: Variable = { slot: 5, accepts: "constant" };
/** One-bit booleans. */
export const p: Variable = { slot: 6, accepts: "boolean" };
export const q: Variable = { slot: 7, accepts: "boolean" };
/** A fourth value. */
export const d: Variable = { slot: 8, accepts: "any" };

export const VARIABLE_COUNT = 9;
export const TRUE = -1;
export const FALSE = 0;
