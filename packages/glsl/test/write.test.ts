// Pictures are judged by WebGL2 in the conformance run. These are the reflection, the names and the refusals.
import { compile, link, readShaders, wgslToGlsl } from "@nir/compiler";
import { print } from "@nir/core";
import { writeGlsl } from "@nir/glsl";
import { describe, expect, test } from "vitest";

const fragment = (body, declarations = "", parameters = "", options = {}) =>
  wgslToGlsl(`${declarations}\n@fragment fn fs(${parameters}) -> @location(0) vec4f {\n${body} }`, options);
const vulkan = (source, stage, options = {}) => compile(`#version 450\n${source}`, { stage, to: "glsl", ...options });
const COLOR = "layout(location = 0) out vec4 color;";
const MAP = "@group(1) @binding(2) var map: texture_2d<f32>;";

describe("the reflection", () => {
  test("has a unit for each sampler that reads a texture, and one for fetches", () => {
    const { reflection } = fragment(
      "return textureSample(map, a, vec2f()) + textureSample(map, b, vec2f()) + textureLoad(map, vec2u(), textureNumLevels(map) - 1);",
      `${MAP} @group(0) @binding(0) var a: sampler; @group(0) @binding(1) var b: sampler;`,
    );
    const texture = { originalName: "map", group: 1, binding: 2 };
    const common = { type: "sampler2D", target: "TEXTURE_2D", compares: false, texture };
    expect(reflection.textures).toEqual([
      {
        ...common,
        name: "map_a_fs",
        unit: 0,
        sampler: { originalName: "a", group: 0, binding: 0 },
        levels: "map_levels_fs",
      },
      { ...common, name: "map_b_fs", unit: 1, sampler: { originalName: "b", group: 0, binding: 1 } },
      { ...common, name: "map_fs", unit: 2 },
    ]);
  });

  test("keeps the layout of a block that becomes words, and rounds its size up", () => {
    const { output, reflection } = fragment(
      "return vec4f(m[1][0], 0, 0);",
      "@group(2) @binding(1) var<uniform> m: array<mat3x2f, 3>;",
    );
    expect(output).toContain("uvec4 value[5];");
    expect(reflection.blocks).toMatchObject([
      { name: "m_fs", group: 2, binding: 1, point: 0, size: 80, layout: { size: 72, stride: 24 } },
    ]);
  });

  test("gives stages that are written apart different units and points, and linked ones the same", () => {
    const source = `${MAP} @group(0) @binding(0) var<uniform> u: vec4f;
      @vertex fn vs(@location(3) at: vec2u) -> @builtin(position) vec4f { return textureLoad(map, at, 0) + u; }
      @fragment fn fs() -> @location(0) vec4f { return textureLoad(map, vec2u(), 0) + u; }`;
    const numbers = ({ textures, blocks }) => [textures.map((it) => it.unit), blocks.map((it) => it.point)];
    const { reflection } = wgslToGlsl(source, { entry: "vs" });
    expect(numbers(reflection)).toEqual([[31], [23]]);
    expect(reflection.attributes).toEqual([
      { name: "at", originalName: "at", location: 3, type: "uvec2", format: "uint32x2" },
    ]);
    expect(numbers(link(source, source, { to: "glsl" }).reflection)).toEqual([
      [0, 0],
      [0, 0],
    ]);
  });

  test("names the height only where the row of a fragment is read on a canvas", () => {
    const height = (swizzle, renderTarget) =>
      fragment(`return p.${swizzle};`, "", "@builtin(position) p: vec4f", { renderTarget }).reflection.targetHeight;
    expect([height("xyzw"), height("xzzw"), height("xyzw", "texture")]).toEqual([
      "target_height_fs",
      undefined,
      undefined,
    ]);
  });

  test("names the extensions and the state that a shader needs", () => {
    const clipped = wgslToGlsl(`enable clip_distances;
      struct Out { @builtin(position) p: vec4f, @builtin(clip_distances) d: array<f32, 2> }
      @vertex fn vs(@builtin(instance_index) i: u32) -> Out { return Out(vec4f(), array(f32(i), 1)); }`);
    expect(clipped.reflection).toMatchObject({
      extensions: ["WEBGL_clip_cull_distance"],
      clipDistances: 2,
      firstInstance: "first_instance_vs",
    });
    const flat = (sampling) => fragment("return v;", "", `@location(0) @interpolate(flat, ${sampling}) v: vec4f`);
    expect([flat("first").reflection.provokingVertex, flat("first").warnings.length]).toEqual(["first", 1]);
    expect([flat("either").reflection.provokingVertex, flat("either").warnings.length]).toEqual([undefined, 0]);
  });
});

test("overrides take their given or default values, and one with neither is named", () => {
  const written = (spec) =>
    fragment("return vec4f(twice);", "override gain: f32; override twice = 2 * gain;", "", { spec });
  expect(written({ gain: 3 }).output).toContain("vec4(6.0)");
  expect(() => written({})).toThrow(/override "gain" has no default.*--spec gain=/);
});

test("a local in a loop starts as zero each time", () => {
  const { output } = fragment(
    "var sum = 0.0; for (var i = 0; i < 3; i++) { var a: array<f32, 3>; a[i] = 1; sum += a[0]; } return vec4f(sum);",
  );
  expect(output).toMatch(/const float (\w+)\[3\] = float\[3\]\(0.0, 0.0, 0.0\);[\s\S]*for \(.*\n +a = \1;/);
});

test("an operation of high precision does not take that of its operands", () => {
  const { output } = vulkan(
    `${COLOR} layout(location = 0) in mediump vec4 low; void main() { highp vec4 x = low; color = x * x + low * low; }`,
    "fragment",
  );
  expect(output).toContain("to_highp(varying0) * varying0 + varying0 * varying0");
});

test("link declares each varying as the fragment shader reads it", () => {
  const stages = [
    "layout(location = 1) out vec4 v; void main() { v = vec4(1); }",
    `${COLOR} layout(location = 1) flat in vec2 v; layout(location = 2) in float lost; void main() { color = v.xyxy + lost; }`,
  ].map((source) => `#version 450\n${source}`);
  const { producer } = link(stages[0], stages[1], { to: "glsl" });
  expect(producer.output).toMatch(/flat out vec2 varying1;[\s\S]*out float varying2;[\s\S]*varying2 = 0.0;/);
});

test("a WebGL shader keeps its names, types and coordinates", () => {
  const source = `precision highp float; uniform bool on; uniform sampler2D texture; uniform samplerCube skies[2]; varying mat2 _m;
    void main() { gl_FragColor = on ? texture2D(texture, _m[1]) : textureCube(skies[1], gl_FragCoord.xyz); }`;
  const { output, reflection, warnings } = compile(source, { stage: "fragment", to: "glsl", minify: true });
  for (const part of ["uniform bool on;", "samplerCube skies[2];", "in mat2 _m;", "gl_FragCoord.xyz"])
    expect(output).toContain(part);
  expect(reflection.textures.map(({ name }) => name)).toEqual(["texture_1", "skies[0]", "skies[1]"]);
  expect(warnings).toEqual([expect.stringContaining('"texture" is called "texture_1"')]);
});

test("the shader is left as it was", () => {
  const [shader] = readShaders(
    "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(7 / i)); }",
  );
  const before = print(shader);
  writeGlsl(shader);
  expect(print(shader)).toBe(before);
});

test("a module with several entry points needs one to be named", () => {
  const source = "@fragment fn a() {} @fragment fn b() {}";
  expect(() => compile(source, { to: "glsl" })).toThrow(/one entry point to a file.*"a" \(fragment\), "b"/);
  expect(() => wgslToGlsl(source, { entry: "c" })).toThrow(/no entry point "c"/);
});

test.each([
  ["a storage buffer", 1, "return s;", "@group(0) @binding(0) var<storage> s: vec4f;"],
  [
    "a storage image",
    1,
    "textureStore(s, vec2u(), vec4f()); return vec4f();",
    "@group(0) @binding(0) var s: texture_storage_2d<r32float, write>;",
  ],
  [
    "a multisampled texture",
    1,
    "return textureLoad(s, vec2u(), 0);",
    "@group(0) @binding(0) var s: texture_multisampled_2d<f32>;",
  ],
  [
    "a cube array texture",
    1,
    "return vec4f(f32(textureNumLayers(s)));",
    "@group(0) @binding(0) var s: texture_cube_array<f32>;",
  ],
  ["a type of 16 bits", 3, "return vec4f(f32(f16(dpdx(1.0))));", "enable f16;"],
  ["the subgroup operation reduce", 3, "return vec4f(subgroupAdd(1.0));", "enable subgroups;"],
  ["a compute shader", 1, "return vec4f();", "@compute @workgroup_size(1) fn cs() {}", "cs"],
])("%s is refused with its line", (feature, line, body, declarations, entry = "fs") => {
  expect(() => fragment(body, declarations, "", { entry })).toThrow(
    expect.objectContaining({
      kind: "unsupported",
      reason: expect.stringMatching(`^${feature} cannot be written as GLSL ES 3.00`),
      location: expect.objectContaining({ origin: expect.objectContaining({ line }) }),
    }),
  );
});

test("a WGSL author is told how to say that a flat varying's vertex does not matter", () => {
  const warnings = (sampling) =>
    fragment("return vec4f(id);", "", `@location(0) @interpolate(flat, ${sampling}) id: f32`).warnings;
  expect(warnings("first")).toEqual([expect.stringContaining("write @interpolate(flat, either)")]);
  expect(warnings("either")).toEqual([]);
});

test("an array of storage buffers is refused as storage, whatever its index", () => {
  const source = `${COLOR} layout(binding = 0) buffer B { vec4 v; } all[2]; void main() { color = all[int(gl_FragCoord.x)].v; }`;
  expect(() => vulkan(source, "fragment")).toThrow(/a storage buffer cannot be written.*"all" is one/);
});

test("a varying index chooses among at most 16 textures", () => {
  const choose = (count) =>
    vulkan(
      `${COLOR} layout(binding = 0) uniform sampler2D all[${count}]; layout(location = 0) flat in int at;
      void main() { color = texture(all[at], vec2(0)); }`,
      "fragment",
    );
  expect(choose(16).reflection.textures).toHaveLength(16);
  expect(() => choose(17)).toThrow(/^line 3:\d+: a varying index .* more than 16 elements/);
});
