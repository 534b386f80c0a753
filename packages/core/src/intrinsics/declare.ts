import type { BaseType, BitSize } from "../alu/index.js";
import type { IntrinsicInstr } from "../ir/instr.js";
import type { Slot } from "../ir/slot-names.js";
import type { VariableMode } from "../ir/variable.js";
import type { IndexName } from "./indices.js";
import type { IntrinsicOp } from "./table.js";

export interface IntrinsicSrcInfo {
  /** 0 or absent for any number. */
  readonly components?: number;
  /** Absent for any size. */
  readonly bitSize?: BitSize;
  /** What the builder makes of a plain number. An address is an integer without this. */
  readonly type?: BaseType;
  /** It cannot be a boolean. */
  readonly numeric?: boolean;
  /** It must be a deref. */
  readonly deref?: boolean;
  /** It forms an address, so a wrong value can fault. */
  readonly address?: boolean;
  /** It is a mask with a bit for each lane, as `ballot` gives. */
  readonly ballot?: boolean;
  /** It is the value that is written to memory. */
  readonly stored?: boolean;
}

/** A result's shape. What is left out is the caller's choice, or with `like` follows a source. */
export interface IntrinsicResultInfo {
  readonly components?: number;
  readonly bitSize?: BitSize;
  /** Set where the result is always of floats, whatever the sources and indices. */
  readonly type?: "float";
  /** The position of the source whose shape it has; for a deref, the shape of what that points to. */
  readonly like?: number;
}

/**
 * When a result differs between lanes: `never`; `always`; when `any` source does; when `all` do; as the memory that a
 * `deref` points to; as a subgroup `reduction` or `scan` does; or as its `register` is declared.
 */
export type DivergenceRule = "never" | "always" | "any" | "all" | "deref" | "reduction" | "scan" | "register";

/** The declaration of an intrinsic. A property that is left out takes its most cautious value, except as noted. */
export interface IntrinsicDeclaration {
  readonly srcs: readonly IntrinsicSrcInfo[];
  /** Any number of further sources may follow. */
  readonly variadic?: boolean;
  /** Absent when there is no result. */
  readonly result?: IntrinsicResultInfo;
  readonly indices?: readonly IndexName[];
  /** Indices that Mesa lacks, which the text shows only when they are not the default. */
  readonly extraIndices?: readonly IndexName[];
  /** With no uses, it can be removed. */
  readonly canEliminate?: boolean;
  /** Its result depends only on its sources and indices, so it can be moved and merged. */
  readonly canReorder?: boolean;
  /** Its result depends on other lanes' sources, or on which lanes are active. Absent means that it does not. */
  readonly readsOtherLanes?: boolean;
  readonly divergence?: DivergenceRule;
  /** The memory that it reads or writes: a mode, `deref` for that of its derefs, or `none`. Absent means any. */
  readonly memory?: VariableMode | "deref" | "scratch" | "register" | "none";
  /** It ends lanes (`terminate`) or makes them helpers (`demote`), on its one source if it has one. */
  readonly discard?: "terminate" | "demote";
  /** It is a derivative. */
  readonly derivative?: boolean;
  /** The slot of the `system` variable that it reads, less `SYSTEM_VALUE_`; `""` takes it from the name after `load_`. */
  readonly systemValue?: string;
  /** Nothing is known of it: it came from a dump, or is an instruction of SPIR-V that is only carried through. */
  readonly opaque?: boolean;
  /** @internal A rule of its own, for the validator. It stands here so that only a bundle with the intrinsic holds it. */
  readonly fault?: (instr: IntrinsicInstr) => string | undefined;
}

/** What the table says about an intrinsic. */
export interface IntrinsicInfo<Op extends IntrinsicOp = IntrinsicOp> {
  readonly name: Op;
  /** @internal */
  readonly id: number;
  readonly srcs: readonly IntrinsicSrcInfo[];
  readonly variadic: boolean;
  readonly result: IntrinsicResultInfo | undefined;
  readonly indices: readonly IndexName[];
  readonly extraIndices: readonly IndexName[];
  /** A volatile access cannot; `canEliminate(instr)` knows that too. */
  readonly canEliminate: boolean;
  /** A load from read-only memory also can; `canReorder(instr)` knows that too. */
  readonly canReorder: boolean;
  readonly readsOtherLanes: boolean;
  readonly divergence: DivergenceRule;
  readonly memory: IntrinsicDeclaration["memory"];
  /** The position of the source that is written to memory, or -1. */
  readonly storedSrc: number;
  /** The position of the source that a compare-and-swap compares with, or -1. */
  readonly compareSrc: number;
  readonly discard: IntrinsicDeclaration["discard"];
  readonly derivative: boolean;
  readonly systemValue: Slot | undefined;
  readonly opaque: boolean;
  /** @internal */
  readonly fault: IntrinsicDeclaration["fault"];
  /** @internal Shared default indices, by the stored value's width where there is a write mask. */
  readonly defaults: object[];
}

/** What the type of a declaration tells: that it has no result, and the positions of the sources that must be derefs. */
export type Facts<Srcs extends readonly unknown[], Result> =
  | ([Result] extends [undefined] ? "no result" : never)
  | (Srcs extends readonly [{ deref: true }, ...unknown[]] ? 0 : never)
  | (Srcs extends readonly [unknown, { deref: true }, ...unknown[]] ? 1 : never);

/** An entry of the built-in table: `N` sources, indices named `Index`, and its `Facts`. */
export interface Declared<N extends number, Index extends IndexName, Known = never> extends IntrinsicDeclaration {
  /** Only the type checker sees this. */
  readonly facts?: Known;
  readonly srcs: readonly IntrinsicSrcInfo[] & { readonly length: N };
  readonly indices?: readonly Index[];
  readonly extraIndices?: readonly Index[];
}

type Traits = Omit<IntrinsicDeclaration, "srcs" | "result" | "indices" | "extraIndices">;

export function declare<
  const Srcs extends readonly IntrinsicSrcInfo[],
  Result extends IntrinsicResultInfo | undefined,
  const Index extends IndexName = never,
  const Extra extends IndexName = never,
>(
  srcs: Srcs,
  result: Result,
  traits: Traits,
  indices?: readonly Index[],
  extraIndices?: readonly Extra[],
): Declared<Srcs["length"], Index | Extra, Facts<Srcs, Result>> {
  return { srcs, result, indices, extraIndices, ...traits };
}

/** The slot of the system value that the intrinsic of this name reads, if it reads one. */
export function systemValueSlot(name: string, { systemValue }: IntrinsicDeclaration): Slot | undefined {
  return systemValue === undefined ? undefined : (`SYSTEM_VALUE_${systemValue || name.slice(5).toUpperCase()}` as Slot);
}

export const VALUE: IntrinsicSrcInfo = {};
export const BALLOT: IntrinsicSrcInfo = { numeric: true, type: "int", ballot: true };
export const FLOATS: IntrinsicSrcInfo = { numeric: true, type: "float" };
export const SCALAR: IntrinsicSrcInfo = { components: 1, numeric: true, type: "int" };
export const BOOL = { components: 1, bitSize: 1 } as const;
export const WORD = { components: 1, bitSize: 32 } as const;
export const DEREF = { deref: true, address: true } as const;
export const ADDRESS: IntrinsicSrcInfo = { numeric: true, address: true };
export const OFFSET: IntrinsicSrcInfo = { components: 1, numeric: true, address: true };
export const STORED: IntrinsicSrcInfo = { stored: true };
export const FREE: IntrinsicResultInfo = {};
export const LIKE_FIRST: IntrinsicResultInfo = { like: 0 };
export const NONE = undefined;

export function pure(divergence: DivergenceRule = "any"): Traits {
  return { canEliminate: true, canReorder: true, divergence, memory: "none" };
}

export function reads(memory: Traits["memory"], divergence: DivergenceRule = "any"): Traits {
  return { canEliminate: true, divergence, memory };
}

export function readsConstant(memory: Traits["memory"], divergence: DivergenceRule = "any"): Traits {
  return { ...pure(divergence), memory };
}

export function writes(memory: Traits["memory"]): Traits {
  return { memory };
}
