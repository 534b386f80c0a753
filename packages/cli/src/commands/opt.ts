import { BATCH_OPTIONS, runBatch } from "../batch/batch.js";
import type { Arguments } from "../command-line/arguments.js";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS } from "../command-line/compile-options.js";
import { expandInputs } from "../files/inputs.js";
import { type Plan, planOutputs } from "../files/plan.js";
import { STANDARD_STREAM } from "../files/write.js";
import { type Timings, TimingTotals } from "../passes/timings.js";

/** The options that the task `optimize` serves. */
const PLAIN_OPTIONS = ["optimize", "optimize-size", "output", "to", "entry", "strip-names", "strip-locations", "jobs"];

/** Whether every job takes a file that is named as SPIR-V through at most one optimiser, and writes SPIR-V. */
function isPlainOptimisation({ options }: Arguments, plans: readonly Plan[]): boolean {
  return (
    options.every(({ name }) => PLAIN_OPTIONS.includes(name)) &&
    options.filter(({ name }) => name.startsWith("optimize")).length <= 1 &&
    plans.every(({ path, to }) => /\.spv$/i.test(path) && (to ?? "spirv") === "spirv")
  );
}

export const command: Command = {
  usage: ["opt INPUT... [-O] [--preset NAME[:OPTIONS]]... [--pass NAME[:key=value,flag]]... [-o FILE|DIR]"],
  description: `
Reads shaders, runs -O, presets and passes in the order given, and writes the result.
The format is --to, else what the extension of -o names, else the input's (GLSL becomes SPIR-V); standard output
gets NIR text. With several inputs or a folder, -o is a folder, and relative paths are kept.`,
  options: {
    output: { short: "o", value: "FILE|DIR", help: "Where to write (default: standard output)" },
    ...COMPILE_OPTIONS,
    "copy-unsupported": { help: "Pass a file that uses something unsupported through unchanged, with a warning" },
    ...BATCH_OPTIONS,
  },
  async run(args) {
    const { files, batch, errors } = expandInputs(args.positionals, args.string("output"));
    const jobs = await planOutputs(files, args, batch);
    const totals = new TimingTotals();
    const status = await runBatch(args, {
      task: isPlainOptimisation(args, jobs) ? "optimize" : "compile",
      jobs,
      errors,
      onlyPrints: jobs.every(({ output, reflection }) => output === STANDARD_STREAM && !reflection),
      collect: (_, timings: Timings) => totals.add(timings),
    });
    if (args.has("time-passes")) totals.print();
    return status;
  },
};
