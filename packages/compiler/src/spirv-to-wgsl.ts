// This must reach neither the list of passes, the text parser nor the diagnosis of near misses, or a bundler would ship them.
import { checkOptionRules, NirError } from "@nir/core";
import { readSpirvLean } from "@nir/spirv";
import { type Reflection, type WriteWgslOptions, writeWgslLean } from "@nir/wgsl";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import { bytesOf, type ShaderInput } from "./input/bytes.js";
import { selectEntry } from "./input/entry-points.js";
import { type CompileOptions, ROUTE_RULES, WGSL_RULES } from "./options.js";
import { specialise } from "./passes/specialise.js";
import { optimizeLean } from "./pipelines/optimize.js";
import { directRunner } from "./pipelines/schedule.js";

/** The options of `spirvToWgsl`, which mean what they do for `compile`. */
export interface SpirvToWgslOptions extends Pick<CompileOptions, "fileName" | "entry" | "spec">, WriteWgslOptions {
  /** Whether to run `-O`. Default `true`. */
  readonly optimize?: boolean;
}

/** What `spirvToWgsl` gives. */
export interface SpirvToWgslResult {
  /** The WGSL. */
  readonly output: string;
  readonly reflection: Reflection;
  readonly warnings: readonly string[];
}

/**
 * Translates and optimises SPIR-V for WebGPU, with every call inlined; `compile` can keep functions. An application that
 * imports only this ships only what it needs.
 */
export function spirvToWgsl(spirv: Exclude<ShaderInput, string>, options: SpirvToWgslOptions = {}): SpirvToWgslResult {
  checkOptionRules(options, { ...ROUTE_RULES, ...WGSL_RULES, optimize: "boolean" });
  const { fileName, entry, spec, optimize, ...writing } = options;
  const [warnings, onWarning] = collectWarnings(options.onWarning);
  return aboutFile(fileName, () => {
    if (typeof spirv === "string") throw new NirError("usage", "spirvToWgsl takes SPIR-V; compile reads text");
    const simplify = optimize !== false;
    const shaders = selectEntry(readSpirvLean(bytesOf(spirv), { onWarning, simplify }).shaders, entry);
    specialise(shaders, { spec, onWarning });
    if (simplify) for (const shader of shaders) optimizeLean(shader, directRunner);
    const { code, reflection } = writeWgslLean(shaders, { ...writing, onWarning });
    return { output: code, reflection, warnings };
  });
}
