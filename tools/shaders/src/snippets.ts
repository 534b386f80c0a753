// Shaders from a few lines of GLSL, for the tests of passes and of the interpreter.
import { type PassOptions, readShaders, runPasses } from "@nir/compiler";
import { clone, forEachBlock, instrs, nextNode, PassRunner, print, type Shader } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { compileGlsl } from "./index.js";

export function read(source: string, stage: Parameters<typeof compileGlsl>[1] = "comp"): Shader {
  return readShaders(compileGlsl(`#version 450\n${source}`, stage))[0];
}

/** A compute shader in which lane `i` starts from `x`, an integer, and `f`, a float, and gives `r`. */
export function compute(body: string, declarations = ""): Shader {
  return read(`
    #extension GL_KHR_shader_subgroup_arithmetic : enable
    #extension GL_EXT_control_flow_attributes : enable
    layout(local_size_x = 8) in;
    layout(binding = 0) buffer Data { int given[8]; float floats[8]; int results[8]; int spare[16]; vec4 vectors[8]; };
    ${declarations}
    void main() {
      uint i = gl_LocalInvocationIndex;
      int x = given[i]; float f = floats[i]; int r = 0;
      ${body}
      results[i] = r;
    }`);
}

/** A fragment shader from `uv` to `color`. */
export function fragment(body: string, declarations = ""): Shader {
  return read(
    `layout(location = 0) in vec4 uv; layout(location = 0) out vec4 color;
    layout(binding = 0) uniform sampler2D image;
    ${declarations}
    void main() { ${body} }`,
    "frag",
  );
}

type Census = (name: string) => number;

/** How many there are of each opcode, of ifs and loops, and of locals. */
export function census(shader: Shader): Census {
  const counts = new Map<string | undefined, number>([["locals", shader.entryPoint.locals.length]]);
  const add = (name: string | undefined): unknown => counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const instr of instrs(shader)) add(instr.op);
  forEachBlock(shader, (block) => add(nextNode(block)?.kind));
  return (name) => counts.get(name) ?? 0;
}

/** Runs passes, or `-O`, on a copy; checks that it stays valid and behaves the same; and counts what is left. */
export function transform(
  shader: Shader,
  passes?: PassOptions["passes"],
): { shader: Shader; count: Census; text: string } {
  const after = clone(shader);
  runPasses([after], { passes, optimize: !passes, runner: new PassRunner({ validate: true }) });
  assertSame(shader, after, { coverage: false });
  return { shader: after, count: census(after), text: print(after) };
}

export const TO_SSA = ["inline-functions", "lower-vars-to-ssa", "opt-simplify"];
