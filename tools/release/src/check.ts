// Checks the built packages, and with --only=NAME runs just one check. --release asks the registry: it adds the check
// of peer floors, and looks at the tarballs and API reports of only those packages that would be published.
import { parseArgs } from "node:util";
import { checkApiReports } from "./checks/api-report.js";
import { checkCoreVersion } from "./checks/core-version.js";
import { checkImportCircles } from "./checks/import-circles.js";
import { checkImports } from "./checks/imports.js";
import { checkPackaging } from "./checks/packaging.js";
import { checkPeerFloors, checkPeerRange, checkRequiredCore } from "./checks/peer-floor.js";
import { unpublished } from "./checks/published.js";
import { mapParallel, report } from "./process.js";
import { findPackages, ROOT } from "./workspace.js";

const { release, only } = parseArgs({ options: { release: { type: "boolean" }, only: { type: "string" } } }).values;
const packages = findPackages();
const shipped = release ? await unpublished(packages) : packages;

const checks: Record<string, () => Promise<string[]> | string[]> = {
  imports: () => [...checkImports(ROOT), ...checkImportCircles(ROOT)],
  versions: () => [
    ...checkCoreVersion(ROOT),
    ...packages.flatMap(checkPeerRange),
    ...packages.flatMap(checkRequiredCore),
  ],
  floors: () => checkPeerFloors(packages),
  packaging: async () => (await mapParallel(shipped, checkPackaging)).flat(),
  api: async () => (await mapParallel(shipped, checkApiReports)).flat(),
};

if (only !== undefined && !(only in checks)) throw new Error(`--only takes one of ${Object.keys(checks).join(", ")}`);
for (const name of only ? [only] : Object.keys(checks).filter((check) => release || check !== "floors")) {
  report(name, await checks[name]());
  if (release && process.exitCode) break;
}
