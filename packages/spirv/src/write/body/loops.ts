import {
  type Block,
  type CfList,
  type CfNode,
  firstInstr,
  type Loop,
  lastInstr,
  nextInstr,
  nextNode,
  prevNode,
} from "@nir/core";
import { LoopControl, Op } from "../../grammar/enums.js";
import type { Value } from "../module/value.js";
import { isSilent, type ListWriter, makeMerge, selectionHeader, silentEnding } from "./branches.js";
import type { FunctionWriter } from "./function-writer.js";
import { Join, passThrough, phisOf } from "./joins.js";
import { Label } from "./labels.js";

/** Where `break` and `continue` lead. */
export interface LoopTargets {
  readonly exit: Join;
  readonly next: Join;
  /**
   * No switch may stand here. Either the body is a switch of one case, which `continue` breaks out of, or this is a
   * continue construct, which a case may not leave.
   */
  readonly barsSwitch: boolean;
}

const CONTROLS = { none: LoopControl.None, unroll: LoopControl.Unroll, dont_unroll: LoopControl.DontUnroll };

function runsThrough(block: Block): boolean {
  for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
    if (instr.kind === "jump" || (instr.kind === "intrinsic" && instr.info.discard === "terminate")) return false;
  }
  return true;
}

/** Whether a list can be a continue construct, which may be left only at its end. */
function isContinueConstruct(list: CfList, isOutermost: boolean): boolean {
  for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
    if (node.kind === "loop") return false;
    if (node.kind === "block") {
      if (!runsThrough(node)) return false;
    } else if (!isContinueConstruct(node.thenList, false) || !isContinueConstruct(node.elseList, false)) {
      const endings = [silentEnding(node.thenList), silentEnding(node.elseList)];
      const isLast = isOutermost && nextNode(node) === list.last && isSilent(list.last);
      if (!isLast || !endings.includes("break") || !endings.includes("none")) return false;
    }
  }
  return true;
}

/** Starts the loop's header, in the current block if that is empty and has one way in. */
function openHeader(f: FunctionWriter, node: Loop): Join {
  const before = f.label;
  const from = before.skippableFrom();
  const head = new Join(f, phisOf(node.body.first), from && before);
  head.arrive(from ?? before, head.sourcesFrom(prevNode(node)));
  if (!from) {
    f.terminate(Op.Branch, undefined, head.label);
    f.start(head.label);
  }
  head.label.from = undefined;
  head.label.isLoopHeader = true;
  head.label.control = CONTROLS[node.control];
  return head;
}

/** Branches back from the end of the loop's code, and gives the block that does. */
function branchBack(f: FunctionWriter, header: Label): Label {
  const last = f.label;
  const from = last.skippableFrom();
  if (from && from.otherTarget(last) === header.merge && (header.continueTarget || !from.isMerge)) {
    from.retarget(last, header);
    f.labels.pop();
    return from;
  }
  if (last.isMerge && !header.continueTarget) f.split();
  const back = f.label;
  f.terminate(Op.Branch, undefined, header);
  return back;
}

/**
 * The continue construct is as little as it can be: the last block, unless a `continue` leads to more. Where that is a
 * continue list that can be left half way, it joins the body, and what was the body goes into a switch.
 */
export function writeLoop(f: FunctionWriter, node: Loop, writeList: ListWriter): void {
  const { body, continueList } = node;
  const outer = f.loop;
  const head = openHeader(f, node);
  const header = head.label;
  const phis = head.reserveAll();
  head.bind(phis);
  const exit = new Join(f, phisOf(nextNode(node)));
  const next = continueList
    ? new Join(f, phisOf(continueList.first))
    : new Join(f, phisOf(body.first), undefined, head.slots);
  const inSwitch =
    !!continueList?.first.preds.some((pred) => lastInstr(pred)?.op === "continue") &&
    !isContinueConstruct(continueList, true);
  makeMerge(header, exit.label);
  f.loop = { exit, next, barsSwitch: inSwitch };
  if (inSwitch) {
    const only = new Label();
    makeMerge(selectionHeader(f), next.label);
    f.terminate(Op.Switch, [f.module.constants.uint(0).id], only);
    f.start(only);
  }
  writeList(f, body);

  let repeated: Value[] | undefined;
  if (next.preds.length || inSwitch) {
    next.jumpFrom(body.last);
    if (!inSwitch) header.continueTarget = next.label;
    if (continueList) next.enter();
    else repeated = next.start();
  } else if (continueList && f.current) passThrough(f, continueList.first, body.last);
  f.loop = { exit, next, barsSwitch: header.continueTarget !== undefined };
  if (continueList) writeList(f, continueList);
  if (!f.current) {
    f.start(new Label());
    repeated = phis;
  }
  const back = branchBack(f, header);
  header.continueTarget ??= back;
  if (repeated) head.arriveWith(back, repeated);
  else head.arrive(back, head.sourcesFrom((continueList ?? body).last));
  for (let i = 0; i < phis.length; i++) head.writePhi(i, phis[i]);
  f.loop = outer;
  exit.enter();
}
