import { limits, NirError, usageError } from "../../errors.js";
import type { Shader, Stage } from "../../ir/shader.js";
import { Scanner, shown } from "./scanner.js";
import { ShaderReader, TOO_LONG } from "./shader.js";

export interface ParseOptions {
  /** Which dump of a log to read, from 1. It is required when there are several. */
  readonly dump?: number;
  /** Told of each guess and of each instruction that is kept without being understood. */
  onWarning?(message: string): void;
}

const STAGES: readonly Stage[] = [
  "vertex",
  "tess_ctrl",
  "tess_eval",
  "geometry",
  "fragment",
  "compute",
  "task",
  "mesh",
];

interface Dump {
  readonly stage: string;
  readonly lineStart: number;
  readonly start: number;
}

/** The text with plain line ends, and the dumps in it. */
function findDumps(input: string, mayBeNone = false): [string, Dump[]] {
  if (typeof input !== "string") throw usageError("NIR text must be a string; decode bytes with TextDecoder");
  if (input.length > limits.inputBytes)
    throw new NirError("input", "the text is longer than 256 MiB, which is the limit");
  const text = input.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const dumps: Dump[] = [];
  for (const found of text.matchAll(/(?<!\S)shader:[^\S\n]*(MESA_SHADER_)?(\w+)(?=[^\S\n]*(?:$|\/\/))[^\n]*/gm)) {
    const start = found.index;
    const lineStart = text.lastIndexOf("\n", start) + 1;
    const prefix = text.slice(lineStart, start).trim();
    const stage = found[2].toLowerCase();
    if (found[1] ? !/(?:^|\s)\/\//.test(prefix) : !prefix && STAGES.includes(stage as Stage))
      dumps.push({ stage, lineStart, start });
  }
  if (dumps.length || mayBeNone) return [text, dumps];
  throw new NirError("input", 'this is not NIR text: it has no line such as "shader: MESA_SHADER_FRAGMENT"', {
    line: 1,
    column: 1,
  });
}

/** Counts what look like instructions, to refuse too many before any is built. */
function isTooLong(text: string): boolean {
  const instruction = /^[ \t]*(?![ \t])(?:@|call |[\w %\t]{1,80}=)/gm;
  let count = 0;
  if (text.length > 2 * limits.instructions) while (count <= limits.instructions && instruction.test(text)) count++;
  return count > limits.instructions;
}

function readDump(text: string, dumps: readonly Dump[], index: number, options: ParseOptions | undefined): Shader {
  const { stage, lineStart, start } = dumps[index];
  const end = dumps[index + 1]?.lineStart ?? text.length;
  const s = new Scanner(text, start, end, text.slice(lineStart, start).trimEnd(), options?.onWarning);
  if (!STAGES.includes(stage as Stage)) {
    const exists = /^(?:kernel|raygen|any_hit|closest_hit|miss|intersection|callable)$/.test(stage);
    s.fail(
      exists ? `${stage} shaders are not supported` : `there is no stage ${shown(stage)}`,
      start,
      exists ? "unsupported" : "input",
    );
  }
  if (isTooLong(text.slice(start, end))) s.fail(TOO_LONG, start);
  return new ShaderReader(s, stage as Stage).read();
}

/**
 * Reads a shader from what `print` or Mesa wrote, with or without a log around it. The result is valid; a text that
 * is not gets an input error with its line and column.
 */
export function parse(text: string, options?: ParseOptions): Shader {
  const [clean, dumps] = findDumps(text);
  const dump = options?.dump ?? (dumps.length === 1 ? 1 : undefined);
  if (dump === undefined || !Number.isInteger(dump) || !dumps[dump - 1]) {
    const stages = dumps.slice(0, 12).map(({ stage }, i) => `${i + 1}: ${stage.slice(0, 20)}`);
    const list = `${dumps.length} dump${dumps.length > 1 ? "s" : ""} (${stages.join(", ")}${dumps.length > 12 ? ", …" : ""})`;
    if (dump !== undefined) throw usageError(`there is no dump ${dump}: the text holds ${list}`);
    new Scanner(clean, 0, 0, "").fail(
      `the text holds ${list}; pick one with the dump option (--dump N)`,
      dumps[1].start,
    );
  }
  return readDump(clean, dumps, dump! - 1, options);
}

/** Reads every dump of a log, in order. */
export function parseAll(text: string, options?: Omit<ParseOptions, "dump">): Shader[] {
  const [clean, dumps] = findDumps(text);
  return dumps.map((_, index) => readDump(clean, dumps, index, options));
}

/** The number of dumps in a log, found without reading them. It is 0 for text that is not NIR. */
export function countDumps(text: string): number {
  return findDumps(text, true)[1].length;
}
