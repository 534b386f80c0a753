import { readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, installed, inTemporaryFolder, run, writeFiles } from "../process.js";
import { CORE, filesUnder, type Package } from "../workspace.js";

/** The oldest core that a library says it works with. */
function floorOf({ manifest }: Package): string | undefined {
  return manifest.peerDependencies?.[CORE]?.match(/\d+\.\d+\.\d+/)?.[0];
}

/** Finds `requireCore` calls that ask for another version than the floor of the package's peer range. */
export function checkRequiredCore(library: Package): string[] {
  const floor = floorOf(library);
  if (floor === undefined) return [];
  return filesUnder(join(library.folder, "src"), /\.ts$/)
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(/\b(?:requireCore\([^)]*?|core: )"(\d+\.\d+\.\d+)"/g)])
    .filter(([, version]) => version !== floor)
    .map(
      ([, version]) =>
        `${library.manifest.name} asks for core ${version} in its source, but its peer floor is ${floor}`,
    );
}

/** Installs a published core under `folder` and returns the path of its declarations, if there is such a version. */
async function installCore(version: string, folder: string): Promise<string | undefined> {
  const spec = `${CORE}@${version}`;
  const { ok, stdout, output } = await attempt("npm", ["view", spec, "version", "--json", "--prefer-online"]);
  if (!ok && !output.includes("E404")) throw new Error(`Cannot ask the registry about ${spec}:\n${output}`);
  if (!ok || stdout.trim() === "") return undefined;
  writeFiles(folder, { "package.json": { private: true } });
  await run("npm", ["install", "--ignore-scripts", "--no-audit", spec], { cwd: folder });
  return join(folder, "node_modules", CORE, "dist/index.d.ts");
}

async function compileAgainst(library: Package, declarations: string, folder: string): Promise<string | undefined> {
  const config = {
    extends: join(library.folder, "tsconfig.json"),
    compilerOptions: { paths: { [CORE]: [declarations] } },
    include: [join(library.folder, "src")],
  };
  writeFiles(folder, { "tsconfig.json": config });
  const { ok, output } = await attempt(installed("tsc"), ["-p", folder]);
  return ok ? undefined : output;
}

/**
 * Type-checks each built library against the published core at the floor of its peer range. That catches any newer
 * API: an export, a builder method, an opcode or a field. A floor that is about to be published is today's core.
 */
export function checkPeerFloors(packages: readonly Package[]): Promise<string[]> {
  const current = packages.find(({ manifest }) => manifest.name === CORE)?.manifest.version;
  return inTemporaryFolder(async (folder) => {
    const faults: string[] = [];
    for (const floor of new Set(packages.flatMap((library) => floorOf(library) ?? []))) {
      const declarations = await installCore(floor, join(folder, floor));
      if (declarations === undefined && floor === current) continue;
      for (const library of packages.filter((candidate) => floorOf(candidate) === floor)) {
        const errors = declarations ? await compileAgainst(library, declarations, folder) : "It was never published.";
        if (errors === undefined) continue;
        faults.push(
          `${library.manifest.name} does not work with ${CORE} ${floor}: raise the floor of its peer range.\n${errors}`,
        );
      }
    }
    return faults;
  });
}
