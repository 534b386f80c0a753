// Judges `minifyWgsl` and `reflectWgsl` on the modules that standard input lists.
import { deepStrictEqual } from "node:assert";
import { text } from "node:stream/consumers";
import { minifyWgsl, reflectWgsl } from "@nir/wgsl-source";
import type { WgslCase } from "../minify/judge.js";
import { buildPipelines, compareWithWriter, hostView, isAccepted } from "../minify/reflection.js";
import { compareSizes, type Minified } from "../minify/sizes.js";
import { checkRandomStruct } from "../minify/structs.js";
import { seededRandom } from "../scene/random.js";
import { validated, validatingDevice, webgpuDevice } from "../webgpu/device.js";

const RANDOM_STRUCTS = 30;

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

const modules: Minified[] = [];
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
  });
}
const random = seededRandom(0);
const runner = await webgpuDevice(["shader-f16"]);
for (let i = 0; i < RANDOM_STRUCTS; i++)
  await check(`random struct ${i}`, () => checkRandomStruct(runner, (count) => Math.floor(random() * count)));

if (!(await compareSizes(modules, isValid))) failed++;
if (invalid.length > 0) console.log(`\nLeft out, since Dawn refuses them as they are: ${invalid.join(" ")}`);
if (invalid.length >= cases.length / 2) {
  failed++;
  console.log("FAIL there were too few valid modules to judge");
}
console.log(
  `\nMinifying and reflecting WGSL: ${cases.length - invalid.length} modules, pipelines for ${entryPoints} entry points, ` +
    `${RANDOM_STRUCTS} random structs; ${failed} failed`,
);
// Dawn keeps the process alive.
process.exit(failed ? 1 : 0);
