import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Finding } from "./checks/finding.js";
import { PARTS, type Part } from "./checks/parts.js";
import { type Entry, reportFindings } from "./report/findings.js";
import { reportQuality } from "./report/quality.js";
import type { Case } from "./sets/case.js";
import { folderCases } from "./sets/folders.js";
import { ownCases } from "./sets/own.js";
import { lavapipeEnvironment, radvEnvironment } from "./toolchain/install.js";
import { bundleWorker } from "./workers/bundle.js";
import { runChecks } from "./workers/pool.js";

const USAGE = `Usage: npm run conformance -- [DIR…] [options]

Judges the .spv files under each DIR, or else the project's own sets, with outside tools.

  --only PART,…   ${Object.keys(PARTS).join(", ")}
  --filter REGEX  only the shaders whose names match
  --every N       only every Nth shader
  --programs N    how many to generate (default: 500)
  --seed N        the first of them (default: 0)
  --jobs N        worker processes (default: one for each core)
  --verbose       name every file in the lists`;

/** These judge only valid output, and leave it to the `spirv` part to say what is wrong with the rest. */
const NEED_VALID_OUTPUT: Partial<Record<Part, readonly number[]>> = {
  driver: [0, 1],
  interpreter: [0],
  check: [0, 1],
  size: [1],
  radv: [1],
};

function judgeGenerated(seed: number, programs: number, env: NodeJS.ProcessEnv): boolean {
  const script = bundleWorker(fileURLToPath(new URL("workers/generated.ts", import.meta.url)));
  const { status, stderr } = spawnSync(process.execPath, [script, `${seed}`, `${programs}`], {
    env,
    stdio: ["ignore", "inherit", "pipe"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  // Dawn always warns there of its limits, so it is shown only after a failure.
  if (status !== 0) console.error(stderr.toString().slice(-2000));
  return status === 0;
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
      seed: text,
      verbose: flag,
      help: flag,
    },
  });
  const parts = (values.only?.split(",") ?? Object.keys(PARTS)) as Part[];
  const every = Number(values.every ?? 1);
  const jobs = Number(values.jobs ?? availableParallelism());
  const [seed, programs] = [Number(values.seed ?? 0), Number(values.programs ?? 500)];
  if (
    values.help ||
    !parts.every((part) => part in PARTS) ||
    !(every >= 1 && jobs >= 1 && programs >= 1 && seed >= 0)
  ) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }

  const started = performance.now();
  const env = lavapipeEnvironment();
  if (values.only === "generated") return judgeGenerated(seed, programs, env) ? 0 : 1;
  const radv = parts.includes("radv") ? radvEnvironment() : undefined;
  const filter = new RegExp(values.filter ?? "");
  const cases = (positionals.length > 0 ? positionals.flatMap(folderCases) : ownCases())
    .filter(({ name }) => filter.test(name))
    .filter((_, index) => index % every === 0);
  if (cases.length === 0) throw new Error("there are no shaders to judge");

  const entries: Entry[] = [];
  const record = (info: Case, finding: Finding): void => {
    // `nir check` seeds its own inputs, on which even a decisive case may be undefined.
    const undecided = info.decisive && finding.status === "inconclusive" && !finding.check.startsWith("nir check");
    const entry: Entry = { ...finding, info, ...(undecided ? { status: "fail" } : {}) };
    entries.push(entry);
    if (entry.status !== "fail") return;
    console.log(`FAIL ${entry.check}: ${info.name}\n${entry.detail?.trimEnd().replace(/^/gm, "     ")}`);
  };
  const script = bundleWorker(fileURLToPath(new URL("workers/worker.ts", import.meta.url)));
  const validation = parts
    .flatMap((part) => NEED_VALID_OUTPUT[part] ?? [])
    .sort()
    .map((index) => PARTS.spirv[index]);
  const checks = new Set([...validation, ...parts.flatMap((part) => (part === "radv" ? [] : PARTS[part]))]);
  await runChecks(cases, [...checks], { script, env, jobs }, record);
  if (radv) await runChecks(cases, PARTS.radv, { script, env: radv, jobs }, record);

  const faults = reportFindings(entries, values.verbose);
  reportQuality(entries, values.verbose);
  const whole = positionals.length === 0 && values.filter === undefined && every === 1;
  if (whole && parts.includes("interpreter"))
    faults.push(...(await import("./report/coverage.js")).reportCoverage(entries));
  if (parts.includes("generated") && (whole || values.only) && !judgeGenerated(seed, programs, env))
    faults.push("the output for generated programs");
  for (const fault of faults) console.log(`\nFAIL ${fault}`);
  const failures = faults.length + entries.filter(({ status }) => status === "fail").length;
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(`\n${cases.length} shaders, ${entries.length} checks, ${failures} failed, in ${seconds} s`);
  return failures > 0 ? 1 : 0;
}

process.exitCode = await main().catch((error: Error) => {
  console.error(`conformance: ${error.message}`);
  return 1;
});
