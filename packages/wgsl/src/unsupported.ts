import { NirError } from "@nir/core";

/** The error for something that WGSL or WebGPU cannot do. Its reason starts with the feature. */
export function unsupported(feature: string, detail?: string): NirError {
  return new NirError("unsupported", `${feature} cannot be written as WGSL${detail ? `: ${detail}` : ""}`);
}

/** A name from a shader, safe to put in a message. */
export function quote(name: string): string {
  return JSON.stringify(name);
}

/** Where passes report what they dropped or froze. */
export interface WarningOptions {
  onWarning?(message: string): void;
}
