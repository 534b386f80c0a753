import { glslLimits } from "../limits.js";
import type { SourceFile } from "./locations.js";
import type { Report } from "./report.js";
import { ASSIGNS, END, Word, type Words } from "./words.js";

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
const HASH = 35;
const STAR = 42;
const DOT = 46;
const SLASH = 47;
const ZERO = 48;
const NINE = 57;
const EQUALS = 61;
const BYTE_ORDER_MARK = 0xfeff;

/** From the loosest to the tightest. */
const BINARY_OPERATORS = ["||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
const NUMBER = /0[xX]\w*|\d*\.?\d*(?:[eE][-+]\d)?\w*/y;
const STRING = /"(?:[^"\\\r\n]|\\.){0,4096}"/y;
const REST_OF_LINE = /[^\r\n]*/y;
/** Text in which no line ends and no comment starts. */
const PLAIN_TEXT = /[^\r\n/]*/y;

// Punctuation means the same in every shader, so its words are shared.
const marks = /* @__PURE__ */ new Map<string, Word>();
const singleMarks: (Word | undefined)[] = [];
const isWordCharacter = /* @__PURE__ */ new Uint8Array(128);

function prepareTables(): void {
  const declare = (texts: string, precedence: number): void => {
    for (const text of texts.split(" ")) marks.set(text, new Word(text, text, false, precedence));
  };
  declare("( ) [ ] { } . , ; : ? ! ~ ++ -- # ##", 0);
  declare("= += -= *= /= %= <<= >>= &= ^= |=", ASSIGNS);
  for (const [index, texts] of BINARY_OPERATORS.entries()) declare(texts, index + 1);
  for (let code = 0; code < 128; code++) {
    const character = String.fromCharCode(code);
    singleMarks.push(marks.get(character));
    isWordCharacter[code] = Number(/\w/.test(character));
  }
}

/** Cuts one file into words. */
export class Lexer {
  /** The place of the word that was last returned. */
  at = 0;
  /** Whether that word is the first of its line. */
  startsLine = true;
  position: number;
  private isNewLine = true;
  private readonly text: string;
  private readonly start: number;

  constructor(
    file: Pick<SourceFile, "text" | "start">,
    private readonly words: Words,
    private readonly report: Report,
  ) {
    if (singleMarks.length === 0) prepareTables();
    this.text = file.text;
    this.start = file.start;
    this.position = file.text.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0;
  }

  private endOf(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : from;
  }

  /** The end of the comment at a slash, or `from` if none starts there. */
  private endOfComment(from: number): number {
    const { text } = this;
    const second = text.charCodeAt(from + 1);
    if (second !== STAR) return second === SLASH ? this.endOf(REST_OF_LINE, from) : from;
    const close = text.indexOf("*/", from + 2);
    if (close >= 0) return close + 2;
    this.report.error(this.start + from, 'this comment has no "*/"');
    return text.length;
  }

  /** Moves to the next word and gives its first character; -1 at the end of the file, or of a directive's line. */
  private skipSpace(inDirective: boolean): number {
    const { text } = this;
    let position = this.position;
    let found = -1;
    while (position < text.length) {
      const code = text.charCodeAt(position);
      if (code === LINE_FEED || code === RETURN) {
        if (inDirective) break;
        this.isNewLine = true;
        position++;
      } else if (code === SPACE || (code >= 9 && code <= 12)) position++;
      else {
        const end = code === SLASH ? this.endOfComment(position) : position;
        if (end === position) {
          found = code;
          break;
        }
        position = end;
      }
    }
    this.position = position;
    return found;
  }

  next(inDirective: boolean): Word {
    const code = this.skipSpace(inDirective);
    const { text, position } = this;
    this.at = this.start + position;
    if (code < 0) return END;
    this.startsLine = this.isNewLine;
    this.isNewLine = false;
    let end = position + 1;
    const second = end < text.length ? text.charCodeAt(end) : 0;
    let word: Word | undefined;
    if ((code >= ZERO && code <= NINE) || (code === DOT && second >= ZERO && second <= NINE)) {
      end = this.endOf(NUMBER, position);
      word = this.words.number(text.slice(position, end));
    } else if (code < 128 && isWordCharacter[code] === 1) {
      for (; end < text.length; end++) {
        const next = text.charCodeAt(end);
        if (next >= 128 || isWordCharacter[next] === 0) break;
      }
      word = this.words.identifier(text.slice(position, end));
    } else {
      if (second === EQUALS || second === code)
        word = marks.get(text.slice(position, end + 2)) ?? marks.get(text.slice(position, end + 1));
      word ??= (code < 128 ? singleMarks[code] : undefined) ?? this.unusual(code);
      this.position += word.text.length;
      return word;
    }
    if (end - position > glslLimits.tokenLength)
      this.report.exceed(this.at, "this token is too long", glslLimits.tokenLength);
    this.position = end;
    return word;
  }

  private unusual(code: number): Word {
    const { text, position } = this;
    const end = code === QUOTE ? this.endOf(STRING, position) : position;
    if (end > position) return new Word("string", text.slice(position, end));
    return new Word("invalid", String.fromCodePoint(text.codePointAt(position)!));
  }

  /** Takes a pattern that starts at the next word of a directive, for text that is not made of words. */
  match(pattern: RegExp): string {
    this.skipSpace(true);
    const from = this.position;
    this.at = this.start + from;
    this.position = this.endOf(pattern, from);
    return this.text.slice(from, this.position);
  }

  /** Takes `#version` if the file starts with it. */
  takeVersion(): boolean {
    if (this.skipSpace(false) !== HASH) return false;
    const hash = this.position++;
    if (this.match(/version\b/y)) return true;
    this.position = hash;
    return false;
  }

  /** Whether the next character, with no space before it, opens a bracket. */
  touchesBracket(): boolean {
    return this.text[this.position] === "(";
  }

  /** Passes over the rest of a line, and gives its text. */
  skipLine(): string {
    const from = this.position;
    while (this.skipSpace(true) >= 0) this.position = this.endOf(PLAIN_TEXT, this.position + 1);
    return this.text.slice(from, this.position);
  }

  /** Passes over lines, making no words, and takes the `#` of the next directive. Says whether there is one. */
  skipToDirective(): boolean {
    for (;;) {
      this.skipLine();
      const code = this.skipSpace(false);
      if (code < 0) return false;
      if (code === HASH) return this.next(false) !== END;
    }
  }
}
