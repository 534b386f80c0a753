import { countSpirvInstructions, readShaders, type ShaderStats, shaderStats } from "@nir/compiler";
import type { Job, Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { readOptions } from "../command-line/shared-options.js";
import { loadInput, namingLines } from "../files/load.js";
import { displayName } from "../files/read.js";
import { warningsInto } from "../files/warnings.js";

/** The counts for one file. Only SPIR-V has the last two. */
export interface FileStats extends ShaderStats {
  readonly spirvInstructions?: number;
  readonly spirvBytes?: number;
}

/** What `nir stats` does to each file. */
export function prepare(args: Arguments): Performer<Job, FileStats> {
  const options = readOptions(args);
  return ({ path }, outcome) => {
    const input = loadInput(path);
    const named = { ...options, fileName: displayName(path) };
    const stats = namingLines([input], ([given], isRetry) =>
      shaderStats(readShaders(given, isRetry ? named : { ...named, onWarning: warningsInto(outcome, path) })),
    );
    outcome.result =
      typeof input === "string"
        ? stats
        : { ...stats, spirvInstructions: countSpirvInstructions(input), spirvBytes: input.length };
  };
}
