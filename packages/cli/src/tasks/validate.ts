import { validate } from "@nir/core";
import type { Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { readOptions } from "../command-line/shared-options.js";
import { loadShaders } from "../files/shaders.js";
import { warningsInto } from "../files/warnings.js";

/** What `nir validate` does to each file. */
export function prepare(args: Arguments): Performer {
  const options = { ...readOptions(args), mayBeEmpty: true };
  return ({ path }, outcome) => {
    for (const shader of loadShaders(path, { ...options, onWarning: warningsInto(outcome, path) })) validate(shader);
  };
}
