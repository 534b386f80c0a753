// Puts values into SSA form where the IR has paths that the module lacks, or joins them in more steps.
import {
  addPhiSrc,
  type BitSize,
  type Block,
  beforeSrc,
  blockOrder,
  cloneInstr,
  type Def,
  type Dominance,
  dominatorTree,
  Flag,
  insertPhi,
  nextNode,
  prevNode,
  type Src,
  setFlags,
  setSrc,
  srcBlock,
  uses,
} from "@nir/core";
import type { Body } from "../body/body.js";

/** Something that has a value at the end of some blocks. None of them is in a loop that a search can enter from outside. */
export interface Joined {
  /** The search adds what it finds; `undefined` is for a block that nothing reaches. */
  readonly values: Map<Block, Def | undefined>;
  readonly numComponents: number;
  readonly bitSize: BitSize;
  /** The flags of the phis that are made. */
  readonly flags: number;
}

/** A value does not change within a loop that is entered after it is set, so back edges are of no account. */
function forwardPreds(block: Block): readonly Block[] {
  const { owner } = block.list;
  return owner?.kind === "loop" && owner.body.first === block ? [prevNode(owner)] : block.preds;
}

function merge(r: Body, joined: Joined, block: Block, preds: readonly Block[]): Def | undefined {
  const { values, numComponents, bitSize, flags } = joined;
  let same: Def | undefined;
  for (const pred of preds) {
    const def = values.get(pred);
    if (!same) same = def;
    else if (def && def !== same) {
      const phi = insertPhi(block, numComponents, bitSize);
      if (flags) setFlags(phi, flags);
      for (const from of preds) addPhiSrc(phi, from, values.get(from) ?? r.undef(numComponents, bitSize));
      return phi;
    }
  }
  return same;
}

/** The value at the end of a block, with phis made as needed. The search stops where `known` gives a value. */
export function valueAt(r: Body, joined: Joined, start: Block, known: (block: Block) => Def | undefined): Def {
  const { values, numComponents, bitSize } = joined;
  const stack = [start];
  while (stack.length) {
    const depth = stack.length;
    const block = stack[depth - 1];
    if (!values.has(block)) {
      const def = known(block);
      if (def) values.set(block, def);
      else {
        const preds = forwardPreds(block);
        for (const pred of preds) if (!values.has(pred)) stack.push(pred);
        if (stack.length > depth) continue;
        values.set(block, merge(r, joined, block, preds));
      }
    }
    stack.pop();
  }
  return values.get(start) ?? r.undef(numComponents, bitSize);
}

/** The end of the innermost construct around `block` that dominates `user`, after which a value stays as it is. */
function firstJoin(tree: Pick<Dominance, "dominates">, block: Block, user: Block): Block {
  for (let node = block.list.owner!; node.kind !== "function"; node = node.list.owner!) {
    if (tree.dominates(nextNode(node), user)) return nextNode(node);
  }
  return user;
}

/**
 * Makes every value dominate its uses. In the IR, the cases of a switch can all be skipped and a `terminate` goes on,
 * so that a value may need a phi, with an undefined source on the paths that are never taken. A deref is made again.
 */
export function repairDominance(r: Body): void {
  const tree = dominatorTree(r.fn);
  const order = blockOrder(r.fn);
  const joins = new Map<Def, Joined>();
  const work: Src[] = [];
  for (const def of r.escaped) for (const use of uses(r.ssa.resolve(def))) work.push(use);
  for (let use = work.pop(); use; use = work.pop()) {
    const { def } = use;
    const { block, numComponents, bitSize } = def;
    if (tree.dominates(block, srcBlock(use))) continue;
    if (def.kind === "deref") {
      r.m.spend(1);
      const copy = cloneInstr(def, beforeSrc(use));
      setSrc(use, copy);
      work.push(...copy.srcs);
      continue;
    }
    const flags = def.flags & (Flag.relaxedPrecision | Flag.nonUniform);
    if (!joins.has(def)) joins.set(def, { values: new Map([[block, def]]), numComponents, bitSize, flags });
    const joined = valueAt(r, joins.get(def)!, firstJoin(tree, block, srcBlock(use)), (other) => {
      if (order.indexOf(other) < order.indexOf(block)) return r.undef(numComponents, bitSize);
      return tree.isReachable(other) && tree.dominates(block, other) ? def : undefined;
    });
    if (joined.kind === "undef") r.m.fail("a value of this function is used where its definition cannot have run");
    setSrc(use, joined);
  }
}
