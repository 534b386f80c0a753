import { instrs, type Shader } from "@nir/core";
import type { CheckOptions } from "@nir/interp";
import type { Loaded } from "../files/shaders.js";

function shifts(shader: Shader): boolean {
  return instrs(shader).some(({ op }) => op === "ishl" || op === "ishr" || op === "ushr");
}

/** Files that are all SPIR-V or GLSL are compared by their own rule for a shift that is too wide, which the IR does not keep. */
export function withShiftsOf(files: readonly Loaded[], options: CheckOptions): CheckOptions {
  const isStrict = files.every(({ format }) => format === "spirv") && files.some(({ shaders }) => shaders.some(shifts));
  return isStrict ? { ...options, inputs: { strictShifts: true, ...options.inputs } } : options;
}
