import { checkCompileOptions, compile, link, listPasses, resolvePass, shaderStats, spirvToWgsl } from "@nir/compiler";
import { definePass, PassRunner } from "@nir/core";
import { compileGlsl } from "@nir/shaders";
import { describe, expect, test } from "vitest";
import { errorOf, example } from "./support.js";

const frag = example("lit.frag");
const vert = example("lit.vert");

test("each format comes out as its own type", () => {
  expect(compile(frag)).toMatchObject({ format: "nir", output: expect.stringMatching(/^shader:/), warnings: [] });
  expect(compile(frag, { to: "spirv" }).output).toBeInstanceOf(Uint8Array);
  expect(compile(vert, { to: "wgsl" })).toMatchObject({ output: expect.stringContaining("@vertex"), reflection: {} });
});

test("spirvToWgsl gives what compile does, and optimises unless told not to", () => {
  const { output, reflection } = compile(vert, { optimize: true, to: "wgsl" });
  expect(spirvToWgsl(vert)).toMatchObject({ output, reflection });
  expect(spirvToWgsl(vert, { optimize: false }).output).toBe(compile(vert, { to: "wgsl" }).output);
  expect(errorOf(() => spirvToWgsl(vert, { passes: [] })).kind).toBe("usage");
});

test("optimising leaves one function and fewer instructions", () => {
  const [before, after] = [false, true].map((optimize) => shaderStats(compile(frag, { optimize }).shaders));
  expect(after.functions).toBe(1);
  expect(after.tex).toBe(before.tex);
  expect(after.instructions).toBeLessThan(before.instructions);
});

test("passes run after the pipelines, in the order given, through the runner", () => {
  const names = [];
  const runner = new PassRunner({ beforePass: (name) => names.push(name) });
  const mine = definePass({ name: "mine", summary: "", run: () => false });
  compile(frag, {
    passes: [mine, "opt-intrinsics:optimizeSampleMaskIn", ["amd-lower-tex", { gfxLevel: 9 }]],
    optimize: true,
    runner,
  });
  expect(names.length).toBeGreaterThan(3);
  expect(names.slice(-3)).toEqual(["mine", "opt-intrinsics", "amd-lower-tex"]);
});

test("every pass has a name of its own and a summary", () => {
  const passes = listPasses();
  expect(new Set(passes.map(({ name }) => name)).size).toBe(passes.length);
  for (const { name, summary } of passes) expect(`${name} ${summary}`).toMatch(/^[a-z\d-]+ \S/);
});

describe("a pass's options", () => {
  test("are read by their declared types, with defaults for the rest", () => {
    expect(resolvePass("amd-lower-tex:gfxLevel=10.3, fixDerivsInDivergentCf,maxWqmVgprs=0x10")[1]).toEqual({
      gfxLevel: 10.3,
      lowerArrayLayerRoundEven: false,
      fixDerivsInDivergentCf: true,
      maxWqmVgprs: 16,
    });
  });

  test("are all on in the preset, unless turned off", () => {
    expect(resolvePass("preset-amd:noAddDivergence=false")[1]).toMatchObject({
      gfxLevel: 10.3,
      fixDerivsInDivergentCf: true,
      noAddDivergence: false,
    });
  });

  test.each([
    ["amd-lower-tex", "required"],
    ["amd-lower-tex:gfxLevel", "needs a value"],
    ["amd-lower-tex:gfxLevel=navi", "one of 6"],
    ["amd-lower-tex:gfxLevel=9,gfxLevel=10", "twice"],
    ["amd-lower-tex:gfxLevel=9,maxWqmVgprs=-1", "at least 0"],
    ["amd-lower-tex:gfxLevel=9,maxWqmVgprs=1.5", "whole number"],
    ["opt-tex-skip-helpers:noAddDivergence=yes", "true or false"],
    ["opt-tex-skip-helpers:noAddDivergance", 'did you mean "noAddDivergence"'],
    ["opt-phi-to-bool:__proto__=1", "no option"],
    ["nir_opt_intrinsics", 'did you mean "opt-intrinsics"'],
    ["skip-helpers", 'did you mean "opt-tex-skip-helpers"'],
    ["opt-dce,opt-cse", "each pass separately"],
    ["amd-lower-tex gfxLevel=9", "follow a colon"],
    [() => true, "not a function"],
  ])("%s is refused", (request, message) => {
    expect(errorOf(() => resolvePass(request))).toMatchObject({
      kind: "usage",
      message: expect.stringContaining(message),
    });
  });
});

test.each([
  [{ optimise: true }, 'did you mean "optimize"'],
  [{ optimize: "yes" }, 'true, false or "size"'],
  [{ to: "spv" }, '"spirv"'],
  [{ passes: "opt-intrinsics" }, "an array"],
  [{ preset: "AMD" }, 'did you mean "amd"'],
  [{ preset: "amd,gfxLevel=9" }, "follow a colon"],
  [{ spec: new Map() }, "plain object"],
  [{ dump: 0 }, "from 1"],
  [null, "must be an object"],
])("the options %j are wrong usage", (options, message) => {
  expect(errorOf(() => compile(frag, options))).toMatchObject({
    kind: "usage",
    message: expect.stringContaining(message),
  });
});

test("the writers' options can be checked without an input", () => {
  checkCompileOptions({ targetEnv: "vulkan1.2", bindingMap: { "0.1": { group: 1, binding: 2 } } });
  for (const options of [{ targetEnv: "vulkan9" }, { bindingMap: { "0:1": {} } }])
    expect(errorOf(() => checkCompileOptions(options)).kind).toBe("usage");
});

describe("specialisation constants", () => {
  const shader = compileGlsl(
    `#version 450
    layout(constant_id = 0) const int count = 1;
    layout(constant_id = 1) const float scale = 1.0;
    layout(constant_id = 2) const bool on = false;
    layout(binding = 0) buffer B { int i; float f; };
    void main() { i = count; if (on) f = scale; }`,
    "comp",
  );

  test("are frozen as their own types, and only when set", () => {
    const { output, shaders } = compile(shader, { spec: { 0: -2, 1: 3 }, optimize: true });
    expect(output).toContain("0xfffffffe");
    expect(output).toContain("0x40400000");
    expect(shaders[0].specConstants.map(({ id }) => id)).toEqual([2]);
  });

  test.each([[{ 0: 1.5 }], [{ 0: 2 ** 31 }], [{ 0: true }], [{ 1: "1" }], [{ 2: 2 }]])("refuse %j", (spec) => {
    expect(errorOf(() => compile(shader, { spec })).kind).toBe("usage");
  });

  test("that the shader lacks get a warning", () => {
    expect(compile(shader, { spec: { 9: 1 } }).warnings).toEqual([expect.stringContaining("id 9")]);
  });
});

describe("link", () => {
  test("takes each stage from a module that holds both", () => {
    const module = compile(compile(vert).output + compile(frag).output, { dump: "all", to: "spirv" }).output;
    const { producer, consumer } = link(module, module, { optimize: true });
    expect([...producer.shaders, ...consumer.shaders].map(({ stage }) => stage)).toEqual(["vertex", "fragment"]);
    expect(producer.output).not.toContain("atan");
    expect(producer.warnings).toEqual([expect.stringContaining("only the entry point")]);
  });

  test.each([
    [{ consumer: { optimize: true } }, "for both stages"],
    [{ producer: { filename: "a" } }, 'did you mean "fileName"'],
    [{ producer: "main" }, "must be an object"],
    [null, "must be an object"],
  ])("refuses %j", (options, message) => {
    expect(() => link(vert, frag, options)).toThrow(message);
  });

  test("takes an option that a stage leaves undefined from those for both", () => {
    const { producer, consumer } = link(vert, frag, {
      to: "spirv",
      producer: { to: undefined },
      consumer: { to: "nir" },
    });
    expect([producer.format, consumer.format]).toEqual(["spirv", "nir"]);
  });

  test("names the input that is at fault", () => {
    expect(errorOf(() => link(vert, "junk", { consumer: { fileName: "b.frag" } })).message).toMatch(/^b.frag:1:1: /);
    expect(errorOf(() => link(vert, example("histogram.comp"))).message).toContain("do not follow each other");
  });
});
