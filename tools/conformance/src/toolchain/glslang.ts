import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE, prefixes } from "./folders.js";

/** Compiles GLSL with the native glslang, which has every stage, extension and kind of debug information. */
export function glslang(source: string, stage: string, flags: readonly string[] = []): Uint8Array {
  const folder = join(CACHE, "glslang");
  const key = createHash("sha256")
    .update([stage, ...flags, source].join("\n"))
    .digest("hex")
    .slice(0, 32);
  const cached = join(folder, `${key}.spv`);
  if (!existsSync(cached)) {
    mkdirSync(folder, { recursive: true });
    const input = `${key}.${stage}`;
    const partial = `${cached}.${process.pid}`;
    writeFileSync(join(folder, input), source);
    const args = ["--target-env", "vulkan1.1", ...flags, input, "-o", partial];
    const { status, stdout, error } = spawnSync(join(prefixes.vulkan, "bin/glslang"), args, { cwd: folder });
    if (status !== 0) throw new Error(`glslang refused ${join(folder, input)}:\n${error ?? stdout}`);
    renameSync(partial, cached);
  }
  return new Uint8Array(readFileSync(cached));
}
