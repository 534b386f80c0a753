import { attempt, mapParallel } from "../process.js";
import type { Package } from "../workspace.js";

/** The versions of a package that the registry has. */
export async function publishedVersions(name: string): Promise<string[]> {
  const { ok, stdout, output } = await attempt("npm", ["view", name, "versions", "--json", "--prefer-online"]);
  if (!ok && !output.includes("E404")) throw new Error(`Cannot ask the registry about ${name}:\n${output}`);
  return ok ? [JSON.parse(stdout)].flat() : [];
}

/** The packages that a release would publish: those whose current version the registry lacks. */
export async function unpublished(packages: readonly Package[]): Promise<Package[]> {
  const versions = await mapParallel(packages, ({ manifest }) => publishedVersions(manifest.name));
  return packages.filter(({ manifest }, index) => !versions[index].includes(manifest.version));
}
