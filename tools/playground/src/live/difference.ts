/** Rounding and the filtering of textures explain this much in one channel. */
const TOLERANCE = 16;

/** How many pixels of RGBA differ visibly. Those that the interpreter shows as undefined may be anything. */
export function differingPixels(drawn: ArrayLike<number>, interpreted: Uint8ClampedArray): number {
  let count = 0;
  for (let at = 0; at < interpreted.length; at += 4) {
    const pixel = interpreted.subarray(at, at + 4);
    const differs = pixel.some((byte, channel) => Math.abs(byte - drawn[at + channel]) > TOLERANCE);
    if (differs && pixel.join() !== "255,0,255,255") count++;
  }
  return count;
}
