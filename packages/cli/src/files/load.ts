import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { detectFormat, type OutputFormat } from "@nir/compiler";
import { NirError } from "@nir/core";
import { compileGlsl, glslStage } from "./glslang.js";
import { displayName, readBytes } from "./read.js";

/** GLSL for Vulkan must have this line. Without it, the compiler says better than glslang what a file is. */
const VERSION_LINE = /(^|\*\/)[ \t]*#[ \t]*version\b/m;

/** What the compiler is given for a file: SPIR-V as it is, and all else as text, in the encoding that its mark names. */
export function contentOf(bytes: Uint8Array): Uint8Array | string {
  return detectFormat(bytes.subarray(0, 4)) === "spirv" ? bytes : legacyHookDecode(bytes);
}

/** Whether a file is to go through glslang: it is named like GLSL, and is text with a version line. */
export function isGlsl(path: string, bytes: Uint8Array): boolean {
  const content = glslStage(path) && contentOf(bytes);
  return typeof content === "string" && VERSION_LINE.test(content);
}

/** For what glslang has made, the way to have it made again with source lines. */
const rebuilds = new WeakMap<object, () => Uint8Array>();

/** Whether glslang made these bytes. */
export function isFromGlsl(bytes: Uint8Array): boolean {
  return rebuilds.has(bytes);
}

/** The bytes of an input: its own, or for GLSL those that glslang makes. */
export function loadBytes(path: string, targetEnv?: string, withLines = false): Uint8Array {
  const bytes = readBytes(path);
  if (!isGlsl(path, bytes)) return bytes;
  if (bytes.subarray(0, 4).includes(0))
    throw new NirError("input", "glslang cannot read UTF-16; save this GLSL as UTF-8", { file: displayName(path) });
  const compiled = compileGlsl(path, glslStage(path)!, targetEnv, withLines);
  rebuilds.set(compiled, () => compileGlsl(path, glslStage(path)!, targetEnv, true));
  return compiled;
}

/**
 * Runs a job whose output must hold no debug information that was not asked for. If it refuses inputs that came from
 * GLSL, it is run again on builds with source lines, only to throw the same error with its line. That run `isRetry`.
 */
export function namingLines<Result>(
  inputs: readonly (Uint8Array | string)[],
  job: (inputs: readonly (Uint8Array | string)[], isRetry: boolean) => Result,
): Result {
  try {
    return job(inputs, false);
  } catch (error) {
    const again = inputs.map((input) => (typeof input === "string" ? undefined : rebuilds.get(input)));
    if (!(error instanceof NirError) || error.kind === "usage" || !again.some(Boolean)) throw error;
    try {
      job(
        inputs.map((input, i) => again[i]?.() ?? input),
        true,
      );
    } catch (located) {
      if (located instanceof NirError && located.kind === error.kind && located.location.origin) throw located;
    }
    throw error;
  }
}

/** The format that an input keeps when none is asked for. */
export function keptFormat(input: Uint8Array | string, path: string): OutputFormat | undefined {
  return detectFormat(input, path);
}

/** An input as the compiler takes it. */
export function loadInput(path: string, targetEnv?: string): Uint8Array | string {
  return contentOf(loadBytes(path, targetEnv));
}

/** The text of a file in UTF-8, or in the UTF-16 that its byte-order mark names. */
export function readText(path: string): string {
  return legacyHookDecode(readBytes(path));
}
