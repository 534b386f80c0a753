// WGSL judges uniformity by the form of the code, and two things that the optimiser does can make a barrier that was
// accepted look non-uniform. Both are undone here.
import {
  before,
  canReorder,
  type Def,
  foldJumps,
  type Instr,
  instrs,
  type Loop,
  type LoopNesting,
  loopNesting,
  moveInstr,
  type Shader,
  srcBlock,
  uses,
} from "@nir/core";
import { computeUniformity, needsUniformity } from "../emit/uniformity.js";

/** A value from a loop that lanes leave apart is not uniform after it, though the same value computed anew would be. */
function hoistEscaping(loop: Loop, nesting: LoopNesting): void {
  const invariant = new Set<Instr>();
  for (const instr of instrs(loop.body)) {
    if (canReorder(instr) && instr.srcs.every(({ def }) => invariant.has(def) || !nesting.contains(loop, def.block)))
      invariant.add(instr);
  }
  const escapes = (instr: Instr): boolean => uses(instr as Def).some((use) => !nesting.contains(loop, srcBlock(use)));
  const needed = new Set([...invariant].filter(escapes));
  for (const instr of needed) for (const { def } of instr.srcs) if (invariant.has(def)) needed.add(def);
  // Nothing that can be reordered faults in WGSL, so it may run where it would not have.
  for (const instr of invariant) if (needed.has(instr)) moveInstr(instr, before(loop));
}

/** Rearranges a shader, if that is needed for WGSL to see that its barriers are reached in uniform control flow. */
export function keepBarriersUniform(shader: Shader): void {
  const barriers = shader.stage === "compute" ? instrs(shader).filter(needsUniformity) : [];
  if (!barriers.length) return;
  const uniformity = computeUniformity(shader);
  if (!barriers.some((it) => uniformity.varies(it))) return;
  for (const fn of shader.functions) {
    // What was moved out from beside a branch that returns goes back, so that no other return lies before it.
    foldJumps(fn);
    const nesting = loopNesting(fn);
    for (const loop of nesting.loops) hoistEscaping(loop, nesting);
  }
}
