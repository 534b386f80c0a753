import { NirError, print, type Shader } from "@nir/core";
import { withGlslNames } from "@nir/glsl";
import { writeSpirv } from "@nir/spirv";
import { type Reflection, type WriteWgslOptions, writeWgsl } from "@nir/wgsl";
import type { ReadInput } from "./input/read.js";
import { checkOptionTypes, type OutputFormat, type WriteOptions } from "./options.js";

/** Shaders written in one format. */
export interface WriteResult<Format extends OutputFormat = OutputFormat> {
  readonly format: Format;
  readonly output: Format extends "spirv" ? Uint8Array : string;
  /** For WGSL, what an application needs to make a pipeline. */
  readonly reflection: Format extends "wgsl" ? Reflection : undefined;
}

/** The options that the WGSL writer takes. */
export function wgslOptions({ minify, flipY, bindingMap, acceptLoss, onWarning }: WriteOptions): WriteWgslOptions {
  return { minify, flipY, bindingMap, acceptLoss, onWarning };
}

function write(shaders: readonly Shader[], options: WriteOptions): WriteResult {
  const { to: format = "nir", targetEnv, stripNames, stripLocations } = options;
  if (format === "wgsl") {
    const { code, reflection } = writeWgsl(shaders, wgslOptions(options));
    return { format, output: code, reflection };
  }
  const output =
    format === "spirv"
      ? writeSpirv(shaders, { targetEnv, stripNames, stripLocations })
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
  { format, shaders }: ReadInput,
  options: WriteOptions<Format>,
): WriteResult<Format> {
  if (format !== "glsl") return writeShaders(shaders, options);
  const written = write(shaders, { ...options, stripLocations: options.stripLocations ?? options.to === "spirv" });
  const { reflection } = written;
  return (reflection ? { ...written, reflection: withGlslNames(reflection, shaders) } : written) as WriteResult<Format>;
}
