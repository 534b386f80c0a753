import {
  before,
  blockJump,
  type CfNode,
  canEliminate,
  canReorder,
  firstInstr,
  type Instr,
  type Loop,
  type LoopNesting,
  loopNesting,
  moveInstr,
  nextInstr,
  nextNode,
  prevNode,
  requireCore,
  rewriteFunctions,
  type Shader,
} from "@nir/core";
import { isKnown } from "../algebra/values.js";
import { canSpeculate } from "../values/speculation.js";

function hoistFrom(loop: Loop, nesting: LoopNesting): boolean {
  if (loop.body.first.preds.length < 2 || blockJump(prevNode(loop))) return false;
  const cursor = before(loop);
  // A constant moves only with something that uses it.
  const isInvariant = ({ srcs }: Instr): boolean =>
    srcs.every(({ def }) => isKnown(def) || !nesting.contains(loop, def.block));
  let changed = false;
  // Up to its first branch or effect, the body runs whenever the loop is reached.
  let certain = true;
  for (let node: CfNode | undefined = loop.body.first; node; node = nextNode(node)) {
    if (node.kind !== "block") certain = false;
    for (let instr = node.kind === "block" ? firstInstr(node) : undefined, next = instr; instr; instr = next) {
      next = nextInstr(instr);
      if (!canEliminate(instr)) certain = false;
      if (isKnown(instr) || !canReorder(instr) || !isInvariant(instr) || !(certain || canSpeculate(instr))) continue;
      for (const { def } of instr.srcs) if (nesting.contains(loop, def.block)) moveInstr(def, cursor);
      moveInstr(instr, cursor);
      changed = true;
    }
  }
  return changed;
}

/**
 * Moves what every iteration computes alike to before the loop. Code under an `if` stays, as does anything that reads
 * other lanes, and a load that the first iteration might not reach.
 */
export function optLicm(shader: Shader): boolean {
  requireCore(shader, "@nir/opt", "0.1.0");
  return rewriteFunctions(shader, (fn) => {
    if (fn.body.first === fn.body.last) return false;
    const nesting = loopNesting(fn);
    return nesting.loops.toReversed().filter((loop) => hoistFrom(loop, nesting)).length > 0;
  });
}
