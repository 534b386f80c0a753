import { bytesOf } from "./bytes.js";

type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** From this size on, the way of decoding matters more than its fixed cost. */
const LARGE = 2 ** 24;

/** Windows tools write UTF-16, mostly with a byte-order mark. Without one, it shows in the zero bytes of ASCII. */
function encodingOf(bytes: Uint8Array): Encoding {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a > 0 && b === 0 && c > 0 && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b > 0 && c === 0 && d > 0)) return "utf-16be";
  return "utf-8";
}

/** Whether all is ASCII but for a few bytes at each end, such as a byte-order mark. */
function isAsciiWithin(bytes: Uint8Array): boolean {
  const start = (bytes.byteOffset + 7) & ~3;
  const words = new Int32Array(bytes.buffer, start, (bytes.byteOffset + bytes.length - start) >> 2);
  for (let i = 0; i < words.length; i++) if (words[i] & 0x80808080) return false;
  return true;
}

/** Decodes UTF-8 or UTF-16 of either byte order, and drops a byte-order mark. */
export function decodeText(input: Uint8Array | ArrayBuffer): string {
  const bytes = bytesOf(input);
  const decoder = new TextDecoder(encodingOf(bytes));
  if (bytes.length < LARGE || isAsciiWithin(bytes)) return decoder.decode(bytes);
  // As a stream, Node decodes what is not ASCII three times as fast, and keeps the string outside the heap.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** Whether encoded text may hold an ASCII word. This takes a fraction of the time that decoding does. */
export function mayHold(bytes: Uint8Array, word: string): boolean {
  const spelt = encodingOf(bytes) === "utf-8" ? word : [...word].join("\0");
  const last = spelt.length - 1;
  // Horspool's search: the byte under the word's end says how far the word can move on.
  const shifts = new Uint8Array(256).fill(spelt.length);
  for (let i = 0; i < last; i++) shifts[spelt.charCodeAt(i)] = last - i;
  for (let end = last; end < bytes.length; end += shifts[bytes[end]]) {
    let matched = 0;
    while (matched <= last && bytes[end - matched] === spelt.charCodeAt(last - matched)) matched++;
    if (matched > last) return true;
  }
  return false;
}
