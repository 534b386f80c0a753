import { interpret } from "../interpreter/run.js";
import { compareResults, describeMismatches, type Mismatch } from "../scene/compare.js";
import type { Slot } from "../scene/memory.js";
import { firstBuffer, type Results, type Scene } from "../scene/scene.js";
import { nudgeFloats } from "../spirv/mutate.js";
import { fail, inconclusive, type Outcome, PASS } from "./finding.js";
import { implementationChoice } from "./freedoms.js";
import type { Run, Subject } from "./subject.js";

/** A hash behind a threshold may flip a pixel in one nudged run of ten. Only a real difference pays for them all. */
const NUDGES = 64;
/** Chaotic outputs agree with a nudged run now and then by chance: one stray is allowed for so many that moved. */
const MOVED_PER_STRAY = 16;

const nudgedModules = new WeakMap<Subject, Uint8Array[]>();

/** Whether the mismatches lie where nudging the original's own floats moves its results. */
export function illConditioned(subject: Subject, scene: Scene, mismatches: readonly Mismatch[]): boolean {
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
 * only where the original is undefined or ill-conditioned, or leaves to `another` implementation a choice of its own.
 */
export function judge(
  subject: Subject,
  { trial, scene }: Run,
  results: Results,
  runner: "lavapipe" | "another",
): Outcome {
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
  const choice = runner === "another" && implementationChoice(subject, scene, interpreted, defined);
  if (choice) return inconclusive(`they differ, but it is up to the implementation ${choice}`);
  if (defined.length > 0 && !illConditioned(subject, scene, defined)) {
    return fail(`${label}: ${describeMismatches(defined)}`);
  }
  // A few pixels on an edge leave the rest of a picture as evidence.
  if (mismatches.length * MOVED_PER_STRAY <= written.length) return PASS;
  return inconclusive(defined.length > 0 ? "ill-conditioned" : "they differ in values that are undefined");
}
