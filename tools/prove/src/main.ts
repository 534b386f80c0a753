// Proves the rewrite rules and the identities behind some passes. See the README.
import { fork } from "node:child_process";
import { on } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { type Job, meaningJobs, THEOREMS, type TheoremJob } from "./jobs.js";
import type { Judgement } from "./judge.js";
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

function report({ kind }: Job, { name, outcome, detail }: Judgement): void {
  const line = `${name} is ${outcome}${detail && `: ${detail}`}`;
  const isWanted = kind === "falseRules" ? outcome === "false" : outcome === "proved" || outcome === "tested";
  if (!isWanted) fail(kind === "falseRules" ? `Not refuted: ${line}` : line);
  else if (kind !== "meanings" && (options.verbose || outcome === "tested")) console.log(`  ${line}`);
}

/** Takes jobs from the queue, which other workers share, until it is empty. */
async function work(queue: Job[], done: Map<Job, Judgement>): Promise<void> {
  const worker = fork(new URL("worker.ts", import.meta.url));
  let job: Job | undefined;
  for await (const [message] of on(worker, "message", { close: ["exit"] })) {
    if (job) {
      done.set(job, message);
      report(job, message);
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

function judgements(kind: Job["kind"], outcome?: Judgement["outcome"]): Judgement[] {
  return [...done].flatMap(([job, one]) =>
    job.kind === kind && one.outcome === (outcome ?? one.outcome) ? [one] : [],
  );
}

function share(kind: Job["kind"], outcome: Judgement["outcome"]): string {
  return `${judgements(kind, outcome).length} of ${judgements(kind).length}`;
}

for (const kind of ["rules", "identities"] as const) {
  const claims = judgements(kind).reduce((sum, one) => sum + one.claims, 0);
  console.log(
    `${share(kind, "proved")} ${kind} are proved and ${judgements(kind, "tested").length} tested, in ${claims} claims`,
  );
}
console.log(`${share("falseRules", "false")} false rules are refuted`);
const opcodes = new Set(jobs.flatMap((job) => (job.kind === "meanings" ? [job.op] : [])));
console.log(`${share("meanings", "tested")} comparisons with the folder agree, for ${opcodes.size} opcodes`);
if (!options.filter && judgements("rules", "proved").length < LEAST_PROVED * judgements("rules").length)
  fail(`Fewer than ${LEAST_PROVED * 100}% of the rules are proved`);
