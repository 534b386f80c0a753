import type { Arguments } from "./arguments.js";

/** One option of a command. Its long name is its key in an {@link OptionTable}. */
export interface OptionSpec {
  /** A letter that stands for the option after a single dash. */
  readonly short?: string;
  /** What help calls the option's value. An option without one is a flag. */
  readonly value?: string;
  /** Whether the option may be given more than once. */
  readonly repeats?: boolean;
  readonly help: string;
}

/** Options by their long names, in the order that help lists them. */
export type OptionTable = Readonly<Record<string, OptionSpec>>;

/** A subcommand of `nir`. */
export interface Command {
  /** The ways to call it, each without the leading `nir`. */
  readonly usage: readonly string[];
  /** What help says below the usage, already broken into lines. */
  readonly description: string;
  readonly options: OptionTable;
  /** Does the work and returns the exit status. It may throw a `NirError` instead. */
  run(args: Arguments): Promise<number> | number;
}
