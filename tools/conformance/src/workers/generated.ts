// Has spirv-val and Dawn judge what the writers make of generated IR. That IR has no types, so unlike a shader that was
// read from SPIR-V it leaves every choice of one to the writers. The arguments are a seed and a count of programs.
import { runPasses } from "@nir/compiler";
import { NirError, print, type Shader } from "@nir/core";
import { writeSpirv } from "@nir/spirv";
import { writeWgsl } from "@nir/wgsl";
import { generatedShaders } from "@nir-tools/fuzz";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { Rejection, validated, webgpuDevice } from "../webgpu/device.js";

// Dawn's loader brings in another SPIRV-Tools, so ours must be first.
const tools = spirvTools();

/** Each gives its judge's complaint, if there is one. */
const JUDGES: Readonly<Record<string, (shader: Shader) => Promise<string | undefined>>> = {
  "spirv-val": async (shader) => tools.validate(writeSpirv(shader)),
  async Dawn(shader) {
    const { code, reflection } = writeWgsl(shader);
    const device = await webgpuDevice(reflection.features);
    await validated(device, () => device.createShaderModule({ code }));
    return undefined;
  },
};

/** The writers refuse much, but among this many programs each must take some, or nothing was judged. */
const ENOUGH = 50;

const [first, count] = process.argv.slice(2).map(Number);
const tallies = new Map(Object.keys(JUDGES).map((name) => [name, { accepted: 0, refused: 0, failed: 0 }]));

async function judge(shader: Shader, label: string): Promise<void> {
  for (const [name, tally] of tallies) {
    try {
      const complaint = await JUDGES[name](shader);
      if (complaint) throw new Rejection(complaint);
      tally.accepted++;
    } catch (error) {
      if (error instanceof NirError && error.kind === "unsupported") tally.refused++;
      else if (tally.failed++ === 0) {
        const detail = error instanceof Rejection ? error.message : (error as Error).stack;
        console.log(`FAIL ${name}, ${label}: ${detail}\n\nThe IR:\n${print(shader)}`);
      }
    }
  }
}

for (let seed = first; seed < first + count; seed++) {
  for (const shader of generatedShaders(seed)) {
    await judge(shader, `seed ${seed}`);
    runPasses([shader], { optimize: true });
    await judge(shader, `seed ${seed} with -O`);
  }
}

console.log(`\nGenerated programs ${first} to ${first + count - 1}, with and without -O:`);
let passed = true;
for (const [name, { accepted, refused, failed }] of tallies) {
  console.log(`  ${name} accepts ${accepted} and rejects ${failed}; the writer refuses ${refused}`);
  const isIdle = count >= ENOUGH && accepted + failed === 0;
  if (isIdle) console.log(`FAIL ${name} had nothing to judge`);
  passed &&= !failed && !isIdle;
}
// Dawn keeps the process alive.
process.exit(passed ? 0 : 1);
