import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { threadId } from "node:worker_threads";
import { correctNotEqual } from "./not-equal.js";
import type { Stage } from "./test-shader.js";

interface Glslang {
  compileGLSL(source: string, stage: string, debug: boolean, version: string): Uint32Array;
}

const cacheFolder = fileURLToPath(new URL("../../../.cache/shaders", import.meta.url));
const stageNames: Partial<Record<Stage, string>> = { vert: "vertex", frag: "fragment", comp: "compute" };
const require = createRequire(import.meta.url);

let glslang: Glslang | undefined;
let messages: string[] = [];

function loadGlslang(): Glslang {
  const exceptionListeners = process.listeners("uncaughtException");
  const rejectionListeners = process.listeners("unhandledRejection");
  const collect = (line: string): number => messages.push(line);
  const loaded: Glslang = require("@webgpu/glslang")({ print: collect, printErr: collect });
  // Emscripten installs handlers that abort the process, which would hide a test runner's own reports.
  for (const listener of process.listeners("uncaughtException")) {
    if (!exceptionListeners.includes(listener)) process.off("uncaughtException", listener);
  }
  for (const listener of process.listeners("unhandledRejection")) {
    if (!rejectionListeners.includes(listener)) process.off("unhandledRejection", listener);
  }
  return loaded;
}

/**
 * Compiles a vertex, fragment or compute shader with npm's WebAssembly glslang, through a cache on disk.
 * Throws with glslang's messages if the source is wrong.
 */
export function compileGlsl(source: string, stage: Stage, spirvVersion = "1.3"): Uint8Array {
  const stageName = stageNames[stage];
  if (stageName === undefined) throw new Error(`npm's glslang cannot compile .${stage}: commit a .spv beside it`);
  const { version } = require("@webgpu/glslang/package.json");
  const key = createHash("sha256").update(`${version} ${stage} ${spirvVersion}\n${source}`).digest("hex");
  const cached = join(cacheFolder, `${key.slice(0, 32)}.spv`);
  if (existsSync(cached)) return correctNotEqual(new Uint8Array(readFileSync(cached)));

  glslang ??= loadGlslang();
  messages = [];
  let words: Uint32Array;
  try {
    words = glslang.compileGLSL(source, stageName, false, spirvVersion);
  } catch (cause) {
    throw new Error(`glslang refused the shader:\n${messages.join("\n")}`, { cause });
  }
  const bytes = new Uint8Array(words.slice().buffer);
  // Test files run side by side, so an entry must appear whole or not at all.
  const partial = `${cached}.${process.pid}.${threadId}`;
  mkdirSync(cacheFolder, { recursive: true });
  writeFileSync(partial, bytes);
  renameSync(partial, cached);
  return correctNotEqual(bytes);
}
