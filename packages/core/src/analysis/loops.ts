import { aluScalarEvaluator, type ConstValue } from "../alu/index.js";
import { blockJump } from "../ir/cursor.js";
import { phiSrc } from "../ir/edit.js";
import type { Def, PhiInstr } from "../ir/instr.js";
import { type Block, type CfNode, type If, type Loop, nextNode, prevNode } from "../ir/nodes.js";
import { chaseAluSrc, chaseScalar, type Scalar } from "../ir/scalar.js";
import type { ShaderFunction } from "../ir/shader.js";
import { cached, LOOPS } from "./cache.js";
import { type BlockOrder, blockOrder } from "./dominance.js";

/** Which loops hold which blocks. */
export interface LoopNesting {
  /** Every loop; an inner one comes after those around it. */
  readonly loops: readonly Loop[];
  innermost(block: Block): Loop | undefined;
  /** How many loops are around a block. */
  depth(block: Block): number;
  /** Whether a block is in a loop, at any depth. */
  contains(loop: Loop, block: Block): boolean;
}

class Nesting implements LoopNesting {
  readonly loops: Loop[] = [];
  private readonly order: BlockOrder;
  private readonly owners: (Loop | undefined)[] = [];
  private readonly depths: number[] = [];

  constructor(fn: ShaderFunction) {
    this.order = blockOrder(fn);
    const open: Loop[] = [];
    for (const { prev, next } of this.order.blocks) {
      if (prev?.kind === "loop") open.pop();
      this.owners.push(open.at(-1));
      this.depths.push(open.length);
      if (next?.kind !== "loop") continue;
      open.push(next);
      this.loops.push(next);
    }
  }

  innermost(block: Block): Loop | undefined {
    return this.owners[this.order.indexOf(block)];
  }

  depth(block: Block): number {
    return this.depths[this.order.indexOf(block)];
  }

  contains(loop: Loop, block: Block): boolean {
    const index = this.order.indexOf(block);
    return index > this.order.indexOf(prevNode(loop)) && index < this.order.indexOf(nextNode(loop));
  }
}

/** A function's loops, until its control flow changes. */
export function loopNesting(fn: ShaderFunction): LoopNesting {
  return cached(fn, LOOPS, fn.cfVersion, () => new Nesting(fn));
}

/** How often a loop runs at most. */
export interface TripCount {
  /** How many times control passes `exit` without leaving. */
  readonly count: number;
  /** An `if` directly in the body, one of whose branches ends in the `break` that is then taken. */
  readonly exit: If;
}

/** The deepest expression that is followed in search of a loop's counters. */
const MAX_DEPTH = 6;

/** Runs the part of a loop that depends only on constants and on header phis that do. */
class Simulation {
  /** By phi, then component. */
  private counters = new Map<Def, (ConstValue | undefined)[]>();

  constructor(
    private readonly header: Block,
    private readonly entry: Block,
    private readonly latch: Block,
  ) {}

  private from(phi: PhiInstr, pred: Block, component: number): Scalar {
    return chaseScalar(phiSrc(phi, pred)!.def, component);
  }

  /** Whether a value can be simulated; the counters that it needs are started. */
  track(scalar: Scalar, depth: number): boolean {
    const { def, component } = scalar;
    if (def.kind === "load_const") return true;
    if (def.kind === "alu" && !def.info.output.components && depth < MAX_DEPTH) {
      return def.srcs.every((_, i) => this.track(chaseAluSrc(scalar, i), depth + 1));
    }
    if (def.kind !== "phi" || def.block !== this.header || this.counters.size > 8) return false;
    const values = this.counters.get(def) ?? [];
    if (values[component] !== undefined) return true;
    const start = this.from(def, this.entry, component);
    if (start.def.kind !== "load_const") return false;
    values[component] = start.def.values[start.component];
    this.counters.set(def, values);
    return this.track(this.from(def, this.latch, component), 0);
  }

  evaluate(scalar: Scalar): ConstValue | undefined {
    const { def, component } = scalar;
    if (def.kind === "load_const") return def.values[component];
    if (def.kind !== "alu") return this.counters.get(def)?.[component];
    const srcs = def.srcs.map((_, i) => this.evaluate(chaseAluSrc(scalar, i))) as [ConstValue];
    const unsized = def.srcs[def.info.inputs.findIndex((input) => !input.bitSize)]?.def ?? def;
    return srcs.some((src) => src === undefined) ? undefined : aluScalarEvaluator(def.op, unsized.bitSize)!(...srcs);
  }

  step(): void {
    const next: typeof this.counters = new Map();
    for (const [phi, values] of this.counters) {
      next.set(
        phi,
        values.map((_, component) => this.evaluate(this.from(phi as PhiInstr, this.latch, component))),
      );
    }
    this.counters = next;
  }
}

/**
 * The earliest exit of a loop that constants decide, if it is reached within `limit` iterations. The loop may have other
 * exits. A loop with a `continue` or a continue list has none.
 */
export function tripCount(loop: Loop, limit: number): TripCount | undefined {
  const { first, last } = loop.body;
  if (
    loop.continueList ||
    first.preds.length !== 2 ||
    !first.preds.includes(last) ||
    !first.preds.includes(prevNode(loop))
  )
    return undefined;
  let best: TripCount | undefined;
  for (let node: CfNode | undefined = first; node; node = node.next) {
    if (node.kind !== "if") continue;
    const leavesOnTrue = blockJump(node.thenList.last)?.op === "break";
    if (!leavesOnTrue && blockJump(node.elseList.last)?.op !== "break") continue;
    const simulation = new Simulation(first, prevNode(loop), last);
    const condition = chaseScalar(node.condition.def);
    if (!simulation.track(condition, 0)) continue;
    for (let count = 0; count < (best?.count ?? limit + 1); count++, simulation.step()) {
      const value = simulation.evaluate(condition);
      if (value === undefined) break;
      if (Boolean(value) === leavesOnTrue) best = { count, exit: node };
    }
  }
  return best;
}
