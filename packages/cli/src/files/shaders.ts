import { detectFormat, type InputFormat, readShaders } from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import type { LoadOptions } from "../command-line/shared-options.js";
import { printMessage } from "../terminal/streams.js";
import { contentOf, isFromGlsl, loadBytes } from "./load.js";
import { displayName } from "./read.js";
import { warningLine } from "./warnings.js";

/** The shaders of one input, and its format, which for GLSL is SPIR-V. */
export interface Loaded {
  readonly shaders: Shader[];
  readonly format: InputFormat;
  /** The same shaders as the optimiser gets them, if `simplify` was asked for and the format is SPIR-V. */
  readonly simplified?: Shader[];
}

/** Reads one input, which if it is GLSL keeps its source lines. Warnings are printed unless `options` takes them. */
export function loadWithFormat(
  path: string,
  { targetEnv, simplify, mayBeEmpty, ...options }: LoadOptions = {},
): Loaded {
  const bytes = loadBytes(path, targetEnv, true);
  const onWarning = (warning: string): void => {
    // The rest of what glslang adds to the lines is not the user's to lose.
    if (isFromGlsl(bytes) && warning.startsWith("debug information")) return;
    if (options.onWarning) options.onWarning(warning);
    else printMessage(warningLine(path, warning));
  };
  const input = contentOf(bytes);
  const shaders = readShaders(input, { fileName: displayName(path), ...options, onWarning });
  if (!shaders.length && !mayBeEmpty)
    throw new NirError("input", "the module has no entry point", { file: displayName(path) });
  const format = detectFormat(input, path)!;
  if (!simplify || format !== "spirv") return { shaders, format };
  return { shaders, format, simplified: readShaders(input, { entry: options.entry, simplify }) };
}

/** The shaders that {@link loadWithFormat} reads. */
export function loadShaders(path: string, options?: LoadOptions): Shader[] {
  return loadWithFormat(path, options).shaders;
}
