// Has spirv-val and Dawn judge what the writers make of generated IR. That IR has no types, so unlike a shader that was
// read from SPIR-V it leaves every choice of one to the writers. The arguments are a seed and a count of programs.
import { runPasses } from "@nir/compiler";
import { clone, NirError, print, type Shader } from "@nir/core";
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

const [seed, count] = process.argv.slice(2).map(Number);
const tallies = new Map(Object.keys(JUDGES).map((name) => [name, { accepted: 0, refused: 0, failed: 0 }]));

for (const shader of generatedShaders(seed, count)) {
  const optimised = clone(shader);
  runPasses([optimised], { optimize: true });
  for (const [name, tally] of tallies) {
    for (const form of [shader, optimised]) {
      const complaint = await JUDGES[name](form).catch((error: Error) => {
        if (error instanceof Rejection) return error.message;
        if (error instanceof NirError && error.kind === "unsupported") return null;
        throw error;
      });
      tally[complaint ? "failed" : complaint === null ? "refused" : "accepted"]++;
      if (complaint && tally.failed === 1) console.log(`FAIL ${name}: ${complaint}\n\nThe IR:\n${print(form)}`);
    }
  }
}

console.log(`\nGenerated programs ${seed} to ${seed + count - 1}, with and without -O:`);
for (const [name, { accepted, refused, failed }] of tallies)
  console.log(`  ${name} accepts ${accepted} and rejects ${failed}; the writer refuses ${refused}`);
// Dawn keeps the process alive.
process.exit([...tallies.values()].every(({ accepted, failed }) => accepted && !failed) ? 0 : 1);
