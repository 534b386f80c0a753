// Runs after `changeset version`, which changes only manifests and changelogs.
import { stampCoreVersion } from "./checks/core-version.js";
import { ROOT } from "./workspace.js";

stampCoreVersion(ROOT);
