import { NirError } from "@nir/core";
import type { Dialect } from "../language/dialect.js";
import { extensionTable, hasExtension, withImplied } from "../language/extensions.js";
import { glslLimits } from "../limits.js";
import { ConditionReader } from "./condition.js";
import { Lexer } from "./lexer.js";
import { NOWHERE } from "./locations.js";
import { MacroExpander } from "./macros.js";
import { didYouMean, type Note, type Report } from "./report.js";
import { END, type Macro, type Token, type Word, Words } from "./words.js";

export interface PreprocessOptions {
  /** The name of the source, for messages and for `include`. */
  readonly file?: string | undefined;
  /** Macros to define. `true` is 1 and `false` is 0. A name may have parameters, as in `"SQUARE(x)"`. */
  readonly defines?: Readonly<Record<string, string | number | boolean>> | undefined;
  /** Finds what an `#include` in the file `from` names. The `file` that it gives is the `from` of further includes. */
  readonly include?:
    | ((name: string, from: string | undefined) => { file: string; source: string } | undefined)
    | undefined;
}

/** An `#if` whose `#endif` is still to come. */
interface Conditional {
  readonly at: number;
  /** Whether one of its groups has been compiled, or none may be. */
  isDecided: boolean;
  hasElse: boolean;
}

interface OpenFile {
  readonly name: string | undefined;
  readonly lexer: Lexer;
  readonly conditionals: Conditional[];
}

const DIRECTIVES = "define undef if ifdef ifndef elif else endif error pragma extension version line include";
const CONDITIONAL = /^(if(n?def)?|elif|else|endif)$/;
const VERSIONS = /^(100|3[012]0 es|(330|4[0-6]0)( core| compatibility)?)$/;
const OLD_VERSIONS = /^1[1-5]0( core| compatibility)?$/;
const INCLUDED_NAME = /"[^"\r\n]*"|<[^>\r\n]*>/y;
const TOKENS_FOR_EACH_CHARACTER = 8;

/** Gives the words of a shader after preprocessing, one at a time, and keeps the dialect in step with its directives. */
export class Preprocessor extends MacroExpander {
  readonly words: Words;
  /** Whether the source has `#pragma STDGL invariant(all)`. */
  makesAllInvariant = false;
  private readonly files: OpenFile[] = [];
  private lexer: Lexer;
  private readonly includedOnce = new Set<string | undefined>();
  private includeCount = 0;
  private includedCharacters = 0;

  constructor(
    source: string,
    private readonly options: PreprocessOptions,
    private readonly dialect: Dialect,
    report: Report,
  ) {
    super(report);
    this.words = new Words(dialect, (word) => this.predefine(word));
    this.budget += TOKENS_FOR_EACH_CHARACTER * source.length;
    this.lexer = this.open(source, options.file, NOWHERE);
    if (/^.?.?.?\0|^\ufffd\ufffd/s.test(source)) {
      report.error(0, "this is not UTF-8 text", "if it is GLSL in UTF-16, save it as UTF-8");
      throw report.failure();
    }
    this.version();
    for (const [name, value] of Object.entries(options.defines ?? {})) {
      const text = typeof value === "boolean" ? Number(value) : value;
      if (!/^[a-z_]\w*(\([\w, ]*\))?$/i.test(name) || text == null || /[\r\n]/.test(`${text}`))
        throw new NirError("usage", `the define ${JSON.stringify(name)} must be a name with a value on one line`);
      this.open(`${name} ${text}`, "<defines>", NOWHERE);
      this.define();
      this.close();
    }
  }

  private open(source: string, name: string | undefined, site: number): Lexer {
    this.lexer = new Lexer(this.report.locations.addFile(source, name, site), this.words, this.report);
    this.files.push({ name, lexer: this.lexer, conditionals: [] });
    return this.lexer;
  }

  private close(): void {
    this.files.pop();
    this.lexer = this.file.lexer;
  }

  private get file(): OpenFile {
    return this.files[this.files.length - 1];
  }

  private predefinedValue(name: string): number | false {
    const { dialect } = this;
    if (name === "VULKAN") return !dialect.isWebGl && 100;
    if (name === "__VERSION__") return dialect.version;
    if (name === "GL_ES") return dialect.es && 1;
    if (name === "GL_core_profile") return !dialect.es && 1;
    if (name === "__LINE__" || name === "__FILE__" || name === "GL_FRAGMENT_PRECISION_HIGH") return 1;
    if (name === `GL_${dialect.stage.toUpperCase()}_SHADER`) return !dialect.isWebGl && 1;
    return hasExtension(dialect, name) && 1;
  }

  private predefine(word: Word): void {
    const { text } = word;
    const value = (text[0] === "G" || text[0] === "_" || text[0] === "V") && this.predefinedValue(text);
    if (!value) return;
    const body = [{ word: this.words.number(String(value)), at: NOWHERE, isFrozen: false }];
    word.macro = { name: text, at: NOWHERE, parameters: undefined, body, isExpanding: false };
  }

  /** Reads the `#version` line, if the source starts with one. */
  private version(): void {
    const { lexer, dialect, report } = this;
    if (!lexer.takeVersion()) return;
    const { at } = lexer;
    const text = this.restOfLine()
      .map(({ word }) => word.text)
      .join(" ");
    if (OLD_VERSIONS.test(text))
      report.unsupported(at, `"#version ${text}" is not supported`, "desktop GLSL is read from version 330 on");
    if (!VERSIONS.test(text)) {
      const known = "the versions are 100, 300 es, 310 es, 320 es, 330, and 400 to 460";
      report.error(at, `there is no "#version ${text.slice(0, 40)}"`, known);
      throw report.failure();
    }
    dialect.version = Number.parseInt(text, 10);
    dialect.es = dialect.version < 330;
    dialect.isStated = true;
  }

  protected nextInFile(): Word {
    for (;;) {
      const { lexer } = this;
      const word = lexer.next(false);
      if (word.kind === "#" && lexer.startsLine) this.directive();
      else if (word !== END || !this.leaveFile()) {
        this.at = lexer.at;
        return word;
      }
    }
  }

  /** Says whether there is a file to go back to. */
  private leaveFile(): boolean {
    for (const { at } of this.file.conditionals.splice(0)) this.report.error(at, 'this has no "#endif"');
    if (this.files.length === 1) return false;
    this.close();
    return true;
  }

  private restOfLine(): Token[] {
    const { lexer } = this;
    const tokens: Token[] = [];
    for (let word = lexer.next(true); word !== END; word = lexer.next(true))
      tokens.push({ word, at: lexer.at, isFrozen: false });
    return tokens;
  }

  /** Reports an error at the last word, and drops the rest of the line. */
  private refuse(message: string, note?: Note): undefined {
    this.report.error(this.lexer.at, message, note);
    this.lexer.skipLine();
  }

  private endLine(): void {
    const word = this.lexer.next(true);
    if (word !== END) this.refuse(`expected the end of the line, found "${word.text}"`);
  }

  private macroName(): Word | undefined {
    const word = this.lexer.next(true);
    return word.isIdentifier ? word : this.refuse("expected the name of a macro");
  }

  private directive(): void {
    const { lexer } = this;
    const { text } = lexer.next(true);
    const { at } = lexer;
    if (text === "define") this.define();
    else if (text === "undef") this.undefine();
    else if (CONDITIONAL.test(text)) this.conditionals(text);
    else if (text === "include") this.include();
    else if (text === "extension") this.extension();
    else if (text === "line") this.line();
    else if (text === "pragma") this.pragma();
    else if (text === "error") this.report.error(at, `#error ${lexer.skipLine().trim().slice(0, 500)}`);
    else if (text === "version") this.refuse('"#version" must come before everything else');
    else if (text) this.refuse(`there is no directive "#${text}"`, didYouMean(text, DIRECTIVES.split(" ")));
  }

  private changeableName(): Word | undefined {
    const word = this.macroName();
    if (!word || !/^(GL_|defined$|__(LINE|FILE|VERSION)__$)/.test(word.text)) return word;
    return this.refuse(`the name "${word.text}" is reserved, and cannot be defined or undefined`);
  }

  private parameters(): Map<Word, number> | undefined {
    const { lexer } = this;
    const parameters = new Map<Word, number>();
    lexer.next(true);
    for (let word = lexer.next(true); parameters.size > 0 || word.kind !== ")"; word = lexer.next(true)) {
      if (!word.isIdentifier || parameters.has(word)) return this.refuse("expected the name of a new parameter");
      parameters.set(word, parameters.size);
      const { kind } = lexer.next(true);
      if (kind === ")") break;
      if (kind !== ",") return this.refuse('expected "," or ")"');
    }
    return parameters;
  }

  private define(): void {
    const { lexer, report, dialect } = this;
    const word = this.changeableName();
    if (!word) return;
    const { at } = lexer;
    const hasParameters = lexer.touchesBracket();
    const parameters = hasParameters ? this.parameters() : undefined;
    if (hasParameters && !parameters) return;
    const body = this.restOfLine();
    body.forEach((token, index) => {
      if (token.word.kind !== "##") return;
      if (dialect.es) report.error(token.at, `"##" is not in ${dialect.name}`);
      if (index === 0 || index === body.length - 1) report.error(token.at, '"##" needs a token on each side');
    });
    const macro = { name: word.text, at, parameters, body, isExpanding: false };
    const earlier = word.macro;
    if (earlier && earlier.at !== NOWHERE && spelling(earlier) !== spelling(macro))
      report.error(at, `the macro "${word.text}" is already defined differently`, ["it is defined here", earlier.at]);
    word.macro = macro;
  }

  private undefine(): void {
    const word = this.changeableName();
    if (word) word.macro = undefined;
    this.endLine();
  }

  private withExpressions<T>(read: (reader: ConditionReader) => T): T {
    return this.within(this.restOfLine(), this.lexer.at, () => {
      const reader = new ConditionReader(this, this.dialect.es);
      const result = read(reader);
      reader.expectEnd();
      return result;
    });
  }

  private holds(directive: string): boolean {
    if (!directive.endsWith("def")) return this.withExpressions((reader) => reader.expression() !== 0);
    const isDefined = this.macroName()?.macro !== undefined;
    this.endLine();
    return isDefined === (directive === "ifdef");
  }

  /** Follows one directive, and says whether the text after it is compiled. */
  private conditional(directive: string, isCompiling: boolean): boolean {
    const { conditionals } = this.file;
    const { at } = this.lexer;
    if (directive === "if" || directive === "ifdef" || directive === "ifndef") {
      const holds = isCompiling && this.holds(directive);
      conditionals.push({ at, isDecided: holds || !isCompiling, hasElse: false });
      return holds;
    }
    const open = conditionals.at(-1);
    if (!open) return !this.refuse(`this "#${directive}" has no "#if"`);
    if (directive !== "elif") this.endLine();
    if (directive === "endif") return Boolean(conditionals.pop());
    if (open.hasElse) this.report.error(at, `"#${directive}" cannot follow "#else"`);
    open.hasElse = directive === "else";
    if (open.isDecided) return false;
    open.isDecided = open.hasElse || this.holds(directive);
    return open.isDecided;
  }

  /** Follows a conditional directive, and passes over the text that it leaves out. */
  private conditionals(first: string): void {
    if (this.conditional(first, true)) return;
    const { lexer, conditionals } = this.file;
    const depth = conditionals.length;
    while (lexer.skipToDirective()) {
      const { text } = lexer.next(true);
      const isOwn = conditionals.length === depth;
      if (CONDITIONAL.test(text) && this.conditional(text, false) && isOwn) return;
    }
  }

  private include(): void {
    const { lexer, report, options } = this;
    const name = lexer.match(INCLUDED_NAME).slice(1, -1);
    const { at } = lexer;
    if (!name) {
      this.refuse('expected the name of a file, as "name" or <name>');
      return;
    }
    this.endLine();
    const found = options.include?.(name, this.file.name);
    if (!found) {
      report.error(at, `cannot find "${name}"`, options.include ? undefined : 'the option "include" finds files');
      // Whatever the file declares would be reported as missing.
      throw report.failure();
    }
    if (typeof found.source !== "string" || typeof found.file !== "string")
      throw new NirError("usage", "include must give { file, source }, both strings, or undefined");
    if (this.includedOnce.has(found.file)) return;
    const { includeDepth, includes, includedCharacters } = glslLimits;
    const isRecursive = this.files.some((file) => file.name === found.file);
    if (this.files.length > includeDepth)
      report.exceed(at, `includes nest too deeply${isRecursive ? `: "${name}" includes itself` : ""}`, includeDepth);
    if (++this.includeCount > includes) report.exceed(at, "there are too many includes", includes);
    this.includedCharacters += found.source.length;
    if (this.includedCharacters > includedCharacters)
      report.exceed(at, "the included files have too many characters", includedCharacters);
    this.budget += TOKENS_FOR_EACH_CHARACTER * found.source.length;
    this.open(found.source, found.file, at);
  }

  private extension(): void {
    const { report, dialect } = this;
    const tokens = this.restOfLine();
    const at = tokens[0]?.at ?? this.lexer.at;
    const parts = /^(\w+) : (require|enable|warn|disable)$/.exec(tokens.map(({ word }) => word.text).join(" "));
    if (!parts) {
      report.error(at, 'expected a name, ":", and "require", "enable", "warn" or "disable"');
      return;
    }
    const [, name, behaviour] = parts;
    if (name === "all") {
      if (behaviour === "disable") dialect.extensions.clear();
      else if (behaviour !== "warn") report.error(at, '"all" can only have "warn" or "disable"');
    } else if (behaviour === "disable") dialect.extensions.delete(name);
    else if (hasExtension(dialect, name)) for (const each of withImplied(name)) dialect.extensions.add(each);
    else {
      const isKnown = extensionTable().has(name);
      const message = `the extension ${name} is not supported${isKnown ? ` in ${dialect.name}` : ""}`;
      if (behaviour === "require") report.unsupported(at, message);
      report.warn(at, message);
      if (!isKnown || !dialect.isWebGl) report.lacking ??= [message, at];
    }
    this.words.reclassify();
  }

  private line(): void {
    const [line, source] = this.withExpressions((reader): [number, string | number | undefined] => {
      const first = reader.expression();
      const { kind, text } = reader.word;
      if (kind !== "string") return [first, kind === "end" ? undefined : reader.expression()];
      reader.word = this.next();
      return [first, text.slice(1, -1)];
    });
    if (line < 0) this.report.error(this.lexer.at, "a line's number cannot be negative");
    else this.report.locations.renumber(this.lexer.at, line, source);
  }

  private pragma(): void {
    const { at } = this.lexer;
    const text = this.restOfLine()
      .map(({ word }) => word.text)
      .join("");
    if (text === "once") this.includedOnce.add(this.file.name);
    if (text !== "STDGLinvariant(all)") return;
    if (this.dialect.has("es300 fragment"))
      this.report.error(at, "only a vertex shader can make all its outputs invariant");
    this.makesAllInvariant = true;
  }
}

function spelling({ parameters, body }: Macro): string {
  const names = parameters && [...parameters.keys()].map(({ text }) => text);
  return `${names} ${body.map(({ word }) => word.text).join(" ")}`;
}
