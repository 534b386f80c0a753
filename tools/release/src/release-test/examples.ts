// The packages under examples/ work from the registry, as a stranger's would.
import assert from "node:assert/strict";
import { join } from "node:path";
import { findPackages, type Package, ROOT } from "../workspace.js";
import type { Project } from "./project.js";

/** The packages under `examples/` that have tests, which need nothing but our own packages. */
export function examplePackages(): Package[] {
  return findPackages(join(ROOT, "examples")).filter(({ manifest }) => manifest.scripts?.test);
}

/** The registry holds only today's releases, so each range is moved to one of them. A pin stays a pin. */
function retarget(ranges: Record<string, string> = {}, versions: Record<string, string>): Record<string, string> {
  const entries = Object.entries(ranges).map(([name, range]) => [name, range.replace(/\d+\.\d+\.\d+/, versions[name])]);
  return Object.fromEntries(entries);
}

/** Installs an example's dependencies and runs its tests. What it pins must be what it gets. */
export async function runExample(
  project: Project,
  { folder, manifest }: Package,
  versions: Record<string, string>,
): Promise<void> {
  const dependencies = retarget(manifest.dependencies, versions);
  project.copy(folder, ".");
  project.write({
    "package.json": { ...manifest, dependencies, devDependencies: retarget(manifest.devDependencies, versions) },
  });
  await project.manage("install");
  for (const [name, range] of Object.entries(dependencies)) {
    if (/^\d/.test(range))
      assert(project.installedPackages().includes(`${name}@${range}`), `${name} is not at ${range}`);
  }
  await project.manage("test");
}

/** Installs the example pass as a package beside the command, and runs it by its name. */
export async function runOutsidePass(project: Project): Promise<void> {
  const { folder, manifest } = examplePackages().find((example) => example.manifest.keywords?.includes("nir-pass"))!;
  project.copy(folder, "source");
  const tarball = (await project.run("npm", "pack", "--silent", "./source")).trim();
  await project.add("@nir/cli", `./${tarball}`);
  assert.match(
    await project.nir("opt", "source/distance.nir", "--pass", manifest.name, "--validate-each"),
    /@abs_diff_acme/,
  );
  await project.nir("check", "source/distance.nir", "--pass", manifest.name);
}
