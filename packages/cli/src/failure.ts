import { type ErrorKind, NirError } from "@nir/core";

/** The exit status for each kind of error. */
export const STATUS: Readonly<Record<ErrorKind, number>> = { input: 1, usage: 2, unsupported: 3, internal: 70 };

const BY_GRAVITY = [0, STATUS.unsupported, STATUS.input, STATUS.usage, STATUS.internal];

/** An error as the user sees it. */
export interface Failure {
  readonly status: number;
  readonly message: string;
}

/** The status that a batch with both of these exits with. */
export function gravest(a: number, b: number): number {
  return BY_GRAVITY.indexOf(a) > BY_GRAVITY.indexOf(b) ? a : b;
}

/** Describes anything thrown while working on `file`. Only a bug gets a stack trace, and only with `NIR_DEBUG` set. */
export function describeFailure(error: unknown, file?: string): Failure {
  const known = error instanceof NirError ? error : new NirError("internal", String(error), {}, { cause: error });
  const { kind, message } = file === undefined || known.location.file !== undefined ? known : known.inFile(file);
  if (kind !== "internal") return { status: STATUS[kind], message: `error: ${message}\n` };
  const cause = known.cause instanceof Error ? known.cause : known;
  const detail = process.env.NIR_DEBUG
    ? cause.stack
    : "This is a bug in nir or in an outside pass. Set NIR_DEBUG=1 for a stack trace.";
  return { status: STATUS.internal, message: `internal error: ${message}\n${detail}\n` };
}
