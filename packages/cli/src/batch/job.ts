import { Arguments, type GivenOption } from "../command-line/arguments.js";
import { describeFailure } from "../failure.js";
import { type Input, refuseStale } from "../files/inputs.js";
import { displayName } from "../files/read.js";
import type { Output } from "../files/write.js";

/** What a command does to each file of a batch. It is plain data, so that a worker thread can be told it. */
export interface Task {
  readonly name: keyof typeof TASKS;
  readonly options: readonly GivenOption[];
}

/** One file of a batch. A task may add plain data of its own. */
export type Job = Pick<Input, "path" | "isFound">;

/** What came of a job. Jobs only compute: the main thread does all the printing and writing, in the inputs' order. */
export interface Outcome<Result = unknown> {
  status: number;
  /** For standard error. */
  log: string;
  outputs: Output[];
  /** The paths where included files were looked for. */
  included: string[];
  result?: Result;
}

/** Does one job, and adds to its outcome as it goes, so that what it logged before an error is kept. */
export type Performer<J extends Job = Job, Result = unknown> = (
  job: J,
  outcome: Outcome<Result>,
) => Promise<void> | void;

const TASKS = {
  compile: () => import("../tasks/compile.js"),
  optimize: () => import("../tasks/optimize.js"),
  minify: () => import("../tasks/minify.js"),
  validate: () => import("../tasks/validate.js"),
  measure: () => import("../tasks/measure.js"),
};

/** Sets a task up, which also checks its options, and returns the function that does one job and never throws. */
export async function prepareTask({ name, options }: Task): Promise<(job: Job) => Promise<Outcome>> {
  const perform = (await (await TASKS[name]()).prepare(new Arguments([], options))) as Performer;
  return async (job) => {
    const outcome: Outcome = { status: 0, log: "", outputs: [], included: [] };
    try {
      refuseStale(job);
      await perform(job, outcome);
      return outcome;
    } catch (error) {
      return { ...failed(job, error, outcome.log), included: outcome.included };
    }
  };
}

/** The outcome of a job that ended with `error`. */
export function failed(job: Job, error: unknown, log = ""): Outcome {
  const { status, message } = describeFailure(error, displayName(job.path));
  return { status, log: log + message, outputs: [], included: [] };
}
