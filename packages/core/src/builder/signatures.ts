// The types of the builder's parameters and results that are derived from the tables. Nothing here exists at run time.
import type { Facts } from "../intrinsics/declare.js";
import type { IntrinsicOp, IntrinsicTable } from "../intrinsics/table.js";
import type { Def, DerefInstr, IntrinsicInstr, Swizzled } from "../ir/instr.js";
import type { Operand } from "./values.js";

/** `N` items; any number when `N` is not a literal. */
export type Tuple<Item, N extends number, Made extends Item[] = []> = number extends N
  ? Item[]
  : N extends Made["length"]
    ? Made
    : Tuple<Item, N, [...Made, Item]>;

/** A list of values that is not known to have another length than `N`. */
export type OfLength<List, N extends number> = List &
  ([List] extends [readonly unknown[]] ? (number extends List["length"] ? unknown : { readonly length: N }) : unknown);

/** What the builder gives for an intrinsic that has no result, such as a store. It is an instruction, but no `Operand`. */
export interface NoResult {
  /** Only the type checker sees this. */
  readonly "has no result": true;
}

/** A `Def` that is not known to lack a result. */
export type Value = Def & { readonly "has no result"?: never };

/** The facts of a built-in intrinsic, or of a back end's own that was declared `as const`. */
export type FactsOf<Op extends IntrinsicOp, Entry = IntrinsicTable[Op]> = "facts" extends keyof Entry
  ? Exclude<Entry["facts"], undefined>
  : Entry extends { srcs: infer Srcs extends readonly unknown[] }
    ? Facts<Srcs, "result" extends keyof Entry ? Entry["result"] : undefined>
    : never;

export type GivesResult<Op extends IntrinsicOp> = Op extends unknown
  ? "no result" extends FactsOf<Op>
    ? false
    : true
  : never;

/** The instruction that the builder makes for an intrinsic, or for one of several. */
export type Made<Op extends IntrinsicOp> =
  true extends GivesResult<Op> ? IntrinsicInstr<Op> : IntrinsicInstr<Op> & NoResult;

/** Where a deref is needed, an operand that may be one. A plain `Def` may, since passes seldom narrow what they hand on. */
export type MaybeDeref<Given> = [Extract<Given, DerefInstr | Swizzled>] extends [never] ? DerefInstr : Given;

/** The sources of an intrinsic. `First` and `Second` are the types of those that a call gives. */
export type IntrinsicOperands<
  Op extends IntrinsicOp,
  First = Operand,
  Second = Operand,
  All = Op extends "debug_printf"
    ? Operand[]
    : Tuple<Operand, IntrinsicTable[Op] extends { srcs: { length: infer N extends number } } ? N : number>,
> = All extends [Operand, Operand, ...infer Rest]
  ? [0 extends FactsOf<Op> ? MaybeDeref<First> : Operand, 1 extends FactsOf<Op> ? MaybeDeref<Second> : Operand, ...Rest]
  : All extends [Operand]
    ? [0 extends FactsOf<Op> ? MaybeDeref<First> : Operand]
    : All extends Operand[]
      ? All
      : never;
