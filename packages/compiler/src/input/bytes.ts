import { NirError } from "@nir/core";

/** A shader to read: SPIR-V as bytes or words, or source or NIR text as a string or in UTF-8. */
export type ShaderInput = Uint8Array | Uint32Array | ArrayBuffer | string;

/** The bytes of a binary input, without a copy. */
export function bytesOf(input: Exclude<ShaderInput, string>): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  // Not instanceof, which fails for a buffer from another frame or from a test runner's sandbox.
  const given = Object.prototype.toString.call(input).slice("[object ".length, -1);
  if (given === "ArrayBuffer") return new Uint8Array(input);
  throw new NirError("usage", `the input must be a Uint8Array of SPIR-V or a string of text, not ${given}`);
}
