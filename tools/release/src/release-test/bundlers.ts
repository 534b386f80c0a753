// The plugin's tarball works in a project that has one bundler and nothing else.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, installed } from "../process.js";
import { ROOT, readPackage } from "../workspace.js";
import type { Project } from "./project.js";
import { CONSUMERS } from "./single-passes.js";

export const PLUGIN = "@nir/unplugin";

/** The package of each bundler, by the plugin's entry point for it. */
const BUNDLERS = {
  vite: "vite",
  rollup: "rollup",
  webpack: "webpack",
  rspack: "@rspack/core",
  esbuild: "esbuild",
} as const;

type Bundler = keyof typeof BUNDLERS;

export const BUNDLER_NAMES = Object.keys(BUNDLERS) as Bundler[];

async function install(project: Project, manifest: object): Promise<void> {
  project.write({ "package.json": { private: true, type: "module", ...manifest } });
  await project.manage("install", "--prefer-offline", "--ignore-scripts");
}

/** Builds the example as its README says, and sees its own type check refuse a misspelt uniform. */
async function buildExample(project: Project, tarball: string): Promise<void> {
  const { folder, manifest } = readPackage(join(ROOT, "examples/vite-mesh"));
  project.copy(folder, ".");
  await install(project, { ...manifest, devDependencies: { ...manifest.devDependencies, [PLUGIN]: tarball } });
  await project.manage("run", "build");

  const scene = readFileSync(join(folder, "src/scene.ts"), "utf8");
  project.write({ "src/scene.ts": scene.replace("shininess:", "shinyness:") });
  const { ok, output } = await attempt(installed("tsc", project.folder), [], { cwd: project.folder });
  assert(!ok && output.includes("'shinyness' does not exist in type 'Scene'"), output);
}

/**
 * Installs the plugin beside one bundler, builds an application with each kind of shader, and runs the bundle. Our other packages
 * come from `registry`, and everything else from the user's own.
 */
export async function bundleWith(project: Project, bundler: Bundler, tarball: string, registry: string): Promise<void> {
  project.write({ ".npmrc": `@nir:registry=${registry}\nnoproxy=127.0.0.1\naudit=false\n` });
  assert.equal((await project.manage("config", "get", "@nir:registry")).trim(), registry);
  const name = BUNDLERS[bundler];
  const version = readPackage(join(ROOT, "packages/unplugin")).manifest.devDependencies![name];
  if (bundler === "vite") await buildExample(project, tarball);
  else await install(project, { devDependencies: { [PLUGIN]: tarball, [name]: version } });
  project.copy(join(CONSUMERS, "bundlers"), ".");
  await project.node(`with-${bundler}.js`);
  await project.node("run.js");
}
