import { createTwoFilesPatch, OMIT_HEADERS } from "diff";

/** The search for the fewest edits takes quadratic time, so beyond this many the new text is shown whole. */
const MAX_EDITS = 2000;

/** The printer aligns columns, so one wider value would otherwise change every line. */
function unaligned(text: string): string {
  return text.replace(/(?<=\S) +/g, " ");
}

/** The lines that differ between two dumps, with three lines around them, as the hunks of a unified diff. */
export function unifiedDiff(before: string, after: string): string {
  const options = { context: 3, ignoreWhitespace: true, maxEditLength: MAX_EDITS, headerOptions: OMIT_HEADERS };
  return createTwoFilesPatch("", "", unaligned(before), unaligned(after), "", "", options) ?? after;
}
