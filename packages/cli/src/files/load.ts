import { decodeText, detectFormat, readShaders } from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import type { LoadOptions } from "../command-line/shared-options.js";
import { printableName, printMessage } from "../terminal/streams.js";
import { compileGlsl, glslStage } from "./glslang.js";
import { displayName, readBytes } from "./read.js";

/** GLSL for Vulkan must have this line. Without it, the compiler says better than glslang what a file is. */
const VERSION_LINE = /(^|\*\/)[ \t]*#[ \t]*version\b/m;

/** Whether a file is to go through glslang: it is named like GLSL, and is text with a version line. */
export function isGlsl(path: string, bytes: Uint8Array): boolean {
  return glslStage(path) !== undefined && VERSION_LINE.test(decodeText(bytes)) && detectFormat(bytes) !== "spirv";
}

/** The bytes of an input for the compiler: its own, or for GLSL those that glslang makes. */
export function loadBytes(path: string, targetEnv?: string): Uint8Array {
  const bytes = readBytes(path);
  if (!isGlsl(path, bytes)) return bytes;
  if (!bytes.subarray(0, 4).includes(0)) return compileGlsl(path, glslStage(path)!, targetEnv);
  throw new NirError("input", "glslang cannot read UTF-16; save this GLSL as UTF-8", { file: displayName(path) });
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
