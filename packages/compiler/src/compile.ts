import type { Shader } from "@nir/core";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import type { ShaderInput } from "./input/identify.js";
import { readShaders } from "./input/read.js";
import { type CompileOptions, checkOptionTypes, type OutputFormat } from "./options.js";
import { requestedPasses } from "./passes/requests.js";
import { runPasses } from "./passes/run.js";
import { type Written, writeShaders } from "./write.js";

/** What `compile` gives, and `link` for each stage. */
export interface CompileResult<Format extends OutputFormat = OutputFormat> extends Written<Format> {
  /** The IR after the passes: one shader for each entry point. */
  readonly shaders: readonly Shader[];
  /** Notes on what was dropped or assumed. */
  readonly warnings: readonly string[];
}

/** Throws the usage error that `compile` would for these options, whatever its input. */
export function checkOptions(options: CompileOptions): void {
  checkOptionTypes(options);
  requestedPasses(options);
}

/**
 * Reads SPIR-V or NIR text, runs passes, and writes NIR text, SPIR-V or WGSL. Throws a `NirError` if it cannot.
 *
 *     const { output } = compile(bytes, { optimize: true, to: "spirv" });
 */
export function compile<Format extends OutputFormat = "nir">(
  input: ShaderInput,
  options: CompileOptions<Format> = {},
): CompileResult<Format> {
  checkOptions(options);
  const [warnings, onWarning] = collectWarnings(options.onWarning);
  // Adding a field after a spread would give every call's object a shape of its own, and slow all that reads it.
  const settings = { onWarning, ...options };
  settings.onWarning = onWarning;
  return aboutFile(options.fileName, () => {
    const shaders = readShaders(input, settings);
    runPasses(shaders, settings);
    const { format, output, reflection } = writeShaders(shaders, settings);
    return { format, output, reflection, shaders, warnings };
  });
}
