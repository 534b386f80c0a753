// As for `spirvToWgsl`, this must reach only what the route needs, or a bundler would ship the rest.
import { checkOptionRules, NirError } from "@nir/core";
import { type GlslModule, leanGlslReader, withGlslNames } from "@nir/glsl";
import { writeWgslFromGlsl } from "@nir/wgsl";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import { requireEntryPoint } from "./input/entry-points.js";
import { readGlslPair, readGlslStage } from "./input/glsl.js";
import { type CompileOptions, GLSL_RULES, ROUTE_RULES, WGSL_RULES } from "./options.js";
import { specialise } from "./passes/specialise.js";
import { optimizeLean } from "./pipelines/optimize.js";
import { directRunner } from "./pipelines/schedule.js";
import type { SpirvToWgslOptions, SpirvToWgslResult } from "./spirv-to-wgsl.js";

/** The options of `glslToWgsl`, which mean what they do for `compile`. */
export interface GlslToWgslOptions
  extends Omit<SpirvToWgslOptions, "entry">,
    Pick<CompileOptions, "stage" | "defines" | "include" | "renderTarget"> {}

/** What `glslToWgsl` gives. */
export interface GlslToWgslResult extends SpirvToWgslResult {
  /** Each `file` that `include` gave, once. */
  readonly includedFiles: readonly string[];
}

/** The two stages of a WebGL program. */
export interface GlslProgram {
  readonly vertex: string;
  readonly fragment: string;
}

function readProgram(program: GlslProgram, options: GlslToWgslOptions): GlslModule {
  const stages = ["vertex", "fragment"] as const;
  if (stages.some((stage) => typeof program?.[stage] !== "string"))
    throw new NirError("usage", "glslToWgsl takes a string of GLSL, or { vertex, fragment } with two");
  const prefix = options.fileName ? `${options.fileName}.` : "";
  const named = stages.map((stage) => ({ ...options, fileName: prefix + stage }));
  return readGlslPair(leanGlslReader.readGlslProgram, [program.vertex, program.fragment], named);
}

/**
 * Translates and optimises GLSL for WebGPU, with every call inlined. Two stages are matched by name and become one module
 * with two entry points. An application that imports only this ships only what it needs.
 */
export function glslToWgsl(glsl: string | GlslProgram, options: GlslToWgslOptions = {}): GlslToWgslResult {
  const { entry: _, ...shared } = ROUTE_RULES;
  checkOptionRules(options, { ...shared, ...WGSL_RULES, ...GLSL_RULES, optimize: "boolean" });
  const { fileName, stage, defines, include, renderTarget, spec, optimize, ...writing } = options;
  const [warnings, onWarning] = collectWarnings(options.onWarning);
  const reading = { fileName, stage, defines, include, renderTarget, onWarning };
  return aboutFile(fileName, () => {
    const { shaders, includedFiles } =
      typeof glsl === "string" ? readGlslStage(leanGlslReader.readGlsl, glsl, reading) : readProgram(glsl, reading);
    requireEntryPoint(shaders);
    // The writer edits the variables that the names come from.
    const declared = shaders.map((it) => ({
      stage: it.stage,
      variables: it.variables.map((variable) => ({ ...variable })),
    }));
    specialise(shaders, { spec, onWarning });
    if (optimize !== false) for (const shader of shaders) optimizeLean(shader, directRunner);
    const { code, reflection } = writeWgslFromGlsl(shaders, { ...writing, onWarning });
    return { output: code, reflection: withGlslNames(reflection, declared), warnings, includedFiles };
  });
}
