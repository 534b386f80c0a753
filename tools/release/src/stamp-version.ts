// Runs after `changeset version`, which changes only manifests and changelogs.
import { stampCoreVersion } from "./checks/core-version.js";
import { stampPeerRange } from "./checks/peer-floor.js";
import { CORE, findPackages, ROOT } from "./workspace.js";

stampCoreVersion(ROOT);
const packages = findPackages();
const core = packages.find(({ manifest }) => manifest.name === CORE)!.manifest.version;
for (const library of packages) stampPeerRange(library, core);
