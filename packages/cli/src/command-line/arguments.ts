import { NirError, suggestion } from "@nir/core";
import type { OptionTable } from "./command.js";

/** One option as it was given. A flag has an empty value. */
export interface GivenOption {
  readonly name: string;
  readonly value: string;
}

/** A parsed command line. Its accessors throw a usage error for a value of the wrong kind. */
export class Arguments {
  constructor(
    readonly positionals: readonly string[],
    /** Every option, in the order given. */
    readonly options: readonly GivenOption[],
  ) {}

  has(name: string): boolean {
    return this.string(name) !== undefined;
  }

  string(name: string): string | undefined {
    return this.options.find((option) => option.name === name)?.value;
  }

  /** Every value of an option that repeats. */
  strings(name: string): string[] {
    return this.options.filter((option) => option.name === name).map((option) => option.value);
  }

  integer(name: string, min: number, max: number = Number.MAX_SAFE_INTEGER): number | undefined {
    const text = this.string(name);
    if (text === undefined) return undefined;
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new NirError("usage", `--${name} takes a whole number ${range}, not "${text}"`);
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const text = this.string(name);
    if (text === undefined) return undefined;
    const chosen = choices.find((choice) => choice === text.toLowerCase());
    if (chosen !== undefined) return chosen;
    throw new NirError(
      "usage",
      `--${name} takes one of ${choices.join(", ")}, not "${text}"${suggestion(text, choices)}`,
    );
  }
}

/** Splits `--name=value` or `-xvalue` into the option's long name and the value that is joined to it. */
function splitOption(word: string, table: OptionTable): [name: string, joined: string | undefined] {
  const names = Object.keys(table);
  const [spelt, joined] = word.split(/=(.*)/s);
  if (word.startsWith("--")) {
    if (names.includes(spelt.slice(2))) return [spelt.slice(2), joined];
  } else if (!names.includes(spelt.slice(1))) {
    const name = names.find((candidate) => table[candidate].short === word[1]);
    if (name !== undefined && word.length === 2) return [name, undefined];
    if (name !== undefined && table[name].value !== undefined) return [name, word.slice(2).replace(/^=/, "")];
    if (name !== undefined) throw new NirError("usage", `unknown option ${word}; did you mean "-${word[1]}"?`);
  }
  const spellings = names.map((name) => `--${name}`);
  const hint = suggestion(spelt.replace(/^-+/, "--"), spellings) || "; --help lists the options";
  throw new NirError("usage", `unknown option ${spelt}${hint}`);
}

/** Whether a word is an option. A lone dash and a negative number are not. */
function isOption(word: string): boolean {
  return /^-\D/.test(word);
}

/** Refuses an input that is an option with a look-alike character: a word processor's dash, or a zero for an O. */
function refuseLookalike(word: string, table: OptionTable): void {
  const [, rest] = /^(?:[\u2010-\u2015\u2212]+-?|-(?=\d))([^=]+)/.exec(word) ?? [];
  if (rest === undefined) return;
  const isShort = Object.values(table).some(({ short }) => short === rest.replace("0", "O"));
  if (!isShort && !Object.hasOwn(table, rest)) return;
  const meant = isShort ? `-${rest.replace("0", "O")}` : `--${rest}`;
  const cause = word[0] === "-" ? "with the letter O" : "with plain hyphens";
  throw new NirError("usage", `unknown option ${word}; did you mean "${meant}", ${cause}?`);
}

/** Parses the words after a subcommand. Options and inputs may be mixed, and all words after `--` are inputs. */
export function parseArguments(words: readonly string[], table: OptionTable): Arguments {
  let positionals: string[] = [];
  const options: GivenOption[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (word === "--") {
      positionals = positionals.concat(words.slice(index + 1));
      break;
    }
    if (!isOption(word)) {
      refuseLookalike(word, table);
      positionals.push(word);
      continue;
    }
    const [name, joined] = splitOption(word, table);
    const { value: placeholder, repeats } = table[name];
    if (placeholder === undefined) {
      if (joined !== undefined) throw new NirError("usage", `--${name} takes no value`);
      options.push({ name, value: "" });
      continue;
    }
    const value = joined ?? (isOption(words[index + 1] ?? "") ? undefined : words[++index]);
    if (!value) throw new NirError("usage", `${word.split("=")[0]} needs a value: ${placeholder}`);
    if (!repeats && options.some((option) => option.name === name)) {
      throw new NirError("usage", `--${name} is given twice`);
    }
    options.push({ name, value });
  }
  return new Arguments(positionals, options);
}
