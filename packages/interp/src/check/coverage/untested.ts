// Finds the code on which no trial has any bearing: what was not reached, and what only that code uses.
import { type AluInstr, type Block, blockInstrs, type Instr, nextNode, type Variable } from "@nir/core";
import type { Feasibility } from "./feasible.js";
import { type Flow, isLocal } from "./flow.js";
import type { Footprint } from "./meter.js";
import { EQUAL, GREATER, isSelect } from "./thresholds.js";

/** The source that a select could have chosen in some component, but never chose in any. */
function unchosenArm(alu: AluInstr, footprint: Footprint, feasibility: Feasibility): 1 | 2 | undefined {
  const components = [...alu.srcs[0].swizzle.keys()];
  const seen = components.reduce((orders, c) => orders | footprint.ordersAt(alu, c), 0);
  if (seen !== EQUAL && seen !== GREATER) return undefined;
  const missing = seen === EQUAL;
  return components.some((c) => feasibility.mayBe(alu.srcs[0], c, missing)) ? (missing ? 1 : 2) : undefined;
}

/** What the effects of some blocks depend on. */
class Dependencies {
  readonly instrs = new Set<Instr>();
  /** The blocks of which it matters whether they run. */
  readonly blocks = new Set<Block>();
  private readonly variables = new Set<Variable>();

  /** Only blocks that `runs` accepts count, and of a select that has an `unchosen` arm, only the other. */
  constructor(
    private readonly flow: Flow,
    private readonly runs: (block: Block) => boolean,
    private readonly mayRun: (block: Block) => boolean,
    private readonly unchosen: ReadonlyMap<Instr, 1 | 2>,
  ) {
    for (const block of flow.blocks) for (const instr of blockInstrs(block)) if (flow.hasEffect(instr)) this.add(instr);
    // Iterating a set also visits what is added on the way.
    for (const instr of this.instrs) this.visit(instr);
  }

  private add(instr: Instr): void {
    if (this.runs(instr.block)) this.instrs.add(instr);
  }

  private visit(instr: Instr): void {
    this.need(instr.block);
    const arm = this.unchosen.get(instr);
    if (arm) this.add(instr.srcs[3 - arm].def);
    else if (instr.kind === "phi") {
      for (const { pred, def } of instr.srcs.filter(({ pred }) => this.runs(pred))) {
        this.need(pred);
        this.add(def);
      }
    } else if (instr.op === "load_param") {
      for (const { call, def } of this.flow.argumentsOf(instr)) if (this.runs(call.block)) this.add(def);
    } else if (instr.kind !== "call") for (const { def } of instr.srcs) this.add(def);
    for (const variable of this.flow.read(instr)) {
      if (!isLocal(variable.mode) || this.variables.has(variable)) continue;
      this.variables.add(variable);
      for (const writer of this.flow.writersOf(variable)) this.add(writer);
    }
  }

  /** A condition counts only if it went every way that it can. */
  private need(start: Block): void {
    for (let block = start; !this.blocks.has(block); ) {
      this.blocks.add(block);
      const { owner } = block.list;
      if (!owner || owner.kind === "function") return;
      const isSettled = (way: Block): boolean => this.runs(way) || !this.mayRun(way);
      if (owner.kind === "if" && isSettled(owner.thenList.first) && isSettled(owner.elseList.first))
        this.add(owner.condition.def);
      this.blocks.add(block.list.first);
      block = nextNode(owner);
    }
  }
}

/** The part of one shader that could change its results, but that no conclusive trial put to the test. */
export class Untested {
  /** Unreached blocks that do something, or that skip something by being taken. */
  readonly blocks: readonly Block[];
  /** Selects that were reached, each with the arm that it never chose. */
  readonly selects = new Map<Instr, 1 | 2>();
  private readonly live: ReadonlySet<Instr>;
  private readonly tested: ReadonlySet<Instr>;

  constructor(
    readonly flow: Flow,
    readonly footprint: Footprint,
    feasibility: Feasibility,
  ) {
    const mayRun = (block: Block): boolean => footprint.blocks.has(block) || feasibility.mayRun(block);
    const live = new Dependencies(flow, mayRun, mayRun, new Map());
    for (const instr of live.instrs) {
      const arm = instr.kind === "alu" && isSelect(instr) && unchosenArm(instr, footprint, feasibility);
      if (arm) this.selects.set(instr, arm);
    }
    this.live = live.instrs;
    this.tested = new Dependencies(flow, (block) => footprint.blocks.has(block), mayRun, this.selects).instrs;
    const matters = (block: Block): boolean => {
      const { owner, first } = block.list;
      if (owner?.kind !== "if" || first !== block) return live.blocks.has(block);
      return live.blocks.has(owner.thenList.first) || live.blocks.has(owner.elseList.first);
    };
    this.blocks = flow.blocks.filter((block) => !footprint.blocks.has(block) && mayRun(block) && matters(block));
  }

  isLive(instr: Instr): boolean {
    return this.live.has(instr);
  }

  isTested(instr: Instr): boolean {
    return this.tested.has(instr);
  }
}
