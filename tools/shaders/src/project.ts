import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { compileGlsl } from "./glslang.js";
import type { Stage, TestShader } from "./test-shader.js";

/** A compute shader of a kind that has broken other tools. It runs as one workgroup over `trapInput()`. */
export interface Trap extends TestShader {
  /** The buffer at set 0, binding 0 afterwards, as lavapipe left it. */
  readonly expected: readonly number[];
}

const fixtures = fileURLToPath(new URL("../fixtures", import.meta.url));
const glslFile = /\.(vert|tesc|tese|geom|frag|comp|task|mesh)$/;

function load(name: string): TestShader {
  const path = join(fixtures, name);
  const glsl = readFileSync(path, "utf8");
  const stage = name.slice(-4) as Stage;
  const committed = `${path}.spv`;
  const spirv = (): Uint8Array =>
    existsSync(committed) ? new Uint8Array(readFileSync(committed)) : compileGlsl(glsl, stage);
  return { name, stage, glsl, spirv };
}

/** The project's own GLSL in order of name: `functions/…`, `passes/PASS/…`, `realistic/…`, `traps/…` and `wgsl/…`. */
export function projectShaders(): TestShader[] {
  return readdirSync(fixtures, { recursive: true, encoding: "utf8" })
    .filter((name) => glslFile.test(name))
    .map((name) => name.replaceAll(sep, "/"))
    .sort()
    .map(load);
}

/** The traps among `projectShaders()`, with their results. */
export function traps(): Trap[] {
  const results: Record<string, number[]> = JSON.parse(readFileSync(join(fixtures, "traps/expected.json"), "utf8"));
  return projectShaders()
    .filter((shader) => shader.name.startsWith("traps/"))
    .map((shader) => ({ ...shader, expected: results[basename(shader.name, ".comp")] }));
}

/** Compute shaders in WGSL. Each runs as one workgroup over `trapInput()`. */
export function wgslPrograms(): { name: string; code: string }[] {
  return readdirSync(join(fixtures, "programs"))
    .sort()
    .map((file) => ({ name: `programs/${file}`, code: readFileSync(join(fixtures, "programs", file), "utf8") }));
}

/** What a trap's buffer holds at the start: 0, 1, … 63. */
export function trapInput(): number[] {
  return Array.from({ length: 64 }, (_, index) => index);
}
