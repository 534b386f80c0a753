import { type ErrorKind, type ErrorLocation, NirError } from "../../errors.js";
import { type Slot, slotKey } from "../../ir/slot-names.js";
import { quote } from "../../ir/spelling.js";

/** Letters, digits and `_`, and whatever is not ASCII and not a space. */
export const WORD = /[\w\xa1-\ufefe\uff00-\uffff]+/y;
/** A word that may also hold `-` and `+`, as `non-uniform` and `VARYING_SLOT_POS+1` do. */
export const LONG_WORD = /[\w+-]+/y;
/** Mesa writes the names of variables and functions as they are, so only a space ends them. */
export const ANY_NAME = /\S+/y;
const INTEGER = /[-+]?(?:0x[\da-f]+|\d+)\b/iy;
const SERIAL = /#\d+/y;
/** A longer pattern could be too much for the engine. */
const MAX_PREFIX = 1000;
const FOUND = /[\w%@$#.-]{1,40}|./uy;

/** Text from the input, made safe and short for a message. */
export function shown(text: string): string {
  return quote(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Reads one line at a time, passing over spaces and comments. */
export class Scanner {
  /** Where the last token that was looked for starts. */
  start = 0;
  at = 0;
  /** The `slotKey` of each slot that has been read. */
  readonly slots = new Set<string>();
  private lineEnd = 0;
  private readonly prefix: RegExp | undefined;
  private readonly warned = new Set<string>();

  /** `text` is one dump, which starts at `firstLine` of the input. `prefix` is what a logger put before every line. */
  constructor(
    readonly text: string,
    private readonly firstLine: number,
    prefix: string,
    private readonly onWarning?: (message: string) => void,
  ) {
    // Its numbers, such as a time, differ from line to line, and so may the spaces that pad them.
    const pattern = prefix
      .slice(0, MAX_PREFIX)
      .replace(/[^\w ]/g, "\\$&")
      .replace(/ *\d+/g, " *\\d+(?!\\d)");
    this.prefix = prefix ? new RegExp(pattern, "y") : undefined;
    this.findLineEnd();
  }

  /** The name of a slot, known or not. */
  slot(): Slot {
    const name = this.name(LONG_WORD);
    this.slots.add(slotKey(name));
    return name as Slot;
  }

  private findLineEnd(): void {
    const end = this.text.indexOf("\n", this.at);
    this.lineEnd = end < 0 ? this.text.length : end > this.at && this.text[end - 1] === "\r" ? end - 1 : end;
  }

  /** Moves to the next line that holds anything, if there is one. */
  nextLine(): boolean {
    while (this.lineEnd + 1 < this.text.length) {
      this.at = this.lineEnd + 1;
      if (this.prefix) this.touching(this.prefix);
      this.findLineEnd();
      if (this.peek()) return true;
    }
    return false;
  }

  /** The code of the next token's first character, or 0 at the end of the line. */
  peek(): number {
    const { text, lineEnd } = this;
    let { at } = this;
    let code = 0;
    for (; at < lineEnd; at++) {
      code = text.charCodeAt(at) || 1;
      if (code === 47 && text[at + 1] === "/") at = lineEnd;
      else if (code === 47 && text[at + 1] === "*") {
        const close = text.slice(at + 2, lineEnd).indexOf("*/");
        at = close < 0 ? lineEnd : at + close + 3;
      } else if (code !== 32 && code !== 9) break;
    }
    this.at = this.start = Math.min(at, lineEnd);
    return at < lineEnd ? code : 0;
  }

  /** The rest of the line, comments included. */
  rest(): string {
    return this.text.slice(this.at, this.lineEnd);
  }

  /** Takes what a sticky pattern matches right here, with no space before it. */
  touching(pattern: RegExp): string | undefined {
    const { at } = this;
    pattern.lastIndex = at;
    if (!pattern.test(this.text)) return undefined;
    this.at = pattern.lastIndex;
    return this.text.slice(at, this.at);
  }

  match(pattern: RegExp): string | undefined {
    return this.peek() ? this.touching(pattern) : undefined;
  }

  sees(pattern: RegExp): boolean {
    const found = this.match(pattern);
    this.at = this.start;
    return found !== undefined;
  }

  eat(mark: string): boolean {
    const found = this.peek() === mark.charCodeAt(0) && this.text.startsWith(mark, this.at);
    if (found) this.at += mark.length;
    return found;
  }

  expect(mark: string): void {
    if (!this.eat(mark)) this.expected(quote(mark));
  }

  /** Takes the next word if it is one of these, and gives its position among them; else -1. */
  oneOf(words: readonly string[]): number {
    const index = words.indexOf(this.match(LONG_WORD) ?? " ");
    if (index < 0) this.at = this.start;
    return index;
  }

  keyword(word: string): boolean {
    return this.peek() === word.charCodeAt(0) && this.oneOf([word]) === 0;
  }

  choice<T extends string>(words: readonly T[]): T {
    return words[this.oneOf(words)] ?? this.expected(`one of ${words.join(", ")}`);
  }

  word(what: string, pattern: RegExp = WORD): string {
    return this.match(pattern) ?? this.expected(what);
  }

  /** A whole number that fits in 32 bits. */
  integer(min = 0): number {
    const text = this.word("a number", INTEGER);
    const value = text[0] === "-" ? 0 - Number(text.slice(1)) : Number(text);
    return value >= min && value < 2 ** 32 ? value : this.fail(`${shown(text)} is out of range`);
  }

  /** A JSON string, if one is next. */
  string(): string | undefined {
    const { text } = this;
    if (this.peek() !== 34) return undefined;
    let at = this.at + 1;
    while (at < this.lineEnd && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
    this.at = at + 1;
    try {
      return JSON.parse(text.slice(this.start, this.at));
    } catch {
      return this.fail("this string is not closed, or has a bad escape");
    }
  }

  /** A string, or bare text of this pattern. */
  name(pattern: RegExp = WORD): string {
    return this.string() ?? this.word("a name", pattern);
  }

  /** The spelling of a name, with the `#N` that tells equal names apart. `declaredName` gives the name itself. */
  label(pattern: RegExp = WORD): string {
    if (this.string() === undefined) this.touching(pattern);
    this.touching(SERIAL);
    return this.text.slice(this.start, this.at) || this.expected("a name");
  }

  /** Items between commas, up to and including `close`. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    if (this.eat(close)) return items;
    do items.push(item());
    while (this.eat(","));
    this.expect(close);
    return items;
  }

  /** The text up to the `)` that closes a `(` that has been taken, or with `orComma` up to an earlier comma. */
  bracketed(orComma = false): string {
    let text = "";
    for (let depth = 0; ; this.at++) {
      const from = this.at;
      if (!this.peek()) this.expected('")"');
      const letter = this.text[this.at];
      if (!depth && (letter === ")" || (orComma && letter === ","))) return text;
      depth += letter === "(" ? 1 : letter === ")" ? -1 : 0;
      text += (text && this.at > from ? " " : "") + letter;
    }
  }

  endLine(): void {
    if (this.peek()) this.expected("the end of the line");
  }

  private locate(at: number): ErrorLocation {
    let line = this.firstLine;
    let lineStart = 0;
    for (let i = this.text.indexOf("\n"); i >= 0 && i < at; i = this.text.indexOf("\n", i + 1)) {
      line++;
      lineStart = i + 1;
    }
    return { line, column: at - lineStart + 1 };
  }

  error(reason: string, at: number = this.start, kind: ErrorKind = "input"): NirError {
    return new NirError(kind, reason, this.locate(at));
  }

  fail(reason: string, at?: number, kind?: ErrorKind): never {
    throw this.error(reason, at, kind);
  }

  expected(what: string): never {
    const found = this.match(FOUND);
    return this.fail(`expected ${what}, found ${found === undefined ? "the end of the line" : shown(found)}`);
  }

  /** Reports each distinct warning once, and only the first hundred. */
  warn(reason: string, at: number = this.start): void {
    if (!this.onWarning || this.warned.has(reason) || this.warned.size > 100) return;
    this.warned.add(reason);
    this.onWarning(
      this.warned.size > 100 ? "further warnings are left out" : `line ${this.locate(at).line}: ${reason}`,
    );
  }
}

/** The name in what `Scanner.label` gave. */
export function declaredName(label: string): string {
  const name = label.replace(/#\d+$/, "");
  return name[0] === '"' ? JSON.parse(name) : name;
}
