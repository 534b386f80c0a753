// The dominator tree of the module's own blocks, which grows as they are read. Structured control flow lets each block
// be read after all the forward branches to it, and a back edge changes no dominator, so one pass is enough.
import type { Module } from "../module/module.js";

class Node {
  readonly depth: number;
  /** An ancestor, spaced as in a skew binary list so that any other is a logarithmic number of steps away. */
  readonly skip: Node;
  readonly parent: Node;

  constructor(parent?: Node) {
    this.parent = parent ?? this;
    this.depth = parent ? parent.depth + 1 : 0;
    const isEven = parent && parent.depth - parent.skip.depth === parent.skip.depth - parent.skip.skip.depth;
    this.skip = isEven ? parent.skip.skip : this.parent;
  }
}

function ancestorAt(start: Node, depth: number): Node {
  let node = start;
  while (node.depth > depth) node = node.skip.depth < depth ? node.parent : node.skip;
  return node;
}

function commonAncestor(first: Node, second: Node): Node {
  let a = ancestorAt(first, second.depth);
  let b = ancestorAt(second, first.depth);
  while (a !== b) {
    const isBelow = a.skip !== b.skip;
    a = isBelow ? a.skip : a.parent;
    b = isBelow ? b.skip : b.parent;
  }
  return a;
}

/** Checks the uses in one function. Blocks are named by the ids of their labels. */
export class Dominators {
  private readonly nodes = new Map<number, Node>();
  /** For each block, what dominates all the branches to it so far. */
  private readonly parents = new Map<number, Node>();
  /** The block that is being read. */
  label = 0;
  private node = new Node();

  constructor(private readonly m: Module) {}

  /** Makes a block the place of the uses that follow. */
  enter(label: number): void {
    if (label === this.label) return;
    this.label = label;
    this.node = this.nodes.get(label) ?? new Node(this.parents.get(label) ?? this.node);
    this.nodes.set(label, this.node);
  }

  /** Notes a branch. The phis of `to` use their values at the end of `from`. */
  branch(from: number, to: number): void {
    this.enter(from);
    const known = this.parents.get(to);
    this.parents.set(to, known ? commonAncestor(known, this.node) : this.node);
  }

  /** Refuses an id that is defined in a block which does not dominate this one. */
  check(id: number): void {
    const home = this.m.homes[id];
    if (!home || home === this.label) return;
    const node = this.nodes.get(home);
    if (!node || ancestorAt(this.node, node.depth) !== node)
      this.m.fail(
        `%${id} is defined in the block %${home}, which does not dominate its use in the block %${this.label}`,
      );
  }
}
