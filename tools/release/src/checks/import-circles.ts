import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { filesUnder, findPackages, runTimeImportsOf } from "../workspace.js";

/** The source files that a file loads. The build refuses a circle of whole packages, so those are left out. */
function loadedBy(file: string): string[] {
  return runTimeImportsOf(readFileSync(file, "utf8"))
    .filter((specifier) => specifier.startsWith("."))
    .map((specifier) => resolve(dirname(file), specifier.replace(/\.js$/, ".ts")))
    .filter(existsSync);
}

/**
 * Finds circles of imports at run time in the packages under `root`. In a circle, what a module sees as it loads depends
 * on which one was imported first. Types may go round.
 */
export function checkImportCircles(root: string): string[] {
  const faults: string[] = [];
  const seen = new Set<string>();
  const visit = (file: string, path: readonly string[]): void => {
    if (path.includes(file)) {
      const circle = [...path.slice(path.indexOf(file)), file].map((step) => relative(root, step));
      faults.push(`these files import each other in a circle: ${circle.join(" → ")}`);
    }
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of new Set(loadedBy(file))) visit(next, [...path, file]);
  };
  for (const { folder } of findPackages(join(root, "packages"))) {
    for (const file of filesUnder(join(folder, "src"), /\.ts$/)) visit(file, []);
  }
  return faults;
}
