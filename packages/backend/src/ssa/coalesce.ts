// Chooses which phis and phi sources share a register. No edge into a block with phis leaves a block with two successors,
// so a phi's register can be written at the end of each predecessor, and only what is live after the phis is in its way.
import {
  blockOrder,
  blockPhis,
  type Def,
  type Divergence,
  dominance,
  InstrSet,
  instrs,
  loopNesting,
  type PhiInstr,
  type PhiSrc,
  type ShaderFunction,
} from "@nir/core";
import { LiveSets } from "../analysis/flow.js";
import { intersects, type NumberSet, union } from "../analysis/sets.js";
import { isSymbolic } from "../values.js";
import { neededByWaitingLanes } from "./waiting.js";

/** Values that share a register. */
interface Group {
  defs: Def[];
  members: NumberSet;
  /** What is live where any of them is written. */
  conflicts: NumberSet;
}

/** The phi sources that could share their phi's register. Those in inner loops come first, since a copy costs most there. */
function affinities(fn: ShaderFunction, phis: readonly PhiInstr[], divergence: Divergence | undefined): PhiSrc[] {
  const tree = dominance(fn);
  const nesting = loopNesting(fn);
  return phis
    .flatMap((phi) =>
      phi.srcs.filter(
        ({ def, pred }) =>
          tree.isReachable(pred) && !isSymbolic(def) && divergence?.isDivergent(def) === divergence?.isDivergent(phi),
      ),
    )
    .sort((a, b) => nesting.depth(b.pred) - nesting.depth(a.pred));
}

/** A group for each value of `live`, in its order. */
function singletons(fn: ShaderFunction, live: LiveSets, divergence: Divergence | undefined): Group[] {
  const waiting = divergence && neededByWaitingLanes(fn, live, divergence);
  const groups = live.defs.map((def): Group => ({ defs: [def], members: live.with(0, def), conflicts: 0 }));
  for (const block of blockOrder(fn).blocks) {
    const phis = blockPhis(block);
    const besidePhis = live.withAll(live.liveIn(block), phis);
    const here = waiting?.get(block) ?? 0;
    let besideUniformPhis: NumberSet | undefined;
    live.walkBack(block, (instr, liveAfter) => {
      const number = live.numberOf(instr);
      if (number === undefined) return;
      const group = groups[number];
      const isUniform = divergence?.isDivergent(instr as Def) === false;
      if (instr.kind !== "phi") group.conflicts = isUniform ? union(liveAfter, here) : liveAfter;
      else if (!isUniform) group.conflicts = besidePhis;
      else {
        besideUniformPhis ??= block.preds.reduce((set, pred) => union(set, waiting!.get(pred)!), besidePhis);
        group.conflicts = besideUniformPhis;
      }
    });
  }
  return groups;
}

/**
 * Sorts `phis`, and the sources that need no copy, into groups that can each share a register. Given `divergence`, a group
 * is all uniform or all divergent, and a uniform one is right even if the subgroup has one copy of its register.
 */
export function coalesce(fn: ShaderFunction, phis: readonly PhiInstr[], divergence: Divergence | undefined): Def[][] {
  if (!phis.length) return [];
  const pairs = affinities(fn, phis, divergence);
  const sources = new InstrSet(fn);
  for (const { def } of pairs) sources.add(def);
  const live = new LiveSets(fn, instrs(fn).filter((instr) => instr.kind === "phi" || sources.has(instr)) as Def[]);
  const groups = singletons(fn, live, divergence);
  for (const { def, user } of pairs) {
    let large = groups[live.numberOf(def)!];
    let small = groups[live.numberOf(user as Def)!];
    if (large === small || intersects(large.members, small.conflicts) || intersects(small.members, large.conflicts))
      continue;
    if (large.defs.length < small.defs.length) [large, small] = [small, large];
    large.members = union(large.members, small.members);
    large.conflicts = union(large.conflicts, small.conflicts);
    for (const moved of small.defs) {
      large.defs.push(moved);
      groups[live.numberOf(moved)!] = large;
    }
  }
  return [...new Set(groups)].map(({ defs }) => defs).filter((defs) => defs.length > 1 || defs[0].kind === "phi");
}
