import type { NirError } from "@nir/core";
import { type Target, unsupportedIn } from "@nir/emit";

export const GLSL: Target = { language: "GLSL ES 3.00" };

/** The error for something that WebGL2 cannot do. Its reason starts with the feature. */
export function unsupported(feature: string, detail?: string): NirError {
  return unsupportedIn(GLSL, feature, detail);
}
