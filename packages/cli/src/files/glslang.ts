import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { NirError } from "@nir/core";
import { displayName } from "./read.js";
import { errorCode, fileError } from "./system-error.js";

const PROGRAMS = ["glslang", "glslangValidator"];
const STAGE_EXTENSION = /\.(vert|tesc|tese|geom|frag|comp|task|mesh|rgen|rint|rahit|rchit|rmiss|rcall)(\.glsl)?$/i;

/** The stage that a GLSL file's extension stands for, as glslang spells it. */
export function glslStage(path: string): string | undefined {
  return STAGE_EXTENSION.exec(path)?.[1].toLowerCase();
}

/** Vulkan 1.1 is the first to have subgroup operations; mesh shading and ray tracing need SPIR-V 1.4. */
function defaultTarget(stage: string): string {
  return /^(task|mesh|r)/.test(stage) ? "vulkan1.2" : "vulkan1.1";
}

/** glslang's own messages, with the file called what the user calls it. */
function complaints(output: string, given: string, name: string): string {
  const lines = output.replaceAll(given, name).split(/\r?\n/);
  const errors = lines
    .filter((line) => /^error/i.test(line) && !/compilation (errors?|terminated)/.test(line))
    .map((line) => line.replace(/^error: */i, "").trim());
  return (errors.length > 0 ? errors : lines).join("\n").trim();
}

/** Compiles a GLSL file to SPIR-V with the first glslang on the PATH. No shell is involved. */
export function compileGlsl(
  path: string,
  stage: string,
  targetEnv: string = defaultTarget(stage),
  withLines = false,
): Uint8Array {
  // Few runs need these modules, and each takes milliseconds to load.
  const { spawnSync }: typeof import("node:child_process") = require("node:child_process");
  const { tmpdir }: typeof import("node:os") = require("node:os");
  const { randomUUID }: typeof import("node:crypto") = require("node:crypto");

  const name = displayName(path);
  // An absolute path cannot be mistaken for an option, but lines should name the file as the user does.
  const given = withLines && !path.startsWith("-") ? path : resolve(path);
  const compiled = join(tmpdir(), `nir-${randomUUID()}.spv`);
  const targets = targetEnv.replace("spv", "spirv").match(/[a-z]+[\d.]+/g) ?? [];
  const args = [
    "-V",
    ...targets.flatMap((target) => ["--target-env", target]),
    "-S",
    stage,
    "-o",
    compiled,
    ...(withLines ? ["-g"] : []),
    given,
  ];
  try {
    for (const program of PROGRAMS) {
      const { error, status, signal, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", input: "" });
      if (errorCode(error) === "ENOENT") continue;
      if (error) throw fileError(name, `cannot run ${program}`, error);
      if (status === 0 && existsSync(compiled)) return readFileSync(compiled);
      const reason = complaints(stdout + stderr, given, name) || `it ended with ${signal ?? `status ${status}`}`;
      throw new NirError("input", `${program} refused it: ${reason}`, { file: name });
    }
  } finally {
    rmSync(compiled, { force: true });
  }
  throw new NirError("unsupported", `GLSL needs ${PROGRAMS.join(" or ")} on the PATH; or give SPIR-V`, { file: name });
}
