import type { NirError, Variable, VariableMode } from "@nir/core";
import { quote, type Target, unsupportedIn } from "@nir/emit";

export const GLSL: Target = { language: "GLSL ES 3.00" };

/** The error for something that WebGL2 cannot do. Its reason starts with the feature. */
export function unsupported(feature: string, detail?: string): NirError {
  return unsupportedIn(GLSL, feature, detail);
}

export const LACKED: Partial<Record<VariableMode, string>> = {
  ssbo: "a storage buffer",
  image: "a storage image",
  shared: "workgroup memory",
};

/** The error for a variable whose mode WebGL2 lacks, or else that has no location. */
export function lackedVariable({ mode, name, type }: Variable): NirError {
  const own = name || (type.kind === "struct" ? type.name : "");
  return unsupported(LACKED[mode] ?? "an input or output with no location", `${quote(own)} is one`);
}
