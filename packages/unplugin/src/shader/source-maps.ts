import { decode } from "@jridgewell/sourcemap-codec";
import { createSourceMap, type Mapping, type SourceMap } from "@nir/source";
import type { Origins } from "./origins.js";

/** The text of each of a shader's files, by its name. */
export type Texts = ReadonlyMap<string, string>;

export const START = { line: 1, column: 1 };

export function mappingsOf({ mappings }: SourceMap): Mapping[] {
  return decode(mappings).flatMap((segments, index) =>
    segments.map(([at, source, line = 0, column = 0]) => ({
      generated: { line: index + 1, column: at + 1 },
      original: { line: line + 1, column: column + 1 },
      source,
    })),
  );
}

/** A map for code that is its source, word by word. */
export function identityMap(file: string, source: string): SourceMap {
  const mappings = source.split("\n").flatMap((text, line) =>
    [...text.matchAll(/\p{XIDC}+|\S/gu)].map(({ index }): Mapping => {
      const place = { line: line + 1, column: index + 1 };
      return { generated: place, original: place };
    }),
  );
  return createSourceMap([{ file, text: source }], mappings);
}

/**
 * A map for code that was translated from `fileName`. A line with no origin leads to the start of that file, since a reader would
 * otherwise take it for a part of the line before. `minified` leads to the code from what has been made of it.
 */
export function lineMap(
  code: string,
  origins: Origins,
  fileName: string,
  texts: Texts,
  minified?: SourceMap,
): SourceMap {
  const sources = [...texts].map(([file, text]) => ({ file, text }));
  const known = new Map(sources.map(({ file, text }, source) => [file, { source, lines: text.split("\n").length }]));
  const places = code.split("\n").map((_, index) => {
    // A #line directive may name a place that no file has.
    const origin = origins[index]?.find(({ file, line }) => line >= 1 && line <= (known.get(file)?.lines ?? 0));
    const { file, line, column } = origin ?? { ...START, file: fileName };
    return { original: { line, column: column || 1 }, source: known.get(file)!.source };
  });
  const mappings = minified
    ? mappingsOf(minified)
        .filter(({ original }, i, all) => original.line !== all[i - 1]?.original.line)
        .map(({ generated, original }) => ({ ...places[original.line - 1], generated }))
    : places.map((place, index) => ({ ...place, generated: { line: index + 1, column: 1 } }));
  return createSourceMap(sources, mappings);
}
