import { Worker } from "node:worker_threads";
import { NirError } from "@nir/core";
import { errorCode } from "../files/system-error.js";
import { failed, type Job, type Outcome, type Task } from "./job.js";
import type { WorkerSettings } from "./worker.js";

/** How many jobs a worker is sent at a time, at most: enough that it never waits for the main thread. */
const MAX_HANDFUL = 32;

/** How far the workers may run ahead of a slow file, whose outcome must be given first. This bounds memory. */
const MAX_LEAD = 2048;

interface Lane {
  readonly worker: Worker;
  /** The jobs that it has been sent and has not answered, in order. */
  readonly pending: number[];
}

function crashReason(cause: unknown, status: number): string {
  if (errorCode(cause) === "ERR_WORKER_OUT_OF_MEMORY")
    return "it ran out of memory; NODE_OPTIONS=--max-old-space-size=MEGABYTES gives it more";
  return cause instanceof Error ? cause.message : `exit status ${status}`;
}

/** Worker threads that do the jobs of a batch. One that crashes fails the job that it was on, and is replaced. */
export class Pool {
  private readonly lanes = new Set<Lane>();
  private readonly finished = new Map<number, Outcome>();
  /** Jobs that a crashed worker had not answered. */
  private readonly returned: number[] = [];
  private sent = 0;
  private taken = 0;
  private closed = false;
  private wake: (() => void) | undefined = undefined;

  constructor(
    private readonly task: Task,
    private readonly jobs: readonly Job[],
    private readonly size: number,
  ) {}

  /** The outcomes that come next in the order of the jobs: at least one. */
  async next(): Promise<Outcome[]> {
    this.dispatch();
    while (!this.finished.has(this.taken)) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const outcomes: Outcome[] = [];
    for (let next = this.finished.get(this.taken); next; next = this.finished.get(this.taken)) {
      outcomes.push(next);
      this.finished.delete(this.taken++);
    }
    return outcomes;
  }

  /** An idle worker ends by itself, so that what an outside pass has logged still comes out. */
  async close(): Promise<void> {
    this.closed = true;
    const lanes = [...this.lanes];
    this.lanes.clear();
    for (const { worker } of lanes) worker.postMessage([]);
    await Promise.all(lanes.filter(({ pending }) => pending.length > 0).map(({ worker }) => worker.terminate()));
  }

  private dispatch(): void {
    // Outcomes still arrive while the workers end, and must not start new ones.
    if (this.closed) return;
    const waiting = (): number => this.returned.length + this.jobs.length - this.sent;
    while (this.lanes.size < this.size && waiting() > 0) this.lanes.add(this.startLane());
    for (const { worker, pending } of this.lanes) {
      // Towards the end the handfuls shrink, so that the workers finish together.
      const handful = Math.min(MAX_HANDFUL, Math.ceil(waiting() / (4 * this.size)));
      if (pending.length > handful) continue;
      const indices = this.returned.splice(0, handful);
      const end = Math.min(this.jobs.length, this.taken + MAX_LEAD);
      while (indices.length < handful && this.sent < end) indices.push(this.sent++);
      if (indices.length === 0) continue;
      pending.push(...indices);
      worker.postMessage(indices.map((index) => this.jobs[index]));
    }
  }

  private startLane(): Lane {
    const done = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const workerData: WorkerSettings = { task: this.task, done };
    const worker = new Worker(new URL("worker.cjs", import.meta.url), { workerData });
    const lane: Lane = { worker, pending: [] };
    let answered = 0;
    let cause: unknown;
    worker.on("message", (outcomes: Outcome[]) => {
      answered += outcomes.length;
      this.finish(lane.pending.splice(0, outcomes.length), outcomes);
    });
    worker.on("error", (error) => {
      cause = error;
    });
    worker.on("exit", (status) => {
      if (!this.lanes.delete(lane)) return;
      const error = new NirError("internal", `the worker thread crashed: ${crashReason(cause, status)}`, {}, { cause });
      // It may also have crashed while sending the outcomes of all that it had.
      const blamed = lane.pending.splice(Math.min(Atomics.load(done, 0) - answered, lane.pending.length - 1), 1);
      this.returned.push(...lane.pending);
      this.finish(
        blamed,
        blamed.map((index) => failed(this.jobs[index], error)),
      );
    });
    return lane;
  }

  private finish(indices: readonly number[], outcomes: readonly Outcome[]): void {
    for (const [at, index] of indices.entries()) this.finished.set(index, outcomes[at]);
    this.dispatch();
    this.wake?.();
  }
}
