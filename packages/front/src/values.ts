// The IR has no struct or array values. Here one stands for its parts, for a constant, or for memory that still holds
// it, so that a load which is only stored again becomes one copy, and one which is only picked from becomes none.
import {
  arrayType,
  type Block,
  type Constant,
  composeSwizzles,
  type Def,
  type DerefInstr,
  type Instr,
  identitySwizzle,
  isNumericType,
  matrixType,
  type Scalar,
  type Shape,
  type SourceLocation,
  type Swizzled,
  type Type,
  uncheckedStruct,
} from "@nir/core";

/** A scalar, a vector, a matrix or an address. A swizzle makes no instruction until a whole `Def` is needed. */
export type Numeric = Def | (Swizzled & { readonly kind?: undefined });

/** A place in the code that has been passed, where a copy may yet be put. */
export interface Site {
  readonly block: Block;
  readonly previous: Instr | undefined;
  readonly origin: SourceLocation | undefined;
}

/** A load that has not been made. If its memory is written before it is needed, a copy is put where it stood. */
export interface Load extends Site {
  deref: DerefInstr;
  /** The time at which it stood; `Infinity` if nothing writes its memory. */
  time: number;
}

export interface Parts extends Site {
  readonly kind: "parts";
  readonly type: Type;
  readonly parts: readonly Value[];
  /** The local that holds it, once it has been needed in memory. */
  deref: DerefInstr | undefined;
}

/** A struct or an array. */
export type Aggregate =
  | Parts
  | { readonly kind: "constant"; readonly type: Type; readonly constant: Constant }
  | { readonly kind: "loaded"; readonly type: Type; readonly load: Load; readonly path: readonly (number | Def)[] };

/** What an expression gives. An image or a sampler is the deref of its variable. */
export type Value = Numeric | Aggregate;

export function isAggregate(value: Value): value is Aggregate {
  return value.kind === "parts" || value.kind === "constant" || value.kind === "loaded";
}

export function isAggregateType({ kind }: Type): boolean {
  return kind === "struct" || kind === "array";
}

/** The shape of the value that holds a numeric type or an address. */
export function shapeOf(type: Type): Shape {
  return isNumericType(type)
    ? { numComponents: type.components, bitSize: type.bitSize }
    : { numComponents: 1, bitSize: 64 };
}

/** Some components of a value, in the order given. */
export function swizzle(value: Numeric, components: readonly number[]): Swizzled {
  return value.kind
    ? { def: value, swizzle: components }
    : { def: value.def, swizzle: composeSwizzles(value.swizzle, components) };
}

/** Each component of a value, as `Builder.vec` takes them. */
export function scalars(value: Numeric): Scalar[] {
  const def = value.kind ? value : value.def;
  return (value.kind ? identitySwizzle(def.numComponents) : value.swizzle).map((component) => ({ def, component }));
}

/** The components that the element of a vector or the column of a matrix at `index` takes. */
export function elementComponents(element: Type, index: number): readonly number[] {
  const { numComponents } = shapeOf(element);
  return identitySwizzle(numComponents).map((i) => index * numComponents + i);
}

const plainTypes = /* @__PURE__ */ new WeakMap<Type, Type>();

function stripLayout(type: Type): Type {
  if (type.kind === "matrix") return type.stride ? matrixType(type.length, type.element.length, type.bitSize) : type;
  if (type.kind === "array") {
    const element = plainType(type.element);
    return element === type.element && !type.stride ? type : arrayType(element, type.length);
  }
  if (type.kind !== "struct") return type;
  const members = type.members.map((member) => {
    const { name, offset, qualifiers = {} } = member;
    const { precision } = qualifiers;
    const plain = plainType(member.type);
    const isPlain = offset === undefined && Object.keys(qualifiers).length === (precision ? 1 : 0);
    return isPlain && plain === member.type ? member : { name, type: plain, qualifiers: precision && { precision } };
  });
  const stays = !type.block && members.every((member, i) => member === type.members[i]);
  return stays ? type : uncheckedStruct(type.name, members);
}

/** A type without the layout and the qualifiers that only buffers and interfaces may have. */
export function plainType(type: Type): Type {
  if (type.kind === "scalar" || type.kind === "vector") return type;
  if (!plainTypes.has(type)) plainTypes.set(type, stripLayout(type));
  return plainTypes.get(type)!;
}

const leafCounts = /* @__PURE__ */ new WeakMap<Type, number>();

/** Larger structs are kept in memory, which bounds what one assignment can become. */
const MAX_LEAVES = 64;

function countLeaves(type: Type): number {
  if (type.kind !== "struct") return isNumericType(type) || type.kind === "pointer" ? 1 : Infinity;
  if (!leafCounts.has(type))
    leafCounts.set(
      type,
      type.members.reduce((sum, member) => sum + countLeaves(member.type), 0),
    );
  return leafCounts.get(type)!;
}

/** Whether a type is a few values and no array, and so needs no memory. */
export function fitsInValues(type: Type): boolean {
  return countLeaves(type) <= MAX_LEAVES;
}
