import {
  type Block,
  blockJump,
  type CallInstr,
  type CfList,
  type CfNode,
  canEliminate,
  enclosingLoop,
  firstInstr,
  type If,
  type Instr,
  InstrSet,
  type Loop,
  nextBlock,
  nextInstr,
  nextNode,
  prevNode,
  removeCfNode,
  removeInstr,
  type Shader,
  type ShaderFunction,
  type Variable,
} from "@nir/core";
import { rewriteWithEffects, type Summaries } from "../calls/effects.js";
import { checkShader } from "../require-core.js";
import { canBePolled } from "../variables/alias.js";

/** Marks what has an effect, the values that it needs, and the branches that decide whether it runs. */
class Liveness {
  readonly instrs: InstrSet;
  readonly nodes = new Set<If | Loop>();
  /** The reads that loops may be waiting on. Each keeps its loops, but itself stays only if something needs it. */
  readonly polls: Instr[] = [];
  private readonly work: Instr[] = [];
  /** The calls that only write locals, by local. They are needed once something that is needed names it. */
  private readonly writers = new Map<Variable | undefined, CallInstr[]>();

  constructor(fn: ShaderFunction, summaries?: Summaries) {
    this.instrs = new InstrSet(fn);
    for (let block: Block | undefined = fn.body.first; block; block = nextBlock(block)) {
      for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
        if (instr.kind === "call") this.noteCall(instr, summaries);
        else if (!canEliminate(instr) && instr.op !== "break" && instr.op !== "continue") this.mark(instr);
        else if (block.list !== fn.body && canBePolled(instr)) this.notePoll(instr);
      }
      // A loop with no way out stays one.
      const next = nextNode(block);
      if (next?.kind === "loop" && !nextNode(next).preds.length) this.markNode(next);
    }
    let list: CfList | undefined;
    for (let instr = this.work.pop(); instr; instr = this.work.pop()) {
      const { srcs, block } = instr;
      for (let i = 0; i < srcs.length; i++) this.mark(srcs[i].def);
      if (instr.kind === "phi") this.markNode(prevNode(block));
      else if (instr.op === "deref_var" && this.writers.size)
        for (const call of this.writers.get(instr.variable)?.splice(0) ?? []) this.mark(call);
      if (block.list === list) continue;
      list = block.list;
      this.markNode(list.owner);
    }
  }

  private noteCall(call: CallInstr, summaries?: Summaries): void {
    const locals = summaries?.onlyWrites(call);
    if (!locals) this.mark(call);
    else for (const local of locals) if (!this.writers.get(local)?.push(call)) this.writers.set(local, [call]);
  }

  private notePoll(instr: Instr): void {
    const loop = enclosingLoop(instr.block);
    if (!loop) return;
    this.polls.push(instr);
    this.markNode(loop);
  }

  private mark(instr: Instr): void {
    if (this.instrs.add(instr)) this.work.push(instr);
  }

  private markNode(from: CfList["owner"]): void {
    for (let node = from; node && node.kind !== "function" && !this.nodes.has(node); node = node.list.owner) {
      this.nodes.add(node);
      if (node.kind === "if") {
        this.mark(node.condition.def);
        continue;
      }
      for (const pred of nextNode(node).preds) this.mark(blockJump(pred)!);
      for (const pred of (node.continueList ?? node.body).first.preds) {
        const jump = blockJump(pred);
        if (jump) this.mark(jump);
      }
    }
  }
}

function sweep(list: CfList | undefined, live: Liveness, dead: (If | Loop)[]): boolean {
  let changed = false;
  for (let node: CfNode | undefined = list?.first; node; node = nextNode(node)) {
    if (node.kind === "block") {
      for (let instr = firstInstr(node); instr; instr = nextInstr(instr)) {
        if (live.instrs.has(instr)) continue;
        removeInstr(instr);
        changed = true;
      }
    } else if (!live.nodes.has(node)) dead.push(node);
    else {
      if (sweep(node.kind === "if" ? node.thenList : node.body, live, dead)) changed = true;
      if (sweep(node.kind === "if" ? node.elseList : node.continueList, live, dead)) changed = true;
    }
  }
  return changed;
}

export function removeDead(fn: ShaderFunction, summaries?: Summaries): boolean {
  const dead: (If | Loop)[] = [];
  const live = new Liveness(fn, summaries);
  const changed = sweep(fn.body, live, dead);
  // Removing a node that follows a jump takes the next block with it, and what only that block used is then dead.
  const cutsMore = dead.some((node) => blockJump(prevNode(node)));
  for (const node of dead) removeCfNode(node);
  // Where one dead node used another's value, an undefined one has been made for it at the start.
  const first = firstInstr(fn.body.first);
  const hasNewUndef = first && !live.instrs.has(first);
  // A loop that was kept for a read that nothing needed was not waiting on it.
  if (cutsMore || hasNewUndef || live.polls.some((poll) => poll.removed)) removeDead(fn, summaries);
  return changed || dead.length > 0;
}

/**
 * Removes the instructions, calls, ifs and loops that no store, discard or other effect depends on. A loop that waits for
 * coherent or shared memory to change, or for the clock, stays.
 */
export function optDce(shader: Shader): boolean {
  checkShader(shader);
  return rewriteWithEffects(shader, removeDead);
}
