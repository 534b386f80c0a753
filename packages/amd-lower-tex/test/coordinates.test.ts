import pass, { amdLowerTex } from "@nir/amd-lower-tex";
import { aluEvaluator, Builder, bitsToFloat, createFunction, texSrc } from "@nir/core";
import { applyPass, build, find, opsOf } from "@nir-tools/pass-tests";
import { describe, expect, test } from "vitest";

const CUBE = { dim: "Cube" };
const CUBE_ARRAY = { dim: "Cube", isArray: true };
const ARRAY = { isArray: true };
const ROUND = { lowerArrayLayerRoundEven: true };

function evaluate(def) {
  if (def.kind === "load_const") return def.values;
  const srcs = def.srcs.map((src) => src.swizzle.map((component) => evaluate(src.def)[component]));
  const unsized = def.srcs[def.info.inputs.findIndex((input) => !input.bitSize)]?.def ?? def;
  return aluEvaluator(def.op, unsized.bitSize)(srcs, def.numComponents);
}

/** Lowers a texture instruction with constant sources, and gives what they come to. */
function lower(op, srcs, params, options = {}, bitSize = 32) {
  const shader = build("vertex", (b) => {
    b.tex(op, Object.fromEntries(Object.entries(srcs).map(([kind, value]) => [kind, b.float(value, bitSize)])), params);
  });
  const [tex] = find(shader, op);
  const changed = applyPass(pass, shader, { gfxLevel: 10, ...options });
  const values = tex.srcs.map(({ kind, def }) => [kind, evaluate(def).map((bits) => bitsToFloat(bits, def.bitSize))]);
  return { shader, tex, changed, ...Object.fromEntries(values) };
}

const sample = (coord, ...rest) => lower("txl", { coord, lod: 0 }, ...rest);

describe("layers", () => {
  test("are rounded to even with the option", () => {
    expect(sample([0.5, 0.5, 2.5], ARRAY, ROUND).coord).toEqual([0.5, 0.5, 2]);
    expect(sample([0.5, 1.5], { ...ARRAY, dim: "1D" }, ROUND).coord).toEqual([0.5, 2]);
    expect(sample([0.5, 0.5, 2.5], ARRAY).changed).toBe(false);
  });

  test("are not there to round without an array, or in a lod query", () => {
    expect(sample([0.5, 0.5], {}, ROUND).changed).toBe(false);
    expect(lower("lod", { coord: [0.5, 0.5] }, ARRAY, ROUND).changed).toBe(false);
    expect(lower("lod", { coord: [1, 0, 0.5] }, CUBE_ARRAY, ROUND).coord).toEqual([1.25, 1.5, 0]);
  });

  test("are left when they are integers, or rounded already", () => {
    const shader = build("compute", (b) => {
      b.tex("txf", { coord: b.int([1, 2, 3]), lod: 0 }, ARRAY);
      b.tex("txl", { coord: b.mov(b.vec3(0, 0, { def: b.froundEven(b.float([1, 2])), component: 1 })), lod: 0 }, ARRAY);
    });
    expect(applyPass(pass, shader, { gfxLevel: 10, ...ROUND })).toBe(false);
  });

  test.each([6, 7, 8, 9, 10, 10.3, 11, 11.5, 12])("of a cube join the face on GFX%s", (gfxLevel) => {
    expect(sample([0, -1, 0, 1.6], CUBE_ARRAY, { gfxLevel }).coord[2]).toBe(3 + 16);
    expect(sample([0, -1, 0, -1], CUBE_ARRAY, { gfxLevel }).coord[2]).toBe(gfxLevel <= 8 ? 3 : 3 - 8);
  });
});

describe("cubes", () => {
  const FACES = [
    [
      [4, 1, 2],
      [1.25, 1.375, 0],
    ],
    [
      [-4, 1, 2],
      [1.75, 1.375, 1],
    ],
    [
      [1, 4, 2],
      [1.625, 1.75, 2],
    ],
    [
      [1, -4, 2],
      [1.625, 1.25, 3],
    ],
    [
      [1, 2, 4],
      [1.625, 1.25, 4],
    ],
    [
      [1, 2, -4],
      [1.375, 1.25, 5],
    ],
  ];

  test.each([
    ...FACES,
    [
      [1, 1, 1],
      [2, 1, 4],
    ],
    [
      [1, -1, 0],
      [2, 1.5, 3],
    ],
  ])("%j is at %j", (direction, expected) => {
    const { coord, tex, shader } = sample(direction, CUBE);
    expect(coord).toEqual(expected);
    expect(tex.params).toMatchObject({ dim: "Cube", isArray: true, loweredCube: true });
    expect(opsOf(shader, /^(ffma|fadd|fround_even|fmax)$/)).toEqual(["ffma"]);
  });

  test.each(FACES)("gradients at %j are those of the face coordinates", (direction, expected) => {
    const gradients = { ddx: [0.5, -1, 2], ddy: [-3, 0.25, -1] };
    const lowered = lower("txd", { coord: direction, ...gradients }, CUBE);
    expect(lowered.coord).toEqual(expected);
    for (const [kind, gradient] of Object.entries(gradients)) {
      const moved = sample(
        direction.map((x, i) => x + gradient[i] / 1024),
        CUBE,
      ).coord;
      expect(lowered[kind]).toEqual([0, 1].map((i) => expect.closeTo((moved[i] - expected[i]) * 1024, 2)));
    }
  });

  test("a 16-bit direction is widened", () => {
    expect(sample([4, 1, 2, 1001], CUBE_ARRAY, {}, 16).coord).toEqual([1.25, 1.375, 8008]);
    expect(lower("txd", { coord: [4, 0, 0], ddx: [0, 0, 8], ddy: [0, 8, 0] }, CUBE, {}, 16).ddx[0]).toBe(-1);
  });

  test("are lowered in every function, unless they have backend1", () => {
    const shader = build("compute", (b) => {
      const inner = new Builder(createFunction(b.shader, "helper"));
      inner.tex("tg4", { coord: inner.float([1, 0, 0]) }, CUBE);
      b.tex("tg4", { coord: b.float([1, 0, 0]), backend1: b.float([1, 0, 0]) }, CUBE);
    });
    applyPass(pass, shader, { gfxLevel: 10 });
    expect(find(shader, "tg4").map((tex) => texSrc(tex, "coord").def.op)).toEqual(["load_const", "vec3"]);
  });
});

test.each([
  [undefined, /gfxLevel .* is required/],
  [{ gfxLevel: 10.5 }, /one of 6, 7, 8, 9, 10, 10.3, 11, 11.5, 12, not 10.5/],
  [{ gfxLevel: 9, maxWqmVgprs: -1 }, /at least 0/],
  [{ gfxLevel: 9, fixDerivs: true }, /has no option "fixDerivs"/],
])("the options %j are refused", (options, message) => {
  expect(() =>
    amdLowerTex(
      build("vertex", () => {}),
      options,
    ),
  ).toThrow(message);
});
