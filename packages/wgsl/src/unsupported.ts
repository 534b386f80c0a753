import { type NirError, requireCore, type Shader } from "@nir/core";
import { type Target, unsupportedIn } from "@nir/emit";

export const WGSL: Target = { language: "WGSL" };

export function checkShader(shader: Shader): void {
  requireCore(shader, "@nir/wgsl", "next");
}

/** The error for something that WGSL or WebGPU cannot do. Its reason starts with the feature. */
export function unsupported(feature: string, detail?: string): NirError {
  return unsupportedIn(WGSL, feature, detail);
}

/** Where passes report what they dropped or froze. */
export interface WarningOptions {
  onWarning?(message: string): void;
}
