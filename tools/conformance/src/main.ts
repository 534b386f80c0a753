import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Finding } from "./checks/finding.js";
import { PARTS, type Part } from "./checks/parts.js";
import { type Entry, reportFindings } from "./report/findings.js";
import { reportQuality } from "./report/quality.js";
import { reportSizes } from "./report/size.js";
import type { Case } from "./sets/case.js";
import { folderCases } from "./sets/folders.js";
import { glslCases } from "./sets/glsl.js";
import { ownCases } from "./sets/own.js";
import { type Request, STANDALONE } from "./standalone.js";
import { lavapipeEnvironment, radvEnvironment } from "./toolchain/install.js";
import { bundleWorker } from "./workers/bundle.js";
import { runChecks } from "./workers/pool.js";

const USAGE = `Usage: npm run conformance -- [DIR…] [options]

Judges the .spv files under each DIR, or else the project's own sets, with outside tools.

  --only PART,…   ${Object.keys(PARTS).join(", ")}
  --filter REGEX  only the shaders whose names match
  --every N       only every Nth shader
  --programs N    how many generated programs to validate (default: 500)
  --runs N        how many generated compute shaders to run (default: 60)
  --mutants N     how many mutants of GLSL to judge (default: 1000)
  --changes N     how many changes to plant for nir check (default: 120)
  --seed N        the first of each (default: 0)
  --jobs N        worker processes (default: one for each core)
  --verbose       name every file in the lists`;

/** These judge only valid output, and leave it to the `spirv` part to say what is wrong with the rest. */
const NEED_VALID_OUTPUT: Partial<Record<Part, readonly number[]>> = {
  driver: [0, 1, 2],
  interpreter: [0],
  check: [0, 1, 2],
  size: [1, 2],
  radv: [1],
};

function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= make());
}

async function main(): Promise<number> {
  const text = { type: "string" } as const;
  const flag = { type: "boolean", default: false } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: text,
      filter: text,
      every: text,
      jobs: text,
      programs: text,
      runs: text,
      mutants: text,
      changes: text,
      seed: text,
      verbose: flag,
      help: flag,
    },
  });
  const parts = (values.only?.split(",") ?? Object.keys(PARTS)) as Part[];
  const every = Number(values.every ?? 1);
  const jobs = Number(values.jobs ?? availableParallelism());
  const mutants = Number(values.mutants ?? 1000);
  const changes = Number(values.changes ?? 120);
  const sample = {
    seed: Number(values.seed ?? 0),
    programs: Number(values.programs ?? 500),
    runs: Number(values.runs ?? 60),
  };
  if (
    values.help ||
    !parts.every((part) => part in PARTS) ||
    !(
      every >= 1 &&
      jobs >= 1 &&
      mutants >= 1 &&
      changes >= 1 &&
      sample.programs + sample.runs >= 1 &&
      Object.values(sample).every((value) => value >= 0)
    )
  ) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }

  const started = performance.now();
  const env = lavapipeEnvironment();
  const filter = new RegExp(values.filter ?? "");
  const chosen = <Item extends { name: string }>(items: Item[]): Item[] =>
    items.filter(({ name }) => filter.test(name)).filter((_, index) => index % every === 0);
  const request: Request = {
    paths: positionals,
    filter: values.filter ?? "",
    every: values.only ? every : undefined,
    sample,
    mutants,
    changes,
    verbose: values.verbose,
    env,
    jobs,
    chosen,
    cases: once(() => chosen(positionals.length > 0 ? positionals.flatMap(folderCases) : ownCases())),
    script: once(() => bundleWorker(fileURLToPath(new URL("workers/worker.ts", import.meta.url)))),
  };
  const alone = STANDALONE[values.only as Part];
  if (alone) return (await alone(request)) ? 0 : 1;

  const radv = parts.includes("radv") ? radvEnvironment() : undefined;
  const whole = positionals.length === 0 && values.filter === undefined && every === 1;
  const sources = parts.includes("glsl") && (whole || values.only) ? glslCases(positionals, chosen) : [];
  const cases = values.only === "glsl" ? [] : request.cases();
  if (cases.length + sources.length === 0) throw new Error("there are no shaders to judge");

  const entries: Entry[] = [];
  const record = (info: Case, finding: Finding): void => {
    // `nir check` seeds its own inputs, on which even a decisive case may be undefined.
    const undecided = info.decisive && finding.status === "inconclusive" && !finding.check.startsWith("nir check");
    const entry: Entry = { ...finding, info, ...(undecided ? { status: "fail" } : {}) };
    entries.push(entry);
    if (entry.status !== "fail") return;
    console.log(`FAIL ${entry.check}: ${info.name}\n${entry.detail?.trimEnd().replace(/^/gm, "     ")}`);
  };
  const script = request.script();
  const validation = parts
    .flatMap((part) => NEED_VALID_OUTPUT[part] ?? [])
    .sort()
    .map((index) => PARTS.spirv[index]);
  const checks = new Set([
    ...validation,
    ...parts.flatMap((part) => (part === "radv" || part === "glsl" || part === "changes" ? [] : PARTS[part])),
  ]);
  await runChecks(cases, [...checks], { script, env, jobs }, record);
  await runChecks(sources, PARTS.glsl, { script, env, jobs }, record);
  if (radv) await runChecks(cases, PARTS.radv, { script, env: radv, jobs }, record);

  const faults = reportFindings(entries, values.verbose);
  reportQuality(entries, values.verbose);
  reportSizes(entries, values.verbose);
  if (whole && parts.includes("interpreter"))
    faults.push(...(await import("./report/coverage.js")).reportCoverage(entries));
  for (const part of whole || values.only ? parts : [])
    if ((await STANDALONE[part]?.(request)) === false) faults.push(`the part "${part}"`);
  for (const fault of faults) console.log(`\nFAIL ${fault}`);
  const failures = faults.length + entries.filter(({ status }) => status === "fail").length;
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(
    `\n${cases.length + sources.length} shaders, ${entries.length} checks, ${failures} failed, in ${seconds} s`,
  );
  return failures > 0 ? 1 : 0;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(`conformance: ${error.message}`);
  return 1;
});
