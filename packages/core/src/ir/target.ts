import type { AluOp } from "../alu/index.js";
import { findSizedType } from "../intrinsics/indices.js";
import type { IntrinsicOp } from "../intrinsics/table.js";

/** A type that a machine may have no arithmetic for. Without `bool1`, a boolean is 32 bits that are all clear or all set. */
export type TargetType = "bool1" | "int8" | "int16" | "int64" | "float16";

/** A way of using a texture that a machine may lack. Each is named for the option of `lowerTex` that removes it. */
export type TextureFeature =
  "tex_projection" | "tex_offsets" | "tex_gather_offsets" | "tex_gradients" | "tex_implicit_lod" | "tex_sizes";

/**
 * What a machine has natively: everything, but for what this says. `lowerForTarget` removes the rest from a shader, and
 * leaves the description in its info so that the optimiser does not bring any of it back.
 */
export interface Target {
  /** The most components that its arithmetic, phis, constants, loads and stores have. 1 for a scalar machine. */
  readonly vectorWidth?: number;
  /** The most lanes that its subgroups have. By default 128, which is Vulkan's limit. */
  readonly maxSubgroupSize?: number;
  /** The types, ALU opcodes, subgroup intrinsics and texture features that it does not have. */
  readonly lacks?: readonly (TargetType | AluOp | IntrinsicOp | TextureFeature)[];
}

/**
 * Whether a target has an opcode for values of these sizes. Values have no types, so a size counts as missing when any
 * type of that size is. With no target, everything is native.
 */
export function isNative(target: Target | undefined, op: AluOp, ...bitSizes: number[]): boolean {
  return !target?.lacks?.some((name) => name === op || bitSizes.includes(findSizedType(name)?.bitSize as number));
}
