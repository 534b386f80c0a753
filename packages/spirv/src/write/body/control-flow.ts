import { type CfList, type If, lastInstr, nextNode } from "@nir/core";
import { SelectionControl } from "../../grammar/enums.js";
import { writeBlock } from "./block.js";
import { fork, makeMerge, selectionHeader, silentEnding } from "./branches.js";
import type { FunctionWriter } from "./function-writer.js";
import { Join, passThrough, phisOf } from "./joins.js";
import { writeLoop } from "./loops.js";
import { findSwitch, writeSwitch } from "./switches.js";

/** Writes a list, as far as any path leads. */
export function writeList(f: FunctionWriter, list: CfList): void {
  for (let block = list.first; f.current; ) {
    const node = nextNode(block);
    // This comes first because the tests that a switch does away with are in the block before it.
    const recovered = node?.kind === "if" ? findSwitch(f, node) : undefined;
    writeBlock(f, block);
    if (!node || !f.current) return;
    f.code.origin = node.origin;
    if (recovered) writeSwitch(f, recovered, writeList);
    else if (node.kind === "if") writeIf(f, node);
    else writeLoop(f, node, writeList);
    block = recovered ? recovered.end : nextNode(node);
  }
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
