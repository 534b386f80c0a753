import type { Diagnostic } from "@nir/source";
import { quote, type Reporter } from "../report.js";
import { Lexer, type Spelling } from "./lexer.js";
import type { Call, Identifier, Span, ValueDeclaration, Word } from "./tree.js";

/** The state of parsing. Local names are resolved on the way, since their scopes are plain from the syntax. */
export class Parser extends Lexer {
  /** Whether part of the source has been skipped, so that the tree is not worth checking. */
  damaged = false;
  expressionDepth = 0;
  statementDepth = 0;
  /** The braces that are open. */
  blockDepth = 0;
  /** The names in the current module-scope declaration that are not local. */
  references: (Identifier | Call)[] = [];
  /** The locals in scope, innermost last, each with what it hides. */
  private readonly declared: { spelling: Spelling; hidden: ValueDeclaration | undefined; hiddenScope: number }[] = [];
  private scope = 0;

  constructor(
    text: string,
    readonly reporter: Reporter,
  ) {
    super(text);
  }

  accept(kind: string): boolean {
    if (this.token.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: string): void {
    if (this.token.kind !== kind) this.expected(quote(kind.replace("template ", "")));
    this.advance();
  }

  /** After an item of a list in which a last comma is allowed: takes the comma or the bracket, and says if more follow. */
  more(close: string): boolean {
    if (this.accept(",")) return !this.accept(close);
    if (!this.accept(close)) this.expected(`"," or "${close.at(-1)}"`);
    return false;
  }

  fail(at: Span, message: string, notes?: Diagnostic[]): never {
    this.damaged = true;
    return this.reporter.fail(at, message, notes);
  }

  expected(what: string, notes: Diagnostic[] = []): never {
    const { token, text, reporter } = this;
    const written = text.slice(token.start, token.end);
    if (token.kind === "open comment") this.fail(token, "this comment is never closed");
    if (token.kind === "invalid") {
      const code = (written.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
      if (written === "#") notes.push(reporter.note(token, "WGSL has no preprocessor"));
      if (written === "?") notes.push(reporter.note(token, "WGSL has select(ifFalse, ifTrue, condition) instead"));
      this.fail(token, `unexpected character ${quote(written)} (U+${code})`, notes);
    }
    if (token.kind === "reserved") {
      const why = written.startsWith("__") ? "no name may start with two underscores" : "the word is reserved";
      this.fail(token, `${quote(written)} cannot be used: ${why}`);
    }
    if (token.kind === "template <") {
      notes.push(reporter.note(token, 'this "<" and a later ">" are read as a template list; add parentheses'));
    }
    const found = token.kind === "end" ? "the end of the source" : quote(written);
    // A missing semicolon belongs to the line that it should end.
    const at = what === '";"' ? { start: this.previousEnd, end: this.previousEnd } : token;
    this.fail(at, `expected ${what}, but found ${found}`, notes);
  }

  name(): Spelling {
    const { kind, spelling } = this.token;
    if (kind !== "name") this.expected("a name");
    this.advance();
    return spelling as Spelling;
  }

  word(): Word {
    const { start, end } = this.token;
    return { text: this.name().text, start, end };
  }

  /** Returns what `closeScope` takes. */
  openScope(): number {
    this.scope++;
    return this.declared.length;
  }

  closeScope(mark: number): void {
    const { declared } = this;
    for (let i = declared.length - 1; i >= mark; i--) {
      const { spelling, hidden, hiddenScope } = declared[i];
      spelling.local = hidden;
      spelling.scope = hiddenScope;
      declared.pop();
    }
    this.scope--;
  }

  declare(spelling: Spelling, declaration: ValueDeclaration): void {
    // Scopes are not closed on the way out of a syntax error.
    if (spelling.local && spelling.scope === this.scope && !this.damaged)
      reportRedeclared(this.reporter, declaration, spelling.local);
    this.declared.push({ spelling, hidden: spelling.local, hiddenScope: spelling.scope });
    spelling.local = declaration;
    spelling.scope = this.scope;
  }
}

export function reportRedeclared(reporter: Reporter, again: Span & { name: string }, first: Span): void {
  reporter.error(again, `${quote(again.name)} is already declared`, [
    reporter.note(first, "it is first declared here"),
  ]);
}
