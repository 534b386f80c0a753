// Hardware keeps one copy of a uniform register for the whole subgroup. While some lanes run a branch or go round a loop,
// the others wait, and a store to such a register also changes what they will find in it.
import {
  type Block,
  BlockMap,
  blockJump,
  blockPhis,
  type CfList,
  type CfNode,
  type Divergence,
  type Loop,
  nextNode,
  type ShaderFunction,
} from "@nir/core";
import type { LiveSets } from "../analysis/flow.js";
import { type NumberSet, union } from "../analysis/sets.js";

/** Whether some lanes may continue a loop while others are still in its body. */
export function continuesApart(loop: Loop, divergence: Divergence): boolean {
  return (loop.continueList ?? loop.body).first.preds.some((pred) => {
    if (blockJump(pred)?.op !== "continue") return false;
    for (let { owner } = pred.list; owner?.kind === "if"; owner = owner.list.owner)
      if (divergence.isNodeDivergent(owner)) return true;
    return false;
  });
}

/** For each block, the values that lanes which wait elsewhere may still need. Either branch of an `if` may run first. */
export function neededByWaitingLanes(fn: ShaderFunction, live: LiveSets, divergence: Divergence): BlockMap<NumberSet> {
  const needed = new BlockMap<NumberSet>(fn);
  const waitingAt = (block: Block): NumberSet => live.withAll(live.liveIn(block), blockPhis(block));

  function visit(list: CfList, waiting: NumberSet): void {
    for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
      if (node.kind === "block") {
        needed.set(node, waiting);
        continue;
      }
      const isDivergent = divergence.isNodeDivergent(node);
      const done = isDivergent ? union(waiting, waitingAt(nextNode(node))) : waiting;
      if (node.kind === "loop") {
        const next = (node.continueList ?? node.body).first;
        visit(node.body, continuesApart(node, divergence) ? union(done, waitingAt(next)) : done);
        if (node.continueList) visit(node.continueList, done);
        continue;
      }
      // Lanes that jump out of the other branch wait where the loop around it says.
      const beside = (other: CfList): NumberSet =>
        isDivergent ? union(blockJump(other.last) ? waiting : done, live.liveIn(other.first)) : waiting;
      visit(node.thenList, beside(node.elseList));
      visit(node.elseList, beside(node.thenList));
    }
  }

  visit(fn.body, 0);
  return needed;
}
