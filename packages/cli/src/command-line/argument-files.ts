import { resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { NirError } from "@nir/core";
import { inspect } from "../files/inputs.js";
import { displayName, readBytes } from "../files/read.js";
import type { OptionTable } from "./command.js";

/** The words of one line. A backslash is itself, as the paths of Windows need. */
function wordsOf(line: string, file: string, number: number): string[] {
  // A list of paths, one to a line, needs no quotes.
  if (/[\s"']|^#/.test(line) && inspect(line)) return [line];
  if (line.startsWith("#")) return [];
  const quoted = /"[^"]*"|'[^']*'/g;
  if (/["']/.test(line.replace(quoted, "")))
    throw new NirError("usage", "a quotation mark is not closed", { file: displayName(file), line: number });
  return (line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
    word.replace(quoted, (text) => text.slice(1, -1)),
  );
}

function takesValue(word: string | undefined, table: OptionTable): boolean {
  return Object.entries(table).some(
    ([name, { short, value }]) => value && (word === `--${name}` || word === `-${short}`),
  );
}

/**
 * Replaces each `@FILE` with the words in that file, and gives the files too. The value of an option, such as the name of
 * a scoped package, is left alone, and so are what follows `--` and the name of a file that starts with `@`.
 */
export function expandArgumentFiles(given: readonly string[], table: OptionTable): [words: string[], files: string[]] {
  const words: string[] = [];
  const files: string[] = [];
  let isOver = false;
  const add = (word: string, open: readonly string[]): void => {
    isOver ||= word === "--";
    if (isOver || !/^@./.test(word) || takesValue(words.at(-1), table) || inspect(word)) {
      words.push(word);
      return;
    }
    const file = word.slice(1);
    if (open.includes(resolve(file)))
      throw new NirError("usage", "the list of arguments names itself", { file: displayName(file) });
    const text = legacyHookDecode(readBytes(file));
    if (text.includes("\0"))
      throw new NirError("usage", "this is not a list of arguments in UTF-8, or in UTF-16 with a byte-order mark", {
        file: displayName(file),
      });
    files.push(file);
    text.split(/\r\n?|\n/).forEach((line, i) => {
      for (const inner of wordsOf(line.trim(), file, i + 1)) add(inner, [...open, resolve(file)]);
    });
  };
  for (const word of given) add(word, []);
  return [words, files];
}
