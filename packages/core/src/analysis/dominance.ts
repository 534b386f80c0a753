import { type Block, nextBlock } from "../ir/nodes.js";
import type { ShaderFunction } from "../ir/shader.js";
import { BLOCK_ORDER, cached, DOMINANCE, DOMINATOR_TREE } from "./cache.js";

/** A function's blocks in the order of the text, in which a block comes after all that dominate it. */
export interface BlockOrder {
  /** The end block is last. */
  readonly blocks: readonly Block[];
  indexOf(block: Block): number;
}

class Order implements BlockOrder {
  readonly blocks: Block[] = [];
  private readonly indices: number[];

  constructor(fn: ShaderFunction) {
    this.indices = new Array(fn.numBlockIds).fill(-1);
    for (let block: Block | undefined = fn.body.first; block; block = nextBlock(block)) {
      this.indices[block.id] = this.blocks.push(block) - 1;
    }
    this.indices[fn.endBlock.id] = this.blocks.push(fn.endBlock) - 1;
  }

  indexOf(block: Block): number {
    return this.indices[block.id] ?? -1;
  }
}

/** The order of a function's blocks, until its control flow changes. */
export function blockOrder(fn: ShaderFunction): BlockOrder {
  return cached(fn, BLOCK_ORDER, fn.cfVersion, () => new Order(fn));
}

/** Which blocks lie on every path to which. */
export interface Dominance {
  /** Whether a path from the function's start leads to the block. */
  isReachable(block: Block): boolean;
  /** Whether every path to `b` goes through `a`. A block dominates itself, and every block an unreachable one. */
  dominates(a: Block, b: Block): boolean;
  /** The nearest other block that dominates it; none for the first block or an unreachable one. */
  immediateDominator(block: Block): Block | undefined;
  /** The nearest block that dominates both. */
  commonDominator(a: Block, b: Block): Block;
  /** The blocks where paths from this one first meet paths that avoid it. */
  frontier(block: Block): readonly Block[];
}

/** Answers only `dominates`, which is all that the validator needs, so that its users do not bundle the other queries. */
export class DominatorTree {
  protected readonly order: BlockOrder;
  /** By position in the order; -1 for an unreachable block. */
  protected readonly parents: number[];
  /** A subtree takes the numbers from its root's `starts` to just before `starts + sizes`. */
  private readonly starts: number[];
  private readonly sizes: number[];

  constructor(fn: ShaderFunction) {
    this.order = blockOrder(fn);
    const { blocks } = this.order;
    const count = blocks.length;
    const parents: number[] = new Array(count).fill(-1);
    this.parents = parents;
    parents[0] = 0;
    const climbed: number[] = new Array(count).fill(0);
    // Structured control flow is reducible, so back edges change nothing and one pass is enough.
    for (let i = 1; i < count; i++) {
      const { preds } = blocks[i];
      for (let p = 0; p < preds.length; p++) {
        let pred = this.order.indexOf(preds[p]);
        if (pred >= i || pred < 0 || parents[pred] < 0) continue;
        // What an earlier predecessor's climb passed is already below the answer, so no block is climbed twice.
        for (; pred > parents[i] && parents[i] >= 0 && climbed[pred] !== i; pred = parents[pred]) climbed[pred] = i;
        if (parents[i] < 0) parents[i] = pred;
        else if (pred < parents[i]) parents[i] = this.meet(parents[i], pred);
      }
    }
    const sizes: number[] = new Array(count).fill(1);
    const starts: number[] = new Array(count).fill(0);
    const taken: number[] = new Array(count).fill(1);
    for (let i = count - 1; i > 0; i--) if (parents[i] >= 0) sizes[parents[i]] += sizes[i];
    for (let i = 1; i < count; i++) {
      const parent = parents[i];
      if (parent < 0) continue;
      starts[i] = starts[parent] + taken[parent];
      taken[parent] += sizes[i];
    }
    this.sizes = sizes;
    this.starts = starts;
  }

  protected meet(first: number, second: number): number {
    let a = first;
    let b = second;
    while (a !== b) {
      if (a > b) a = this.parents[a];
      else b = this.parents[b];
    }
    return a;
  }

  isReachable(block: Block): boolean {
    return this.parents[this.order.indexOf(block)] >= 0;
  }

  dominates(a: Block, b: Block): boolean {
    if (a === b) return true;
    const i = this.order.indexOf(a);
    const j = this.order.indexOf(b);
    if (this.parents[j] < 0) return true;
    const offset = this.starts[j] - this.starts[i];
    return this.parents[i] >= 0 && offset >= 0 && offset < this.sizes[i];
  }
}

class DominanceQueries extends DominatorTree implements Dominance {
  private frontiers: Block[][] | undefined = undefined;

  immediateDominator(block: Block): Block | undefined {
    const i = this.order.indexOf(block);
    return i > 0 && this.parents[i] >= 0 ? this.order.blocks[this.parents[i]] : undefined;
  }

  commonDominator(a: Block, b: Block): Block {
    if (!this.isReachable(a)) return b;
    return this.isReachable(b) ? this.order.blocks[this.meet(this.order.indexOf(a), this.order.indexOf(b))] : a;
  }

  frontier(block: Block): readonly Block[] {
    this.frontiers ??= this.findFrontiers();
    return this.frontiers[this.order.indexOf(block)];
  }

  private findFrontiers(): Block[][] {
    const { order, parents } = this;
    const frontiers = order.blocks.map((): Block[] => []);
    for (let i = 1; i < parents.length; i++) {
      const join = order.blocks[i];
      if (join.preds.length < 2) continue;
      for (const pred of join.preds) {
        let at = order.indexOf(pred);
        for (; parents[at] >= 0 && at !== parents[i] && frontiers[at].at(-1) !== join; at = parents[at])
          frontiers[at].push(join);
      }
    }
    return frontiers;
  }
}

/** A function's dominance, until its control flow changes. */
export function dominance(fn: ShaderFunction): Dominance {
  return cached(fn, DOMINANCE, fn.cfVersion, () => new DominanceQueries(fn));
}

/** The two commonest queries of `dominance`, in a smaller bundle. */
export function dominatorTree(fn: ShaderFunction): Pick<Dominance, "dominates" | "isReachable"> {
  return cached(fn, DOMINATOR_TREE, fn.cfVersion, () => new DominatorTree(fn));
}
