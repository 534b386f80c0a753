import { checkOptionRules, countInstrs, NirError, type OptionRules, type Shader } from "@nir/core";
import type { Inputs } from "../inputs/format.js";
import { specValuesOf } from "../inputs/scene.js";
import { validateInputs } from "../inputs/validate.js";
import { checkShaders, POSITIVE, RUN_RULES } from "../machine/arguments.js";
import type { Hardware, RunOptions } from "../machine/options.js";
import { Ledger } from "./coverage/ledger.js";
import { stateMismatches } from "./pipeline-state.js";
import { Probe } from "./probe/probe.js";
import { type CheckResult, type Difference, describeDifference, summarise } from "./result.js";
import { openIds, otherSpec } from "./spec.js";
import { Lab } from "./steer/lab.js";
import { Search } from "./steer/search.js";
import { Contest, type Doubt, type Trial } from "./trial.js";

/** One shader, or a producer and the consumer that it feeds. */
export type Subject = Shader | readonly [producer: Shader, consumer: Shader];

export interface CheckOptions extends RunOptions {
  /** Chooses the inputs of the trials. 0 by default. */
  readonly seed?: number;
  /** 16 by default. Up to four times as many are run while fewer than half as many are conclusive. */
  readonly trials?: number;
  /** Whether to add trials whose inputs are aimed at what the others missed. By default, with 8 or more `trials`. */
  readonly steer?: boolean;
  /**
   * Whether a check that steers then tries the whole range of the inputs behind the values that differ, and long loops.
   * `true` by default, but `false` in `assertSame` and `testPass`.
   */
  readonly probe?: boolean;
  /** `false` neither measures what is reached nor steers. That is quicker, but `same` then says nothing of unreached code. */
  readonly coverage?: boolean;
  /** Compares floats bit for bit, and excuses no rounding. */
  readonly exact?: boolean;
  /** What every trial shares. With a `seed` in it, there is that one trial. */
  readonly inputs?: Inputs;
  /** As in a run, but by default 500,000, or 64 for each instruction of a longer shader. */
  readonly maxSteps?: number;
  /** Applies to the second shader; the first is sampled as Vulkan says. */
  readonly hardware?: Hardware;
}

const CHECK_RULES: OptionRules = {
  ...RUN_RULES,
  seed: ["a whole number from 0 to 4294967295", (value) => typeof value === "number" && value >>> 0 === value],
  trials: POSITIVE,
  steer: "boolean",
  probe: "boolean",
  coverage: "boolean",
  exact: "boolean",
  inputs: "object",
};

/** Trials of a shader that never ends are all alike, and slow. */
const MAX_OVER_BUDGET = 4;

/** Fewer trials than this ask for a quick check. */
const FEWEST_STEERED = 8;

function* aimedTrials(lab: Lab, seeded: number, exact: boolean): Generator<Trial> {
  const seededWork = lab.contest.work;
  yield* new Search(lab).trials(seeded);
  if (lab.options.probe) yield* new Probe(lab, exact).trials(seeded, seededWork);
}

export function shadersOf(subject: Subject): readonly Shader[] {
  const shaders = [subject].flat();
  checkShaders(shaders);
  return shaders;
}

class Tally {
  readonly counts = { trials: 0, conclusive: 0, doubts: {} as Partial<Record<Doubt, number>> };
  /** The first example of each doubt. */
  readonly details = new Map<Doubt, string>();
  difference: Difference | undefined = undefined;

  add({ outcome }: Trial): void {
    const { counts, details } = this;
    counts.trials++;
    if (outcome.kind === "inconclusive") {
      counts.doubts[outcome.doubt] = (counts.doubts[outcome.doubt] ?? 0) + 1;
      if (outcome.detail && !details.has(outcome.doubt)) details.set(outcome.doubt, outcome.detail);
      return;
    }
    counts.conclusive++;
    if (outcome.kind === "same") return;
    const { kind, ...difference } = outcome;
    this.difference = describeDifference(difference);
  }

  /** Whether another seeded trial is due, when `wanted` were asked for. */
  needsMore(wanted: number): boolean {
    const { trials, conclusive, doubts } = this.counts;
    if (this.difference || (doubts.budget ?? 0) >= MAX_OVER_BUDGET + 4 * conclusive) return false;
    return trials < wanted || (conclusive < wanted / 2 && trials < 4 * wanted);
  }
}

/**
 * Runs two versions of a valid shader, or of a linked pair, on the same inputs, and says whether the second gives
 * everything that the first defines, and asks the same of the pipeline. Neither is changed.
 */
export function check(before: Subject, after: Subject, options: CheckOptions = {}): CheckResult {
  checkOptionRules(options, CHECK_RULES);
  const {
    seed = 0,
    trials = 16,
    exact = false,
    inputs = {},
    coverage: measures = true,
    steer,
    probe = true,
    ...runOptions
  } = options;
  validateInputs(inputs);
  const [first, second] = [shadersOf(before), shadersOf(after)];
  const [mine, theirs] = [first, second].map((shaders) => shaders.map(({ stage }) => stage).join(" and "));
  if (mine !== theirs) throw new NirError("input", `a ${mine} shader cannot be compared with a ${theirs} shader`);
  const maxSteps = options.maxSteps ?? Math.max(500_000, ...first.map((shader) => 64 * countInstrs(shader)));
  const isSingle = inputs.seed !== undefined;
  const steers = measures && !isSingle && (steer ?? trials >= FEWEST_STEERED);
  const contest = new Contest(first, second, { ...runOptions, exact, maxSteps, measures });
  const open = openIds(first, second, inputs);
  const respecialised = open.size ? { ...inputs, spec: { ...otherSpec(first, open), ...inputs.spec } } : inputs;
  const ledger = measures ? new Ledger(contest, specValuesOf([...first, ...second], inputs), open) : undefined;
  const lab = ledger && steers ? new Lab(contest, ledger, { given: inputs, open, seed, probe }) : undefined;
  const tally = new Tally();
  for (let i = 0; isSingle ? i < 1 : tally.needsMore(trials); i++) {
    const trial = contest.trial({ seed: (seed * 1024 + i) >>> 0, ...(i % 3 === 2 ? respecialised : inputs) });
    tally.add(trial);
    ledger?.record(trial);
    lab?.keep(trial);
  }
  for (const trial of lab && !tally.difference ? aimedTrials(lab, trials, exact) : []) {
    tally.add(trial);
    if (tally.difference) break;
  }
  // This comes last since a trial's difference says more: the lane and the values.
  const [state] = tally.difference ? [] : first.flatMap((shader, i) => stateMismatches(shader, second[i]));
  const difference = state ? describeDifference({ ...state, inputs }) : tally.difference;
  if (difference) return summarise({ verdict: "different", ...tally.counts, difference });
  const coverage = ledger?.report();
  const isSame = coverage
    ? Object.values(coverage).every(
        ({ blocks, unreached }) => blocks.reached && !unreached.some(({ differs }) => differs),
      )
    : tally.counts.conclusive > 0;
  return summarise(
    { verdict: isSame ? "same" : "undecided", ...tally.counts, ...(coverage && { coverage }) },
    tally.details,
  );
}
