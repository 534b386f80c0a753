import { limits, NirError, usageError } from "../../errors.js";
import type { Shader, Stage } from "../../ir/shader.js";
import { checkOptionRules, type OptionRules } from "../../options.js";
import { Scanner, shown } from "./scanner.js";
import { ShaderReader, tooLong } from "./shader.js";

export interface ParseOptions {
  /** Which dump of a log to read, from 1. It is required when there are several. */
  readonly dump?: number;
  /** Told of each guess and of each instruction that is kept without being understood. */
  onWarning?(message: string): void;
}

const RULES: OptionRules<ParseOptions> = {
  dump: ["a number", (value) => typeof value === "number"],
  onWarning: "function",
};

const STAGES: readonly Stage[] = [
  "vertex",
  "tess_ctrl",
  "tess_eval",
  "geometry",
  "fragment",
  "compute",
  "task",
  "mesh",
  "raygen",
  "intersection",
  "any_hit",
  "closest_hit",
  "miss",
  "callable",
];

const MAX_DUMPS = 1_000_000;

interface Dump {
  readonly stage: string;
  /** From the start of the line that names the stage to the next dump. */
  text: string;
  readonly line: number;
  readonly prefix: string;
}

/** Byte-order marks, of which joined files have several, and a terminal's colours. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with the escape character.
const DECORATION = /\ufeff|\x1b\[[\d;]*m/g;
const HEADER = /(?<!\S)shader:[^\S\n]*(MESA_SHADER_)?(\w+)(?=[^\S\n]*(?:$|\/\/))[^\n]*/gm;

/** Counts what look like the instructions of each dump, to refuse too many before the text is even copied. */
function checkLength(text: string): void {
  if (text.length <= 2 * limits.instructions) return;
  const instruction = /^[ \t]*(?![ \t])(?:@|call |break|continue|return|halt|[\w %\t]{1,80}=)/gm;
  let end = 0;
  for (let count = 1; instruction.test(text); count++) {
    if (instruction.lastIndex > end) {
      const next = text.indexOf("shader:", instruction.lastIndex);
      end = next < 0 ? text.length : next;
      count = 1;
    }
    if (count <= limits.instructions) continue;
    let line = 1;
    for (let at = text.indexOf("\n"); at >= 0 && at < instruction.lastIndex; at = text.indexOf("\n", at + 1)) line++;
    throw new NirError("input", tooLong(), { line, column: 1 });
  }
}

function findDumps(input: string): Dump[] {
  if (typeof input !== "string") throw usageError("NIR text must be a string; decode bytes with TextDecoder");
  if (input.length > limits.inputBytes) throw new NirError("input", "the text is over the limit of 256 MiB");
  checkLength(input);
  const text = input
    .replace(DECORATION, "")
    .replace(/\r(?!\n)/g, "\n")
    .replaceAll("\u00a0", " ");
  const dumps: Dump[] = [];
  let from = 0;
  let line = 1;
  for (const found of text.matchAll(HEADER)) {
    const start = text.lastIndexOf("\n", found.index) + 1;
    const prefix = text.slice(start, found.index).trimEnd();
    const stage = found[2].toLowerCase();
    if (found[1] ? /(?:^|\s)\/\//.test(prefix) : prefix || !STAGES.includes(stage as Stage)) continue;
    if (dumps.length) dumps[dumps.length - 1].text = text.slice(from, start);
    for (; from < start; from = text.indexOf("\n", from) + 1) line++;
    if (dumps.push({ stage, text: text.slice(start), line, prefix }) > MAX_DUMPS) {
      throw new NirError("input", `the text has more than ${MAX_DUMPS} dumps, which is the limit`, { line, column: 1 });
    }
  }
  if (dumps.length) return dumps;
  throw new NirError("input", 'expected a line such as "shader: MESA_SHADER_FRAGMENT"', { line: 1, column: 1 });
}

function readDump({ stage, text, line, prefix }: Dump, options: ParseOptions | undefined): Shader {
  const s = new Scanner(text, line, prefix, options?.onWarning);
  if (stage === "kernel") s.fail("kernel shaders are not supported", 0, "unsupported");
  if (!STAGES.includes(stage as Stage)) s.fail(`there is no stage ${shown(stage)}`);
  return new ShaderReader(s, stage as Stage).read();
}

/**
 * Reads a shader from what `print` or Mesa wrote, with or without a log around it. The result is valid; a text that
 * is not gets an input error with its line and column.
 */
export function parse(text: string, options?: ParseOptions): Shader {
  if (options && typeof options === "object") checkOptionRules(options, RULES);
  const dumps = findDumps(text);
  const { length } = dumps;
  const dump = options?.dump ?? (length === 1 ? 1 : undefined);
  if (Number.isInteger(dump) && dumps[dump! - 1]) return readDump(dumps[dump! - 1], options);
  const stages = dumps.slice(0, 12).map(({ stage }, i) => `${i + 1}: ${stage.slice(0, 20)}`);
  const list = `the text holds ${length} dump${length > 1 ? "s" : ""} (${stages.join(", ")}${length > 12 ? ", …" : ""})`;
  if (dump !== undefined) throw usageError(`there is no dump ${dump}: ${list}`);
  throw new NirError("input", `${list}; pick one with the dump option (--dump N)`, { line: dumps[1].line, column: 1 });
}

/** Reads every dump of a log, in order. */
export function parseAll(text: string, options?: Omit<ParseOptions, "dump">): Shader[] {
  if (options && typeof options === "object") checkOptionRules(options, { onWarning: "function" });
  return findDumps(text).map((dump) => readDump(dump, options));
}
