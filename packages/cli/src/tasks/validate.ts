import { readShaders } from "@nir/compiler";
import { validate } from "@nir/core";
import type { Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { readOptions } from "../command-line/shared-options.js";
import { loadSource, withSources } from "../files/load.js";
import { warningsInto } from "../files/warnings.js";

/** What `nir validate` does to each file. */
export function prepare(args: Arguments): Performer {
  const options = readOptions(args);
  return ({ path }, outcome) => {
    const source = loadSource(path, { ...options, onWarning: warningsInto(outcome, path) });
    const shaders = withSources([source], options, ([{ content, options: own }]) => readShaders(content, own));
    for (const shader of shaders) validate(shader);
  };
}
