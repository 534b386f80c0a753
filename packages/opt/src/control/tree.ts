import {
  atEnd,
  type Block,
  before,
  blockJump,
  type CfList,
  deleteCf,
  extractCf,
  type If,
  type Loop,
  nextNode,
  rewriteFunctions,
  type Shader,
} from "@nir/core";

/** Changes a node, and perhaps what follows it in its list, but nothing before it. Returns whether it did. */
export type NodeRewrite = (node: If | Loop) => boolean;

function rewriteList(list: CfList | undefined, early: NodeRewrite | undefined, late: NodeRewrite): boolean {
  let changed = false;
  for (let block: Block | undefined = list?.first, node = block && nextNode(block); node; node = nextNode(block!)) {
    // What follows a jump never runs, and no rewrite could put anything in front of it.
    if (blockJump(block!)) {
      deleteCf(extractCf(before(node), atEnd(node.list.last)));
      return true;
    }
    if (early?.(node)) {
      changed = true;
      continue;
    }
    if (rewriteList(node.kind === "if" ? node.thenList : node.body, early, late)) changed = true;
    if (rewriteList(node.kind === "if" ? node.elseList : node.continueList, early, late)) changed = true;
    // The block before a node survives its rewriting, so whatever now follows that block is looked at next.
    if (late(node)) changed = true;
    else block = nextNode(node);
  }
  return changed;
}

/** Offers each if and loop to `early` before what it holds, and to `late` after, until neither changes it. */
export function rewriteNodes(shader: Shader, late: NodeRewrite, early?: NodeRewrite): boolean {
  return rewriteFunctions(shader, (fn) => rewriteList(fn.body, early, late));
}

/**
 * Whether `inner` is `outer` or lies within it. What stands earlier in an enclosing list dominates, and runs in the same
 * iteration; unlike the dominator tree, that test costs nothing to keep up while control flow changes.
 */
export function encloses(outer: CfList, inner: CfList): boolean {
  let list = inner;
  for (let { owner } = list; list !== outer && owner && owner.kind !== "function"; owner = list.owner)
    list = owner.list;
  return list === outer;
}
