// Keeps predecessors, successors and phi sources in step with the control-flow tree.
import { usageError } from "../errors.js";
import { appended, type Writable } from "./data.js";
import type { Src } from "./instr.js";
import { type Block, type If, type Loop, NO_BLOCKS } from "./nodes.js";
import { type InstrNode, plainSrc, undefLike, unlinkUse } from "./storage.js";

/** The position of the phi source for `pred`; `guess` is tried first, since the phis of a block tend to agree. */
export function findPhiSrc(srcs: readonly Src[], pred: Block, guess: number): number {
  if (guess >= 0 && guess < srcs.length && srcs[guess].tag === pred) return guess;
  let i = srcs.length - 1;
  while (i >= 0 && srcs[i].tag !== pred) i--;
  return i;
}

export function addPred(block: Block, pred: Block): void {
  (block as Writable<Block>).preds = appended(block.preds, pred);
}

function addEdge(from: Block, to: Block): void {
  addPred(to, from);
  for (let phi = to.first; phi?.kind === "phi"; phi = phi.next) {
    (phi as unknown as InstrNode).srcs = appended(phi.srcs as readonly Src[], plainSrc(phi, undefLike(phi, to), from));
  }
}

function removeAt<T>(items: readonly T[], index: number): void {
  if (index === items.length - 1) (items as T[]).pop();
  else (items as T[]).splice(index, 1);
}

function removeEdge(from: Block, to: Block): void {
  let index = to.preds.lastIndexOf(from);
  removeAt(to.preds, index);
  for (let phi = to.first; phi?.kind === "phi"; phi = phi.next) {
    index = findPhiSrc(phi.srcs, from, index);
    if (index < 0) continue;
    unlinkUse(phi.srcs[index]);
    removeAt(phi.srcs, index);
  }
}

/** Gives a block these successors. A lost edge loses its phi sources, and a new one gets undefined ones. */
export function setSuccs(block: Block, a: Block | undefined, b?: Block): void {
  const old = block.succs;
  const oldA = old.length > 0 ? old[0] : undefined;
  const oldB = old.length > 1 ? old[1] : undefined;
  if (oldA === a && oldB === b) return;
  if (oldA && oldA !== a && oldA !== b) removeEdge(block, oldA);
  if (oldB && oldB !== a && oldB !== b) removeEdge(block, oldB);
  if (a && a !== oldA && a !== oldB) addEdge(block, a);
  if (b && b !== oldA && b !== oldB) addEdge(block, b);
  (block as Writable<Block>).succs = a ? (b ? [a, b] : [a]) : NO_BLOCKS;
  block.fn.cfVersion++;
}

/** Hands the outgoing edges of `from`, with their phi sources, to `to`, which has none. */
export function moveSuccs(from: Block, to: Block): void {
  const { succs } = from;
  for (let i = 0; i < succs.length; i++) {
    const succ = succs[i];
    let index = succ.preds.lastIndexOf(from);
    (succ.preds as Block[])[index] = to;
    for (let phi = succ.first; phi?.kind === "phi"; phi = phi.next) {
      index = findPhiSrc(phi.srcs, from, index);
      if (index >= 0) phi.srcs[index].tag = to;
    }
  }
  (to as Writable<Block>).succs = succs;
  (from as Writable<Block>).succs = NO_BLOCKS;
}

/** The loop that a `break` or a `continue` in this block belongs to; none in a fragment, or for another jump. */
export function checkJump(block: Block, op: string): Loop | undefined {
  if (op === "return" || op === "halt") return undefined;
  let { owner } = block.list;
  while (owner?.kind === "if") owner = owner.list.owner;
  if (owner?.kind === "function") throw usageError(`a ${op} must be inside a loop`);
  return owner;
}

function linkJump(block: Block, op: string): void {
  if (op === "return" || op === "halt") {
    setSuccs(block, block.fn.endBlock);
    return;
  }
  const owner = checkJump(block, op);
  // A jump out of a fragment keeps its edge until the fragment is put back.
  if (!owner) return;
  setSuccs(block, op === "break" ? (owner.next as Block) : (owner.continueList ?? owner.body).first);
}

/** Works out a block's successors from its jump or its place in the tree. */
export function linkBlock(block: Block): void {
  const { last, list } = block;
  const next = block.next as If | Loop | undefined;
  const { owner } = list;
  if (last?.kind === "jump") linkJump(block, last.op);
  else if (next?.kind === "if") setSuccs(block, next.thenList.first, next.elseList.first);
  else if (next) setSuccs(block, next.body.first);
  else if (!owner) setSuccs(block, undefined);
  else if (owner.kind === "if") setSuccs(block, owner.next as Block);
  else if (owner.kind === "function") setSuccs(block, owner.endBlock);
  else setSuccs(block, (list === owner.body ? (owner.continueList ?? list) : owner.body).first);
}
