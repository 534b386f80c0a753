import { diffLines } from "@nir/compiler";

const CONTEXT = 3;

/** The lines that differ between two texts, with three lines around them, as the hunks of a unified diff. */
export function unifiedDiff(before: string, after: string): string {
  const marked = diffLines(before, after);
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
