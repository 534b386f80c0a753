import { compile } from "@nir/compiler";
import { instrs, print, setTexParams } from "@nir/core";
import { check, render, run } from "@nir/interp";
import { read } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

/** Texels whose red is each of `reds`, and whose green is ten times that. */
const texels = (...reds) => reds.flatMap((red) => [red, red * 10, 0, 1]);
const filled = (count, red) => texels(...new Array(count).fill(red));

const GRID = { size: [2, 2], levels: [texels(1, 2, 3, 4), texels(9)] };
/** Every texel of level `n` is `n`. */
const PYRAMID = { size: [8, 8], levels: [64, 16, 4, 1].map((count, level) => filled(count, level)) };
const LAYERS = { size: [1, 1], levels: [texels(0, 1, 2)] };
/** Every texel of face `n` is `n`, in two cubes. */
const CUBES = { size: [2, 2], levels: [Array.from({ length: 12 }, (_, face) => filled(4, face)).flat()] };

function shaderOf(type, body) {
  const declarations = `layout(binding = 0) uniform ${type} t; layout(location = 0) in vec4 v; layout(location = 0) out vec4 color;`;
  return read(`${declarations} void main() { ${body.includes(";") ? body : `color = vec4(${body});`} }`, "frag");
}

/** The colour of the first pixel, where `v` is the fragment coordinate over 4. */
function colour(type, expression, texture, sampler = {}) {
  const inputs = { 0: { value: [0, 0, 0, 0], dx: [0.25, 0, 0, 0], dy: [0, 0.25, 0, 0] } };
  return run(shaderOf(type, expression), {
    size: [2, 2],
    inputs,
    textures: { "0.0": texture },
    samplers: { "0.0": sampler },
  }).outputs[0][0];
}

test.each([
  ["sampler2D", "textureLod(t, vec2(0.25, 0.75), 0)", GRID, {}, 3],
  ["sampler2D", "textureLod(t, vec2(0.5, 0.375), 0)", GRID, {}, 2],
  ["sampler2D", "textureLod(t, vec2(0.55, 0.45), 0)", GRID, { filter: "nearest" }, 2],
  ["sampler2D", "textureLod(t, vec2(1.25, 0.25), 0)", GRID, { address: "repeat" }, 1],
  ["sampler2D", "textureLod(t, vec2(-0.75, 0.25), 0)", GRID, { address: "mirror" }, 2],
  ["sampler2D", "textureLod(t, vec2(1.25, 0.25), 0)", GRID, { address: "clamp" }, 2],
  ["sampler2D", "textureLod(t, vec2(1, 0.25), 0)", GRID, { address: "border" }, 1],
  ["sampler2D", "textureLodOffset(t, vec2(0.25), 0, ivec2(0, 1))", GRID, {}, 3],
  ["sampler2D", "textureProjLod(t, vec3(1.5, 0.5, 2), 0)", GRID, {}, 2],
  ["sampler2D", "textureLod(t, vec2(0.25), 0.25)", GRID, {}, 3],
  ["sampler2D", "texelFetch(t, ivec2(1, 1), 0)", GRID, {}, 4],
  ["sampler2D", "texelFetchOffset(t, ivec2(1), 1, ivec2(-1))", GRID, {}, 9],
  ["sampler2D", "texelFetch(t, ivec2(2, 0), 0)", GRID, {}, null],
  ["sampler2D", "texture(t, v.xy)", PYRAMID, {}, 1],
  ["sampler2D", "texture(t, v.xy * vec2(0.1, 2))", PYRAMID, {}, 2],
  ["sampler2D", "texture(t, v.xy, 0.75)", PYRAMID, {}, 1.75],
  ["sampler2D", "texture(t, v.xy, 0.75)", PYRAMID, { mipFilter: "nearest" }, 2],
  ["sampler2D", "texture(t, v.xy * 100)", PYRAMID, {}, 3],
  ["sampler2D", "textureGrad(t, v.xy, vec2(0.3, 0.4), vec2(0))", PYRAMID, {}, 2],
  ["sampler1D", "textureLod(t, 0.5, 0)", { size: [2], levels: [texels(1, 2)] }, {}, 1.5],
  ["sampler3D", "textureLod(t, vec3(0.5), 0)", { size: [1, 1, 2], levels: [texels(1, 3)] }, {}, 2],
  ["sampler2DArray", "texture(t, vec3(v.xy, 0.5))", LAYERS, {}, 0],
  ["sampler2DArray", "texture(t, vec3(v.xy, 1.5))", LAYERS, {}, 2],
  ["sampler2DArray", "texture(t, vec3(v.xy, 7))", LAYERS, {}, 2],
  ["sampler2DMS", "texelFetch(t, ivec2(1, 0), 1)", { size: [2, 1], samples: 2, levels: [texels(1, 2, 3, 4)] }, {}, 4],
  ["samplerBuffer", "texelFetch(t, 1)", { size: [2], levels: [texels(1, 2)] }, {}, 2],
  ["isampler2D", "textureLod(t, vec2(0.7, 0.4), 0)", { size: [2, 1], levels: [texels(1, -2)] }, {}, -2],
  ["sampler2DShadow", "textureLod(t, vec3(0.5, 0.5, 1.5), 0)", GRID, {}, 0.75],
  ["sampler2DShadow", "textureLod(t, vec3(0.5, 0.5, 2), 0)", GRID, { compare: "greater" }, 0.25],
  ["samplerCube", "textureLod(t, vec3(-2, 0.1, 0), 0)", CUBES, {}, 1],
  ["samplerCube", "textureLod(t, vec3(0, -1, 0), 0)", CUBES, {}, 3],
  ["samplerCube", "textureLod(t, vec3(1, 0, 1), 0)", CUBES, {}, 2],
  ["samplerCube", "textureLod(t, vec3(-1, 1, -1), 0)", CUBES, {}, 8 / 3],
  ["samplerCubeArray", "textureLod(t, vec4(0, 0, 1, 0.9), 0)", CUBES, {}, 10],
])("%s: %s (%#)", (type, expression, texture, sampler, red) => {
  expect(colour(type, expression, texture, sampler)[0]).toEqual(red === null ? null : expect.closeTo(red, 5));
});

test.each([
  ["sampler2D", "textureGather(t, vec2(0.5), 1)", GRID, [30, 40, 20, 10]],
  [
    "sampler2D",
    "textureGatherOffsets(t, vec2(0.5), ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(1)))",
    GRID,
    [1, 2, 3, 4],
  ],
  ["sampler2DShadow", "textureGather(t, vec2(0.5), 2.5)", GRID, [1, 1, 0, 0]],
  ["sampler2D", "textureSize(t, 1), textureQueryLevels(t), 0", PYRAMID, [4, 4, 4, 0]],
  ["samplerCubeArray", "textureSize(t, 0), 0", CUBES, [2, 2, 2, 0]],
  ["sampler2D", "textureQueryLod(t, v.xy * 16), 0, 0", PYRAMID, [3, 5, 0, 0]],
  ["sampler2DMS", "textureSamples(t)", { size: [1, 1], samples: 8 }, [8, 8, 8, 8]],
])("%s: %s", (type, expression, texture, expected) => {
  expect(colour(type, expression, texture)).toEqual(expected);
});

describe("the AMD forms", () => {
  const lower = (shader, options) =>
    compile(print(shader), { passes: ["lower-io", `amd-lower-tex:${options}`] }).shaders[0];
  const verdict = (shader, options, gfxLevel) =>
    check(shader, lower(shader, options), { hardware: gfxLevel && { gfxLevel } }).verdict;

  test("hardware that truncates a layer needs it rounded", () => {
    const shader = shaderOf("sampler2DArray", "texture(t, v.xyz)");
    expect(verdict(shader, "gfxLevel=10")).toBe("same");
    expect(verdict(shader, "gfxLevel=10", 10)).toBe("different");
    expect(verdict(shader, "gfxLevel=10,lowerArrayLayerRoundEven", 10)).toBe("same");
  });

  test("GFX8 needs a cube's layer clamped", () => {
    const shader = shaderOf("samplerCubeArray", "texture(t, v)");
    expect(verdict(shader, "gfxLevel=10", 10)).toBe("same");
    expect(verdict(shader, "gfxLevel=10", 8)).toBe("different");
    expect(verdict(shader, "gfxLevel=8", 8)).toBe("same");
  });

  test("a hoisted coordinate makes a sample in a divergent branch defined", () => {
    const shader = shaderOf("sampler2D", "color = vec4(0); if (gl_FragCoord.x < 1) color = texture(t, v.xy);");
    const first = (subject) => run(subject, { size: [2, 2] }).outputs[0][0];
    expect(first(shader)).toEqual([null, null, null, null]);
    expect(first(lower(shader, "gfxLevel=10,fixDerivsInDivergentCf"))).toEqual(
      first(shaderOf("sampler2D", "texture(t, v.xy)")),
    );
  });

  test("skipping helpers shows only where a helper's result is needed", () => {
    const skipping = (body) => {
      const [before, after] = [shaderOf("sampler2D", body), shaderOf("sampler2D", body)];
      setTexParams(
        instrs(after).find((instr) => instr.kind === "tex"),
        { skipHelpers: true },
      );
      return check(before, after).verdict;
    };
    expect([skipping("texture(t, v.xy)"), skipping("dFdx(texture(t, v.xy))")]).toEqual(["same", "different"]);
  });
});

test("a storage image keeps what its format can, and ignores a store outside it", () => {
  const shader = read(`layout(local_size_x = 3) in;
    layout(binding = 0, rg8) uniform image2D picture;
    layout(binding = 1, r32ui) uniform uimage2D counter;
    void main() {
      ivec2 at = ivec2(gl_LocalInvocationID.x, 0);
      imageStore(picture, at, imageLoad(picture, at) * 2 + vec4(0.001 * imageSize(picture).x));
      imageAtomicAdd(counter, ivec2(0), 2u);
    }`);
  const textures = {
    "0.0": { size: [2, 1], levels: [[0.2, 0.6, 5, 5, 0, 0, 0, 0]] },
    0.1: { size: [1, 1], levels: [[1, 0, 0, 0]] },
  };
  const { images } = run(shader, { textures });
  expect(images["0.0"].levels[0].map((value) => Math.round(value * 255))).toEqual([103, 255, 0, 255, 1, 1, 0, 255]);
  expect(images["0.1"]).toEqual({ size: [1, 1], layers: 1, levels: [[7, 0, 0, 1]] });
});

test("a picture has its inputs run across it, and marks what is discarded or undefined", () => {
  const shader = shaderOf("sampler2D", "if (v.y > 0.5 && v.x > 0.5) discard; color = vec4(v.xy, sqrt(0.5 - v.y), 1);");
  const { pixels, undefinedPixels } = render(shader, { size: [2, 2] });
  expect([...pixels]).toEqual([64, 64, 128, 255, 191, 64, 128, 255, 255, 0, 255, 255, 0, 0, 0, 0]);
  expect(undefinedPixels).toBe(1);
});
