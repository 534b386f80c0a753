import { readdirSync, readFileSync } from "node:fs";

const CORE = new URL("../../../../packages/core/src/", import.meta.url);

/** An entry of a table: a documentation comment, then a key or the name of a family. */
const ENTRY = /^ {2}\/\*\*((?:[^*]|\*(?!\/))*)\*\/\n {2}(?:(\w+):|\.\.\.\(?\w+\(\s*"(\w+)")/gm;

/** The documentation of the entries of one table, or all, in a source file of core, by name; a family's starts with `...`. */
export function entryComments(file: string, table?: string): Map<string, string> {
  const source = readFileSync(new URL(file, CORE), "utf8");
  const part = table ? source.split(`const ${table} = {`)[1].split("\n}")[0] : source;
  const entries = [...part.matchAll(ENTRY)];
  return new Map(
    entries.map(([, text, key, family]) => [key ?? `...${family}`, text.replace(/\s*\n\s*\*?/g, " ").trim()]),
  );
}

/** The source files in one of core's folders. */
export function sourceFiles(folder: string): string[] {
  return readdirSync(new URL(folder, CORE))
    .sort()
    .map((name) => folder + name);
}
