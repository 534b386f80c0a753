// This must reach neither the list of passes, NIR text nor WGSL, or a bundler would ship them.
import { checkOptionRules, NirError } from "@nir/core";
import { writeSpirv } from "@nir/spirv";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import { bytesOf, type ShaderInput } from "./input/bytes.js";
import { readSpirvShaders } from "./input/spirv.js";
import { type CompileOptions, ROUTE_RULES, SPIRV_RULES } from "./options.js";
import { specialise } from "./passes/specialise.js";
import { optimize } from "./pipelines/optimize.js";
import { directRunner } from "./pipelines/schedule.js";
import { optimizeSizeTogether } from "./pipelines/size.js";

/** The options of `optimizeSpirv`, which mean what they do for `compile`; but `optimize` is on unless it is `false`. */
export interface OptimizeSpirvOptions
  extends Pick<
    CompileOptions,
    | "fileName"
    | "entry"
    | "onWarning"
    | "spec"
    | "optimize"
    | "targetEnv"
    | "stripNames"
    | "stripLocations"
    | "stripNonSemantic"
  > {}

/** What `optimizeSpirv` gives. */
export interface OptimizeSpirvResult {
  readonly output: Uint8Array;
  readonly warnings: readonly string[];
}

/** Optimises SPIR-V, and gives the bytes that `compile` would. A program that imports only this loads half the code. */
export function optimizeSpirv(
  spirv: Exclude<ShaderInput, string>,
  options: OptimizeSpirvOptions = {},
): OptimizeSpirvResult {
  checkOptionRules(options, { ...ROUTE_RULES, ...SPIRV_RULES });
  const { fileName, entry, spec, targetEnv, stripNames, stripLocations, stripNonSemantic } = options;
  const [warnings, onWarning] = collectWarnings(options.onWarning);
  return aboutFile(fileName, () => {
    if (typeof spirv === "string") throw new NirError("usage", "optimizeSpirv takes SPIR-V; compile reads text");
    const shaders = readSpirvShaders(bytesOf(spirv), { entry, onWarning, simplify: options.optimize !== false });
    specialise(shaders, { spec, onWarning });
    if (options.optimize === "size") optimizeSizeTogether(shaders, directRunner);
    else if (options.optimize !== false) for (const shader of shaders) optimize(shader, directRunner);
    return { output: writeSpirv(shaders, { targetEnv, stripNames, stripLocations, stripNonSemantic }), warnings };
  });
}
