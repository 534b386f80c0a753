import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { NirError } from "@nir/core";
import type { LoadOptions } from "../command-line/shared-options.js";
import { glslStage, inspect } from "./inputs.js";
import { displayName } from "./read.js";
import { errorCode, fileError } from "./system-error.js";

const PROGRAMS = ["glslang", "glslangValidator"];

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

/** The files after the target of a rule that glslang has written. */
function prerequisites(rule: string): string[] {
  const [, ...files] = rule.match(/(?:\\.|\S)+/g) ?? [];
  return files.map((file) => file.replace(/\\(.)|\$(\$)/g, "$1$2"));
}

/**
 * Compiles a GLSL file to SPIR-V with the first glslang on the PATH. No shell is involved.
 * `refusal` says what our own reader lacks.
 */
export function compileGlsl(path: string, options: LoadOptions, refusal: NirError, withLines = true): Uint8Array {
  const stage = options.stage?.slice(0, 4) ?? glslStage(path)!;
  const { targetEnv = defaultTarget(stage), defines = {}, includeFolders = [] } = options;
  if (!inspect(path)?.isFile()) throw refusal;
  // Few runs need these modules, and each takes milliseconds to load.
  const { spawnSync }: typeof import("node:child_process") = require("node:child_process");
  const { tmpdir }: typeof import("node:os") = require("node:os");
  const { randomUUID }: typeof import("node:crypto") = require("node:crypto");

  const name = displayName(path);
  // An absolute path cannot be mistaken for an option, but lines should name the file as the user does.
  const given = path.startsWith("-") ? resolve(path) : path;
  const compiled = join(tmpdir(), `nir-${randomUUID()}.spv`);
  const depfile = `${compiled}.d`;
  const targets = targetEnv.replace("spv", "spirv").match(/[a-z]+[\d.]+/g) ?? [];
  const args = [
    "-V",
    ...targets.flatMap((target) => ["--target-env", target]),
    "-S",
    stage,
    "-o",
    compiled,
    "--depfile",
    depfile,
    ...(withLines ? ["-g"] : []),
    ...Object.entries(defines).map(([macro, value]) => `-D${macro}=${value}`),
    ...includeFolders.map((folder) => `-I${folder}`),
    given,
  ];
  try {
    for (const program of PROGRAMS) {
      const { error, status, signal, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", input: "" });
      if (errorCode(error) === "ENOENT") continue;
      if (error) throw fileError(name, `cannot run ${program}`, error);
      if (existsSync(depfile))
        for (const file of prerequisites(readFileSync(depfile, "utf8"))) options.onInclude?.(file);
      if (status === 0 && existsSync(compiled)) return readFileSync(compiled);
      const reason = complaints(stdout + stderr, given, name) || `it ended with ${signal ?? `status ${status}`}`;
      const cause = `${program} was tried since ${refusal.reason.split("\n")[0]}`;
      throw new NirError("input", `${program} refused it: ${reason}\n  note: ${cause}`, { file: name });
    }
  } finally {
    for (const file of [compiled, depfile]) rmSync(file, { force: true });
  }
  const wayOut = `put ${PROGRAMS.join(" or ")} on the PATH, or give SPIR-V`;
  throw new NirError("unsupported", `${refusal.reason}\n  note: ${wayOut}`, refusal.location);
}
