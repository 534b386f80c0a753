const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** The identifiers that a language keeps for itself. */
export interface NameRules {
  isReserved(name: string): boolean;
  /** Whether a name is of a family that the language has, so that a number after it would not help. */
  isPredeclared(name: string): boolean;
  /** Each match becomes one underscore. By default, a run of what is no letter, digit or underscore. */
  readonly separators?: RegExp;
}

function shortName(number: number): string {
  return LETTERS[number % 52] + (number < 52 ? "" : shortName(Math.floor(number / 52) - 1));
}

/** Hands out identifiers that are valid, distinct, and as near to the source's names as that allows. */
export class Names {
  /** With each, the next number to try after it. */
  private readonly taken = new Map<string, number>();
  /** When minifying, the name that each short one stands for. */
  private readonly long = new Map<string, string>();
  /** What the scopes within have taken, as readable names and as short ones. */
  private readonly inner = { taken: new Set<string>(), long: new Set<string>() };
  private count = 0;

  constructor(
    private readonly rules: NameRules,
    private readonly minify: boolean,
    private readonly outer?: Names,
  ) {}

  /** Names for one function. They hide none of these, even those that are made later, but two functions may use the same. */
  scope(): Names {
    return new Names(this.rules, this.minify, this);
  }

  private isUsed(name: string, table: "taken" | "long"): boolean {
    return (
      this[table].has(name) ||
      this.inner[table].has(name) ||
      !!this.outer?.[table].has(name) ||
      this.rules.isReserved(name)
    );
  }

  private unique(wanted: string | undefined, fallback: string): string {
    const words = (wanted ?? "")
      .slice(0, 100)
      .replace(/\(.*/s, "")
      .replace(this.rules.separators ?? /\W+/g, "_")
      .replace(/^_+|_+$/g, "");
    const plain = words || fallback;
    const stem = /^\d/.test(plain) || this.rules.isPredeclared(plain) ? `my_${plain}` : plain;
    let number = this.taken.get(stem) ?? 1;
    let name = stem;
    while (this.isUsed(name, "taken")) name = `${stem}_${number++}`;
    this.taken.set(name, 1).set(stem, number);
    this.outer?.inner.taken.add(name);
    return name;
  }

  /** A new name. One that an application refers to is `kept` even when minifying, unless a short name has taken it. */
  make(wanted: string | undefined, fallback: string, kept = false): string {
    const readable = this.unique(wanted, fallback);
    if (!this.minify) return readable;
    let name = kept ? readable : shortName(this.count++);
    while (this.isUsed(name, "long")) name = shortName(this.count++);
    this.long.set(name, readable);
    this.outer?.inner.long.add(name);
    return name;
  }

  /** Takes a name just as it is, even a reserved one, unless it has been given out. Tells whether it did. */
  claim(name: string): boolean {
    if (this.taken.has(name) || this.long.has(name)) return false;
    this.taken.set(name, 1);
    this.long.set(name, name);
    return true;
  }

  /** What a name would have been without minifying. */
  readable(name: string): string {
    return this.long.get(name) ?? name;
  }
}
