import { evaluateSpecConstant, type SpecValues } from "../ir/constant.js";
import { equalData } from "../ir/data.js";
import type { Shape } from "../ir/instr.js";
import type { ArrayType, NumericType, StructType, Type } from "./types.js";

/** Whether a type is a scalar, a vector or a matrix. */
export function isNumericType(type: Type): type is NumericType {
  return type.kind === "scalar" || type.kind === "vector" || type.kind === "matrix";
}

/** The shape of a value of an opaque type. No vector or matrix of a shader has it, so no pass takes one for numbers. */
export const TOKEN = { numComponents: 7, bitSize: 32 } as const;

/** The shape of the value that holds a numeric type, a pointer or an opaque type. Other types fit in no value. */
export function valueShape(type: Type): Shape | undefined {
  if (isNumericType(type)) return { numComponents: type.components, bitSize: type.bitSize };
  return type.kind === "pointer" ? { numComponents: 1, bitSize: 64 } : type.kind === "opaque" ? TOKEN : undefined;
}

/** Pairs of structs that are equal, or taken to be while their members are compared. */
type Assumed = Map<Type, Type>;

function structsEqual(a: StructType, b: StructType, assumed: Assumed): boolean {
  if (assumed.get(a) === b) return true;
  assumed.set(a, b);
  if (a.name !== b.name || a.block !== b.block || a.members.length !== b.members.length) return false;
  return (
    equalData(a.annotations, b.annotations) &&
    a.members.every((member, i) => {
      const { name, offset, qualifiers, type } = b.members[i];
      const alike = member.name === name && member.offset === offset;
      return alike && equalData(member.qualifiers ?? {}, qualifiers ?? {}) && equal(member.type, type, assumed);
    })
  );
}

function equal(a: Type, b: Type, assumed?: Assumed): boolean {
  if (a === b) return true;
  if (a.kind === "array" && b.kind === "array") {
    return a.stride === b.stride && equalData(a.length, b.length) && equal(a.element, b.element, assumed);
  }
  if (a.kind === "matrix" && b.kind === "matrix") {
    return a.element === b.element && a.length === b.length && a.stride === b.stride && a.rowMajor === b.rowMajor;
  }
  if (a.kind === "struct" && b.kind === "struct") return structsEqual(a, b, assumed ?? new Map());
  if (a.kind === "pointer" && b.kind === "pointer")
    return a.stride === b.stride && equal(a.pointee, b.pointee, assumed);
  return a.kind === b.kind && !isNumericType(a) && equalData(a, b);
}

/** Whether two types are the same, names, layouts and qualifiers included. */
export function typesEqual(a: Type, b: Type): boolean {
  return equal(a, b);
}

/** An array's length, with specialisation constants at `values` or else their defaults; 0 for a run-time array. */
export function arrayLength(type: ArrayType, values?: SpecValues): number {
  return typeof type.length === "number" ? type.length : Number(evaluateSpecConstant(type.length, values)[0]);
}

/** What is left of a type without its outer array levels. */
export function withoutArrays(type: Type): Exclude<Type, ArrayType> {
  let inner = type;
  while (inner.kind === "array") inner = inner.element;
  return inner;
}

const locationCounts = /* @__PURE__ */ new WeakMap<StructType, number>();
const packedSizes = /* @__PURE__ */ new WeakMap<StructType, number>();

/** Each struct is measured once: a few that hold each other twice would otherwise take for ever. */
function sumMembers(struct: StructType, measure: (type: Type) => number, known: WeakMap<StructType, number>): number {
  const sum = known.get(struct) ?? struct.members.reduce((total, member) => total + measure(member.type), 0);
  known.set(struct, sum);
  return sum;
}

/** The I/O locations that a type takes: one for a vector, but two if it has more than two 64-bit components. */
export function locationCount(type: Type): number {
  switch (type.kind) {
    case "vector":
      return type.bitSize === 64 && type.length > 2 ? 2 : 1;
    case "matrix":
      return type.length * locationCount(type.element);
    case "array":
      return arrayLength(type) * locationCount(type.element);
    case "struct":
      return sumMembers(type, locationCount, locationCounts);
    default:
      return 1;
  }
}

/** The bytes that a type's components take with no padding. A boolean takes four. */
export function packedSize(type: Type): number {
  if (isNumericType(type)) return type.components * (type.bitSize === 1 ? 4 : type.bitSize / 8);
  if (type.kind === "array") return arrayLength(type) * packedSize(type.element);
  return type.kind === "struct" ? sumMembers(type, packedSize, packedSizes) : 8;
}

/** Whether two types differ only in layout and names, as the two sides of a copy may. */
export function sameStructure(a: Type, b: Type): boolean {
  return a === b || structuresMatch(a, b, new Map());
}

/** `seen` holds the pairs that have been compared. */
function structuresMatch(a: Type, b: Type, seen: Map<Type, Type>): boolean {
  if (a === b || seen.get(a) === b) return true;
  seen.set(a, b);
  if (a.kind === "array" && b.kind === "array")
    return a.length === b.length && structuresMatch(a.element, b.element, seen);
  if (a.kind === "struct" && b.kind === "struct") {
    const { members } = b;
    return (
      a.members.length === members.length && a.members.every((m, i) => structuresMatch(m.type, members[i].type, seen))
    );
  }
  if (a.kind === "matrix" && b.kind === "matrix") return a.length === b.length && a.element === b.element;
  return a.kind === b.kind && !isNumericType(a);
}
