import type { Arguments } from "../command-line/arguments.js";
import type { OptionTable } from "../command-line/command.js";
import { describeFailure, gravest } from "../failure.js";
import { inspect } from "../files/inputs.js";
import { deferringInterrupts } from "../files/interrupts.js";
import { STANDARD_STREAM, writeOutputs } from "../files/write.js";
import { counted, grouped } from "../terminal/columns.js";
import { Progress } from "../terminal/progress.js";
import { isOutputClosed, printMessage } from "../terminal/streams.js";
import { type Job, type Outcome, prepareTask, type Task } from "./job.js";

const MAX_JOBS = 256;

/** A thread has to start and warm up its own compiled code, which only this much input pays for. */
const BYTES_FOR_A_THREAD = 12_000_000;

/** The options of every command that takes a batch. */
export const BATCH_OPTIONS: OptionTable = {
  jobs: { short: "j", value: "N", help: "Use N threads (default: one for each core, if the batch is large)" },
};

/** The work of one command. */
export interface Batch<J extends Job, Result> {
  readonly task: Task["name"];
  readonly jobs: readonly J[];
  /** All that the jobs make goes to standard output, so the batch may stop once nothing reads that. */
  readonly onlyPrints?: boolean;
  /** Errors from finding the inputs. */
  readonly errors: readonly unknown[];
  /** The files that every job depends on. */
  readonly shared?: readonly string[];
  /** Gets the outcome of each job, whether or not it failed. */
  readonly onOutcome?: (job: J, outcome: Outcome) => void;
  /** Gets the result of each job that has one, in the order of the jobs. */
  readonly collect?: (job: J, result: Result) => void;
}

function threadCount(jobs: readonly Job[], asked: number | undefined): number {
  if (asked !== undefined) return Math.min(asked, jobs.length);
  const os: typeof import("node:os") = require("node:os");
  const cores = Math.min(os.availableParallelism(), jobs.length);
  let bytes = 0;
  for (const { path } of jobs) {
    bytes += inspect(path)?.size ?? 0;
    if (bytes >= cores * BYTES_FOR_A_THREAD) return cores;
  }
  return Math.max(1, Math.floor(bytes / BYTES_FOR_A_THREAD));
}

/** Prints and writes what the jobs of a batch give, and keeps count. */
class Ledger<J extends Job, Result> {
  readonly progress: Progress;
  status = 0;
  done = 0;
  failures = 0;

  constructor(private readonly batch: Batch<J, Result>) {
    this.progress = new Progress(batch.jobs.length);
    for (const error of batch.errors) this.fail(error);
  }

  get isFinished(): boolean {
    return this.done === this.batch.jobs.length || (this.batch.onlyPrints === true && isOutputClosed());
  }

  async settle(outcomes: readonly Outcome[]): Promise<void> {
    for (const outcome of outcomes) {
      const { status, log, outputs, included, result } = outcome;
      const job = this.batch.jobs[this.done++];
      this.batch.onOutcome?.(job, outcome);
      this.status = gravest(this.status, status);
      if (status !== 0) this.failures++;
      if (log !== "" || outputs.some(({ path }) => path === STANDARD_STREAM)) this.progress.hide();
      if (log !== "") printMessage(log);
      try {
        await writeOutputs(outputs, [job.path, ...included, ...(this.batch.shared ?? [])]);
      } catch (error) {
        this.fail(error);
        this.failures++;
      }
      if (result !== undefined) this.batch.collect?.(job, result as Result);
      this.progress.advance();
    }
  }

  private fail(error: unknown): void {
    const { status, message } = describeFailure(error);
    this.status = gravest(this.status, status);
    this.progress.hide();
    printMessage(message);
  }
}

/**
 * Does every job, and returns the gravest status. A file that fails is reported and the
 * others go on. What is printed and written does not depend on the number of threads.
 */
export async function runBatch<J extends Job, Result>(args: Arguments, batch: Batch<J, Result>): Promise<number> {
  const { jobs } = batch;
  const task = { name: batch.task, options: args.options };
  const asked = args.integer("jobs", 1, MAX_JOBS);
  // Also before a pool, so that a wrong option is reported once. The task `optimize` has none that could be wrong.
  const perform = jobs.length === 1 || task.name !== "optimize" ? await prepareTask(task) : undefined;
  const ledger = new Ledger(batch);
  try {
    if (jobs.length === 1) await ledger.settle([await perform!(jobs[0])]);
    // Running out of heap ends a thread beyond rescue, so where other files would be lost the work is never on this one.
    if (jobs.length > 1) {
      const threads = threadCount(jobs, asked);
      const pool = new (await import("./pool.js")).Pool(task, jobs, threads);
      await deferringInterrupts(async () => {
        while (!ledger.isFinished) await ledger.settle(await pool.next());
      }).finally(() => pool.close());
    }
  } finally {
    ledger.progress.hide();
  }
  if (jobs.length > 1 && ledger.failures > 0) {
    printMessage(`${grouped(ledger.failures)} of ${counted(jobs.length, "file")} failed`);
  }
  return ledger.status;
}
