// Showing what a pass changed.
import { type Block, type Instr, NirError } from "@nir/core";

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

/** The search for the fewest edits takes quadratic memory, so beyond this many all that differs is shown as replaced. */
const MAX_EDITS = 2000;

/** Myers's search: for each number of edits, how far into `before` each diagonal reaches. */
function search(before: readonly string[], after: readonly string[]): Int32Array[] | undefined {
  const rounds: Int32Array[] = [];
  for (let edits = 0; edits <= MAX_EDITS; edits++) {
    const reach = new Int32Array(edits + 1);
    rounds.push(reach);
    for (let removed = 0; removed <= edits; removed++) {
      let x = 0;
      if (edits > 0) {
        const previous = rounds[edits - 1];
        x = cameByAdding(previous, removed) ? previous[removed] : previous[removed - 1] + 1;
      }
      let y = x + edits - 2 * removed;
      while (x < before.length && y < after.length && before[x] === after[y]) {
        x++;
        y++;
      }
      reach[removed] = x;
      if (x === before.length && y === after.length) return rounds;
    }
  }
  return undefined;
}

function cameByAdding(previous: Int32Array, removed: number): boolean {
  return removed === 0 || (removed < previous.length && previous[removed - 1] < previous[removed]);
}

/**
 * Every line of two texts, each after a space if it is in both, a minus if only in `before` and a plus if only in
 * `after`. Lines that differ only in spacing count as the same, and are given as `after` has them.
 */
export function diffLines(before: string, after: string): string[] {
  if (typeof before !== "string" || typeof after !== "string")
    throw new NirError("usage", "diffLines takes two texts, such as print gives");
  const [old, now] = [before, after].map((text) => text.trimEnd().split("\n"));
  const [oldKeys, nowKeys] = [old, now].map((lines) => lines.map((line) => line.trim().replace(/ +/g, " ")));
  const rounds = search(oldKeys, nowKeys);
  if (rounds === undefined) return [...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)];
  const marked: string[] = [];
  let x = old.length;
  let y = now.length;
  for (let edits = rounds.length - 1; edits > 0; edits--) {
    const previous = rounds[edits - 1];
    const removed = (edits + x - y) / 2;
    const added = cameByAdding(previous, removed);
    for (const start = added ? previous[removed] : previous[removed - 1] + 1; x > start; x--)
      marked.push(` ${now[--y]}`);
    marked.push(added ? `+${now[--y]}` : `-${old[--x]}`);
  }
  while (y > 0) marked.push(` ${now[--y]}`);
  return marked.reverse();
}
