// Each pass installs alone, runs, and type-checks in a strict project.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { blocksOf } from "../checks/examples.js";
import { installed } from "../process.js";
import { CORE, type Package, ROOT } from "../workspace.js";
import type { Project } from "./project.js";

/** The programs that the release test runs in its projects. */
export const CONSUMERS = join(ROOT, "tools/release/consumers");

/** The strictest tsconfig.json that a user may have. */
export const STRICT = {
  compilerOptions: {
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    skipLibCheck: false,
    module: "NodeNext",
    target: "ES2022",
    lib: ["ES2022"],
    types: [],
    noEmit: true,
  },
  files: ["consumer.ts"],
};

function strictConsumer(name: string): string {
  return `import { createShader, PassRunner, type PassDescriptor } from "${CORE}";
import pass from "${name}";

const descriptor: PassDescriptor = pass;
export const changed: boolean = new PassRunner().run(descriptor, createShader("fragment"));
// @ts-expect-error This is accepted only if the types have decayed to any.
pass.run?.("not a shader", {});
`;
}

/** Installs one pass and nothing else, and uses it as its README says and on a shader that every pass changes. */
export async function installAlone(project: Project, { folder, manifest }: Package, core: string): Promise<void> {
  const { name, version } = manifest;
  await project.add(`${name}@${version}`);
  assert.deepEqual(project.installedPackages(), [`${CORE}@${core}`, `${name}@${version}`].sort());

  // pnpm lets a project import only what it names itself.
  await project.add(`${CORE}@${core}`);
  project.copy(CONSUMERS, ".");
  await project.node("run-pass.js", name);
  const [example] = blocksOf(readFileSync(join(folder, "README.md"), "utf8")).filter(
    ({ language }) => language === "js",
  );
  project.write({ "example.js": example.text, "consumer.ts": strictConsumer(name), "tsconfig.json": STRICT });
  await project.node("example.js");
  await project.run(installed("tsc"), "-p", ".");
}
