import { glslLimits } from "../limits.js";
import { Lexer } from "./lexer.js";
import { NOWHERE } from "./locations.js";
import type { Report } from "./report.js";
import { END, type Macro, type Token, type Word, type Words } from "./words.js";

/** Tokens that are read before the file goes on. */
interface Frame {
  readonly tokens: readonly Token[];
  index: number;
  /** The macro that gave them. */
  readonly macro: Macro | undefined;
  /** For tokens that are expanded on their own: the place of the `END` that follows them. Else `NOWHERE`. */
  readonly endAt: number;
  readonly outer: Frame | undefined;
}

/** Expands macros, as C does, in the words that a subclass takes from files. */
export abstract class MacroExpander {
  /** The place of the word that was last returned. */
  at = 0;
  abstract readonly words: Words;
  /** How many more tokens macros may take and give. */
  protected budget: number = glslLimits.macroTokens;
  private isFrozen = false;
  private frame: Frame | undefined = undefined;
  private depth = 0;

  constructor(readonly report: Report) {}

  /** Gives the next word outside directives, and sets `at`. */
  protected abstract nextInFile(): Word;

  /** The next word, with no expansion. */
  nextRaw(): Word {
    for (let frame = this.frame; frame !== undefined; frame = this.frame) {
      if (frame.index < frame.tokens.length) {
        const { word, at, isFrozen } = frame.tokens[frame.index++];
        this.at = at;
        this.isFrozen = isFrozen || word.macro?.isExpanding === true;
        return word;
      }
      if (frame.endAt !== NOWHERE) {
        this.at = frame.endAt;
        return END;
      }
      if (frame.macro) frame.macro.isExpanding = false;
      this.frame = frame.outer;
    }
    const word = this.nextInFile();
    this.isFrozen = false;
    return word;
  }

  next(): Word {
    for (;;) {
      const word = this.nextRaw();
      if (word.macro === undefined || this.isFrozen || !this.expand(word.macro)) return word;
    }
  }

  private token(word: Word): Token {
    return { word, at: this.at, isFrozen: this.isFrozen };
  }

  private push(tokens: readonly Token[], macro?: Macro, endAt = NOWHERE): void {
    this.frame = { tokens, index: 0, macro, endAt, outer: this.frame };
  }

  private spend(count: number, at: number): void {
    this.budget -= count;
    if (this.budget < 0) this.report.exceed(at, "macros expand to too many tokens", glslLimits.macroTokens);
  }

  /** Runs `read` with only these tokens to read, and drops those that it leaves. */
  protected within<T>(tokens: readonly Token[], endAt: number, read: () => T): T {
    if (++this.depth > glslLimits.nesting) this.report.exceed(endAt, "macros nest too deeply", glslLimits.nesting);
    const outer = this.frame;
    this.push(tokens, undefined, endAt);
    const result = read();
    while (this.nextRaw() !== END);
    this.frame = outer;
    this.depth--;
    return result;
  }

  private expandAll(tokens: readonly Token[], at: number): readonly Token[] {
    if (!tokens.some(({ word }) => word.macro)) return tokens;
    return this.within(tokens, at, () => {
      const expanded: Token[] = [];
      for (let word = this.next(); word !== END; word = this.next()) expanded.push(this.token(word));
      return expanded;
    });
  }

  /** Reads up to the closing bracket. Gives nothing if the call is wrong. */
  private readArguments({ name, parameters, at: defined }: Macro, at: number): Token[][] | undefined {
    const args: Token[][] = [[]];
    for (let depth = 0; ; ) {
      const word = this.nextRaw();
      if (word === END) return void this.report.error(at, `this use of the macro "${name}" has no ")"`);
      if (word.kind === "(") depth++;
      else if (word.kind === ")" && depth-- === 0) break;
      if (word.kind === "," && depth === 0) args.push([]);
      else args[args.length - 1].push(this.token(word));
      this.spend(1, at);
    }
    const wanted = parameters!.size;
    if (args.length === wanted || (wanted === 0 && args.length === 1 && args[0].length === 0)) return args;
    const message = `the macro "${name}" takes ${wanted} argument${wanted === 1 ? "" : "s"}, not ${args.length}`;
    return void this.report.error(at, message, ["it is defined here", defined]);
  }

  private paste(left: Token, right: Token, at: number): Token {
    const text = left.word.text + right.word.text;
    if (text.length > glslLimits.tokenLength) this.report.exceed(at, "this token is too long", glslLimits.tokenLength);
    const lexer = new Lexer({ text, start: at }, this.words, this.report);
    const word = /^\/[/*]/.test(text) ? END : lexer.next(true);
    if (word.text === text) return { word, at, isFrozen: false };
    this.report.error(at, `"##" makes "${text}", which is not one token`);
    return left;
  }

  private substitute(macro: Macro, args: readonly Token[][], site: number): Token[] {
    const { body, parameters } = macro;
    const start = this.report.locations.addExpansion(macro, site);
    const expanded: (readonly Token[])[] = [];
    const result: Token[] = [];
    // Where the operand to the left of a `##` starts. It may be empty.
    let operand = 0;
    for (let i = 0; i < body.length; i++) {
      const { word } = body[i];
      if (word.kind === "##") continue;
      if (word.kind === "#" && parameters)
        this.report.unsupported(start + i, 'making a string with "#" is not supported');
      const joins = i > 0 && body[i - 1].word.kind === "##";
      const index = parameters?.get(word);
      let tokens: readonly Token[];
      if (index === undefined) tokens = [{ word, at: start + i, isFrozen: false }];
      else if (joins || (i + 1 < body.length && body[i + 1].word.kind === "##")) tokens = args[index];
      else {
        expanded[index] ??= this.expandAll(args[index], site);
        tokens = expanded[index];
      }
      this.spend(tokens.length + 1, site);
      if (!joins) operand = result.length;
      for (let k = 0; k < tokens.length; k++) {
        const pastes = k === 0 && result.length > operand;
        result.push(pastes ? this.paste(result.pop()!, tokens[k], start + i) : tokens[k]);
      }
    }
    return result;
  }

  /** Replaces the macro whose name was just read. Says no if it takes arguments and is given none. */
  private expand(macro: Macro): boolean {
    const { at } = this;
    if (macro.name === "__LINE__" || macro.name === "__FILE__") {
      const { locations } = this.report;
      const value = macro.name === "__LINE__" ? locations.origin(at).line : locations.fileNumber(at);
      this.push([this.token(this.words.number(String(value)))]);
      return true;
    }
    let args: Token[][] | undefined = [];
    if (macro.parameters) {
      const following = this.nextRaw();
      if (following.kind !== "(") {
        if (following !== END) this.push([this.token(following)]);
        this.at = at;
        this.isFrozen = false;
        return false;
      }
      args = this.readArguments(macro, at);
    }
    if (args) {
      this.push(this.substitute(macro, args, at), macro);
      macro.isExpanding = true;
    }
    return true;
  }
}
