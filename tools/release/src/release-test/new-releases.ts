// A pass and core release on their own, and what was pinned before keeps working.
import assert from "node:assert/strict";
import { join } from "node:path";
import { installed, run } from "../process.js";
import { CORE, type Package, readPackage } from "../workspace.js";
import type { Checkout } from "./checkout.js";
import type { Project } from "./project.js";
import { CONSUMERS } from "./single-passes.js";

const NEW_OPCODE = "future_halve: unary(UINT, (a) => a >>> 1, 0, (a) => BigInt.asUintN(64, a) >> 1n),";
const NEW_INTRINSIC = 'future_quad_mirror: declare([VALUE], LIKE_FIRST, lanes("any")),';

/** Bumps a package, and sees that nothing else moves but the command, which bundles it. */
async function bumpAlone(checkout: Checkout, name: string, level: "patch" | "minor"): Promise<void> {
  const before = checkout.versions();
  await checkout.bump(name, level);
  const moved = Object.keys(before).filter((other) => checkout.versions()[other] !== before[other]);
  const commands = checkout.packages().flatMap(({ manifest }) => (manifest.bin ? manifest.name : []));
  assert.deepEqual(moved.sort(), [...commands, name].sort());
}

/** Changes the source of one pass and releases a patch, which must bump no other library. */
export async function releasePatch(checkout: Checkout, { folder, manifest }: Package): Promise<void> {
  checkout.edit(join(folder, "src/index.ts"), (text) => `// Patched.\n${text}`);
  await bumpAlone(checkout, manifest.name, "patch");
  await checkout.release();
}

/** Adds an opcode, and an intrinsic that reads other lanes, to core, and releases a minor that must bump no library. */
export async function releaseMinorOfCore(checkout: Checkout): Promise<void> {
  const addEntry = (file: string, table: string, entry: string): void =>
    checkout.edit(join(checkout.folder, "packages/core/src", file), (text) =>
      text.replace(`export const ${table} = {\n`, `$&  /** Added by the release test. */\n  ${entry}\n`),
    );
  addEntry("alu/ops/bitwise.ts", "bitwiseOps", NEW_OPCODE);
  addEntry("intrinsics/subgroup.ts", "subgroupIntrinsics", NEW_INTRINSIC);
  // Bumping changes core's source too, so doing it first spares a build of every package.
  await bumpAlone(checkout, CORE, "minor");

  const stale = await checkout.attemptScript("check", "--only=api");
  assert(!stale.ok && stale.output.includes("packages/core/api/index.md is stale"), stale.output);
  await checkout.script("api", CORE);
  await checkout.commit("Update the API report");
  await checkout.release();
}

/** Makes a pass use the new opcode, and sees a release refused until asking for the next core has raised its floor. */
export async function refuseLowFloor(checkout: Checkout, { folder, manifest }: Package): Promise<void> {
  const use = `import { aluInfo as futureInfo } from "${CORE}";\n\nfutureInfo("future_halve");\n`;
  checkout.edit(join(folder, "src/index.ts"), (text) => text + use);
  const refused = await checkout.attemptScript("release");
  assert(!refused.ok && refused.output.includes(`${manifest.name} does not work with ${CORE}`), refused.output);

  checkout.edit(join(folder, "src/index.ts"), (text) => text.replace(/(?<=requireCore\(.*")[\d.]+(?="\))/, "next"));
  const before = checkout.versions()[manifest.name];
  await checkout.applyChangesets();
  assert.notEqual(checkout.versions()[manifest.name], before);
  const range = readPackage(folder).manifest.peerDependencies![CORE];
  assert(range.startsWith(`workspace:>=${checkout.versions()[CORE]} `), range);
  await checkout.script("check", "--only=floors");
}

/** Bumps core to its next major version, and sees that every library's peer range starts there and has a ceiling. */
export async function bumpMajorOfCore(checkout: Checkout): Promise<void> {
  await checkout.bump(CORE, "major");
  const major = Number.parseInt(checkout.versions()[CORE], 10);
  const ranges = checkout.packages().flatMap(({ manifest }) => manifest.peerDependencies?.[CORE] ?? []);
  assert.deepEqual([...new Set(ranges)], [`workspace:>=${major}.0.0 <${major + 1}.0.0`]);
  await run(installed("tsx"), ["tools/release/src/check.ts", "--only=versions"], { cwd: checkout.folder });
}

/** Pins every pass at its first release beside the newest core, and gives them a shader with the new operations. */
export async function useOldPasses(project: Project, passes: readonly Package[], core: string): Promise<void> {
  const pinned = passes.map(({ manifest }) => `${manifest.name}@${manifest.version}`);
  await project.add(...pinned, `${CORE}@latest`);
  assert.deepEqual(project.installedPackages(), [`${CORE}@${core}`, ...pinned].sort());
  project.copy(CONSUMERS, ".");
  await project.node("new-operations.js", ...passes.map(({ manifest }) => manifest.name));
}

/** Installs two versions of core side by side, and sees that mixing them, or too old a one, is explained. */
export async function mixCores(project: Project, { manifest }: Package, older: string, newer: string): Promise<void> {
  await project.add(`${manifest.name}@${manifest.version}`, `${CORE}@${newer}`, `older-core@npm:${CORE}@${older}`);
  project.copy(CONSUMERS, ".");
  await project.node("two-cores.js", manifest.name);
}
