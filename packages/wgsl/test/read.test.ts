import { compile, readShaders, runPasses } from "@nir/compiler";
import { parse, print, validate } from "@nir/core";
import { run } from "@nir/interp";
import { wgslPrograms } from "@nir/shaders";
import { readWgsl } from "@nir/wgsl";
import { reflectWgsl, validateWgsl } from "@nir/wgsl-source";
import { describe, expect, test } from "vitest";

const DATA = "@group(0) @binding(0) var<storage, read_write> d: array<i32>;";
const kernel = (body, declarations = "") =>
  `${DATA} ${declarations} @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) lane: u32) { ${body} }`;
const MIN = -(2 ** 31);

/** Our WGSL, which must be valid. */
function optimized(source, options = {}) {
  const { output } = compile(source, { from: "wgsl", optimize: true, to: "wgsl", ...options });
  expect(validateWgsl(output)).toEqual([]);
  return output;
}

/** The buffer afterwards, on which the shader as read, optimised, and written in each format must agree. */
function results(source, words, spec = {}) {
  const read = readWgsl(source).shaders[0];
  const forms = [read, parse(print(read)), readWgsl(optimized(source)).shaders[0]];
  const spirv = compile(source, { from: "wgsl", optimize: true, to: "spirv" });
  forms.push(spirv.shaders[0]);
  if (Object.keys(spec).length === 0) forms.push(readShaders(spirv.output)[0]);
  const [first, ...others] = forms.map((shader) => {
    validate(shader);
    return run(shader, { buffers: { "0.0": { i32: words } }, spec }).buffers["0.0"].u32.map((word) => word | 0);
  });
  for (const other of others) expect(other).toEqual(first);
  return first;
}

describe("what SPIR-V leaves undefined has WGSL's result", () => {
  test.each([
    ["d[0] / d[1]", [7, 0], 7],
    ["d[0] / d[1]", [MIN, -1], MIN],
    ["d[0] % d[1]", [7, 0], 0],
    ["d[0] % d[1]", [-7, 2], -1],
    ["i32(u32(d[0]) / u32(d[1]))", [7, 0], 7],
    ["d[0] << u32(d[1])", [3, 33], 6],
    ["extractBits(d[0], u32(d[1]), 9)", [MIN, 28], -8],
    ["i32(f32(d[0]) * -1e12)", [1, 0], MIN],
    ["i32(u32(f32(d[0])))", [-5, 0], 0],
    ["array(d[0], 5)[d[1]]", [1, 100], 5],
    ["vec2(d[0], 5)[d[1]]", [1, 100], 5],
    ["d[d[0]]", [100, 4], 4],
  ])("%s of %j", (expression, words, expected) => {
    expect(results(kernel(`d[0] = ${expression};`), words)[0]).toBe(expected);
  });

  test("variables start at zero, each time that they are declared", () => {
    const body = "for (var i = 0; i < d[1]; i++) { var a: array<i32, 2>; a[i] += 1; d[0] += a[0] + a[1] + p + w[i]; }";
    expect(results(kernel(body, "var<private> p: i32; var<workgroup> w: array<i32, 2>;"), [0, 2])).toEqual([2, 2]);
  });

  test("a discarded lane goes on as a helper", () => {
    const source = `@fragment fn main(@location(0) x: f32) -> @location(0) vec4f {
      if x < 0 { discard; } return vec4f(dpdx(x)); }`;
    expect(compile(source, { from: "wgsl" }).output).toContain("@demote");
    expect(optimized(source)).toMatch(/discard;[\s\S]*dpdx/);
  });
});

test.each(wgslPrograms())("$name gives the same in every form", ({ code }) => {
  const words = Array.from({ length: 64 }, (_, index) => index);
  expect(results(code, words)).not.toEqual(words);
});

test("WGSL to WGSL adds no guard that WGSL has itself", () => {
  const body =
    "d[d[0]] = d[1] / d[2] + (d[3] << u32(d[4])) + i32(bitcast<f32>(d[5])) + w[d[6]] + i32(lane % u32(d[7]));";
  const output = optimized(kernel(body, "var<workgroup> w: array<i32, 4>;"));
  expect(output).not.toMatch(/select|min\(|max\(|clamp|arrayLength|31|Barrier|array<i32, 4>\(/);
});

test.each([
  ["let zero = 0; d[0] = d[1] / zero;", [3, 3]],
  ["let far = 40u; d[0] = d[1] << far;", [768, 3]],
  ["let far = 9; var a = array(d[0], d[1]); d[0] = a[far];", [3, 3]],
  ["let big = 2147483647; d[0] = big + 1;", [MIN, 3]],
  ["let low = 5; d[0] = clamp(d[1], low, 2);", [2, 3]],
  ["let big = 3e38f; d[0] = i32(big * big > 0);", [1, 3]],
])("a run-time value does not become a constant that WGSL refuses: %s", (body, expected) => {
  expect(results(kernel(body), [0, 3])).toEqual(expected);
});

describe("the host sees the same module", () => {
  const source = `
    @group(1) @binding(3) var<uniform> dead: vec4f;
    @group(1) @binding(4) var picture: texture_depth_2d;
    @group(1) @binding(5) var compare: sampler_comparison;
    @group(2) @binding(0) var<storage, read_write> neverWritten: u32;
    @group(3) @binding(0) var<uniform> neverUsed: f32;
    override gain: f32;
    @id(9) override bias = 0.5;
    override twice = gain * 2;
    @vertex fn größe(@location(2) unread: vec2u) -> @builtin(position) vec4f { _ = dead; return vec4f(twice); }
    @fragment fn shade() -> @location(0) vec4f {
      if false { return vec4f(textureSampleCompareLevel(picture, compare, vec2f(), bias) + f32(neverWritten)); }
      return vec4f();
    }`;
  const view = (code) =>
    reflectWgsl(code).entryPoints.map(({ name, inputs }) => {
      const { bindGroups, overrides } = reflectWgsl(code, { entryPoint: name });
      return { name, bindGroups, overrides, locations: inputs.map(({ location }) => location) };
    });

  test.each([false, true])("with minify %s", (minify) => {
    expect(view(optimized(source, { minify }))).toEqual(view(source));
  });
});

test("an override follows those that it is derived from, unless it is set", () => {
  const source = kernel(
    "w[b - 1] = b; d[0] = w[b - 1];",
    "override a = 2; override b = a * 3; var<workgroup> w: array<i32, b>;",
  );
  expect([{}, { a: 1 }, { b: 7 }].map((spec) => results(source, [0], spec)[0])).toEqual([6, 3, 7]);
  expect(optimized(source, { spec: { a: 5 } })).not.toMatch(/override a\b/);
});

test("control flow stays uniform where the optimiser sees that it could be otherwise", () => {
  const body = `w = d[lane]; if workgroupUniformLoad(&w) > 0 { workgroupBarrier(); d[1] = 1; }
    var x = i32(lane); d[x] = 2; x = u; for (; x < 4; x++) { storageBarrier(); }`;
  const output = optimized(kernel(body, "var<workgroup> w: i32; @group(0) @binding(1) var<uniform> u: i32;"));
  expect(output.match(/workgroupUniformLoad|workgroupBarrier/g)).toEqual(["workgroupUniformLoad", "workgroupBarrier"]);
});

test("a filtered derivative in non-uniform control flow is still accepted", () => {
  optimized(`@fragment fn main(@location(0) x: f32) -> @location(0) vec4f {
    @diagnostic(off, derivative_uniformity) if x > 0 { return vec4f(dpdx(x)); } return vec4f(); }`);
});

test("names, functions and lines are kept", () => {
  const source = `${DATA}\nfn twice(x: i32) -> i32 {\n  return x * 2;\n}\n@compute @workgroup_size(1) fn go() { d[0] = twice(d[1]); }`;
  const [shader] = readWgsl(source, { file: "a.wgsl" }).shaders;
  expect(shader.functions.map(({ name }) => name).sort()).toEqual(["go", "twice"]);
  expect(print(shader)).toMatch(/origin "a\.wgsl":3:3\n.*imul/);
});

test("a byte-order mark and CRLF change nothing", () => {
  const { code } = wgslPrograms()[0];
  expect(optimized(`\ufeff${code.replaceAll("\n", "\r\n")}`)).toBe(optimized(code));
});

test("every error is reported with its line, and warnings are passed on", () => {
  expect(() => readWgsl("fn f() {\n  one();\n  two();\n}", { file: "a.wgsl" })).toThrow(
    /a\.wgsl:2:3[\s\S]*one\(\);[\s\S]*3:3/,
  );
  const source = `diagnostic(warning, derivative_uniformity);
    @fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }`;
  expect(readWgsl(source).warnings).toHaveLength(1);
});

test.each(["amd", "scalar"])("the preset %s keeps an index in range", (preset) => {
  const shaders = readShaders(kernel("var a = array(1, 2, 3, 4, 5, d[1]); d[0] = a[d[0]];"), { from: "wgsl" });
  runPasses(shaders, { preset });
  expect(run(shaders[0], { buffers: { "0.0": { u32: [99, 7] } } }).buffers["0.0"].u32).toEqual([7, 7]);
});

test("types may nest as deep as the source has them", () => {
  const type = `${"array<".repeat(20)}i32${", 1>".repeat(20)}`;
  expect(
    optimized(
      kernel("deep = Deep();", `alias Deep = ${type}; @group(0) @binding(1) var<storage, read_write> deep: Deep;`),
    ),
  ).toContain(type);
});

test("an element of a padded array is assigned to and from its struct elsewhere", () => {
  const source = `struct Item { @align(16) n: i32 } struct Data { first: Item, rest: array<Item> }
    @group(0) @binding(0) var<storage, read_write> d: Data;
    @compute @workgroup_size(1) fn main() { d.rest[1] = d.first; d.first = d.rest[0]; }`;
  const words = Array.from({ length: 12 }, (_, index) => index + 1);
  expect(results(source, words)).toEqual([5, 2, 3, 4, 5, 6, 7, 8, 1, 10, 11, 12]);
});

describe("ifs that nest deeper than WGSL's output may", () => {
  const each = (count, text, between = " ") => Array.from({ length: count }, (_, i) => text(i)).join(between);
  test.each([
    [
      "a chain in a loop",
      `var sum = 0;
      for (var j = 1; j < 5; j++) {
        ${each(100, (i) => `if d[j] <= ${i} { sum += ${i}; d[5]++; ${i === 70 ? "continue;" : ""} }`, " else ")} else { break; }
        sum *= 2;
      }
      d[0] = sum;`,
      [0, 3, 70, 95, 200, 0],
      [342, 3, 70, 95, 200, 3],
    ],
    [
      "early breaks",
      `switch d[0] { default: { ${each(90, (i) => `if d[1] == ${i} { break; } d[2]++;`)} } }`,
      [0, 81, 0],
      [0, 81, 81],
    ],
    [
      "code after each inner if",
      `${each(63, (i) => `if d[1] > ${i} { let x${i} = d[0]; d[0]++;`)} ${each(63, (i) => `d[2] = d[2] * 2 + x${62 - i}; d[2] %= 1000; }`)}`,
      [0, 40, 0],
      [40, 40, Array.from({ length: 40 }).reduce((sum, _, i) => (sum * 2 + 39 - i) % 1000, 0)],
    ],
  ])("%s", (_, body, words, expected) => {
    expect(results(kernel(body), words)).toEqual(expected);
  });
});

test.each([
  ["override a = 2; @id(7) override b = a * 2;", "d[0] = b;", /--spec 7=VALUE/, { 7: 5 }],
  ["override a = 2; var<workgroup> w: array<i32, abs(a)>;", "d[0] = w[d[1]];", /iabs; choose .* spec/, { a: 5 }],
])("what SPIR-V cannot specialise is refused with a way out that works: %s", (declarations, body, message, spec) => {
  expect(() => compile(kernel(body, declarations), { to: "spirv" })).toThrow(message);
  expect(compile(kernel(body, declarations), { to: "spirv", spec }).format).toBe("spirv");
});

test("a subgroup size is refused for SPIR-V with the value to give the pipeline", () => {
  const source =
    "enable subgroups, subgroup_size_control; @compute @workgroup_size(32) @subgroup_size(16) fn main() {}";
  expect(() => compile(source, { to: "spirv" })).toThrow(/remove @subgroup_size.*requiredSubgroupSize of 16/);
});
