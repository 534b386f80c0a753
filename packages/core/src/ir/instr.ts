import type { AluInfo, AluOp, BitSize, ConstValue } from "../alu/index.js";
import type { IntrinsicInfo } from "../intrinsics/declare.js";
import type { IndicesOf, IntrinsicOp } from "../intrinsics/table.js";
import type { TexInfo, TexOp, TexParams, TexSrcKind } from "../tex/table.js";
import type { Type } from "../types/types.js";
import type { Block, If } from "./nodes.js";
import type { Located } from "./origin.js";
import type { ShaderFunction } from "./shader.js";
import type { Variable, VariableMode } from "./variable.js";

/** Bits of an instruction's `flags`. */
export const Flag = {
  /** No rewrite may change the result's bits: `!` in the text. */
  exact: 1,
  /** SPIR-V's `NoContraction`. It comes with `exact`. */
  noContraction: 2,
  /** SPIR-V's `RelaxedPrecision`. */
  relaxedPrecision: 4,
  /** SPIR-V's `NonUniform`. */
  nonUniform: 8,
  noSignedWrap: 16,
  noUnsignedWrap: 32,
} as const;

/**
 * More bits of `flags`, for SPIR-V's `FPFastMathMode`. Each but the last withholds one freedom, and comes with `exact`, which
 * is all that a pass need heed.
 */
export const FloatFlag = {
  keepNan: 64,
  keepInf: 128,
  keepSignedZero: 256,
  noReciprocal: 512,
  noFusion: 1024,
  noReassociation: 2048,
  noTransform: 4096,
  /** It has every freedom, whatever the shader's default. */
  fast: 8192,
} as const;

/** The width and the size of a value. */
export interface Shape {
  readonly numComponents: number;
  readonly bitSize: BitSize;
}

/** Some components of a value, in some order. */
export interface Swizzled {
  readonly def: Def;
  /** One entry for each component read. Only ALU sources have another than the identity. */
  readonly swizzle: readonly number[];
}

/** One use of a value. */
export interface Src extends Swizzled {
  readonly user: Instr | If;
  /** @internal */
  prevUse: Src | undefined;
  /** @internal */
  nextUse: Src | undefined;
  /** @internal A phi source's predecessor, or a texture source's kind. */
  tag: Block | TexSrcKind | undefined;
}

export interface PhiSrc extends Src {
  readonly pred: Block;
}

export interface TexSrc extends Src {
  readonly kind: TexSrcKind;
}

/** What every instruction has. An instruction is also the value that it defines. */
export interface InstrBase extends Located {
  readonly block: Block;
  readonly srcs: readonly Src[];
  /** 1 to 16, or 0 when there is no result. */
  readonly numComponents: number;
  readonly bitSize: BitSize;
  /** Bits of `Flag`. */
  readonly flags: number;
  /** Whether `Flag.exact` is set. */
  readonly exact: boolean;
  /** It has been taken out of its function, and may not be used again. */
  readonly removed: boolean;
  /** The source's name for the value, as a hint for writers; it has no meaning. */
  name: string | undefined;
  /** @internal Unique within the function. */
  readonly id: number;
  /** @internal */
  prev: Instr | undefined;
  /** @internal Still set after removal, so that a walk can go on. */
  next: Instr | undefined;
  /** @internal */
  firstUse: Src | undefined;
  /** @internal What is particular to the kind. */
  data: unknown;
}

export interface AluInstr extends InstrBase {
  readonly kind: "alu";
  readonly op: AluOp;
  readonly info: AluInfo;
}

/** A pointer. Its value has no meaning unless its mode is `global`. */
export interface DerefBase extends InstrBase {
  readonly kind: "deref";
  readonly type: Type;
  readonly mode: VariableMode;
}

export interface DerefVarInstr extends DerefBase {
  readonly op: "deref_var";
  readonly variable: Variable;
}

/**
 * Sources: the parent and an index. `deref_array` selects an element, a column or a component;
 * `deref_ptr_as_array` steps the parent itself, by the stride of the cast that it came from.
 */
export interface DerefArrayInstr extends DerefBase {
  readonly op: "deref_array" | "deref_ptr_as_array";
}

/** Source: the parent. */
export interface DerefStructInstr extends DerefBase {
  readonly op: "deref_struct";
  readonly member: number;
}

/** In bytes; 0 where unknown. */
export interface CastLayout {
  readonly stride: number;
  readonly alignMul: number;
  readonly alignOffset: number;
}

/** Source: any value, which is taken as a pointer: a parameter, a descriptor or an address. */
export interface DerefCastInstr extends DerefBase {
  readonly op: "deref_cast";
  readonly layout: CastLayout;
}

export type DerefInstr = DerefVarInstr | DerefArrayInstr | DerefStructInstr | DerefCastInstr;

/** Sources: the arguments. */
export interface CallInstr extends InstrBase {
  readonly kind: "call";
  readonly op: "call";
  readonly callee: ShaderFunction;
}

export interface TexInstr extends InstrBase {
  readonly kind: "tex";
  readonly op: TexOp;
  readonly info: TexInfo;
  readonly srcs: readonly TexSrc[];
  readonly params: TexParams;
}

export interface Intrinsic<Op extends IntrinsicOp> extends InstrBase {
  readonly kind: "intrinsic";
  readonly op: Op;
  readonly info: IntrinsicInfo;
  readonly indices: IndicesOf<Op>;
}

/** An intrinsic. Testing `op` narrows `indices`. */
export type IntrinsicInstr<Op extends IntrinsicOp = IntrinsicOp> = Op extends unknown ? Intrinsic<Op> : never;

export interface LoadConstInstr extends InstrBase {
  readonly kind: "load_const";
  readonly op: "load_const";
  readonly values: readonly ConstValue[];
}

export interface UndefInstr extends InstrBase {
  readonly kind: "undef";
  readonly op: "undef";
}

/** It has one source for each predecessor of its block, in no particular order. */
export interface PhiInstr extends InstrBase {
  readonly kind: "phi";
  readonly op: "phi";
  readonly srcs: readonly PhiSrc[];
}

/** `halt` ends the invocation, from any function. */
export type JumpOp = "break" | "continue" | "return" | "halt";

export interface JumpInstr extends InstrBase {
  readonly kind: "jump";
  readonly op: JumpOp;
}

/** A value, which is the instruction that defines it. */
export type Def = AluInstr | DerefInstr | TexInstr | IntrinsicInstr | LoadConstInstr | UndefInstr | PhiInstr;

/** Any instruction. No two kinds share an `op`, so testing either `kind` or `op` narrows it. */
export type Instr = Def | CallInstr | JumpInstr;
