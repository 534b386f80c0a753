// Each library installs alone, brings only what it declares, runs, and type-checks in a strict project.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { blocksOf } from "../checks/examples.js";
import { installed } from "../process.js";
import { entryPoints, importsOf, type Package } from "../workspace.js";
import type { Project } from "./project.js";
import { STRICT } from "./single-passes.js";

/** A package and all that it needs, as `name@version`. */
function closureOf({ manifest }: Package, all: readonly Package[]): string[] {
  const needed = { ...manifest.dependencies, ...manifest.peerDependencies };
  const others = all.filter((other) => other.manifest.name in needed).flatMap((other) => closureOf(other, all));
  return [...new Set([`${manifest.name}@${manifest.version}`, ...others])].sort();
}

/** Installs one of `all` and nothing else, loads each of its entry points, and then runs its README's first example. */
export async function useLibrary(project: Project, library: Package, all: readonly Package[]): Promise<void> {
  const { name } = library.manifest;
  await project.add(name);
  assert.deepEqual(project.installedPackages(), closureOf(library, all));
  const consumer = entryPoints(library)
    .map((entry) => `export * as ${entry} from "${entry === "index" ? name : `${name}/${entry}`}";\n`)
    .join("");
  project.write({ "consumer.js": consumer, "consumer.ts": consumer, "tsconfig.json": STRICT });
  await project.node("consumer.js");
  await project.run(installed("tsc"), "-p", ".");

  const blocks = blocksOf(readFileSync(join(library.folder, "README.md"), "utf8"));
  const example = blocks.find(({ language }) => language === "js")!.text;
  const imported = new Set(importsOf(example).map((specifier) => specifier.split("/", 2).join("/")));
  const others = [...imported].filter((other) => other.startsWith("@nir/") && other !== name);
  if (others.length > 0) await project.add(...others);
  project.write({ "example.js": example });
  await project.node("example.js");
}
