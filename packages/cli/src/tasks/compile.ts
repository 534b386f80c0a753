import { compile, detectFormat } from "@nir/compiler";
import { NirError } from "@nir/core";
import type { Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { compileOptions } from "../command-line/compile-options.js";
import { loadBytes, warningsInto } from "../files/load.js";
import { type Plan, plannedOutputs } from "../files/plan.js";
import { type Timings, tracer } from "../passes/trace.js";

/** What `nir opt` does to each file. */
export async function prepare(args: Arguments): Promise<Performer<Plan, Timings>> {
  const options = await compileOptions(args);
  const trace = tracer(args, options);
  const copiesUnsupported = args.has("copy-unsupported");
  // With every field already there, each file's options have one shape, which keeps the code that reads them fast.
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const shared = { ...given, to: undefined, runner: undefined, onWarning: undefined };
  return (plan, outcome) => {
    const bytes = loadBytes(plan.path, options.targetEnv);
    const to = plan.to ?? detectFormat(bytes);
    const onWarning = warningsInto(outcome, plan.path);
    const runner = trace(outcome, plan.path);
    try {
      outcome.outputs = plannedOutputs(plan, compile(bytes, { ...shared, to, runner, onWarning }));
      outcome.result = runner?.timings;
    } catch (error) {
      const copy = plan.copy ?? (to === detectFormat(bytes) ? plan.output : undefined);
      if (!copiesUnsupported || !copy || !(error instanceof NirError) || error.kind !== "unsupported") throw error;
      onWarning(`copied unchanged: ${error.reason}`);
      outcome.outputs = [{ path: copy, data: bytes }];
    }
  };
}
