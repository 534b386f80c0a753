import { detectFormat, link } from "@nir/compiler";
import { NirError } from "@nir/core";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS, compileOptions } from "../command-line/compile-options.js";
import { pairEntries } from "../command-line/shared-options.js";
import { checkStandardInput, ownName } from "../files/inputs.js";
import { loadBytes, warningsInto } from "../files/load.js";
import { plannedOutputs, planOutputs } from "../files/plan.js";
import { displayName } from "../files/read.js";
import { writeOutputs } from "../files/write.js";
import { TimingTotals, tracer } from "../passes/trace.js";
import { printMessage } from "../terminal/streams.js";

export const command: Command = {
  usage: ["link PRODUCER CONSUMER [-O] [--preset amd[:OPTIONS]] [--pass NAME[:key=value,flag]]... [-o DIR]"],
  description: `
Runs passes on two consecutive stages together, and writes each under its own file name, in its own format
unless --to says otherwise. With -O, varyings that the consumer does not read go, with the code behind them.`,
  options: {
    output: { short: "o", value: "DIR", help: "Where to write (default: standard output)" },
    ...COMPILE_OPTIONS,
    entry: { value: "NAME[,NAME]", help: "The entry point of both stages, or of each" },
  },
  async run(args) {
    const paths = args.positionals;
    if (paths.length !== 2)
      throw new NirError("usage", `link takes two inputs, a producer and a consumer, not ${paths.length}`);
    checkStandardInput(paths);
    const inputs = paths.map((path) => ({ path, relative: ownName(path) }));
    const plans = planOutputs(inputs, args, true);
    const options = await compileOptions(args);
    const messages = { log: "" };
    const runner = tracer(args, options)(messages, paths.join(" + "));
    const entries = pairEntries(args);
    const bytes = paths.map((path) => loadBytes(path, options.targetEnv));
    const [producer, consumer] = paths.map((path, side) => ({
      fileName: displayName(path),
      entry: entries[side],
      to: plans[side].to ?? detectFormat(bytes[side]),
      onWarning: warningsInto(messages, path),
    }));
    try {
      const results = link(bytes[0], bytes[1], { ...options, runner, producer, consumer });
      await writeOutputs([
        ...plannedOutputs(plans[0], results.producer),
        ...plannedOutputs(plans[1], results.consumer),
      ]);
    } finally {
      if (messages.log !== "") printMessage(messages.log);
    }
    if (runner && args.has("time-passes")) new TimingTotals().add(runner.timings).print();
    return 0;
  },
};
