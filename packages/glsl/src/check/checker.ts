import type { Dialect, Needs } from "../language/dialect.js";
import { whyMissing } from "../language/extensions.js";
import { ERROR, type Type, typeName } from "../language/types.js";
import { glslLimits } from "../limits.js";
import type { Preprocessor } from "../preprocess/preprocessor.js";
import type { Note, Report } from "../preprocess/report.js";
import { END, type Word } from "../preprocess/words.js";
import type { LocationUse } from "./interface.js";
import { type Binding, Scopes } from "./scopes.js";
import type { Expression, Layout, UserFunction, Variable } from "./tree.js";

/** Thrown at a syntax error that has been reported, and caught where parsing can go on. */
export const SYNTAX_ERROR: object = {};

/** The state of one pass that parses and checks: the current word, the scopes, and what has been declared. */
export class Checker {
  word: Word = END;
  /** The kind and the place of `word`. */
  kind = "end";
  at = 0;
  previousAt = 0;
  private ahead: Word | undefined = undefined;
  private aheadAt = 0;
  depth = 0;
  /** How many braces are open before the current word. */
  braces = 0;
  /** No syntax error is reported between one and the next statement that parses. */
  isRecovering = false;
  /** A type that was read in the hope of a declaration, but starts a constructor. */
  pendingType: Type | undefined = undefined;

  readonly report: Report;
  readonly scopes: Scopes = new Scopes();
  readonly variables: Variable[] = [];
  readonly functions: UserFunction[] = [];
  /** What the initialisers of global variables call. */
  readonly globalCalls: Map<UserFunction, number> = new Map();
  /** Arrays that take their size from their constant indices. */
  readonly unsizedArrays: Type[] = [];
  /** Blocks in memory, whose offsets are checked when every array has its size. */
  readonly blocks: Type[] = [];
  /** What declarations such as `layout(std430) buffer;` have said, by their storage qualifier's bits. */
  readonly defaults: Map<number, Layout> = new Map();
  /** By location: of inputs, of outputs, and of outputs with `index = 1`. */
  readonly locations: LocationUse[][] = [[], [], []];
  /** Ids and the like that can be given only once, each with where it was given. */
  readonly claimed: Map<string, number> = new Map();
  workgroupSize: Expression[] | undefined = undefined;
  hasWriteOnly = false;
  /** Whether a buffer reference has been made from a constant. glslang takes it as a constant too, and we do not. */
  hasConstantReference = false;

  current: UserFunction | undefined = undefined;
  hasReturned = false;
  loopDepth = 0;
  switchDepth = 0;
  /** The branches of `else if` that the current statement is in. */
  chainLength = 0;

  constructor(
    readonly input: Preprocessor,
    readonly dialect: Dialect,
  ) {
    this.report = input.report;
  }

  /** Moves on, and gives the word that was current. */
  advance(): Word {
    const { word, ahead, input } = this;
    if (word.kind === "{") this.braces++;
    else if (word.kind === "}" && this.braces > 0) this.braces--;
    this.previousAt = this.at;
    this.word = ahead ?? input.next();
    this.at = ahead === undefined ? input.at : this.aheadAt;
    this.kind = this.word.kind;
    this.ahead = undefined;
    return word;
  }

  /** The kind of the word after the current one. */
  peek(): string {
    if (this.ahead === undefined) {
      this.ahead = this.input.next();
      this.aheadAt = this.input.at;
    }
    return this.ahead.kind;
  }

  /** A method, so that the type checker does not take `kind` to stay the same. */
  sees(kind: string): boolean {
    return this.kind === kind;
  }

  accept(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: string): Word {
    if (this.kind !== kind) this.expected(kind === "name" ? "a name" : `"${kind}"`);
    return this.advance();
  }

  /** A semicolon that is missing before another statement is reported, and parsing goes on as if it were there. */
  expectSemicolon(): void {
    if (this.accept(";")) return;
    if (this.isRecovering || !(this.word.isIdentifier || this.kind === "}")) this.expected('";"');
    this.report.error(this.previousAt, 'expected ";" after this');
    // Within a line, it is more likely that something else is wrong.
    const { locations } = this.report;
    this.isRecovering = locations.origin(this.previousAt).line === locations.origin(this.at).line;
  }

  expected(what: string): never {
    const { kind, text } = this.word;
    const code = `U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    const found = kind === "end" ? "the end of the file" : `"${text.slice(0, 40)}"`;
    let message = `expected ${what}, found ${found}`;
    if (kind === "invalid") message = `the character ${found} (${code}) is allowed only in comments`;
    if (kind === "reserved") message = `${found} is a reserved word in ${this.dialect.name}`;
    this.abandon(this.at, message);
  }

  /** Reports an error after which the rest of the statement cannot be read. */
  abandon(at: number, message: string, note?: Note): never {
    if (!this.isRecovering) this.report.error(at, message, note);
    this.isRecovering = true;
    throw SYNTAX_ERROR;
  }

  /** To be matched by `depth--`. */
  descend(): void {
    if (++this.depth > glslLimits.nesting) this.report.exceed(this.at, "this nests too deeply", glslLimits.nesting);
  }

  error(at: number, message: string, note?: Note): void {
    this.report.error(at, message, note);
  }

  /** Reports a type that is not what is wanted, unless it is the outcome of an earlier error. */
  mismatch(at: number, subject: string, wanted: string, found: Type, note?: Note): void {
    if (found !== ERROR) this.error(at, `${subject} must be ${wanted}, not ${typeName(found)}`, note);
  }

  /** Says whether the dialect has something, and reports it if not. */
  require(needs: Needs, at: number, subject: string, note?: Note): boolean {
    if (this.dialect.has(needs)) return true;
    this.error(at, `${subject} ${whyMissing(this.dialect, needs)}`, note);
    return false;
  }

  /** Reports what should have been constant. Where glslang may take it as that, it is unsupported rather than wrong. */
  notConstant({ at, value }: Expression, subject: string): void {
    if (value || this.hasConstantReference)
      this.report.unsupported(
        at,
        `a ${value ? "specialisation constant" : "reference"} in ${subject} is not supported`,
      );
    this.error(at, `${subject} must be constant`);
  }

  /** Says whether something that can be given once is still free, and reports it if not. */
  claim(what: string, at: number): boolean {
    const earlier = this.claimed.get(what);
    if (earlier === undefined) this.claimed.set(what, at);
    else this.error(at, `${what} is used twice`, ["the first use is here", earlier]);
    return earlier === undefined;
  }

  checkName({ text }: Word, at: number): void {
    if (text.startsWith("gl_"))
      this.error(at, `"${text}" cannot be declared: names that start with "gl_" are reserved`);
  }

  /** Gives a name a meaning in the current scope. */
  declare(word: Word, at: number): Binding {
    const earlier = word.binding;
    this.checkName(word, at);
    if (earlier?.level === this.scopes.level && earlier.variable?.type !== ERROR)
      this.error(at, `"${word.text}" is already declared`, ["it is declared here", earlier.at]);
    return this.scopes.bind(word, at);
  }

  /** The type that the current word names, if any. */
  namedType(): Type | undefined {
    const { binding, type, isIdentifier } = this.word;
    return binding !== undefined ? binding.type : isIdentifier ? type : undefined;
  }
}
