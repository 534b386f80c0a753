import { readdirSync, readFileSync } from "node:fs";
import { compile, glslToWgsl, link, readShaders } from "@nir/compiler";
import { print, validate } from "@nir/core";
import { readGlsl, readGlslProgram } from "@nir/glsl";
import { check, run } from "@nir/interp";
import { trapInput, traps } from "@nir/shaders";
import { findMember } from "@nir/source";
import { validateWgsl } from "@nir/wgsl-source";
import { describe, expect, test } from "vitest";

const fixtures = new URL("../../../packages/glsl/test/fixtures/", import.meta.url);
const fixture = (name) => readFileSync(new URL(name, fixtures), "utf8");
const program = (name) => ({ vertex: fixture(`webgl/${name}.vert`), fragment: fixture(`webgl/${name}.frag`) });

const HIGH = "precision highp float;\n";
const VERTEX = "void main() { gl_Position = vec4(0.0); }";

function read(source, stage = "fragment", options = {}) {
  const [shader] = readGlsl(source, { stage, ...options }).shaders;
  validate(shader);
  return shader;
}

function errorOf(job) {
  try {
    job();
  } catch (error) {
    return error;
  }
}

const locations = (shader, mode) =>
  Object.fromEntries(
    shader.variables
      .filter((it) => it.mode === mode && it.name)
      .map((it) => [it.name, `${/\d+$/.exec(it.location)}.${it.component}`]),
  );

describe("Vulkan GLSL", () => {
  test.each(traps())("$name gives what lavapipe did", ({ glsl, expected }) => {
    const { buffers } = run(read(glsl, "compute"), {
      subgroupSize: 8,
      workgroups: [1, 1, 1],
      buffers: { "0.0": { u32: trapInput() } },
    });
    expect(buffers["0.0"].u32).toEqual(expected);
  });

  test.each(readdirSync(new URL("vulkan", fixtures)))("%s is valid IR, and comes back from SPIR-V", (name) => {
    const { shaders, output } = compile(fixture(`vulkan/${name}`), { fileName: name, to: "spirv" });
    validate(shaders[0]);
    expect(check(shaders[0], readShaders(output)[0], { trials: 1 }).verdict).not.toBe("different");
  });

  test("an index steps a buffer reference by whole blocks", () => {
    const shader = read(
      `#version 450
      #extension GL_EXT_buffer_reference2 : require
      layout(buffer_reference, buffer_reference_align = 8) buffer Item { uint word; };
      layout(binding = 0) buffer Data { Item items; int index; uint found; };
      void main() { found = items[index].word; }`,
      "compute",
    );
    const buffers = { "0.0": { u32: [0, 1, 2, 0] }, "0x100000000": { u32: [10, 11, 12, 13, 14, 15] } };
    expect(run(shader, { workgroups: [1, 1, 1], buffers }).buffers["0.0"].u32[3]).toBe(14);
  });

  test("only what a precise value comes from is precise", () => {
    const text = print(
      read(`#version 450
        layout(location = 0) in vec4 v;
        layout(location = 0) out vec2 o;
        void main() {
          float list[2];
          list[int(v.w)] = v.x / v.y;
          float sum = 0.0;
          for (int i = 0; i < 2; i++) sum -= list[i];
          precise float p = sum * v.z;
          o = vec2(p, v.x + v.y);
        }`),
    );
    const marked = [...text.matchAll(/= (f[a-z]+)!.*no_contraction/g)].map((match) => match[1]);
    expect(marked).toEqual(["fdiv", "fsub", "fmul"]);
  });

  test("an operation is relaxed only if no operand is highp", () => {
    const text = print(read(fixture("vulkan/precision.frag")));
    const relaxed = [...text.matchAll(/= (?:\(\w+\))?(fmul|fdot3|tex) (.*)/g)].map(
      ([, op, rest]) => `${op} ${rest.includes("relaxed")}`,
    );
    expect(relaxed).toEqual(["fmul false", "tex true", "fmul true", "fdot3 true"]);
  });

  test("a location leads back through a macro and an include", () => {
    const include = (name) => ({
      file: `lib/${name}`,
      source: "#define TWICE(x) (x + x)\n\nfloat f(float y) { return TWICE(y); }",
    });
    const source = '#version 450\n#include "f.h"\nout float o;\nin float i;\nvoid main() { o = f(i); }';
    const { output, includedFiles } = compile(source, { fileName: "a.frag", include });
    expect(output).toMatch(/origin "lib\/f.h":3:\d+\n.* fadd /);
    expect(includedFiles).toEqual(["lib/f.h"]);
  });
});

describe("WebGL's conventions", () => {
  const position = (source, options) => run(read(source, "vertex", options), { vertices: 1 }).outputs.POS[0];
  const vertex = "void main() { gl_Position = vec4(1, 2, -3, 5); }";

  test("the depth range is adjusted, and for a texture the Y too", () => {
    expect(position(vertex)).toEqual([1, 2, 1, 5]);
    expect(position(vertex, { renderTarget: "texture" })).toEqual([1, -2, 1, 5]);
    expect(position(vertex, { renderTarget: "none" })).toEqual([1, 2, -3, 5]);
    for (const version of ["310 es", "330"]) expect(position(`#version ${version}\n${vertex}`)).toEqual([1, 2, -3, 5]);
    expect(position(`#version 330\n${vertex}`, { renderTarget: "canvas" })).toEqual([1, 2, 1, 5]);
  });

  test.each([
    ["canvas", [0.5, 9.5, 1, 0]],
    ["texture", [0.5, 0.5, 1, 0]],
  ])("on a %s, rows count as WebGL counts them", (renderTarget, expected) => {
    const source = `#extension GL_OES_standard_derivatives : enable\n${HIGH}
      void main() { gl_FragColor.xyz = vec3(gl_FragCoord.xy, dFdy(gl_FragCoord.y)); }`;
    const buffers = renderTarget === "canvas" ? { "0.0": { f32: [10] } } : {};
    expect(run(read(source, "fragment", { renderTarget }), { size: [2, 2], buffers }).outputs["0"][0]).toEqual(
      expected,
    );
    const { targetHeight } = glslToWgsl(source, { stage: "fragment", renderTarget }).reflection;
    expect(targetHeight && [targetHeight.binding, targetHeight.offset]).toEqual(
      renderTarget === "canvas" ? [0, 0] : undefined,
    );
  });

  test("draw buffers are those that are named, or for gl_FragColor all", () => {
    const outputs = (body) => {
      const shader = read(
        `#extension GL_EXT_draw_buffers : require\n#extension GL_EXT_frag_depth : require\nvoid main() { ${body} }`,
      );
      return Object.entries(run(shader, { size: [1, 1] }).outputs).map(([slot, [value]]) => `${slot}=${value[0]}`);
    };
    expect(outputs("gl_FragData[1] = vec4(2); gl_FragDepthEXT = 0.25;")).toEqual(["0=0", "1=2", "DEPTH=0.25"]);
    expect(outputs("gl_FragColor = vec4(3);")).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map((i) => `${i}=3`));
  });

  test.each([
    ["", 1111],
    ["if (i == count) break;", 11],
    ["if (i == count) continue;", 1011],
  ])("a loop's counter chooses a sampler, optimised or not, with %j", (jump, sum) => {
    const source = `${HIGH} uniform sampler2D maps[4]; uniform int count;
      void main() { for (int i = 0; i < 4; i++) { ${jump} gl_FragColor += texture2D(maps[i], vec2(0.5)); } }`;
    for (const optimize of [true, false]) {
      const { output, reflection } = glslToWgsl(source, { stage: "fragment", optimize });
      const textures = Object.fromEntries(
        reflection.textures.map(({ binding }, i) => [`0.${binding}`, { size: [1, 1], levels: [[10 ** i, 0, 0, 0]] }]),
      );
      const buffers = jump ? { "0.0": { i32: [2] } } : {};
      expect(run(readShaders(output)[0], { size: [1, 1], textures, buffers }).outputs["0"][0][0]).toBe(sum);
    }
  });

  test("a flat varying gets a warning", () => {
    expect(glslToWgsl(program("blocks")).warnings).toEqual([
      expect.stringMatching(/^fragment:\d+:\d+: .*"index".*first vertex/),
    ]);
  });
});

describe("what has no place in the source", () => {
  test("reflection gives every name its place", () => {
    const { output, reflection } = glslToWgsl(program("uniforms"));
    expect(validateWgsl(output)).toEqual([]);
    expect(reflection.uniforms.map(({ name, offset, type }) => `${name} ${offset} ${type}`)).toEqual([
      "turn 0 mat2x2f",
      "shift 32 vec2f",
      "lights[0].color 48 vec3f",
      "lights[0].on 60 u32",
      "lights[0].falloff 64 array<f32, 2>",
      "lights[1].color 96 vec3f",
      "lights[1].on 108 u32",
      "lights[1].falloff 112 array<f32, 2>",
      "material.tint 144 vec2f",
      "flags 160 vec3u",
      "basis 176 mat3x3f",
      "weights 224 array<f32, 5>",
      "pick 304 vec2i",
    ]);
    expect(findMember(reflection, "lights[1].falloff[1]").offset).toBe(128);
    expect(Object.fromEntries(reflection.textures.map((it) => [it.name, [it.binding, it.sampler.binding]]))).toEqual({
      heights: [1, 501],
      "lights[0].shadow": [2, 502],
      "lights[1].shadow": [34, 534],
      "material.map": [3, 503],
      "layers[0]": [4, 504],
      "layers[1]": [36, 536],
      "layers[2]": [68, 568],
    });
    expect(reflection.attributes.map(({ name, location }) => [name, location])).toEqual([
      ["unused", 1],
      ["corner", 0],
    ]);
    const { vertex, fragment } = program("uniforms");
    expect(link(vertex, fragment, { optimize: true, to: "wgsl" }).reflection.uniforms).toEqual(reflection.uniforms);
  });

  test("a block and its members are found by the names that WebGL gives them", () => {
    const source = `#version 300 es\n${HIGH}
      uniform Fog { vec3 color; float density; } fog;
      uniform Light { vec2 at; float power; } lights[2];
      out float o;
      void main() { o = fog.density * lights[0].power * lights[1].power; }`;
    const { reflection } = glslToWgsl(source, { stage: "fragment" });
    const places = ["fog.density", "Fog.density", "Fog", "Light.power", "Light[1].power", "Light[1]", "Fog.power"]
      .map((name) => findMember(reflection, name))
      .map((place) => place && `${place.binding.binding}+${place.offset}`);
    expect(places).toEqual(["0+12", "0+12", "0+0", "2+8", "34+8", "34+0", undefined]);
  });

  test("stages that are compiled apart agree on varyings, and share no binding", () => {
    const [vertex, fragment] = Object.entries(program("varyings")).map(([stage, source]) => read(source, stage));
    expect(locations(vertex, "shader_out")).toEqual(locations(fragment, "shader_in"));
    expect(locations(fragment, "shader_in")).toMatchObject({ a: "0.0", b: "0.2", i: "4.0", list: "5.0", s: "4.2" });
    const bindings = Object.entries(program("uniforms")).map(([stage, source]) =>
      read(source, stage).variables.flatMap(({ binding }) => binding ?? []),
    );
    expect(bindings).toEqual([
      [1, 3],
      [0, 2, 4, 6],
    ]);
  });

  test("what is stated is kept, in the other stage too", () => {
    const { shaders } = readGlslProgram(
      { source: `#version 450\nuniform sampler2D a, b; layout(location = 0) out vec2 z; out float y;\n${VERTEX}` },
      {
        source:
          "#version 450\nlayout(binding = 0) uniform sampler2D b; in vec2 z; in float y; out vec2 o; void main() { o = z * y; }",
      },
    );
    expect(
      shaders.map((it) => it.variables.flatMap(({ name, binding }) => (binding === undefined ? [] : name + binding))),
    ).toEqual([["a1", "b0"], ["b0"]]);
    expect([locations(shaders[0], "shader_out"), locations(shaders[1], "shader_in")]).toEqual([
      { z: "0.0", y: "1.0" },
      { z: "0.0", y: "1.0" },
    ]);
  });

  test.each([
    ["uniform vec2 u;", "uniform vec3 u;", '"u" is vec3, but the vertex shader has vec2'],
    ["struct S { float a; }; uniform S u;", "struct S { float b; }; uniform S u;", "declares S in another way"],
    ["varying vec2 v;", "varying vec3 v;", '"v" is vec3, but the vertex shader has vec2'],
    ["", "varying vec4 v; vec4 f() { return v; }", 'the vertex shader has no output "v"'],
  ])("%s does not link with %s", (first, second, message) => {
    const error = errorOf(() => glslToWgsl({ vertex: first + VERTEX, fragment: `${HIGH}${second}\nvoid main() {}` }));
    expect(error).toMatchObject({
      kind: "input",
      location: { file: "fragment", line: 2 },
      message: expect.stringContaining(message),
    });
  });
});

describe("refusals", () => {
  const doubling = (leaf) =>
    `struct S0 { ${leaf} a; };${Array.from({ length: 26 }, (_, i) => `struct S${i + 1} { S${i} a, b; };`).join("")}`;

  test.each([
    ["unsupported", "initialiser of the uniform", "uniform float u = 1.0; void main() {}"],
    ["input", "too many components", `${doubling("sampler2D")} uniform S26 u; void main() {}`],
    ["input", "too many locations", "in float v[100000]; void main() {}"],
    [
      "input",
      "nested too deeply",
      `in float v; void main() { ${"if (v > 0.0) v; else ".repeat(900)} ${"v + ".repeat(900)} v; }`,
    ],
    ["unsupported", "rectangle", "uniform sampler2DRect t; void main() {}"],
    ["input", "no entry point", "float f() { return 1.0; }"],
  ])("%s: %s", (kind, message, source) => {
    expect(errorOf(() => compile(`#version 450\n${source}`, { stage: "fragment" }))).toMatchObject({
      kind,
      message: expect.stringContaining(message),
    });
  });

  test("a stage is needed, and one that the reader lacks is named", () => {
    expect(errorOf(() => glslToWgsl(VERTEX))).toMatchObject({
      kind: "usage",
      message: expect.stringContaining("stage"),
    });
    expect(errorOf(() => compile(VERTEX, { fileName: "a.geom" }))).toMatchObject({
      kind: "unsupported",
      message: expect.stringContaining("geometry"),
    });
  });
});
