import { type ErrorKind, NirError, type SourceLocation } from "@nir/core";
import { type Diagnostic, formatContext, formatDiagnostics, type SourceText } from "@nir/source";

/** Later errors are mostly echoes of the first, and would push those off the screen. */
const MAX_SHOWN = 20;

/** A diagnostic on one line, and safe to print, with its place first: `a.wgsl:3:5: message`. */
export function describeDiagnostic(diagnostic: Diagnostic): string {
  const [heading] = formatDiagnostics([{ ...diagnostic, message: diagnostic.message.replace(/\n\s*/g, " ") }]).split(
    "\n",
  );
  return heading.replace(`: ${diagnostic.severity}: `, ": ");
}

function reasonFor(errors: readonly Diagnostic[]): string {
  const shown = errors.slice(0, MAX_SHOWN).map((error, i) => {
    // `NirError` puts the place of the first before it.
    const heading = describeDiagnostic(i ? error : { ...error, file: undefined });
    return (i ? `error: ${heading}` : heading.replace(/^\d+:\d+: /, "")) + formatContext(error);
  });
  const hidden = errors.length - shown.length;
  return shown.join("\n") + (hidden ? `\nand ${hidden} more` : "");
}

/** Source text that is refused. Its message shows each error with its line, and its location is that of the first. */
export class SourceError extends NirError {
  constructor(
    /** At least one error, and any warnings. */
    readonly diagnostics: readonly Diagnostic[],
    kind: ErrorKind = "input",
  ) {
    const errors = diagnostics.filter((it) => it.severity === "error");
    const [{ file, line, column }] = errors;
    super(kind, reasonFor(errors), { file, line, column });
  }

  override inFile(file: string): SourceError {
    const named = (it: Diagnostic): Diagnostic => ({ ...it, file: it.file ?? file, notes: it.notes.map(named) });
    return new SourceError(this.diagnostics.map(named), this.kind);
  }
}

/** Throws a `SourceError` if any diagnostic is an error. Otherwise it gives them as warnings, and passes each on. */
export function reportDiagnostics(diagnostics: readonly Diagnostic[], onWarning?: (warning: string) => void): string[] {
  if (diagnostics.some((it) => it.severity === "error")) throw new SourceError(diagnostics);
  const warnings = diagnostics.map(describeDiagnostic);
  for (const warning of warnings) onWarning?.(warning);
  return warnings;
}

/** The location of an offset, for `Builder.origin` and for the `origin` of variables and functions. */
export function originAt(source: SourceText, offset: number): SourceLocation {
  const { line, column } = source.position(offset);
  return { file: source.file ?? "", line, column, inlinedAt: undefined };
}
