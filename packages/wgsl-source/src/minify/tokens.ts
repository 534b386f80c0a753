// The minified module as a list of tokens, in which names are chosen once all their uses are known.
import { createSourceMap, type Mapping, type SourceMap, type SourceText } from "@nir/source";

/** Something that gets a name: a declaration, or a built-in type that may be worth an alias. */
export class Entity {
  /** The indices of the tokens that name it, in order. */
  readonly uses: number[] = [];
  /** Set for a local. The first of its uses is its declaration. */
  scope: Scope | undefined = undefined;

  constructor(
    public name: string,
    /** The name that the source has, unless it is a built-in type. */
    readonly original?: string,
  ) {}
}

/** A range of tokens in which no two declarations may have one name. */
export interface Scope {
  /** The index of the token after its last. */
  end: number;
  /** For a loop's body, the index of the token that starts its `continuing`. */
  continuing?: number;
}

const isWordEdge = (code: number): boolean =>
  code > 127 || code === 95 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);

/** Whether two tokens would run together: two words, `a - -b`, or `a / *p`, which starts a comment. */
function needsSpace(before: string, after: string): boolean {
  if (before === "-") return after[0] === "-";
  if (before === "/") return after[0] === "*";
  return isWordEdge(before.charCodeAt(before.length - 1)) && isWordEdge(after.charCodeAt(0));
}

export class Tokens {
  readonly items: (string | Entity)[] = [];
  /** Where in the source each came from, or -1. */
  private readonly offsets: number[] = [];

  add(item: string | Entity, offset = -1): void {
    if (typeof item !== "string") item.uses.push(this.items.length);
    this.items.push(item);
    this.offsets.push(offset);
  }

  /** The text, which is one line, and its map if there is a `source`. */
  join(source?: SourceText): { code: string; map?: SourceMap } {
    const mappings: Mapping[] = [];
    let code = "";
    let before = ";";
    this.items.forEach((item, i) => {
      const text = typeof item === "string" ? item : item.name;
      if (needsSpace(before, text)) code += " ";
      if (source && this.offsets[i] >= 0) {
        mappings.push({
          generated: { line: 1, column: code.length + 1 },
          original: source.position(this.offsets[i]),
          name: typeof item === "string" || item.original === text ? undefined : item.original,
        });
      }
      code += text;
      before = text;
    });
    return source ? { code, map: createSourceMap([source], mappings) } : { code };
  }
}
