import {
  type Block,
  type CfList,
  firstInstr,
  type If,
  type Instr,
  type JumpInstr,
  lastInstr,
  nextInstr,
  nextNode,
  type Swizzled,
} from "@nir/core";
import { Op, SelectionControl } from "../../grammar/enums.js";
import { unsupported } from "../code.js";
import { withoutNot, writeAlu } from "./alu.js";
import { writeCall } from "./calls.js";
import type { FunctionWriter } from "./function-writer.js";
import { writeTex } from "./images.js";
import { writeIntrinsic } from "./intrinsics.js";
import { Join, passThrough, phisOf } from "./joins.js";
import { Label } from "./labels.js";
import { writeLoop } from "./loops.js";
import { visitDeref } from "./pointers.js";
import { findSwitch, writeSwitch } from "./switches.js";

function writeJump(f: FunctionWriter, { op, block }: JumpInstr): void {
  if (op === "break") f.loop!.exit.jumpFrom(block);
  else if (op === "continue") f.loop!.next.jumpFrom(block);
  else if (op === "return" || f.fn === f.fn.shader.entryPoint) f.terminate(Op.Return);
  else throw unsupported("only the entry point can end an invocation; inline the function first");
}

export function writeBlock(f: FunctionWriter, block: Block): void {
  for (let instr = firstInstr(block); instr && f.current; instr = nextInstr(instr)) {
    f.instr = instr;
    switch (instr.kind) {
      case "alu":
        writeAlu(f, instr);
        break;
      case "deref":
        visitDeref(f, instr);
        break;
      case "intrinsic":
        writeIntrinsic(f, instr);
        break;
      case "tex":
        writeTex(f, instr);
        break;
      case "phi":
        if (!f.operands.isBound(instr)) f.operands.alias(instr, instr.srcs[0].def);
        break;
      case "call":
        f.stores.flush();
        writeCall(f, instr);
        break;
      case "jump":
        f.stores.flush();
        writeJump(f, instr);
        break;
    }
  }
  f.stores.flush();
}

/** Writes a list, as far as any path leads. */
export function writeList(f: FunctionWriter, list: CfList): void {
  for (let block = list.first; f.current; ) {
    const node = nextNode(block);
    // This comes first because the tests that a switch does away with are in the block before it.
    const recovered = node?.kind === "if" ? findSwitch(f, node) : undefined;
    writeBlock(f, block);
    if (!node || !f.current) return;
    if (recovered) writeSwitch(f, recovered);
    else if (node.kind === "if") writeIf(f, node);
    else writeLoop(f, node);
    block = recovered ? recovered.end : nextNode(node);
  }
}

function writesNothing(instr: Instr): boolean {
  if (instr.kind === "alu") return instr.op === "mov" || instr.info.family === "vec";
  return instr.op === "load_const" || instr.op === "undef" || instr.op === "phi" || instr.op === "deref_var";
}

/** Whether a block leaves nothing in its place, apart from its jump. */
export function isSilent(block: Block): boolean {
  let instr = firstInstr(block);
  while (instr && writesNothing(instr)) instr = nextInstr(instr);
  return !instr || instr.kind === "jump";
}

/** For a list that is one silent block, its jump or `none`. */
export function silentEnding({ first, last }: CfList): string | undefined {
  if (first !== last || !isSilent(first)) return undefined;
  const instr = lastInstr(first);
  return instr?.kind === "jump" ? instr.op : "none";
}

/** Ends the block with a branch on a condition, to two new blocks: the one for true, then the one for false. */
export function fork(f: FunctionWriter, given: Swizzled): [Label, Label] {
  const condition = withoutNot(given);
  const targets: [Label, Label] = [new Label(), new Label()];
  targets[0].from = targets[1].from = f.label;
  const first = condition === given ? 0 : 1;
  f.terminate(Op.BranchConditional, [f.operands.vector(condition, "bool").id], targets[first], targets[1 - first]);
  return targets;
}

/** The block that is to head a selection. A block can head only one construct. */
export function selectionHeader(f: FunctionWriter): Label {
  if (f.label.isLoopHeader) f.split();
  return f.label;
}

export function makeMerge(header: Label, merge: Label): void {
  header.merge = merge;
  merge.isMerge = true;
  merge.from = undefined;
}

function leaves({ last }: CfList): boolean {
  const instr = lastInstr(last);
  return instr?.kind === "jump" || instr?.op === "terminate";
}

const CONTROLS = {
  none: SelectionControl.None,
  flatten: SelectionControl.Flatten,
  dont_flatten: SelectionControl.DontFlatten,
};

function writeIf(f: FunctionWriter, node: If): void {
  const { thenList, elseList } = node;
  const after = nextNode(node);
  const thenEnding = silentEnding(thenList);
  const elseEnding = silentEnding(elseList);
  if (thenEnding === "none" && elseEnding === "none" && !phisOf(after).length) return;
  const thenExits = thenEnding === "break" || thenEnding === "continue";
  // A branch straight out of the loop's body opens no selection.
  const exits = thenExits || elseEnding === "break" || elseEnding === "continue";
  const thenFirst = exits ? thenExits : leaves(thenList) || !leaves(elseList);
  const first = thenFirst ? thenList : elseList;
  const second = thenFirst ? elseList : thenList;
  const header = exits ? undefined : selectionHeader(f);
  if (header) header.control = CONTROLS[node.control];
  const targets = fork(f, node.condition);
  const secondLabel = targets[thenFirst ? 1 : 0];
  f.start(targets[thenFirst ? 0 : 1]);
  writeList(f, first);
  if (!f.current) {
    // Nothing comes back from the first branch, so the second can follow the selection rather than stand in it.
    if (header) makeMerge(header, secondLabel);
    f.start(secondLabel);
    writeList(f, second);
    if (f.current) passThrough(f, after, second.last);
    return;
  }
  const join = new Join(f, phisOf(after));
  makeMerge(header!, join.label);
  join.jumpFrom(first.last);
  f.start(secondLabel);
  writeList(f, second);
  join.jumpFrom(second.last);
  join.enter();
}
