// Does the jobs that `main.ts` sends, one at a time.
import { type Job, runJob } from "./jobs.js";
import { startSolver } from "./solver.js";

const solve = await startSolver();
process.on("message", async (job: Job) => process.send?.(await runJob(job, solve)));
// The solver's threads would keep the process alive.
process.on("disconnect", () => process.exit());
process.send?.("ready");
