import {
  bitsToFloat,
  checkOptionRules,
  countInstrs,
  describeOrigin,
  NirError,
  type OptionRules,
  type Shader,
  type SourceLocation,
} from "@nir/core";
import type { Inputs, NumberInput } from "../inputs/format.js";
import { formatJson } from "../inputs/json.js";
import { settableConstants } from "../inputs/scene.js";
import { validateInputs } from "../inputs/validate.js";
import { checkShaders, POSITIVE, RUN_RULES } from "../machine/arguments.js";
import type { RunOptions } from "../machine/options.js";
import { decode, encode, kindOfType } from "../memory/kinds.js";
import { stateMismatches } from "./pipeline-state.js";
import { Contest, type Doubt, type Outcome, THE_RUN } from "./trial.js";

/** One shader, or a producer and the consumer that it feeds. */
export type Subject = Shader | readonly [producer: Shader, consumer: Shader];

export interface CheckOptions extends RunOptions {
  /** Chooses the inputs of the trials. 0 by default. */
  readonly seed?: number;
  /** 16 by default. Up to four times as many are run while fewer than half as many are conclusive. */
  readonly trials?: number;
  /** Compares floats bit for bit, and excuses no rounding. */
  readonly exact?: boolean;
  /** What every trial shares. With a `seed` in it, there is that one trial. */
  readonly inputs?: Inputs;
  /** As in a run, but by default 500,000, or 64 for each instruction of a longer shader. */
  readonly maxSteps?: number;
  /** Applies to the second shader; the first is sampled as Vulkan says. */
  readonly hardware?: RunOptions["hardware"];
}

/** The first place where the second shader does not give what the first defines. */
export interface Difference {
  /** The rest, as a sentence. */
  readonly message: string;
  /** The pass after which the shader first differs, if passes were watched. */
  readonly pass?: string;
  /** The lane, such as `lane 5, pixel (3, 0)`, unless the difference is a fault or holds for every lane. */
  readonly where?: string;
  /** The source location of the store, the discard or the fault, where the shader has one. */
  readonly origin?: SourceLocation | undefined;
  readonly output: string;
  readonly before: string;
  readonly after: string;
  /** `run` on these, with either shader, shows it, unless it is in what the shaders declare. */
  readonly inputs: Inputs;
}

export interface CheckResult {
  /** `same` needs at least one conclusive trial. */
  readonly verdict: "same" | "different" | "undecided";
  /** How many were run. A difference ends the check. */
  readonly trials: number;
  readonly conclusive: number;
  /** How many trials were inconclusive for each reason. */
  readonly doubts: Readonly<Partial<Record<Doubt, number>>>;
  readonly difference?: Difference;
  /** All of this for a person to read, in one or more lines. */
  readonly summary: string;
}

const CHECK_RULES: OptionRules = {
  ...RUN_RULES,
  seed: ["a whole number from 0 to 4294967295", (value) => typeof value === "number" && value >>> 0 === value],
  trials: POSITIVE,
  exact: "boolean",
  inputs: "object",
};

const DOUBTS: Readonly<Record<Doubt, string>> = {
  fault: "the first shader faulted",
  budget: "a budget ran out",
  "no-output": "the first shader defined no output",
  "ill-conditioned": "the output hung on rounding",
  race: "the output hung on the order of lanes",
};

/** Trials of a shader that never ends are all alike, and slow. */
const MAX_OVER_BUDGET = 4;

export function shadersOf(subject: Subject): readonly Shader[] {
  const shaders = [subject].flat();
  checkShaders(shaders);
  return shaders;
}

/** Other values for the constants that both versions leave open, so that folding one by mistake shows. */
function otherSpec(before: readonly Shader[], after: readonly Shader[], { spec = {} }: Inputs): Inputs["spec"] {
  const open = new Set(after.flatMap(settableConstants).map(({ id }) => id));
  const values: Record<string, NumberInput> = {};
  for (const { id, name, type, value } of before.flatMap(settableConstants)) {
    if (!open.has(id) || Object.hasOwn(spec, `${id}`) || Object.hasOwn(spec, name)) continue;
    if (type.base === "float") values[id!] = bitsToFloat(value, type.bitSize) * 1.5 + 0.25;
    else if (type.base === "bool") values[id!] = !value;
    else {
      const kind = kindOfType(type);
      values[id!] = decode(kind, encode(kind, BigInt(value) + 1n));
    }
  }
  return Object.keys(values).length ? { ...values, ...spec } : undefined;
}

export function describeDifference(difference: Omit<Difference, "message">): Difference {
  const { pass, where, origin, output, before, after } = difference;
  const values =
    output === THE_RUN ? `only the second shader faults: ${after}` : `${output} is ${before} before and ${after} after`;
  return {
    ...difference,
    message:
      (pass ? `the pass ${pass} changes the result: ` : "") +
      (origin ? `${describeOrigin(origin)}: ` : "") +
      (where ? `${where}: ` : "") +
      values,
  };
}

export function summarise(
  result: Omit<CheckResult, "summary">,
  details: ReadonlyMap<Doubt, string> = new Map(),
): CheckResult {
  const { verdict, trials, conclusive, doubts, difference } = result;
  const lines = [`${verdict}: ${conclusive} of ${trials} ${trials === 1 ? "trial was" : "trials were"} conclusive`];
  for (const [doubt, count] of difference ? [] : (Object.entries(doubts) as [Doubt, number][]))
    lines.push(`  in ${count}, ${DOUBTS[doubt]}${details.has(doubt) ? ` (${details.get(doubt)})` : ""}`);
  if (difference)
    lines.push(`  ${difference.message}`, `  inputs: ${formatJson(difference.inputs, { compact: true })}`);
  return { ...result, summary: lines.join("\n") };
}

/**
 * Runs two versions of a valid shader, or of a linked pair, on the same seeded inputs, and says whether the second
 * gives everything that the first defines, and asks the same of the pipeline. Neither is changed.
 */
export function check(before: Subject, after: Subject, options: CheckOptions = {}): CheckResult {
  checkOptionRules(options, CHECK_RULES);
  const { seed = 0, trials = 16, exact = false, inputs = {}, ...runOptions } = options;
  validateInputs(inputs);
  const [first, second] = [shadersOf(before), shadersOf(after)];
  const [mine, theirs] = [first, second].map((shaders) => shaders.map(({ stage }) => stage).join(" and "));
  if (mine !== theirs) throw new NirError("input", `a ${mine} shader cannot be compared with a ${theirs} shader`);
  const maxSteps = options.maxSteps ?? Math.max(500_000, ...first.map((shader) => 64 * countInstrs(shader)));
  const contest = (own: Inputs): Contest => new Contest(first, second, own, { ...runOptions, exact, maxSteps });
  const isSingle = inputs.seed !== undefined;
  const spec = isSingle ? undefined : otherSpec(first, second, inputs);
  const plain = contest(inputs);
  const respecialised = spec ? contest({ ...inputs, spec }) : plain;
  const tally = { trials: 0, conclusive: 0, doubts: {} as Partial<Record<Doubt, number>> };
  const details = new Map<Doubt, string>();
  const goesOn = (): boolean => {
    if (isSingle) return !tally.trials;
    if ((tally.doubts.budget ?? 0) >= MAX_OVER_BUDGET + 4 * tally.conclusive) return false;
    return tally.trials < trials || (tally.conclusive < trials / 2 && tally.trials < 4 * trials);
  };
  while (goesOn()) {
    const outcome: Outcome = (tally.trials % 3 === 2 ? respecialised : plain).trial(
      (seed * 1024 + tally.trials++) >>> 0,
    );
    if (outcome.kind === "inconclusive") {
      tally.doubts[outcome.doubt] = (tally.doubts[outcome.doubt] ?? 0) + 1;
      if (outcome.detail && !details.has(outcome.doubt)) details.set(outcome.doubt, outcome.detail);
      continue;
    }
    tally.conclusive++;
    if (outcome.kind === "same") continue;
    const { kind, ...difference } = outcome;
    return summarise({ verdict: kind, ...tally, difference: describeDifference(difference) });
  }
  // This comes last since a trial's difference says more: the lane and the values.
  const [state] = first.flatMap((shader, i) => stateMismatches(shader, second[i]));
  if (state) return summarise({ verdict: "different", ...tally, difference: describeDifference({ ...state, inputs }) });
  return summarise({ verdict: tally.conclusive ? "same" : "undecided", ...tally }, details);
}
