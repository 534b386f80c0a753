// Judges `minifyWgsl` and `reflectWgsl` on the modules that standard input lists.
import { deepStrictEqual } from "node:assert";
import { text } from "node:stream/consumers";
import { compile } from "@nir/compiler";
import { NirError } from "@nir/core";
import { minifyWgsl, reflectWgsl } from "@nir/wgsl-source";
import type { WgslCase } from "../minify/judge.js";
import { buildPipelines, compareWithWriter, hostView, isAccepted } from "../minify/reflection.js";
import { compareSizes, type Minified } from "../minify/sizes.js";
import { checkRandomStruct } from "../minify/structs.js";
import { seededRandom } from "../scene/random.js";
import { validated, validatingDevice, webgpuDevice } from "../webgpu/device.js";

const RANDOM_STRUCTS = 30;
/** Optimising takes most of the time, so only one module in this many is compared that way. */
const COMPARE_EVERY = 4;

const cases: WgslCase[] = JSON.parse(await text(process.stdin));
const device = await validatingDevice();
const isValid = (code: string): Promise<boolean> => isAccepted(device, () => device.createShaderModule({ code }));
let failed = 0;

async function check(name: string, body: () => Promise<void>): Promise<void> {
  try {
    await body();
  } catch (error) {
    failed++;
    console.log(`FAIL ${name}: ${(error as Error).message.slice(0, 1000)}`);
  }
}

/** The code after `-O`, with no names; or `undefined` if it cannot be read. */
function optimized(code: string): Uint8Array | undefined {
  try {
    return compile(code, { from: "wgsl", optimize: true, to: "spirv", stripNames: true }).output;
  } catch (error) {
    if (error instanceof NirError) return undefined;
    throw error;
  }
}

const modules: Minified[] = [];
let compared = 0;
const invalid: string[] = [];
let entryPoints = 0;
for (const { name, code, written } of cases) {
  if (!(await isValid(code))) {
    invalid.push(name);
    continue;
  }
  await check(name, async () => {
    const { code: minified, reflection } = minifyWgsl(code, { sourceMap: false });
    await validated(device, () => device.createShaderModule({ code: minified }));
    modules.push({ name, code, minified });
    deepStrictEqual(hostView(reflectWgsl(minified)), hostView(reflection));
    if (written) compareWithWriter(reflection, written);
    entryPoints += await buildPipelines(device, code, minified);
    const expected = modules.length % COMPARE_EVERY === 1 && optimized(code);
    if (!expected) return;
    compared++;
    if (Buffer.compare(expected, optimized(minified) ?? new Uint8Array()) !== 0)
      throw new Error("it optimises to other SPIR-V than the source does");
  });
}
const random = seededRandom(0);
const runner = await webgpuDevice(["shader-f16"]);
for (let i = 0; i < RANDOM_STRUCTS; i++)
  await check(`random struct ${i}`, () => checkRandomStruct(runner, (count) => Math.floor(random() * count)));

if (!(await compareSizes(modules, isValid))) failed++;
if (invalid.length > 0) console.log(`\nLeft out, since Dawn refuses them as they are: ${invalid.join(" ")}`);
if (invalid.length >= cases.length / 2 || compared < Math.floor(modules.length / COMPARE_EVERY / 2)) {
  failed++;
  console.log("FAIL there were too few valid modules to judge");
}
console.log(
  `\nMinifying and reflecting WGSL: ${cases.length - invalid.length} modules, pipelines for ${entryPoints} entry points, ` +
    `${compared} compared after -O, ${RANDOM_STRUCTS} random structs; ${failed} failed`,
);
// Dawn keeps the process alive.
process.exit(failed ? 1 : 0);
