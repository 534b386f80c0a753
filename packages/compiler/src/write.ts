import { NirError, print, type Shader } from "@nir/core";
import { type GlslReflection, type WriteGlslOptions, withGlslNames, writeGlsl } from "@nir/glsl";
import { writeSpirv } from "@nir/spirv";
import { type Reflection, type WriteWgslOptions, writeWgsl } from "@nir/wgsl";
import { onlyEntryPoint } from "./input/entry-points.js";
import type { ReadInput } from "./input/read.js";
import { checkOptionTypes, type OutputFormat, WGSL_RULES, type WriteOptions } from "./options.js";

/** The reflection that comes with a format. */
export type ReflectionOf<Format extends OutputFormat> = Format extends "wgsl"
  ? Reflection
  : Format extends "glsl"
    ? GlslReflection
    : undefined;

/** Shaders written in one format. */
export interface WriteResult<Format extends OutputFormat = OutputFormat> {
  readonly format: Format;
  readonly output: Format extends "spirv" ? Uint8Array : string;
  /** For WGSL and GLSL, what an application needs to make a pipeline. */
  readonly reflection: ReflectionOf<Format>;
}

/** The options that the WGSL writer takes. */
export function wgslOptions(options: WriteOptions): WriteWgslOptions {
  const names = [...Object.keys(WGSL_RULES), "onWarning"] as (keyof WriteWgslOptions)[];
  return Object.fromEntries(names.map((name) => [name, options[name]]));
}

/** The options that the GLSL writer takes. What was written for WebGL keeps its coordinates, and by default its interface. */
export function glslOptions(options: WriteOptions, isWebGl = false): WriteGlslOptions {
  const { minify, flipY, acceptLoss, onWarning, renderTarget, keepInterface = isWebGl } = options;
  return { minify, flipY, acceptLoss, onWarning, renderTarget: isWebGl ? "none" : renderTarget, keepInterface };
}

function write(shaders: readonly Shader[], options: WriteOptions, isWebGl?: boolean): WriteResult {
  const { to: format = "nir", targetEnv, stripNames, stripLocations, onLine } = options;
  if (format === "glsl") {
    const { code, reflection } = writeGlsl(onlyEntryPoint(shaders), { ...glslOptions(options, isWebGl), onLine });
    return { format, output: code, reflection };
  }
  if (format === "wgsl") {
    const { code, reflection } = writeWgsl(shaders, { ...wgslOptions(options), onLine });
    return { format, output: code, reflection };
  }
  const output =
    format === "spirv"
      ? writeSpirv(shaders, { targetEnv, stripNames, stripLocations, stripNonSemantic: options.stripNonSemantic })
      : shaders.map((shader) => print(shader, { stripLocations })).join("\n");
  return { format, output, reflection: undefined };
}

/** The end of `compile`: writes one shader, or several as one module. */
export function writeShaders<Format extends OutputFormat = "nir">(
  shaders: Shader | readonly Shader[],
  options: WriteOptions<Format> = {},
): WriteResult<Format> {
  checkOptionTypes(options);
  const list = Array.isArray(shaders) ? shaders : [shaders];
  if (list.length === 0) throw new NirError("usage", "writeShaders needs at least one shader");
  return write(list, options) as WriteResult<Format>;
}

/** Writes what has been read. From GLSL, SPIR-V has no lines unless they are asked for, and a reflection has more names. */
export function writeInput<Format extends OutputFormat>(
  { format, shaders, isWebGl }: ReadInput,
  options: WriteOptions<Format>,
): WriteResult<Format> {
  if (format !== "glsl") return writeShaders(shaders, options);
  const written = write(
    shaders,
    { ...options, stripLocations: options.stripLocations ?? options.to === "spirv" },
    isWebGl,
  );
  const reflection =
    written.format === "wgsl" ? withGlslNames(written.reflection as Reflection, shaders) : written.reflection;
  return { ...written, reflection } as WriteResult<Format>;
}
