import { SourceError, UnwritableError } from "@nir/compiler";
import { NirError } from "@nir/core";
import { linesOf } from "./origins.js";
import type { Problem, Refusal } from "./protocol.js";

/** What an error from reading or from a pass says. Anything but a `NirError` is thrown again. */
export function problemsOf(error: unknown): Problem[] {
  if (!(error instanceof NirError)) throw error;
  if (error instanceof SourceError) {
    return error.diagnostics.map(({ severity, message, notes, file, line, column, length }) => {
      const text = [message, ...notes.map((note) => `Line ${note.line}: ${note.message}`)].join("\n");
      return {
        severity: severity === "error" ? severity : "warning",
        // The lines of a named file are not the editor's.
        ...(file ? { message: `${file}:${line}:${column}: ${text}` } : { message: text, line, column, length }),
      };
    });
  }
  const { line = linesOf([error.location.origin])[0], column } = error.location;
  return [{ severity: "error", message: line === undefined ? error.message : error.reason, line, column }];
}

/** A warning is text, which starts with its place if it has one. */
export function problemOfWarning(warning: string): Problem {
  const [start, line, column] = /^(?:line )?(\d+)(?::(\d+))?: /.exec(warning) ?? [""];
  const place =
    line === undefined ? {} : { line: Number(line), column: column === undefined ? undefined : Number(column) };
  return { severity: "warning", message: warning.slice(start.length), ...place };
}

/** The result of a job, or why it has none. A bug in one writer does not hide what the others give. */
export function orRefusal<Result>(job: () => Result): Result | Refusal {
  try {
    return job();
  } catch (error) {
    // Where a pass is at fault, the line on which the writer gave up would mislead.
    if (error instanceof UnwritableError)
      return { refusal: error.reason, pass: { name: error.pass, index: error.index } };
    return { refusal: (error as Error).message };
  }
}
