import { NirError } from "@nir/core";
import { decodeText } from "./encoding.js";
import { describeBinary, describeText } from "./near-misses.js";
import { checkInputSize } from "./size.js";
import { hasSpirvMagic } from "./spirv-damage.js";

/** A shader to read: SPIR-V as bytes or words, or NIR text as a string or in UTF-8 or UTF-16. */
export type ShaderInput = Uint8Array | Uint32Array | ArrayBuffer | string;

/** The formats that can be read. */
export type InputFormat = "spirv" | "nir";

/** The line that every dump has. It may follow a log's prefix. */
const NIR_SIGN = /\bshader:[ \t]*MESA_SHADER_|^[ \t]*(shader:|impl \S+ \{|decl_(var|function) )/m;

/** The bytes of a binary input, without a copy. */
export function bytesOf(input: Exclude<ShaderInput, string>): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  const given = input === null ? "null" : ((input as object | undefined)?.constructor?.name ?? typeof input);
  throw new NirError("usage", `the input must be a Uint8Array of SPIR-V or a string of NIR text, not ${given}`);
}

/** SPIR-V as bytes, NIR as a string, or the error that says what else the input is. */
export function identify(input: ShaderInput): Uint8Array | string | NirError {
  const content = typeof input === "string" ? input.replace(/^\ufeff/, "") : bytesOf(input);
  checkInputSize(content.length);
  if (typeof content !== "string") {
    if (hasSpirvMagic(content)) return content;
    const binary = describeBinary(content);
    if (binary !== undefined) return new NirError("input", binary);
  }
  const text = typeof content === "string" ? content : decodeText(content);
  if (NIR_SIGN.test(text)) return text;
  if (!/\S/.test(text)) return new NirError("input", "the input is empty");
  const unknown = 'not a shader: it has neither SPIR-V\'s magic number nor the "shader:" line of NIR text';
  return new NirError("input", describeText(text) ?? unknown);
}

/** Tells SPIR-V from NIR text by content. For anything else it returns `undefined`, and reading it says what it is. */
export function detectFormat(input: ShaderInput): InputFormat | undefined {
  const content = identify(input);
  if (content instanceof NirError) return undefined;
  return typeof content === "string" ? "nir" : "spirv";
}
