import { type Block, type Loop, nextNode, prevNode } from "../ir/nodes.js";
import type { ShaderFunction } from "../ir/shader.js";
import { cached, LOOPS } from "./cache.js";
import { type BlockOrder, blockOrder } from "./dominance.js";

/** Which loops hold which blocks. */
export interface LoopNesting {
  /** Every loop; an inner one comes after those around it. */
  readonly loops: readonly Loop[];
  innermost(block: Block): Loop | undefined;
  /** How many loops are around a block. */
  depth(block: Block): number;
  /** Whether a block is in a loop, at any depth. */
  contains(loop: Loop, block: Block): boolean;
}

class Nesting implements LoopNesting {
  readonly loops: Loop[] = [];
  private readonly order: BlockOrder;
  private readonly owners: (Loop | undefined)[] = [];
  private readonly depths: number[] = [];

  constructor(fn: ShaderFunction) {
    this.order = blockOrder(fn);
    const open: Loop[] = [];
    for (const { prev, next } of this.order.blocks) {
      if (prev?.kind === "loop") open.pop();
      this.owners.push(open.at(-1));
      this.depths.push(open.length);
      if (next?.kind !== "loop") continue;
      open.push(next);
      this.loops.push(next);
    }
  }

  innermost(block: Block): Loop | undefined {
    return this.owners[this.order.indexOf(block)];
  }

  depth(block: Block): number {
    return this.depths[this.order.indexOf(block)];
  }

  contains(loop: Loop, block: Block): boolean {
    const index = this.order.indexOf(block);
    return index > this.order.indexOf(prevNode(loop)) && index < this.order.indexOf(nextNode(loop));
  }
}

/** A function's loops, until its control flow changes. */
export function loopNesting(fn: ShaderFunction): LoopNesting {
  return cached(fn, LOOPS, fn.cfVersion, () => new Nesting(fn));
}
