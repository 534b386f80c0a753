import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { bundleWorker } from "../workers/bundle.js";

/** Whether every scenario gives its result. They run in a process of their own, whose `env` names the driver. */
export function judgePipelines(env: NodeJS.ProcessEnv): boolean {
  const script = bundleWorker(fileURLToPath(new URL("../workers/pipelines.ts", import.meta.url)));
  const { status, stderr } = spawnSync(process.execPath, [script], { env, stdio: ["ignore", "inherit", "pipe"] });
  // Dawn always warns there of its limits, so it is shown only after a failure.
  if (status !== 0) console.error(stderr.toString().slice(-2000));
  return status === 0;
}
