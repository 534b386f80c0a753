import { type Job, prepareTask, type Task } from "./job.js";

/** What a worker thread is started with. */
export interface WorkerSettings {
  readonly task: Task;
  /** Shared memory in which it counts the jobs that it has done, so that a crash can be blamed on the next. */
  readonly done: Int32Array;
}

/** The life of a worker thread of a batch. It answers each list of jobs with the list of their outcomes. */
export async function work(): Promise<void> {
  const { parentPort, workerData } = await import("node:worker_threads");
  const { task, done }: WorkerSettings = workerData;
  const perform = await prepareTask(task);
  parentPort?.on("message", (jobs: Job[]) => {
    const outcomes = jobs.map((job) => {
      const outcome = perform(job);
      Atomics.add(done, 0, 1);
      return outcome;
    });
    parentPort.postMessage(outcomes);
  });
}
