// Proves the rewrite rules and the identities behind some passes. See the README.
import { fork } from "node:child_process";
import { on } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { type Job, meaningJobs, THEOREMS, type TheoremJob } from "./jobs.js";
import type { Judgement } from "./judge.js";
import { complaintOf, describeRun, type Judged, judgementsOf } from "./report.js";
import { UNDECIDED } from "./undecided.js";

/** The share of the rules that must be proved outright. */
const LEAST_PROVED = 0.95;

const { values: options } = parseArgs({
  options: {
    filter: { type: "string", default: "" },
    retry: { type: "boolean", default: false },
    verbose: { type: "boolean", default: false },
    jobs: { type: "string", default: `${Math.min(availableParallelism(), 4)}` },
  },
});

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

function theoremJobs(kind: TheoremJob["kind"]): TheoremJob[] {
  return THEOREMS[kind].flatMap(({ name }, index) =>
    name.includes(options.filter) ? [{ kind, index, retry: options.retry }] : [],
  );
}

/** Takes jobs from the queue, which other workers share, until it is empty. */
async function work(queue: Job[], done: Map<Job, Judgement>): Promise<void> {
  const worker = fork(new URL("worker.ts", import.meta.url));
  let job: Job | undefined;
  for await (const [message] of on(worker, "message", { close: ["exit"] })) {
    if (job) {
      done.set(job, message);
      const complaint = complaintOf([job, message]);
      if (complaint) fail(complaint);
    }
    job = queue.shift();
    if (job) worker.send(job);
    else worker.disconnect();
  }
  if (job) fail(`A worker died in ${JSON.stringify(job)}`);
}

const known = new Set([...THEOREMS.rules, ...THEOREMS.identities].map(({ name }) => name));
for (const name of Object.keys(UNDECIDED))
  if (!known.has(name)) fail(`${name} is listed as undecided, but is no theorem`);

const chosen = (["identities", "rules", "falseRules"] as const).flatMap(theoremJobs);
const jobs = [...chosen, ...meaningJobs(chosen.map(({ kind, index }) => THEOREMS[kind][index]))];
const queue = [...jobs];
const done = new Map<Job, Judgement>();
await Promise.all(Array.from({ length: Number(options.jobs) }, () => work(queue, done)));
if (!jobs.length) fail(`No theorem has "${options.filter}" in its name`);
if (done.size < jobs.length) fail(`${jobs.length - done.size} of ${jobs.length} jobs were not done`);

const judged = jobs.flatMap((job): Judged[] => (done.has(job) ? [[job, done.get(job)!]] : []));
if (judged.length) console.log(describeRun(judged, options.verbose));
const [proved, rules] = [judgementsOf(judged, ["rules"], "proved"), judgementsOf(judged, ["rules"])];
if (!options.filter && proved.length < LEAST_PROVED * rules.length)
  fail(`Fewer than ${LEAST_PROVED * 100}% of the rules are proved`);
