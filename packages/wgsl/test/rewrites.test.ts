// What WebGPU can do, though WGSL has no direct form for it.

import { readFileSync } from "node:fs";
import { compile, link, readShaders, spirvToWgsl } from "@nir/compiler";
import { run } from "@nir/interp";
import { compileGlsl, trapInput } from "@nir/shaders";
import { readWgsl } from "@nir/wgsl";
import { validateWgsl } from "@nir/wgsl-source";
import { describe, expect, test } from "vitest";
import { compute, fixture, graphics } from "./glsl.js";

const reach = (name) =>
  /\.(frag|vert)$/.test(name) && !name.startsWith("lod")
    ? compileGlsl(readFileSync(new URL(`fixtures/reach/${name}`, import.meta.url), "utf8"), name.slice(-4))
    : fixture(`reach/${name}`);

/** The result of `-O`. Every other way to WGSL must give a valid module too, but the small route refuses what `isRare`. */
function translate(input, options = {}, isRare = false) {
  const results = [true, false, "size"].map((optimize) => compile(input, { ...options, optimize, to: "wgsl" }));
  if (typeof input !== "string" && !isRare) results.push(spirvToWgsl(input, options));
  else if (isRare) expect(() => spirvToWgsl(input, options)).toThrow(refusal(/compile and writeWgsl translate more/));
  for (const { output } of results) expect(validateWgsl(output)).toEqual([]);
  return results[0];
}

const refusal = (pattern) => expect.objectContaining({ kind: "unsupported", reason: expect.stringMatching(pattern) });
const count = (text, part) => text.split(part).length - 1;
const places = ({ bindings }) => bindings.map((it) => `${it.originalName}@${it.binding}`).sort();
const WORDS = "layout(binding = 0) buffer Data { uint d[64]; };";

function buffer(shader) {
  return [...run(shader, { buffers: { "0.0": { u32: trapInput() } } }).buffers["0.0"].u32];
}

/** The buffer that the WGSL leaves, which must be what the input does. */
function results(input, isRare) {
  const words = buffer(readWgsl(translate(input, {}, isRare).output).shaders[0]);
  expect(words).toEqual(buffer(readShaders(input)[0]));
  expect(words).not.toEqual(trapInput());
  return words;
}

describe("a varying index into descriptors", () => {
  const sampling = (declaration, sample) =>
    graphics("frag", `layout(binding = 0) uniform ${declaration};`, `color = vec4(${sample});`);

  test("binds nothing beyond the array's end, though an unrolled loop counts past it", () => {
    const loop = "for (int i = 0; i < 4; i++) if (i < int(uv.x)) color += texture(maps[i], uv.xy);";
    const shader = (length) =>
      compileGlsl(
        `#version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform sampler2D maps[${length}];
        layout(binding = 1) uniform sampler2D others[];
        layout(location = 0) in vec4 uv;
        layout(location = 0) out vec4 color;
        void main() { color = texture(others[5], uv.xy); ${loop} }`,
        "frag",
      );
    for (const [length, descriptorCounts] of [
      [2, { "*": 3 }],
      ["", { "0.0": 2, "*": 3 }],
    ])
      for (const optimize of [false, true]) {
        const { bindings } = compile(shader(length), { to: "wgsl", optimize, descriptorCounts }).reflection;
        const textures = bindings.map((it) => it.binding).filter((it) => it < 500);
        expect(textures.sort((a, b) => a - b)).toEqual([0, 32, 1 + 5 * 32]);
      }
  });

  test("of 1D textures needs no gradients, which the small route lacks for them", () => {
    const { output } = translate(sampling("sampler1D maps[2]", "texture(maps[int(gl_FragCoord.x)], gl_FragCoord.y)"));
    expect(count(output, "textureSample(")).toBe(2);
  });

  test("from a uniform is a choice among the bindings", () => {
    const { output, reflection } = translate(reach("texture-array-by-uniform-slot.frag"));
    expect(
      reflection.bindings
        .filter((it) => it.kind === "texture")
        .map((it) => it.binding)
        .sort(),
    ).toEqual([0, 32, 64, 96]);
    expect(count(output, "textureSample(")).toBe(4);
    expect(output).not.toContain("diagnostic");
  });

  test.each([true, false])("from a counted loop leaves no choice, with optimize: %s", (optimize) => {
    const { output } = compile(reach("texture-array-in-constant-loop.frag"), { optimize, to: "wgsl" });
    expect(output.match(/(?<=textureSample\()\w+/g)).toEqual(["layers_0", "layers_1", "layers_2", "layers_3"]);
    expect(output).not.toMatch(/\b(loop|for|while|if|switch)\b/);
  });

  test("from the pixel has its derivatives taken first", () => {
    const { output } = translate(sampling("sampler2D t[3]", "texture(t[int(uv.z)], uv.xy, 1.0)"));
    expect(output).toMatch(/dpdx.*dpdy.*(switch|if) /s);
    expect([count(output, "textureSampleGrad("), count(output, "diagnostic")]).toEqual([3, 0]);
  });

  test("samples every element where WGSL takes no gradients", () => {
    const { output } = translate(sampling("sampler2DShadow t[2]", "texture(t[int(uv.w)], uv.xyz)"));
    expect([count(output, "textureSampleCompare("), count(output, "diagnostic")]).toEqual([2, 0]);
  });

  test("reaches an array of arrays, and the longest array", () => {
    expect(
      count(translate(sampling("sampler2D t[2][3]", "texture(t[int(uv.z)][int(uv.w)], uv.xy)")).output, "Grad("),
    ).toBe(6);
    const longest = sampling(
      "texture2D t[32]; layout(binding = 1) uniform sampler s",
      "texture(sampler2D(t[int(uv.z)], s), uv.xy)",
    );
    expect(count(translate(longest).output, "Grad(")).toBe(32);
  });

  test("writes only the chosen buffer", () => {
    const input = compute("layout(binding = 0) buffer B { uint w[2]; } b[3];", "if (i < 3) b[i].w[1] = i + 5;");
    const [shader] = readWgsl(translate(input).output).shaders;
    const keys = ["0.0", "0.32", "0.64"];
    const { buffers } = run(shader, { buffers: Object.fromEntries(keys.map((key) => [key, { u32: [1, 2] }])) });
    expect(keys.flatMap((key) => [...buffers[key].u32])).toEqual([1, 5, 1, 6, 1, 7]);
  });

  test.each([
    ["", "0.0"],
    ["", "*"],
    ["100", "0.0"],
  ])("of length [%s] needs a count, here for %s", (length, key) => {
    const input = graphics(
      "frag",
      `#extension GL_EXT_nonuniform_qualifier : require\nlayout(binding = 0) uniform sampler2D t[${length}];`,
      "color = texture(t[int(uv.z)], uv.xy);",
    );
    expect(() => translate(input)).toThrow(
      refusal(/"t".*--descriptor-count 0\.0=4 \(descriptorCounts: \{ "0\.0": 4 \}\)/),
    );
    expect(translate(input, { descriptorCounts: { [key]: 3 } }).reflection.bindings).toHaveLength(6);
  });
});

describe("a barrier", () => {
  const LANES = `${WORDS} shared uint lane[4]; shared uint n; shared uvec2 pair;`;
  const rounds = (bound) =>
    `uint v = d[i]; for (uint r = 0; r < ${bound}; r++) { lane[i] = v; barrier(); v += lane[(i + 1) & 3]; barrier(); } d[i] = v;`;

  test("in a loop whose count is in shared memory", () => {
    const input = reach("barrier-loop-on-shared-count.comp");
    expect(results(input).slice(0, 5)).toEqual([12, 20, 28, 36, 44]);
    expect(translate(input).output.match(/workgroupUniformLoad\(.*?\)/g)).toEqual(["workgroupUniformLoad(&rounds)"]);
  });

  test.each([
    ["a count in a buffer that is written", rounds("d[d[6] + gl_WorkGroupID.x]")],
    ["a count in a component", `if (i == 0) pair = uvec2(1, d[2]); barrier(); ${rounds("pair.y")}`],
    ["a count that atomics made", `if (i == 0) n = 0; barrier(); atomicAdd(n, 1); barrier(); ${rounds("n")}`],
    ["a flag", "do { barrier(); if (i == 2) n = d[9]--; barrier(); d[i] += n; } while (n > 7);"],
    ["a fence before it in a branch", "if (i == 0) { n = d[7]; memoryBarrierShared(); } barrier(); d[i] = n;"],
    [
      "a fence after it in a branch",
      "lane[i] = i + 3; barrier(); if (i == 0) { memoryBarrierShared(); d[0] = lane[1]; }",
    ],
  ])("with %s", (_, body) => void results(compute(LANES, body)));

  test("takes over the memory of a fence in a branch", () => {
    const { output } = translate(
      compute(WORDS, "if (i == 0) { d[9] = 1; memoryBarrierBuffer(); } barrier(); d[i] = d[9];"),
    );
    expect(output).toMatch(/\}\s+workgroupBarrier\(\);\s+storageBarrier\(\);/);
  });

  test.each([
    ["depends on the lane", rounds("d[i + 8]")],
    ["some lanes return before", "if (i > d[8]) return; barrier(); d[i] = 1;"],
    [
      "is a fence between accesses in a branch",
      "if (i < 2) { lane[i] = 1; memoryBarrierShared(); d[i] = lane[1 - i]; }",
    ],
  ])("that %s is refused", (_, body) => {
    expect(() => translate(compute(LANES, body))).toThrow(
      refusal(/^a barrier in control flow that may not be uniform/),
    );
  });

  test("for memory alone is dropped from a fragment shader", () => {
    expect(translate(graphics("frag", WORDS, "d[0] = 1; memoryBarrier(); color = uv;")).output).not.toContain(
      "Barrier",
    );
  });
});

describe("across lanes", () => {
  const EXTENSIONS = ["ballot", "arithmetic", "clustered"]
    .map((it) => `#extension GL_KHR_shader_subgroup_${it} : require\n`)
    .join("");
  test.each([
    ...["Eq", "Lt", "Le", "Gt", "Ge"].map((it) => `gl_Subgroup${it}Mask.x + gl_Subgroup${it}Mask[i]`),
    "subgroupInclusiveMin(9 - i * i % 5)",
    "subgroupExclusiveMax(ivec2(i, 5 - i)).y",
    "subgroupExclusiveAnd(i != 2) ? 7 : 9",
    "subgroupClusteredAdd(i + 1, 2)",
  ])("%s, with a lane inactive", (value) => {
    const source = `#version 460\n${EXTENSIONS} ${WORDS} layout(local_size_x = 4) in;
      void main() { uint i = gl_LocalInvocationIndex; if (i != 1) d[i] = uint(${value}); }`;
    results(compile(source, { from: "glsl", stage: "compute", to: "spirv" }).output, true);
  });

  test.each([
    "%v = @quad_vote_any (%isFive); %x = b2i32 %v",
    "%n = inot %isFive; %v = @quad_vote_all (%n); %x = b2i32 %v",
    "%three = load_const (3); %x = @rotate (%i, %three) (cluster_size=4)",
  ])("%s", (code) => {
    const inner = `${code}; %d = deref_var &d; %w = deref_struct &%d->w; %e = deref_array &%w[%i]; @store_deref (%e, %x)`;
    const text = `shader: compute; workgroup_size: 12, 1, 1; decl_struct D block {; uint[64,stride=4] w offset=0; }
      decl_var ssbo D d set=0 binding=0
      impl main {; %i = @load_local_invocation_index; %five = load_const (5); %isFive = ieq %i, %five; %nine = load_const (9)
      %on = ine %i, %nine; ${code.includes("rotate") ? inner : `if %on {; ${inner}; }`}; }`;
    results(text.replaceAll(";", "\n"));
  });
});

describe("atomics", () => {
  test("on a component, beside a signed one", () => {
    const words = results(fixture("atomic-on-component.comp"));
    expect([words[1], words[2] | 0]).toEqual([13, -1]);
  });

  test.each([
    ["uint", "imin", "0xfffffffe", 0xfffffffe],
    ["int", "umax", "0x80000000", 0x80000000],
    ["float", "fmax", "2.0", 0x40000000],
    ["float", "fadd", "0.5", 0x40000000],
  ])("on a %s with %s", (type, op, value, expected) => {
    const text = `shader: compute; workgroup_size: 4, 1, 1; decl_struct D block {; ${type} x offset=0; }
      decl_var ssbo D d set=0 binding=0
      impl main {; %d = deref_var &d; %x = deref_struct &%d->x; %v = load_const (${value})
      %old = @deref_atomic (%x, %v) (atomic_op=${op}); }`;
    expect(results(text.replaceAll(";", "\n"))[0]).toBe(expected);
  });
});

test("the primitive id needs its feature", () => {
  const { output, reflection } = translate(reach("primitive-id.frag"));
  expect(output).toContain("@builtin(primitive_index)");
  expect(reflection.features).toEqual(["primitive-index"]);
});

test("a texture that is compared and read is one depth texture", () => {
  const { output, reflection } = translate(reach("depth-compared-and-read.frag.hlsl"));
  expect(output.match(/: texture_\w+/g)).toEqual([": texture_depth_2d"]);
  expect(places(reflection)).toEqual(["cmp@501", "depths@0", "plain@502"]);
});

test("the narrower source of a blend is widened", () => {
  const { outputs } = translate(reach("dual-source-vec4-and-vec3.frag")).reflection.entryPoints[0];
  expect(outputs.map(({ type, blendSource }) => `${type} ${blendSource}`)).toEqual(["vec4f 0", "vec4f 1"]);
});

test.each([
  ["sampler2D", "textureGatherOffset(t, uv.xy, ivec2(uv.zw))", /textureGather\(0, t, t_sampler, .*textureDimensions/s],
  ["sampler1D", "textureGradOffset(t, uv.x, uv.y, uv.z, 2)", /textureSampleLevel\(t, .*log2/s],
  ["sampler2D", "vec4(sparseTexelsResidentARB(sparseTextureARB(t, uv.xy, color))) * color", /= textureSample\(t, /],
])("with a %s, %s is translated", (type, value, pattern) => {
  const declaration = `#extension GL_ARB_sparse_texture2 : require\nlayout(binding = 0) uniform ${type} t;`;
  expect(translate(graphics("frag", declaration, `color = ${value};`), {}, !value.includes("sparse")).output).toMatch(
    pattern,
  );
});

test("a storage cube is bound as its layers", () => {
  const cubes = "layout(binding = 0, rgba8) writeonly uniform imageCubeArray faces;";
  const { output, reflection } = translate(compute(cubes, "imageStore(faces, ivec3(i), vec4(imageSize(faces), 1));"));
  expect(reflection.bindGroups[0][0].storageTexture.viewDimension).toBe("2d-array");
  expect(output).toContain("textureNumLayers(faces) / 6u");
});

describe("what only the caller knows", () => {
  test("an image's format", () => {
    const input = reach("write-image-without-format.comp");
    expect(() => translate(input)).toThrow(refusal(/"screen".*--image-format 0\.0=rgba8unorm \(imageFormats: /));
    const { output } = translate(input, { imageFormats: { "0.0": "rgba16float", "*": "r32float" } });
    expect(output).toContain("texture_storage_2d<rgba16float, write>");
    expect(() => translate(input, { imageFormats: { "*": "r32uint" } })).toThrow(
      '"screen" holds floats, which r32uint does not',
    );
  });

  test("a point size that does not matter", () => {
    const input = reach("point-size-from-uniform.vert");
    expect(() => translate(input)).toThrow(refusal(/--ignore-point-size \(ignorePointSize: true\)/));
    expect(translate(input, { ignorePointSize: true }).output).not.toMatch(/\.size|PointSize/);
  });

  test.each([
    { imageFormats: { "0.0": "rgba9" } },
    { imageFormats: { screen: "r32float" } },
    { descriptorCounts: { "0.0": 0 } },
    { descriptorCounts: new Map() },
    { bindingShifts: { texture: 1 } },
    { bindingShifts: { t: -1 } },
  ])("%j is a usage error", (options) => {
    expect(() => translate(reach("primitive-id.frag"), options)).toThrow(expect.objectContaining({ kind: "usage" }));
  });
});

describe("HLSL's registers", () => {
  const input = () => reach("registers-b0-and-t0.hlsl");

  test("clash by name, until they are shifted", () => {
    expect(() => translate(input())).toThrow(
      refusal(/("Frame" and "albedo"|"albedo" and "Frame").*--binding-shift t=16/),
    );
    const { reflection } = translate(input(), { bindingShifts: { t: 16, s: 2 } });
    expect(places(reflection)).toEqual(["Frame@0", "albedo@16", "samp@502"]);
    expect(reflection.bindings.map((it) => it.source)).toEqual(Array(3).fill({ set: 0, binding: 0 }));
  });

  test("tell read-only storage from the rest, and leave push constants", () => {
    const declarations = `layout(binding = 0) readonly buffer In { uint a; }; layout(binding = 0) buffer Out { uint b; };
      layout(binding = 0) uniform U { uint c; }; layout(push_constant) uniform P { uint e; };`;
    const { reflection } = translate(compute(declarations, "b = a + c + e;"), { bindingShifts: { b: 1, t: 2, u: 3 } });
    expect(places(reflection)).toEqual(["In@2", "Out@3", "P@999", "U@1"]);
  });

  test("clash between linked stages too", () => {
    const vertex = graphics("vert", "layout(binding = 0) uniform Frame { vec4 p; };", "gl_Position = p; color = uv;");
    const fragment = graphics(
      "frag",
      "layout(binding = 0) uniform sampler2D albedo;",
      "color = texture(albedo, uv.xy);",
    );
    expect(() => link(vertex, fragment, { to: "wgsl" })).toThrow(refusal(/"Frame" and "albedo".*--binding-shift/));
    const { reflection } = link(vertex, fragment, { to: "wgsl", bindingShifts: { t: 16 } });
    expect(places(reflection)).toEqual(["Frame@0", "albedo@16", "albedo@500"]);
  });
});

test("halves that no type lays out name their block, and a way out", () => {
  const text = `shader: compute; workgroup_size: 1, 1, 1
    decl_struct Packed block {; float16_t a offset=0; f16vec3 b offset=2; }; decl_var ssbo Packed "" set=0 binding=0
    impl main {; %d = deref_var &""; %a = deref_struct &%d->a; 16 %v = load_const (0x3c00); @store_deref (%a, %v); }`;
  expect(() => translate(text.replaceAll(";", "\n"))).toThrow(refusal(/"Packed".*use std140 or std430/));
});

test("a query of the level of detail is refused, with its line", () => {
  expect(() => translate(reach("lod-query-on-line-5.frag"))).toThrow(
    /lod-query-on-line-5\.frag:5\b.*level of detail|level of detail.*\.frag:5\b/s,
  );
});
