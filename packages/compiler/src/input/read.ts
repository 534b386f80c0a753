import { NirError, parse, parseAll, type Shader } from "@nir/core";
import { readGlslProgram } from "@nir/glsl";
import { aboutFile } from "../diagnostics.js";
import { checkOptionTypes, type ReadOptions } from "../options.js";
import type { ShaderInput } from "./bytes.js";
import { selectEntry } from "./entry-points.js";
import { readGlslPair, statedStage } from "./glsl.js";
import { type Identified, type InputFormat, identify } from "./identify.js";
import { readSource, type SourceModule } from "./source.js";
import { readSpirvShaders } from "./spirv.js";

const STAGES = ["vertex", "fragment"] as const;

function readText(text: string, { entry, dump, onWarning }: ReadOptions): Shader[] {
  const takesAll = dump === "all" || (dump === undefined && entry !== undefined);
  return selectEntry(takesAll ? parseAll(text, { onWarning }) : [parse(text, { dump, onWarning })], entry);
}

/** An input that has been read. */
export interface ReadInput extends SourceModule {
  readonly format: InputFormat;
}

function identified(input: ShaderInput, options: ReadOptions): Identified {
  checkOptionTypes(options);
  return aboutFile(options.fileName, () => {
    const found = identify(input, options.fileName, options.from);
    if (found instanceof NirError) throw found;
    return found;
  });
}

function read({ format, content }: Identified, options: ReadOptions): ReadInput {
  return aboutFile(options.fileName, () => {
    if (format === "spirv") return { format, shaders: readSpirvShaders(content, options) };
    if (format === "nir") return { format, shaders: readText(content, options) };
    const { shaders, includedFiles, isWebGl } = readSource(format, content, options);
    return { format, shaders: selectEntry(shaders, options.entry), includedFiles, isWebGl };
  });
}

export function readInput(input: ShaderInput, options: ReadOptions): ReadInput {
  return read(identified(input, options), options);
}

/** A vertex and a fragment shader in GLSL are read together, and are taken to be those two unless they say otherwise. */
export function readInputs(inputs: readonly ShaderInput[], options: readonly ReadOptions[]): ReadInput[] {
  const found = inputs.map((input, i) => identified(input, options[i]));
  const staged = options.map((own, i) => ({ ...own, stage: statedStage(own) ?? STAGES[i] }));
  if (!found.every(({ format }, i) => format === "glsl" && staged[i].stage === STAGES[i]))
    return found.map((own, i) => read(own, staged[i]));
  const { shaders, includedFiles, isWebGl } = readGlslPair(
    readGlslProgram,
    found.map(({ content }) => content as string),
    options,
  );
  return shaders.map((shader, i) => ({
    format: "glsl",
    shaders: selectEntry([shader], options[i].entry),
    includedFiles,
    isWebGl,
  }));
}

/** The start of `compile`: reads an input, whose format is `from` or else is detected, into one valid shader for each entry point. */
export function readShaders(input: ShaderInput, options: ReadOptions = {}): Shader[] {
  return readInput(input, options).shaders;
}

/** The start of `link`: reads two inputs as `readShaders` does, except that two stages of GLSL are matched by name. */
export function readStages(
  producer: ShaderInput,
  consumer: ShaderInput,
  options: { readonly producer?: ReadOptions; readonly consumer?: ReadOptions } = {},
): [producers: Shader[], consumers: Shader[]] {
  const [first, second] = readInputs([producer, consumer], [options.producer ?? {}, options.consumer ?? {}]);
  return [first.shaders, second.shaders];
}
