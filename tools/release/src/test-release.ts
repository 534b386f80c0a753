// Makes releases from a temporary copy of the checkout to a registry on localhost, and installs them as users would.
import { join } from "node:path";
import { inTemporaryFolder, mapParallel, report } from "./process.js";
import { BUNDLER_NAMES, bundleWith, PLUGIN } from "./release-test/bundlers.js";
import { Checkout } from "./release-test/checkout.js";
import { installFromGit, installFromRegistry, installFromTarballs, packAll } from "./release-test/command.js";
import { examplePackages, runExample, runOutsidePass } from "./release-test/examples.js";
import { useLibrary } from "./release-test/libraries.js";
import {
  bumpMajorOfCore,
  mixCores,
  refuseLowFloor,
  releaseMinorOfCore,
  releasePatch,
  useOldPasses,
} from "./release-test/new-releases.js";
import { MANAGERS, Project } from "./release-test/project.js";
import { outsideEnvironment, type Registry, startRegistry } from "./release-test/registry.js";
import { installAlone } from "./release-test/single-passes.js";
import { CORE, isHost, isPass } from "./workspace.js";

/** Something that a user does in a project of their own. */
type Scenario = readonly [name: string, play: (project: Project) => Promise<void>];

/** Runs one step, reports it, and returns whether it passed. */
async function step(name: string, action: () => Promise<void>): Promise<boolean> {
  const started = Date.now();
  const faults = await action().then(
    () => [],
    (error: Error) => [error.message.slice(-6000)],
  );
  report(`${name} (${Math.round((Date.now() - started) / 1000)} s)`, faults);
  return faults.length === 0;
}

async function testReleases(folder: string, registry: Registry): Promise<void> {
  const playAll = (scenarios: readonly Scenario[], env: NodeJS.ProcessEnv = registry.env): Promise<boolean[]> =>
    mapParallel(
      scenarios.flatMap((scenario) => MANAGERS.map((manager) => ({ scenario, manager }))),
      ({ scenario: [name, play], manager }) =>
        step(`${manager}: ${name}`, () => play(new Project(folder, manager, env))),
    );

  /** For what is slow or numerous: the package managers take turns. */
  const playInTurn = (scenarios: readonly Scenario[], env: NodeJS.ProcessEnv): Promise<boolean[]> =>
    mapParallel([...scenarios.entries()], ([index, [name, play]]) => {
      const manager = MANAGERS[index % MANAGERS.length];
      return step(`${manager}: ${name}`, () => play(new Project(folder, manager, env)));
    });

  const checkout = await Checkout.create(join(folder, "checkout"), registry);
  await checkout.applyChangesets();
  if (!(await step("release every package", () => checkout.release()))) return;
  const first = checkout.versions();
  const passes = checkout.packages().filter(isPass);
  const libraries = checkout.packages().filter((subject) => !isHost(subject));
  const { [PLUGIN]: plugin, ...tarballs } = await packAll(checkout, join(folder, "tarballs"));
  await playAll([
    ...passes.map(
      (pass): Scenario => [`${pass.manifest.name} alone`, (project) => installAlone(project, pass, first[CORE])],
    ),
    ["the command from the registry", installFromRegistry],
    ["the command from tarballs", (project) => installFromTarballs(project, tarballs)],
  ]);
  await playInTurn(
    libraries
      .filter((library) => !isPass(library))
      .map((library) => [`${library.manifest.name} alone`, (project) => useLibrary(project, library, libraries)]),
    registry.env,
  );
  await playInTurn(
    BUNDLER_NAMES.map((bundler) => [
      `the plugin with ${bundler}`,
      (project) => bundleWith(project, bundler, plugin, registry.url),
    ]),
    outsideEnvironment(),
  );
  // Preparing a git dependency installs the root's development tools, which only the user's own registry has.
  await playAll([["the command from a git URL", (project) => installFromGit(project, checkout)]], outsideEnvironment());

  // The example compiler pins this one, and so must not get the patch.
  const patched = passes.find(({ manifest }) => manifest.name === "@nir/opt-phi-to-bool")!;
  if (!(await step(`release a patch of ${patched.manifest.name} alone`, () => releasePatch(checkout, patched)))) return;
  if (!(await step(`release a minor of ${CORE} and no library`, () => releaseMinorOfCore(checkout)))) return;
  const core = checkout.versions()[CORE];
  await playAll([
    ["pinned passes with the newer core", (project) => useOldPasses(project, passes, core)],
    ["two copies of core are explained", (project) => mixCores(project, patched, first[CORE], core)],
    ["the newer command", installFromRegistry],
    ...examplePackages().map(
      (example): Scenario => [`the example ${example.manifest.name}`, (project) => runExample(project, example, first)],
    ),
    ["an outside pass package through --pass", runOutsidePass],
  ]);
  await step("a pass that outgrows its peer floor is not released", () => refuseLowFloor(checkout, patched));
  await step(`a major of ${CORE} moves both ends of every peer range`, () => bumpMajorOfCore(checkout));
}

await inTemporaryFolder(async (folder) => {
  const registry = await startRegistry(join(folder, "registry"));
  await testReleases(folder, registry).finally(() => registry.close());
});
