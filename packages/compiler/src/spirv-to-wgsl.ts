// This must reach neither the list of passes, the text parser nor the diagnosis of near misses, or a bundler would ship them.
import { checkOptionRules, NirError } from "@nir/core";
import { readSpirv } from "@nir/spirv";
import { type Reflection, writeWgsl } from "@nir/wgsl";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import { bytesOf, type ShaderInput } from "./input/bytes.js";
import { selectEntry } from "./input/entry-points.js";
import { type CompileOptions, SHARED_RULES } from "./options.js";
import { specialise } from "./passes/specialise.js";
import { optimize } from "./pipelines/optimize.js";
import { directRunner } from "./pipelines/schedule.js";

/** The options of `spirvToWgsl`, which mean what they do for `compile`; but `optimize` is on unless it is `false`. */
export interface SpirvToWgslOptions
  extends Pick<
    CompileOptions,
    "fileName" | "entry" | "onWarning" | "spec" | "optimize" | "minify" | "flipY" | "bindingMap"
  > {}

/** What `spirvToWgsl` gives. */
export interface SpirvToWgslResult {
  /** The WGSL. */
  readonly output: string;
  readonly reflection: Reflection;
  readonly warnings: readonly string[];
}

/** Translates and optimises SPIR-V for WebGPU. An application that imports only this ships only what it needs. */
export function spirvToWgsl(spirv: Exclude<ShaderInput, string>, options: SpirvToWgslOptions = {}): SpirvToWgslResult {
  checkOptionRules(options, SHARED_RULES);
  const { fileName, entry, spec, minify, flipY, bindingMap } = options;
  const [warnings, onWarning] = collectWarnings(options.onWarning);
  return aboutFile(fileName, () => {
    if (typeof spirv === "string") throw new NirError("usage", "spirvToWgsl takes SPIR-V; compile reads text");
    const shaders = selectEntry(readSpirv(bytesOf(spirv), { onWarning }).shaders, entry);
    specialise(shaders, { spec, onWarning });
    if (options.optimize !== false) for (const shader of shaders) optimize(shader, directRunner);
    const { code, reflection } = writeWgsl(shaders, { minify, flipY, bindingMap, onWarning });
    return { output: code, reflection, warnings };
  });
}
