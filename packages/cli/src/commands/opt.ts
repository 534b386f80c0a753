import { BATCH_OPTIONS, runBatch } from "../batch/batch.js";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS } from "../command-line/compile-options.js";
import { expandInputs } from "../files/inputs.js";
import { planOutputs } from "../files/plan.js";
import { type Timings, TimingTotals } from "../passes/trace.js";

export const command: Command = {
  usage: ["opt INPUT... [-O] [--preset amd[:OPTIONS]] [--pass NAME[:key=value,flag]]... [-o FILE|DIR]"],
  description: `
Reads shaders, runs -O, presets and passes in the order given, and writes the result.
The format is --to, else the extension of -o, else NIR text. With several inputs or a folder, -o is a folder,
relative paths are kept, and each file keeps its format (GLSL becomes SPIR-V) unless --to says otherwise.`,
  options: {
    output: { short: "o", value: "FILE|DIR", help: "Where to write (default: standard output)" },
    ...COMPILE_OPTIONS,
    "copy-unsupported": { help: "Pass a file that uses something unsupported through unchanged, with a warning" },
    ...BATCH_OPTIONS,
  },
  async run(args) {
    const { files, batch, errors } = expandInputs(args.positionals, args.string("output"));
    const totals = new TimingTotals();
    const status = await runBatch(args, {
      task: "compile",
      jobs: planOutputs(files, args, batch),
      errors,
      collect: (_, timings: Timings) => totals.add(timings),
    });
    if (args.has("time-passes")) totals.print();
    return status;
  },
};
