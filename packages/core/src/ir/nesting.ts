// The limit on nesting. Every edit that deepens control flow comes through here, so whatever exists can be printed,
// read back and walked recursively.
import { limits, NirError } from "../errors.js";
import { type CfList, enclosingLoop } from "./nodes.js";

/** Whether a list has room for an if or a loop. A loop's exit test is no level in SPIR-V, so an `if` may be one over. */
export function canNest(list: CfList, kind: "if" | "loop"): boolean {
  const room = limits.controlFlowDepth - list.depth;
  return room > 0 || (room === 0 && kind === "if" && enclosingLoop(list.first) !== undefined);
}

export function tooDeep(): string {
  return `control flow is nested more than ${limits.controlFlowDepth} deep, which is the limit`;
}

/** The depth of the lists of an if or a loop that stands in `list`. Throws an input error if there is no room. */
export function depthInside(list: CfList, kind: "if" | "loop"): number {
  if (!canNest(list, kind)) throw new NirError("input", tooDeep());
  const { fn } = list.first;
  if (fn.deepest <= list.depth) fn.deepest = list.depth + 1;
  return list.depth + 1;
}
