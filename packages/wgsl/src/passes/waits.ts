// Tells a loop that waits for another lane's write from one that merely reads the same place again.
import {
  type Block,
  blockJump,
  type CfList,
  type DerefInstr,
  derefVariable,
  type Instr,
  instrs,
  type Loop,
  loopNesting,
  nextNode,
  type Shader,
} from "@nir/core";
import { membersOf } from "./accesses.js";

/** Whether two derefs are of one variable, and not of different members. */
function mayOverlap(a: DerefInstr, b: DerefInstr): boolean {
  const members = membersOf(b);
  return derefVariable(a) === derefVariable(b) && membersOf(a).every((member, i) => member === (members[i] ?? member));
}

/** The instructions of a loop that decide when it ends, through values, branches and memory. */
function findDeciders(shader: Shader, loop: Loop): Set<Instr> {
  const nesting = loopNesting(shader.entryPoint);
  const body = instrs(shader).filter(({ block }) => nesting.contains(loop, block));
  const effects = body.filter((it) => it.kind === "intrinsic" && !it.info.canEliminate);
  const found = new Set(
    body.filter((it) => it.op === "return" || it.op === "halt" || (it.kind === "intrinsic" && it.info.discard)),
  );
  const addJumps = (blocks: readonly Block[]): void => {
    for (const jump of blocks.map(blockJump)) if (jump) found.add(jump);
  };
  const addControl = (from: CfList["owner"]): void => {
    for (let node = from; node && node.kind !== "function"; node = node.list.owner) {
      if (node.kind === "if") found.add(node.condition.def);
      else addJumps([...nextNode(node).preds, ...node.body.first.preds]);
      if (node === loop) return;
    }
  };
  addControl(loop);
  for (const instr of found) {
    if (!nesting.contains(loop, instr.block)) continue;
    for (const { def } of instr.srcs) found.add(def);
    for (const { list } of instr.kind === "phi" ? instr.block.preds : [instr.block])
      if (nesting.contains(loop, list.first)) addControl(list.owner);
    if (instr.kind !== "intrinsic") continue;
    for (const { def } of instr.srcs) {
      for (const effect of def.kind === "deref" ? effects : []) {
        const target = effect.srcs[0]?.def;
        if (target?.kind === "deref" && mayOverlap(target, def as DerefInstr)) found.add(effect);
      }
    }
  }
  return found;
}

/** Whether each iteration of a loop may take an access to another address. */
function moves(shader: Shader, loop: Loop, access: Instr): boolean {
  const nesting = loopNesting(shader.entryPoint);
  const found = new Set([access]);
  for (const instr of found) {
    if (instr.kind === "phi" && instr.block === loop.body.first) return true;
    if (nesting.contains(loop, instr.block)) for (const { def } of instr.srcs) found.add(def);
  }
  return false;
}

/**
 * Gives a test of whether a loop repeats a read at one address and ends by what it finds there. Functions must be inlined,
 * and continue lists lowered.
 */
export function findWaits(shader: Shader): (loop: Loop, read: Instr) => boolean {
  const deciders = new Map<Loop, Set<Instr>>();
  return (loop, read) => {
    if (!deciders.has(loop)) deciders.set(loop, findDeciders(shader, loop));
    return deciders.get(loop)!.has(read) && !moves(shader, loop, read);
  };
}
