import type { ConstValue, Def, IntrinsicInstr } from "@nir/core";
import type { Instrument } from "./instrument.js";

/** The bits of each component of a value in one lane; `undefined` for a component that is not defined. */
export type LaneValue = readonly (ConstValue | undefined)[];

/** The lanes of one subgroup that run an instruction together. */
export interface ActiveLanes {
  /** Their numbers within the subgroup, in order. */
  readonly lanes: readonly number[];
  /** Whether each of them is a helper. */
  readonly helpers: readonly boolean[];
  /** The number, within the whole run, of the invocation in lane 0. */
  readonly firstInvocation: number;
}

/** A value that has just been computed. */
export interface Observation extends ActiveLanes {
  readonly def: Def;
  /** One for each of `lanes`. */
  readonly values: readonly LaneValue[];
}

/** One execution of an intrinsic whose behaviour the caller supplies. */
export interface IntrinsicCall extends ActiveLanes {
  readonly instr: IntrinsicInstr;
  /** For each source, its value in each of `lanes`. */
  readonly srcs: readonly (readonly LaneValue[])[];
  /** Notes a side effect of one lane. Results list it, and `check` compares its bits and its order within the lane. */
  record(lane: number, values: LaneValue): void;
}

/** Returns the result in each of the call's `lanes`, if the intrinsic has one. */
// biome-ignore lint/suspicious/noConfusingVoidType: a behaviour with no result need not return anything
export type IntrinsicBehaviour = (call: IntrinsicCall) => readonly LaneValue[] | void;

/** AMD's texture unit: it truncates an array layer, and up to GFX8 clamps a cube's combined layer and face. */
export interface Hardware {
  readonly gfxLevel: number;
}

export interface RunOptions {
  /** The instructions that a workgroup, or in other stages a subgroup, may execute. 10 million by default. */
  readonly maxSteps?: number;
  /** The bytes of registers, buffers, images and outputs that a run may take. 512 MiB by default. */
  readonly maxMemory?: number;
  /** Runs else before then, and lanes, subgroups and workgroups from the last. What that changes hangs on a race. */
  readonly reverse?: boolean;
  /** Samples as this hardware does, rather than as Vulkan says. */
  readonly hardware?: Hardware;
  /** Keeps one copy of each register that is not `divergent` for the whole subgroup, as a scalar unit does. */
  readonly sharedRegisters?: boolean;
  /** The behaviour of intrinsics by name: those that a back end registered, or that a dump holds. */
  readonly intrinsics?: Readonly<Record<string, IntrinsicBehaviour>>;
  /** Called each time a subgroup computes a value other than a deref. */
  observe?(observation: Observation): void;
}

/** What only the checker or the inputs ask for. */
export interface MachineOptions extends RunOptions {
  /**
   * Moves float results by a few units in the last place, differently for each `Execution.variation`. An `absolute` nudge
   * takes the last place from the terms that may have cancelled in a result, and spares no value that looks exact.
   */
  readonly nudge?: "relative" | "absolute";
  readonly instrument?: Instrument;
  /** Leaves undefined the cube samples on which Vulkan and a lowered cube may disagree. */
  readonly portableCubes?: boolean;
  readonly strictShifts?: boolean;
}

export const DEFAULT_MAX_STEPS = 10_000_000;
export const DEFAULT_MAX_MEMORY = 512 * 2 ** 20;
