import { countSpirvInstructions, readShaders, type ShaderStats, shaderStats, writeShaders } from "@nir/compiler";
import type { Job, Performer } from "../batch/job.js";
import type { Arguments } from "../command-line/arguments.js";
import { readOptions } from "../command-line/shared-options.js";
import { loadSource, withSources } from "../files/load.js";
import { warningsInto } from "../files/warnings.js";

/** The counts for one file. Only SPIR-V, and GLSL by what it compiles to, has the last two. */
export interface FileStats extends ShaderStats {
  readonly spirvInstructions?: number;
  readonly spirvBytes?: number;
}

/** What `nir stats` does to each file. */
export function prepare(args: Arguments): Performer<Job, FileStats> {
  const options = readOptions(args);
  return ({ path }, outcome) => {
    const source = loadSource(path, { ...options, onWarning: warningsInto(outcome, path) });
    outcome.result = withSources([source], options, ([{ content, format, options: own }]) => {
      const shaders = readShaders(content, own);
      const stats = shaderStats(shaders);
      const spirv =
        format === "spirv"
          ? content
          : format === "glsl" && writeShaders(shaders, { to: "spirv", stripLocations: true }).output;
      return spirv instanceof Uint8Array
        ? { ...stats, spirvInstructions: countSpirvInstructions(spirv), spirvBytes: spirv.length }
        : stats;
    });
  };
}
