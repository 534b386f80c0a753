import { parseArgs } from "node:util";
import { suggestion } from "@nir/core";
import type { Fuzzer, FuzzSettings } from "./fuzzer.js";
import { targets } from "./targets.js";

const USAGE = `Usage: npm run fuzz -- [TARGET...] [--runs N] [--seed N]

Tries N cases (default 1000) on each target, or on all of them. The seed is random unless given.

${targets.map(({ name, summary }) => `  ${name.padEnd(28)}${summary}`).join("\n")}`;

function wholeNumber(option: string, text: string, least: number): number {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${option} must be a whole number from ${least} to 999999999, not "${text}"`);
}

function target(name: string): Fuzzer {
  const found = targets.find((known) => known.name === name);
  if (found) return found;
  throw new Error(
    `there is no target "${name}"${suggestion(
      name,
      targets.map((known) => known.name),
    )}`,
  );
}

/** What the command line asks for, or `undefined` for help. */
function readArguments(): [readonly Fuzzer[], FuzzSettings] | undefined {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: "string" }, seed: { type: "string" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) return undefined;
  const seed = values.seed === undefined ? Math.floor(Math.random() * 1e9) : wholeNumber("seed", values.seed, 0);
  return [
    positionals.length ? positionals.map(target) : targets,
    { seed, runs: wholeNumber("runs", values.runs ?? "1000", 1), maxMilliseconds: 1000 },
  ];
}

function passes({ name, run }: Fuzzer, settings: FuzzSettings): boolean {
  const start = performance.now();
  try {
    const covered = run(settings);
    console.log(`ok   ${name}: ${covered} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
    return true;
  } catch (error) {
    console.log(`FAIL ${(error as Error).message}`);
    console.log(`Repeat it with: npm run fuzz -- ${name} --seed ${settings.seed} --runs ${settings.runs}\n`);
    return false;
  }
}

function main(): number {
  let request: ReturnType<typeof readArguments>;
  try {
    request = readArguments();
  } catch (error) {
    console.error(`${(error as Error).message}\nSee: npm run fuzz -- --help`);
    return 2;
  }
  if (!request) {
    console.log(USAGE);
    return 0;
  }
  const [chosen, settings] = request;
  console.log(`seed ${settings.seed}`);
  return chosen.filter((fuzzer) => !passes(fuzzer, settings)).length ? 1 : 0;
}

process.exitCode = main();
