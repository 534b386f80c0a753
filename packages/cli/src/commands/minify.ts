import { NirError } from "@nir/core";
import { BATCH_OPTIONS, runBatch } from "../batch/batch.js";
import { Arguments } from "../command-line/arguments.js";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS } from "../command-line/compile-options.js";
import { expandInputs, isWgslName, type Search } from "../files/inputs.js";
import { planOutputs, protectInputs, protectSource } from "../files/plan.js";
import { STANDARD_STREAM } from "../files/write.js";

const WGSL_FILES: Search = { wanted: ".wgsl files", pick: (names) => names.filter(isWgslName) };

export const command: Command = {
  usage: ["minify INPUT... [-o FILE|DIR]"],
  description: `
Checks WGSL, drops what is unused and shortens the rest. Entry points, overrides and the bindings that they use stay.
With several inputs or a folder, -o is a folder, and relative paths are kept.`,
  options: {
    output: { short: "o", value: "FILE|DIR", help: "Where to write (default: standard output)" },
    keep: { value: "NAME", repeats: true, help: "Keep this declaration and its name. May be repeated" },
    "source-map": { help: "Write a source map beside each output" },
    reflect: { ...COMPILE_OPTIONS.reflect, help: "Write the reflection; for several outputs, into a folder" },
    ...BATCH_OPTIONS,
  },
  async run(args) {
    const output = args.string("output");
    const { files, batch, errors } = expandInputs(args.positionals, output, WGSL_FILES);
    const jobs = await planOutputs(files, new Arguments([], [...args.options, { name: "to", value: "wgsl" }]), batch);
    await protectInputs(jobs, "give another file");
    if (output !== undefined) await protectSource(output, "give another file");
    const prints = jobs.some((job) => job.output === STANDARD_STREAM);
    if (prints && args.has("source-map"))
      throw new NirError("usage", "--source-map needs -o, since a map is written beside its output");
    return runBatch(args, { task: "minify", jobs, errors, onlyPrints: prints && !args.has("reflect") });
  },
};
