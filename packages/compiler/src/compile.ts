import { createShader, type Shader } from "@nir/core";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import type { ShaderInput } from "./input/bytes.js";
import { requireEntryPoint } from "./input/entry-points.js";
import { readInput } from "./input/read.js";
import { type CompileOptions, checkOptionTypes, type OutputFormat } from "./options.js";
import { blamePass } from "./passes/blame.js";
import { requestedPasses, startsWithPipeline } from "./passes/requests.js";
import { runPasses } from "./passes/run.js";
import { type WriteResult, writeInput, writeShaders } from "./write.js";

/** What `compile` gives, and `link` for each stage. */
export interface CompileResult<Format extends OutputFormat = OutputFormat> extends WriteResult<Format> {
  /** The IR after the passes: one shader for each entry point. */
  readonly shaders: readonly Shader[];
  /** Notes on what was dropped or assumed. */
  readonly warnings: readonly string[];
  /** Each `file` that `include` gave, once. For two stages of GLSL that are linked, those of both. */
  readonly includedFiles: readonly string[];
}

/** What is checked before any input is read. */
export function checkRequest(options: CompileOptions): void {
  checkOptionTypes(options);
  requestedPasses(options);
}

/** Throws a usage error for options that are wrong whatever the input, so that a batch can report them once. */
export function checkCompileOptions(options: CompileOptions): void {
  checkRequest(options);
  // Only the writers know the values that they take.
  const { targetEnv, bindingMap, bindingShifts, imageFormats, descriptorCounts } = options;
  if (targetEnv !== undefined) writeShaders(createShader("vertex"), { to: "spirv", targetEnv });
  const tables = { bindingMap, bindingShifts, imageFormats, descriptorCounts };
  if (Object.values(tables).some((it) => it !== undefined))
    writeShaders(createShader("fragment"), { to: "wgsl", ...tables });
}

/**
 * Reads SPIR-V, source text or NIR text, runs passes, and writes NIR text, SPIR-V, WGSL or GLSL. Throws a `NirError` if it cannot.
 *
 *     const { output } = compile(bytes, { optimize: true, to: "spirv" });
 */
export function compile<Format extends OutputFormat = "nir">(
  input: ShaderInput,
  options: CompileOptions<Format> = {},
): CompileResult<Format> {
  checkRequest(options);
  const [warnings, onWarning] = collectWarnings(options.onWarning);
  // Adding a field after a spread would give every call's object a shape of its own, and slow all that reads it.
  const settings = { onWarning, simplify: false, ...options };
  settings.onWarning = onWarning;
  settings.simplify = options.simplify ?? startsWithPipeline(options);
  return aboutFile(options.fileName, () => {
    const read = readInput(input, settings);
    const { shaders, includedFiles = [] } = read;
    requireEntryPoint(shaders);
    runPasses(shaders, settings);
    try {
      const { format, output, reflection } = writeInput(read, settings);
      return { format, output, reflection, shaders, warnings, includedFiles };
    } catch (error) {
      throw blamePass(error, settings, (quiet) => readInput(input, quiet), writeInput);
    }
  });
}
