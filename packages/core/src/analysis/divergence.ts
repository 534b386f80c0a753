import { findAluInfo } from "../alu/index.js";
import { systemValueIntrinsic } from "../intrinsics/general.js";
import { blockJump, srcBlock } from "../ir/cursor.js";
import { derefVariable } from "../ir/deref.js";
import type { Def, DerefInstr, Instr, IntrinsicInstr, PhiInstr, Src } from "../ir/instr.js";
import { type Block, type CfList, type CfNode, type If, type Loop, nextNode, prevNode } from "../ir/nodes.js";
import { canReorder } from "../ir/properties.js";
import type { ShaderFunction } from "../ir/shader.js";
import { InstrMap, InstrSet } from "../ir/side-tables.js";
import type { Variable, VariableMode } from "../ir/variable.js";
import { forEachInstr } from "../ir/walk.js";
import { cached, DIVERGENCE } from "./cache.js";
import { blockOrder } from "./dominance.js";
import { type LoopNesting, loopNesting } from "./loops.js";

/** What may differ between the active lanes of a subgroup. Whatever is not divergent is uniform. */
export interface Divergence {
  /** Whether a value diverges where it is defined. One made since the analysis ran counts as divergent. */
  isDivergent(def: Def): boolean;
  /** Whether a value diverges where it is used: it may do so after a loop that lanes leave at different times. */
  isSrcDivergent(src: Src): boolean;
  /** Whether an `if`'s condition diverges, or lanes may break or continue a loop apart. */
  isNodeDivergent(node: If | Loop): boolean;
  /** Whether a block is inside a divergent if or loop. */
  isBlockDivergent(block: Block): boolean;
}

const SHARED_BY_LANES: readonly VariableMode[] = [
  "system",
  "uniform",
  "image",
  "ubo",
  "ssbo",
  "push_const",
  "constant",
  "global",
  "shared",
  "task_payload",
];

function isPerLane(mode: VariableMode): boolean {
  return !SHARED_BY_LANES.includes(mode);
}

function memoryDiverges(deref: DerefInstr): boolean {
  const { mode } = deref;
  if (mode === "system") return systemValueIntrinsic(derefVariable(deref)?.location)?.divergence !== "never";
  return isPerLane(mode);
}

function alwaysDiverges(intrinsic: IntrinsicInstr): boolean {
  const { clusterSize, reductionOp } = intrinsic.indices;
  switch (intrinsic.info.divergence) {
    case "never":
    case "any":
    case "all":
      return false;
    case "deref":
      return memoryDiverges(intrinsic.srcs[0].def as DerefInstr);
    case "register":
      return (intrinsic.srcs[0].def as IntrinsicInstr).indices.divergent !== false;
    // A sum depends on how many lanes take part, even when they all give one value.
    case "reduction":
      return clusterSize !== 0 && !findAluInfo(reductionOp!)?.idempotent;
    case "scan":
      return !findAluInfo(reductionOp!)?.idempotent;
    default:
      return true;
  }
}

/** Whether a phi can take two different defined values, leaving out the one from `skip`. */
function hasChoice(phi: PhiInstr, skip?: Block): boolean {
  let seen: Def | undefined;
  for (const { def, pred } of phi.srcs) {
    if (pred === skip || def.kind === "undef") continue;
    if (seen && seen !== def) return true;
    seen = def;
  }
  return false;
}

/** Starts with everything uniform, and spreads divergence along uses until nothing changes. */
class Analysis implements Divergence {
  private readonly known: number;
  private readonly values: InstrSet;
  private readonly nodes = new Set<If | Loop>();
  /** Loops that lanes leave in different iterations. */
  private readonly leftApart = new Set<Loop>();
  /** Uses, after such a loop, of its values. */
  private readonly lateUses = new Set<Src>();
  private readonly work: Def[] = [];
  private readonly nesting: LoopNesting;
  /** The depth of the innermost loop in which a value changes from one iteration to the next. */
  private readonly variesAt: InstrMap<number>;
  /** The fields that the answers rest on, as they were. A variable's type and mode are read through its derefs. */
  private readonly assumed = new Map<Variable, Pick<Variable, "location" | "access">>();

  constructor(private readonly fn: ShaderFunction) {
    this.known = fn.numInstrIds;
    this.values = new InstrSet(fn);
    this.nesting = loopNesting(fn);
    this.variesAt = new InstrMap(fn);
    forEachInstr(fn, (instr) => this.seed(instr));
    for (let def = this.work.pop(); def; def = this.work.pop()) {
      for (let use = def.firstUse; use; use = use.nextUse) this.reach(use);
    }
  }

  /** Whether the variables are still as the analysis found them. */
  holds(): boolean {
    for (const [now, then] of this.assumed)
      if (now.location !== then.location || now.access !== then.access) return false;
    return true;
  }

  private seed(instr: Instr): void {
    if (!instr.numComponents) return;
    // A slot says whether a system value diverges, and a volatile load varies from one iteration to the next. There may
    // be thousands of locals, whose loads diverge whatever their fields.
    if (instr.op === "deref_var" && !isPerLane(instr.mode)) {
      const { location, access } = instr.variable;
      this.assumed.set(instr.variable, { location, access });
    }
    if (instr.kind === "tex" ? instr.params.skipHelpers : instr.kind === "intrinsic" && alwaysDiverges(instr))
      this.mark(instr as Def);
    const depth = this.nesting.depth(instr.block);
    if (!depth) return;
    let varies = canReorder(instr) ? 0 : depth;
    for (const { def } of instr.srcs) varies = Math.max(varies, this.variesAt.get(def) ?? 0);
    this.variesAt.set(instr, Math.min(varies, depth));
  }

  private mark(def: Def): void {
    if (this.values.add(def)) this.work.push(def);
  }

  private markPhis(block: Block, skip?: Block): void {
    for (let phi = block.first; phi?.kind === "phi"; phi = phi.next) if (hasChoice(phi, skip)) this.mark(phi);
  }

  /** Takes in that a source diverges. */
  private reach({ user }: Src): void {
    if (user.kind === "if") {
      this.branchApart(user);
      return;
    }
    if (!user.numComponents) return;
    if (user.kind === "intrinsic") {
      const rule = user.info.divergence;
      if (rule === "never" || (rule === "reduction" && !user.indices.clusterSize)) return;
      if (rule === "all" && !user.srcs.every((src) => this.isSrcDivergent(src))) return;
    }
    this.mark(user as Def);
  }

  private branchApart(node: If): void {
    if (this.nodes.has(node)) return;
    this.nodes.add(node);
    this.markPhis(nextNode(node));
    const loop = this.nesting.innermost(nextNode(node));
    if (!loop) return;
    this.jumpApart(node.thenList, loop);
    this.jumpApart(node.elseList, loop);
  }

  /** Takes in that only some lanes run a list, and so only some take its jumps. */
  private jumpApart(list: CfList, loop: Loop): void {
    for (let node: CfNode | undefined = list.first; node; node = node.next) {
      if (node.kind === "if" && !this.nodes.has(node)) {
        this.jumpApart(node.thenList, loop);
        this.jumpApart(node.elseList, loop);
      } else if (node.kind === "block") {
        const op = blockJump(node)?.op;
        if (op === "break") this.leaveApart(loop);
        else if (op === "continue") this.continueApart(loop, node);
      }
    }
  }

  private continueApart(loop: Loop, from: Block): void {
    const order = blockOrder(this.fn);
    this.nodes.add(loop);
    this.markPhis((loop.continueList ?? loop.body).first, prevNode(loop));
    // Only the lanes that did not continue reach a later break of the body.
    const [start, end] = [order.indexOf(from), order.indexOf(loop.body.last)];
    if (this.leftApart.has(loop)) return;
    if (nextNode(loop).preds.some((pred) => order.indexOf(pred) > start && order.indexOf(pred) <= end))
      this.leaveApart(loop);
  }

  private leaveApart(loop: Loop): void {
    if (this.leftApart.has(loop)) return;
    this.leftApart.add(loop);
    this.nodes.add(loop);
    this.markPhis(nextNode(loop));
    const depth = this.nesting.depth(loop.body.first);
    const escapes = (instr: Instr): void => {
      if ((this.variesAt.get(instr) ?? 0) < depth) return;
      for (let use = instr.firstUse; use; use = use.nextUse) {
        if (this.nesting.contains(loop, use.user.kind === "phi" ? use.user.block : srcBlock(use))) continue;
        this.lateUses.add(use);
        this.reach(use);
      }
    };
    forEachInstr(loop.body, escapes);
    if (loop.continueList) forEachInstr(loop.continueList, escapes);
  }

  isDivergent(def: Def): boolean {
    return def.id >= this.known || this.values.has(def);
  }

  isSrcDivergent(src: Src): boolean {
    return this.isDivergent(src.def) || this.lateUses.has(src);
  }

  isNodeDivergent(node: If | Loop): boolean {
    return this.nodes.has(node);
  }

  isBlockDivergent(block: Block): boolean {
    let { owner } = block.list;
    while (owner && owner.kind !== "function" && !this.nodes.has(owner)) owner = owner.list.owner;
    return owner !== undefined && owner.kind !== "function";
  }
}

/** A function's divergence. The answers stay as they are when the function or a variable changes; ask again for fresh ones. */
export function divergence(fn: ShaderFunction): Divergence {
  return cached(
    fn,
    DIVERGENCE,
    fn.version,
    () => new Analysis(fn),
    (analysis) => analysis.holds(),
  );
}
