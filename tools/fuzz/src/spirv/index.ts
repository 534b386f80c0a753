import { readdirSync, readFileSync } from "node:fs";
import { type OutputFormat, runPasses, writeShaders } from "@nir/compiler";
import { findFaults, type Shader } from "@nir/core";
import { run } from "@nir/interp";
import { assembleSpirv, projectShaders } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { damageFuzzer, optimises, unlessRefused } from "../damage.js";
import type { Fuzzer, FuzzSettings } from "../fuzzer.js";
import { diceFor, times } from "../generate/dice.js";
import { generateBranches, LANES } from "./branches.js";
import { evaluateBranches } from "./evaluate.js";
import { mutate } from "./mutate.js";

const FORMATS: readonly OutputFormat[] = ["nir", "spirv", "wgsl"];
const FIXTURES = new URL("../../../../packages/spirv/test/fixtures/read/", import.meta.url);

function checkValid(shaders: readonly Shader[], when: string): void {
  const [fault] = shaders.flatMap(findFaults);
  if (fault) throw new Error(`the IR is not valid ${when}: ${fault.message}`);
}

/** Says whether the bytes were read. Throws unless they are refused with a typed error or survive every later step. */
export function survives(bytes: Uint8Array): boolean {
  const written = unlessRefused(() => readSpirv(bytes).shaders);
  const shaders = unlessRefused(() => readSpirv(bytes, { simplify: true }).shaders);
  if (!written && shaders) throw new Error("the module is refused as it is written, but not when it is simplified");
  if (written) checkValid(written, "as read");
  if (written) unlessRefused(() => writeShaders(written, { to: "spirv" }));
  if (!shaders) return false;
  checkValid(shaders, "as simplified");
  if (!optimises(shaders)) return true;
  checkValid(shaders, "after -O");
  for (const to of FORMATS) unlessRefused(() => writeShaders(shaders, { to }));
  return true;
}

/** The good modules that are damaged. */
export function seedModules(): Uint8Array[] {
  const fixtures = readdirSync(FIXTURES).filter((name) => name.endsWith(".spv"));
  const features = fixtures.sort().map((name) => readFileSync(new URL(name, FIXTURES)));
  const branches = times(20, (i) => assembleSpirv(generateBranches(diceFor(0, i))));
  return [...projectShaders().map((shader) => shader.spirv()), ...branches, ...times(4, () => features).flat()];
}

const damagedModules = damageFuzzer<Uint8Array>({
  name: "spirv",
  summary: "Damaged SPIR-V is refused, or survives -O and the writers",
  prepare() {
    const modules = seedModules();
    return (dice) => mutate(dice, dice.pick(modules));
  },
  survives,
  show: (bytes) => `The module, in base64:\n${Buffer.from(bytes).toString("base64")}`,
});

/** Throws unless a generated shader does what its branches say: as read, simplified, optimised, and written and read again. */
export function checkBranches(assembly: string): void {
  const expected = String(evaluateBranches(assembly));
  const check = (shaders: readonly Shader[], when: string): void => {
    checkValid(shaders, when);
    const { buffers } = run(shaders[0], { workgroups: [1, 1, 1], buffers: { "0.0": { u32: times(LANES, () => 0) } } });
    if (String(buffers["0.0"].u32) !== expected) throw new Error(`the results are wrong ${when}`);
  };
  const again = (shaders: readonly Shader[], simplify: boolean): Shader[] =>
    readSpirv(writeShaders(shaders, { to: "spirv" }).output, { simplify }).shaders;
  const bytes = assembleSpirv(assembly);
  const written = readSpirv(bytes).shaders;
  const { shaders } = readSpirv(bytes, { simplify: true });
  check(written, "as read");
  check(again(written, false), "once written");
  check(shaders, "as simplified");
  runPasses(shaders, { optimize: true });
  check(shaders, "after -O");
  check(again(shaders, true), "after -O, once written");
}

function runBranches({ seed, runs }: FuzzSettings): string {
  for (let i = 0; i < runs; i++) {
    const assembly = generateBranches(diceFor(seed, i));
    try {
      checkBranches(assembly);
    } catch (cause) {
      throw new Error(`spirv-branches, case ${i}: ${(cause as Error).stack}\n${assembly}`, { cause });
    }
  }
  return `${runs} shaders`;
}

export const fuzzers: Fuzzer[] = [
  damagedModules,
  { name: "spirv-branches", summary: "Any structured control flow in SPIR-V keeps its meaning", run: runBranches },
];
