import { interpret } from "../interpreter/run.js";
import { compareResults, describeMismatches, type Mismatch } from "../scene/compare.js";
import type { Slot } from "../scene/memory.js";
import { firstBuffer, type Results, type Scene } from "../scene/scene.js";
import { nudgeFloats } from "../spirv/mutate.js";
import { fail, inconclusive, type Outcome, PASS, summarize } from "./finding.js";
import type { Run, Subject } from "./subject.js";

/** A hash behind a threshold may flip a pixel in one nudged run of ten. Only a real difference pays for them all. */
const NUDGES = 64;
/** Chaotic outputs agree with a nudged run now and then by chance: one stray is allowed for so many that moved. */
const MOVED_PER_STRAY = 16;

const BEYOND_QUADS = /^GroupNonUniform(Vote|Arithmetic|Ballot|Shuffle|ShuffleRelative|Clustered)$/;

const nudgedModules = new WeakMap<Subject, Uint8Array[]>();

/** Whether the mismatches lie where nudging the original's own floats moves its results. */
function illConditioned(subject: Subject, scene: Scene, mismatches: readonly Mismatch[]): boolean {
  const modules = nudgedModules.get(subject) ?? [];
  nudgedModules.set(subject, modules);
  const tolerance = { relative: subject.tolerance.relative / 2, nonFinite: false };
  const moved = new Set<Slot>();
  for (let seed = 0; seed < NUDGES; seed++) {
    modules[seed] ??= nudgeFloats(subject.original, seed);
    const nudged = subject.runOnDriver(modules[seed], scene, "original");
    for (const { slot } of compareResults(subject.reference(scene), nudged, tolerance).mismatches) moved.add(slot);
    const strays = mismatches.filter(({ slot }) => !moved.has(slot)).length;
    if (strays * MOVED_PER_STRAY <= moved.size && 2 * strays < mismatches.length) return true;
  }
  return false;
}

/**
 * Holds `results` against what the original gives on lavapipe. A difference is excused, and the trial inconclusive,
 * only where the original is undefined or ill-conditioned.
 */
export function judge(subject: Subject, { trial, scene }: Run, results: Results): Outcome {
  const reference = subject.reference(scene);
  const label = `trial ${trial.seed}${trial.specialization ? ", specialised" : ""}`;
  if (trial.expected) {
    const wanted = new Map([[firstBuffer(scene.bindings), { bytes: trial.expected }]]);
    const { mismatches } = compareResults(wanted, results, subject.tolerance);
    if (mismatches.length > 0) return fail(`${label}, against expected.json: ${describeMismatches(mismatches)}`);
  }
  const { mismatches, written } = compareResults(reference, results, subject.tolerance);
  if (mismatches.length === 0) return written.length > 0 ? PASS : inconclusive("no defined output");
  if (subject.info.decisive) return fail(`${label}: ${describeMismatches(mismatches)}`);

  const interpreted = interpret(subject.original, scene);
  if (typeof interpreted === "string") return inconclusive("they differ, but the original's behaviour is undefined");
  const defined = mismatches.filter(({ memory, slot }) => !interpreted.get(memory)?.undefinedBytes?.[slot.offset]);
  if (defined.length > 0 && !illConditioned(subject, scene, defined)) {
    return fail(`${label}: ${describeMismatches(defined)}`);
  }
  // A few pixels on an edge leave the rest of a picture as evidence.
  if (mismatches.length * MOVED_PER_STRAY <= written.length) return PASS;
  return inconclusive(defined.length > 0 ? "ill-conditioned" : "they differ in values that are undefined");
}

/** Something in a shader that two right implementations may do differently. */
function runnersChoice({ entryPoint, reflection: { capabilities, decorations, module } }: Scene): string | undefined {
  const has = (pattern: RegExp): boolean => module.instructions.some(({ op }) => pattern.test(op));
  if (entryPoint.model === "Fragment") {
    if ([...capabilities].some((name) => BEYOND_QUADS.test(name))) return "which fragments share a subgroup";
    if (decorations.has("PointCoord")) return "what the point coordinate of a triangle is";
  }
  if (has(/^Atomic/)) return "in what order atomics happen";
  return has(/^ControlBarrier$/) ? "what a barrier does if seeded inputs make some invocations miss it" : undefined;
}

/** Sums up trials that ran on something other than lavapipe through Vulkan, which leaves more room to differ. */
export function summarizeAcrossRunners({ info, runs }: Subject, outcomes: readonly Outcome[]): Outcome {
  const outcome = summarize(outcomes, info.decisive);
  const choice = outcome.status === "fail" && !info.decisive ? runnersChoice(runs[0].scene) : undefined;
  return choice ? inconclusive(`they differ, but it is up to the implementation ${choice}`) : outcome;
}
