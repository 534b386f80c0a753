// Casts rays on lavapipe with each pipeline as glslang built it and as we leave it, and validates the modules of other extensions.
import { compile } from "@nir/compiler";
import { check } from "@nir/interp";
import { readSpirv } from "@nir/spirv";
import { castRays, type Modules } from "../rays/run.js";
import { FLOATS_PER_RAY, RAY_PROGRAMS, type RayStage } from "../rays/shaders.js";
import { buildWorld } from "../rays/world.js";
import { glslang } from "../toolchain/glslang.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { Device, Scope } from "../vulkan/device.js";

/** The extensions, each with the structure type of its features. */
const RAYS = {
  VK_KHR_acceleration_structure: 1000150013,
  VK_KHR_ray_query: 1000348013,
  VK_KHR_ray_tracing_pipeline: 1000347000,
};
const LEVELS = [
  ["a round trip", false],
  ["-O", true],
  ["-Os", "size"],
] as const;

// The driver brings another build of this library, so ours must be loaded first.
const tools = spirvTools();
let failed = 0;

function fail(message: string): void {
  failed++;
  console.log(`FAIL ${message}`);
}

/** Our output, if spirv-val accepts it. The interpreter must find it the same. */
function convert(name: string, original: Uint8Array, optimize: boolean | "size"): Uint8Array | undefined {
  const { output } = compile(original, { optimize, to: "spirv" });
  const complaint = tools.validate(original) ?? tools.validate(output);
  const [[before], [after]] = [original, output].map((bytes) => readSpirv(bytes).shaders);
  // The results of a trace are seeded and cannot be steered, so some code stays out of reach. The driver runs it.
  const { verdict, summary } = check(before, after, { trials: 4, coverage: false });
  if (complaint || verdict !== "same") fail(`${name}: ${complaint ?? summary}`);
  return complaint ? undefined : output;
}

const device = new Device(false, RAYS);
const lacking = device.lacks(["RayQueryKHR", "RayTracingKHR"]);
if (lacking) throw new Error(`this lavapipe lacks ${lacking}`);
const scope = new Scope(device);
const world = buildWorld(scope);

for (const [name, sources] of Object.entries(RAY_PROGRAMS)) {
  const stages = Object.keys(sources) as RayStage[];
  const originals: Modules = new Map(
    stages.map((stage) => [stage, glslang(sources[stage]!, stage, ["--target-env", "spirv1.4"])]),
  );
  const expected = castRays(scope, world, originals);
  const kinds = new Set(expected.filter((_, i) => i % FLOATS_PER_RAY === 0));
  if (![0, 1, 2].every((kind) => kinds.has(kind)))
    fail(`${name}: the rays must find a triangle, a box and nothing, not ${[...kinds]}`);
  for (const [level, optimize] of LEVELS) {
    const outputs = stages.map(
      (stage) => [stage, convert(`${name}, ${stage}, ${level}`, originals.get(stage)!, optimize)] as const,
    );
    if (outputs.some(([, output]) => !output)) continue;
    const found = castRays(scope, world, new Map(outputs) as Modules);
    const at = found.findIndex(
      (value, i) => !(Math.abs(value - expected[i]) <= 1e-4 * Math.max(1, Math.abs(expected[i]))),
    );
    if (at >= 0) fail(`${name}, ${level}: float ${at} is ${found[at]}, not ${expected[at]}`);
  }
}

// The assembler finds its grammar beside its source, so the modules are built before this bundle runs.
const modules = process.argv
  .slice(2)
  .map((it) => [it.split(":")[0], new Uint8Array(Buffer.from(it.split(":")[1], "base64"))] as const);
for (const [name, bytes] of modules)
  for (const [level, optimize] of LEVELS) convert(`${name}, ${level}`, bytes, optimize);
console.log(
  `\nRays on lavapipe: ${Object.keys(RAY_PROGRAMS).length} pipelines, and ${modules.length} modules of other extensions, each in three forms; ${failed} failed`,
);
process.exit(failed ? 1 : 0);
