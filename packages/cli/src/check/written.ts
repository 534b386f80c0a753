// Checks what passes make of an input as its user gets it: written in the input's format, and read again.
import { type PassOptions, readShaders, runLinkedPasses, runPasses, writeShaders } from "@nir/compiler";
import { clone, NirError, type PassRunner, type Shader, validate } from "@nir/core";
import { type CheckResult, check, checkPasses, type PassCheckOptions, type Subject } from "@nir/interp";
import type { Loaded } from "../files/shaders.js";

const FORMAT_NAMES: Readonly<Record<Loaded["format"], string>> = { spirv: "SPIR-V", nir: "NIR text", wgsl: "WGSL" };

/** Shaders as they came back from a file, or as they were, with a note on why. */
interface Reread extends Loaded {
  readonly note?: string;
}

function reread(shaders: Shader[], format: Loaded["format"]): Reread {
  const name = FORMAT_NAMES[format];
  let output: Uint8Array | string;
  try {
    output = writeShaders(shaders, { to: format }).output;
  } catch (error) {
    if (!(error instanceof NirError) || error.kind !== "unsupported") throw error;
    return { shaders, format, note: `the IR was checked, since ${name} cannot hold the result: ${error.message}` };
  }
  try {
    const back = readShaders(output, format === "nir" ? { dump: "all" } : { from: format });
    if (back.length !== shaders.length || back.some(({ stage }, i) => stage !== shaders[i].stage))
      throw new NirError("input", "it has other entry points");
    for (const shader of back) validate(shader);
    return { shaders: back, format };
  } catch (cause) {
    if (!(cause instanceof NirError)) throw cause;
    throw new NirError("internal", `the ${name} writer's output is invalid: ${cause.message}`, {}, { cause });
  }
}

function blame(result: CheckResult, culprit: string): CheckResult {
  const { message } = result.difference!;
  return { ...result, summary: result.summary.replace(message, () => `${culprit} changes the result: ${message}`) };
}

/** Passes to run on one shader, or on two stages together. */
class Transformation {
  constructor(
    private readonly passes: PassOptions,
    private readonly options: PassCheckOptions,
  ) {}

  private readonly run = (subject: Subject, runner?: PassRunner): void => {
    const passes = { ...this.passes, runner };
    if ("stage" in subject) runPasses(subject, passes);
    else runLinkedPasses(...subject, passes);
  };

  /** Valid copies that the passes have run on. */
  apply(subject: Subject): Shader[] {
    const copies = [subject].flat().map((shader) => clone(shader));
    this.run("stage" in subject ? copies[0] : [copies[0], copies[1]]);
    try {
      for (const copy of copies) validate(copy);
    } catch (error) {
      // This throws an error that names the pass.
      checkPasses(subject, this.run, this.options);
      throw error;
    }
    return copies;
  }

  /**
   * Compares a subject with what came back from `files`, and puts a difference down to the reader, a pass or a writer.
   * `start` is the subject as the passes got it.
   */
  judge(subject: Subject, start: Subject, back: Subject, files: readonly Reread[]): CheckResult {
    const { eachPass, ...options } = this.options;
    let result = check(subject, back, options);
    if (result.difference || eachPass) {
      const read = [start].flat().every((shader) => [subject].flat().includes(shader))
        ? undefined
        : check(subject, start, options);
      const unwritten = checkPasses(start, this.run, this.options);
      if (read?.difference) result = blame(read, "the SPIR-V reader");
      else if (unwritten.difference) result = unwritten;
      else if (result.difference) {
        const names = new Set(files.filter(({ note }) => !note).map(({ format }) => FORMAT_NAMES[format]));
        result = blame(result, `the ${[...names].join(" or ")} writer`);
      }
    }
    const notes = new Set(files.flatMap(({ note }) => note ?? []));
    return { ...result, summary: [result.summary, ...notes].join("\n  ") };
  }
}

/** Runs passes on the shaders of an input and writes them as one file. Gives a function that checks one of them. */
export function checkWritten(
  { shaders, format, simplified = shaders }: Loaded,
  passes: PassOptions,
  options: PassCheckOptions,
): (index: number) => CheckResult {
  const transformation = new Transformation(passes, options);
  const transformed = simplified.flatMap((shader) => transformation.apply(shader));
  const file = reread(transformed, format);
  return (index) => transformation.judge(shaders[index], simplified[index], file.shaders[index], [file]);
}

/** Runs passes on two stages together, writes each in its own format, and checks the pair. */
export function checkWrittenPair(
  pair: readonly [Shader, Shader],
  inputs: readonly Loaded[],
  passes: PassOptions,
  options: PassCheckOptions,
): CheckResult {
  const transformation = new Transformation(passes, options);
  const [producer, consumer] = inputs.map(
    ({ shaders, simplified = shaders }, i) => simplified[shaders.indexOf(pair[i])],
  );
  const start = [producer, consumer] as const;
  const files = transformation.apply(start).map((shader, side) => reread([shader], inputs[side].format));
  return transformation.judge(pair, start, [files[0].shaders[0], files[1].shaders[0]], files);
}
