import { join } from "node:path";
import { type PassOptions, pairStages, startsWithPipeline } from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import { type CheckOptions, type CheckResult, check } from "@nir/interp";
import { withShiftsOf } from "../check/shifts.js";
import { checkWritten, checkWrittenPair } from "../check/written.js";
import type { Arguments } from "../command-line/arguments.js";
import type { Command } from "../command-line/command.js";
import {
  concerning,
  INTERPRETER_OPTIONS,
  interpreterInputs,
  loadPairInputs,
  runOptions,
  warnOfUnused,
} from "../command-line/interpreter-options.js";
import { PASS_OPTIONS, readOptions } from "../command-line/shared-options.js";
import { describeFailure, gravest, STATUS } from "../failure.js";
import { expandInputs, inspect, isFolder, refuseStale } from "../files/inputs.js";
import { displayName } from "../files/read.js";
import { type Loaded, loadWithFormat } from "../files/shaders.js";
import { passOptions } from "../passes/requests.js";
import { printable, printableName, printMessage, printOutput } from "../terminal/streams.js";

const VERDICT_STATUS = { same: 0, different: STATUS.input, undecided: STATUS.unsupported };

/** The shaders of two files, matched by stage and, where that is not enough, by name. */
function matched(before: readonly Shader[], after: readonly Shader[], afterPath: string): [Shader, Shader][] {
  if (before.length === 1 && after.length === 1) return [[before[0], after[0]]];
  const left = [...after];
  return before.map((shader) => {
    const { stage, entryPoint } = shader;
    const at = left.findIndex((other) => other.stage === stage && other.entryPoint.name === entryPoint.name);
    if (at >= 0) return [shader, left.splice(at, 1)[0]];
    const reason = `there is no ${stage} entry point named ${JSON.stringify(entryPoint.name)}; --entry picks one`;
    throw new NirError("input", reason, { file: displayName(afterPath) });
  });
}

/** Prints each verdict as it comes, and keeps the count. */
class Report {
  status = 0;
  private readonly counts = { same: 0, different: 0, undecided: 0, failed: 0 };

  constructor(private readonly isBatch: boolean) {}

  add(path: string, result: CheckResult, entry?: Shader): void {
    const names = [
      this.isBatch && displayName(path),
      entry && `${entry.stage} ${printableName(entry.entryPoint.name)}`,
    ];
    printOutput(`${names.map((name) => (name ? `${name}: ` : "")).join("")}${printable(result.summary)}\n`);
    this.counts[result.verdict]++;
    this.status = gravest(this.status, VERDICT_STATUS[result.verdict]);
  }

  /** In a batch, a file that cannot be checked does not stop the others. */
  fail(error: unknown): void {
    if (!this.isBatch) throw error;
    const { status, message } = describeFailure(error);
    printMessage(message);
    this.counts.failed++;
    this.status = gravest(this.status, status);
  }

  finish(): number {
    const counts = Object.entries(this.counts).filter(([, count]) => count);
    if (this.isBatch && counts.length) printOutput(`${counts.map(([name, count]) => `${count} ${name}`).join(", ")}\n`);
    return this.status;
  }
}

function checkLink(args: Arguments, passes: PassOptions, options: CheckOptions): CheckResult {
  const paths = args.positionals;
  if (paths.length !== 2 && (paths.length !== 4 || passes.passes?.length))
    throw new NirError("usage", "--link takes a producer and a consumer, and then passes or another such pair");
  const inputs = loadPairInputs(args, 0, startsWithPipeline(passes));
  const pair = pairStages(inputs[0].shaders, inputs[1].shaders);
  warnOfUnused(pair, options.inputs ?? {});
  return concerning(paths.join(" + "), () => {
    if (paths.length === 2) return checkWrittenPair(pair, inputs, passes, options);
    const after = loadPairInputs(args, 2, false);
    return check(pair, pairStages(after[0].shaders, after[1].shaders), withShiftsOf([...inputs, ...after], options));
  });
}

/** The file under `folder` that was made from the one at `relative`, in whichever format. */
function counterpart(folder: string, relative: string): string {
  const stem = relative.replace(/\.(spv|nir)$/i, "");
  const paths = [relative, `${stem}.spv`, `${stem}.nir`, `${stem}.wgsl`].map((name) => join(folder, name));
  return paths.find((path) => inspect(path)) ?? paths[0];
}

/** Reads the file at `path`, and gives a function that checks one of the shaders of `before` against its match there. */
function checkAgainst(
  before: Loaded,
  path: string,
  args: Arguments,
  options: CheckOptions,
): (index: number) => CheckResult {
  const after = loadWithFormat(path, readOptions(args));
  const pairs = matched(before.shaders, after.shaders, path);
  return (index) => check(...pairs[index], withShiftsOf([before, after], options));
}

function checkFiles(args: Arguments, passes: PassOptions, options: CheckOptions): number {
  const paths = args.positionals;
  const hasPasses = Boolean(passes.passes?.length);
  if (paths.length === 2 && hasPasses)
    throw new NirError(
      "usage",
      "give passes and one input, or two inputs to compare, not both; for two stages, add --link",
    );
  if (paths.length > 2 && !hasPasses) throw new NirError("usage", `check compares two inputs, not ${paths.length}`);
  const after = paths.length === 2 ? paths[1] : undefined;
  if (after !== undefined && isFolder(after) !== isFolder(paths[0]) && inspect(after) && inspect(paths[0]))
    throw new NirError("usage", "check compares two files or two folders, not one of each");
  const { files, batch, errors } = expandInputs(after === undefined ? paths : [paths[0]]);
  const report = new Report(batch);
  for (const error of errors) report.fail(error);
  for (const { path, relative, isFound } of files) {
    try {
      refuseStale({ path, isFound });
      const input = loadWithFormat(path, { ...readOptions(args), simplify: startsWithPipeline(passes) });
      const { shaders } = input;
      if (!batch) warnOfUnused(shaders, options.inputs ?? {});
      const other = after !== undefined && batch ? counterpart(after, relative) : after;
      if (other !== undefined) refuseStale({ path: other, isFound });
      const checkEntry =
        other === undefined
          ? concerning(path, () => checkWritten(input, passes, options))
          : checkAgainst(input, other, args, options);
      for (const [i, shader] of shaders.entries()) {
        const result = concerning(path, () => checkEntry(i));
        report.add(path, result, shaders.length > 1 ? shader : undefined);
      }
    } catch (error) {
      report.fail(error);
    }
  }
  return report.finish();
}

export const command: Command = {
  usage: [
    "check BEFORE AFTER",
    "check INPUT... [-O] [--preset NAME[:OPTIONS]]... [--pass NAME[:key=value,flag]]...",
    "check --link PRODUCER CONSUMER [-O] [--pass NAME[:key=value,flag]]...",
    "check --link PRODUCER CONSUMER PRODUCER_AFTER CONSUMER_AFTER",
  ],
  description: `
Runs two shaders, or one before and after some passes, on the same inputs. A folder means its shaders.
The inputs are seeded, and then steered towards the code that they missed. The verdict lists what was not reached.
What the passes make is written in the input's format and read again, so the writer is checked too.
On a difference it names the pass or the writer, the lane, the output and both values, and prints inputs for \`nir run\`.
Exits with 0 if they are the same, 1 if they differ, and 3 if the trials did not reach all the code in which they differ.`,
  options: {
    ...PASS_OPTIONS,
    link: { help: "Feed a producer's outputs to its consumer, and run passes on both" },
    exact: { help: "Compare floats bit for bit" },
    trials: { value: "N", help: "How many seeded sets of inputs to try; from 8, steered ones are added (default: 16)" },
    "no-coverage": { help: "Neither steer nor measure coverage, so that unreached code does not make it undecided" },
    "each-pass": { help: "Check after every pass, even if the end result is the same" },
    ...INTERPRETER_OPTIONS,
  },
  async run(args) {
    const passes = await passOptions(args);
    if (args.has("each-pass") && !passes.passes.length) throw new NirError("usage", "--each-pass needs passes to run");
    const options = {
      ...runOptions(args),
      inputs: interpreterInputs(args),
      exact: args.has("exact"),
      coverage: !args.has("no-coverage"),
      seed: args.integer("seed", 0, 2 ** 32 - 1),
      trials: args.integer("trials", 1, 1_000_000),
      ...(args.has("each-pass") && { eachPass: true }),
    };
    if (!args.has("link")) return checkFiles(args, passes, options);
    const report = new Report(false);
    report.add("", checkLink(args, passes, options));
    return report.finish();
  },
};
