import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { bundleWorker } from "./bundle.js";

/** Whether a worker that prints its own report succeeds. It runs in a process of its own, whose `env` names the driver. */
export function judgeInProcess(
  worker: "pipelines" | "rays" | "webgl" | "to-glsl",
  args: readonly string[],
  env: NodeJS.ProcessEnv,
): boolean {
  const script = bundleWorker(fileURLToPath(new URL(`${worker}.ts`, import.meta.url)));
  const { status, stderr } = spawnSync(process.execPath, [script, ...args], {
    env,
    stdio: ["ignore", "inherit", "pipe"],
  });
  // Dawn always warns there of its limits, so it is shown only after a failure.
  if (status !== 0) console.error(stderr.toString().slice(-2000));
  return status === 0;
}
