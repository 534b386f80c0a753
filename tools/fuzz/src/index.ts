// What the conformance run shares with the fuzzers.
import type { Shader } from "@nir/core";
import fc from "fast-check";
import { type Program, type ProgramKind, programs, type SimpleKind } from "./generate/program.js";
import { buildShaders } from "./generate/shaders.js";

export { diceFor } from "./generate/dice.js";
export { GLSL_STAGES, type GlslSample, webglSamples } from "./glsl/index.js";
export { GlslMutator } from "./glsl/mutate.js";
export { goodWgsl } from "./wgsl/index.js";
export { mutateWgsl, tokenize } from "./wgsl/mutate.js";

/** Making an arbitrary costs more than building and optimising what it gives. */
const arbitraries = new Map<string, fc.Arbitrary<Program>>();

/**
 * The one or two shaders of a generated program. A `portable` one leaves out most of what WGSL has no form for, and any
 * leaves out the kinds of statement in `without`.
 */
export function generatedShaders(
  seed: number,
  kinds?: readonly ProgramKind[],
  portable = false,
  without: readonly SimpleKind[] = [],
): Shader[] {
  const arbitrary = arbitraries.get(`${kinds}`) ?? programs(kinds);
  arbitraries.set(`${kinds}`, arbitrary);
  return fc
    .sample(arbitrary, { seed, numRuns: 1 })
    .flatMap((program) => buildShaders({ ...program, portable, without }));
}
