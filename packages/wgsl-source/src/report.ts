import { createDiagnostic, type Diagnostic, nearestName, type Severity, SourceText } from "@nir/source";
import { wgslLimits } from "./limits.js";
import type { Span } from "./syntax/tree.js";

/** Thrown to give up on a statement or declaration whose fault has been reported. No stack trace is paid for. */
export const ABANDON: unique symbol = Symbol();

/** Thrown to give up on the whole module. */
export const STOP: unique symbol = Symbol();

/** For a `catch` from which checking goes on. */
export function recover(thrown: unknown): void {
  if (thrown !== ABANDON) throw thrown;
}

/** Where a message that is about no part of the source points. */
export const NOWHERE: Span = { start: 0, end: 0 };

/** A name or type in a message. The source can make one as long as itself. */
export function quote(text: string): string {
  return `"${text.length > 120 ? `${text.slice(0, 120)}...` : text}"`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  readonly source: SourceText;
  errors = 0;

  constructor(text: string, file: string | undefined) {
    this.source = new SourceText(text, file);
  }

  note(at: Span, message: string): Diagnostic {
    return createDiagnostic(this.source, "info", message, at.start, at.end - at.start);
  }

  /** A note with the name that was probably meant, or else with all the names if they are few. */
  suggest(at: Span, name: string, candidates: Iterable<string>): Diagnostic[] {
    const names = [...candidates];
    const meant = nearestName(name, names);
    if (meant) return [this.note(at, `did you mean ${quote(meant)}?`)];
    return names.length > 0 && names.length <= 8 ? [this.note(at, `there is ${names.map(quote).join(", ")}`)] : [];
  }

  report(severity: Severity, at: Span, message: string, notes?: Diagnostic[]): void {
    if (severity !== "error" && this.diagnostics.length >= wgslLimits.diagnostics) return;
    const diagnostic = createDiagnostic(this.source, severity, message, at.start, at.end - at.start, notes);
    this.diagnostics.push(diagnostic);
    if (severity !== "error" || ++this.errors < wgslLimits.diagnostics) return;
    diagnostic.notes.push(this.note(at, `checking stopped after ${this.errors} errors`));
    throw STOP;
  }

  error(at: Span, message: string, notes?: Diagnostic[]): void {
    this.report("error", at, message, notes);
  }

  /** Reports an error after which the rest of the statement or declaration cannot be judged. */
  fail(at: Span, message: string, notes?: Diagnostic[]): never {
    this.report("error", at, message, notes);
    throw ABANDON;
  }
}
