// Turns structured branches into a tree. A branch out of a loop, or to its next iteration, is a jump. A branch to the
// end of a selection just ends its list, so whatever else would follow that list must be kept from running: it moves
// into the one branch that reaches it, or else goes under a flag.
import {
  addContinueList,
  atEnd,
  type Block,
  type CfList,
  type Def,
  type If,
  type JumpOp,
  type Loop,
  lastInstr,
  limits,
  prevNode,
  removeInstr,
} from "@nir/core";
import { LoopControl, Op, SelectionControl } from "../../grammar/enums.js";
import { HAS_TYPE, opcodeShapes } from "../../grammar/lookup.js";
import type { Body } from "../body/body.js";
import { readInstruction } from "../body/instruction.js";
import type { FunctionInfo } from "../module/module.js";
import { readExit } from "./exits.js";
import { valueAt } from "./joins.js";
import { defineLoopPhis, definePhis, type Label, Role, readLabel, takeEdge } from "./labels.js";
import { readSwitch } from "./switch.js";

/** How much deeper than the module the tree may grow before flags keep it flat. */
const MAX_ADDED_DEPTH = 64;

/** Work that yields the nested work that it must wait for, so that deep nesting takes none of the engine's stack. */
export interface Task<Result = void> extends Generator<Task | undefined, Result, undefined> {}

export function complete(task: Task): void {
  for (const stack = [task]; stack.length; ) {
    const step = stack[stack.length - 1].next();
    if (step.done) stack.pop();
    else if (step.value) stack.push(step.value);
  }
}

/** Removes the jumps at the ends of a list that lead where its end does. */
export function dropLastJumps(list: CfList, op: JumpOp): void {
  const ends = [list.last];
  for (let block = ends.pop(); block; block = ends.pop()) {
    const last = lastInstr(block);
    const node = prevNode(block);
    if (last?.op === op) removeInstr(last);
    else if (!last && node?.kind === "if") ends.push(node.thenList.last, node.elseList.last);
  }
}

export class Structurer {
  /** How many branches to `Forward` labels have been made, whose labels' code has not been reached. */
  pending = 0;
  private readonly labels = new Map<number, Label>();
  private loop: Loop | undefined = undefined;
  private depth = -1;
  private addedDepth = 0;

  constructor(
    readonly r: Body,
    private readonly source: FunctionInfo,
  ) {}

  label(id: number): Label {
    let label = this.labels.get(id);
    if (!label) {
      label = readLabel(this.r, this.source, id);
      this.labels.set(id, label);
    }
    return label;
  }

  unstructured(label: Label): never {
    this.r.m.fail(`the branch to %${label.id} is not structured`);
  }

  /** Gives a label a role from here on. */
  open(label: Label, role: Role): void {
    label.role = role;
    label.loop = this.loop;
    label.origin = this.r.block;
    label.ends = [];
  }

  /** Takes a `Forward` label's branches, and lets its code be placed. */
  close(label: Label): Block[] {
    this.pending -= label.ends.length;
    label.role = Role.Fresh;
    return label.ends;
  }

  /** Goes to a label, once its phis have their values. */
  private go(label: Label): Task | undefined {
    const { r } = this;
    if (label.role === Role.Fresh) return this.sequence(label);
    if (label.role === Role.Placed || label.loop !== this.loop) this.unstructured(label);
    label.ends.push(r.block);
    if (label.role === Role.Forward) this.pending++;
    else r.b.jump(label.role === Role.Break ? "break" : "continue");
    return undefined;
  }

  /** Fills the rest of a list with a branch and all that it leads to. */
  branch(from: Label, to: Label): Task | undefined {
    this.r.m.at = from.terminator;
    this.r.locate(from.terminator);
    takeEdge(this.r, from, to);
    return this.go(to);
  }

  /** Whether control has come through one of `ends` since `origin`. */
  flag(ends: readonly Block[], origin: Block): Def {
    const { r } = this;
    const values = new Map(ends.map((end) => [end, r.bool(true)]));
    if (!values.has(origin)) values.set(origin, r.bool(false));
    return valueAt(r, { values, numComponents: 1, bitSize: 1, flags: 0 }, r.block, () => undefined);
  }

  pushIf(condition: Def, header?: Label): If {
    const { b, words } = this.r;
    if (header) this.r.locate(header.terminator);
    const node = b.pushIf(condition);
    const hint = header?.merge && (words[header.merge] & 0xffff) === Op.SelectionMerge ? words[header.merge + 2] : 0;
    if (hint & SelectionControl.Flatten) node.control = "flatten";
    else if (hint & SelectionControl.DontFlatten) node.control = "dont_flatten";
    return node;
  }

  *twoWay(header: Label, condition: Def, onTrue: Label, onFalse: Label): Task {
    const node = this.pushIf(condition, header);
    yield this.branch(header, onTrue);
    this.r.b.pushElse(node);
    yield this.branch(header, onFalse);
  }

  private instructions({ id, start, merge, terminator }: Label): void {
    const { r } = this;
    const { m, words, b } = r;
    const { full } = m;
    const shapes = full?.shapes ?? opcodeShapes();
    r.dominators.enter(id);
    m.debug?.startBlock(r, id, start);
    for (let at = start, end = merge || terminator; at < end; at += words[at] >>> 16) {
      const op = words[at] & 0xffff;
      m.at = at;
      b.flags = shapes[op] & HAS_TYPE ? m.flags[words[at + 2]] : 0;
      if (m.lines) r.locate(at);
      if (full) full.instruction(r, op, at);
      else readInstruction(r, op, at);
    }
    m.at = terminator;
    r.locate(terminator);
    b.flags = 0;
  }

  /** Reads a conditional branch or a switch, and gives the label where its branches meet, if they do. */
  private *selection(header: Label): Task<Label | undefined> {
    const { r } = this;
    const { words } = r;
    const at = header.terminator;
    const declared = header.merge && (words[header.merge] & 0xffff) === Op.SelectionMerge;
    let merge = declared ? this.label(words[header.merge + 1]) : undefined;
    if (merge?.role !== Role.Fresh) merge = undefined;
    if ((words[at] & 0xffff) === Op.Switch) {
      if (merge) this.open(merge, Role.Forward);
      yield readSwitch(this, header, merge);
      return merge;
    }
    const condition = r.condition(words[at + 1]);
    const onTrue = this.label(words[at + 2]);
    const onFalse = this.label(words[at + 3]);
    // With no merge of its own, one side leaves, and what the other leads to follows the `if`.
    if (onTrue === onFalse || (onTrue.role === Role.Fresh) !== (onFalse.role === Role.Fresh)) {
      merge ??= [onTrue, onFalse].find((label) => label.role === Role.Fresh);
    }
    if (merge) this.open(merge, Role.Forward);
    if (onTrue === onFalse) yield this.branch(header, onTrue);
    else yield this.twoWay(header, condition, onTrue, onFalse);
    return merge;
  }

  /** Where a block leads, if it does nothing else. */
  private passesTo(label: Label): Label | undefined {
    const { m, words } = this.r;
    const isEmpty = label.start === label.terminator && !label.phis.length;
    if (!isEmpty || (words[label.start] & 0xffff) !== Op.Branch) return undefined;
    m.at = label.terminator;
    return this.label(words[label.start + 1]);
  }

  /** Reads a whole loop, and gives its merge label if a branch leads there. */
  private *readLoop(header: Label): Task<Label | undefined> {
    const { r } = this;
    const { m, words, b } = r;
    m.at = header.merge;
    const merge = this.label(words[header.merge + 1]);
    const latch = this.label(words[header.merge + 2]);
    if (merge === header || merge === latch || merge.role === Role.Placed) this.unstructured(merge);
    if (latch !== header && latch.role !== Role.Fresh) this.unstructured(latch);
    const { role, loop: mergeLoop, origin, ends } = merge;
    const outer = this.loop;
    const before = r.block;
    r.locate(header.merge);
    const loop = b.pushLoop();
    const hint = words[header.merge + 3];
    loop.control = hint & LoopControl.Unroll ? "unroll" : hint & LoopControl.DontUnroll ? "dont_unroll" : "none";
    if (hint & ~(LoopControl.Unroll | LoopControl.DontUnroll))
      m.warn("loop hints other than Unroll and DontUnroll were dropped");
    const hasStep = latch !== header && (header.phis.length > 0 || this.passesTo(latch) !== header);
    if (hasStep || header.phis.length) addContinueList(loop);
    this.loop = loop;
    r.clobber();
    const closePhis = defineLoopPhis(r, header, before, loop);
    header.role = Role.Placed;
    this.open(merge, Role.Break);
    this.open(latch, Role.Continue);
    merge.origin = before;
    yield this.sequence(header, true);
    dropLastJumps(loop.body, "continue");
    latch.role = Role.Placed;
    if (hasStep && latch.ends.length) {
      b.pushContinue(loop);
      this.open(header, Role.Forward);
      yield this.sequence(latch);
      this.close(header);
    }
    header.role = Role.Placed;
    closePhis();
    b.pop(loop);
    this.loop = outer;
    const isReached = merge.ends.length > 0;
    merge.role = role;
    if (role !== Role.Fresh) Object.assign(merge, { loop: mergeLoop, origin, ends });
    return isReached ? merge : undefined;
  }

  /** Reads a block and all that follows it in its construct. A loop's header starts its body when `inLoop`. */
  *sequence(start: Label, inLoop = false): Task {
    const { r } = this;
    const { m, words, b } = r;
    if (++this.depth > limits.controlFlowDepth) {
      m.fail(`control flow is nested more than ${limits.controlFlowDepth} deep, which is the limit`);
    }
    const { list } = r.block;
    const { addedDepth } = this;
    /** The block of `list` after which the sequence went deeper. */
    let descent: Block | undefined;
    let label: Label | undefined = start;
    for (let isFirst = true; label; isFirst = false) {
      const current: Label = label;
      if (!isFirst && current.role !== Role.Fresh) {
        this.go(current);
        break;
      }
      if (!(isFirst && inLoop)) {
        if (current.merge && (words[current.merge] & 0xffff) === Op.LoopMerge) {
          label = yield* this.readLoop(current);
          continue;
        }
        current.role = Role.Placed;
        definePhis(r, current);
      }
      this.instructions(current);
      const op = words[current.terminator] & 0xffff;
      if (op === Op.Branch) {
        label = this.label(words[current.terminator + 1]);
        takeEdge(r, current, label);
        continue;
      }
      if (op !== Op.BranchConditional && op !== Op.Switch) {
        readExit(r, op, current.terminator);
        break;
      }
      const origin = r.block;
      const { pending } = this;
      label = yield* this.selection(current);
      const ends = label ? this.close(label) : [];
      if (!label || !ends.length) break;
      b.cursor = atEnd(origin.list.last);
      if (this.pending === pending) continue;
      const next = this.passesTo(label);
      if (next && next.role !== Role.Fresh) {
        label.role = Role.Placed;
        for (const end of ends) {
          b.cursor = atEnd(end);
          this.branch(label, next);
        }
        break;
      }
      if (descent && this.addedDepth >= MAX_ADDED_DEPTH) {
        b.cursor = atEnd(list.last);
        const flag = this.flag(ends, descent);
        descent = list.last;
        this.addedDepth = addedDepth;
        this.pushIf(flag);
      } else {
        descent ??= origin;
        if (ends.length === 1) b.cursor = atEnd(ends[0]);
        else this.pushIf(this.flag(ends, origin));
      }
      this.addedDepth++;
    }
    this.addedDepth = addedDepth;
    this.depth--;
  }
}
