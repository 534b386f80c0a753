import { parseArgs } from "node:util";
import { NirError, suggestion } from "@nir/core";
import type { OptionTable } from "./command.js";
import { spirvOptAdvice } from "./spirv-opt.js";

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
    /** The `@FILE`s that some of it came from. */
    readonly files: readonly string[] = [],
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

/** The error for a word that starts as an option does, and is none. */
function unknownOption(word: string, table: OptionTable): NirError {
  const [spelt] = word.split("=");
  const advice = Object.hasOwn(table, "legalize-hlsl") && spirvOptAdvice(spelt);
  if (advice) return new NirError("usage", advice);
  const long = suggestion(
    spelt.replace(/^-+/, "--"),
    Object.keys(table).map((name) => `--${name}`),
  );
  const shorts = Object.values(table).flatMap(({ short }) => (short?.[0] === word[1] ? `"-${short}"` : []));
  const short = shorts.length > 0 && `; did you mean ${shorts.join(" or ")}?`;
  // Any two letters, as in `-O2`, are near to a long name of two.
  const hint = spelt.length > 3 ? long || short : short || long;
  return new NirError("usage", `unknown option ${spelt}${hint || "; --help lists the options"}`);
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
export function parseArguments(words: readonly string[], table: OptionTable, files?: readonly string[]): Arguments {
  const config = Object.entries(table).map(([name, { short, value }]) => [
    name,
    { type: value === undefined ? "boolean" : "string", ...(short?.length === 1 && { short }) },
  ]);
  // A short name of two letters, as in `-Os`, would be read as two options.
  const longNames = new Map(
    Object.entries(table).map(([name, { short = "" }]) => [short.length > 1 && `-${short}`, `--${name}`]),
  );
  const args = words.map((word) => longNames.get(word) ?? word);
  // Not strict, so that the messages are ours.
  const { tokens } = parseArgs({ args, options: Object.fromEntries(config), strict: false, tokens: true });
  const end = tokens.find(({ kind }) => kind === "option-terminator")?.index ?? words.length;
  const positionals: string[] = [];
  const options: GivenOption[] = [];
  for (const token of tokens) {
    const word = words[token.index];
    if (token.kind === "positional") positionals.push(word);
    if (token.index < end) refuseLookalike(word, table);
    if (token.kind !== "option") continue;
    const { name, rawName } = token;
    // A long name after one dash would otherwise be read as a short option and its value.
    const lacksDash = Object.hasOwn(table, word.slice(1).split("=")[0]);
    if (lacksDash || word.startsWith("-Oconfig") || !Object.hasOwn(table, name)) throw unknownOption(word, table);
    const { value: placeholder, repeats } = table[name];
    // `-o=x` is taken as `--output=x` is.
    const value = (word.startsWith(`-${table[name].short}=`) ? token.value?.slice(1) : token.value) ?? "";
    if (placeholder === undefined && token.inlineValue) throw new NirError("usage", `--${name} takes no value`);
    if (placeholder !== undefined) {
      if (!value || (!token.inlineValue && /^-\D/.test(value)))
        throw new NirError("usage", `${rawName} needs a value: ${placeholder}`);
      if (!repeats && options.some((option) => option.name === name))
        throw new NirError("usage", `--${name} is given twice`);
    }
    options.push({ name, value });
  }
  return new Arguments(positionals, options, files);
}
