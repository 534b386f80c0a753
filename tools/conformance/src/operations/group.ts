import type { Tolerance } from "../scene/compare.js";
import type { Value } from "../scene/memory.js";
import type { Scalar } from "../spirv/types.js";

/** A GLSL type, and the expressions of that type that are stored, each under its own name. */
export type Columns = readonly [type: string, expressions: Record<string, string>];

/** One shader that applies many operations to every pair of some operands. */
export interface Group {
  readonly name: string;
  readonly stage: "comp" | "frag";
  readonly tolerance: Tolerance;
  /** Sixteen numbers, of which a compute shader's invocation gets four as `a`, `b`, `c` and `d`. */
  readonly operands?: { readonly type: Scalar; readonly values: readonly Value[] };
  /** Goes before `main`. */
  readonly declarations?: string;
  /** Goes before the expressions. */
  readonly statements?: string;
  readonly columns: readonly Columns[];
  /** The `FPRoundingMode` of each conversion between floats. */
  readonly roundingModes?: readonly number[];
}

export const EXACT: Tolerance = { relative: 0, nonFinite: true };
/** For formulas whose steps may be rounded or fused as the implementation likes. */
export const ROUNDED: Tolerance = { relative: 2 ** -15, nonFinite: true };
/** For approximations, which Vulkan bounds as loosely as this. */
export const APPROXIMATE: Tolerance = { relative: 2 ** -10, nonFinite: true };

/** GLSL's name for a scalar type, or for a vector of it. */
export function glslType({ kind, bits }: Scalar, components = 1): string {
  return components === 1 ? `${kind}${bits}_t` : `${kind[0]}${bits}vec${components}`;
}

/** Columns that call each named function with the same arguments. */
export function calls(names: string, args: string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [name, `${name}(${args})`]));
}

/** Declares SPIR-V instructions that GLSL has no spelling for, by opcode, as functions with one signature. */
export function instructions(
  result: string,
  parameters: string,
  opcodes: Record<string, number>,
  qualifiers = "",
): string {
  return Object.entries(opcodes)
    .map(([name, opcode]) => `spirv_instruction(${qualifiers}id = ${opcode}) ${result} ${name}(${parameters});`)
    .join("\n");
}
