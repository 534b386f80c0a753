// Runs before `changeset version`. The command bundles every other package, so it is released whenever one of them is.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./process.js";
import { findPackages, ROOT } from "./workspace.js";

const folder = join(ROOT, ".changeset");
const headers = readdirSync(folder)
  .filter((name) => name.endsWith(".md"))
  .flatMap((name) => /^---\r?\n(.*?)^---/ms.exec(readFileSync(join(folder, name), "utf8"))?.[1] ?? []);
const changed = findPackages()
  .map(({ manifest }) => manifest.name)
  .filter((name) => headers.some((header) => new RegExp(`["']${name}["']`).test(header)));
const command = findPackages().find(({ manifest }) => manifest.bin)!.manifest.name;
const bundled = changed.filter((name) => name !== command);

if (bundled.length > 0) {
  writeFiles(folder, { "bundled.md": `---\n"${command}": patch\n---\n\nInclude the new ${bundled.join(", ")}.\n` });
}
