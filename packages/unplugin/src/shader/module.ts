import { dirname, resolve } from "node:path";
import { NirError } from "@nir/core";
import { generateJavaScript, type SourceMap } from "@nir/source";
import { checkShaderOptions, mergeOptions, type Options, shaderPattern } from "../options.js";
import { queryOptions, type Request } from "../query.js";
import type { Files, Input } from "./files.js";
import { mapModule } from "./module-map.js";
import { type Translation, translate } from "./translate.js";

/** The JavaScript that stands for a shader. */
export interface ShaderModule {
  readonly code: string;
  readonly map: SourceMap;
  readonly declarations: string;
}

/** A stage that was not given for this one file counts only if the file's name states none. */
function stageOf({ fileName }: Input, fallback: Input["stage"]): Input["stage"] {
  return /\.(?:vert|frag|comp)(?:\.glsl)?$/i.test(fileName) ? undefined : fallback;
}

/** Each string of the code with its map. */
function mappedCodes({ code, map }: Translation): [string, SourceMap][] {
  if (!map) return [];
  if (typeof code === "string") return [[code, map as SourceMap]];
  return Object.entries(code).map(([name, own]) => [own, (map as Record<string, SourceMap>)[name]]);
}

/** Compiles one import. Throws a `NirError` if it cannot. */
export function buildModule(
  { path, query }: Request,
  shared: Options,
  files: Files,
  onWarning: (warning: string) => void,
): ShaderModule {
  const own = shared.perFile?.(files.nameOf(path)) ?? {};
  checkShaderOptions(own);
  const asked = queryOptions(query);
  const layers = [shared, own, asked];
  const options = mergeOptions(layers);
  const isLinked = options.link !== undefined;
  const first = files.read(path);
  const inputs = [{ ...first, stage: asked.stage ?? own.stage ?? stageOf(first, isLinked ? "vertex" : shared.stage) }];
  if (options.link !== undefined) {
    if (!shaderPattern(shared).test(options.link))
      throw new NirError("usage", `link must name a shader's file, not ${JSON.stringify(options.link)}`);
    const second = files.read(resolve(dirname(path), options.link));
    inputs.push({ ...second, stage: stageOf(second, "fragment") });
  }
  const constants = layers.flatMap((layer) => Object.entries(layer.constants ?? {}));
  const translation = translate({ inputs, options, constants, asked, files, onWarning });

  const { map } = translation;
  if ((asked.sourceMap ?? own.sourceMap) && !map)
    throw new NirError("unsupported", "sourceMap is exported only for WGSL and GLSL, and not to or from SPIR-V");
  const { code, declarations } = generateJavaScript(translation.described, {
    code: translation.code,
    targetReflection: translation.reflection,
    sourceMap: options.sourceMap ? map : undefined,
  });
  const texts = new Map([[first.fileName, ""], ...files.texts]);
  // Every bundler takes an absolute path, and makes it relative to its own output.
  return { declarations, ...mapModule(code, mappedCodes(translation), texts, (name) => files.pathOf(name)) };
}
