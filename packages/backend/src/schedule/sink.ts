import {
  atStart,
  type Block,
  blockOrder,
  type CfList,
  type Def,
  definePass,
  dominance,
  enclosingLoop,
  firstUse,
  type If,
  instrs,
  type Loop,
  loopNesting,
  moveInstr,
  nextUse,
  type PassDescriptor,
  prevNode,
  resolveOptions,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  srcBlock,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { isMovable, MOVE_OPTIONS, type MoveOptions } from "./movable.js";

function sink(fn: ShaderFunction, options: Required<MoveOptions>): boolean {
  const order = blockOrder(fn);
  const nesting = loopNesting(fn);
  const tree = dominance(fn);
  const blockBefore = ({ owner }: CfList): Block => prevNode(owner as If | Loop);

  /** The latest block from which every use is reached, found on the tree of ifs and loops, which is seldom deep. */
  function latestBlock(def: Def): Block | undefined {
    let first = Infinity;
    let last = -1;
    for (let use = firstUse(def); use; use = nextUse(use)) {
      const index = order.indexOf(srcBlock(use));
      first = Math.min(first, index);
      last = Math.max(last, index);
    }
    let block: Block | undefined = order.blocks[first];
    while (block && order.indexOf(block.list.last) < last) block = blockBefore(block.list);
    return block;
  }

  /** The block itself, or the one before the loops in which it would run more often. */
  function inSameLoop(def: Def, latest: Block): Block | undefined {
    const home = nesting.innermost(def.block);
    // Lanes may leave a loop apart, so outside it a uniform source, such as a descriptor, would no longer be uniform.
    if (home && !nesting.contains(home, latest)) return undefined;
    let block = latest;
    for (let loop = nesting.innermost(block); loop !== home; loop = enclosingLoop(loop!)) block = prevNode(loop!);
    return block;
  }

  let changed = false;
  // Backwards, so that an instruction's users have found their places first.
  for (const instr of instrs(fn).reverse()) {
    if (!isMovable(instr, options)) continue;
    const latest = latestBlock(instr);
    const block = latest && inSameLoop(instr, latest);
    if (!block || order.indexOf(block) <= order.indexOf(instr.block) || !tree.dominates(instr.block, block)) continue;
    moveInstr(instr, atStart(block));
    changed = true;
  }
  return changed;
}

/**
 * Moves cheap instructions down to the latest block that leads to all their uses, so that their values are live for less
 * time and a path that does not need them does not run them. Nothing moves into or out of a loop. `optMove` then finds
 * their places within the blocks.
 *
 *     %k = @load_ubo (%buffer, %offset)          if %c {
 *     if %c {                               →        %k = @load_ubo (%buffer, %offset)
 *         fmul %x, %k                                fmul %x, %k
 */
export function optSink(shader: Shader, options?: MoveOptions): boolean {
  checkShader(shader);
  const resolved = resolveOptions(optSinkPass, options);
  return rewriteFunctions(shader, (fn) => sink(fn, resolved));
}

export const optSinkPass: PassDescriptor<MoveOptions> = /* @__PURE__ */ definePass<MoveOptions>({
  name: "opt-sink",
  summary: "Move cheap instructions down to the blocks that use them",
  options: MOVE_OPTIONS,
  run: optSink,
});
