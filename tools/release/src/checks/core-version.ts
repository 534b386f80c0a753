import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPackage } from "../workspace.js";

const SOURCE = "packages/core/src/version.ts";
const DECLARATION = /(?<=\bcoreVersion(?:: string)? = ")[^"]*/;

function versionInManifest(root: string): string {
  return readPackage(join(root, "packages/core")).manifest.version;
}

/** Core knows its own version, to tell a pass that it is too old. This finds that differing from the manifest's. */
export function checkCoreVersion(root: string): string[] {
  const stamped = DECLARATION.exec(readFileSync(join(root, SOURCE), "utf8"))?.[0];
  const version = versionInManifest(root);
  return stamped === version ? [] : [`${SOURCE} says ${stamped}, not ${version}: use \`npm run version-packages\``];
}

/** Copies the version in core's manifest into its source. */
export function stampCoreVersion(root: string): void {
  const path = join(root, SOURCE);
  writeFileSync(path, readFileSync(path, "utf8").replace(DECLARATION, versionInManifest(root)));
}
