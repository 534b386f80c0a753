import { checkWgsl, validateWgsl } from "@nir/wgsl-source";
import { describe, expect, test } from "vitest";

const errors = (source, options) =>
  validateWgsl(source, options)
    .filter(({ severity }) => severity === "error")
    .map(({ message }) => message);

const body = (statements, globals = "") => `${globals} fn f(i: i32, x: f32) { ${statements} }`;
const BOUND = "@group(0) @binding(0)";
const TEXTURE = `${BOUND} var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;`;
const COMPUTE = "@compute @workgroup_size(1)";

/** Each row is a module with a gap, what makes it valid, what makes it invalid, and part of the one error then. */
function pairs(rows) {
  test.each(rows)("%s with %s, but not %s", (source, good, bad, message) => {
    expect(errors(source.replace("§", () => good))).toEqual([]);
    expect(errors(source.replace("§", () => bad))).toEqual([expect.stringContaining(message)]);
  });
}

describe("syntax", () =>
  pairs([
    ["const a = §;", "0x1.8p-1f", "0x1.000001p0f", "not exactly"],
    ["const a = §;", "00.5", "05", "must not start with 0"],
    ["const a = §;", "2147483647i", "2147483648i", "does not fit in i32"],
    ["const a = §;", "0x7fffffffffffffff", "0x8000000000000000", "64 bits"],
    ["const a = 1 §;", "--1", "++1", 'expected ";"'],
    ["const a = §;", "(1 & 2) | 3", "1 & 2 | 3", "without parentheses"],
    ["const a = §;", "1 << 2 < 3 && true", "1 + 1 << 2", "without parentheses"],
    [body("let a = select(§, true);"), "(i < i), i > i", "i < i, i > i", "expected"],
    ["var<private> a: array<vec2<i32>, §>= array(vec2(1), vec2(2));", "(8 >> 2)", "8 >> 2", "expected"],
    ["/* a /* b */ § const a = 1;", "*/", "", "never closed"],
    ["const § = 1;", "_Δέλτα𐰓", "__a", "two underscores"],
    ["const § = 1;", "types", "type", "reserved"],
    ["§ enable f16;", "requires subgroup_id;", "alias a = i32;", "before all declarations"],
    ["@fragment§ fn f() {}", "", "()", "takes 0 arguments"],
  ]));

describe("names and types", () =>
  pairs([
    ["const a = b; const b = §;", "1", "a", "depends on itself"],
    ["fn f() { workgroupBarrier(); § }", "", "f();", "depends on itself"],
    [body("§"), "{ let i = i; }", "let i = 1;", "already declared"],
    ["alias f32 = i32; const a: f32 = §;", "1", "1.0", 'must be "i32"'],
    ["§ const a = 1h;", "enable f16;", "", "enable f16"],
    [body("let a: u32 = 1 << §;"), "2", "u32(i)", 'must be "u32", not "i32"'],
    [body("let a: u32 = array(1, 2)[§];"), "1", "i", 'must be "u32", not "i32"'],
    [body("let a = mat2x3f() * §();"), "vec2f", "vec3f", "cannot be applied"],
    [body("let a = vec3f(§);"), "vec2(1), x", "x, x", "cannot be made from"],
    [body("let a = vec2(x).§;"), "yxyx", "xg", "no member"],
    [body("var v = vec3f(); v.§ = vec2f();"), "zx", "xx", "twice"],
    [body("var v = mat2x2f(); let p = &v§;"), "[0]", "[0][0]", "no address"],
    [body("let a = bitcast<§>(x);"), "u32", "vec2u", "same size"],
    [body("_ = textureSampleLevel(t, s, vec2(x), 0, vec2(§));", TEXTURE), "-8", "8", "from -8 to 7"],
    [body("_ = textureGather(§, t, s, vec2(x));", TEXTURE), "3", "i", "constant expression"],
    [body("§ abs(x);"), "_ =", "", "must be used"],
  ]));

describe("memory", () =>
  pairs([
    [`${BOUND} var<storage> a: §;`, "array<u32>", "array<bool>", "shared with the host"],
    [`${BOUND} var<storage§> a: atomic<u32>;`, ", read_write", "", "read_write storage"],
    ["override n = 1; var<§> a: array<f32, n>;", "workgroup", "private", "sized by an override"],
    ["struct S { a: array<f32§>, b: f32 }", ", 2", "", "last member"],
    ["struct S { @align(§) a: vec3f }", "32", "8", "at least 16"],
    [body("a = 1;", `${BOUND} var<storage§> a: i32;`), ", read_write", "", "read-only"],
    [body("_ = bufferView<vec2u>(&b, §);", `${BOUND} var<uniform> b: buffer<16>;`), "8", "16", "ends at byte 24"],
    [
      body("var a = 1; g(&a, &a);", "fn g(p: ptr<function, i32>, q: ptr<function, i32>) { § = *q; }"),
      "_",
      "*p",
      "two arguments",
    ],
    [
      body("g(&a);", "var<private> a: i32; fn g(p: ptr<private, i32>) { h(*p); } fn h(v: i32) { § = v; }"),
      "_",
      "a",
      "by name",
    ],
  ]));

describe("statements", () =>
  pairs([
    ["fn f(a: bool) -> i32 { if a { return 1; } § }", "else { return 2; }", "", "without returning"],
    [body("loop { switch i { default { § } } }"), "return;", "break;", "no way out"],
    [body("loop { continuing { § } }"), "break if true;", "break if true; _ = 1;", "last statement"],
    [
      body("loop { if i > 0 { §; } let a = 1; continuing { break if a > 0; } }"),
      "break",
      "continue",
      "skips the declaration",
    ],
    [body("switch i { case 1, § {} default {} }"), "2", "2 - 1", "repeated"],
    [body("var a = §; a++;"), "1u", "1.0", '"++" needs'],
  ]));

describe("entry points", () =>
  pairs([
    ["@fragment fn f(@location(0) § a: u32) {}", "@interpolate(flat)", "", "needs @interpolate(flat)"],
    ["@fragment fn f(@builtin(§) a: u32) {}", "sample_index", "vertex_index", "not a fragment input"],
    ["struct S { @location(0) a: f32 } @fragment fn f(s: S, @location(§) b: f32) {}", "1", "0", "used twice"],
    ["fn g() { discard; } fn h() { g(); } § fn f() { h(); }", "@fragment", COMPUTE, 'cannot use "discard"'],
    [`${BOUND} var a: sampler; ${BOUND} var b: sampler; @fragment fn f() { _ = a; _ = §; }`, "a", "b", "are both"],
    ["@compute @workgroup_size(2u, §) fn f() {}", "2", "2i", 'must be "u32"'],
  ]));

describe("uniformity", () => {
  const shader = (statements, globals = "") =>
    `${globals} ${COMPUTE} fn f(@builtin(local_invocation_index) own: u32, @builtin(num_workgroups) all: vec3u) { let same = all.x; ${statements} }`;
  const BARRIER = "workgroupBarrier();";
  const POINTER = "fn put(p: ptr<function, u32>, v: u32) { *p = v; }";
  const rows = [
    shader(`if § > 0 { ${BARRIER} }`),
    shader(`if § > 0 { return; } ${BARRIER}`),
    shader(`if own > 0 { _ = 1; } if § > 0 { ${BARRIER} }`),
    shader(`var a = own; a = §; if a > 0 { ${BARRIER} }`),
    shader(`var a = vec2(§); a.x = 1; if a.x > 0 { ${BARRIER} }`),
    shader(`var a = vec2(own); a.yx = vec2(§); if a.x > 0 { ${BARRIER} }`),
    shader(`var a = 0u; if same > 0 { a = 1; } else if § > 0 { a = 2; } if a > 0 { ${BARRIER} }`),
    shader(`var a = §; switch same { case 0 { break; } default { a = 1; } } if a > 0 { ${BARRIER} }`),
    shader(`var a = 0u; while a < 9 { ${BARRIER} a += §; }`),
    shader(`loop { var a = §; ${BARRIER} if same > 0 { continue; } a = 1; continuing { break if a > 0; } }`),
    shader(`var a = own; put(&a, §); if a > 0 { ${BARRIER} }`, POINTER),
    shader(`var a = array(§, 1); put(&a[1], 1); if a[0] > 0 { ${BARRIER} }`, POINTER),
    shader("g(own, §);", `fn g(a: u32, b: u32) { h(b); } fn h(a: u32) { if a > 0 { ${BARRIER} } }`),
    shader("_ = § > 0 && g();", `fn g() -> bool { ${BARRIER} return true; }`),
    shader("_ = workgroupUniformLoad(&w[§]);", "var<workgroup> w: array<u32, 4>;"),
    shader("_ = subgroupShuffleUp(own, §);", "enable subgroups;"),
  ];
  pairs(rows.map((source) => [source, "same", "own", "uniform"]));

  test("the nearest filter sets the severity of a derivative, but none reaches a barrier", () => {
    const severities = (global, local, call = "_ = dpdx(1.0);") =>
      validateWgsl(`${global} var<private> p: bool; fn f() { if p ${local} { ${call} } }`).map(
        ({ severity }) => severity,
      );
    const filter = (severity) => `diagnostic(${severity}, derivative_uniformity)`;
    expect(severities("", "")).toEqual(["error"]);
    expect(severities(`${filter("info")};`, "")).toEqual(["info"]);
    expect(severities(`${filter("off")};`, `@${filter("warning")}`)).toEqual(["warning"]);
    expect(severities("", `@${filter("off")}`)).toEqual([]);
    expect(severities(`${filter("off")};`, "", BARRIER)).toEqual(["error"]);
  });
});

describe("constants", () => {
  test.each([
    ["0x7fffffffffffffff - 1", 9223372036854775806n],
    ["-7 / 2 + -7 % 2", -4n],
    ["2147483647i + 1", -2147483648],
    ["0xffffffffu * 0xffffffffu", 1],
    ["-8i >> 1", -4],
    ["0.1f + 0.2", Math.fround(Math.fround(0.1) + Math.fround(0.2))],
    ["f16(2049) + 0x1p-24h", 2048],
    ["vec2(i32(1e20f), i32(-1.9))", [2147483520, -1]],
    ["u32(-1i)", 4294967295],
    ["false && 1 / 0 > 1", false],
    ["mat2x2(1, 2, 3, 4) * vec2(1, 10)", [31, 42]],
    ["vec2(1, 10) * mat2x2(1, 2, 3, 4)", [21, 43]],
    ["determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4))", 18],
    ["cross(vec3(1, 0, 0), vec3(0, 2, 0))", [0, 0, 2]],
    ["round(vec3(0.5, 1.5, -2.5))", [0, 2, -2]],
    ["frexp(-12f)", [-0.75, 4]],
    ["ldexp(0x1p-1074, 1024)", 2 ** -50],
    ["firstLeadingBit(vec3(-1, -2, 256))", [-1, 0, 8]],
    ["extractBits(0xf0i, 4, 4)", -1],
    ["insertBits(0u, 0xffffffffu, 0, 32)", 4294967295],
    ["pack2x16float(vec2(1, -0x1p-24))", 0x80013c00],
    ["unpack4x8snorm(0x807f0000u)", [0, 0, 1, -1]],
    ["dot4I8Packed(0xff02u, 0x0303u)", 3],
    ["bitcast<vec2h>(0xc0003c00u)", [1, -2]],
    [
      "array<vec2u, 2>()",
      [
        [0, 0],
        [0, 0],
      ],
    ],
  ])("%s", (expression, value) => {
    expect(checkWgsl(`enable f16; const a = ${expression};`).module.declarations[0].initializer.value).toEqual(value);
  });

  pairs([
    ["const a = 0x7fffffffffffffff + §;", "0", "1", "does not fit"],
    ["const a = 1e38f * §;", "3", "4", "does not fit in f32"],
    ["const a = sqrt(§);", "0", "-1", "not a number"],
    ["const a = 1i << §;", "30", "31", "does not fit"],
    [body("_ = i / §;"), "1", "0", "division by zero"],
    [body("_ = i >> §;"), "31", "32", "at most 31"],
    [body("_ = clamp(x, §, 1);"), "1", "2", "low bound"],
    [body("_ = vec2(x)[§];"), "1", "2", "out of the range"],
  ]);
});
