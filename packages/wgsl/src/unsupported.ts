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

/** The way out for an operation that only the general writer may have a rewrite for. */
export const TRY_GENERAL = "compile and writeWgsl translate more of these than the small routes";

/** The advice to give an option that takes a value for each binding, as the command and the library spell it. */
export function giveOption(flag: string, option: string, key: string, example: string | number): string {
  return `--${flag} ${key}=${example} (${option}: { "${key}": ${JSON.stringify(example)} })`;
}

/** Where passes report what they dropped or froze. */
export interface WarningOptions {
  onWarning?(message: string): void;
}
