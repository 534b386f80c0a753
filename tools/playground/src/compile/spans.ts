import type { Span } from "./protocol.js";

/** A span for each line of a text that has lines of the source behind it. */
export function spansOfLines(text: string, behind: readonly (readonly number[] | undefined)[]): Span[] {
  let next = 0;
  return text.split("\n").flatMap(({ length }, index) => {
    const [from, lines] = [next, behind[index]];
    next += length + 1;
    return lines?.length ? { from, to: from + length, lines } : [];
  });
}
