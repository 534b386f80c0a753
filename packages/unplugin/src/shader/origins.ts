// Where in the source each line of translated code came from.
import type { CompileOptions } from "@nir/compiler";
import type { SourceLocation } from "@nir/core";

/** By line of the code, from 0, the place of its statement and then those of its expressions. */
export type Origins = readonly (readonly SourceLocation[] | undefined)[];

type Tracing = Pick<CompileOptions, "onLine">;

/** Calls a writer with the option that makes it tell its lines. */
export function traced<Result>(write: (tracing: Tracing) => Result): [Result, Origins] {
  const origins: (readonly SourceLocation[])[] = [];
  const result = write({
    onLine(line, found) {
      origins[line - 1] = found;
    },
  });
  return [result, origins];
}

/**
 * The optimiser may store every output at the end of the shader, with the place of whatever comes last. So an assignment that is in
 * no branch or loop is better placed by its value.
 */
export function placedByValues(code: string, origins: Origins): Origins {
  return code.split("\n").map((line, at) => {
    const found = origins[at];
    return found && /^ {2}\S+ = /.test(line) ? [...found.slice(1), found[0]] : found;
  });
}

/** A line without the names of its variables. */
const shapeOf = (line: string): string => line.replace(/(?<![.\p{XIDC}])[\p{XIDS}_]\p{XIDC}*(?![(\p{XIDC}])/gu, "_");

function linesBy(code: string, keyOf: (line: string) => string): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [at, key] of code.split("\n").map(keyOf).entries()) {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(at);
  }
  return groups;
}

/**
 * Carries the origins of `model` over to `code`, which is the same shader with other varyings. Lines are paired by their text, or
 * else by their shape, and only if both have equally many that are alike, so that a line that was dropped misleads no other.
 */
export function carryOrigins(model: string, origins: Origins, code: string): Origins {
  const partners: number[] = [];
  for (const keyOf of [(line: string): string => line, shapeOf]) {
    const known = linesBy(model, keyOf);
    for (const [key, lines] of linesBy(code, keyOf)) {
      const alike = known.get(key);
      if (alike?.length === lines.length) for (const [i, at] of lines.entries()) partners[at] ??= alike[i];
    }
  }
  return partners.map((at) => origins[at]);
}
