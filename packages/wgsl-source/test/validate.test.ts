import { checkWgsl, evaluateOverrides, formatDiagnostics, validateWgsl, wgslLimits } from "@nir/wgsl-source";
import { describe, expect, test } from "vitest";

const messages = (source, options) => validateWgsl(source, options).map(({ message }) => message);
const notes = (source) => validateWgsl(source)[0].notes.map(({ message }) => message);
const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

describe("diagnostics", () => {
  test("each fault is reported once, in the order of the source, and nothing follows from it", () => {
    const source = `fn main() {
      let a = missing + 1;
      let b = a * 2;
      var c: f32 = true;
      if c { c = helper(1u); }
    }
    fn helper(x: f32) -> f32 { return x.y; }`;
    const found = validateWgsl(source).map(({ line, offset, length }) => [line, source.substr(offset, length)]);
    expect(found).toEqual([
      [2, "missing"],
      [4, "true"],
      [5, "c"],
      [5, "1u"],
      [7, "y"],
    ]);
  });

  test("parsing goes on after a faulty statement, loop header, member or missing brace", () => {
    const source = `fn a() {
      let x = ;
      for (var i = 0; i < ; i++) { }
      var i = 1
    }
    struct S { a: f32; b: f32 }
    fn b() { if true {
    fn c() { 1 = 2; }`;
    expect(validateWgsl(source).map(({ line }) => line)).toEqual([2, 3, 4, 6, 8, 8]);
  });

  test("a note names what was probably meant", () => {
    expect(notes("fn f(normal: vec3f) { _ = nromal; }")).toEqual(['did you mean "normal"?']);
    expect(notes("const a = normalise(vec2(1.0));")).toEqual(['did you mean "normalize"?']);
    expect(notes("struct S { color: f32 } const a = S().colour;")).toEqual(['did you mean "color"?']);
    expect(notes("@fragmnet fn f() {}")).toEqual(['did you mean "fragment"?']);
  });

  test("notes give the overloads that came close", () => {
    const [nearest] = notes("fn f(t: texture_2d<f32>) { _ = textureLoad(t, vec2(0)); }");
    expect(nearest).toMatch(
      /^there are too few arguments for textureLoad\(t: texture_2d<S>, coords: vec2<int>, level: int\)/,
    );
  });

  test("notes follow the path to what is not uniform, through calls", () => {
    const source = `var<private> count: i32;
fn wait() { workgroupBarrier(); }
fn load() -> i32 { return count; }
fn main() {
  let n = load();
  if n > 0 { wait(); }
}`;
    expect(formatDiagnostics(validateWgsl(source, { file: "a.wgsl" })).match(/^a.*/gm)).toEqual([
      "a.wgsl:2:13: error: workgroupBarrier must be called in uniform control flow",
      'a.wgsl:6:14: note: it is reached through this call of "wait"',
      "a.wgsl:6:6: note: control flow depends on this condition",
      'a.wgsl:5:7: note: that depends on "n", which gets its value here',
      'a.wgsl:5:11: note: the result of "load" may differ between invocations',
      'a.wgsl:3:27: note: "count" can be written, so reading it may give each invocation a different value',
    ]);
  });

  test("a warning leaves the module valid", () => {
    const { module, diagnostics } = checkWgsl("diagnostic(off, derivative_uniform); fn f() { return; _ = 1; }");
    expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning", "warning"]);
    expect(module).toBeDefined();
  });

  test.each([
    ["", "\n"],
    ["\ufeff", "\r\n"],
    ["", "\r"],
    ["", "\u2028"],
  ])("%j and %j change no line or column", (mark, lineBreak) => {
    const source = mark + ["const 𝑥 = é; // ü", "/* 漢字 */ const b = 𝑥𝑥;"].join(lineBreak);
    expect(validateWgsl(source)).toMatchObject([
      { line: 1, column: 12, offset: source.indexOf("é"), length: 1 },
      { line: 2, column: 20, offset: source.indexOf("𝑥𝑥"), length: 4 },
    ]);
  });

  test("text that was decoded wrongly, and what is no text, are named", () => {
    expect(notes([..."fn f() {}"].join("\0"))).toEqual([expect.stringContaining("UTF-16")]);
    expect(messages("const\u00a0a = 1;")).toEqual([expect.stringContaining("U+00A0")]);
    expect(() => validateWgsl(new Uint8Array(4))).toThrow(/TextDecoder/);
  });
});

test.each([
  ["shader-f16", "enable f16;"],
  ["f16", "enable f16;"],
  ["clip-distances", "enable clip_distances;"],
  ["subgroup_id", "requires subgroup_id;"],
  ["pointer_composite_access", "fn f(p: ptr<function, vec2f>) { p.x = 1; }"],
  ["unrestricted_pointer_parameters", "fn f(p: ptr<workgroup, f32>) {}"],
  [
    "unrestricted_pointer_parameters",
    "fn f(p: ptr<function, f32>) {} fn g() { var a = array(1.0); let p = &a[0]; f(p); }",
  ],
  ["uniform_buffer_standard_layout", "@group(0) @binding(0) var<uniform> a: array<f32, 4>;"],
  [
    "uniform_buffer_standard_layout",
    "struct I { a: f32 } struct S { i: I, b: f32 } @group(0) @binding(0) var<uniform> a: S;",
  ],
  ["readonly_and_readwrite_storage_textures", "alias T = texture_storage_2d<r32uint, read>;"],
  ["texture_formats_tier1", "alias T = texture_storage_2d<r8unorm, write>;"],
  ["packed_4x8_integer_dot_product", "const a = unpack4xU8(1);"],
  ["texture_and_sampler_let", "fn f(s: sampler) { let a = s; }"],
  ["swizzle_assignment", "fn f() { var v = vec3f(); v.xy = v.yx; }"],
  ["immediate_address_space", "var<immediate> a: f32;"],
])("only the feature %s allows %s", (feature, source) => {
  expect(messages(source)).toEqual([]);
  expect(messages(source, { features: new Set([feature, "timestamp-query"]) })).toEqual([]);
  expect(messages(source, { features: [] })).toHaveLength(1);
});

describe("pipelines", () => {
  const source = `override size: u32;
    @id(3) override divisor = 1;
    override half = size / 2;
    var<workgroup> tile: array<f32, half>;
    @compute @workgroup_size(size) fn main() { var a = 8; a /= divisor; tile[1] = 0; }
    @fragment fn other() {}`;

  test.each([
    [{}, []],
    [{ entryPoint: "other" }, []],
    [{ constants: { size: 4 } }, []],
    [{ constants: {} }, ['"size" has no default']],
    [{ entryPoint: "mian" }, ['no entry point "mian"']],
    [{ constants: { size: 4, sise: 1 } }, ['no override for the constant "sise"']],
    [{ constants: { size: 4, divisor: 2 } }, ['must be "3"']],
    [{ constants: { size: 4, 3: 0 } }, ["division by zero"]],
    [{ constants: { size: -1 } }, ["no value of u32"]],
    [{ constants: { size: 2 } }, ["out of the range 0 to 0"]],
    [{ constants: { size: 0 } }, ["size must be positive", "@workgroup_size must be positive"]],
    [{ constants: { size: 512 }, limits: { maxComputeWorkgroupSizeX: 256 } }, ["maxComputeWorkgroupSizeX is 256"]],
    [{ constants: { size: 512 }, limits: { maxComputeWorkgroupStorageSize: 1000 } }, ["memory is 1024"]],
  ])("%j", (options, parts) => {
    expect(messages(source, options)).toEqual(parts.map((part) => expect.stringContaining(part)));
  });

  test("a default that is replaced is not evaluated", () => {
    const faulty = "override zero = 0; override a = 1 / zero; @fragment fn f() { _ = a; }";
    expect(messages(faulty, { constants: {} })).toEqual(["division by zero"]);
    expect(messages(faulty, { constants: { a: 1 } })).toEqual([]);
  });

  test("override expressions can be evaluated on the tree", () => {
    const { module } = checkWgsl(source);
    const { countExpression } = module.entryPoints[0].uses.find(({ name }) => name === "tile").type;
    expect([
      evaluateOverrides(module, { size: 9 })(countExpression),
      evaluateOverrides(module)(countExpression),
    ]).toEqual([4, undefined]);
  });
});

describe("limits", () => {
  const nest = (open, inner, close) => (depth) => open.repeat(depth) + inner + close.repeat(depth);
  const expression = (make) => (depth) => `fn f(x: i32) { workgroupBarrier(); _ = ${make(depth)}; }`;
  const statement = (make) => (depth) => `fn f(x: bool) { workgroupBarrier(); ${make(depth)} }`;
  const chain = (first, next) => (count) => `${first} ${repeat(count, next)}`;

  test.each([
    ["parentheses", expression(nest("(", "x", ")")), 511, "levels deep"],
    ["calls", expression(nest("abs(", "x", ")")), 511, "levels deep"],
    ["operators", expression(nest("", "x", " + x")), 511, "levels deep"],
    ["negations", expression(nest("-", "x", "")), 511, "levels deep"],
    ["blocks", statement(nest("if x {", "", "}")), 126, "braces may nest"],
    ["else if", statement(nest("if x {} else ", `{ _ = ${nest("bool(", "x", ")")(511)}; }`, "")), 511, "else if"],
    ["types", chain("alias T0 = f32;", (i) => `alias T${i + 1} = array<T${i}, 1>;`), 255, "types may nest"],
    [
      "doubling constants",
      chain("const c0 = 1;", (i) => `const c${i + 1} = array(c${i}, c${i});`),
      22,
      "at most 16777216 bytes",
    ],
    ["zero values", chain("", (i) => `const c${i} = array<u32, ${1_000_000 + i}>();`), 4, "elements in all"],
  ])("%s go up to their limit, and are refused beyond it", (_, make, most, message) => {
    expect(messages(make(most))).toEqual([]);
    for (const size of [most + 1, 8000]) expect(messages(make(size))[0]).toContain(message);
  });

  test("a chain of declarations has no limit", () => {
    const calls = chain("fn f0() { workgroupBarrier(); }", (i) => `fn f${i + 1}() { f${i}(); }`)(12_000);
    const overrides = chain("override o0 = 1;", (i) => `override o${i + 1} = o${i};`)(12_000);
    const main = "@compute @workgroup_size(o12000) fn main() { f12000(); }";
    expect(messages(main + calls + overrides, { constants: {} })).toEqual([]);
  });

  test("a source that is too long is refused unread", () => {
    expect(messages(" ".repeat(wgslLimits.sourceLength + 1))).toEqual([expect.stringContaining("characters")]);
  });

  test("checking stops after many errors, and says so", () => {
    const diagnostics = validateWgsl(repeat(1000, (i) => `const a${i}: bool = 1;`));
    expect(diagnostics).toHaveLength(wgslLimits.diagnostics);
    expect(diagnostics.at(-1).notes.at(-1).message).toContain("stopped");
  });
});

test("a misspelt option is refused, but a pipeline's stage may be given whole", () => {
  const source = "override n = 1u; @compute @workgroup_size(n) fn main() {}";
  expect(() => validateWgsl(source, { constant: { n: 0 } })).toThrow(/did you mean "constants"/);
  expect(validateWgsl(source, { module: {}, targets: [], buffers: [], constants: { n: 0 } })).toHaveLength(1);
  expect(validateWgsl(source, { constants: { n: "4" } })[0].message).toMatch(/is the string "4"/);
});
