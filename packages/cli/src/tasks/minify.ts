import { dirname, relative, sep } from "node:path";
import { minify } from "@nir/compiler";
import type { Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { ownName } from "../files/inputs.js";
import { loadSource } from "../files/load.js";
import { type Plan, plannedOutputs } from "../files/plan.js";
import { displayName } from "../files/read.js";
import { warningsInto } from "../files/warnings.js";
import { STANDARD_STREAM } from "../files/write.js";

/** What `nir minify` does to each file. */
export function prepare(args: Arguments): Performer<Plan> {
  const options = { keep: args.strings("keep"), sourceMap: args.has("source-map") };
  return (plan, outcome) => {
    const { path, output } = plan;
    const fileName = displayName(path);
    const { code, reflection, map, warnings } = minify(loadSource(path, {}).content, { ...options, fileName });
    for (const { line, column, message } of warnings)
      warningsInto(outcome, path)(`${fileName}:${line}:${column}: ${message}`);
    outcome.outputs = plannedOutputs(plan, { output: code, reflection });
    if (!map) return;
    // A map names its source from its own folder.
    const source = path === STANDARD_STREAM ? ownName(path) : relative(dirname(output), path).replaceAll(sep, "/");
    outcome.outputs.push({ path: `${output}.map`, data: JSON.stringify({ ...map, sources: [source] }) });
  };
}
