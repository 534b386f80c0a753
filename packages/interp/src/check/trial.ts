import { forEachInstr, type Shader, type SpecValues } from "@nir/core";
import type { Inputs } from "../inputs/format.js";
import { Scene, specValuesOf } from "../inputs/scene.js";
import type { Execution, ExecutionOptions } from "../machine/execution.js";
import { ShaderFault } from "../machine/fault.js";
import type { MachineOptions, RunOptions } from "../machine/options.js";
import { Pipeline } from "../machine/pipeline.js";
import { Comparison, type Mismatch, type MismatchText } from "./compare.js";
import { replayInputs } from "./replay.js";

/** Why a trial showed nothing. Later versions may add reasons. */
export type Doubt = "fault" | "budget" | "no-output" | "ill-conditioned" | "race";

export type Outcome =
  | { readonly kind: "same" }
  | { readonly kind: "inconclusive"; readonly doubt: Doubt; readonly detail?: string }
  | ({ readonly kind: "different"; readonly inputs: Inputs } & MismatchText);

export interface TrialOptions extends RunOptions {
  readonly exact: boolean;
  readonly maxSteps: number;
}

/** The `output` of a difference in which only the second shader faults. */
export const THE_RUN = "the run";

/** How many times the first shader is run with nudges before a mismatch is believed. */
const NUDGED_RUNS = 16;

/** A mismatch is put down to rounding if nudges move its channel by at least this share of it. */
const NOISE_MARGIN = 1 / 8;

function attempt(pipeline: () => Pipeline, scene: Scene, options?: ExecutionOptions): Execution[] | ShaderFault {
  try {
    return pipeline().run(scene, options);
  } catch (error) {
    if (error instanceof ShaderFault) return error;
    throw error;
  }
}

function lazily<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

/** Two versions of a shader or of a linked pair, prepared for one set of specialisation values. */
export class Contest {
  private readonly spec: SpecValues;
  private readonly first: () => Pipeline;
  private readonly second: () => Pipeline;
  /** The first, with the freedoms that a compiler and a GPU have. */
  private readonly nudged: () => Pipeline;
  private readonly reversed: () => Pipeline;

  constructor(
    private readonly before: readonly Shader[],
    private readonly after: readonly Shader[],
    private readonly inputs: Inputs,
    private readonly options: TrialOptions,
  ) {
    const { hardware, ...portable } = options;
    this.spec = specValuesOf([...before, ...after], inputs);
    const pipeline = (shaders: readonly Shader[], own: MachineOptions): (() => Pipeline) =>
      lazily(() => new Pipeline(shaders, inputs, this.spec, { ...portable, ...own }));
    const portableCubes = after.some(hasLoweredCube) && !before.some(hasLoweredCube);
    this.first = pipeline(before, { portableCubes });
    this.second = pipeline(after, { hardware });
    this.nudged = pipeline(before, { portableCubes, nudge: true, observe: undefined });
    this.reversed = pipeline(before, { portableCubes, reverse: !options.reverse, observe: undefined });
  }

  trial(seed: number): Outcome {
    const { options } = this;
    const scene = new Scene({ seed, ...this.inputs }, [...this.before, ...this.after], this.spec, options);
    const first = attempt(this.first, scene);
    if (first instanceof ShaderFault) {
      const doubt = first.fault === "steps" || first.fault === "memory" ? "budget" : "fault";
      return { kind: "inconclusive", doubt, detail: first.message };
    }
    // Lowering makes a shader longer, but not without bound.
    const maxSteps = Math.max(options.maxSteps, 64 * Math.max(...first.map((run) => run.peakSteps)));
    const second = attempt(this.second, scene, { maxSteps });
    if (second instanceof ShaderFault) return this.onlySecondFaults(scene, first, second);
    const { defined, mismatches } = new Comparison(first, second, options.exact);
    const beyond = mismatches.filter((mismatch) => !mismatch.tolerated);
    if (!beyond.length) return defined ? { kind: "same" } : { kind: "inconclusive", doubt: "no-output" };
    const real = this.unexplained(scene, first, beyond);
    if (typeof real === "string") return { kind: "inconclusive", doubt: real };
    const tracked = [this.first, this.second].map((side) => side().run(scene, { maxSteps, tracksWriters: true }));
    const again = new Comparison(tracked[0], tracked[1], options.exact).mismatches[mismatches.indexOf(real)] ?? real;
    return { kind: "different", inputs: replayInputs(scene), ...again.describe() };
  }

  /** A fault can hang on rounding or a race too, but then some variation of the first shader faults as well. */
  private onlySecondFaults(scene: Scene, first: readonly Execution[], fault: ShaderFault): Outcome {
    if (fault.fault === "memory") return { kind: "inconclusive", doubt: "budget", detail: fault.message };
    const real = this.unexplained(scene, first, [{ channel: "", error: 1 }]);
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
    const noise = new Map<string, number>();
    let left = mismatches;
    for (let variation = 0; variation <= (this.options.exact ? 0 : NUDGED_RUNS); variation++) {
      const doubt = variation ? "ill-conditioned" : "race";
      const varied = attempt(variation ? this.nudged : this.reversed, scene, { variation });
      if (varied instanceof ShaderFault) return doubt;
      for (const { channel, error } of new Comparison(first, varied, true).mismatches)
        noise.set(channel, Math.max(noise.get(channel) ?? 0, error));
      left = left.filter(({ channel, error }) => (noise.get(channel) ?? -1) < error * NOISE_MARGIN);
      if (!left.length) return doubt;
    }
    return left[0];
  }
}

function hasLoweredCube(shader: Shader): boolean {
  let found = false;
  forEachInstr(shader, (instr) => {
    found ||= instr.kind === "tex" && instr.params.loweredCube;
  });
  return found;
}
