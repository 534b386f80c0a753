// Starts the bundle, which holds the command and all its packages, from cached bytecode if there is any.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import type * as Bundle from "../main.js";
import { CodeCache } from "./code-cache.js";
import type { Host } from "./host.js";

/** A digest of the bundle, put here by the build. */
declare const BUNDLE_DIGEST: string;

function load(cachedData: Uint8Array | undefined): [Script, typeof Bundle] {
  const filename = join(__dirname, "nir.cjs");
  // The bundle is ASCII, which this reads fastest.
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  const host: Host = { folder: __dirname, importModule: (specifier) => import(specifier) };
  return [script, script.runInThisContext()(require, host)];
}

/** Runs a command line, and sets the exit status. */
export async function launch(words: readonly string[]): Promise<void> {
  const cache = new CodeCache(BUNDLE_DIGEST, words);
  const [script, { main }] = load(cache.code);
  process.exitCode = await main(words);
  if (process.exitCode === 0) cache.update(script);
}

/** Runs a worker thread of a batch. */
export function launchWorker(): Promise<void> {
  return load(new CodeCache(BUNDLE_DIGEST, ["opt"]).code)[1].work();
}
