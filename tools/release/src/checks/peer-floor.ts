import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, installed, inTemporaryFolder, mapParallel, run, writeFiles } from "../process.js";
import { CORE, filesUnder, type Package } from "../workspace.js";
import { publishedVersions } from "./published.js";

/** The oldest core that a library says it works with. */
function floorOf({ manifest }: Package): string | undefined {
  return manifest.peerDependencies?.[CORE]?.match(/\d+\.\d+\.\d+/)?.[0];
}

/** A call of `requireCore`: all that comes before the floor, and the floor if it gives one. */
const REQUIRE_CORE = /(\brequireCore\([^,()]+,\s*"[^"]+")(?:,\s*"([^"]*)")?/g;

/** As a floor in source: the core that is released together with the library, whose version is not known yet. */
const NEXT = "next";

/** From a floor up to the next major release, which is free to break the library. */
function rangeFrom(floor: string): string {
  return `workspace:>=${floor} <${Number.parseInt(floor, 10) + 1}.0.0`;
}

function sources({ folder }: Package): string[] {
  return filesUnder(join(folder, "src"), /\.ts$/);
}

/** The floor that each `requireCore` call in a library's source asks for. */
function floorsInSource(library: Package): (string | undefined)[] {
  return sources(library).flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(REQUIRE_CORE)].map((call) => call[2]),
  );
}

/** Whether a library's source asks for the core that is released next. */
export function needsNextCore(library: Package): boolean {
  return floorOf(library) !== undefined && floorsInSource(library).includes(NEXT);
}

/** Finds a peer range of core that does not end at the next major release. */
export function checkPeerRange(library: Package): string[] {
  const { name, peerDependencies } = library.manifest;
  const floor = floorOf(library);
  if (floor === undefined || peerDependencies?.[CORE] === rangeFrom(floor)) return [];
  return [`${name} must have the peer range "${rangeFrom(floor)}", not "${peerDependencies?.[CORE]}"`];
}

/**
 * Makes a library's peer range and source agree on its floor, which is `core` if the source asks for the next one. For a
 * major release of core, `changeset version` raises the floor and drops the ceiling.
 */
export function stampPeerRange(library: Package, core: string): void {
  const floor = needsNextCore(library) ? core : floorOf(library);
  if (floor === undefined) return;
  const edit = (file: string, old: string | RegExp, text: string): void =>
    writeFileSync(file, readFileSync(file, "utf8").replace(old, text));
  const entry = (range: string | undefined): string => `"${CORE}": "${range}"`;
  edit(join(library.folder, "package.json"), entry(library.manifest.peerDependencies?.[CORE]), entry(rangeFrom(floor)));
  for (const file of sources(library)) edit(file, REQUIRE_CORE, `$1, "${floor}"`);
}

/** Finds a library that does not call `requireCore` in exactly one place, with its peer floor or with the next core. */
export function checkRequiredCore(library: Package): string[] {
  const { name } = library.manifest;
  const floor = floorOf(library);
  if (floor === undefined) return [];
  const asked = floorsInSource(library);
  if (asked.length !== 1) return [`${name} must call requireCore in one place, not in ${asked.length}`];
  if (asked[0] === floor || asked[0] === NEXT) return [];
  return [`${name} asks for core ${asked[0] ?? "of any version"} in its source, but its peer floor is ${floor}`];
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
      `${library.manifest.name} does not work with ${CORE} ${version}: give "${NEXT}" as the floor in its requireCore call.\n${output}`,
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
    const faults = packages
      .filter(needsNextCore)
      .map(({ manifest }) => `${manifest.name} still asks for the next core: use \`npm run version-packages\``);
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
