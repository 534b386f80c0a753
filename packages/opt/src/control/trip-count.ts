import {
  aluScalarEvaluator,
  type Block,
  blockJump,
  type CfNode,
  type ConstValue,
  chaseAluSrc,
  chaseScalar,
  type Def,
  type If,
  type Loop,
  nextNode,
  type PhiInstr,
  phiSrc,
  prevNode,
  type Scalar,
} from "@nir/core";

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
  for (let node: CfNode | undefined = first; node; node = nextNode(node)) {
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
