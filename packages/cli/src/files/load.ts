import { detectFormat, readShaders } from "@nir/compiler";
import type { Shader } from "@nir/core";
import type { LoadOptions } from "../command-line/shared-options.js";
import { printableName, printMessage } from "../terminal/streams.js";
import { compileGlsl, glslStage } from "./glslang.js";
import { displayName, readBytes } from "./read.js";

/** Whether a file is to go through glslang: it is named like GLSL, and holds neither SPIR-V nor NIR. */
export function isGlsl(path: string, bytes: Uint8Array): boolean {
  return glslStage(path) !== undefined && bytes.length > 0 && detectFormat(bytes) === undefined;
}

/** The bytes of an input for the compiler: its own, or for GLSL those that glslang makes. */
export function loadBytes(path: string, targetEnv?: string): Uint8Array {
  const bytes = readBytes(path);
  return isGlsl(path, bytes) ? compileGlsl(path, glslStage(path)!, targetEnv) : bytes;
}

function warningLine(path: string, warning: string): string {
  return `warning: ${displayName(path)}: ${printableName(warning)}\n`;
}

/** Makes a function that adds warnings about an input to a log. */
export function warningsInto(target: { log: string }, path: string): (warning: string) => void {
  return (warning) => {
    target.log += warningLine(path, warning);
  };
}

/** Reads the shaders of one input. Warnings are printed unless `options` takes them. */
export function loadShaders(path: string, { targetEnv, ...options }: LoadOptions = {}): Shader[] {
  const onWarning = (warning: string): void => printMessage(warningLine(path, warning));
  return readShaders(loadBytes(path, targetEnv), { fileName: displayName(path), onWarning, ...options });
}
