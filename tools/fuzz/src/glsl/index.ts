import { writeShaders } from "@nir/compiler";
import { NirError, type Shader, validate } from "@nir/core";
import { type GlslStage, readGlsl } from "@nir/glsl";
import { projectShaders, transitions } from "@nir/shaders";
import { damageFuzzer, optimises, unlessRefused } from "../damage.js";
import type { Fuzzer } from "../fuzzer.js";
import { type Dice, times } from "../generate/dice.js";
import { GlslMutator } from "./mutate.js";

/** GLSL with its stage, as a file's extension. */
export interface GlslSample {
  readonly name: string;
  readonly glsl: string;
  readonly stage: string;
}

export const GLSL_STAGES: Readonly<Record<string, GlslStage>> = { vert: "vertex", frag: "fragment", comp: "compute" };

/** The transitions as WebGL 1 shaders. */
export function webglSamples(): GlslSample[] {
  return transitions().map(({ name, stage, webgl }) => ({ name, stage, glsl: webgl }));
}

const INCLUDED: Readonly<Record<string, string>> = {
  guarded: "#ifndef G\n#define G(a) (a + A)\n#endif",
  self: '#ifdef B\n#include "self"\n#endif',
  open: "#if 1\nF(1, \\",
};

/** Says whether GLSL is valid, and throws unless it is either refused with a place or survives all that follows. */
export function tryGlsl({ glsl, stage }: GlslSample): boolean {
  let shaders: Shader[];
  try {
    ({ shaders } = readGlsl(glsl, {
      stage: GLSL_STAGES[stage],
      include: (file) => (Object.hasOwn(INCLUDED, file) ? { file, source: INCLUDED[file] } : undefined),
    }));
  } catch (error) {
    const isClear = error instanceof NirError && error.location.column && !/(?![\n\t])\p{Cc}/u.test(error.message);
    if (isClear && (error.kind === "input" || error.kind === "unsupported")) return false;
    throw error;
  }
  for (const shader of shaders) validate(shader);
  if (shaders.length > 0 && optimises(shaders))
    for (const to of ["spirv", "wgsl"] as const) unlessRefused(() => writeShaders(shaders, { to }));
  return true;
}

const NOISE = ["\\\n", "\r", "\0", "/*", "*/", "//", '"', "#", "##", "\ud800", "é", "(", ")", ",", "\n", "1e", "0x"];

/** Macros that use each other, conditions and includes, around an expression that is mostly well formed. */
function directives(dice: Dice): string {
  const value = (depth: number): string => {
    const inner = (): string => value(depth - 1);
    if (dice.percent(2)) return dice.pick(NOISE);
    if (depth === 0) return dice.pick(["0", "1", "7", "A", "B", "a", "__LINE__"]);
    return dice.oneOf(
      inner,
      () => `(${inner()} ${dice.pick(["+", "*", "/", "%", "<<", "|"])} ${inner()})`,
      () => `F(${inner()}, ${inner()})`,
      () => `G(${inner()})`,
    );
  };
  const line = (depth: number): string =>
    dice.oneOf(
      () => `#undef A\n#define A ${value(2)}`,
      () => dice.pick(["#undef B", `#define B ${value(1)}`]),
      () => `#undef F\n#define F(a, b) ${dice.pick([value(2), "a ## b", `G(b) + ${value(1)}`])}`,
      () => `#include "${dice.pick(Object.keys(INCLUDED))}"`,
      () => `#line ${value(0)}`,
      () => {
        const group = (): string => (depth > 0 ? line(depth - 1) : "");
        return [`#if ${value(2)}`, group(), dice.pick(["#else", `#elif !defined(B)`]), group(), "#endif"].join("\n");
      },
    );
  return `#version 450
int A, B, a;
int F(int x, int y) { return x; }
int G(int x) { return x; }
${times(dice.between(1, 4), () => line(2)).join("\n")}
void main() { gl_PointSize = ${value(3)}; }`;
}

export const fuzzers: Fuzzer[] = [
  damageFuzzer<GlslSample>({
    name: "glsl",
    summary: "Damaged GLSL is refused, or survives -O and the writers",
    prepare() {
      const own = projectShaders().filter(({ stage }) => stage in GLSL_STAGES);
      const mutator = new GlslMutator<GlslSample>([...own, ...webglSamples()]);
      return (dice) => {
        const mutant = mutator.mutant(dice);
        if (dice.percent(90)) return mutant;
        const at = dice.below(mutant.glsl.length);
        const rest = dice.percent(30) ? "" : dice.pick(NOISE) + mutant.glsl.slice(at);
        return { ...mutant, glsl: mutant.glsl.slice(0, at) + rest };
      };
    },
    survives: tryGlsl,
    show: ({ glsl }) => glsl,
  }),
  damageFuzzer<GlslSample>({
    name: "glsl-preprocessor",
    summary: "The same for random macros, conditions and includes",
    prepare: () => (dice) => ({ name: "", stage: "vert", glsl: directives(dice) }),
    survives: tryGlsl,
    show: ({ glsl }) => glsl,
  }),
];
