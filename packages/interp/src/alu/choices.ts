// The operations whose result can be defined though a source is not.
import type { BitSize } from "@nir/core";
import { eachLane, type Reg, type Step } from "../machine/wave.js";

export function selectStep(d: Reg, condition: Reg, a: Reg, b: Reg, bitSize: BitSize): Step {
  return (wave) => {
    const { words, undef, lanes, count } = wave;
    for (let i = 0; i < count; i++) {
      const lane = lanes[i];
      wave.move(d + lane, (words[condition + lane] ? a : b) + lane, bitSize);
      if (undef[condition + lane]) undef[d + lane] = 1;
    }
  };
}

/** `iand` or `ior`. A source with all bits clear, or all set, decides the result alone. */
export function logicStep(isAnd: boolean, d: Reg, a: Reg, b: Reg, bitSize: BitSize): Step {
  const deciding = isAnd ? 0 : 2 ** Math.min(bitSize, 32) - 1;
  return ({ words, undef, lanes, count, width }) => {
    const high = bitSize === 64 ? width : 0;
    for (let i = 0; i < count; i++) {
      const x = a + lanes[i];
      const y = b + lanes[i];
      const to = d + lanes[i];
      words[to] = isAnd ? words[x] & words[y] : words[x] | words[y];
      if (high) words[to + high] = isAnd ? words[x + high] & words[y + high] : words[x + high] | words[y + high];
      const known = undef[x] ? y : x;
      const decided = !undef[known] && words[known] === deciding && words[known + high] === deciding;
      undef[to] = decided ? 0 : undef[x] | undef[y];
    }
  };
}

/** Sets a result to the register that `choose` gives for an index, or leaves it undefined if there is none. */
export function indexedStep(d: Reg, index: Reg, bitSize: BitSize, choose: (index: number) => Reg | undefined): Step {
  return eachLane((wave, lane) => {
    const chosen = wave.undef[index + lane] ? undefined : choose(wave.words[index + lane]);
    if (chosen === undefined) wave.undef[d + lane] = 1;
    else wave.move(d + lane, chosen + lane, bitSize);
  });
}
