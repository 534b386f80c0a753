import type { Instr } from "./instr.js";

/**
 * A place in the source that a shader was compiled from. It is immutable, so that any number of instructions can share
 * one. It has no meaning: nothing that compares, merges or rewrites code may depend on it.
 */
export interface SourceLocation {
  /** Any text; empty where the source did not say. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** From 1, or 0 where it is not known. */
  readonly column: number;
  /** The call whose inlining brought the code here. */
  readonly inlinedAt?: SourceLocation | undefined;
  /** What else the shader's `debug` knows of the place, such as its scope. */
  readonly detail?: object | undefined;
}

/** What may have come from a place in the source: an instruction, an if, a loop, a variable or a function. */
export interface Located {
  origin: SourceLocation | undefined;
}

/**
 * Where a message about an instruction should point: at its own location, or at that of a use. Constants and the roots
 * of derefs, which a whole function shares, have none of their own.
 */
export function instrOrigin(instr: Instr): SourceLocation | undefined {
  let { origin } = instr;
  // The newest use comes first, so the last one found tends to be the earliest in the source.
  for (let use = origin ? undefined : instr.firstUse; use; use = use.nextUse) origin = use.user.origin ?? origin;
  return origin;
}

const MAX_CALLS_SHOWN = 3;

function place({ file, line, column }: SourceLocation): string {
  // The name comes from the input, and a message must not carry its line breaks or a terminal's escapes.
  return `${file ? `${file.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "\ufffd")}:` : "line "}${line}${column ? `:${column}` : ""}`;
}

/** A location for a message, on one line: `light.glsl:5:3 (inlined at main.frag:20)`. */
export function describeOrigin(origin: SourceLocation): string {
  const calls: string[] = [];
  for (let call = origin.inlinedAt; call && calls.length <= MAX_CALLS_SHOWN; call = call.inlinedAt)
    calls.push(calls.length < MAX_CALLS_SHOWN ? place(call) : "…");
  return place(origin) + (calls.length ? ` (inlined at ${calls.join(", ")})` : "");
}
