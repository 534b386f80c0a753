// Leads from a generated module to the shader's files. Vite, Rollup and esbuild keep only the places at which a token of JavaScript
// starts, so each line of a shader becomes a string of its own.
import { createSourceMap, type Mapping, type SourceMap, stringLiteral } from "@nir/source";
import { mappingsOf, START, type Texts } from "./source-maps.js";

/** A line of the module. */
interface Line {
  readonly text: string;
  readonly places: readonly (Omit<Mapping, "generated"> & { readonly column: number })[];
}

const plain = (text: string): Line => ({ text, places: text ? [{ column: 1, original: START }] : [] });

/** The offset in a text's literal at which each of its characters is spelt, and then its end. */
function spelledAt(literal: string): number[] {
  const offsets: number[] = [];
  for (let at = 1; at < literal.length; at += literal[at] !== "\\" ? 1 : literal[at + 1] === "u" ? 6 : 2)
    offsets.push(at);
  return offsets;
}

/** One literal for each line of the code, followed by `end`. */
function literalLines(code: string, map: SourceMap, names: readonly string[], end: string): Line[] {
  const texts = code.split("\n");
  const byLine = texts.map((): Mapping[] => []);
  for (const mapping of mappingsOf(map)) byLine[mapping.generated.line - 1].push(mapping);
  return texts.map((text, index) => {
    const literal = stringLiteral(text);
    const offsets = spelledAt(literal);
    const inside = byLine[index].map(({ generated, original, source = 0 }) => ({
      column: offsets[generated.column - 1] + 1,
      original,
      source: names.indexOf(map.sources[source]),
    }));
    return { text: literal + end, places: [{ ...(inside[0] ?? { original: START }), column: 1 }, ...inside] };
  });
}

/**
 * A module with its map to the files that `pathOf` places. The strings of `codes`, in their order in the module, lead to the source
 * as closely as their maps tell, and all else to the start of the first file.
 */
export function mapModule(
  module: string,
  codes: readonly (readonly [code: string, map: SourceMap])[],
  texts: Texts,
  pathOf: (fileName: string) => string,
): { code: string; map: SourceMap } {
  const names = [...texts.keys()];
  const waiting = codes.map(([code, map]) => ({ code, map, literal: stringLiteral(code) }));
  const lines = module.split("\n").flatMap((text): Line[] => {
    if (waiting.length === 0 || !text.slice(0, -1).endsWith(` ${waiting[0].literal}`)) return [plain(text)];
    const { code, map, literal } = waiting.shift()!;
    const [before, end] = [text.slice(0, -literal.length - 2), text.slice(-1)];
    if (!code.includes("\n")) return [plain(before), ...literalLines(code, map, names, end)];
    return [plain(`${before} /* @__PURE__ */ [`), ...literalLines(code, map, names, ","), plain(`].join("\\n")${end}`)];
  });
  const mappings = lines.flatMap(({ places }, index) =>
    places.map(({ column, ...place }) => ({ ...place, generated: { line: index + 1, column } })),
  );
  const sources = [...texts].map(([name, text]) => ({ file: pathOf(name), text }));
  return { code: lines.map(({ text }) => text).join("\n"), map: createSourceMap(sources, mappings) };
}
