import { compile } from "@nir/compiler";
import type { Reflection, WriteWgslOptions } from "@nir/wgsl";
import type { Level } from "../checks/parts.js";

/** Our WGSL with our reflection, whose entry points are in the order of the module's. */
export interface Translation extends Omit<Reflection, "bindGroups" | "features"> {
  readonly code: string;
  readonly features: readonly GPUFeatureName[];
  readonly bindGroups: readonly (readonly GPUBindGroupLayoutEntry[])[];
}

export function translate(
  module: Uint8Array,
  optimize: Level,
  minify = false,
  options?: WriteWgslOptions,
): Translation {
  const { output, reflection } = compile(module, { ...options, optimize, minify, to: "wgsl" });
  return { ...reflection, code: output };
}
