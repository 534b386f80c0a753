import pass from "@nir/amd-lower-tex";
import { Builder, clone, createFunction, createVariable, parse, print, texSrc, vectorType } from "@nir/core";
import { run } from "@nir/interp";
import { applyPass, build, find, opsOf, sink } from "@nir-tools/pass-tests";
import { describe, expect, test } from "vitest";

const OPTIONS = { gfxLevel: 10, fixDerivsInDivergentCf: true };
const IO = { io: { location: "VARYING_SLOT_VAR0", slots: 1 } };

const input = (b, numComponents = 2, barycentric = b.loadBarycentricPixel(), offset = 0) =>
  b.loadInterpolatedInput(barycentric, offset, { ...IO, numComponents });
const divergent = (b) => b.flt(b.channel(b.loadFragCoord(), 0), 1);
const uniform = (b) => b.ult(b.loadPushConstant(0), 1);
const sample = (b) => b.tex("tex", { coord: input(b) });
const nothing = () => {};

function hoist(body, options = {}) {
  const shader = build("fragment", body);
  shader.info.ioLowered = true;
  applyPass(pass, shader, { ...OPTIONS, ...options });
  return shader;
}

const hoistFromBranch = (body, options) => hoist((b) => b.if(divergent(b), () => body(b)), options);
const cost = (body, options) => hoistFromBranch(body, options).info.wqmVgprs;

describe("places", () => {
  /** The outline of the result: `^` is the hoisted coordinate, `!` a terminate, and braces the outermost constructs. */
  function outline(body) {
    const marks = print(hoist(body)).match(/strict_wqm|terminate|^ {4}(if|loop)|^ {4}\}$/gm) ?? [];
    return marks.map((mark) => ({ s: "^", t: "!", i: "{", l: "{", "}": "}" })[mark.trim()[0]]).join("");
  }
  const terminateIn = (b, condition) => b.if(condition(b), () => b.terminate());
  const loop = (b, body) => b.loop([], (_, exits) => void [body(), exits.break()]);

  test.each([
    ["the outermost list", "", sample],
    ["a uniform if", "{}", (b) => b.if(uniform(b), () => sample(b))],
    ["after a divergent if", "{}", (b) => [b.if(divergent(b), nothing), sample(b)]],
    ["an else branch", "{}^{}", (b) => [b.if(divergent(b), nothing), b.if(divergent(b), nothing, () => sample(b))]],
    ["a divergent if in a uniform one", "^{}", (b) => b.if(uniform(b), () => b.if(divergent(b), () => sample(b)))],
    ["a uniform if in a divergent one", "^{}", (b) => b.if(divergent(b), () => b.if(uniform(b), () => sample(b)))],
    ["a loop, even a uniform one", "^{}", (b) => loop(b, () => sample(b))],
    [
      "a continue list",
      "^{}",
      (b) => {
        const node = b.pushLoop();
        b.pushContinue(node);
        sample(b);
      },
    ],
    ["before a divergent terminate_if", "!", (b) => [sample(b), b.terminateIf(divergent(b))]],
    ["after a divergent terminate_if", "^!", (b) => [b.terminateIf(divergent(b)), sample(b)]],
    ["after a uniform terminate_if", "!", (b) => [b.terminateIf(uniform(b)), sample(b)]],
    [
      "after several",
      "!^!{}!",
      (b) => [
        b.terminateIf(uniform(b)),
        b.terminateIf(divergent(b)),
        b.if(divergent(b), nothing),
        b.terminateIf(divergent(b)),
        sample(b),
      ],
    ],
    [
      "after a terminate in a divergent if",
      "^{!}{}",
      (b) => [terminateIn(b, divergent), b.if(uniform(b), () => sample(b))],
    ],
    ["after a terminate in a uniform if", "{!}", (b) => [terminateIn(b, uniform), sample(b)]],
    ["after a uniform terminate_if in a loop", "^{!}", (b) => [loop(b, () => b.terminateIf(uniform(b))), sample(b)]],
    [
      "later in the branch of a terminate",
      "^{!}",
      (b) => b.if(uniform(b), () => void [b.terminateIf(divergent(b)), sample(b)]),
    ],
    [
      "the branch beside a terminate",
      "{!}",
      (b) =>
        b.if(
          uniform(b),
          () => b.terminateIf(divergent(b)),
          () => sample(b),
        ),
    ],
    [
      "after a terminate in an else branch",
      "^{!}",
      (b) => [b.if(uniform(b), nothing, () => b.terminateIf(divergent(b))), sample(b)],
    ],
    ["after a demote", "{}", (b) => [b.demoteIf(divergent(b)), b.if(divergent(b), () => b.demote()), sample(b)]],
  ])("%s gives '%s'", (_, expected, body) => expect(outline(body)).toBe(expected));

  test("only in the entry point of a fragment shader with lowered inputs, and with the option", () => {
    const body = (b) => b.loop([], (_, exits) => void [b.tex("tex", { coord: b.float([0, 0]) }), exits.break()]);
    const changes = (stage, make, options = OPTIONS) => applyPass(pass, build(stage, make), options);
    expect(changes("fragment", body)).toBe(true);
    expect(changes("fragment", body, { gfxLevel: 10 })).toBe(false);
    expect(changes("compute", body)).toBe(false);
    expect(changes("fragment", (b) => body(new Builder(createFunction(b.shader, "helper"))))).toBe(false);
    const variable = createVariable("shader_in", vectorType("float", 32, 2), "uv", IO.io);
    expect(changes("fragment", (b) => [b.shader.variables.push(variable), b.loadVar(variable), body(b)])).toBe(false);
  });
});

describe("components", () => {
  const xy = (b, first, second) => b.vec2({ def: first, component: 0 }, { def: second, component: 1 });
  test.each([
    ["constants", true, (b) => b.float([1, 2])],
    ["load_input", true, (b) => b.loadInput(0, { numComponents: 2 })],
    ["load_per_primitive_input", true, (b) => b.loadPerPrimitiveInput(0, { numComponents: 2 })],
    ["a centroid input", true, (b) => input(b, 2, b.loadBarycentricCentroid())],
    ["a per-sample input", true, (b) => input(b, 2, b.loadBarycentricSample())],
    [
      "barycentrics from two loads of one kind",
      true,
      (b) => input(b, 2, xy(b, b.loadBarycentricPixel(), b.loadBarycentricPixel())),
    ],
    [
      "barycentrics of two kinds",
      false,
      (b) => input(b, 2, xy(b, b.loadBarycentricPixel(), b.loadBarycentricSample())),
    ],
    [
      "barycentrics of two modes",
      false,
      (b) => input(b, 2, xy(b, b.loadBarycentricPixel(), b.loadBarycentricPixel({ interpMode: "noperspective" }))),
    ],
    ["swapped barycentrics", false, (b) => input(b, 2, b.swizzle(b.loadBarycentricPixel(), [1, 0]))],
    ["barycentrics at an offset", false, (b) => input(b, 2, b.loadBarycentricAtOffset(b.zero(2)))],
    ["an offset of 1", false, (b) => input(b, 2, b.loadBarycentricPixel(), 1)],
    ["an indirect offset", false, (b) => b.loadInput(b.loadSampleId(), { numComponents: 2 })],
    ["16 bits", false, (b) => b.loadInput(0, { numComponents: 2, bitSize: 16, destType: "float16" })],
    ["one computed component", false, (b) => xy(b, input(b), b.fneg(input(b)))],
  ])("%s: %s", (_, movable, coord) => expect(cost((b) => b.tex("tex", { coord: coord(b) }))).toBe(movable ? 2 : 0));

  test("are loaded again one at a time, with the same indices", () => {
    const indices = {
      base: 3,
      destType: "float32",
      io: { location: "VARYING_SLOT_VAR5", slots: 2, flags: ["mediump"] },
    };
    const shader = hoistFromBranch((b) => {
      const def = b.loadInterpolatedInput(b.loadBarycentricCentroid({ interpMode: "noperspective" }), 0, {
        ...indices,
        component: 1,
        numComponents: 3,
      });
      b.tex("tex", { coord: b.mov(b.vec2({ def, component: 2 }, b.float(0.5))) });
    });
    const [load, constant] = find(shader, "strict_wqm_coord_amd")[0].srcs[0].def.srcs.map(({ def }) => def);
    expect(load.indices).toEqual({ ...indices, component: 3 });
    expect([load.numComponents, load.srcs[0].def.op, load.srcs[0].def.indices.interpMode]).toEqual([
      1,
      "load_barycentric_centroid",
      "noperspective",
    ]);
    expect(constant.values).toEqual([0x3f000000]);
  });
});

describe("texture instructions", () => {
  const access =
    (op, width, params, srcs = () => ({})) =>
    (b) =>
      b.tex(op, { coord: input(b, width), ...srcs(b) }, params);
  const leading = (b) => ({ offset: b.int([1, 1]), bias: 1, comparator: 0.5 });

  test.each([
    ["1D", 1, access("tex", 1, { dim: "1D" })],
    ["3D", 3, access("tex", 3, { dim: "3D" })],
    ["external", 2, access("tex", 2, { dim: "External" })],
    ["rectangle", 0, access("tex", 2, { dim: "Rect" })],
    ["a 2D array", 3, access("tex", 3, { isArray: true })],
    ["a cube", 3, access("tex", 3, { dim: "Cube" })],
    ["a cube array", 3, access("tex", 4, { dim: "Cube", isArray: true })],
    ["lod of a cube array", 3, access("lod", 3, { dim: "Cube", isArray: true })],
    ["a lowered cube", 0, access("tex", 3, { dim: "Cube", isArray: true, loweredCube: true })],
    ["offset, bias and comparator", 5, access("txb", 2, {}, leading)],
    ["tg4", 0, access("tg4", 2, { implicitLod: true })],
    ["min_lod", 0, access("tex", 2, {}, () => ({ min_lod: 1 }))],
    ["a projector", 0, access("tex", 2, {}, () => ({ projector: 2 }))],
    ["backend1", 0, access("tex", 2, {}, (b) => ({ backend1: input(b) }))],
  ])("%s takes %i registers", (_, registers, body) => expect(cost(body)).toBe(registers));

  test("stay where they are, with new sources", () => {
    const shader = hoistFromBranch(access("txb", 2, {}, leading));
    const [tex] = find(shader, "txb");
    expect(tex.block.list.owner.kind).toBe("if");
    expect(tex.srcs.map(({ kind }) => kind).sort()).toEqual(["backend1", "backend2", "bias", "comparator"]);
    expect(texSrc(tex, "backend1").def.indices.base).toBe(12);
    expect(texSrc(tex, "backend2").def.values).toEqual([1, 1]);
  });

  test("are lowered at the hoist point", () => {
    const shader = hoistFromBranch(access("tex", 3, { isArray: true }), { lowerArrayLayerRoundEven: true });
    expect(opsOf(shader, /fround|wqm|^tex/)).toEqual(["fround_even", "strict_wqm_coord_amd", "tex"]);
  });
});

describe("derivatives", () => {
  test.each(["ddx", "ddy", "ddx_fine", "ddy_fine", "ddx_coarse", "ddy_coarse"])("%s moves to the hoist point", (op) => {
    const shader = hoistFromBranch((b) => sink(b, b.intrinsic(op, [input(b, 3)])));
    expect(find(shader, op).map(({ block }) => block.list.owner.kind)).toEqual(["function"]);
    expect(find(shader, "store_ssbo")[0].srcs[0].def.op).toBe(op);
    expect(shader.info.wqmVgprs).toBe(3);
  });

  test("one of a computed value stays", () => expect(cost((b) => b.ddx(b.ddx(b.fneg(input(b)))))).toBe(0));
});

describe("the budget", () => {
  test("is 64 by default", () => expect(cost((b) => Array.from({ length: 40 }, () => sample(b)))).toBe(64));

  test("lets a later, cheaper one fit", () => {
    const shader = hoistFromBranch((b) => [b.ddx(input(b, 3)), b.ddy(input(b, 3)), sample(b)], { maxWqmVgprs: 5 });
    expect(opsOf(shader, /^dd|wqm/)).toEqual(["ddx", "strict_wqm_coord_amd", "ddy"]);
  });

  test("is recorded in the text, and a later run starts from it", () => {
    const text = print(hoistFromBranch((b) => [sample(b), sample(b)], { maxWqmVgprs: 2 }));
    expect(text).toContain("wqm_vgprs: 2");
    expect(applyPass(pass, parse(text), { ...OPTIONS, maxWqmVgprs: 3 })).toBe(false);
    expect(applyPass(pass, parse(text), { ...OPTIONS, maxWqmVgprs: 4 })).toBe(true);
  });
});

test.each([
  ["a sample", sample],
  ["a derivative", (b) => b.ddx(input(b, 4))],
])("%s with half of its quad gone becomes defined", (_, value) => {
  const before = build("fragment", (b) => {
    b.terminateIf(divergent(b));
    b.storeOutput(value(b), 0, { io: { location: "FRAG_RESULT_DATA0", slots: 1 } });
  });
  const after = clone(before);
  applyPass(pass, after, OPTIONS);
  const secondPixel = (shader) => run(shader, { size: [2, 2] }).outputs["0"][1];
  expect(secondPixel(before)).toEqual([null, null, null, null]);
  expect(secondPixel(after)).toEqual(new Array(4).fill(expect.any(Number)));
});
