import { describeOrigin, type SourceLocation } from "./ir/origin.js";

/**
 * Whose fault an error is: the `input` is invalid, the caller's `usage` is wrong, the input is valid but uses
 * something `unsupported`, or the fault is `internal`, which is a bug.
 */
export type ErrorKind = "input" | "usage" | "unsupported" | "internal";

/** Where in the input an error is: a line and column (from 1) in text, or a word offset and opcode in SPIR-V. */
export interface ErrorLocation {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly word?: number;
  readonly opcode?: string;
  /** The place in the source that the input was compiled from. */
  readonly origin?: SourceLocation;
}

function prefix({ file, line, column, word, opcode, origin }: ErrorLocation): string {
  // An input that is its own source is named once.
  if (origin && origin.file === file && line === undefined) return `${describeOrigin(origin)}: `;
  const text = [file, line, column].filter((part) => part !== undefined).join(":");
  const binary = word === undefined ? "" : `word ${word}${opcode ? ` (${opcode})` : ""}: `;
  return (text && `${text}: `) + binary + (origin ? `${describeOrigin(origin)}: ` : "");
}

/** The one error class of every package. Its message is the location followed by the reason. */
export class NirError extends Error {
  override readonly name = "NirError";

  constructor(
    readonly kind: ErrorKind,
    readonly reason: string,
    readonly location: ErrorLocation = {},
    options?: ErrorOptions,
  ) {
    super(prefix(location) + reason, options);
  }

  /** The same error, naming the file that it is about. */
  inFile(file: string): NirError {
    return new NirError(this.kind, this.reason, { ...this.location, file }, { cause: this.cause });
  }
}

/**
 * Makes a `NirError` name a source location, unless it names one already, and returns it. Anything else is returned as
 * it is. `forEachInstr` and the `rewrite` functions do this to what their callbacks throw.
 */
export function locateError<Thrown>(error: Thrown, origin: SourceLocation | undefined): Thrown {
  if (!origin || !(error instanceof NirError) || error.location.origin) return error;
  const location = { ...error.location, origin };
  const message = prefix(location) + error.reason;
  // Changed in place, it keeps its class and the stack of where it was thrown.
  return Object.assign(error, { location, stack: error.stack?.replace(error.message, () => message), message });
}

export function usageError(reason: string): NirError {
  return new NirError("usage", reason);
}

/** The sizes of input beyond which readers and passes refuse to go on. */
export const limits = {
  inputBytes: 268_435_456,
  controlFlowDepth: 1023,
  typeDepth: 255,
  /** Counted after inlining. */
  instructions: 4_000_000,
} as const;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++)
      next.push(Math.min(row[j + 1] + 1, next[j] + 1, row[j] + (a[i] === b[j] ? 0 : 1)));
    row = next;
  }
  return row[b.length];
}

/** `; did you mean "x"?` for the candidate nearest to a misspelt name, or an empty string when none is near. */
export function suggestion(name: string, candidates: Iterable<string>): string {
  let best = "";
  let least = Math.max(2, name.length / 2.5) + 0.5;
  for (const candidate of name.length > 100 ? [] : candidates) {
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best && `; did you mean "${best}"?`;
}
