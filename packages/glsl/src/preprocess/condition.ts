import { operate } from "../language/arithmetic.js";
import { glslLimits } from "../limits.js";
import type { MacroExpander } from "./macros.js";
import { END, type Word } from "./words.js";

/** The value of the digits of an integer, in decimal, octal or hexadecimal, if they are valid. */
export function integerValue(digits: string): bigint | undefined {
  if (/^0[0-7]+$/.test(digits)) return BigInt(`0o${digits}`);
  return /^(0|[1-9]\d*|0x[\da-f]+)$/i.test(digits) ? BigInt(digits) : undefined;
}

/** Reads the integer expressions of `#if` and `#line`. After an error, the rest of the line counts as missing. */
export class ConditionReader {
  word: Word;
  private hasFailed = false;

  constructor(
    private readonly input: MacroExpander,
    /** In GLSL ES a name that is no macro is an error, where elsewhere it is 0. */
    private readonly isStrict: boolean,
  ) {
    this.word = input.next();
  }

  private fail(message: string, note?: string): number {
    if (!this.hasFailed) this.input.report.error(this.input.at, message, note);
    this.hasFailed = true;
    this.word = END;
    return 0;
  }

  private expected(what: string): number {
    return this.fail(`expected ${what}, found ${this.word === END ? "the end of the line" : `"${this.word.text}"`}`);
  }

  private advance(): void {
    this.word = this.hasFailed ? END : this.input.next();
  }

  expectEnd(): void {
    if (this.word !== END) this.expected("the end of the line");
  }

  private defined(): number {
    this.word = this.input.nextRaw();
    const isBracketed = this.word.kind === "(";
    if (isBracketed) this.word = this.input.nextRaw();
    const name = this.word;
    if (!name.isIdentifier) return this.expected("the name of a macro");
    if (isBracketed) this.word = this.input.nextRaw();
    return isBracketed && this.word.kind !== ")" ? this.expected('")"') : Number(name.macro !== undefined);
  }

  private operand(isLive: boolean, depth: number): number {
    const { kind, text, isIdentifier } = this.word;
    if (depth > glslLimits.nesting)
      this.input.report.exceed(this.input.at, "this nests too deeply", glslLimits.nesting);
    let value = 0;
    if (text === "defined") value = this.defined();
    else if (isIdentifier) {
      if (this.isStrict && isLive) this.fail(`the macro "${text}" is not defined`, `test it with "defined(${text})"`);
    } else if (kind === "number") {
      const whole = integerValue(text.replace(/u$/i, ""));
      value = whole === undefined || whole >> 32n ? this.expected("a 32-bit integer") : Number(whole) | 0;
    } else if (kind === "(") {
      this.advance();
      value = this.expression(isLive, depth + 1);
      if (this.word.kind !== ")") this.expected('")"');
    } else if (/^[-+~!]$/.test(kind)) {
      this.advance();
      value = this.operand(isLive, depth + 1);
      return kind === "-" ? -value | 0 : kind === "~" ? ~value : kind === "!" ? Number(!value) : value;
    } else this.expected("an integer");
    this.advance();
    return value;
  }

  /** What is not live is on the side of `&&` or `||` that does not count, and is only parsed. */
  expression(isLive = true, depth = 0, loosest = 1): number {
    let left = this.operand(isLive, depth);
    while (this.word.precedence >= loosest && this.word.kind !== "^^") {
      const { kind, precedence } = this.word;
      this.advance();
      const counts = isLive && !(kind === "&&" && !left) && !(kind === "||" && left);
      const right = this.expression(counts, depth + 1, precedence + 1);
      if (isLive && right === 0 && (kind === "/" || kind === "%")) this.fail("division by zero");
      left = kind === "*" ? Math.imul(left, right) : Number(operate(kind, left, right)) | 0;
    }
    return left;
  }
}
