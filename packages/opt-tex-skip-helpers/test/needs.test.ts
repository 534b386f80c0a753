import {
  arrayType,
  createFunction,
  createVariable,
  divergence,
  imageType,
  intrinsicInfo,
  intrinsicOps,
  parse,
  print,
  registerIntrinsic,
  scalarType,
} from "@nir/core";
import pass, { neededByHelpers, optTexSkipHelpers } from "@nir/opt-tex-skip-helpers";
import { applyPass, build, find } from "@nir-tools/pass-tests";
import { describe, expect, test } from "vitest";

const FLOAT = scalarType("float");
const io = (index, slots = 1) => ({ io: { location: `FRAG_RESULT_DATA${index}`, slots } });
const uv = (b) => b.loadPointCoord();
const pair = (b, x) => b.vec2(x, x);
const positive = (b, x) => b.flt(0, x);

function declare(b, mode, type, fields) {
  const variable = createVariable(mode, type, "v", fields);
  (mode === "function_temp" ? b.fn.locals : b.shader.variables).push(variable);
  return b.derefVar(variable);
}

/** Whether helpers need a texel, one component of which `use` gets. */
function isNeeded(use) {
  const shader = build("fragment", (b) => use(b, b.channel(b.tex("tex", { coord: uv(b) }), 0)));
  applyPass(pass, shader);
  return !find(shader, "tex")[0].params.skipHelpers;
}

function cases(...rows) {
  test.each(rows)("%s: %s", (_, needed, use) => expect(isNeeded(use)).toBe(needed));
}

describe("conditions", () => {
  cases(
    ["no use", false, () => {}],
    ["if", true, (b, x) => b.if(positive(b, x), () => {})],
    ["an if in a loop", true, (b, x) => b.loop([], (_, exits) => exits.breakIf(positive(b, x)))],
    ["terminate_if", true, (b, x) => b.terminateIf(positive(b, x))],
    ["demote_if", false, (b, x) => b.demoteIf(positive(b, x))],
    ["bcsel", false, (b, x) => b.storeOutput(b.bcsel(positive(b, x), x, x), 0, io(0))],
  );
});

describe("texture sources", () => {
  cases(
    ["the coordinate of tex", true, (b, x) => b.tex("tex", { coord: pair(b, x) })],
    ["the coordinate of txb", true, (b, x) => b.tex("txb", { coord: pair(b, x), bias: 1 })],
    ["the coordinate of lod", true, (b, x) => b.tex("lod", { coord: pair(b, x) })],
    ["the coordinate of tg4", false, (b, x) => b.tex("tg4", { coord: pair(b, x) })],
    [
      "the coordinate of tg4 with an implicit LOD",
      true,
      (b, x) => b.tex("tg4", { coord: pair(b, x) }, { implicitLod: true }),
    ],
    ["the coordinate of txf", false, (b, x) => b.tex("txf", { coord: pair(b, x), lod: 0 })],
    ["the projector of tex", true, (b, x) => b.tex("tex", { coord: uv(b), projector: x })],
    [
      "the coordinate, projector and level of txl",
      false,
      (b, x) => b.tex("txl", { coord: pair(b, x), projector: x, lod: x }),
    ],
    [
      "the coordinate and gradients of txd",
      false,
      (b, x) => b.tex("txd", { coord: pair(b, x), ddx: pair(b, x), ddy: pair(b, x) }),
    ],
    [
      "offset, bias, comparator and min_lod",
      false,
      (b, x) => b.tex("txb", { coord: uv(b), offset: pair(b, x), bias: x, comparator: x, min_lod: x }),
    ],
    ...["texture", "sampler"]
      .flatMap((side) => ["offset", "handle", "deref_intrinsic"].map((kind) => `${side}_${kind}`))
      .map((kind) => [kind, true, (b, x) => b.tex("txl", { coord: uv(b), lod: 0, [kind]: x })]),
    ["backend1", true, (b, x) => b.tex("txl", { backend1: pair(b, x), lod: 0 })],
    ["backend2", true, (b, x) => b.tex("txl", { backend1: uv(b), backend2: pair(b, x), lod: 0 })],
    [
      "an index in texture_deref",
      true,
      (b, x) =>
        b.tex("txs", {
          texture_deref: b.derefArray(declare(b, "uniform", arrayType(imageType("texture", "2D"), 2)), x),
          lod: 0,
        }),
    ],
    ["any source of a needed sample", true, (b, x) => b.ddx(b.tex("txl", { coord: uv(b), lod: x }))],
  );
});

describe("other lanes", () => {
  const unary = intrinsicOps().filter((op) => intrinsicInfo(op).readsOtherLanes && intrinsicInfo(op).srcs.length === 1);
  const registered = registerIntrinsic("swizzle_test", { srcs: [{}], result: { like: 0 }, readsOtherLanes: true });
  cases(
    ...unary.map((op) => [
      op,
      true,
      (b, x) => b.intrinsic(op, [intrinsicInfo(op).srcs[0].bitSize === 1 ? positive(b, x) : x]),
    ]),
    ["the lane of a shuffle", true, (b, x) => b.shuffle(b.int(1), x)],
    ["a back end's intrinsic", true, (b, x) => b.intrinsic(registered, [x])],
    [
      "through phis and round a loop",
      true,
      (b, x) =>
        b.loop([b.float(0), b.float(0)], ([first, second], exits) => {
          exits.breakIf(b.loadFrontFace(), []);
          b.ddx(first);
          return [second, x];
        }),
    ],
  );

  test("an opaque intrinsic", () => {
    const text = print(build("fragment", (b) => b.storeSsbo(b.tex("tex", { coord: uv(b) }), 0, 0)));
    expect(applyPass(pass, parse(text))).toBe(true);
    expect(applyPass(pass, parse(text.replace("@store_ssbo", "@mystery")))).toBe(false);
  });
});

describe("addresses", () => {
  const image = (b) => declare(b, "image", imageType("storage", "2D"));
  cases(
    ["a buffer index", true, (b, x) => b.loadUbo(x, 0)],
    ["a buffer offset", true, (b, x) => b.storeSsbo(b.int(1), 0, x)],
    ["a descriptor index", true, (b, x) => b.vulkanResourceIndex(x)],
    ["a global address", true, (b, x) => b.loadGlobal(b.u2u64(x))],
    ["a vertex index", true, (b, x) => b.loadInputVertex(x, 0)],
    ["an input's offset", true, (b, x) => b.loadInput(x)],
    ["a deref", true, (b, x) => b.loadDeref(b.derefArray(declare(b, "function_temp", arrayType(FLOAT, 2)), x))],
    [
      "an image",
      true,
      (b, x) => b.imageDerefSamples(b.derefArray(declare(b, "image", arrayType(imageType("storage", "2D"), 2)), x)),
    ],
    [
      "an image coordinate",
      false,
      (b, x) => b.imageDerefLoad(image(b), b.vec4(x, x, x, x), 0, 0, { numComponents: 4 }),
    ],
  );
});

describe("stored values", () => {
  const output = (b, index) => declare(b, "shader_out", FLOAT, { location: `FRAG_RESULT_DATA${index}` });
  const outputThen = (read) => (b, x) => {
    const deref = output(b, 0);
    b.storeDeref(deref, x);
    read(b, deref);
  };
  const loweredThen = (read) => (b, x) => {
    b.storeOutput(x, 1, io(0, 2));
    read(b);
  };
  cases(
    ["a local", true, (b, x) => b.storeDeref(declare(b, "function_temp", FLOAT), x)],
    ["a private variable", true, (b, x) => b.storeDeref(declare(b, "shader_temp", FLOAT), x)],
    ["scratch", true, (b, x) => b.storeScratch(x, 0)],
    ["a buffer", false, (b, x) => b.storeSsbo(x, 0, 0)],
    ["a buffer variable", false, (b, x) => b.storeDeref(declare(b, "ssbo", FLOAT), x)],
    ["an atomic on a buffer", false, (b, x) => b.ssboAtomic(0, 0, x)],
    ["an output", false, outputThen(() => {})],
    ["an output that is loaded", true, outputThen((b, deref) => b.loadDeref(deref))],
    [
      "an output that is copied from",
      true,
      outputThen((b, deref) => b.copyDeref(declare(b, "function_temp", FLOAT), deref)),
    ],
    [
      "an output that is copied to",
      false,
      outputThen((b, deref) => b.copyDeref(deref, declare(b, "function_temp", FLOAT))),
    ],
    ["an output, when another is loaded", false, outputThen((b) => b.loadDeref(output(b, 1)))],
    [
      "an output that is loaded through a cast",
      true,
      outputThen((b, deref) => b.loadDeref(b.derefCast(deref, "shader_out", FLOAT))),
    ],
    ["an output that is loaded by its location", true, outputThen((b) => b.loadOutput(0, io(0)))],
    ["a lowered output that is loaded", true, loweredThen((b) => b.loadOutput(0, io(1)))],
    ["a lowered output, when another is loaded", false, loweredThen((b) => b.loadOutput(0, io(2)))],
  );
});

describe("flags", () => {
  const flags = (shader) => find(shader, "txl").map((tex) => tex.params.skipHelpers);
  const fetch = (b, coord, params) => b.tex("txl", { coord, lod: 0 }, params);

  test("nothing else changes", () => {
    const shader = build("fragment", (b) => fetch(b, uv(b)));
    const before = print(shader);
    applyPass(pass, shader);
    expect(print(shader).replace(", skip_helpers", "")).toBe(before);
  });

  test("a flagged instruction that is needed loses the flag", () => {
    const shader = build("fragment", (b) => b.ddx(fetch(b, uv(b), { skipHelpers: true })));
    expect(applyPass(pass, shader)).toBe(true);
    expect(flags(shader)).toEqual([false]);
  });

  test("a flag makes a uniform result divergent, unless noAddDivergence forbids it", () => {
    const shader = build("fragment", (b) => [fetch(b, b.float([0, 0])), fetch(b, uv(b))]);
    const diverges = () => divergence(shader.entryPoint).isDivergent(find(shader, "txl")[0]);
    applyPass(pass, shader, { noAddDivergence: true });
    expect([flags(shader), diverges()]).toEqual([[false, true], false]);
    applyPass(pass, shader);
    expect([flags(shader), diverges()]).toEqual([[true, true], true]);
  });

  test("noAddDivergence sees that a result is uniform once a flag is cleared", () => {
    const shader = build("fragment", (b) => {
      const first = fetch(b, b.float([0, 0]), { skipHelpers: true });
      b.ddx(first);
      fetch(b, b.swizzle(first, [0, 1]));
    });
    applyPass(pass, shader, { noAddDivergence: true });
    expect(flags(shader)).toEqual([false, false]);
  });

  test("another stage is left alone", () =>
    expect(
      applyPass(
        pass,
        build("vertex", (b) => fetch(b, b.float([0, 0]))),
      ),
    ).toBe(false));

  test("a call is refused, with the shader as it was", () => {
    const shader = build("fragment", (b) => [fetch(b, uv(b)), b.call(createFunction(b.shader, "shade"))]);
    expect(() => optTexSkipHelpers(shader)).toThrow(/^opt-tex-skip-helpers needs .*: run inline-functions first/);
    expect(flags(shader)).toEqual([false]);
  });

  test("a wrong option is refused", () => {
    const shader = build("fragment", () => {});
    expect(() => optTexSkipHelpers(shader, { noAddDivergance: true })).toThrow(/did you mean "noAddDivergence"/);
    expect(() => optTexSkipHelpers(shader, { noAddDivergence: 1 })).toThrow(/true or false/);
  });
});

test("neededByHelpers tells one value from another", () => {
  const shader = build("fragment", (b) => b.tex("txb", { coord: uv(b), bias: 1 }));
  const isNeededValue = neededByHelpers(shader);
  expect(find(shader, "txb")[0].srcs.map(({ def }) => isNeededValue(def))).toEqual([true, false]);
});

test("a need travels down a chain of 50,000 instructions", () => {
  const chain = (b, x) => b.ddx(Array.from({ length: 50_000 }).reduce((value) => b.fneg(value), x));
  expect(isNeeded(chain)).toBe(true);
});
