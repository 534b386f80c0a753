import { countSpirvInstructions, detectFormat, readShaders, type ShaderStats, shaderStats } from "@nir/compiler";
import type { Job, Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { readOptions } from "../command-line/shared-options.js";
import { loadBytes, warningsInto } from "../files/load.js";

/** The counts for one file. Only SPIR-V has the last two. */
export interface FileStats extends ShaderStats {
  readonly spirvInstructions?: number;
  readonly spirvBytes?: number;
}

/** What `nir stats` does to each file. */
export function prepare(args: Arguments): Performer<Job, FileStats> {
  const options = readOptions(args);
  return ({ path }, outcome) => {
    const bytes = loadBytes(path);
    const stats = shaderStats(readShaders(bytes, { ...options, onWarning: warningsInto(outcome, path) }));
    const isSpirv = detectFormat(bytes) === "spirv";
    outcome.result = isSpirv
      ? { ...stats, spirvInstructions: countSpirvInstructions(bytes), spirvBytes: bytes.length }
      : stats;
  };
}
