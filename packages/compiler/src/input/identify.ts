import { NirError } from "@nir/core";
import { bytesOf, type ShaderInput } from "./bytes.js";
import { describeText } from "./near-misses.js";
import { checkInputSize } from "./size.js";
import { hasSpirvMagic } from "./spirv-damage.js";

/** The formats that can be read. Later versions may add to them. */
export type InputFormat = "spirv" | "nir";

/** The line that every dump has. With Mesa's name of a stage it may follow a log's prefix; else only spaces or a terminal's colour. */
const NIR_LINE = /shader:(?:[^\S\n]{0,200}MESA_SHADER_|(?<=(?:^|\dm)[^\S\n]{0,200}shader:))/m;

/** How much of an input that is no shader is looked at, to say what it is. */
const SAMPLE = 65_536;

/** The error for an input that is no shader and starts with `sample`. */
function refusal(sample: string, isWhole: boolean): NirError {
  if (isWhole && sample.trim() === "") return new NirError("input", "the input is empty");
  const unknown = 'not a shader: it has neither SPIR-V\'s magic number nor the "shader:" line of NIR text';
  return new NirError("input", describeText(sample) ?? unknown);
}

function identifyText(text: string): string | NirError {
  return NIR_LINE.test(text) ? text : refusal(text.slice(0, SAMPLE).replace(/^\ufeff/, ""), text.length <= SAMPLE);
}

/** SPIR-V as bytes, NIR as a string, or the error that says what else the input is. */
export function identify(input: ShaderInput): Uint8Array | string | NirError {
  const content = typeof input === "string" ? input : bytesOf(input);
  checkInputSize(content.length);
  if (typeof content === "string") return identifyText(content);
  return hasSpirvMagic(content) ? content : identifyText(new TextDecoder().decode(content));
}

/** Tells SPIR-V from NIR text by content. For anything else it returns `undefined`, and reading it says what it is. */
export function detectFormat(input: ShaderInput): InputFormat | undefined {
  const content = identify(input);
  if (content instanceof NirError) return undefined;
  return typeof content === "string" ? "nir" : "spirv";
}
