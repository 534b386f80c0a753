// Aims further trials at what the seeded ones missed: first the branches that were not taken, and then the sides and edges
// of comparisons, selects and clamps. For each, it traces an invocation that came near, and solves for inputs.
import { type AluInstr, type Block, forEachInstr, type If, prevNode } from "@nir/core";
import { hasControl, smallestNormal } from "../../alu/float-controls.js";
import { encode } from "../../memory/kinds.js";
import { branchOf } from "../coverage/flow.js";
import type { Territory } from "../coverage/ledger.js";
import { EQUAL, GREATER, isSelect, LESS, thresholdsOf } from "../coverage/thresholds.js";
import type { Trial } from "../trial.js";
import type { Settings } from "./dials.js";
import type { Lab, Specimen } from "./lab.js";
import { numberIn, type Term, varies } from "./terms.js";
import type { Trace, Visit } from "./tracer.js";

/** Steering may take this share of the work of the seeded trials, and this many steps for each that was asked for. */
const SHARE = 1;
const STEPS_PER_TRIAL = 12_000;
/** How often a branch is tried for, and how often a threshold. */
const BRANCH_ATTEMPTS = 10;
const THRESHOLD_ATTEMPTS = 2;
/** How many changes in a row one attempt may make, since one branch may open the way to the next. */
const CHAIN = 3;
interface Goal {
  readonly territory: Territory;
  /** The block in which it is decided. */
  readonly block: Block;
  readonly site: If | AluInstr;
  readonly threshold: number;
  readonly order: number;
  readonly attempts: number;
  isMet(): boolean;
}

export class Search {
  constructor(private readonly lab: Lab) {}

  /** Runs steered trials, and records them in the ledger, until every goal is met or given up, or the work is spent. */
  *trials(seeded: number): Generator<Trial> {
    const { lab } = this;
    const { contest } = lab;
    const limit = contest.work * (1 + SHARE) + seeded * STEPS_PER_TRIAL;
    lab.maxSteps = contest.limit();
    yield* this.tryDenormals();
    yield* this.tryWholeWorkgroup();
    lab.limitSteps();
    const goals = this.goals();
    const tries = new Map<Goal, number>();
    let fruitless = 0;
    for (let isBusy = true; isBusy; ) {
      isBusy = false;
      for (const goal of goals) {
        const tried = tries.get(goal) ?? 0;
        const starts = tried < goal.attempts && !goal.isMet() ? this.startsFor(goal) : [];
        if (!starts.length) continue;
        // A shader that faults whatever is tried has no use for the rest of the effort.
        if (contest.work > limit || (!this.lab.ledger.reached.blocks.size && ++fruitless > seeded)) return;
        isBusy = true;
        tries.set(goal, tried + 1);
        // The first start is the same for many goals, which then share its trace.
        yield* this.attempt(goal, tried ? this.lab.dice.pick(starts) : starts[0], tried);
      }
    }
  }

  /** The second version comes first: it has often been optimised, and so is cheaper to trace. */
  private goals(): Goal[] {
    const { reached, territories } = this.lab.ledger;
    const [branches, thresholds]: Goal[][] = [[], []];
    for (const territory of territories.toSorted((a, b) => b.side - a.side)) {
      for (const way of this.lab.ledger.missing(territory)) {
        const site = branchOf(way);
        if (!site) continue;
        const order = site.thenList === way.list ? GREATER : EQUAL;
        const isMet = (): boolean => reached.blocks.has(way);
        branches.push({
          territory,
          block: prevNode(site),
          site,
          threshold: 0,
          order,
          attempts: BRANCH_ATTEMPTS,
          isMet,
        });
      }
      forEachInstr(territory.flow.shader, (site) => {
        if (site.kind !== "alu") return;
        const attempts = isSelect(site) && !territory.side ? BRANCH_ATTEMPTS : THRESHOLD_ATTEMPTS;
        for (const [threshold, { orders }] of thresholdsOf(site).entries()) {
          for (const order of [LESS, GREATER, EQUAL].filter((it) => it & orders & ~reached.ordersAt(site, threshold))) {
            const isMet = (): boolean => (reached.ordersAt(site, threshold) & order) !== 0;
            thresholds.push({ territory, block: site.block, site, threshold, order, attempts, isMet });
          }
        }
      });
    }
    return [...branches, ...thresholds];
  }

  /** The trials that got to where a goal is decided; of those, the conclusive ones if there are any. */
  private startsFor({ territory, block }: Goal): Specimen[] {
    const near = this.lab.specimens.filter(({ trial }) => trial.footprints[territory.side].blocks.has(block));
    const sound = near.filter(({ trial }) => trial.outcome.kind === "same");
    return sound.length
      ? sound
      : near.filter(({ trial: { outcome } }) => outcome.kind !== "inconclusive" || outcome.doubt !== "race");
  }

  private *attempt(goal: Goal, start: Specimen, tried: number): Generator<Trial> {
    let specimen = start;
    let invocation = start.trial.footprints[goal.territory.side].blocks.get(goal.block)!;
    for (let link = 0; link < CHAIN && !goal.isMet(); link++) {
      let trace = this.lab.trace(goal.territory, specimen, invocation);
      if (!trace.visits.has(goal.site)) {
        invocation = specimen.trial.footprints[goal.territory.side].blocks.get(goal.block) ?? invocation;
        trace = this.lab.trace(goal.territory, specimen, invocation);
      }
      const found = this.settingsFor(goal, trace, tried + link);
      if (!found) {
        // Some values have no dial, such as what a ray brings back, and only another seed changes those.
        if (goal.attempts > THRESHOLD_ATTEMPTS && !link)
          yield* this.lab.run(this.lab.reseeded(start.base), start.settings);
        return;
      }
      const settings = new Map([...specimen.settings, ...found]);
      specimen = yield* this.lab.run(specimen.base, settings);
      // What spoilt a trial, such as an index out of bounds, often lies in the seeded rest of its inputs.
      if (specimen.trial.outcome.kind === "inconclusive" && goal.attempts > THRESHOLD_ATTEMPTS && !goal.isMet())
        specimen = yield* this.lab.run(this.lab.reseeded(specimen.base), settings);
      if (goal.attempts <= THRESHOLD_ATTEMPTS) return;
    }
  }

  private settingsFor({ site, threshold, order, attempts }: Goal, trace: Trace, tried: number): Settings | undefined {
    const visits = trace.visits.get(site)?.filter(({ pairs }) => pairs[threshold]) ?? [];
    if (!visits.length) return undefined;
    const visit = tried ? this.lab.dice.pick(visits) : visits[0];
    const goal = { ...visit.pairs[threshold]!, orders: order };
    const found =
      varies(goal.a) || varies(goal.b) ? this.lab.solve(goal, trace, visit.decisions, tried === 1) : undefined;
    return found ?? (attempts > THRESHOLD_ATTEMPTS ? this.detour(trace, visit) : undefined);
  }

  /**
   * For a goal that no input changes on this path, such as a flag or a loop's counter: takes a recent branch the other way,
   * or gives one of the shader's own constants to an input on which that depends.
   */
  private detour(trace: Trace, { decisions }: Visit): Settings | undefined {
    if (!decisions) return undefined;
    const { dice } = this.lab;
    const at = decisions - 1 - dice.below(Math.min(decisions, dice.pick([1, 2, 4, 16])));
    const taken = trace.decisions[at];
    const other = { ...taken, orders: taken.orders ^ (EQUAL | GREATER) };
    if (dice.below(3)) return this.lab.solve(other, trace, at);
    const { dial }: Partial<Term> = dice.pick(this.lab.solver(other, trace, 0).dials) ?? {};
    if (!dial) return undefined;
    const constant = dice.pick(this.lab.constants);
    const value = numberIn({ bits: encode(dial.kind, dial.settle?.(constant) ?? constant) }, dial.kind);
    return Number.isSafeInteger(Math.trunc(value)) ? new Map([[dial.id, { dial, value }]]) : undefined;
  }

  /**
   * Seeded counts are small, so most of a large workgroup leaves at once, and the shared memory that it would have filled
   * stays undefined. This gives the counts behind the first branch a value that keeps all of it.
   */
  private *tryWholeWorkgroup(): Generator<Trial> {
    const [territory] = this.lab.ledger.territories;
    if (!territory.flow.shader.variables.some(({ mode }) => mode === "shared")) return;
    const [start] = this.lab.specimens;
    const trace = this.lab.trace(territory, start, 0);
    const inputs = trace.decisions.length ? this.lab.solver(trace.decisions[0], trace, 0).dials : [];
    const counts = inputs.flatMap(({ dial }) =>
      dial!.kind.name.endsWith("32") && dial!.kind.base !== "float" && !dial!.settle ? [dial!] : [],
    );
    if (!counts.length) return;
    yield* this.lab.run(start.base, new Map(counts.map((dial) => [dial.id, { dial, value: trace.groupSize + 1 }])), {
      reseeds: 0,
    });
  }

  /** Seeded floats are never denormal, and a shader that says what becomes of those must be given some. */
  private *tryDenormals(): Generator<Trial> {
    const [territory] = this.lab.ledger.territories;
    const { shader } = territory.flow;
    const { denormPreserve, denormFlushToZero } = shader.info.floatControls;
    if (!denormPreserve?.length && !denormFlushToZero?.length) return;
    const [start] = this.lab.specimens;
    const invocation = start.trial.footprints[0].blocks.get(shader.entryPoint.body.first) ?? 0;
    const dials = [...this.lab.trace(territory, start, invocation).inputs.values()].flatMap(({ dial }) => {
      const controlled = (["denormPreserve", "denormFlushToZero"] as const).some((it) =>
        hasControl(shader, it, dial!.kind.bitSize),
      );
      return controlled && dial!.kind.base === "float" && !dial!.settle ? [dial!] : [];
    });
    // All of them first, and then some beside ordinary values.
    for (let round = 0; round < 3 && dials.length; round++) {
      const chosen = dials.filter(() => !round || this.lab.dice.below(2));
      const settings = chosen.map((dial) => [dial.id, { dial, value: smallestNormal(dial.kind.bitSize) / 4 }] as const);
      yield* this.lab.run(start.base, new Map(settings));
    }
  }
}
