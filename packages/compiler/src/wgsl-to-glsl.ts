// As for `spirvToWgsl`, this must reach only what the route needs, or a bundler would ship the rest.
import { checkOptionRules, NirError, type OptionRules } from "@nir/core";
import { type GlslReflection, writeGlslLean } from "@nir/glsl";
import { readWgslLean } from "@nir/wgsl";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import { onlyEntryPoint, requireEntryPoint, selectEntry } from "./input/entry-points.js";
import { type CompileOptions, ROUTE_RULES } from "./options.js";
import { specialise } from "./passes/specialise.js";

/** The options of `wgslToGlsl`, which mean what they do for `compile`. */
export interface WgslToGlslOptions
  extends Pick<CompileOptions, "fileName" | "entry" | "onWarning" | "spec" | "minify" | "flipY" | "renderTarget"> {}

/** What `wgslToGlsl` gives. */
export interface WgslToGlslResult {
  /** The GLSL. */
  readonly output: string;
  readonly reflection: GlslReflection;
  readonly warnings: readonly string[];
}

let rules: OptionRules<WgslToGlslOptions> | undefined;

function makeRules(): OptionRules<WgslToGlslOptions> {
  const { optimize: _, ...shared } = ROUTE_RULES;
  return { ...shared, minify: "boolean", flipY: "boolean", renderTarget: "string" };
}

/**
 * Translates one entry point of WGSL for WebGL2, and leaves optimising to the driver; `compile` can run the optimiser. An
 * application that imports only this ships only what it needs.
 */
export function wgslToGlsl(wgsl: string, options: WgslToGlslOptions = {}): WgslToGlslResult {
  rules ??= makeRules();
  checkOptionRules(options, rules);
  if (typeof wgsl !== "string") throw new NirError("usage", "wgslToGlsl takes the text of a module, as a string");
  const { fileName, entry, spec, minify, flipY, renderTarget } = options;
  const [warnings, onWarning] = collectWarnings(options.onWarning);
  return aboutFile(fileName, () => {
    const { shaders } = readWgslLean(wgsl, { file: fileName, entry, onWarning });
    requireEntryPoint(shaders);
    const shader = onlyEntryPoint(selectEntry(shaders, entry));
    specialise([shader], { spec, onWarning });
    const { code, reflection } = writeGlslLean(shader, { minify, flipY, renderTarget, onWarning });
    return { output: code, reflection, warnings };
  });
}
