// What the conformance run shares with the fuzzers.
import type { Shader } from "@nir/core";
import fc from "fast-check";
import { programs } from "./generate/program.js";
import { buildShaders } from "./generate/shaders.js";

/** The one or two shaders of a generated program. */
export function generatedShaders(seed: number): Shader[] {
  return fc.sample(programs(), { seed, numRuns: 1 }).flatMap(buildShaders);
}
