// WGSL's rules for the size and alignment of types in buffers.
import { arrayLength, type MatrixType, type StructType, type Type } from "@nir/core";

export function roundUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment;
}

/** Makes a measure of structs that is taken once for each, since one can be in another exponentially often. */
export function oncePerStruct(measure: (type: StructType) => number): (type: StructType) => number {
  const known = new WeakMap<StructType, number>();
  return (type) => known.get(type) ?? known.set(type, measure(type)).get(type)!;
}

const structAlignment = oncePerStruct(({ members }) =>
  members.reduce((most, it) => Math.max(most, alignOf(it.type)), 1),
);

export function alignOf(type: Type): number {
  if (type.kind === "scalar") return Math.max(type.bitSize >> 3, 1);
  if (type.kind === "vector") return alignOf(type.element) * (type.length === 2 ? 2 : 4);
  if (type.kind === "struct") return structAlignment(type);
  return type.kind === "array" || type.kind === "matrix" ? alignOf(type.element) : 8;
}

/** The size of a type whose layout WGSL can declare. A run-time array counts one element. */
export function sizeOf(type: Type): number {
  if (type.kind === "vector") return sizeOf(type.element) * type.length;
  if (type.kind === "matrix") return columnStride(type) * type.length;
  if (type.kind === "array")
    return (type.stride || roundUp(sizeOf(type.element), alignOf(type))) * (arrayLength(type) || 1);
  const last = type.kind === "struct" ? type.members.at(-1) : undefined;
  return last ? roundUp((last.offset ?? 0) + sizeOf(last.type), alignOf(type)) : alignOf(type);
}

/** The only stride that WGSL's matrices have. */
export function columnStride(type: MatrixType): number {
  return alignOf(type.element);
}
