import type { Position, SourceText } from "./lines.js";

export type Severity = "error" | "warning" | "info";

/** A message about a span of source text. It is plain JSON, and counts as WebGPU's `GPUCompilationMessage` does. */
export interface Diagnostic extends Position {
  readonly severity: Severity;
  readonly message: string;
  readonly file?: string;
  readonly offset: number;
  readonly length: number;
  /** The line on which the span starts. A long one is cut around the span. */
  readonly sourceLine: string;
  /** The column at which `sourceLine` starts: 1, unless it was cut. */
  readonly sourceColumn: number;
  readonly notes: Diagnostic[];
}

/** A minified shader is one long line, which no message should repeat. */
const MAX_SHOWN = 160;

export function createDiagnostic(
  source: SourceText,
  severity: Severity,
  message: string,
  offset: number,
  length: number,
  notes: Diagnostic[] = [],
): Diagnostic {
  const { line, column } = source.position(offset);
  const text = source.line(line);
  const start = text.length > MAX_SHOWN ? Math.max(column - MAX_SHOWN / 2, 0) : 0;
  return {
    severity,
    message,
    ...(source.file !== undefined && { file: source.file }),
    line,
    column,
    offset,
    length,
    sourceLine: text.slice(start, start + MAX_SHOWN),
    sourceColumn: start + 1,
    notes,
  };
}

/** Names and lines come from the input, and must not carry a terminal's escapes or turn the text around. */
function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, "\ufffd");
}

/** The source line of a diagnostic with a mark under its span, and then its notes, each after a line break. */
export function formatContext({ line, column, length, sourceLine, sourceColumn, notes }: Diagnostic): string {
  const at = column - sourceColumn;
  const indent = sourceLine.slice(0, at).replace(/[^\t]/gu, " ");
  const mark = "^".repeat(Math.max([...sourceLine.slice(at, at + length)].length, 1));
  const gutter = ` ${line} `;
  const excerpt = `\n${gutter}| ${printable(sourceLine)}\n${" ".repeat(gutter.length)}| ${indent}${mark}`;
  const noted = notes.map((note) =>
    note.line === line && note.column === column && note.notes.length === 0
      ? `\n  note: ${note.message.split("\n").map(printable).join("\n  ")}`
      : `\n${formatAs("note", note)}`,
  );
  return excerpt + noted.join("");
}

function formatAs(label: string, diagnostic: Diagnostic): string {
  const { file, line, column, message } = diagnostic;
  const text = message.split("\n").map(printable).join("\n");
  return `${file ? `${printable(file)}:` : ""}${line}:${column}: ${label}: ${text}${formatContext(diagnostic)}`;
}

/** Diagnostics as a compiler prints them: place, message, source line, mark and notes. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map((diagnostic) => formatAs(diagnostic.severity, diagnostic)).join("\n");
}
