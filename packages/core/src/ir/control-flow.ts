// Edits of the control-flow tree. Splitting and joining keep the first block and move the later instructions, so many
// insertions into one block are linear from its end, and many removals from its start.
import type { BitSize } from "../alu/index.js";
import { usageError } from "../errors.js";
import { after, atEnd, atStart, before, type Cursor, cursorBlock, cursorNext } from "./cursor.js";
import type { Writable } from "./data.js";
import { addPred, linkBlock, moveSuccs, setSuccs } from "./edges.js";
import { addPhiSrc, phiSrc, removeInstr, replaceInstr } from "./edit.js";
import type { Def, Instr, PhiInstr, PhiSrc, Src } from "./instr.js";
import { depthInside } from "./nesting.js";
import {
  type Block,
  blockOrigin,
  type CfList,
  type CfNode,
  type If,
  type Loop,
  newBlock,
  newList,
  nextBlock,
} from "./nodes.js";
import { InstrNode, linkInstr, plainSrc, SrcNode, undefLike, unlinkUse } from "./storage.js";
import { replaceUses } from "./uses.js";

function chain(a: CfNode, b: CfNode | undefined): void {
  a.next = b;
  if (b) b.prev = a;
  else (a.list as Writable<CfList>).last = a as Block;
}

/** Moves the instructions of `from`, starting at `first`, to the end of `to`. */
function moveTail(from: Block, first: Instr, to: Block): void {
  const { prev } = first;
  for (let instr: Instr | undefined = first; instr; instr = instr.next) (instr as InstrNode).block = to;
  first.prev = to.last;
  if (to.last) to.last.next = first;
  else to.first = first;
  to.last = from.last;
  from.last = prev;
  if (prev) prev.next = undefined;
  else from.first = undefined;
}

/** Splits a block at a cursor and returns the new, second half, which for now follows the first with no edge. */
function split(cursor: Cursor): Block {
  const block = cursorBlock(cursor);
  const next = cursorNext(cursor);
  const tail = newBlock(block.fn, block.list);
  if (next) moveTail(block, next, tail);
  if (block.last?.kind !== "jump") moveSuccs(block, tail);
  chain(tail, block.next);
  chain(block, tail);
  block.fn.version++;
  block.fn.cfVersion++;
  return tail;
}

/** Removes instructions from `first` to the end of its block. What else used them gets undefined values. */
function discard(first: Instr | undefined, orphans: Def[]): void {
  for (let instr = first; instr; instr = instr.next) {
    for (const src of instr.srcs) unlinkUse(src);
    (instr as InstrNode).removed = true;
    if (instr.firstUse) orphans.push(instr as Def);
  }
}

/**
 * A value at the start of the function for the uses of a deleted one. What uses a deref needs to know its variable or
 * parameter, so a chain is made again, with undefined indices.
 */
function standIn(def: Def): Def {
  if (def.kind !== "deref" && def.op !== "load_param") return undefLike(def, def.block);
  const { kind, op, info, numComponents, bitSize, data, type, mode } = def as unknown as InstrNode;
  const copy = Object.assign(new InstrNode(kind, op, info, numComponents, bitSize, data), { type, mode });
  copy.srcs = def.srcs.map((src) => new SrcNode(copy, standIn(src.def), src.swizzle, undefined));
  const start = def.block.fn.body.first;
  // The first source was made first, so it stands after all the others.
  linkInstr(copy, start, copy.srcs.length ? copy.srcs[0].def.next : start.first);
  return copy as unknown as Def;
}

function undefine(orphans: readonly Def[]): void {
  for (const def of orphans) if (def.firstUse) replaceUses(def, standIn(def));
}

/** Joins a block that has no predecessors onto the block before it. What would follow a jump is deleted. */
function join(block: Block, tail: Block): void {
  if (block.last?.kind === "jump") {
    const orphans: Def[] = [];
    setSuccs(tail, undefined);
    discard(tail.first, orphans);
    undefine(orphans);
  } else {
    block.fn.shader.debug?.move(tail, block);
    if (tail.first) moveTail(tail, tail.first, block);
    moveSuccs(tail, block);
  }
  chain(block, tail.next);
}

function insertNode(cursor: Cursor, make: (head: Block, tail: Block) => If | Loop): If | Loop {
  const tail = split(cursor);
  const head = tail.prev as Block;
  const node = make(head, tail);
  chain(head, node);
  chain(node, tail);
  linkBlock(head);
  linkBlock(tail);
  return node;
}

/** Inserts an `if` with two empty branches. */
export function insertIf(cursor: Cursor, condition: Def): If {
  const depth = depthInside(cursorBlock(cursor).list, "if");
  const node = insertNode(cursor, ({ fn, list }) => {
    const made = {
      kind: "if" as const,
      fn,
      list,
      prev: undefined,
      next: undefined,
      condition: undefined as unknown as Src,
      thenList: list,
      elseList: list,
      control: "none" as const,
      origin: cursor.origin,
    };
    made.condition = plainSrc(made, condition);
    made.thenList = newList(fn, made, depth);
    made.elseList = newList(fn, made, depth);
    return made;
  }) as If;
  linkBlock(node.thenList.first);
  linkBlock(node.elseList.first);
  return node;
}

/** Inserts a loop with an empty body. */
export function insertLoop(cursor: Cursor): Loop {
  const depth = depthInside(cursorBlock(cursor).list, "loop");
  const node = insertNode(cursor, ({ fn, list }) => {
    const made: Writable<Loop> = {
      kind: "loop",
      fn,
      list,
      prev: undefined,
      next: undefined,
      body: list,
      continueList: undefined,
      control: "none",
      origin: cursor.origin,
    };
    made.body = newList(fn, made, depth);
    return made;
  }) as Loop;
  linkBlock(node.body.first);
  return node;
}

/** Gives a loop an empty continue list, unless it has one. The header's phis get their values through it. */
export function addContinueList(loop: Loop): CfList {
  if (loop.continueList) return loop.continueList;
  const header = loop.body.first;
  const list = newList(loop.fn, loop, loop.body.depth);
  const latch = list.first;
  const carried: [PhiInstr, PhiSrc[]][] = [];
  for (let phi = header.first; phi?.kind === "phi"; phi = phi.next) {
    carried.push([phi, phi.srcs.filter((src) => src.pred !== loop.prev)]);
  }
  (loop as Writable<Loop>).continueList = list;
  for (const pred of header.preds.slice()) if (pred !== loop.prev) linkBlock(pred);
  addPred(header, latch);
  (latch as Writable<Block>).succs = [header];
  for (const [phi, srcs] of carried) {
    const merged = insertPhi(latch, phi.numComponents, phi.bitSize);
    for (const src of srcs) addPhiSrc(merged, src.pred, src.def);
    addPhiSrc(phi, latch, merged);
  }
  loop.fn.version++;
  loop.fn.cfVersion++;
  return list;
}

/** Removes a loop's continue list, which must be one block that holds only phis, and only for the header's phis. */
export function removeContinueList(loop: Loop): void {
  const latch = loop.continueList?.first;
  if (!latch) return;
  if (latch.next || (latch.last && latch.last.kind !== "phi")) throw usageError("the continue list is not empty");
  const header = loop.body.first;
  for (let phi = header.first; phi?.kind === "phi"; phi = phi.next) {
    const def: Def | undefined = phiSrc(phi, latch)?.def;
    if (def?.kind === "phi" && def.block === latch) for (const src of def.srcs) addPhiSrc(phi, src.pred, src.def);
    else if (def) for (const pred of latch.preds) addPhiSrc(phi, pred, def);
  }
  setSuccs(latch, undefined);
  for (const pred of latch.preds) {
    (pred as Writable<Block>).succs = [header];
    addPred(header, pred);
  }
  while (latch.first) removeInstr(latch.first);
  (loop as Writable<Loop>).continueList = undefined;
  loop.fn.version++;
}

/** Adds a phi with no sources yet, after those that a block has. */
export function insertPhi(block: Block, numComponents: number, bitSize: BitSize): PhiInstr {
  const phi = new InstrNode("phi", "phi", undefined, numComponents, bitSize, undefined);
  phi.origin = blockOrigin(block);
  const lastPhi = block.lastPhi && !block.lastPhi.removed && block.lastPhi.block === block ? block.lastPhi : undefined;
  let next = lastPhi ?? block.first;
  while (next?.kind === "phi") next = next.next;
  linkInstr(phi, block, next);
  block.lastPhi = phi as Instr;
  return phi as unknown as PhiInstr;
}

function adopt(first: CfNode, list: CfList): void {
  for (let node: CfNode | undefined = first; node; node = node.next) (node as Writable<CfNode>).list = list;
}

/**
 * Cuts out what lies between two cursors of one list, as a fragment for `insertCf`, `cloneCf` or `deleteCf`.
 * A block's phis stay with the control flow before them. Jumps keep their phi sources while they keep their targets.
 */
export function extractCf(from: Cursor, to: Cursor): CfList {
  if (cursorBlock(from).list !== cursorBlock(to).list) throw usageError("a fragment must start and end in one list");
  const start: Cursor = { block: cursorBlock(from), next: cursorNext(from), origin: undefined };
  const rest = split(to);
  const first = split(start.next?.block === rest ? atEnd(start.block) : start);
  const head = first.prev as Block;
  const last = rest.prev as Block;
  const fragment: CfList = { owner: undefined, first, last, depth: 0 };
  first.prev = undefined;
  last.next = undefined;
  adopt(first, fragment);
  join(head, rest);
  linkBlock(head);
  return fragment;
}

/** Puts a fragment at a cursor of the function that it belongs to, and returns the cursor that follows it. */
export function insertCf(cursor: Cursor, fragment: CfList): Cursor {
  const { first, last } = fragment;
  if (first === last && first.last?.kind !== "jump") {
    const block = cursorBlock(cursor);
    const next = cursorNext(cursor);
    if (next || block.last?.kind !== "jump") {
      block.fn.shader.debug?.move(first, block, next);
      for (let instr = first.first, following = instr; instr; instr = following) {
        following = instr.next;
        linkInstr(instr, block, next);
      }
      return { block, next, origin: cursor.origin };
    }
  }
  const jumps: Block[] = [];
  const inner: CfList[] = [];
  for (let block = nextBlock(first); block && block !== last; block = nextBlock(block)) {
    if (block.last?.kind === "jump") jumps.push(block);
    if (!block.prev) inner.push(block.list);
  }
  const rest = split(cursor);
  const head = rest.prev as Block;
  const next = last.last?.kind === "jump" ? undefined : rest.first;
  adopt(first, head.list);
  chain(last, rest);
  join(last, rest);
  chain(head, first);
  join(head, first);
  const end = first === last ? head : last;
  linkBlock(head);
  linkBlock(end);
  for (const block of jumps) linkBlock(block);
  for (const list of inner) {
    const owner = list.owner as If | Loop;
    list.depth = depthInside(owner.list, owner.kind);
  }
  return { block: end, next: next?.removed ? undefined : next, origin: cursor.origin };
}

/** Deletes a fragment. Uses of its values that lie outside it become undefined. */
export function deleteCf(fragment: CfList): void {
  // They are out of date, and would keep the deleted blocks in memory.
  fragment.first.fn.analyses.length = 0;
  const orphans: Def[] = [];
  for (let block: Block | undefined = fragment.first; block; block = nextBlock(block)) setSuccs(block, undefined);
  for (let block: Block | undefined = fragment.first; block; block = nextBlock(block)) {
    discard(block.first, orphans);
    if (block.next?.kind === "if") unlinkUse(block.next.condition);
  }
  undefine(orphans);
}

/** Deletes an if or a loop, with the phis that follow it. Uses of their values become undefined. */
export function removeCfNode(node: If | Loop): void {
  node.fn.shader.debug?.remove(node);
  deleteCf(extractCf(before(node), after(node)));
}

/** Cuts out the whole of a branch or a loop body, but for its first block's phis. */
export function extractList(list: CfList): CfList {
  const fragment = extractCf(atStart(list.first), atEnd(list.last));
  const { first } = fragment;
  first.fn.shader.debug?.move(list.first, first, first.first);
  return fragment;
}

/** Replaces an `if` with one of its branches. The phis that followed it take that branch's values. */
export function inlineBranch(node: If, branch: CfList): void {
  const merge = node.next as Block;
  for (let phi = merge.first; phi?.kind === "phi"; phi = merge.first) {
    replaceInstr(phi, phiSrc(phi, branch.last)?.def ?? undefLike(phi, merge));
  }
  const kept = extractList(branch);
  insertCf(before(node), kept);
  removeCfNode(node);
}
