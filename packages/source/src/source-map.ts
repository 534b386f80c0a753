import type { Position } from "./lines.js";

/** A source map of version 3. It is plain JSON, and bundlers take it as it is. */
export interface SourceMap {
  version: 3;
  sources: string[];
  sourcesContent: string[];
  names: string[];
  mappings: string;
}

/** A file that code was made from. */
export interface MappedSource {
  readonly file?: string;
  readonly text: string;
}

/** The code from `generated` up to the next mapping comes from `original`. */
export interface Mapping {
  readonly generated: Position;
  readonly original: Position;
  /** An index into the sources. Default 0. */
  readonly source?: number;
  /** The original spelling of a name that was changed. */
  readonly name?: string;
}

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** The sign is the lowest bit. Each digit holds five bits, lowest first, and a sixth that says whether more follow. */
function variableLength(value: number): string {
  let digits = "";
  let rest = value < 0 ? 1 - 2 * value : 2 * value;
  for (; rest >= 32; rest >>>= 5) digits += BASE64[32 | (rest & 31)];
  return digits + BASE64[rest];
}

/** Encodes mappings, which must be in the order of the generated code. A source with no file is called `shader`. */
export function createSourceMap(sources: readonly MappedSource[], mappings: Iterable<Mapping>): SourceMap {
  const names = new Map<string, number>();
  // Each field is written as its difference from the last value of that field.
  const last = [0, 0, 0, 0, 0];
  let text = "";
  let line = 1;
  for (const { generated, original, source = 0, name } of mappings) {
    if (generated.line > line) {
      text += ";".repeat(generated.line - line);
      line = generated.line;
      last[0] = 0;
    } else if (text) text += ",";
    const fields = [generated.column - 1, source, original.line - 1, original.column - 1];
    if (name !== undefined) {
      if (!names.has(name)) names.set(name, names.size);
      fields.push(names.get(name)!);
    }
    for (let i = 0; i < fields.length; i++) {
      text += variableLength(fields[i] - last[i]);
      last[i] = fields[i];
    }
  }
  return {
    version: 3,
    sources: sources.map(({ file }) => file ?? "shader"),
    sourcesContent: sources.map((source) => source.text),
    names: [...names.keys()],
    mappings: text,
  };
}
