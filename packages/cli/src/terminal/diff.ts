const CONTEXT = 3;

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

/** Every line of both texts, each marked with a space, a minus or a plus. */
function markLines(before: readonly string[], after: readonly string[]): string[] {
  const rounds = search(before, after);
  if (rounds === undefined) return [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
  const marked: string[] = [];
  let x = before.length;
  let removed = (rounds.length - 1 + before.length - after.length) / 2;
  for (let edits = rounds.length - 1; edits > 0; edits--) {
    const previous = rounds[edits - 1];
    const added = cameByAdding(previous, removed);
    const start = added ? previous[removed] : previous[removed - 1] + 1;
    while (x > start) marked.push(` ${before[--x]}`);
    marked.push(added ? `+${after[x + edits - 2 * removed - 1]}` : `-${before[--x]}`);
    if (!added) removed--;
  }
  while (x > 0) marked.push(` ${before[--x]}`);
  return marked.reverse();
}

/** The lines that differ between two texts, with three lines around them, as the hunks of a unified diff. */
export function unifiedDiff(before: string, after: string): string {
  const marked = markLines(before.trimEnd().split("\n"), after.trimEnd().split("\n"));
  const shown = new Uint8Array(marked.length);
  for (const [index, line] of marked.entries()) {
    if (line[0] !== " ") shown.fill(1, Math.max(index - CONTEXT, 0), index + CONTEXT + 1);
  }
  let text = "";
  let oldLine = 1;
  let newLine = 1;
  for (let start = 0, end = 0; start < marked.length; start = end) {
    while (end < marked.length && shown[end] === shown[start]) end++;
    const lines = marked.slice(start, end);
    const oldCount = lines.filter((line) => line[0] !== "+").length;
    const newCount = lines.filter((line) => line[0] !== "-").length;
    if (shown[start]) text += `@@ -${oldLine},${oldCount} +${newLine},${newCount} @@\n${lines.join("\n")}\n`;
    oldLine += oldCount;
    newLine += newCount;
  }
  return text;
}
