import { type InputFormat, readShaders, readStages } from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import type { LoadOptions } from "../command-line/shared-options.js";
import { printMessage } from "../terminal/streams.js";
import { keptFormat, loadSource, type Source, withSources } from "./load.js";
import { warningLine } from "./warnings.js";

/** The shaders of one input, and the format that they are written back in, which for GLSL is SPIR-V. */
export interface Loaded {
  readonly shaders: Shader[];
  readonly format: Exclude<InputFormat, "glsl">;
  /** The same shaders as the optimiser gets them, if `simplify` was asked for and the input is SPIR-V. */
  readonly simplified?: Shader[];
}

/** Warnings are printed unless `options` takes them. */
function open(path: string, { simplify: _, ...options }: LoadOptions): Source {
  return loadSource(path, { onWarning: (warning) => printMessage(warningLine(path, warning)), ...options });
}

function loaded({ content, format, options }: Source, shaders: Shader[], simplify: boolean | undefined): Loaded {
  if (shaders.length === 0) throw new NirError("input", "the module has no entry point", { file: options.fileName });
  const simplified =
    simplify && format === "spirv" ? readShaders(content, { entry: options.entry, simplify }) : undefined;
  return { shaders, format: keptFormat(format) as Loaded["format"], simplified };
}

/** Reads one input. */
export function loadWithFormat(path: string, options: LoadOptions = {}): Loaded {
  return withSources([open(path, options)], options, ([source]) =>
    loaded(source, readShaders(source.content, source.options), options.simplify),
  );
}

/** Reads two stages, each with its own entry point, as `nir link` does. */
export function loadStages(
  paths: readonly string[],
  entries: readonly (string | undefined)[],
  options: LoadOptions,
): Loaded[] {
  const sources = paths.map((path, side) => open(path, { ...options, entry: entries[side] }));
  return withSources(sources, options, (both) => {
    const read = readStages(both[0].content, both[1].content, { producer: both[0].options, consumer: both[1].options });
    return both.map((source, side) => loaded(source, read[side], options.simplify));
  });
}

/** The shaders that {@link loadWithFormat} reads. */
export function loadShaders(path: string, options?: LoadOptions): Shader[] {
  return loadWithFormat(path, options).shaders;
}
