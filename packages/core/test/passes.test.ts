import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { outline } from "./outline.js";
import { build, thrown } from "./shaders.js";

const { definePass, instrs, PassRunner, resolveOptions, rewriteAlu } = nir;

const BODY = "%a = @load_subgroup_id; %d = isub %a, %a [nsw relaxed_precision]; @store_shared (%d, %a)";
const expand = definePass({
  name: "expand",
  summary: "Subtracts by adding",
  run: (shader) => rewriteAlu(shader, (b, alu) => alu.op === "isub" && b.iadd(alu.srcs[0], b.ineg(alu.srcs[1]))),
});

test("a rewrite replaces uses, and hands on the name and the flags but for those about wrapping", () => {
  const { shader, v } = build(BODY);
  expect([expand.run(shader), expand.run(shader)]).toEqual([true, false]);
  nir.validate(shader);
  const { op, name, flags } = v.store_shared.srcs[0].def;
  expect([op, name, flags, v.d.removed]).toEqual(["iadd", "d", nir.Flag.relaxedPrecision, true]);
});

test("a walk survives removals and new control flow, and does not visit what it inserts", () => {
  const { shader, v } = build("%a = @elect; %b = inot %a; %c = inot %a; %d = inot %a");
  const visited = [];
  rewriteAlu(shader, (b, alu) => {
    visited.push(alu.name);
    nir.removeInstr(v.c);
    b.if(v.a, () => void b.inot(v.a));
  });
  expect(visited).toEqual(["b", "d"]);
  nir.validate(shader);
});

describe("the runner", () => {
  test("times, dumps and reports each run", () => {
    const events = [];
    const runner = new PassRunner({
      time: true,
      dump: { after: "all", write: (name, text) => events.push(`dump ${name} ${text.includes("ineg")}`) },
      beforePass: (name) => events.push(`before ${name}`),
      afterPass: ({ changed }) => events.push(`after ${changed}`),
    });
    const { shader } = build(BODY);
    expect([runner.run(expand, shader), runner.run(expand, shader)]).toEqual([true, false]);
    expect(events).toEqual(["before expand", "dump expand true", "after true", "before expand", "after false"]);
    expect(runner.timings.get("expand")).toMatchObject({ runs: 2, changes: 1 });
  });

  test.each([
    [
      (shader) => !nir.removeInstr(instrs(shader)[0]),
      "internal",
      /the pass bad left invalid IR.*a source has been removed/s,
    ],
    [(shader) => shader.nothing.here, "internal", /the pass bad failed/],
    [(shader) => new nir.Builder(shader).alu("nope", []), "usage", /^there is no ALU opcode/],
  ])("blames pass %#", (run, kind, message) => {
    const error = thrown(() =>
      new PassRunner({ validate: true }).run(definePass({ name: "bad", run }), build(BODY).shader),
    );
    expect([error.kind, error.message]).toEqual([kind, expect.stringMatching(message)]);
  });

  test("links a one-shader pass by running it on both, and will not run a two-shader pass on one", () => {
    const pair = [build(BODY).shader, build(BODY).shader];
    expect(new PassRunner().link(expand, ...pair)).toBe(true);
    expect(pair.map((shader) => expand.run(shader))).toEqual([false, false]);
    expect(() => new PassRunner().run(definePass({ name: "pair", link: () => true }), pair[0])).toThrow(/needs a link/);
  });

  test("names a second copy of core, an old one, and what is no shader", () => {
    const { shader } = build(BODY);
    expect(() => new PassRunner().run(expand, { ...shader, core: { version: "0.1.0" } })).toThrow(/two copies/);
    expect(() => nir.requireCore(shader, "my-pass", "10.0.0")).toThrow(/my-pass needs @nir\/core 10.0.0 or later/);
    expect(() => nir.print("shader: compute")).toThrow(/needs a Shader/);
  });
});

describe("options", () => {
  const pass = {
    name: "p",
    options: {
      fast: { type: "boolean", default: true },
      budget: { type: "integer", default: 8, min: 0, max: 64 },
      level: { type: "choice", values: [9, 10.3] },
    },
  };

  test("defaults fill in what is absent, but not what is false or zero", () => {
    expect(resolveOptions(pass, { level: 9, fast: undefined })).toEqual({ fast: true, budget: 8, level: 9 });
    expect(resolveOptions(pass, { level: 9, fast: false, budget: 0 })).toEqual({ fast: false, budget: 0, level: 9 });
  });

  test.each([
    [undefined, "one of 9, 10.3, and is required"],
    ["fast", "must be an object"],
    [{ level: "9" }, 'not "9"'],
    [{ level: 9, budgit: 1 }, 'no option "budgit"; did you mean "budget"?'],
    [{ level: 9, constructor: 1 }, 'no option "constructor"'],
    [{ level: 9, budget: 65 }, "at least 0, at most 64, not 65"],
    [{ level: 9, budget: 1.5 }, "a whole number"],
    [{ level: 9, fast: 1 }, "true or false, not 1"],
  ])("%j is a usage error", (given, message) => {
    const error = thrown(() => resolveOptions(pass, given));
    expect([error.kind, error.message]).toEqual(["usage", expect.stringContaining(message)]);
  });
});

describe("a registered intrinsic", () => {
  const declaration = {
    srcs: [{ bitSize: 32 }],
    result: { like: 0 },
    indices: ["laneMask", "base"],
    canEliminate: true,
  };
  nir.registerIndex("laneMask", "number", 1);
  const info = nir.registerIntrinsic("test_permute", declaration);

  test("is built, parsed, printed and analysed like a built-in one", () => {
    const { shader, fn, v } = build("%a = load_const (1, 2); %x = @test_permute (%a) (lane_mask=5)");
    const built = new nir.Builder(shader).intrinsic(info, [v.x]);
    expect([v.x.indices, built.indices, built.numComponents]).toEqual([
      { laneMask: 5, base: 0 },
      { laneMask: 1, base: 0 },
      2,
    ]);
    expect([nir.canEliminate(v.x), nir.canReorder(v.x), nir.divergence(fn).isDivergent(v.x)]).toEqual([
      true,
      false,
      true,
    ]);
    expect(outline(nir.parse(nir.print(shader)))).toEqual(outline(shader));
  });

  test("is validated", () => {
    expect(() => build("%a = @elect; %x = @test_permute (%a)")).toThrow("source 0 must be 32x1, not 1x1");
  });

  test("may be declared again only in the same way", () => {
    expect(nir.registerIntrinsic("test_permute", declaration)).toBe(info);
    expect(() => nir.registerIntrinsic("test_permute", { srcs: [] })).toThrow(/already declared/);
    expect(() => nir.registerIntrinsic("barrier", { srcs: [] })).toThrow(/already declared/);
    expect(() => nir.registerIntrinsic("two words", { srcs: [] })).toThrow(/cannot name/);
    expect(() => nir.registerIntrinsic("test_other", { srcs: [], indices: ["unheardOf"] })).toThrow(/registerIndex/);
  });
});

test("equal instructions hash alike, whatever the order of commutative sources", () => {
  const { v } = build(`%a = @load_sample_pos; %b = @load_point_coord; %p = fadd %a, %b; %q = fadd %b, %a
    %r = fsub %a, %b; %s = fsub %b, %a; %t = fadd %a.yx, %b; %u = load_const (0.0); %w = load_const (-0.0)`);
  expect([nir.instrsEqual(v.p, v.q), nir.hashInstr(v.p) === nir.hashInstr(v.q)]).toEqual([true, true]);
  expect([nir.instrsEqual(v.r, v.s), nir.instrsEqual(v.p, v.t), nir.instrsEqual(v.u, v.w)]).toEqual([
    false,
    false,
    false,
  ]);
});

test("a runner refuses a misspelt option rather than ignore it", () => {
  expect(() => new PassRunner({ validated: true })).toThrow('did you mean "validate"?');
});
