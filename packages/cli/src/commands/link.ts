import { link } from "@nir/compiler";
import { NirError } from "@nir/core";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS } from "../command-line/compile-options.js";
import { compileOptions } from "../command-line/compile-request.js";
import { pairEntries, readOptions } from "../command-line/shared-options.js";
import { checkStandardInput, ownName } from "../files/inputs.js";
import { keptFormat, loadSource, stripsLocations, withSources } from "../files/load.js";
import { namesJsonFile, plannedOutputs, planOutputs, protectIncludes } from "../files/plan.js";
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
      help: "WGSL, GLSL: write the reflection of the pipeline, or of each stage into a folder",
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
    const included: string[] = [];
    const reading = {
      ...readOptions(args),
      targetEnv: options.targetEnv,
      onInclude: (path: string) => void included.push(path),
    };
    const sources = paths.map((path, side) =>
      loadSource(path, { ...reading, entry: entries[side], onWarning: warningsInto(messages, path) }),
    );
    try {
      const results = withSources(sources, reading, (both) => {
        const [producer, consumer] = both.map((source, side) => {
          const to = plans[side].to ?? keptFormat(source.format);
          return { ...source.options, to, stripLocations: stripsLocations(source, to, options.stripLocations) };
        });
        return link(both[0].content, both[1].content, { ...options, runner, producer, consumer });
      });
      const producer = merged ? { ...results.producer, reflection: results.reflection } : results.producer;
      const outputs = [...plannedOutputs(plans[0], producer), ...plannedOutputs(plans[1], results.consumer)];
      protectIncludes(outputs, included);
      await writeOutputs(outputs, [...paths, ...args.files, ...args.strings("binding-map"), ...included]);
    } finally {
      if (messages.log !== "") printMessage(messages.log);
    }
    if (runner && args.has("time-passes")) new TimingTotals().add(runner.timings).print();
    return 0;
  },
};
