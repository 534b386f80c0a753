// WGSL's rules for the size and alignment of types in buffers.
import { arrayLength, type MatrixType, type Type } from "@nir/core";
import { alignOf, roundUp } from "@nir/emit";

export { alignOf, roundUp };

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
