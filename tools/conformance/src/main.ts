import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { extensionModules } from "@nir/shaders";
import type { Finding } from "./checks/finding.js";
import { PARTS, type Part } from "./checks/parts.js";
import { judgeGenerated, withQuickPipelines } from "./generated/judge.js";
import { type Entry, reportFindings } from "./report/findings.js";
import { reportQuality } from "./report/quality.js";
import { reportSizes } from "./report/size.js";
import type { Case } from "./sets/case.js";
import { folderCases } from "./sets/folders.js";
import { glslCases, glslSources } from "./sets/glsl.js";
import { ownCases } from "./sets/own.js";
import { lavapipeEnvironment, radvEnvironment } from "./toolchain/install.js";
import { bundleWorker } from "./workers/bundle.js";
import { judgeInProcess } from "./workers/judge.js";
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

/** A whole run draws one in this many of the transitions and of three's programs. */
const DRAWING_STRIDE = 13;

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
  if (values.only === "generated") return (await judgeGenerated(sample, { env, jobs })) ? 0 : 1;
  if (values.only === "pipelines") return judgeInProcess("pipelines", [], env) ? 0 : 1;
  const castsRays = (): boolean => {
    const modules = Object.entries(extensionModules()).map(
      ([name, bytes]) => `${name}:${Buffer.from(bytes).toString("base64")}`,
    );
    return judgeInProcess("rays", modules, env);
  };
  if (values.only === "rays") return castsRays() ? 0 : 1;
  const draws = (stride: number): boolean => judgeInProcess("webgl", [values.filter ?? "", String(stride)], env);
  if (values.only === "webgl") return draws(every) ? 0 : 1;
  const writesGlsl = (stride: number): boolean => {
    const folders = positionals.map((path) => resolve(process.env.INIT_CWD ?? "", path));
    const numbers = [stride, sample.seed, sample.programs].map(String);
    return judgeInProcess("to-glsl", [values.filter ?? "", ...numbers, ...folders], withQuickPipelines(env));
  };
  if (values.only === "to-glsl") return writesGlsl(every) ? 0 : 1;
  const agrees = async (): Promise<boolean> => {
    const { judgeMutations } = await import("./mutations/judge.js");
    return judgeMutations(glslSources(positionals), {
      seed: sample.seed,
      count: mutants,
      env,
      verbose: values.verbose,
    });
  };
  if (values.only === "mutations") return (await agrees()) ? 0 : 1;
  const radv = parts.includes("radv") ? radvEnvironment() : undefined;
  const filter = new RegExp(values.filter ?? "");
  const chosen = <Item extends { name: string }>(items: Item[]): Item[] =>
    items.filter(({ name }) => filter.test(name)).filter((_, index) => index % every === 0);
  const keepsLines = async (): Promise<boolean> => {
    const { judgeLines } = await import("./lines/judge.js");
    return judgeLines(chosen(glslSources(positionals)));
  };
  const keepsDebugInfo = async (): Promise<boolean> => {
    const { judgeDebugInfo } = await import("./debug/judge.js");
    // The five passes' cases are a few lines each, and would add only time.
    const sources = glslSources(positionals).filter(({ own, name }) => !own || !name.startsWith("passes/"));
    return judgeDebugInfo(chosen(sources), !!values.verbose);
  };
  const legalises = async (): Promise<boolean> => (await import("./hlsl/judge.js")).judgeHlsl();
  if (values.only === "hlsl") return (await legalises()) ? 0 : 1;
  if (values.only === "debug") return (await keepsDebugInfo()) ? 0 : 1;
  if (values.only === "lines") return (await keepsLines()) ? 0 : 1;
  const passesOnWgsl = async (part: "minify" | "read"): Promise<boolean> => {
    const { judgeWgsl, wgslCases } = await import("./minify/judge.js");
    return judgeWgsl(part, chosen(wgslCases(positionals)), env);
  };
  if (values.only === "minify" || values.only === "read") return (await passesOnWgsl(values.only)) ? 0 : 1;
  const whole = positionals.length === 0 && values.filter === undefined && every === 1;
  const sources = parts.includes("glsl") && (whole || values.only) ? glslCases(positionals, chosen) : [];
  const cases =
    values.only === "glsl" ? [] : chosen(positionals.length > 0 ? positionals.flatMap(folderCases) : ownCases());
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
  const script = bundleWorker(fileURLToPath(new URL("workers/worker.ts", import.meta.url)));
  const findsChanges = async (): Promise<boolean> => {
    const { judgeChanges } = await import("./changes/judge.js");
    const shaders = cases.filter(({ own, set }) => !own || set === "project");
    return judgeChanges(shaders, { count: changes, seed: sample.seed, verbose: values.verbose }, { script, env, jobs });
  };
  if (values.only === "changes") return (await findsChanges()) ? 0 : 1;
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
  if (parts.includes("generated") && (whole || values.only) && !(await judgeGenerated(sample, { env, jobs })))
    faults.push("the output for generated programs");
  if (parts.includes("pipelines") && (whole || values.only) && !judgeInProcess("pipelines", [], env))
    faults.push("the pipelines on Dawn");
  if (parts.includes("hlsl") && (whole || values.only) && !(await legalises())) faults.push("the HLSL");
  if (parts.includes("debug") && (whole || values.only) && !(await keepsDebugInfo()))
    faults.push("the debug information");
  if (parts.includes("rays") && (whole || values.only) && !castsRays()) faults.push("the rays on lavapipe");
  if (parts.includes("lines") && (whole || values.only) && !(await keepsLines())) faults.push("the source lines");
  for (const part of ["minify", "read"] as const)
    if (parts.includes(part) && (whole || values.only) && !(await passesOnWgsl(part))) faults.push(`WGSL: ${part}`);
  if (parts.includes("webgl") && (whole || values.only) && !draws(values.only ? every : DRAWING_STRIDE))
    faults.push("the drawings of WebGL shaders");
  if (parts.includes("to-glsl") && (whole || values.only) && !writesGlsl(values.only ? every : 2 * DRAWING_STRIDE + 1))
    faults.push("the GLSL that is written");
  if (parts.includes("mutations") && (whole || values.only) && !(await agrees())) faults.push("the mutants of GLSL");
  if (parts.includes("changes") && (whole || values.only) && !(await findsChanges()))
    faults.push("the planted changes");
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
