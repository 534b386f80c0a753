import { quote } from "../../ir/spelling.js";

/** Names that need no quotes. */
export const PLAIN_NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export function nameText(name: string, plain: RegExp = PLAIN_NAME): string {
  return plain.test(name) ? name : quote(name);
}

/** Gives things of one kind distinct spellings: as in Mesa, a name that is empty or taken gets `#N` after it. */
export class Namer<T extends { readonly name: string }> {
  private readonly given = new Map<T, string>();
  private readonly taken = new Set<string>();
  private count = 0;

  constructor(private readonly plain?: RegExp) {}

  has(thing: T): boolean {
    return this.given.has(thing);
  }

  of(thing: T, mayBeEmpty = false): string {
    let text = this.given.get(thing);
    if (text === undefined) {
      text = thing.name && nameText(thing.name, this.plain);
      if (this.taken.has(text) || !(text || mayBeEmpty)) text += `#${this.count++}`;
      this.taken.add(text);
      this.given.set(thing, text);
    }
    return text;
  }
}

/** The words for the bits that are set. */
export function bitWords(bits: number, words: readonly string[], separator: string): string {
  return bits ? words.filter((_, bit) => bits & (1 << bit)).join(separator) : "";
}
