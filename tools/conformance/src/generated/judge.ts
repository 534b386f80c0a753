import { fileURLToPath } from "node:url";
import type { Finding, Status } from "../checks/finding.js";
import { bundleWorker } from "../workers/bundle.js";
import { type PoolOptions, runChecks } from "../workers/pool.js";
import { type GeneratedCheck, type Program, RUNS, VALIDATIONS } from "./program.js";

/** Which programs to generate. */
export interface Sample {
  readonly seed: number;
  /** How many, of every stage, are validated. */
  readonly programs: number;
  /** How many compute shaders are run. */
  readonly runs: number;
}

/** Among this many programs, each check must pass half, or too little was judged. */
const ENOUGH = 50;

function report(check: GeneratedCheck, findings: readonly Finding[]): boolean {
  const count = (wanted: Status): number => findings.filter(({ status }) => status === wanted).length;
  const seconds = findings.reduce((sum, finding) => sum + (finding.seconds ?? 0), 0);
  console.log(
    `  ${check}: ${count("pass")} pass, ${count("fail")} fail, ${count("inconclusive")} inconclusive, ` +
      `${count("refused")} refused by the writer, in ${seconds.toFixed(0)} s of CPU`,
  );
  const isIdle = findings.length >= ENOUGH && count("pass") < findings.length / 2;
  if (isIdle) console.log(`FAIL ${check} had too little to judge`);
  return !isIdle && count("fail") === 0;
}

/** For pipelines that are new and run for microseconds, where neither LLVM's optimiser nor the cache would pay. */
export function withQuickPipelines(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...env, GALLIVM_PERF: `${env.GALLIVM_PERF},nopt`, MESA_SHADER_CACHE_DISABLE: "true" };
}

/** Runs the `generated` part, prints its report, and says whether it passed. */
export async function judgeGenerated(sample: Sample, { env, jobs }: Omit<PoolOptions, "script">): Promise<boolean> {
  const script = bundleWorker(fileURLToPath(new URL("../workers/generated.ts", import.meta.url)));
  const options = { script, jobs, env: withQuickPipelines(env) };
  const findings: Finding[] = [];
  const record = ({ name }: Program, finding: Finding): void => {
    findings.push(finding);
    if (finding.status === "fail")
      console.log(`FAIL ${finding.check}: ${name}\n${finding.detail?.trimEnd().replace(/^/gm, "     ")}`);
  };
  const programs = (length: number, runs: boolean): Program[] =>
    Array.from({ length }, (_, i) => sample.seed + i).map((seed) => ({
      name: `--seed ${seed} --programs ${Number(!runs)} --runs ${Number(runs)}`,
      seed,
      runs,
    }));
  await runChecks(programs(sample.programs, false), VALIDATIONS, options, record);
  // Dawn takes longer than lavapipe to compile a pipeline, so it runs only the even seeds.
  const runs = programs(sample.runs, true);
  const [even, odd] = [0, 1].map((rest) => runs.filter(({ seed }) => seed % 2 === rest));
  await runChecks(even, RUNS, options, record);
  await runChecks(odd, ["lavapipe"], options, record);

  console.log(`\nGenerated programs from seed ${sample.seed}, each as it is, with -O and with -Os:`);
  const of = (check: GeneratedCheck): Finding[] => findings.filter((finding) => finding.check === check);
  return [...VALIDATIONS, ...RUNS].map((check) => report(check, of(check))).every(Boolean);
}
