import type { Block, Instr } from "@nir/core";

/**
 * Makes a `number` option for `print` under which a value or a block keeps its number from one dump of a shader to the
 * next, so that the dumps differ only where the shader does.
 */
export function stableNumbers(): (subject: Instr | Block) => number {
  const numbers = new WeakMap<Instr | Block, number>();
  let values = 0;
  let blocks = 0;
  return (subject) => {
    if (!numbers.has(subject)) numbers.set(subject, subject.kind === "block" ? blocks++ : values++);
    return numbers.get(subject)!;
  };
}
