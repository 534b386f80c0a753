import { Body } from "../body/body.js";
import { readParameters } from "../body/calls.js";
import { findPlaces } from "../body/locals.js";
import { bypassFilledLocals } from "../body/tables.js";
import type { Entry, Waiting } from "../entry.js";
import { repairDominance } from "./joins.js";
import { complete, dropLastJumps, Structurer } from "./structure.js";

/** Reads a function's body. Blocks that no branch reaches are left out. */
export function readFunction(entry: Entry, waiting: Waiting): void {
  const { source, fn } = waiting;
  fn.origin = entry.m.lines?.at(source.at);
  const r = entry.m.full?.createBody(entry, fn) ?? new Body(entry, fn);
  if (r.m.simplify) findPlaces(r, source);
  const structurer = new Structurer(r, source);
  const first = structurer.label(r.words[readParameters(r, waiting) + 1]);
  if (first.phis.length) r.m.fail("a function's first block cannot have phis");
  r.b.flags = 0;
  r.m.debug?.enter(r, source);
  complete(structurer.sequence(first));
  dropLastJumps(fn.body, "return");
  r.m.at = source.at;
  r.ssa.finish();
  if (r.escaped.size) repairDominance(r);
  if (r.filled.size) bypassFilledLocals(r);
}
