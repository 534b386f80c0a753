import { NirError } from "@nir/core";
import { BATCH_OPTIONS, runBatch } from "../batch/batch.js";
import type { Arguments } from "../command-line/arguments.js";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS } from "../command-line/compile-options.js";
import { IDLE_OPTIONS, SPIRV_OPT_OPTIONS } from "../command-line/spirv-opt.js";
import { expandInputs, glslStage } from "../files/inputs.js";
import { type Plan, planOutputs } from "../files/plan.js";
import { displayName } from "../files/read.js";
import { STANDARD_STREAM, writeOutputs } from "../files/write.js";
import { type Timings, TimingTotals } from "../passes/timings.js";

/** The options that the task `optimize` serves. */
const PLAIN_OPTIONS = [
  ...[
    "optimize",
    "optimize-size",
    "legalize-hlsl",
    "output",
    "to",
    "entry",
    "jobs",
    "depfile",
    "depfile-target",
    "watch",
  ],
  ...["strip-debug", "strip-names", "strip-locations", "strip-nonsemantic"],
  ...Object.keys(IDLE_OPTIONS),
];

/** Whether every job takes a file that is named as SPIR-V through at most one optimiser, and writes SPIR-V. */
function isPlainOptimisation({ options }: Arguments, plans: readonly Plan[]): boolean {
  return (
    options.every(({ name }) => PLAIN_OPTIONS.includes(name)) &&
    options.filter(({ name }) => name.startsWith("optimize")).length <= 1 &&
    plans.every(({ path, to }) => /\.spv$/i.test(path) && (to ?? "spirv") === "spirv")
  );
}

function checkOptions(args: Arguments): void {
  const preserving = args.options.find(({ name }) => name.startsWith("preserve-"));
  if (preserving && args.has("remove-unused"))
    throw new NirError("usage", `--${preserving.name} keeps what --remove-unused removes; give only one`);
  if (args.has("depfile-target") && !args.has("depfile"))
    throw new NirError("usage", "--depfile-target needs --depfile");
  const depfile = args.string("depfile");
  // When the file name is forgotten, the option takes the input after it.
  if (depfile !== undefined && (/\.(spv|nir|wgsl|glsl)$/i.test(depfile) || glslStage(depfile)))
    throw new NirError(
      "usage",
      `--depfile is given the name of a shader, ${displayName(depfile)}; nothing was written`,
    );
}

/** The jobs of a command line, and the files that each turned out to need and to make. */
class Build {
  private readonly outcomes = new Map<string, { included: string[]; outputs: string[] }>();
  private readonly shared: readonly string[];

  constructor(private readonly args: Arguments) {
    this.shared = [...args.files, ...args.strings("binding-map")];
  }

  async plan(): Promise<[jobs: Plan[], errors: readonly unknown[]]> {
    const { files, batch, errors } = expandInputs(this.args.positionals, this.args.string("output"));
    return [await planOutputs(files, this.args, batch), errors];
  }

  filesOf({ path }: Plan): string[] {
    return [path, ...(this.outcomes.get(path)?.included ?? []), ...this.shared];
  }

  /** Does some of `all` the jobs. */
  async run(jobs: readonly Plan[], all: readonly Plan[], errors: readonly unknown[] = []): Promise<number> {
    const { args } = this;
    const totals = new TimingTotals();
    const status = await runBatch(args, {
      task: isPlainOptimisation(args, jobs) ? "optimize" : "compile",
      jobs,
      errors,
      shared: this.shared,
      onlyPrints: jobs.every(({ output, reflection }) => output === STANDARD_STREAM && !reflection),
      onOutcome: ({ path, output }, { included, outputs }) =>
        this.outcomes.set(path, { included, outputs: outputs.length ? outputs.map((it) => it.path) : [output] }),
      collect: (_, timings: Timings) => totals.add(timings),
    });
    if (args.has("time-passes")) totals.print();
    if (args.has("depfile")) await this.writeDepfile(all);
    return status;
  }

  private async writeDepfile(jobs: readonly Plan[]): Promise<void> {
    const { depfileText } = await import("../files/depfile.js");
    const rules = jobs.map((job) => ({ outputs: this.outcomes.get(job.path)?.outputs ?? [], read: this.filesOf(job) }));
    const named = new Set([...jobs.map(({ path }) => path), ...this.shared]);
    const data = depfileText(rules, named, this.args.string("depfile-target"));
    await writeOutputs(
      [{ path: this.args.string("depfile")!, data }],
      rules.flatMap(({ read }) => read),
    );
  }
}

export const command: Command = {
  usage: ["opt INPUT... [-O] [--preset NAME[:OPTIONS]]... [--pass NAME[:key=value,flag]]... [-o FILE|DIR]"],
  description: `
Reads shaders, runs -O, presets and passes in the order given, and writes the result.
The format is --to, else what the extension of -o names, else the input's (GLSL becomes SPIR-V); standard output
gets NIR text. With several inputs or a folder, -o is a folder, and relative paths are kept.
@FILE stands for the arguments in that file.`,
  options: {
    output: { short: "o", value: "FILE|DIR", help: "Where to write (default: standard output)" },
    ...COMPILE_OPTIONS,
    "copy-unsupported": { help: "Pass a file that uses something unsupported through unchanged, with a warning" },
    ...BATCH_OPTIONS,
    depfile: { value: "FILE", help: "Write rules for make, Ninja or CMake that list the included files" },
    "depfile-target": {
      value: "NAME",
      help: "Give that file one rule, for this target (default: a rule for each output)",
    },
    watch: { help: "Keep running, and redo each file when it or what it includes changes" },
    ...SPIRV_OPT_OPTIONS,
  },
  async run(args) {
    checkOptions(args);
    const build = new Build(args);
    if (args.has("watch")) return (await import("../batch/watch.js")).watch(build);
    const [jobs, errors] = await build.plan();
    return build.run(jobs, jobs, errors);
  },
};
