import type { ErrorKind } from "@nir/core";
import { SourceError } from "@nir/front";
import { type Diagnostic, nearestName } from "@nir/source";
import { glslLimits } from "../limits.js";
import { Locations } from "./locations.js";

/** A refusal of GLSL. Its message shows every error with its source line, and `diagnostics` has them as data. */
export class GlslError extends SourceError {
  constructor(kind: ErrorKind, diagnostics: readonly Diagnostic[]) {
    super(diagnostics, kind);
  }
}

/** More about an error: a remark, or a remark about another place. */
export type Note = string | readonly [message: string, at: number] | undefined;

export function didYouMean(name: string, candidates: Iterable<string>): Note {
  const nearest = nearestName(name, candidates);
  return nearest && `did you mean "${nearest}"?`;
}

/** Gathers the errors and warnings of one shader. */
export class Report {
  readonly locations: Locations = new Locations();
  readonly diagnostics: Diagnostic[] = [];
  errorCount = 0;
  /** The first extension that is enabled although we lack it. Errors may then be ours rather than the shader's. */
  lacking: readonly [message: string, at: number] | undefined = undefined;
  private lastErrorAt = -1;

  private describe(severity: "error" | "warning", at: number, message: string, note?: Note): Diagnostic {
    const { locations } = this;
    const [remark, place] = typeof note === "string" ? [note, at] : (note ?? ["", at]);
    const notes = remark ? [locations.describe("info", remark, place)] : [];
    // A message may quote a string, or a character, of the input.
    const printable = message.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "\ufffd");
    return locations.describe(severity, printable, at, notes.concat(locations.trail(at)));
  }

  /** Only the first error at a place is kept, since the others tend to follow from it. */
  error(at: number, message: string, note?: Note): void {
    if (at === this.lastErrorAt) return;
    this.lastErrorAt = at;
    this.diagnostics.push(this.describe("error", at, message, note));
    if (++this.errorCount >= glslLimits.errors) throw this.failure();
  }

  warn(at: number, message: string): void {
    if (this.diagnostics.length < glslLimits.errors) this.diagnostics.push(this.describe("warning", at, message));
  }

  /** Stops at one of `glslLimits`. It is an `input` error, so that nothing hands such a shader to another compiler. */
  exceed(at: number, what: string, limit: number): never {
    this.stop("input", at, `${what} (the limit is ${limit})`);
  }

  /** Stops at something that may be valid, but that we lack. */
  unsupported(at: number, message: string, note?: Note): never {
    this.stop("unsupported", at, message, note);
  }

  /** Throws an error that comes before those reported so far. */
  stop(kind: ErrorKind, at: number, message: string, note?: Note): never {
    throw new GlslError(kind, [this.describe("error", at, message, note), ...this.diagnostics]);
  }

  failure(): GlslError {
    if (this.lacking) this.unsupported(this.lacking[1], this.lacking[0]);
    return new GlslError("input", this.diagnostics);
  }
}
