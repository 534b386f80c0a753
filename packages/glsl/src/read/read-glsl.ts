import { checkOptionRules, createLeanShader, createShader, NirError, type OptionRules, type Shader } from "@nir/core";
import { reportDiagnostics } from "@nir/front";
import { checkGlsl } from "../check/index.js";
import type { CheckedShader } from "../check/tree.js";
import type { GlslStage } from "../language/dialect.js";
import { Qualifier } from "../language/keywords.js";
import type { PreprocessOptions } from "../preprocess/preprocessor.js";
import { RENDER_TARGET_RULE, type RenderTarget } from "../render-target.js";
import { checkCore } from "../require-core.js";
import { declareBroadcast, needsHeight } from "./body/conventions.js";
import { FunctionReader } from "./body/statements.js";
import { describeShader } from "./info.js";
import { placeLocations } from "./interface/locations.js";
import { placeResources } from "./interface/resources.js";
import { Module, type Program } from "./module.js";
import { markPrecise } from "./precise.js";

export interface ReadGlslOptions extends PreprocessOptions {
  readonly stage: GlslStage;
  /**
   * Adjusts coordinates so that WebGPU draws what WebGL would, on a `"canvas"` or into a `"texture"`. The default is
   * `"canvas"` for GLSL ES 1.00 and 3.00, and otherwise `"none"`.
   */
  readonly renderTarget?: RenderTarget | undefined;
  /** Gives loose uniforms no layout, and keeps their booleans, so that `writeGlsl` can declare them as they were. */
  readonly plainUniforms?: boolean | undefined;
  /** Called with each of the result's `warnings`. */
  readonly onWarning?: ((message: string) => void) | undefined;
}

/** The source of one stage, with its options. */
export interface GlslSource extends Omit<ReadGlslOptions, "stage"> {
  readonly source: string;
}

export interface GlslModule {
  /** One valid shader for each source. Source with no `main` is checked, and gives none. */
  readonly shaders: Shader[];
  readonly warnings: string[];
  /** Each `file` that `include` gave, once. */
  readonly includedFiles: string[];
  /** Whether the source is GLSL ES 1.00 or 3.00. */
  readonly isWebGl: boolean;
}

export interface GlslReader {
  readonly readGlsl: typeof readGlsl;
  readonly readGlslProgram: typeof readGlslProgram;
}

const RULES: OptionRules<ReadGlslOptions> = {
  stage: "string",
  file: "string",
  defines: "object",
  include: "function",
  onWarning: "function",
  plainUniforms: "boolean",
  renderTarget: RENDER_TARGET_RULE,
};

function lower(shader: Shader, checked: CheckedShader, program: Program): Shader {
  const module = new Module(shader, checked, program);
  const { instances } = module;
  const source = checked.main!;
  checkCore(shader);
  module.declareVariables();
  declareBroadcast(module);
  describeShader(module);
  shader.entryPoint.origin = checked.origin(source.at);
  instances.set("", { source, fn: shader.entryPoint, isNonUniform: false });
  // Building a function adds those that it calls.
  for (const instance of instances.values()) {
    const reader = new FunctionReader(module, instance);
    reader.build();
    if (reader.precise.length > 0) markPrecise(instance.fn, reader.preciseValues());
  }
  return shader;
}

/** No shader can choose the vertex that a flat value comes from. */
function flatWarnings(checked: CheckedShader): string[] {
  return checked.variables.flatMap(({ name, storage, flags, isUsed, at }) => {
    if (storage !== "in" || !isUsed || !(flags & Qualifier.flat)) return [];
    const { file, line, column } = checked.origin(at);
    const difference =
      "comes from a triangle's first vertex, and in WebGL from its last; if they differ, rotate the indices";
    return `${file && `${file}:`}${line}:${column}: the flat varying "${name}" ${difference}`;
  });
}

type Sources = readonly (readonly [string, ReadGlslOptions])[];

function programSources(stages: readonly GlslSource[]): Sources {
  return stages.map(({ source, ...options }, i) => [source, { ...options, stage: i ? "fragment" : "vertex" }]);
}

function read(sources: Sources, create: typeof createShader): GlslModule {
  const included = new Set<string>();
  const stages = sources.map(([source, options]) => {
    checkOptionRules(options, RULES);
    if (typeof source !== "string") throw new NirError("usage", "GLSL must be given as a string");
    const { stage, file, defines } = options;
    const include: PreprocessOptions["include"] =
      options.include &&
      ((name, from) => {
        const found = options.include!(name, from);
        if (found) included.add(found.file);
        return found;
      });
    const checked = checkGlsl(source, { stage, file, defines, include });
    if (!checked.main && sources.length > 1)
      throw new NirError("input", `the ${stage} shader has no function "main"`, { file });
    return checked;
  });
  const targets = stages.map(({ dialect }, i) => sources[i][1].renderTarget ?? (dialect.isWebGl ? "canvas" : "none"));
  const resources = placeResources(
    stages,
    stages.some((stage, i) => needsHeight(stage, targets[i])),
  );
  const locations = placeLocations(stages);
  const plainUniforms = sources.some(([, options]) => options.plainUniforms);
  const shaders = stages.flatMap((stage, i) =>
    stage.main
      ? lower(create(stage.dialect.stage), stage, { resources, locations, renderTarget: targets[i], plainUniforms })
      : [],
  );
  const warnings = stages.flatMap((stage, i) => {
    const own = [...reportDiagnostics(stage.warnings), ...(targets[i] === "none" ? [] : flatWarnings(stage))];
    for (const warning of own) sources[i][1].onWarning?.(warning);
    return own;
  });
  return { shaders, warnings, includedFiles: [...included], isWebGl: stages.every(({ dialect }) => dialect.isWebGl) };
}

/**
 * Reads a vertex, fragment or compute shader, for WebGL, OpenGL or Vulkan. Throws a `NirError` of kind `input`, which shows
 * every error with its source line, or of kind `unsupported` for a stage or an extension that it lacks.
 */
export function readGlsl(source: string, options: ReadGlslOptions): GlslModule {
  return read([[source, options]], createShader);
}

/**
 * Reads a vertex and a fragment shader together, as WebGL links a program: what has no location or binding is matched by
 * name, and the loose uniforms of both share one buffer.
 */
export function readGlslProgram(vertex: GlslSource, fragment: GlslSource): GlslModule {
  return read(programSources([vertex, fragment]), createShader);
}

/** The same two functions for a smaller bundle. Their shaders are only for the optimiser and the writers of source text. */
export const leanGlslReader: GlslReader = {
  readGlsl: (source, options) => read([[source, options]], createLeanShader),
  readGlslProgram: (vertex, fragment) => read(programSources([vertex, fragment]), createLeanShader),
};
