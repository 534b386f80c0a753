// Rearranges structured control flow so that it needs fewer jumps. The same lanes run each instruction as before.
import { limits } from "../errors.js";
import { deleteCf, extractCf, extractList, insertCf, insertPhi, removeContinueList } from "./control-flow.js";
import { after, atEnd, beforeJump, blockJump } from "./cursor.js";
import { addPhiSrc, phiSrc, placeInstr, removeInstr, replaceInstr, setPhiSrc } from "./edit.js";
import type { Instr, JumpOp } from "./instr.js";
import { type Block, type CfList, type CfNode, type If, type Loop, nextNode } from "./nodes.js";
import type { ShaderFunction } from "./shader.js";
import { InstrNode, undefLike } from "./storage.js";
import { blockPhis } from "./walk.js";

/** Each folded jump nests what follows it one level deeper, so long runs of them, and deep ones, stay as they are. */
const MAX_RUN = 16;
const MAX_DEPTH = 48;

function addJump(block: Block, op: JumpOp): void {
  const jump = new InstrNode("jump", op, undefined, 0, 32, undefined);
  const cursor = atEnd(block);
  jump.origin = cursor.origin;
  placeInstr(jump as Instr, cursor);
}

/** Replaces the phis of a block that has at most one predecessor with their values. */
export function resolvePhis(block: Block): void {
  for (let phi = block.first; phi?.kind === "phi"; phi = block.first) {
    const def = phi.srcs[0]?.def;
    replaceInstr(phi, def && def !== phi ? def : undefLike(phi, block));
  }
}

function isLast(node: If): boolean {
  const { next, last } = nextNode(node);
  const instr = last?.kind === "jump" ? last.prev : last;
  return !next && (!instr || instr.kind === "phi");
}

/** The first `if` of a list with a jump that would not be needed if the rest of the list stood in its other branch. */
function findFoldable(list: CfList, op: JumpOp, depth: number): If | undefined {
  let first: If | undefined;
  let count = 0;
  for (let node: CfNode | undefined = list.first; node && depth < MAX_DEPTH; node = node.next) {
    if (node.kind !== "if") continue;
    const a = blockJump(node.thenList.last)?.op;
    const b = blockJump(node.elseList.last)?.op;
    const foldable =
      a || b
        ? (a ?? op) === op && (b ?? op) === op
        : isLast(node) && (findFoldable(node.thenList, op, depth + 1) || findFoldable(node.elseList, op, depth + 1));
    if (!foldable) continue;
    first ??= node;
    count++;
  }
  return count > MAX_RUN ? undefined : first;
}

/** Makes both branches end with the jump that ends the list. */
function pushRestIn(node: If, op: JumpOp): void {
  const merge = nextNode(node);
  const { preds } = merge;
  if (preds.length === 1) {
    const open = preds[0];
    resolvePhis(merge);
    insertCf(atEnd(open), extractCf(after(node), atEnd(node.list.last)));
  } else if (preds.length === 2) {
    const phis = blockPhis(merge.succs[0]);
    for (const end of preds.slice()) {
      const values = phis.map((phi) => {
        const { def } = phiSrc(phi, merge)!;
        return def.kind === "phi" && def.block === merge ? phiSrc(def, end)!.def : def;
      });
      addJump(end, op);
      for (let i = 0; i < phis.length; i++) setPhiSrc(phis[i], end, values[i]);
    }
  }
}

/** Replaces the jumps that end both branches with one after the `if`. */
function pullJumpsOut(node: If, op: JumpOp): void {
  resolvePhis(nextNode(node));
  deleteCf(extractCf(after(node), atEnd(node.list.last)));
  const ends = [node.thenList.last, node.elseList.last];
  const merge = nextNode(node);
  const phis = blockPhis(ends[0].succs[0]);
  const values = phis.map((phi) => ends.map((end) => phiSrc(phi, end)!.def));
  for (const end of ends) removeInstr(end.last!);
  addJump(merge, op);
  phis.forEach((phi, i) => {
    const [a, b] = values[i];
    const joined = a === b ? undefined : insertPhi(merge, phi.numComponents, phi.bitSize);
    if (joined) for (const side of [0, 1]) addPhiSrc(joined, ends[side], values[i][side]);
    setPhiSrc(phi, merge, joined ?? a);
  });
}

function fold(node: If | undefined, op: JumpOp, depth: number): void {
  if (!node) return;
  pushRestIn(node, op);
  fold(findFoldable(node.thenList, op, depth + 1), op, depth + 1);
  fold(findFoldable(node.elseList, op, depth + 1), op, depth + 1);
  pullJumpsOut(node, op);
}

/**
 * Removes the jumps that go where the end of a body goes anyway, where ifs can do their work: a function's `return`s, a
 * loop's `continue`s, or the `break`s of a loop that ends with one. Returns whether anything changed.
 *
 *     if c { a; return }; b   →   if c { a } else { b }
 */
export function foldJumps(owner: ShaderFunction | Loop): boolean {
  const { body } = owner;
  const implied = owner.kind === "function" ? "return" : "continue";
  const final = blockJump(body.last)?.op;
  if (final && final !== implied && final !== "break") return false;
  const hasRoom = body.first.fn.deepest + MAX_DEPTH <= limits.controlFlowDepth;
  const node = hasRoom ? findFoldable(body, final ?? implied, 0) : undefined;
  if (!node && final !== implied) return false;
  if (!final) addJump(body.last, implied);
  fold(node, final ?? implied, 0);
  if (final !== "break") removeInstr(body.last.last!);
  return true;
}

/** Moves a loop's continue list into the body, if at most one place leads to it. Returns whether it did. */
export function foldContinueList(loop: Loop): boolean {
  const list = loop.continueList;
  if (!list || list.first.preds.length > 1) return false;
  const [from] = list.first.preds;
  resolvePhis(list.first);
  const leaves = blockJump(list.last);
  const moved = extractList(list);
  if (from && !leaves) {
    // The header's phis name values of the fragment, which dominate the empty list again once it is in place.
    insertCf(beforeJump(from), moved);
  } else if (from) {
    const jump = blockJump(from);
    if (jump) removeInstr(jump);
    insertCf(atEnd(from), moved);
  } else deleteCf(moved);
  removeContinueList(loop);
  return true;
}
