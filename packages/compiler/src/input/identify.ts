import { NirError } from "@nir/core";
import { bytesOf, type ShaderInput } from "./bytes.js";
import { languageOfName, languageOfText, type SourceLanguage } from "./languages.js";
import { describeText } from "./near-misses.js";
import { checkInputSize } from "./size.js";
import { hasSpirvMagic } from "./spirv-damage.js";

/** The formats that can be read. Later versions may add to them. */
export type InputFormat = "spirv" | "nir" | SourceLanguage;

/** An input whose format is known. */
export type Identified =
  | { readonly format: "spirv"; readonly content: Uint8Array }
  | { readonly format: Exclude<InputFormat, "spirv">; readonly content: string };

/** The line that starts a dump, which may follow a log's prefix, though not one that makes it a comment in source text. */
const MESA_LINE = /shader:(?<!^[^\S\n]{0,200}\/[/*].{0,200})[^\S\n]{0,200}MESA_SHADER_/m;

/** The same line with any name of a stage. Only then must it follow nothing but spaces or a terminal's colour. */
const NIR_LINE = /shader:(?:[^\S\n]{0,200}MESA_SHADER_|(?<=(?:^|\dm)[^\S\n]{0,200}shader:))/m;

/** How much of an input that is no shader is looked at, to say what it is. */
const SAMPLE = 65_536;

/** Says what a text is that cannot be read, if its start gives that away. */
export function describeInput(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE).replace(/^\ufeff/, "");
  return text.length <= SAMPLE && sample.trim() === "" ? "the input is empty" : describeText(sample);
}

function formatOfText(text: string, fileName: string | undefined): Exclude<InputFormat, "spirv"> | undefined {
  if (MESA_LINE.test(text)) return "nir";
  const named = languageOfName(fileName);
  // Any shader may have the name of a stage, since a batch's outputs keep the names of its inputs.
  if (named && (named !== "glsl" || !NIR_LINE.test(text))) return named;
  return languageOfText(text) ?? (NIR_LINE.test(text) ? "nir" : undefined);
}

/** An input in the form that its reader takes, or the error that says what else it is. `from` overrides detection. */
export function identify(input: ShaderInput, fileName?: string, from?: InputFormat): Identified | NirError {
  const given = typeof input === "string" ? input : bytesOf(input);
  checkInputSize(given.length);
  if (typeof given !== "string" && (from ? from === "spirv" : hasSpirvMagic(given)))
    return { format: "spirv", content: given };
  if (from === "spirv") return new NirError("usage", "SPIR-V must be given as bytes, not as a string");
  const content = typeof given === "string" ? given : new TextDecoder().decode(given);
  const format = from ?? formatOfText(content, fileName);
  if (format) return { format, content };
  const unknown =
    'not a shader: it has no SPIR-V magic number, no "shader:" line of NIR text, and no sign of WGSL or GLSL';
  return new NirError("input", describeInput(content) ?? unknown);
}

/**
 * Tells an input's format: SPIR-V and NIR text by content, and source text by the extension of `fileName`, or else by
 * content. For anything else it returns `undefined`, and reading it says what it is.
 */
export function detectFormat(input: ShaderInput, fileName?: string): InputFormat | undefined {
  const found = identify(input, fileName);
  return found instanceof NirError ? undefined : found.format;
}
