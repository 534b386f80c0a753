// A place in a shader is one small integer. Each file, and each expansion of a macro, has a range of them.
import type { SourceLocation } from "@nir/core";
import { ASCII_LINE_BREAKS, createDiagnostic, type Diagnostic, type Severity, SourceText } from "@nir/source";
import type { Macro } from "./words.js";

/** The site of what nothing includes. */
export const NOWHERE = -1;
const MAX_NOTES = 4;

interface Range {
  readonly start: number;
}

/** From `start` on, the text that is scanned is `removed` characters behind the file. */
interface Splice extends Range {
  readonly removed: number;
}

/** What a `#line` says of the text from `start` on. */
interface Renumbering extends Range {
  readonly shift: number;
  readonly file: string | undefined;
  readonly number: number;
}

export interface SourceFile extends Range {
  readonly source: SourceText;
  /** The text with its continued lines joined. */
  readonly text: string;
  /** The `#include` that brought it in. */
  readonly site: number;
  readonly splices: Splice[];
  readonly renumberings: Renumbering[];
}

interface Expansion extends Range {
  readonly macro: Macro;
  /** Where the macro's name was met, which may be in another expansion. */
  readonly site: number;
  /** The place in a file where the outermost macro was used. */
  readonly root: number;
}

/** The last range that starts at or before a place. The first must. */
function rangeAt<T extends Range>(ranges: readonly T[], at: number): T {
  let low = 0;
  for (let high = ranges.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (ranges[middle].start <= at) low = middle;
    else high = middle - 1;
  }
  return ranges[low];
}

export class Locations {
  private readonly ranges: (SourceFile | Expansion)[] = [];
  private end = 0;

  addFile(original: string, file: string | undefined, site: number): SourceFile {
    const splices = [{ start: 0, removed: 0 }];
    let removed = 0;
    const text = original.replace(/\\(?:\r\n?|\n)/g, (found: string, offset: number) => {
      splices.push({ start: offset - removed, removed: removed + found.length });
      removed += found.length;
      return "";
    });
    const start = this.end;
    const source = new SourceText(original, file, ASCII_LINE_BREAKS);
    const added = { start, source, text, site, splices, renumberings: [{ start, shift: 0, file, number: 0 }] };
    this.ranges.push(added);
    this.end += text.length + 1;
    return added;
  }

  /** Gives the place of the first token of a macro's body in one expansion. The others follow it. */
  addExpansion(macro: Macro, site: number): number {
    const start = this.end;
    this.ranges.push({ start, macro, site, root: this.written(site) });
    this.end += macro.body.length + 1;
    return start;
  }

  /** The place in a file that a place comes from: for the body of a macro, where the macro was used. */
  private written(at: number): number {
    const range = rangeAt(this.ranges, at);
    return "macro" in range ? range.root : at;
  }

  private resolve(place: number): { file: SourceFile; offset: number; numbering: Renumbering } {
    const at = this.written(place);
    const file = rangeAt(this.ranges, at) as SourceFile;
    const offset = at - file.start + rangeAt(file.splices, at - file.start).removed;
    return { file, offset, numbering: rangeAt(file.renumberings, at) };
  }

  /** Makes the line after the one that ends at `at` have the number `line`. */
  renumber(at: number, line: number, source: string | number | undefined): void {
    const { file, offset, numbering } = this.resolve(at);
    file.renumberings.push({
      start: at + 1,
      shift: line - file.source.position(offset).line - 1,
      file: typeof source === "string" ? source : numbering.file,
      number: typeof source === "number" ? source : numbering.number,
    });
  }

  /** The value of `__FILE__`. */
  fileNumber(at: number): number {
    return this.resolve(at).numbering.number;
  }

  /** The file, line and column that the user wrote, as `#line` numbers them. */
  origin(at: number): SourceLocation {
    const { file, offset, numbering } = this.resolve(at);
    const { line, column } = file.source.position(offset);
    return { file: numbering.file ?? "", line: line + numbering.shift, column };
  }

  /** A message about the token at a place, with no word of how it came to be there. */
  describe(severity: Severity, message: string, at: number, notes: Diagnostic[] = []): Diagnostic {
    const { file, offset, numbering } = this.resolve(at);
    const token = /^(?:\d[\w.]*|\w+|[-+*/<>=!&|^%]+|.|)/u.exec(file.source.text.slice(offset, offset + 200))![0];
    const made = createDiagnostic(file.source, severity, message, offset, token.length, notes);
    return {
      ...made,
      line: made.line + numbering.shift,
      ...(numbering.file !== undefined && { file: numbering.file }),
    };
  }

  /** Notes that lead from a place back through the macros and the includes that brought it there. */
  trail(at: number): Diagnostic[] {
    const notes: Diagnostic[] = [];
    let place = at;
    while (notes.length < MAX_NOTES) {
      const range = rangeAt(this.ranges, place);
      if (range.site === NOWHERE) break;
      if ("macro" in range) {
        const { name, body } = range.macro;
        const spelt = body[place - range.start].at;
        if (spelt !== NOWHERE) notes.push(this.describe("info", `in the macro "${name}"`, spelt));
      } else notes.push(this.describe("info", "included from here", range.site));
      place = range.site;
    }
    return notes;
  }
}
