import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "./workspace.js";

/** Where and how a program runs. */
export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
}

/** How a program ended. `output` holds both of its streams, in order of arrival. */
export interface Outcome {
  readonly ok: boolean;
  readonly stdout: string;
  readonly output: string;
}

/** The path of a program that the workspace installs, at its root or for the package in `folder`. */
export function installed(name: string, folder: string = ROOT): string {
  return join(folder, "node_modules/.bin", name);
}

/** Runs a program to its end, whatever its exit status. */
export function attempt(command: string, args: readonly string[], options: RunOptions = {}): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const shell = process.platform === "win32" && command !== process.execPath;
    const child = spawn(command, args, { cwd: ROOT, ...options, shell, stdio: ["ignore", "pipe", "pipe"] });
    let stdout = "";
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      stdout += text;
      output += text;
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      output += text;
    });
    child.on("error", reject);
    child.on("close", (status) => resolve({ ok: status === 0, stdout, output }));
  });
}

/** Runs a program and returns its standard output, or throws with all that it printed. */
export async function run(command: string, args: readonly string[], options: RunOptions = {}): Promise<string> {
  const { ok, stdout, output } = await attempt(command, args, options);
  if (!ok) throw new Error(`${[command, ...args].join(" ")} failed in ${options.cwd ?? ROOT}:\n${output}`);
  return stdout;
}

/** Maps `items` with one job for each core at a time. The first error is thrown once running jobs have ended. */
export async function mapParallel<T, R>(items: readonly T[], job: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const errors: unknown[] = [];
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < items.length && errors.length === 0) {
      const index = next++;
      try {
        results[index] = await job(items[index]);
      } catch (error) {
        errors.push(error);
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, lane));
  if (errors.length > 0) throw errors[0];
  return results;
}

/** Calls `job` with a new folder outside the checkout, and removes the folder afterwards. */
export async function inTemporaryFolder<T>(job: (folder: string) => Promise<T> | T): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "nir-")));
  try {
    return await job(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes files, given by path under `folder`. Anything but a string is written as JSON. */
export function writeFiles(folder: string, files: Record<string, string | object>): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** Prints the result of one check, and makes the process fail if it found anything. */
export function report(check: string, faults: readonly string[]): void {
  console.log(`${faults.length === 0 ? "ok  " : "FAIL"} ${check}`);
  for (const fault of faults) console.log(fault.trimEnd().replace(/^/gm, "     "));
  if (faults.length > 0) process.exitCode = 1;
}
