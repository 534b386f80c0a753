import { compile } from "@nir/compiler";
import { describeOrigin, NirError } from "@nir/core";
import type { Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { compileOptions } from "../command-line/compile-request.js";
import { readOptions } from "../command-line/shared-options.js";
import { keptFormat, loadSource, plainSpirv, stripsLocations, withSources } from "../files/load.js";
import { type Plan, plannedOutputs, protectIncludes, protectOrigin } from "../files/plan.js";
import { readBytes } from "../files/read.js";
import { warningsInto } from "../files/warnings.js";
import type { Timings } from "../passes/timings.js";
import { tracer } from "../passes/trace.js";
import { entryPointOutputs } from "./entry-points.js";

/** What `nir opt` does to each file. */
export async function prepare(args: Arguments): Promise<Performer<Plan, Timings>> {
  const options = await compileOptions(args);
  const trace = tracer(args, options);
  const copiesUnsupported = args.has("copy-unsupported");
  // With every field already there, each file's options have one shape, which keeps the code that reads them fast.
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const shared = { ...given, to: undefined, stripLocations: undefined, runner: undefined };
  const common = { ...readOptions(args), targetEnv: options.targetEnv };
  return (plan, outcome) => {
    const reading = { ...common, onInclude: (path: string) => void outcome.included.push(path) };
    const bytes = readBytes(plan.path);
    if (plan.output !== args.string("output")) protectOrigin(plan, bytes);
    const onWarning = warningsInto(outcome, plan.path);
    const source = loadSource(plan.path, { ...reading, onWarning }, bytes);
    const kept = keptFormat(source.format);
    const to = plan.to ?? kept;
    const stripLocations = stripsLocations(source, to, options.stripLocations);
    const runner = trace(outcome, plan.path);
    try {
      const outputs = withSources([source], reading, ([{ content, format, options: own }]) => {
        const all = { ...shared, ...own, to, stripLocations, runner };
        return to === "glsl" && format !== "glsl"
          ? entryPointOutputs(plan, content, all)
          : plannedOutputs(plan, compile(content, all));
      });
      // glslang lists the input too.
      const included = outcome.included.filter((file) => file !== plan.path);
      protectIncludes(outputs, included);
      outcome.outputs = outputs;
      outcome.result = runner?.timings;
    } catch (error) {
      const copy = plan.copy ?? (to === kept ? plan.output : undefined);
      if (!copiesUnsupported || !copy || !(error instanceof NirError) || error.kind !== "unsupported") throw error;
      const data = source.format === "glsl" ? plainSpirv(source, reading) : bytes;
      const { origin } = error.location;
      onWarning(`copied unchanged: ${origin ? `${describeOrigin(origin)}: ` : ""}${error.reason}`);
      outcome.outputs = [{ path: copy, data }];
    }
  };
}
