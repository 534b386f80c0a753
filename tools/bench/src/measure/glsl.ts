// GLSL to SPIR-V, by us and by npm's WebAssembly glslang. Each measure has a process of its own.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { medianTiming, repeat, type Timing, timed } from "./clock.js";
import type { Contender, FirstRound } from "./first-round.js";

export interface GlslShader {
  readonly glsl: string;
  readonly stage: "vertex" | "fragment" | "compute";
}

type Compiler = (shader: GlslShader) => unknown;

const WARM_UP_MILLISECONDS = 4000;
const ROUNDS = 7;

async function load(who: Contender): Promise<Compiler> {
  if (who === "ours") {
    const { compile } = await import("@nir/compiler");
    return ({ glsl, stage }) => compile(glsl, { from: "glsl", stage, to: "spirv" });
  }
  const quiet = (): void => undefined;
  const glslang = createRequire(import.meta.url)("@webgpu/glslang")({ print: quiet, printErr: quiet });
  return ({ glsl, stage }) => glslang.compileGLSL(glsl, stage, false, "1.3");
}

function round(compiler: Compiler, shaders: readonly GlslShader[]): Timing {
  return timed(() => {
    for (const shader of shaders) compiler(shader);
  });
}

const measures = {
  /** Whether both compile each shader. */
  async accepted(shaders: readonly GlslShader[]): Promise<boolean[]> {
    const both = [await load("ours"), await load("theirs")];
    return shaders.map((shader) => {
      try {
        return both.every((compiler) => compiler(shader));
      } catch {
        return false;
      }
    });
  },

  async first(shaders: readonly GlslShader[], who: Contender): Promise<FirstRound> {
    const start = performance.now();
    const compiler = await load(who);
    const loading = performance.now() - start;
    return { ...round(compiler, shaders), loading };
  },

  /** Ours and then theirs, from rounds that take turns. */
  async warm(shaders: readonly GlslShader[]): Promise<Timing[]> {
    const both = [await load("ours"), await load("theirs")];
    for (const compiler of both) repeat(3, WARM_UP_MILLISECONDS, () => round(compiler, shaders));
    const rounds = Array.from({ length: ROUNDS }, () => both.map((compiler) => round(compiler, shaders)));
    return both.map((_, who) => medianTiming(rounds.map((pair) => pair[who])));
  },
};

export type GlslMeasures = typeof measures;

const [name, file, who] = process.argv.slice(2);
const shaders = JSON.parse(readFileSync(file, "utf8"));
console.log(JSON.stringify(await measures[name as keyof GlslMeasures](shaders, who as Contender)));
