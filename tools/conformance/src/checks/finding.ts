import type { PlantedChange } from "../changes/check.js";

/** `refused` is a clear refusal of what the product does not claim to do; `inconclusive` could not have failed. */
export type Status = "pass" | "fail" | "inconclusive" | "refused";

/** One measure of one module: after `-Os`, after `-O`, and after `spirv-opt -Os` where that can make it. */
export interface Sizes {
  readonly small: number;
  readonly optimized: number;
  readonly theirs?: number;
}

/** The outcome of one check of one module. */
export interface Finding {
  readonly check: string;
  readonly status: Status;
  /** For a failure, what is wrong. Otherwise a short reason by which findings are counted. */
  readonly detail?: string;
  /** The CPU time that the check took. */
  readonly seconds?: number;
  /** Measurements by name: for the input, spirv-opt's output and ours. */
  readonly figures?: Record<string, readonly number[]>;
  readonly sizes?: Record<string, Sizes>;
  /** The operations that this check has shown to agree with the driver. */
  readonly covers?: readonly string[];
  /** Of both shaders in a `nir check`: the blocks that were reached, that were not, and that cannot be. */
  readonly blocks?: readonly number[];
  readonly changes?: readonly PlantedChange[];
}

export type Outcome = Omit<Finding, "check">;

/** What a process is about to do, so that its crash can be blamed on the original module or on ours. */
export type Step = "original" | "ours";

export const PASS: Outcome = { status: "pass" };

export function fail(detail: string): Outcome {
  return { status: "fail", detail };
}

export function inconclusive(detail: string): Outcome {
  return { status: "inconclusive", detail };
}

/** The first failure; else a pass, if any trial could decide; else the first reason. */
export function summarize(outcomes: readonly Outcome[], needAll = false): Outcome {
  const first = (status: Status): Outcome | undefined => outcomes.find((outcome) => outcome.status === status);
  return first("fail") ?? (needAll ? first("inconclusive") : undefined) ?? first("pass") ?? outcomes[0];
}
