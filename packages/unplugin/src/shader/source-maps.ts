import { decode } from "@jridgewell/sourcemap-codec";
import { createSourceMap, type MappedSource, type Mapping, type SourceMap, stringLiteral } from "@nir/source";
import type { Translation } from "./translate.js";

const START = { line: 1, column: 1 };

/** A map for code that is its source, word by word. */
function identityMap(source: MappedSource): SourceMap {
  const mappings = source.text.split("\n").flatMap((text, line) =>
    [...text.matchAll(/\p{XIDC}+|\S/gu)].map(({ index }): Mapping => {
      const place = { line: line + 1, column: index + 1 };
      return { generated: place, original: place };
    }),
  );
  return createSourceMap([source], mappings);
}

/** From a shader's code to its source, if the places are known. */
export function codeMap({ code, map }: Translation, source: MappedSource): SourceMap | undefined {
  return map ?? (code === source.text ? identityMap(source) : undefined);
}

/** For each line of a text, the offset in its literal at which each of its characters is spelt. */
function spelledAt(text: string, literal: string): number[][] {
  const lines: number[][] = [[]];
  let at = 1;
  for (let i = 0; i < text.length; i++) {
    lines.at(-1)!.push(at);
    if (text[i] === "\n") lines.push([]);
    at += literal[at] !== "\\" ? 1 : literal[at + 1] === "u" ? 6 : 2;
  }
  return lines;
}

/**
 * From a generated module to the shader's files. The string of the code leads to the source as closely as `map` tells, and
 * all else to the start of the first file.
 */
export function moduleMap(
  module: string,
  code: Translation["code"],
  map: SourceMap | undefined,
  sources: readonly MappedSource[],
): SourceMap {
  const literal = map && typeof code === "string" ? stringLiteral(code) : undefined;
  const mappings = module.split("\n").flatMap((text, index): Mapping[] => {
    const line = index + 1;
    const start = text ? [{ generated: { line, column: 1 }, original: START }] : [];
    if (!literal || !text.endsWith(` = ${literal};`)) return start;
    const column = text.length - literal.length;
    const offsets = spelledAt(code as string, literal);
    const inside = decode(map!.mappings).flatMap((segments, codeLine) =>
      segments.map(([at, source, originalLine = 0, originalColumn = 0]) => ({
        generated: { line, column: column + offsets[codeLine][at] },
        original: { line: originalLine + 1, column: originalColumn + 1 },
        source,
      })),
    );
    return [...start, { generated: { line, column }, original: START }, ...inside];
  });
  return createSourceMap(sources, mappings);
}
