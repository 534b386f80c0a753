import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "@nir/compiler";
import { NirError } from "@nir/core";
import { projectShaders, wgslPrograms } from "@nir/shaders";
import { tfjsKernels } from "@nir/shaders/tfjs";
import type { Reflection } from "@nir/source";
import { bundleWorker } from "../workers/bundle.js";

export interface WgslCase {
  readonly name: string;
  readonly code: string;
  /** What the WGSL writer said of the code, if it wrote it. */
  readonly written?: Reflection;
  /** It is one of `wgslPrograms()`. */
  readonly runs?: boolean;
}

function filesUnder(path: string): WgslCase[] {
  const root = resolve(process.env.INIT_CWD ?? "", path);
  if (statSync(root).isFile()) return [{ name: basename(root), code: readFileSync(root, "utf8") }];
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".wgsl"))
    .sort()
    .map((name) => ({ name, code: readFileSync(join(root, name), "utf8") }));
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
  if (folders.length > 0) return folders.flatMap(filesUnder);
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
