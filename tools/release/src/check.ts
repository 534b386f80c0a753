// Checks the built packages. With --release it also asks the registry for the cores at their peer floors.
import { checkApiReports } from "./checks/api-report.js";
import { checkCoreVersion } from "./checks/core-version.js";
import { checkImports } from "./checks/imports.js";
import { checkPackaging } from "./checks/packaging.js";
import { checkPeerFloors, checkRequiredCore } from "./checks/peer-floor.js";
import { mapParallel, report } from "./process.js";
import { findPackages, ROOT } from "./workspace.js";

const packages = findPackages();
report("imports", checkImports(ROOT));
report("versions of core asked for at run time", packages.flatMap(checkRequiredCore));
report("core's own version", checkCoreVersion(ROOT));
if (process.argv.includes("--release")) report("peer floors", await checkPeerFloors(packages));
// The rest is slow, and means little for packages that are wrong already.
if (process.exitCode) process.exit();
report("packaging", (await mapParallel(packages, checkPackaging)).flat());
report("API reports", (await mapParallel(packages, checkApiReports)).flat());
