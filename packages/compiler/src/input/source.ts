import { NirError, type Shader } from "@nir/core";
import { readGlsl } from "@nir/glsl";
import { readWgsl } from "@nir/wgsl";
import type { ReadOptions } from "../options.js";
import { readGlslStage } from "./glsl.js";
import { describeInput } from "./identify.js";
import { languageOfText, type SourceLanguage } from "./languages.js";

/** What a reader of source text gives. */
export interface SourceModule {
  readonly shaders: Shader[];
  readonly includedFiles?: readonly string[];
  /** It is GLSL ES 1.00 or 3.00. */
  readonly isWebGl?: boolean;
}

type Reader = (source: string, options: ReadOptions) => SourceModule;

const READERS: Readonly<Record<SourceLanguage, Reader>> = {
  glsl: (source, options) => readGlslStage(readGlsl, source, options),
  wgsl: (source, { fileName: file, onWarning }) => readWgsl(source, { file, onWarning }),
};

/** Reads source text. If it is refused and is plainly something else, that is reported in place of its syntax errors. */
export function readSource(language: SourceLanguage, source: string, options: ReadOptions): SourceModule {
  // That is valid source, but more likely what a failed step has left.
  if (!/\S/.test(source)) throw new NirError("input", "the input is empty");
  try {
    return READERS[language](source, options);
  } catch (error) {
    const isStranger = error instanceof NirError && error.kind === "input" && languageOfText(source) !== language;
    const description = isStranger && describeInput(source);
    throw description ? new NirError("input", description, {}, { cause: error }) : error;
  }
}
