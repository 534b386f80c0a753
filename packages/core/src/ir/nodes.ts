import { newArray, type Writable } from "./data.js";
import type { Instr, Src } from "./instr.js";
import type { Located, SourceLocation } from "./origin.js";
import type { ShaderFunction } from "./shader.js";

/** A run of control flow. It starts and ends with a block, and a block stands between any two ifs or loops. */
export interface CfList {
  /** `undefined` for a fragment, which `extractCf` and `cloneCf` make. */
  readonly owner: If | Loop | ShaderFunction | undefined;
  readonly first: Block;
  readonly last: Block;
  /** @internal How many ifs and loops are around it. */
  depth: number;
}

export interface CfPosition {
  readonly fn: ShaderFunction;
  /** The list that holds the node. */
  readonly list: CfList;
  /** @internal */
  prev: CfNode | undefined;
  /** @internal */
  next: CfNode | undefined;
}

/** Phis, then other instructions, then at most one jump. */
export interface Block extends CfPosition {
  readonly kind: "block";
  /** In no particular order. */
  readonly preds: readonly Block[];
  /** Two before an `if`: its then and else blocks. */
  readonly succs: readonly Block[];
  /** @internal */
  readonly id: number;
  /** @internal */
  first: Instr | undefined;
  /** @internal */
  last: Instr | undefined;
  /** @internal The phi that was added last, from which the end of the phis is found quickly. */
  lastPhi: Instr | undefined;
}

export interface If extends CfPosition, Located {
  readonly kind: "if";
  /** One component of one bit. */
  readonly condition: Src;
  readonly thenList: CfList;
  readonly elseList: CfList;
  /** The source's hint. */
  control: "none" | "flatten" | "dont_flatten";
}

/** Repeats until a `break`. */
export interface Loop extends CfPosition, Located {
  readonly kind: "loop";
  readonly body: CfList;
  /** Runs after the body and after each `continue`. It may hold a `break`, but no `continue`. */
  readonly continueList: CfList | undefined;
  /** The source's hint. */
  control: "none" | "unroll" | "dont_unroll";
}

export type CfNode = Block | If | Loop;

export const NO_BLOCKS: readonly Block[] = /* @__PURE__ */ newArray(0);

export function newBlock(fn: ShaderFunction, list: CfList): Block {
  return {
    kind: "block",
    fn,
    list,
    prev: undefined,
    next: undefined,
    preds: NO_BLOCKS,
    succs: NO_BLOCKS,
    id: fn.numBlockIds++,
    first: undefined,
    last: undefined,
    lastPhi: undefined,
  };
}

/** A list of one empty block. */
export function newList(fn: ShaderFunction, owner: CfList["owner"], depth = 0): CfList {
  const list = { owner, first: undefined, last: undefined, depth } as unknown as Writable<CfList>;
  list.first = list.last = newBlock(fn, list);
  return list;
}

/** The node after this one in its list. After a block comes an if or a loop; after those, always a block. */
export function nextNode(node: If | Loop): Block;
export function nextNode(node: Block): If | Loop | undefined;
export function nextNode(node: CfNode): CfNode | undefined;
export function nextNode(node: CfNode): CfNode | undefined {
  return node.next;
}

/** The node before this one in its list. */
export function prevNode(node: If | Loop): Block;
export function prevNode(node: Block): If | Loop | undefined;
export function prevNode(node: CfNode): CfNode | undefined;
export function prevNode(node: CfNode): CfNode | undefined {
  return node.prev;
}

/** The block after this one in the order of the text. A function's end block is not in that order. */
export function nextBlock(block: Block): Block | undefined {
  const next = block.next as If | Loop | undefined;
  if (next) return next.kind === "if" ? next.thenList.first : next.body.first;
  const { list } = block;
  const { owner } = list;
  if (!owner || owner.kind === "function") return undefined;
  const second = owner.kind === "if" ? owner.elseList : owner.continueList;
  return second && second !== list ? second.first : (owner.next as Block);
}

/** The block before this one in the order of the text. */
export function prevBlock(block: Block): Block | undefined {
  const prev = block.prev as If | Loop | undefined;
  if (prev) return (prev.kind === "if" ? prev.elseList : (prev.continueList ?? prev.body)).last;
  const { list } = block;
  const { owner } = list;
  if (!owner || owner.kind === "function") return undefined;
  const first = owner.kind === "if" ? owner.thenList : owner.body;
  return first === list ? (owner.prev as Block) : first.last;
}

/** The location of the if or the loop before a block, or else of what holds it. */
export function blockOrigin(block: Block): SourceLocation | undefined {
  return ((block.prev as If | Loop | undefined) ?? block.list.owner)?.origin;
}

/** The innermost loop around a node. */
export function enclosingLoop(node: CfNode): Loop | undefined {
  let { owner } = node.list;
  while (owner?.kind === "if") owner = owner.list.owner;
  return owner?.kind === "loop" ? owner : undefined;
}

/** Whether a list is one block with no instructions. */
export function isEmptyList(list: CfList): boolean {
  return list.first === list.last && !list.first.first;
}
