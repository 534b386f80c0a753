import { countInstrs, type Def, instrs, type Shader, type SpecValues } from "@nir/core";
import type { Inputs } from "../inputs/format.js";
import { Scene, specValuesOf } from "../inputs/scene.js";
import { mix, profileOf } from "../inputs/seeded.js";
import type { Execution, ExecutionOptions } from "../machine/execution.js";
import { ShaderFault } from "../machine/fault.js";
import type { MachineOptions, Observation, RunOptions } from "../machine/options.js";
import { Pipeline, withClamps } from "../machine/pipeline.js";
import { Comparison, type Mismatch, type MismatchText } from "./compare.js";
import { Footprint, Meter } from "./coverage/meter.js";
import { replayInputs } from "./replay.js";

/** Why a trial showed nothing. Later versions may add reasons. */
export type Doubt = "fault" | "budget" | "no-output" | "ill-conditioned" | "race";

export type Outcome =
  | { readonly kind: "same" }
  | {
      readonly kind: "inconclusive";
      readonly doubt: Doubt;
      readonly detail?: string;
      /** The first shader wrote nothing and the second agreed, so the paths that they took are tested all the same. */
      readonly isSilent?: boolean;
    }
  | ({ readonly kind: "different"; readonly inputs: Inputs } & MismatchText);

export interface Trial {
  readonly inputs: Inputs;
  readonly outcome: Outcome;
  /** The most steps that a group of the first version took, if it ended. */
  readonly steps: number;
  /** What each version reached, if that is measured. */
  readonly footprints: readonly Footprint[];
}

export interface TrialOptions extends RunOptions {
  readonly exact: boolean;
  readonly maxSteps: number;
  readonly measures: boolean;
}

/** The `output` of a difference in which only the second shader faults. */
export const THE_RUN = "the run";

/** How many times the first shader is run with nudges before a mismatch is believed. */
const NUDGED_RUNS = 16;
/** And how many times the second is, for a mismatch that may be what is left when its terms cancel. */
const REGROUPED_RUNS = 4;

/** A mismatch is put down to rounding if nudges move its channel by at least this share of it. */
const NOISE_MARGIN = 1 / 8;

/** In steps, about what it takes to start a run and compare what it leaves, and to prepare one instruction. */
const RUN_COST = 200;
const PREPARATION_COST = 4;
/** How many times as long a step takes with nudges, and while a lane is traced. */
const NUDGE_COST = 4;
const TRACE_COST = 3;

/** A mismatch that only a fault in a variation of the first version accounts for. */
const ANY_FAULT = { channel: "", error: 1 };

/** How many times the steps of the first version a run of the second gets, when it is likely not to end. */
const SHORT_RUN = 2;

/** Registers take room, so the programs for older specialisation values and subgroup sizes are dropped. */
const MAX_SPECIALISATIONS = 4;

/** One of the two versions, and a way to run it. */
export interface Variant {
  readonly side: number;
  readonly options: MachineOptions;
}

/** Two versions of a shader or of a linked pair, to be run on the same inputs. */
export class Contest {
  readonly sides: readonly (readonly Shader[])[];
  /** The steps that all runs have taken. It stands in for time, which would not be repeatable. */
  work = 0;
  /** The most steps that a group of the first version took in a run that ended. */
  peakSteps = 0;
  private lastSteps = 0;
  /** Whether the second version has ever run out of steps. */
  private hasOverrun = false;
  private readonly meters: readonly Meter[];
  private readonly plain: readonly MachineOptions[];
  private readonly measured: readonly Variant[];
  /** The first, with the freedoms that a compiler and a GPU have. */
  private readonly varied: Readonly<Record<"reversed" | "relative" | "absolute", Variant>>;
  /** The second, with the rounding of its terms; `undefined` if the first asks for its arithmetic to stay as it is. */
  private readonly regrouped: Variant | undefined;
  private readonly pipelines = new Map<string, Map<Variant, Pipeline>>();

  constructor(
    before: readonly Shader[],
    after: readonly Shader[],
    private readonly options: TrialOptions,
  ) {
    const { hardware, observe, ...portable } = options;
    const portableCubes = after.some(hasLoweredCube) && !before.some(hasLoweredCube);
    this.sides = [before, after].map((shaders) => shaders.map(withClamps));
    this.meters = options.measures ? this.sides.map((shaders) => new Meter(shaders)) : [];
    this.plain = [
      { ...portable, portableCubes },
      { ...portable, hardware },
    ];
    this.measured = [0, 1].map((side) => this.variant(side, { observe, instrument: this.meters[side] }));
    this.varied = {
      reversed: this.variant(0, { reverse: !options.reverse }),
      relative: this.variant(0, { nudge: "relative" }),
      absolute: this.variant(0, { nudge: "absolute" }),
    };
    this.regrouped =
      options.exact || before.some(hasExactArithmetic) ? undefined : this.variant(1, { nudge: "absolute" });
  }

  variant(side: number, options: MachineOptions): Variant {
    return { side, options: { ...this.plain[side], ...options } };
  }

  scene(inputs: Inputs): Scene {
    const shaders = this.sides.flat();
    return new Scene(inputs, shaders, specValuesOf(shaders, inputs), this.options);
  }

  run(variant: Variant, scene: Scene, options: ExecutionOptions = {}): Execution[] | ShaderFault {
    const isTraced = variant.options.instrument?.branch !== undefined;
    const cost = variant.options.nudge ? NUDGE_COST : isTraced ? TRACE_COST : 1;
    this.work += RUN_COST;
    try {
      const runs = this.pipeline(variant, scene).run(scene, options);
      for (const { totalSteps } of runs) this.work += cost * totalSteps;
      return runs;
    } catch (error) {
      if (!(error instanceof ShaderFault)) throw error;
      this.work += error.fault === "steps" ? this.limit(options.maxSteps) : this.peakSteps / 2;
      return error;
    }
  }

  /** `maxSteps` may lower the first version's budget. With `hasLargeFloats`, what is left when terms cancel can be large too. */
  trial(inputs: Inputs, maxSteps?: number, hasLargeFloats = false): Trial {
    for (const meter of this.meters) meter.footprint = new Footprint();
    this.lastSteps = 0;
    const isExtreme = hasLargeFloats || profileOf(inputs.seed ?? 0).extreme > 0;
    const outcome = this.judge(this.scene(inputs), this.limit(maxSteps), isExtreme);
    return { inputs, outcome, steps: this.lastSteps, footprints: this.meters.map(({ footprint }) => footprint) };
  }

  limit(maxSteps = Infinity): number {
    return Math.min(maxSteps, this.options.maxSteps);
  }

  /** For each value of either version that runs on some inputs compute, a hash of all that it was. */
  historyOf(inputs: readonly Inputs[]): Map<Def, number> {
    const hashes = new Map<Def, number>();
    const observe = ({ def, lanes, values }: Observation): void => {
      let hash = hashes.get(def) ?? 0;
      for (const [i, lane] of lanes.entries())
        for (const bits of values[i]) hash = mix(mix(hash, lane), Number(BigInt(bits ?? -1) % 0xfffffffbn));
      hashes.set(def, hash);
    };
    const variants = [0, 1].map((side) => this.variant(side, { observe }));
    for (const scene of inputs.map((own) => this.scene(own))) for (const variant of variants) this.run(variant, scene);
    return hashes;
  }

  private pipeline(variant: Variant, { inputs }: Scene): Pipeline {
    const spec: SpecValues = specValuesOf(this.sides.flat(), inputs);
    const key = [inputs.subgroupSize, inputs.reverse, ...spec].join(" ");
    const pipelines = this.pipelines.get(key) ?? new Map<Variant, Pipeline>();
    this.pipelines.delete(key);
    this.pipelines.set(key, pipelines);
    if (this.pipelines.size > MAX_SPECIALISATIONS) this.pipelines.delete([...this.pipelines.keys()][0]);
    if (!pipelines.has(variant)) {
      const shaders = this.sides[variant.side];
      for (const shader of shaders) this.work += PREPARATION_COST * countInstrs(shader);
      pipelines.set(variant, new Pipeline(shaders, inputs, spec, variant.options));
    }
    return pipelines.get(variant)!;
  }

  private judge(scene: Scene, budget: number, hasLargeFloats: boolean): Outcome {
    const { exact } = this.options;
    const first = this.run(this.measured[0], scene, { maxSteps: budget });
    if (first instanceof ShaderFault) {
      const doubt = first.fault === "steps" || first.fault === "memory" ? "budget" : "fault";
      return { kind: "inconclusive", doubt, detail: first.message };
    }
    const peakSteps = Math.max(...first.map((run) => run.peakSteps));
    this.lastSteps = peakSteps;
    this.peakSteps = Math.max(this.peakSteps, peakSteps);
    // Lowering makes a shader longer, but not without bound.
    const maxSteps = Math.max(this.options.maxSteps, 64 * peakSteps);
    const second = this.runSecond(scene, first, maxSteps, peakSteps);
    if (typeof second === "string") return { kind: "inconclusive", doubt: second };
    if (second instanceof ShaderFault) return this.onlySecondFaults(scene, first, second);
    const { defined, writesUndefined, mismatches } = new Comparison(first, second, exact);
    const [large, slight] = ["large", "slight"].map((size) => mismatches.filter((it) => it.size === size));
    const runs = [first, second];
    const suspect = hasLargeFloats && this.regrouped ? this.beyondCancellation(scene, runs, large, maxSteps) : large;
    let real: Mismatch | Doubt | undefined;
    if (large.length) real = suspect.length ? this.unexplained(scene, first, suspect) : "ill-conditioned";
    else real = this.beyondCancellation(scene, runs, slight, maxSteps)[0];
    if (typeof real === "string") return { kind: "inconclusive", doubt: real };
    if (!real) {
      const detail = writesUndefined ? "all that it wrote was undefined" : undefined;
      return defined ? { kind: "same" } : { kind: "inconclusive", doubt: "no-output", detail, isSilent: !detail };
    }
    const [a, b] = this.measured.map((side) =>
      this.pipeline(side, scene).run(scene, { maxSteps, tracksWriters: true }),
    );
    const again = new Comparison(a, b, exact).mismatches[mismatches.indexOf(real)] ?? real;
    return { kind: "different", inputs: replayInputs(scene), ...again.describe() };
  }

  /**
   * A second version that never ends uses up its whole budget in every trial. So once it has, a run is cut short, and is
   * only made in full if the first version is stable enough for the result to count.
   */
  private runSecond(
    scene: Scene,
    first: readonly Execution[],
    maxSteps: number,
    firstSteps: number,
  ): Execution[] | ShaderFault | Doubt {
    const isOver = (run: Execution[] | ShaderFault): boolean => run instanceof ShaderFault && run.fault === "steps";
    if (this.hasOverrun) {
      const short = this.run(this.measured[1], scene, { maxSteps: Math.min(maxSteps, SHORT_RUN * firstSteps) });
      if (!isOver(short)) return short;
      const real = this.unexplained(scene, first, [ANY_FAULT]);
      if (typeof real === "string") return real;
    }
    const second = this.run(this.measured[1], scene, { maxSteps });
    this.hasOverrun ||= isOver(second);
    return second;
  }

  /** A fault can hang on rounding or a race too, but then some variation of the first shader faults as well. */
  private onlySecondFaults(scene: Scene, first: readonly Execution[], fault: ShaderFault): Outcome {
    if (fault.fault === "memory") return { kind: "inconclusive", doubt: "budget", detail: fault.message };
    const real = this.unexplained(scene, first, [ANY_FAULT]);
    if (typeof real === "string") return { kind: "inconclusive", doubt: real };
    const text = { output: THE_RUN, before: "complete", after: fault.reason, origin: fault.location.origin };
    return { kind: "different", inputs: replayInputs(scene), ...text };
  }

  /**
   * The first mismatch that the first shader's own instability does not account for, or else the kind of instability.
   * It is judged channel by channel, so that one noisy output does not hide a wrong one beside it.
   */
  private unexplained<T extends Pick<Mismatch, "channel" | "error">>(
    scene: Scene,
    first: readonly Execution[],
    mismatches: readonly T[],
  ): T | Doubt {
    let left = mismatches;
    for (let variation = 0; variation <= (this.options.exact ? 0 : NUDGED_RUNS); variation++) {
      const noise = this.noise(this.varied[variation ? "relative" : "reversed"], variation, scene, first, "error");
      left = noise ? left.filter(({ channel, error }) => (noise.get(channel) ?? -1) < error * NOISE_MARGIN) : [];
      if (!left.length) return variation ? "ill-conditioned" : "race";
    }
    return left[0];
  }

  /** The mismatches that are more than the rounding of the terms from which either version computed them. */
  private beyondCancellation(
    scene: Scene,
    [first, second]: readonly (readonly Execution[])[],
    mismatches: readonly Mismatch[],
    maxSteps: number,
  ): readonly Mismatch[] {
    let left = mismatches.filter(({ gap }) => gap < Infinity);
    for (let variation = NUDGED_RUNS; variation >= 0 && left.length; variation--) {
      const noise = this.noise(this.varied[variation ? "absolute" : "reversed"], variation, scene, first, "gap");
      left = noise ? left.filter(({ channel, gap }) => (noise.get(channel) ?? 0) < gap * NOISE_MARGIN) : [];
    }
    // A second version is not excused by faulting, or by giving what is undefined or not finite.
    for (let variation = REGROUPED_RUNS; this.regrouped && variation && left.length; variation--) {
      const noise = this.noise(this.regrouped, variation, scene, second, "gap", maxSteps);
      left = left.filter(({ channel, gap }) => {
        const moved = noise?.get(channel) ?? 0;
        return moved < gap * NOISE_MARGIN || moved === Infinity;
      });
    }
    const kept = new Set(left);
    return mismatches.filter((it) => it.gap === Infinity || kept.has(it));
  }

  /** How far a variation of a shader moves each channel of its `plain` run; `undefined` if it makes it fault. */
  private noise(
    variant: Variant,
    variation: number,
    scene: Scene,
    plain: readonly Execution[],
    measure: "error" | "gap",
    maxSteps = this.options.maxSteps,
  ): Map<string, number> | undefined {
    const varied = this.run(variant, scene, { variation, maxSteps });
    if (varied instanceof ShaderFault) return undefined;
    const noise = new Map<string, number>();
    for (const mismatch of new Comparison(plain, varied, this.options.exact).mismatches)
      noise.set(mismatch.channel, Math.max(noise.get(mismatch.channel) ?? 0, mismatch[measure]));
    return noise;
  }
}

function hasExactArithmetic(shader: Shader): boolean {
  return instrs(shader).some((instr) => instr.kind === "alu" && instr.exact);
}

function hasLoweredCube(shader: Shader): boolean {
  return instrs(shader).some((instr) => instr.kind === "tex" && instr.params.loweredCube);
}
