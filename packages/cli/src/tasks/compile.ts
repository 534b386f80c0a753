import { compile } from "@nir/compiler";
import { describeOrigin, NirError } from "@nir/core";
import type { Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { compileOptions } from "../command-line/compile-request.js";
import { contentOf, keptFormat, loadBytes, namingLines } from "../files/load.js";
import { type Plan, plannedOutputs } from "../files/plan.js";
import { displayName } from "../files/read.js";
import { warningsInto } from "../files/warnings.js";
import type { Timings } from "../passes/timings.js";
import { tracer } from "../passes/trace.js";

/** What `nir opt` does to each file. */
export async function prepare(args: Arguments): Promise<Performer<Plan, Timings>> {
  const options = await compileOptions(args);
  const trace = tracer(args, options);
  const copiesUnsupported = args.has("copy-unsupported");
  // With every field already there, each file's options have one shape, which keeps the code that reads them fast.
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const shared = { ...given, to: undefined, fileName: undefined, runner: undefined, onWarning: undefined };
  return (plan, outcome) => {
    const bytes = loadBytes(plan.path, options.targetEnv);
    const input = contentOf(bytes);
    const kept = keptFormat(input, plan.path);
    const to = plan.to ?? kept;
    const fileName = displayName(plan.path);
    const onWarning = warningsInto(outcome, plan.path);
    const runner = trace(outcome, plan.path);
    try {
      const result = namingLines([input], ([given], isRetry) =>
        compile(given, isRetry ? { ...shared, to, fileName } : { ...shared, to, fileName, runner, onWarning }),
      );
      outcome.outputs = plannedOutputs(plan, result);
      outcome.result = runner?.timings;
    } catch (error) {
      const copy = plan.copy ?? (to === kept ? plan.output : undefined);
      if (!copiesUnsupported || !copy || !(error instanceof NirError) || error.kind !== "unsupported") throw error;
      const { origin } = error.location;
      onWarning(`copied unchanged: ${origin ? `${describeOrigin(origin)}: ` : ""}${error.reason}`);
      outcome.outputs = [{ path: copy, data: bytes }];
    }
  };
}
