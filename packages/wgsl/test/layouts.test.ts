// What the reflection says of the contents of buffers.
import { fragment } from "@nir/shaders/snippets";
import { findMember } from "@nir/source";
import { reflectShaders, writeWgsl } from "@nir/wgsl";
import { expect, test } from "vitest";
import { frag } from "./translate.js";

const lights = `struct Light { vec3 position; float range; vec3 color; };
  layout(binding = 0) uniform Scene { float weights[3]; layout(row_major) mat2x3 turn; Light lights[4]; };
  layout(binding = 1) readonly buffer Particles { uint count; vec3 points[]; } particles;`;
const lit = () => frag("color = vec4(lights[2].color * weights[1] + turn * uv.xy + particles.points[1], 1);", lights);

test("structs are as the shader declares them, whatever the WGSL makes of them", () => {
  const { structs, bindings } = lit().reflection;
  const scene = structs.find(({ name }) => name === "Scene");
  expect(scene.size).toBe(224);
  expect(scene.members).toEqual([
    {
      name: "weights",
      offset: 0,
      type: "array<f32, 3>",
      size: 48,
      stride: 16,
      length: 3,
      element: { type: "f32", size: 4 },
    },
    { name: "turn", offset: 48, type: "mat2x3f", size: 48, stride: 16, rowMajor: true },
    {
      name: "lights",
      offset: 96,
      type: "array<Light, 4>",
      size: 128,
      stride: 32,
      length: 4,
      element: { type: "Light", size: 32 },
    },
  ]);
  expect(bindings.map(({ layout }) => layout.type).sort()).toEqual(["Particles", "Scene"]);
});

test("a path of original names leads to an offset", () => {
  const { reflection } = lit();
  expect(findMember(reflection, "lights[2].color")).toMatchObject({
    offset: 176,
    type: "vec3f",
    binding: { binding: 0 },
  });
  expect(findMember(reflection, "Scene.weights[2]")).toMatchObject({ offset: 32, size: 4 });
  expect(findMember(reflection, "particles.points[100]")).toMatchObject({ offset: 1616, binding: { binding: 1 } });
  for (const path of ["lights[4]", "light", "lights.color", "lights[2].colour", "weights[1].x", ""])
    expect(findMember(reflection, path), path).toBeUndefined();
});

test("each binding names its entry points, and structs that differ get names that differ", () => {
  const { bindings, structs } = writeWgsl([
    fragment("color = a;", "layout(binding = 0) uniform U { vec4 a; };"),
    fragment(
      "color = b + c;",
      "layout(binding = 0) uniform U { vec4 a, b; }; layout(binding = 1) uniform f32 { vec4 c; };",
    ),
  ]).reflection;
  expect(bindings.map(({ entryPoints, layout }) => [entryPoints, layout])).toEqual([
    [["main", "main_1"], { type: "U_1", size: 32 }],
    [["main_1"], { type: "my_f32", size: 16 }],
  ]);
  expect(structs.map(({ originalName }) => originalName).sort()).toEqual(["U", "U", "f32"]);
});

test("a shader that WebGPU cannot run is reflected as it is, with a warning", () => {
  const shader = fragment(
    "color = texture(maps[pick], uv.xy) * float(scale.y) * float(N);",
    `layout(set = 1, binding = 2) uniform sampler2D maps[3]; layout(constant_id = 4) const int N = -2;
     layout(push_constant) uniform Push { int pick; dvec2 scale; };`,
  );
  const warnings = [];
  const reflection = reflectShaders(shader, { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringMatching(/WebGPU cannot run it/)]);
  expect(reflection.bindings.map(({ kind, group, binding, count }) => [kind, group, binding, count]).sort()).toEqual([
    ["push-constants", 0, 999, undefined],
    ["sampler", 1, 502, 3],
    ["texture", 1, 2, 3],
  ]);
  expect(reflection.bindGroups[1]).toEqual([
    { binding: 2, visibility: 2, texture: { sampleType: "float", viewDimension: "2d", multisampled: false } },
    { binding: 502, visibility: 2, sampler: { type: "filtering" } },
  ]);
  expect(findMember(reflection, "scale")).toMatchObject({ type: "vec2<f64>", offset: 16, size: 16 });
  expect(reflection.overrides).toEqual([{ id: 4, name: "N", originalName: "N", type: "i32", default: -2 }]);
  expect(reflection.entryPoints[0].outputs).toMatchObject([{ name: "color", location: 0, type: "vec4f" }]);
});
