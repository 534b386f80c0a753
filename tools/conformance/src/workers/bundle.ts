import { mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { CACHE, ROOT } from "../toolchain/folders.js";

const bundles = new Set<string>();

function removeBundles(): void {
  for (const file of bundles) rmSync(file, { force: true });
}

/**
 * Bundles a worker with the product's sources, so that it starts fast after a crash and every process of a run sees
 * the same code. Returns the path of the bundle, which lasts as long as this process.
 * With `host`, the folder of a tool, the product stays out: the bundle imports the built packages that the tool depends on.
 */
export function bundleWorker(entry: string, host?: string): string {
  const folder = host ? join(host, "node_modules/.cache") : join(CACHE, "workers");
  const outfile = join(folder, `${basename(entry, ".ts")}-${process.pid}.mjs`);
  mkdirSync(folder, { recursive: true });
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "es2022",
    // As in the packages' own build, where this inlines constants.
    minifySyntax: true,
    external: ["koffi", "webgpu", "naga-wasm", "esbuild", "playwright-core", ...(host ? ["@nir/*"] : [])],
    tsconfig: join(ROOT, "tsconfig.json"),
    logLevel: "error",
  });
  if (!bundles.size) process.on("exit", removeBundles);
  bundles.add(outfile);
  return outfile;
}
