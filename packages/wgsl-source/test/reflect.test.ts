import { findMember } from "@nir/source";
import { reflectWgsl } from "@nir/wgsl-source";
import { expect, test } from "vitest";

test("a struct of vertex attributes has a layout, and other inputs and outputs have none", () => {
  const { structs } = reflectWgsl(`
    struct Vertex { @location(0) weight: f32, @location(1) uv: vec2f }
    struct Counted { @builtin(instance_index) index: u32, @location(2) size: f32 }
    struct Surface { @location(0) uv: vec2f }
    @vertex fn vs(a: Vertex, b: Counted) -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn fs(surface: Surface) {}`);
  expect(structs).toMatchObject([{ name: "Vertex", size: 16, members: [{ offset: 0 }, { offset: 8 }] }]);
});

test("structs have the offsets, sizes and strides of WGSL's rules", () => {
  const reflection = reflectWgsl(`enable f16;
    alias Color = vec3<f32>;
    struct Scene { half: f16, turn: mat3x3<f32>, @align(64) lights: array<Light, 2>, count: atomic<u32>, rest: array<Color> }
    struct Light { @size(20) range: f32, color: Color }
    struct Varyings { @location(0) uv: vec2f }
    @group(1) @binding(3) var<storage, read_write> scene: Scene;
    @compute @workgroup_size(1) fn main() { _ = &scene; }`);
  expect(reflection.features).toEqual(["shader-f16"]);
  expect(reflection.structs.map(({ name, size }) => [name, size])).toEqual([
    ["Light", 48],
    ["Scene", 192],
  ]);
  expect(reflection.structs[1].members).toEqual([
    { name: "half", offset: 0, type: "f16", size: 2 },
    { name: "turn", offset: 16, type: "mat3x3f", size: 48, stride: 16 },
    {
      name: "lights",
      offset: 64,
      type: "array<Light, 2>",
      size: 96,
      stride: 48,
      length: 2,
      element: { type: "Light", size: 48 },
    },
    { name: "count", offset: 160, type: "atomic<u32>", size: 4 },
    {
      name: "rest",
      offset: 176,
      type: "array<vec3f>",
      size: 16,
      stride: 16,
      length: 0,
      element: { type: "vec3f", size: 12 },
    },
  ]);
  expect(findMember(reflection, "scene.lights[1].color").offset).toBe(144);
  expect(reflection.bindGroups).toEqual([
    [],
    [{ binding: 3, visibility: 4, buffer: { type: "storage", minBindingSize: 192 } }],
  ]);
});

test("what filters is followed through calls and lets", () => {
  const { bindGroups, features } = reflectWgsl(`
    @group(0) @binding(0) var color: texture_2d<f32>;
    @group(0) @binding(1) var fetched: texture_2d<f32>;
    @group(0) @binding(2) var depth: texture_depth_2d_array;
    @group(0) @binding(3) var linear: sampler;
    @group(0) @binding(4) var nearest: sampler;
    @group(0) @binding(5) var video: texture_external;
    @group(0) @binding(6) var image: texture_storage_2d<r8unorm, read_write>;
    fn both(a: texture_2d<f32>, b: texture_2d<f32>, s: sampler) -> vec4f {
      let t = a;
      return textureGather(0, t, s, vec2f()) + textureLoad(b, vec2u(), 0);
    }
    @fragment fn main() { _ = both(color, fetched, linear); _ = textureSample(depth, nearest, vec2f(), 0); _ = video; _ = image; }`);
  expect(bindGroups[0].map(({ binding, visibility, ...kind }) => Object.values(kind)[0])).toMatchObject([
    { sampleType: "float" },
    { sampleType: "unfilterable-float" },
    { sampleType: "depth", viewDimension: "2d-array" },
    { type: "filtering" },
    { type: "non-filtering" },
    {},
    { access: "read-write", format: "r8unorm" },
  ]);
  expect(features).toEqual(["texture-formats-tier1", "texture-formats-tier2"]);
});

const SHARED = `
  @group(0) @binding(0) var<uniform> tint: vec4f;
  @group(0) @binding(0) var<storage, read_write> counts: array<u32>;
  @group(0) @binding(1) var<uniform> unused: f32;
  override width = 8u; @id(3) override area = width * width; override depth: u32; override twice = 2 * depth;
  struct Out { @builtin(position) position: vec4f, @location(2) @interpolate(flat, either) id: u32 }
  @vertex fn place(@location(5) cell: vec2<i32>) -> Out { return Out(tint, 1); }
  @fragment fn paint(in: Out) -> @location(0) vec4f { return tint; }
  @compute @workgroup_size(area, 2) fn count() { counts[0]++; }
  @compute @workgroup_size(depth) fn unknown() {}`;

test("each resource names its entry points, and two that no layout serves are both listed", () => {
  const { bindings, bindGroups } = reflectWgsl(SHARED);
  expect(bindings.map(({ name, entryPoints }) => [name, entryPoints])).toEqual([
    ["tint", ["place", "paint"]],
    ["counts", ["count"]],
  ]);
  expect(bindGroups[0].map(({ binding, visibility }) => [binding, visibility])).toEqual([
    [0, 3],
    [0, 4],
  ]);
  expect(reflectWgsl(SHARED, { entryPoint: ["place", "paint"] }).bindGroups[0]).toHaveLength(1);
  expect(() => reflectWgsl(SHARED, { entryPoint: "pant" })).toThrow(/"pant".*"paint"/);
});

test("entry points and overrides", () => {
  const { entryPoints, overrides } = reflectWgsl(SHARED);
  const [place, paint, count, unknown] = entryPoints;
  expect(place.inputs).toEqual([
    { name: "cell", originalName: "cell", location: 5, type: "vec2i", format: "sint32x2" },
  ]);
  expect(paint.inputs).toEqual([
    { name: "id", originalName: "id", location: 2, type: "u32", interpolate: "flat, either" },
  ]);
  expect(place.outputs).toEqual(paint.inputs);
  expect([count.workgroupSize, unknown.workgroupSize]).toEqual([[64, 2, 1], undefined]);
  expect(overrides.map(({ originalName, ...rest }) => rest)).toEqual([
    { name: "width", type: "u32", default: 8 },
    { name: "area", id: 3, type: "u32", default: 64 },
    { name: "depth", type: "u32", required: true },
    { name: "twice", type: "u32" },
  ]);
});
