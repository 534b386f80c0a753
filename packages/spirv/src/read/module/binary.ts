import { limits, NirError } from "@nir/core";
import { HEADER_WORDS, MAGIC, MAX_ID_BOUND } from "../../grammar/lookup.js";

/** A SPIR-V module, in either byte order. */
export type SpirvInput = Uint8Array | Uint32Array | ArrayBuffer;

const SWAPPED_MAGIC = 0x03022307;

function invalid(reason: string, word?: number): NirError {
  return new NirError("input", reason, { word });
}

function bytesOf(input: SpirvInput): Uint8Array {
  if (input instanceof Uint8Array) return input;
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (Object.prototype.toString.call(input) === "[object ArrayBuffer]") return new Uint8Array(input);
  throw new NirError("usage", "readSpirv takes a Uint8Array, a Uint32Array or an ArrayBuffer");
}

/** The words of a module whose header is sound. They are signed, so that they stay small integers in the engine. */
export function moduleWords(input: SpirvInput): Int32Array {
  const bytes = bytesOf(input);
  const { length } = bytes;
  if (length > limits.inputBytes) throw invalid(`the input is over the limit of ${limits.inputBytes >> 20} MiB`);
  if (!length) throw invalid("the input is empty");
  const magic = bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24);
  if (magic !== MAGIC && magic !== SWAPPED_MAGIC) throw invalid("this is not SPIR-V: the magic number is missing");
  if (length & 3) throw invalid(`the length of ${length} bytes is not a multiple of four: the SPIR-V is damaged`);
  if (length < HEADER_WORDS * 4) throw invalid("the SPIR-V is truncated within its header");
  const aligned = bytes.byteOffset & 3 ? new Uint8Array(bytes) : bytes;
  let words = new Int32Array(aligned.buffer, aligned.byteOffset, length >> 2);
  if (words[0] !== MAGIC) {
    words = words.map((word) => (word << 24) | ((word & 0xff00) << 8) | ((word >> 8) & 0xff00) | (word >>> 24));
  }
  const version = words[1];
  if (version >>> 16 !== 1 || version & 0xff) throw invalid("the header's SPIR-V version is not valid", 1);
  if (version > 0x10600) {
    throw new NirError("unsupported", `SPIR-V 1.${(version >> 8) & 0xff} is not supported; the newest is 1.6`);
  }
  if (words[3] >>> 0 > MAX_ID_BOUND)
    throw invalid(`the id bound of ${words[3] >>> 0} is over the limit of ${MAX_ID_BOUND}`, 3);
  return words;
}

function decodeUtf8(words: Int32Array, start: number, end: number): string | undefined {
  const bytes = new Uint8Array((end - start) * 4);
  for (let i = 0; i < bytes.length; i++) bytes[i] = words[start + (i >> 2)] >> (i * 8);
  const length = bytes.indexOf(0);
  return length < 0 ? undefined : new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, length));
}

/** The string that starts at a word, unless it has no terminator before `end`. */
export function decodeString(words: Int32Array, start: number, end: number): string | undefined {
  let text = "";
  for (let at = start; at < end; at++) {
    const word = words[at];
    if (word & 0x80808080) return decodeUtf8(words, start, end);
    const a = word & 0xff;
    const b = (word >> 8) & 0xff;
    const c = (word >> 16) & 0xff;
    if (!a) return text;
    if (!b) return text + String.fromCharCode(a);
    if (!c) return text + String.fromCharCode(a, b);
    if (!(word >> 24)) return text + String.fromCharCode(a, b, c);
    text += String.fromCharCode(a, b, c, word >> 24);
  }
  return undefined;
}

/** The word after a string that is known to end. */
export function afterString(words: Int32Array, start: number): number {
  let at = start;
  while (words[at] & 0xff && words[at] & 0xff00 && words[at] & 0xff0000 && words[at] >> 24) at++;
  return at + 1;
}
