import { link } from "@nir/compiler";
import { NirError } from "@nir/core";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS } from "../command-line/compile-options.js";
import { compileOptions } from "../command-line/compile-request.js";
import { pairEntries } from "../command-line/shared-options.js";
import { checkStandardInput, ownName } from "../files/inputs.js";
import { keptFormat, loadInput, namingLines } from "../files/load.js";
import { namesJsonFile, plannedOutputs, planOutputs } from "../files/plan.js";
import { displayName } from "../files/read.js";
import { warningsInto } from "../files/warnings.js";
import { writeOutputs } from "../files/write.js";
import { TimingTotals } from "../passes/timings.js";
import { tracer } from "../passes/trace.js";
import { printMessage } from "../terminal/streams.js";

export const command: Command = {
  usage: ["link PRODUCER CONSUMER [-O] [--preset NAME[:OPTIONS]]... [--pass NAME[:key=value,flag]]... [-o DIR]"],
  description: `
Runs passes on two consecutive stages together, and writes each under its own file name, in its own format
unless --to says otherwise. With -O, varyings that the consumer does not read go, with the code behind them.`,
  options: {
    output: { short: "o", value: "DIR", help: "Where to write (default: standard output)" },
    ...COMPILE_OPTIONS,
    reflect: {
      value: "FILE.json|DIR",
      help: "WGSL: write the reflection of the pipeline, or of each stage into a folder",
    },
    entry: { value: "NAME[,NAME]", help: "The entry point of both stages, or of each" },
  },
  async run(args) {
    const paths = args.positionals;
    if (paths.length !== 2)
      throw new NirError("usage", `link takes two inputs, a producer and a consumer, not ${paths.length}`);
    checkStandardInput(paths);
    const inputs = paths.map((path) => ({ path, relative: ownName(path) }));
    const merged = namesJsonFile(args.string("reflect"));
    const plans = await planOutputs(inputs, args, true, merged);
    const options = await compileOptions(args);
    const messages = { log: "" };
    const runner = tracer(args, options)(messages, paths.join(" + "));
    const entries = pairEntries(args);
    const bytes = paths.map((path) => loadInput(path, options.targetEnv));
    const [producer, consumer] = paths.map((path, side) => ({
      fileName: displayName(path),
      entry: entries[side],
      to: plans[side].to ?? keptFormat(bytes[side], path),
      onWarning: warningsInto(messages, path),
    }));
    try {
      const results = namingLines(bytes, ([first, second], isRetry) => {
        const quiet = isRetry ? { onWarning: undefined } : {};
        const sides = { producer: { ...producer, ...quiet }, consumer: { ...consumer, ...quiet } };
        return link(first, second, { ...options, runner: isRetry ? undefined : runner, ...sides });
      });
      await writeOutputs([
        ...plannedOutputs(
          plans[0],
          merged ? { ...results.producer, reflection: results.reflection } : results.producer,
        ),
        ...plannedOutputs(plans[1], results.consumer),
      ]);
    } finally {
      if (messages.log !== "") printMessage(messages.log);
    }
    if (runner && args.has("time-passes")) new TimingTotals().add(runner.timings).print();
    return 0;
  },
};
