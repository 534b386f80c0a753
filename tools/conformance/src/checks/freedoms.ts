// What two right implementations may do differently.
import { missesBarrier } from "../interpreter/barriers.js";
import { inputsOf, interpret, readEntry } from "../interpreter/run.js";
import { columnOf, compareResults, type Mismatch } from "../scene/compare.js";
import type { Results, Scene } from "../scene/scene.js";
import type { Subject } from "./subject.js";

const BEYOND_QUADS = /^GroupNonUniform(Vote|Arithmetic|Ballot|Shuffle|ShuffleRelative|Clustered)$/;

/** Whether each mismatch is in a member that changes when the interpreter runs the invocations in reverse. */
function areRaces(subject: Subject, scene: Scene, forward: Results, mismatches: readonly Mismatch[]): boolean {
  const backward = interpret(subject.original, scene, { reverse: true });
  // It faults in one order only.
  if (typeof backward === "string") return true;
  const memberOf = ({ memory, slot }: Mismatch): string => memory.name + columnOf(slot);
  const moved = new Set(compareResults(forward, backward, subject.tolerance).mismatches.map(memberOf));
  return mismatches.every((mismatch) => moved.has(memberOf(mismatch)));
}

/** The freedom that accounts for all of `mismatches`, if one does. `interpreted` is the interpreter's run of the scene. */
export function implementationChoice(
  subject: Subject,
  scene: Scene,
  interpreted: Results,
  mismatches: readonly Mismatch[],
): string | undefined {
  if (mismatches.length === 0) return undefined;
  const { capabilities, decorations } = scene.reflection;
  if (scene.entryPoint.model === "Fragment") {
    if ([...capabilities].some((name) => BEYOND_QUADS.test(name))) return "which fragments share a subgroup";
    if (decorations.has("PointCoord")) return "what the point coordinate of a triangle is";
  } else if (missesBarrier(readEntry(subject.original, scene), inputsOf(scene))) {
    return "what a barrier does that some invocations miss";
  }
  return areRaces(subject, scene, interpreted, mismatches) ? "which invocation wins a race" : undefined;
}
