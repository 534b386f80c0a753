// The jobs that take WGSL as text, with no IR between, and reflection for every other format.
import { NirError, type Stage } from "@nir/core";
import { SourceError } from "@nir/front";
import { withGlslNames } from "@nir/glsl";
import type { Reflection } from "@nir/source";
import { reflectShaders } from "@nir/wgsl";
import { type MinifiedWgsl, type MinifyWgslOptions, minifyWgsl, reflectWgsl, WgslError } from "@nir/wgsl-source";
import { checkRequest } from "./compile.js";
import { aboutFile } from "./diagnostics.js";
import type { ShaderInput } from "./input/bytes.js";
import { requireEntryPoint } from "./input/entry-points.js";
import { describeInput, type Identified, identify } from "./input/identify.js";
import { languageOfText } from "./input/languages.js";
import { readShaders } from "./input/read.js";
import type { CompileOptions, ReadOptions } from "./options.js";
import { requestedPasses, startsWithPipeline } from "./passes/requests.js";
import { runPasses } from "./passes/run.js";
import { wgslOptions } from "./write.js";

/** Those of `compile`. The reflection is that of the WGSL which it would write with them. */
export type ReflectOptions = Omit<CompileOptions, "to">;

/** Those of `minifyWgsl`, with the compiler's name for the file. */
export type MinifyOptions = Omit<MinifyWgslOptions, "file"> & Pick<ReadOptions, "fileName" | "from">;

/** Runs a job on an input, and makes a `NirError` of what `@nir/wgsl-source` throws. */
function withInput<Result>(
  input: ShaderInput,
  { fileName, from }: ReadOptions,
  job: (found: Identified) => Result,
): Result {
  return aboutFile(fileName, () => {
    const found = identify(input, fileName, from);
    if (found instanceof NirError) throw found;
    // An empty file is valid WGSL, but is more likely what a failed step has left.
    const stranger =
      found.format === "wgsl" && languageOfText(found.content) !== "wgsl" && describeInput(found.content);
    if (stranger && found.content.trim() === "") throw new NirError("input", stranger);
    try {
      return job(found);
    } catch (error) {
      if (!(error instanceof WgslError)) throw error;
      if (error.kind === "usage") throw new NirError("usage", error.message);
      throw stranger ? new NirError("input", stranger) : new SourceError(error.diagnostics);
    }
  });
}

function changesShaders(options: ReflectOptions): boolean {
  const { spec = {}, removeUnused, bindingMap } = options;
  return requestedPasses(options).length > 0 || Object.keys(spec).length > 0 || !!removeUnused || !!bindingMap;
}

/**
 * Describes a shader's entry points, bindings, overrides and structs. WGSL that no option changes is described as it is written.
 * So is a shader that WebGPU could not run, with a warning.
 */
export function reflect(input: ShaderInput, options: ReflectOptions = {}): Reflection<Stage> {
  checkRequest(options);
  return withInput(input, options, (found) => {
    if (found.format === "wgsl" && !changesShaders(options))
      return reflectWgsl(found.content, { file: options.fileName, entryPoint: options.entry });
    const shaders = readShaders(input, { ...options, simplify: options.simplify ?? startsWithPipeline(options) });
    requireEntryPoint(shaders);
    runPasses(shaders, options);
    const reflection = reflectShaders(shaders, wgslOptions(options));
    return found.format === "glsl" ? withGlslNames(reflection, shaders) : reflection;
  });
}

/** `minifyWgsl` for an input as `compile` takes it. It throws a `NirError`, also for a shader in another language. */
export function minify(input: ShaderInput, { fileName, from, ...options }: MinifyOptions = {}): MinifiedWgsl {
  return withInput(input, { fileName, from }, (found) => {
    if (found.format === "wgsl") return minifyWgsl(found.content, { ...options, file: fileName });
    throw new NirError("input", "only WGSL can be minified as it is; translate this with nir opt --to wgsl --minify");
  });
}
