import {
  atEnd,
  atStart,
  Builder,
  beforeJump,
  dominatorTree,
  extractList,
  foldContinueList,
  foldJumps,
  insertCf,
  type Loop,
  loopNesting,
  prevNode,
  removeCfNode,
  removeContinueList,
  rewriteFunctions,
  type Shader,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { SsaRepair } from "./repair.js";

/** `loop { a } continue { b }` becomes `loop { if (again) { b }; again = true; a }`. */
function rotate(loop: Loop, repair: SsaRepair): void {
  const again = repair.flag("again");
  repair.spillPhis(loop.body.first);
  repair.spillPhis(loop.continueList!.first);
  const step = extractList(loop.continueList!);
  removeContinueList(loop);
  const b = new Builder(beforeJump(prevNode(loop)));
  b.storeVar(again, false);
  b.cursor = atStart(loop.body.first);
  const node = b.pushIf(b.loadVar(again));
  insertCf(atEnd(node.thenList.last), step);
  b.pop(node);
  b.storeVar(again, true);
}

/** Removes every loop's continue list. Lanes that continued apart still run what it held together. */
export function lowerContinueConstructs(shader: Shader): boolean {
  checkShader(shader);
  return rewriteFunctions(shader, (fn) => {
    let changed = false;
    let repair: SsaRepair | undefined;
    // Inner loops come first, since folding an outer one may delete them.
    const loops = loopNesting(fn)
      .loops.filter((loop) => loop.continueList)
      .reverse();
    const unreachable = new Set(loops.filter((loop) => !dominatorTree(fn).isReachable(loop.body.first)));
    for (const loop of loops) {
      changed = true;
      // There every block counts as dominating every other, so the repair would not see what a rotation breaks.
      if (unreachable.has(loop)) {
        removeCfNode(loop);
        continue;
      }
      foldJumps(loop);
      if (foldContinueList(loop)) continue;
      repair ??= new SsaRepair(fn);
      rotate(loop, repair);
    }
    repair?.finish();
    return changed;
  });
}
