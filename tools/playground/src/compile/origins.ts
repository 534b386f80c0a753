// From source locations to lines of the editor. What the page reads has no file name, which tells it from other files.
import { decode } from "@jridgewell/sourcemap-codec";
import type { PrintOptions, SourceLocation } from "@nir/core";
import type { SourceMap } from "@nir/source";
import type { Span } from "./protocol.js";

/** The lines that some code was written on, and those of the calls that brought it where it is. */
export function linesOf(origins: readonly (SourceLocation | undefined)[]): number[] {
  const lines = new Set<number>();
  for (const origin of origins) for (let at = origin; at; at = at.inlinedAt) if (at.file === "") lines.add(at.line);
  return [...lines];
}

/** The lines behind a line of NIR text. */
export function linesOfSubject(subject: Parameters<NonNullable<PrintOptions["onLine"]>>[1]): number[] {
  return "origin" in subject ? linesOf([subject.origin]) : [];
}

/** The spans of a minified text, given the lines behind each line, from 0, of what it was minified from. */
export function spansOfMap(code: string, map: SourceMap, behind: (line: number) => readonly number[]): Span[] {
  let start = 0;
  const rows = code.split("\n");
  return decode(map.mappings).flatMap((segments, row) => {
    const [from, end] = [start, start + rows[row].length];
    start = end + 1;
    const firsts = segments.filter((segment, i) => segment[2] !== segments[i - 1]?.[2]);
    return firsts.map(([column, , line], i) => ({
      from: from + column,
      to: firsts[i + 1] ? from + firsts[i + 1][0] : end,
      lines: behind(line!),
    }));
  });
}

const OWN_ORIGIN = /^[ \t]*origin[ \t]+["#]/m;
const STATEMENT =
  /^\s*(?:(?:con|div) +)?(?:\d+(?:x\d+)? +)?(?:%\w+ *=|@\w|(?:if|loop|break|return|halt|call|decl_var)\b|continue\b(?! *\{))/;

/** NIR text in which each statement has its own line as its location, unless the text has locations already. */
export function locatedNir(text: string): string | undefined {
  if (OWN_ORIGIN.test(text)) return undefined;
  const lines = text
    .split("\n")
    .map((line, i) => (STATEMENT.test(line) ? `origin "":${i + 1}\n${line}\norigin none` : line));
  return lines.join("\n");
}
