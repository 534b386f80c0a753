import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { compile } from "@nir/compiler";
import { NirError } from "@nir/core";
import { projectShaders, wgslPrograms } from "@nir/shaders";
import { tfjsKernels } from "@nir/shaders/tfjs";
import type { Reflection } from "@nir/source";
import { wgslUnder } from "../sets/wgsl.js";
import { bundleWorker } from "../workers/bundle.js";

export interface WgslCase {
  readonly name: string;
  readonly code: string;
  /** What the WGSL writer said of the code, if it wrote it. */
  readonly written?: Reflection;
  /** It is one of `wgslPrograms()`. */
  readonly runs?: boolean;
}

function translations(): WgslCase[] {
  return projectShaders().flatMap((shader) => {
    try {
      const { output, reflection } = compile(shader.spirv(), { to: "wgsl" });
      return [{ name: `project/${shader.name}`, code: output, written: reflection }];
    } catch (error) {
      if (error instanceof NirError && error.kind === "unsupported") return [];
      throw error;
    }
  });
}

/** The `.wgsl` files under some folders, or else TensorFlow.js's kernels, our WGSL for the project's shaders, and our programs. */
export function wgslCases(folders: readonly string[]): WgslCase[] {
  if (folders.length > 0) return folders.flatMap(wgslUnder);
  return [...tfjsKernels(), ...translations(), ...wgslPrograms().map((program) => ({ ...program, runs: true }))];
}

/** Runs a part in a process of its own, whose `env` names the driver, and says whether it passed. */
export function judgeWgsl(part: "minify" | "read", cases: readonly WgslCase[], env: NodeJS.ProcessEnv): boolean {
  const script = bundleWorker(fileURLToPath(new URL(`../workers/${part}.ts`, import.meta.url)));
  const input = JSON.stringify(cases);
  const { status, stderr } = spawnSync(process.execPath, [script], { env, input, stdio: ["pipe", "inherit", "pipe"] });
  // Dawn always warns there of its limits, so it is shown only after a failure.
  if (status !== 0) console.error(stderr.toString().slice(-2000));
  return status === 0;
}
