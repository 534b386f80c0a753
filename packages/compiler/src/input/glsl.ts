// What `compile`, `link` and `glslToWgsl` ask of the GLSL reader.
import { NirError } from "@nir/core";
import type { GlslModule, GlslReader, GlslSource, GlslStage } from "@nir/glsl";
import type { CompileOptions, ReadOptions } from "../options.js";
import { stageOfName } from "./languages.js";

function sourceOf(
  source: string,
  { fileName, defines, include, renderTarget, onWarning, to }: CompileOptions,
): GlslSource {
  const own = { source, file: fileName, defines, include, onWarning };
  // On the way back to GLSL, coordinates are the writer's to adjust.
  return to === "glsl" ? { ...own, renderTarget: "none", plainUniforms: true } : { ...own, renderTarget };
}

/** The stage that the options or the file's name give. It may be one that the reader refuses. */
export function statedStage({ stage, fileName }: ReadOptions): GlslStage | undefined {
  return stage ?? (stageOfName(fileName) as GlslStage | undefined);
}

export function readGlslStage(readGlsl: GlslReader["readGlsl"], text: string, options: ReadOptions): GlslModule {
  const { source, ...own } = sourceOf(text, options);
  const stage = statedStage(options);
  if (stage) return readGlsl(source, { ...own, stage });
  const wayOut =
    'give the stage ("vertex", "fragment" or "compute"), or a file name that ends in .vert, .frag or .comp';
  throw new NirError("usage", `GLSL does not say which stage it is for; ${wayOut}`);
}

export function readGlslPair(
  readGlslProgram: GlslReader["readGlslProgram"],
  sources: readonly string[],
  options: readonly ReadOptions[],
): GlslModule {
  return readGlslProgram(sourceOf(sources[0], options[0]), sourceOf(sources[1], options[1]));
}
