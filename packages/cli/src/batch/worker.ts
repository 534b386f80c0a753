// A worker thread of a batch. It answers each list of jobs with their outcomes, until one is empty.
import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { type Job, type Outcome, prepareTask, type Task } from "./job.js";

/** What a worker thread is started with. */
export interface WorkerSettings {
  readonly task: Task;
  /** Shared memory in which it counts the jobs that it has done, so that a crash can be blamed on the next. */
  readonly done: Int32Array;
}

async function serve({ task, done }: WorkerSettings): Promise<void> {
  const perform = await prepareTask(task);
  for await (const [jobs] of on(parentPort!, "message") as AsyncIterable<[Job[]]>) {
    if (jobs.length === 0) break;
    const outcomes: Outcome[] = [];
    for (const job of jobs) {
      outcomes.push(await perform(job));
      Atomics.add(done, 0, 1);
    }
    parentPort!.postMessage(outcomes);
  }
}

void serve(workerData);
