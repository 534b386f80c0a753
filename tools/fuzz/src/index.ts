// What the conformance run shares with the fuzzers.
import type { Shader } from "@nir/core";
import fc from "fast-check";
import { programs } from "./generate/program.js";
import { buildShaders } from "./generate/shaders.js";

/** The shaders of `count` generated programs, of which some have two. */
export function* generatedShaders(seed: number, count: number): Generator<Shader> {
  for (let i = 0; i < count; i++) {
    for (const program of fc.sample(programs(), { seed: seed + i, numRuns: 1 })) yield* buildShaders(program);
  }
}
