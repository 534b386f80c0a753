// What steering and probing share: the trials to start from, and the means to trace one, solve for inputs and run another.
import { forEachInstr, type Shader } from "@nir/core";
import type { Inputs } from "../../inputs/format.js";
import { decode, kindOf } from "../../memory/kinds.js";
import type { Ledger, Territory } from "../coverage/ledger.js";
import { Watcher } from "../probe/watcher.js";
import { sizingIds } from "../spec.js";
import type { Contest, Trial, Variant } from "../trial.js";
import { Dials, type Settings, withSettings } from "./dials.js";
import { Dice } from "./dice.js";
import { Solver } from "./solver.js";
import type { Demand } from "./terms.js";
import { Trace, Tracer } from "./tracer.js";

/** How many more seeds get the settings that reached new code. */
const RESEEDS = 2;
/** How many of the branches before a goal the solver tries to keep: the first ones, which leave early, and the latest. */
const FIRST_DECISIONS = 4;
const LATEST_DECISIONS = 12;
/** Inputs that make a loop far longer than the seeded ones did are given up on early. */
const LEAST_STEPS = 20_000;
/** In steps, what it takes to record an operation, to set a solver up, and to make and compare an element of a buffer. */
const RECORDING_COST = 2;
const SOLVER_COST = 100;
const ELEMENT_COST = 1 / 8;

/** A trial that has been run, and how its inputs were made. */
export interface Specimen {
  readonly base: Inputs;
  readonly settings: Settings;
  readonly trial: Trial;
  readonly traces: Map<string, Trace>;
}

export interface LabOptions {
  /** What every trial keeps. */
  readonly given: Inputs;
  /** The specialisation ids that trials may change. */
  readonly open: ReadonlySet<number>;
  readonly seed: number;
  /** Whether traces must serve probing. Steering then sets more, and tries harder. */
  readonly probe: boolean;
}

/** The shaders' own numbers, as integers and as floats, with the neighbours of the integers. */
function constantsOf(shaders: readonly Shader[]): number[] {
  const numbers = new Set([0, 1, -1]);
  for (const shader of shaders) {
    forEachInstr(shader, (instr) => {
      if (instr.kind !== "load_const" || instr.bitSize < 32) return;
      for (const bits of instr.values) {
        const integer = Number(decode(kindOf("int", instr.bitSize), bits));
        const float = Number(decode(kindOf("float", instr.bitSize), bits));
        const near = Math.abs(integer) < 2 ** 24 ? [integer - 1, integer, integer + 1] : [float];
        for (const number of near.filter(Number.isFinite)) numbers.add(number);
      }
    });
  }
  return [...numbers];
}

export class Lab {
  readonly specimens: Specimen[] = [];
  readonly dice: Dice;
  /** The budget of the first version in each run. */
  maxSteps = 0;
  private readonly tracer: Tracer;
  private readonly traced: readonly Variant[];
  private numbers: readonly number[] | undefined = undefined;
  private lastSeed = 0;

  constructor(
    readonly contest: Contest,
    readonly ledger: Ledger,
    readonly options: LabOptions,
  ) {
    const { given, open, seed, probe } = options;
    const sizing = sizingIds(contest.sides.flat());
    const dials = new Dials(given, new Set([...open].filter((id) => !sizing.has(id))), probe);
    this.dice = new Dice(seed);
    this.tracer = probe ? new Watcher(dials) : new Tracer(dials);
    this.traced = [0, 1].map((side) => contest.variant(side, { instrument: this.tracer }));
  }

  get constants(): readonly number[] {
    this.numbers ??= constantsOf(this.contest.sides.flat());
    return this.numbers;
  }

  /** Takes a seeded trial as a place to start from. */
  keep(trial: Trial): void {
    this.specimens.push({ base: trial.inputs, settings: new Map(), trial, traces: new Map() });
    this.lastSeed = trial.inputs.seed!;
  }

  /** Lets no run take much longer than those so far. */
  limitSteps(): void {
    this.maxSteps = this.contest.limit(Math.max(2 * this.contest.peakSteps, LEAST_STEPS));
  }

  /** Runs a trial and records it in the ledger. Run-time arrays get at least `elements`. */
  *run(
    base: Inputs,
    settings: Settings,
    { reseeds = RESEEDS, elements = 0, maxSteps = this.maxSteps, hasLargeFloats = false } = {},
  ): Generator<Trial, Specimen> {
    const { contest } = this;
    const trial = contest.trial(
      withSettings(base, settings, (inputs) => contest.scene(inputs), elements),
      maxSteps,
      hasLargeFloats,
    );
    contest.work += ELEMENT_COST * elements;
    const specimen = { base, settings, trial, traces: new Map() };
    const isNew = this.ledger.record(trial);
    if (isNew) this.specimens.push(specimen);
    yield trial;
    // One set of values is a poor test of the code that has just been reached.
    for (let i = 0; isNew && i < reseeds; i++) yield* this.run(this.reseeded(base), settings, { reseeds: 0, elements });
    return specimen;
  }

  reseeded(base: Inputs): Inputs {
    this.lastSeed = (this.lastSeed + 1) >>> 0;
    return { ...base, seed: this.lastSeed };
  }

  trace({ flow, side }: Territory, { trial, traces }: Specimen, invocation: number): Trace {
    const key = `${side} ${flow.shader.stage} ${invocation}`;
    if (!traces.has(key)) {
      const { contest, tracer } = this;
      tracer.trace = new Trace(flow.shader, invocation);
      const runs = contest.run(this.traced[side], contest.scene(trial.inputs), { maxSteps: this.maxSteps });
      if (Array.isArray(runs)) tracer.finish(runs);
      contest.work += RECORDING_COST * tracer.trace.operations;
      traces.set(key, tracer.trace);
    }
    return traces.get(key)!;
  }

  /** A solver that tries to keep the first `count` decisions of a trace. */
  solver(goal: Demand, { decisions }: Trace, count: number): Solver {
    const path = decisions.slice(0, count).filter((_, i) => i < FIRST_DECISIONS || i >= count - LATEST_DECISIONS);
    this.contest.work += SOLVER_COST;
    return new Solver(goal, path, this.dice, this.constants);
  }

  solve(goal: Demand, trace: Trace, decisions: number, persists = false): Settings | undefined {
    const solver = this.solver(goal, trace, decisions);
    const settings = solver.solve(persists && this.options.probe);
    this.contest.work += solver.work;
    return settings;
  }
}
