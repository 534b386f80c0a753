// The commonest job of a build, SPIR-V through -O to SPIR-V, for which half of the compiler need not be loaded.
import { detectFormat, optimizeSpirv } from "@nir/compiler";
import type { Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import type { Plan } from "../files/plan.js";
import { displayName, readBytes } from "../files/read.js";
import { warningsInto } from "../files/warnings.js";
import type { Timings } from "../passes/timings.js";

/** What `nir opt` does to each file, when `optimizeSpirv` takes all the options that were given. */
export function prepare(args: Arguments): Performer<Plan, Timings> {
  const shared = {
    optimize: args.has("optimize-size") ? ("size" as const) : args.has("optimize") || args.has("legalize-hlsl"),
    entry: args.string("entry"),
    stripNames: args.has("strip-names") || args.has("strip-debug"),
    stripNonSemantic: args.has("strip-nonsemantic"),
    stripLocations: args.has("strip-locations"),
  };
  return async (plan, outcome) => {
    const bytes = readBytes(plan.path);
    // Content decides what a file is, whatever its name.
    if (detectFormat(bytes.subarray(0, 4)) !== "spirv") {
      const general = await (await import("./compile.js")).prepare(args);
      return general(plan, outcome);
    }
    const options = { fileName: displayName(plan.path), onWarning: warningsInto(outcome, plan.path), ...shared };
    outcome.outputs = [{ path: plan.output, data: optimizeSpirv(bytes, options).output }];
  };
}
