import { readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, installed, inTemporaryFolder, mapParallel, run, writeFiles } from "../process.js";
import { CORE, filesUnder, type Package } from "../workspace.js";
import { publishedVersions } from "./published.js";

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

function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

/** The releases of core that the registry has, oldest first. */
async function publishedCores(): Promise<string[]> {
  return (await publishedVersions(CORE)).filter((version) => !version.includes("-")).sort(compareVersions);
}

/** Installs a published core under `folder` and returns the path of its declarations. */
async function installCore(version: string, folder: string): Promise<string> {
  writeFiles(folder, { "package.json": { private: true } });
  await run("npm", ["install", "--ignore-scripts", "--no-audit", `${CORE}@${version}`], { cwd: folder });
  return join(folder, "node_modules", CORE, "dist/index.d.ts");
}

/** The fault of a library that does not type-check against the `declarations` of core at `version`. */
function compileAgainst(library: Package, version: string, declarations: string): Promise<string[]> {
  const config = {
    extends: join(library.folder, "tsconfig.json"),
    compilerOptions: { paths: { [CORE]: [declarations] } },
    include: [join(library.folder, "src")],
  };
  return inTemporaryFolder(async (folder) => {
    writeFiles(folder, { "tsconfig.json": config });
    const { ok, output } = await attempt(installed("tsc"), ["-p", folder]);
    if (ok) return [];
    return [
      `${library.manifest.name} does not work with ${CORE} ${version}: raise the floor of its peer range.\n${output}`,
    ];
  });
}

/**
 * Type-checks each library against the oldest published core that its peer range allows. That catches any newer API:
 * an export, a builder method, an opcode or a field. If there is none, the core about to be published must do.
 */
export function checkPeerFloors(packages: readonly Package[]): Promise<string[]> {
  const current = packages.find(({ manifest }) => manifest.name === CORE)!.manifest.version;
  return inTemporaryFolder(async (folder) => {
    const published = await publishedCores();
    const faults: string[] = [];
    for (const floor of new Set(packages.flatMap((library) => floorOf(library) ?? []))) {
      const libraries = packages.filter((library) => floorOf(library) === floor);
      if (compareVersions(floor, current) > 0) {
        faults.push(
          ...libraries.map(({ manifest }) => `${manifest.name} needs ${CORE} ${floor}, but that is at ${current}`),
        );
      }
      const oldest = published.find((version) => compareVersions(version, floor) >= 0);
      if (oldest === undefined) continue;
      const declarations = await installCore(oldest, join(folder, floor));
      faults.push(...(await mapParallel(libraries, (library) => compileAgainst(library, oldest, declarations))).flat());
    }
    return faults;
  });
}
