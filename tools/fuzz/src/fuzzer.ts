/** How much to fuzz. The same settings try the same cases. */
export interface FuzzSettings {
  readonly seed: number;
  /** How many cases to try. */
  readonly runs: number;
  /** How long a damaged file may take. By default, any time. */
  readonly maxMilliseconds?: number;
}

/** One target of `npm run fuzz`. */
export interface Fuzzer {
  /** As the command line takes it. */
  readonly name: string;
  readonly summary: string;
  /** Returns a line that says what was covered. Throws an error that holds the failing case. */
  run(settings: FuzzSettings): string;
}
