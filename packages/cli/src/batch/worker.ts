import { type Job, prepareTask } from "./job.js";

/** The life of a worker thread of a batch. It answers each job of each list that it is sent, in order. */
export async function work(): Promise<void> {
  const { parentPort, workerData } = await import("node:worker_threads");
  const perform = await prepareTask(workerData);
  parentPort?.on("message", (jobs: Job[]) => {
    for (const job of jobs) parentPort.postMessage(perform(job));
  });
}
