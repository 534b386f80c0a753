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
  rewriteFunctions,
  type Shader,
  uses,
} from "@nir/core";
import { isKnown } from "../algebra/values.js";
import { checkShader } from "../require-core.js";
import { canSpeculate } from "../values/speculation.js";

/**
 * The most components that hoisting may keep in registers throughout a loop. GPUs hand registers out in eights, and each
 * eight more can mean fewer threads to hide the latency of memory.
 */
const MAX_HELD = 8;

function hoistFrom(loop: Loop, nesting: LoopNesting): boolean {
  if (loop.body.first.preds.length < 2 || blockJump(prevNode(loop))) return false;
  const hoisted = new Set<Instr>();
  // A constant moves only with something that uses it.
  const isInvariant = ({ srcs }: Instr): boolean =>
    srcs.every(({ def }) => isKnown(def) || hoisted.has(def) || !nesting.contains(loop, def.block));
  // Up to its first branch or effect, the body runs whenever the loop is reached.
  let certain = true;
  for (let node: CfNode | undefined = loop.body.first; node; node = nextNode(node)) {
    if (node.kind !== "block") certain = false;
    for (let instr = node.kind === "block" ? firstInstr(node) : undefined; instr; instr = nextInstr(instr)) {
      if (!canEliminate(instr)) certain = false;
      if (!isKnown(instr) && canReorder(instr) && isInvariant(instr) && (certain || canSpeculate(instr)))
        hoisted.add(instr);
    }
  }
  let held = 0;
  for (const instr of hoisted)
    if (instr.kind === "alu" && uses(instr).some(({ user }) => !hoisted.has(user as Instr)))
      held += instr.numComponents;
  if (held > MAX_HELD) return false;
  const cursor = before(loop);
  for (const instr of hoisted) {
    for (const { def } of instr.srcs) if (nesting.contains(loop, def.block)) moveInstr(def, cursor);
    moveInstr(instr, cursor);
  }
  return hoisted.size > 0;
}

/**
 * Moves what every iteration computes alike to before the loop. Code under an `if` stays, as does anything that reads
 * other lanes, and a load that the first iteration might not reach. So does everything in a loop where the results would
 * take more than eight registers.
 */
export function optLicm(shader: Shader): boolean {
  checkShader(shader);
  return rewriteFunctions(shader, (fn) => {
    if (fn.body.first === fn.body.last) return false;
    const nesting = loopNesting(fn);
    return nesting.loops.toReversed().filter((loop) => hoistFrom(loop, nesting)).length > 0;
  });
}
