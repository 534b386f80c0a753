// A worker thread of a batch. It answers each job of each list that it is sent, in order.
import { parentPort, workerData } from "node:worker_threads";
import { type Job, prepareTask } from "./job.js";

const perform = await prepareTask(workerData);
parentPort?.on("message", (jobs: Job[]) => {
  for (const job of jobs) parentPort?.postMessage(perform(job));
});
