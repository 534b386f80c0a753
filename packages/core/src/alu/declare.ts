import type { BitSize, ConstValue } from "./bits.js";

/** How an opcode reads bits. */
export type BaseType = "float" | "int" | "uint" | "bool";

/** A source or the result of an ALU opcode. */
export interface AluOperand {
  /** `"any"` for bits that are only moved. A boolean wider than one bit is 0 or all ones. */
  readonly type: BaseType | "any";
  /** 0 when unsized. All unsized operands of an instruction, its result included, share one size. */
  readonly bitSize: BitSize | 0;
  /** 0 when the opcode works on each component, and the operand is as wide as the result. */
  readonly components: number;
}

/** What an evaluator gives for one component: a value of the result's type, or `undefined` where SPIR-V defines none. */
export type Result = ConstValue | boolean | undefined;

/** Takes one decoded component of each source, then the size of the unsized operands. */
export type Lane = (a: number, b: number, c: number, d: number, e: number) => Result;

/** Takes the decoded components of each source of an opcode whose operands have fixed widths. */
export type Whole = (srcs: Vectors, bitSize: BitSize) => Result | Result[];

/** Sources as evaluators index them; the signature guarantees the ones they read. */
export type Vectors = [Vector, Vector, Vector, Vector];
export type Vector = [number, number, number, number];

/** An entry of the opcode table, with `N` sources. */
export interface AluDeclaration<N extends number = number> {
  readonly inputs: readonly AluOperand[] & { readonly length: N };
  readonly output: AluOperand;
  /** @internal */
  readonly flags: number;
  /** @internal `wide.ts` replaces some at 64 bits. */
  readonly evaluate: Lane | Whole;
  /** @internal */
  family: string | undefined;
  /** @internal */
  shape: readonly number[] | undefined;
}

/** The first two sources may be swapped. */
export const COMMUTES = 1;
/** Commutative and associative. */
export const REGROUPS = 3;
/** An integer opcode that also takes one-bit booleans. */
export const LOGICAL = 4;
/** The result's bits are the same whether the unsized operands are signed or not. */
export const ANY_SIGN = 8;
/** Combining a value with itself gives that value. */
export const IDEMPOTENT = 16;

/** The name of a family of opcodes, other than those that are an opcode too, as `flt` is for `flt32`. */
export type AluFamily =
  | "f2f"
  | "f2i"
  | "f2u"
  | "i2f"
  | "u2f"
  | "i2i"
  | "u2u"
  | "b2f"
  | "b2i"
  | "b2b"
  | "vec"
  | "vector_extract"
  | "vector_insert"
  | `f${"dot" | "length" | "distance" | "normalize" | "faceforward" | "reflect" | "refract"}`
  | `f${"mat_mul" | "mat_mul_vec" | "vec_mul_mat" | "mat_scale" | "outer_product" | "transpose" | "determinant" | "inverse"}`
  | `b${"all" | "any"}`
  | `b${"" | 32}${"all_iequal" | "all_fequal" | "any_inequal" | "any_fnequal"}`;

export function operand(type: BaseType | "any", bitSize: BitSize | 0 = 0, components = 0): AluOperand {
  return { type, bitSize, components };
}

export const FLOAT = operand("float");
export const INT = operand("int");
export const UINT = operand("uint");
export const ANY = operand("any");
export const BOOL = operand("bool", 1);
export const I32 = operand("int", 32);
export const U32 = operand("uint", 32);
export const F32 = operand("float", 32);

/** An unsized float operand of a fixed width. */
export function floats(components: number): AluOperand {
  return operand("float", 0, components);
}

/** Declares an opcode that works on each component. */
export function lanewise<const Inputs extends readonly AluOperand[]>(
  inputs: Inputs,
  output: AluOperand,
  evaluate: Lane,
  flags = 0,
): AluDeclaration<Inputs["length"]> {
  return { inputs, output, flags, evaluate, family: undefined, shape: undefined };
}

/** Declares an opcode whose operands have fixed widths. */
export function whole<const Inputs extends readonly AluOperand[]>(
  inputs: Inputs,
  output: AluOperand,
  evaluate: Whole,
  flags = 0,
): AluDeclaration<Inputs["length"]> {
  return lanewise(inputs, output, evaluate as unknown as Lane, flags);
}

/** Declares `type -> type`. */
export function unary(type: AluOperand, evaluate: Lane, flags?: number): AluDeclaration<1> {
  return lanewise([type], type, evaluate, flags);
}

/** Declares `type, type -> type`. */
export function binary(type: AluOperand, evaluate: Lane, flags?: number): AluDeclaration<2> {
  return lanewise([type, type], type, evaluate, flags);
}

/** Declares `type, type, type -> type`. */
export function ternary(type: AluOperand, evaluate: Lane, flags?: number): AluDeclaration<3> {
  return lanewise([type, type, type], type, evaluate, flags);
}

/** Declares one opcode for each shape, named by the family followed by the shape: `fdot3`, `ftranspose2x4`. */
export function family<const Name extends string, const Shape extends number | string, N extends number>(
  name: Name,
  shapes: readonly Shape[],
  declare: (a: number, b: number, c: number) => AluDeclaration<N>,
): Record<`${Name}${Shape}`, AluDeclaration<N>> {
  const members: Record<string, AluDeclaration<N>> = Object.create(null);
  for (let i = 0; i < shapes.length; i++) {
    const suffix: number | string = shapes[i];
    const shape = typeof suffix === "number" ? [suffix] : suffix.split("x").map(Number);
    const member = declare(shape[0], shape[1], shape[2]);
    member.family = name;
    member.shape = shape;
    members[name + suffix] = member;
  }
  return members;
}

/** `[make(0), …, make(length - 1)]`. */
export function times<T>(length: number, make: (index: number) => T): T[] {
  const items: T[] = [];
  for (let i = 0; i < length; i++) items.push(make(i));
  return items;
}
