import { clone, print, type Shader } from "@nir/core";
import { type CheckOptions, check } from "@nir/interp";
import fc from "fast-check";
import type { Fuzzer, FuzzSettings } from "../fuzzer.js";
import { Dice } from "../generate/dice.js";
import { type Program, type ProgramKind, programs } from "../generate/program.js";
import { buildShaders } from "../generate/shaders.js";
import { lower, type Needs, pickLowering } from "./lowering.js";
import { reduce } from "./reduce.js";

/** How many cases each thing happened in. */
export class Tally extends Map<string, number> {
  count(what: string): void {
    this.set(what, this.of(what) + 1);
  }

  of(what: string): number {
    return this.get(what) ?? 0;
  }
}

/** One generated case. */
export interface Case {
  /** One shader, or a producer and its consumer. The property may change them. */
  readonly shaders: Shader[];
  readonly dice: Dice;
  readonly tally: Tally;
}

/** Something that holds for every generated shader. */
export interface Property extends Needs {
  readonly name: string;
  readonly summary: string;
  readonly kinds?: readonly ProgramKind[];
  /** Throws if the property does not hold. */
  holds(given: Case): void;
}

/** Sets of inputs for each comparison. Time is better spent on more shaders. */
export const TRIALS = 2;
/** The share of comparisons that must reach a verdict, once there are enough of them to tell. */
const CONCLUSIVE_FLOOR = 0.75;
const ENOUGH = 30;
const SHRINK_MILLISECONDS = 10_000;

/** Makes a program's shaders, lowered as far as its seed picks, unless they are `made` already. */
export function makeCase(property: Property, program: Program, tally: Tally, made?: Shader[]): Case {
  const dice = new Dice(~program.seed);
  const passes = pickLowering(property, dice);
  return { shaders: made ?? buildShaders(program).map((shader) => lower(shader, passes)), dice, tally };
}

/** Throws if the interpreter finds a difference, and counts whether it could tell. */
export function expectSame({ dice, tally }: Case, before: Shader[], after: Shader[], options?: CheckOptions): void {
  const subject = ([first, second]: Shader[]): Shader | [Shader, Shader] => (second ? [first, second] : first);
  const result = check(subject(before), subject(after), {
    seed: dice.below(2 ** 30),
    trials: TRIALS,
    coverage: false,
    ...options,
  });
  if (result.verdict === "different")
    throw new Error(`${result.difference!.message}\ninputs: ${JSON.stringify(result.difference!.inputs)}`);
  tally.count("compared");
  if (result.verdict === "same") tally.count("conclusive");
}

/** Cuts down the shaders of a failing program, and describes their failure. */
export function report(property: Property, program: Program): string {
  const failure = (shaders: Shader[]): string | undefined => {
    try {
      property.holds(makeCase(property, program, new Tally(), shaders));
    } catch (error) {
      const { message, stack, cause } = error as Error;
      // A crash is found by its stack.
      return /^(after|with)|invalid IR/.test(message) ? message : `${message}\n${(cause as Error)?.stack ?? stack}`;
    }
    return undefined;
  };
  const copies = (shaders: readonly Shader[]): Shader[] => shaders.map((shader) => clone(shader));
  const { shaders } = makeCase(property, program, new Tally());
  // The opening words tell one fault from another, such as one that a cut itself brings in.
  const gist = (message?: string): string | undefined => message?.split(/[,:]/, 1)[0].replace(/\d+/g, "");
  const wanted = gist(failure(copies(shaders)));
  for (const i of [...shaders.keys()].reverse()) {
    const fails = (candidate: Shader): boolean => gist(failure(copies(shaders).with(i, candidate))) === wanted;
    shaders[i] = reduce(shaders[i], fails);
  }
  return `${failure(copies(shaders))}\n\nThe input:\n${shaders.map((shader) => print(shader)).join("\n")}`;
}

/** Tries a property on generated programs. A failure is shrunk, and thrown with its shaders as text. */
export function testProperty(property: Property, { seed, runs }: FuzzSettings, shrink = true): Tally {
  const tally = new Tally();
  let shrinkUntil = Number.POSITIVE_INFINITY;
  const predicate = (program: Program): void => {
    if (Date.now() > shrinkUntil) return;
    try {
      property.holds(makeCase(property, program, tally));
    } catch (error) {
      shrinkUntil = Math.min(shrinkUntil, Date.now() + SHRINK_MILLISECONDS);
      throw error;
    }
  };
  const result = fc.check(fc.property(programs(property.kinds), predicate), {
    seed,
    numRuns: runs,
    endOnFailure: !shrink,
  });
  if (result.counterexample) {
    const { errorInstance: cause, numRuns } = result;
    const text = shrink ? report(property, result.counterexample[0]) : (cause as Error).message;
    throw new Error(`${property.name}: case ${numRuns} of seed ${seed} fails: ${text}`, { cause });
  }
  const [compared, conclusive] = [tally.of("compared"), tally.of("conclusive")];
  if (compared >= ENOUGH && conclusive < CONCLUSIVE_FLOOR * compared) {
    throw new Error(`${property.name}: only ${conclusive} of ${compared} comparisons were conclusive`);
  }
  return tally;
}

export function fuzzerOf(property: Property): Fuzzer {
  return {
    name: property.name,
    summary: property.summary,
    run: (settings) =>
      [
        `${settings.runs} programs`,
        ...[...testProperty(property, settings)].map(([what, count]) => `${what} ${count}`),
      ].join(", "),
  };
}
