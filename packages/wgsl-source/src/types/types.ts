import type { Expression, MemberDeclaration, Settings, StructDeclaration } from "../syntax/tree.js";

export type AddressSpace = "function" | "private" | "workgroup" | "uniform" | "storage" | "immediate" | "handle";
export type Access = "read" | "write" | "read_write";

export interface Member {
  readonly name: string;
  readonly type: Type;
  readonly offset: number;
  readonly settings: Settings;
  /** Undefined in the result of a built-in function. */
  readonly declaration: MemberDeclaration | undefined;
}

export interface Texture {
  /** The name without its template list, such as `texture_depth_2d`. */
  readonly generator: string;
  readonly dimension: "1d" | "2d" | "3d" | "cube";
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  readonly class: "sampled" | "depth" | "storage" | "external";
  /** Of a storage texture. */
  readonly format: string | undefined;
}

/** Within a module, equal types are the same object. Aliases leave no trace. */
export interface Type {
  kind:
    | "void"
    | "scalar"
    | "vector"
    | "matrix"
    | "array"
    | "struct"
    | "atomic"
    | "pointer"
    | "texture"
    | "sampler"
    | "buffer";
  /** As WGSL spells it, with `abstract-int` and `abstract-float` for the types that it cannot spell. */
  name: string;
  /** A vector's component, a matrix's column, or what an array, atomic, pointer or texture holds. Else itself. */
  element: Type;
  /** The scalar at the bottom of a vector, matrix or array, or the float in a result of `frexp` or `modf`. Else itself. */
  scalar: Type;
  /** Components, columns, elements, or a buffer's bytes. It is 1 for a scalar, and 0 where it is not yet known. */
  count: number;
  /** The count of an array or buffer that an override sizes. */
  countExpression: Expression | undefined;
  /** In bytes. An array whose count is not yet known is taken to have one element. */
  size: number;
  align: number;
  /** Between the elements of an array or the columns of a matrix. */
  stride: number;
  members: readonly Member[];
  /** Of a struct that the module declares. */
  declaration: StructDeclaration | undefined;
  /** Of a pointer. */
  space: AddressSpace | undefined;
  /** Of a pointer or a storage texture. */
  access: Access | undefined;
  texture: Texture | undefined;
  /** @internal */
  traits: number;
  /** @internal For a scalar or a vector, the bit of its scalar type. */
  components: number;
  /** @internal */
  depth: number;
  /** @internal The atomic (at 0), vectors or matrices (by count) that are made of it. */
  derived: Type[];
}

// The traits of a type. Each but the first two is inherited by whatever contains the type.
export const CONSTRUCTIBLE = 1;
/** It can be an element of an array or a member of a struct. */
export const PLAIN = 2;
export const ABSTRACT = 4;
export const HAS_BOOL = 8;
export const HAS_ATOMIC = 16;
export const HAS_WIDE_ATOMIC = 32;
export const HAS_ARRAY = 64;
export const HAS_LONG_ARRAY = 128;
export const RUNTIME_SIZED = 256;
export const OVERRIDE_SIZED = 512;

// Sets of scalar types.
export const IS_BOOL = 1;
export const IS_ABSTRACT_INT = 2;
export const IS_I32 = 4;
export const IS_U32 = 8;
export const IS_ABSTRACT_FLOAT = 16;
export const IS_F32 = 32;
export const IS_F16 = 64;
export const IS_ABSTRACT: number = IS_ABSTRACT_INT | IS_ABSTRACT_FLOAT;
export const IS_INTEGER: number = IS_ABSTRACT_INT | IS_I32 | IS_U32;
export const IS_FLOAT: number = IS_ABSTRACT_FLOAT | IS_F32 | IS_F16;
export const IS_NUMBER: number = IS_INTEGER | IS_FLOAT;

export function newType(kind: Type["kind"], name: string, traits = 0, element?: Type, count = 0): Type {
  const type: Type = {
    kind,
    name,
    element: element as Type,
    scalar: element as Type,
    count,
    countExpression: undefined,
    size: 0,
    align: 1,
    stride: 0,
    members: [],
    declaration: undefined,
    space: undefined,
    access: undefined,
    texture: undefined,
    traits,
    components: 0,
    depth: element ? element.depth + 1 : 0,
    derived: [],
  };
  type.element = element ?? type;
  type.scalar = element && (kind === "vector" || kind === "matrix" || kind === "array") ? element.scalar : type;
  return type;
}

function scalarType(name: string, components: number, size: number): Type {
  const special = components & IS_ABSTRACT ? ABSTRACT : components === IS_BOOL ? HAS_BOOL : 0;
  const type = newType("scalar", name, CONSTRUCTIBLE | PLAIN | special, undefined, 1);
  type.components = components;
  type.size = type.align = size;
  return type;
}

export const VOID: Type = /* @__PURE__ */ newType("void", "void");
export const BOOL: Type = /* @__PURE__ */ scalarType("bool", IS_BOOL, 4);
export const I32: Type = /* @__PURE__ */ scalarType("i32", IS_I32, 4);
export const U32: Type = /* @__PURE__ */ scalarType("u32", IS_U32, 4);
export const F32: Type = /* @__PURE__ */ scalarType("f32", IS_F32, 4);
export const F16: Type = /* @__PURE__ */ scalarType("f16", IS_F16, 2);
export const ABSTRACT_INT: Type = /* @__PURE__ */ scalarType("abstract-int", IS_ABSTRACT_INT, 4);
export const ABSTRACT_FLOAT: Type = /* @__PURE__ */ scalarType("abstract-float", IS_ABSTRACT_FLOAT, 4);

export function roundUp(align: number, size: number): number {
  return Math.ceil(size / align) * align;
}

/** A vector of `count` components, or the scalar itself for a count of 1. */
export function vectorOf(scalar: Type, count: number): Type {
  if (count === 1) return scalar;
  let type = scalar.derived[count];
  if (type) return type;
  type = scalar.derived[count] = newType("vector", `vec${count}<${scalar.name}>`, scalar.traits, scalar, count);
  type.components = scalar.components;
  type.size = count * scalar.size;
  type.align = (count === 2 ? 2 : 4) * scalar.size;
  return type;
}

export function matrixOf(scalar: Type, columns: number, rows: number): Type {
  const column = vectorOf(scalar, rows);
  let type = column.derived[columns];
  if (type) return type;
  type = newType("matrix", `mat${columns}x${rows}<${scalar.name}>`, column.traits, column, columns);
  type.align = type.stride = column.align;
  type.size = columns * column.align;
  column.derived[columns] = type;
  return type;
}

export function atomicOf(element: Type): Type {
  if (element.derived[0]) return element.derived[0];
  const traits = PLAIN | HAS_ATOMIC | (element.count > 1 ? HAS_WIDE_ATOMIC : 0);
  const type = newType("atomic", `atomic<${element.name}>`, traits, element);
  type.size = type.align = element.size;
  element.derived[0] = type;
  return type;
}

/** Lays the members out, as their `@align` and `@size` say. */
export function structOf(name: string, members: readonly Omit<Member, "offset">[]): Type {
  const struct = newType("struct", name, CONSTRUCTIBLE | PLAIN);
  struct.members = members.map(({ name, type, settings, declaration }) => {
    const align = settings.align ?? type.align;
    const offset = roundUp(align, struct.size);
    struct.size = offset + (settings.size ?? type.size);
    struct.align = Math.max(struct.align, align);
    struct.depth = Math.max(struct.depth, type.depth + 1);
    struct.traits = (struct.traits | (type.traits & ~CONSTRUCTIBLE)) & (type.traits | ~CONSTRUCTIBLE);
    return { name, type, offset, settings, declaration };
  });
  struct.size = roundUp(struct.align, struct.size);
  return struct;
}

const resultStructs = /* @__PURE__ */ new Map<string, Type>();

/** The struct that `frexp`, `modf` or `atomicCompareExchangeWeak` returns for an operand of the given type. */
export function resultStruct(builtin: string, operand: Type): Type {
  const name = `__${builtin}_result<${operand.name}>`;
  let struct = resultStructs.get(name);
  if (struct) return struct;
  const exponent = vectorOf(operand.traits & ABSTRACT ? ABSTRACT_INT : I32, operand.count);
  const members =
    builtin === "frexp"
      ? { fract: operand, exp: exponent }
      : builtin === "modf"
        ? { fract: operand, whole: operand }
        : { old_value: operand, exchanged: BOOL };
  struct = structOf(
    name,
    Object.entries(members).map(([name, type]) => ({ name, type, settings: {}, declaration: undefined })),
  );
  if (operand.components & IS_FLOAT) struct.scalar = operand.scalar;
  resultStructs.set(name, struct);
  return struct;
}

/** The scalar type that both convert to by themselves, if there is one. */
export function commonScalar(a: Type, b: Type): Type | undefined {
  if (a === b) return a;
  if (a === ABSTRACT_INT) return b.components & IS_NUMBER ? b : undefined;
  if (b === ABSTRACT_INT) return a.components & IS_NUMBER ? a : undefined;
  if (a === ABSTRACT_FLOAT) return b.components & IS_FLOAT ? b : undefined;
  return b === ABSTRACT_FLOAT && a.components & IS_FLOAT ? a : undefined;
}

/** The scalar type in the set that `scalar` most readily converts to. */
export function bestScalar(scalar: Type, set: number): Type | undefined {
  if (scalar.components & set) return scalar;
  if (scalar === ABSTRACT_INT) {
    if (set & IS_I32) return I32;
    if (set & IS_U32) return U32;
    if (set & IS_ABSTRACT_FLOAT) return ABSTRACT_FLOAT;
  } else if (scalar !== ABSTRACT_FLOAT) return undefined;
  return set & IS_F32 ? F32 : set & IS_F16 ? F16 : undefined;
}
