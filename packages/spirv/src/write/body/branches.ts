// The pieces from which ifs, loops, switches and conditional discards are all made.
import { type Block, type CfList, firstInstr, type Instr, lastInstr, nextInstr, type Swizzled } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { withoutNot } from "./alu.js";
import type { FunctionWriter } from "./function-writer.js";
import { Label } from "./labels.js";

/** How a construct has the lists inside it written, which may hold constructs of any kind. */
export type ListWriter = (f: FunctionWriter, list: CfList) => void;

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
