// The `nir` command works however it was installed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { pack } from "../checks/packaging.js";
import { mapParallel } from "../process.js";
import { ROOT, readPackage } from "../workspace.js";
import type { Checkout } from "./checkout.js";
import type { Project } from "./project.js";

/** Runs the main job, a batch on worker threads, and an outside pass, which between them need every built file. */
async function useCommand(project: Project): Promise<void> {
  const lowered = await project.nir("opt", "examples/lit.frag.spv", "--preset", "amd", "--validate-each");
  assert.match(lowered, /^shader: MESA_SHADER_FRAGMENT/);
  assert.match(lowered, /skip_helpers/);

  await project.nir("opt", "examples", "-O", "--jobs", "2", "-o", "optimised");
  const size = (folder: string): number => readFileSync(join(project.folder, folder, "lit.frag.spv")).length;
  assert(size("optimised") < size("examples"));

  project.copy(join(ROOT, "tools/release/consumers/rename-pass.js"), "rename-pass.js");
  assert.match(await project.nir("opt", "examples/lit.frag.spv", "--pass", "./rename-pass.js"), /impl renamed/);
}

/** Installs the command from the registry. */
export async function installFromRegistry(project: Project): Promise<void> {
  await project.add("@nir/cli");
  await useCommand(project);
}

/** Packs every package into `folder`, and returns the path of each tarball by the package's name. */
export async function packAll(checkout: Checkout, folder: string): Promise<Record<string, string>> {
  const entries = await mapParallel(checkout.packages(), async (subject) => [
    subject.manifest.name,
    `file:${(await pack(subject, folder)).tarball}`,
  ]);
  return Object.fromEntries(entries);
}

/** Installs the command from tarballs alone. */
export async function installFromTarballs(project: Project, tarballs: Record<string, string>): Promise<void> {
  // pnpm would otherwise look in the registry for what one tarball needs of another.
  project.write({
    "package.json": { private: true, type: "module", dependencies: tarballs, pnpm: { overrides: tarballs } },
  });
  await project.manage("install", "--offline");
  await useCommand(project);
}

/** Installs the command from the repository, which has nothing built in it. */
export async function installFromGit(project: Project, checkout: Checkout): Promise<void> {
  const url = `git+${pathToFileURL(checkout.folder).href}`;
  // pnpm builds a git dependency only if it is allowed to, by commit.
  const allowed = `${readPackage(checkout.folder).manifest.name}@${url}#${(await checkout.git("rev-parse", "HEAD")).trim()}`;
  project.write({ "package.json": { private: true, type: "module", pnpm: { onlyBuiltDependencies: [allowed] } } });
  await project.add(url);
  await useCommand(project);
}
