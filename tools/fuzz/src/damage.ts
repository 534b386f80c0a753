// What the targets that damage good files have in common.
import { runPasses } from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import type { Fuzzer } from "./fuzzer.js";
import { type Dice, diceFor } from "./generate/dice.js";

/** A reader, and a way to make bad input for it. */
export interface Damage<Input> {
  readonly name: string;
  readonly summary: string;
  /** Loads the good files, and gives the function that makes one case. */
  prepare(): (dice: Dice) => Input;
  /** Says whether a case was read. Throws unless it is refused or survives every later step. */
  survives(input: Input): boolean;
  /** A case as text, for the report of a failure. */
  show(input: Input): string;
}

/** What a step gives, or `undefined` if it refuses its input as it should. */
export function unlessRefused<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof NirError && (error.kind === "input" || error.kind === "unsupported")) return undefined;
    throw error;
  }
}

/** Runs `-O`, and says whether it took the shaders. */
export function optimises(shaders: readonly Shader[]): boolean {
  const step = (): boolean => {
    runPasses(shaders, { optimize: true });
    return true;
  };
  return unlessRefused(step) ?? false;
}

/** The clock also counts other processes' turns, and processor time also V8's other threads, so the lesser is taken. */
function stopwatch(): () => number {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(usage);
    return Math.ceil(Math.min(performance.now() - start, (user + system) / 1000));
  };
}

export function damageFuzzer<Input>({ name, summary, prepare, survives, show }: Damage<Input>): Fuzzer {
  return {
    name,
    summary,
    run({ seed, runs, maxMilliseconds = Number.POSITIVE_INFINITY }) {
      const make = prepare();
      let read = 0;
      let slowest = { index: 0, milliseconds: 0 };
      for (let index = 0; index < runs; index++) {
        const input = make(diceFor(seed, index));
        try {
          const elapsed = stopwatch();
          read += Number(survives(input));
          const milliseconds = elapsed();
          if (milliseconds > slowest.milliseconds) slowest = { index, milliseconds };
          if (milliseconds > maxMilliseconds) throw new Error(`it took ${milliseconds} ms`);
        } catch (cause) {
          throw new Error(`${name}, case ${index}: ${(cause as Error).stack}\n${show(input)}`, { cause });
        }
      }
      return `${runs - read} refused, ${read} read; the slowest, case ${slowest.index}, took ${slowest.milliseconds} ms`;
    },
  };
}
