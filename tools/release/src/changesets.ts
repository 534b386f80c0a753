import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needsNextCore } from "./checks/peer-floor.js";
import { writeFiles } from "./process.js";
import { CORE, findPackages, isHost } from "./workspace.js";

/** Writes the changesets that follow from the others and from the source, so that nobody has to remember them. */
export function addImpliedChangesets(root: string): void {
  const folder = join(root, ".changeset");
  const packages = findPackages(join(root, "packages"));
  const add = (file: string, names: readonly string[], level: string, text: string): void =>
    writeFiles(folder, { [file]: `---\n${names.map((name) => `"${name}": ${level}\n`).join("")}---\n\n${text}\n` });

  // A higher floor is a minor, so that a project with a caret range and an older core does not get it unasked.
  const raised = packages.filter(needsNextCore).map(({ manifest }) => manifest.name);
  if (raised.length > 0)
    add("raised-floors.md", raised, "minor", `Needs the newest ${CORE}, so upgrade the two together.`);

  // The command bundles every library, so it is released whenever one of them is.
  const headers = readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => /^---\r?\n(.*?)^---/ms.exec(readFileSync(join(folder, name), "utf8"))?.[1] ?? []);
  const command = packages.find(({ manifest }) => manifest.bin)!.manifest.name;
  const bundled = packages
    .filter((library) => !isHost(library))
    .map(({ manifest }) => manifest.name)
    .filter((name) => headers.some((header) => new RegExp(`["']${name}["']`).test(header)));
  if (bundled.length > 0) add("bundled.md", [command], "patch", `Include the new ${bundled.join(", ")}.`);
}
