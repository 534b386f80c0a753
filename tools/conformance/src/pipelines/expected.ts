import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../toolchain/folders.js";
import { compileCleanly, webgpuDevice } from "../webgpu/device.js";

const FOLDER = join(ROOT, "packages/wgsl/test/fixtures/expected");

/** Has Dawn compile the WGSL writer's expected outputs, so that nothing invalid can be recorded. Gives how many failed. */
export async function judgeExpectedOutputs(): Promise<number> {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".wgsl"));
  if (names.length === 0) throw new Error(`there are no expected outputs in ${FOLDER}`);
  const device = await webgpuDevice([]);
  let failed = 0;
  for (const name of names) {
    await compileCleanly(device, readFileSync(join(FOLDER, name), "utf8")).catch((error: Error) => {
      failed++;
      console.log(`FAIL ${name}: ${error.message}`);
    });
  }
  console.log(`Expected WGSL on Dawn: ${names.length} files; ${failed} failed`);
  return failed;
}
