import type { NumberLiteral } from "./literals.js";
import type { ValueDeclaration } from "./tree.js";
import { wordKind } from "./words.js";

/** What all tokens with the same spelling share, for words and numbers. */
export interface Spelling {
  readonly text: string;
  readonly kind: string;
  /** What the name means in the scope that is being parsed, unless it is declared at module scope. */
  local: ValueDeclaration | undefined;
  /** How deep that scope is. */
  scope: number;
  literal: NumberLiteral | undefined;
}

/**
 * Its kind is its text for punctuation and keywords. The others are "name", "reserved", "number", "end", "invalid",
 * "open comment", and "template <" and "template >" for the brackets of a template list.
 */
export interface Token {
  kind: string;
  start: number;
  end: number;
  spelling: Spelling | undefined;
  /** For a `<` that may open a template list: how many brackets are open around it. */
  nesting: number;
}

const EQUALS = 0x3d;

/** Whether an ASCII character can be part of a name. */
function isWordCode(code: number): boolean {
  const letter = code | 0x20;
  return (letter >= 0x61 && letter <= 0x7a) || (code >= 0x30 && code <= 0x39) || code === 0x5f;
}

function isLineBreak(code: number): boolean {
  return code <= 0x0d ? code >= 0x0a : code === 0x85 || code === 0x2028 || code === 0x2029;
}

let unicodeName: RegExp | undefined;

/** Where a name that is not all ASCII ends, or `start` if there is none. */
function unicodeNameEnd(text: string, start: number): number {
  // biome-ignore lint/complexity/useRegexLiterals: a literal would have its Unicode tables looked up on import.
  unicodeName ??= new RegExp("[_\\p{XID_Start}]\\p{XID_Continue}*", "uy");
  unicodeName.lastIndex = start;
  return unicodeName.test(text) ? unicodeName.lastIndex : start;
}

function lineEnd(text: string, start: number): number {
  let at = start;
  while (at < text.length && !isLineBreak(text.charCodeAt(at))) at++;
  return at;
}

/** Where a block comment ends, or -1. They nest. */
function blockCommentEnd(text: string, start: number): number {
  for (let at = start + 2, depth = 1; at + 1 < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0x2a && text.charCodeAt(at + 1) === 0x2f) {
      at++;
      if (--depth === 0) return at + 1;
    } else if (code === 0x2f && text.charCodeAt(at + 1) === 0x2a) {
      at++;
      depth++;
    }
  }
  return -1;
}

/** Takes in all that looks like part of a number, since no valid token can follow one without a gap. */
function numberEnd(text: string, start: number): number {
  const exponent = text.startsWith("0x", start) || text.startsWith("0X", start) ? 0x70 : 0x65;
  let at = start + 1;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const sign = (code === 0x2b || code === 0x2d) && (text.charCodeAt(at - 1) | 0x20) === exponent;
    if (!isWordCode(code) && code !== 0x2e && !sign) break;
  }
  return at;
}

function punctuation(code: number, second: number, third: number): string {
  const assigns = second === EQUALS;
  const doubled = second === code;
  // biome-ignore format: a table
  switch (code) {
    case 0x28: return "(";
    case 0x29: return ")";
    case 0x2c: return ",";
    case 0x2e: return ".";
    case 0x3b: return ";";
    case 0x3d: return assigns ? "==" : "=";
    case 0x3a: return ":";
    case 0x5b: return "[";
    case 0x5d: return "]";
    case 0x7b: return "{";
    case 0x7d: return "}";
    case 0x2a: return assigns ? "*=" : "*";
    case 0x2b: return assigns ? "+=" : doubled ? "++" : "+";
    case 0x2d: return assigns ? "-=" : doubled ? "--" : second === 0x3e ? "->" : "-";
    case 0x3c: return assigns ? "<=" : !doubled ? "<" : third === EQUALS ? "<<=" : "<<";
    case 0x3e: return assigns ? ">=" : !doubled ? ">" : third === EQUALS ? ">>=" : ">>";
    case 0x40: return "@";
    case 0x2f: return assigns ? "/=" : "/";
    case 0x25: return assigns ? "%=" : "%";
    case 0x26: return assigns ? "&=" : doubled ? "&&" : "&";
    case 0x7c: return assigns ? "|=" : doubled ? "||" : "|";
    case 0x5e: return assigns ? "^=" : "^";
    case 0x21: return assigns ? "!=" : "!";
    case 0x7e: return "~";
    default: return "";
  }
}

/**
 * Reads a run of tokens at a time, up to a `;` or `{`. No template list crosses those, so its brackets can be told
 * from comparisons within the run, and the same few token objects serve for the whole source.
 */
export class Lexer {
  /** Valid until the next call of `advance`. */
  token: Token;
  /** Where the token before it ended. */
  previousEnd = 0;
  private readonly run: Token[] = [];
  private count = 0;
  private index = 0;
  private position: number;
  private readonly spellings = new Map<string, Spelling>();
  private readonly unclosed: Token[] = [];

  constructor(readonly text: string) {
    this.position = text.charCodeAt(0) === 0xfeff ? 1 : 0;
    this.readRun();
    this.token = this.run[0];
  }

  advance(): void {
    this.previousEnd = this.token.end;
    if (++this.index === this.count) this.readRun();
    this.token = this.run[this.index];
  }

  private spell(start: number, end: number, isNumber: boolean): Spelling {
    const text = this.text.slice(start, end);
    let spelling = this.spellings.get(text);
    if (spelling === undefined) {
      const kind = isNumber ? "number" : (wordKind(text) ?? "name");
      spelling = { text, kind, local: undefined, scope: 0, literal: undefined };
      this.spellings.set(text, spelling);
    }
    return spelling;
  }

  private add(kind: string, start: number, end: number, spelling: Spelling | undefined): Token {
    if (this.count === this.run.length) this.run.push({ kind, start, end, spelling, nesting: 0 });
    const token = this.run[this.count++];
    token.kind = kind;
    token.start = start;
    token.end = end;
    token.spelling = spelling;
    return token;
  }

  private readRun(): void {
    const { text, unclosed } = this;
    const { length } = text;
    let at = this.position;
    let nesting = 0;
    let open = 0;
    let afterWord = false;
    this.count = this.index = 0;
    for (;;) {
      if (at >= length) {
        this.add("end", length, length, undefined);
        break;
      }
      const code = text.charCodeAt(at);
      if (code === 0x20 || (code <= 0x0d && code >= 0x09)) {
        at++;
        continue;
      }
      const start = at;
      const second = at + 1 < length ? text.charCodeAt(at + 1) : 0;

      if ((code >= 0x30 && code <= 0x39) || (code === 0x2e && second >= 0x30 && second <= 0x39)) {
        at = numberEnd(text, start);
        this.add("number", start, at, this.spell(start, at, true));
        afterWord = false;
        continue;
      }
      if (code > 0x7f || isWordCode(code)) {
        let next = code;
        while (isWordCode(next)) next = ++at < length ? text.charCodeAt(at) : 0;
        if (next > 0x7f) at = unicodeNameEnd(text, start);
        if (at > start) {
          const spelling = this.spell(start, at, false);
          this.add(spelling.kind, start, at, spelling);
          afterWord = spelling.kind !== "true" && spelling.kind !== "false";
          continue;
        }
        if (isLineBreak(code) || code === 0x200e || code === 0x200f) {
          at++;
          continue;
        }
      }
      if (code === 0x2f && (second === 0x2f || second === 0x2a)) {
        at = second === 0x2f ? lineEnd(text, at) : blockCommentEnd(text, at);
        if (at < 0) {
          this.add("open comment", start, start + 2, undefined);
          at = length;
        }
        continue;
      }

      if (code === 0x3e && open > 0 && unclosed[open - 1].nesting === nesting) {
        unclosed[--open].kind = "template <";
        this.add("template >", start, ++at, undefined);
        afterWord = false;
        continue;
      }
      const kind = punctuation(code, second, at + 2 < length ? text.charCodeAt(at + 2) : 0);
      at += kind.length || ((text.codePointAt(at) as number) > 0xffff ? 2 : 1);
      const token = this.add(kind || "invalid", start, at, undefined);
      if (kind === ";" || kind === "{") break;
      if (kind === "(" || kind === "[") nesting++;
      else if (kind === ")" || kind === "]" || kind === "&&" || kind === "||") {
        while (open > 0 && unclosed[open - 1].nesting >= nesting) open--;
        if (kind.length === 1 && nesting > 0) nesting--;
      } else if (kind === "=" || kind === ":") nesting = open = 0;
      else if (kind === "<" && afterWord) {
        token.nesting = nesting;
        unclosed[open++] = token;
      }
      afterWord = false;
    }
    this.position = at;
  }
}
