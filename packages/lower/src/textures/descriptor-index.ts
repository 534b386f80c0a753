import { arrayLength, type Builder, type DerefInstr, type Type } from "@nir/core";
import { Sum } from "../memory/offsets.js";

/** How many descriptors a type holds. */
export function descriptorCount(type: Type): number {
  return type.kind === "array" ? arrayLength(type) * descriptorCount(type.element) : 1;
}

/** The position within its binding of the descriptor that some array steps select. */
export function descriptorIndex(b: Builder, steps: readonly DerefInstr[]): Sum {
  const index = new Sum(b);
  for (const step of steps) index.add(step.srcs[1].def, descriptorCount(step.type));
  return index;
}
