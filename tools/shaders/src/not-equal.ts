const ORDERED_NOT_EQUAL = 182;
const UNORDERED_NOT_EQUAL = 183;

/** npm's old glslang makes `!=` false for a NaN. GLSL says true, and has no way to ask for the ordered test. */
export function correctNotEqual(bytes: Uint8Array): Uint8Array {
  const words = new Uint32Array(bytes.buffer);
  for (let at = 5; at < words.length; at += words[at] >>> 16) {
    if ((words[at] & 0xffff) === ORDERED_NOT_EQUAL) words[at] += UNORDERED_NOT_EQUAL - ORDERED_NOT_EQUAL;
  }
  return bytes;
}
