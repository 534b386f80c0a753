import { print } from "@nir/core";
import { GlslError, glslLimits, readGlsl } from "@nir/glsl";
import { describe, expect, test } from "vitest";
import { verdicts } from "./verdicts.js";

function refusal(source, options = {}) {
  try {
    readGlsl(source, { stage: "fragment", ...options });
  } catch (error) {
    if (error instanceof GlslError) return error;
    throw error;
  }
  return undefined;
}

const SPECIALISED = "#version 450\nlayout(constant_id = 0) const int N = 1;";
const REFERENCES = `#version 450
  #extension GL_EXT_buffer_reference2 : require
  #extension GL_ARB_gpu_shader_int64 : require
  layout(buffer_reference) buffer R { int x; };`;

const messages = (source, options?) => refusal(source, options)?.diagnostics.map(({ message }) => message) ?? [];
const places = (diagnostics) => diagnostics.map(({ file, line, column }) => `${file}:${line}:${column}`);
const from = (files) => (name) => (name in files ? { file: name, source: files[name] } : undefined);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");

/** The size of an array must be constant, and the error for an index outside it shows the value. */
function constantValue(expression, declarations = "", version = "450", options = {}) {
  const source = `#version ${version}\n${declarations}\nvoid main() { int probe[int(${expression}) + 1000]; probe[-1]; }`;
  const [message] = messages(source, options);
  const size = /outside int\[(\d+)\]/.exec(message);
  return size ? Number(size[1]) - 1000 : message;
}

test.each(verdicts)("$name", ({ source, stage, error }) => {
  const refused = refusal(source, { stage });
  if (error)
    expect([refused?.kind, refused?.diagnostics[0].message]).toEqual(["input", expect.stringContaining(error)]);
  else expect(refused).toBeUndefined();
});

describe("constant expressions", () => {
  const TYPES = "#extension GL_EXT_shader_explicit_arithmetic_types : require";

  test.each([
    ["-7 / 2", -3],
    ["2147483647 + 1 < 0", 1],
    ["0x7fffffff * 0x7fffffff", 1],
    ["(0u - 1u) >> 28", 15],
    ["-16 >> 2", -4],
    ["~5 & 017 ^ 1 | 64", 75],
    ["-1 < 1u", 0],
    ["true ^^ !false || 2 <= 2", 1],
    ["-2.9", -2],
    ["uint8_t(200) + uint8_t(100)", 44],
    ["(1l << 40) / 0x1000000000l", 16],
    ["float16_t(2049.0)", 2048],
    ["ivec3(1, 2, 3).zyx[0]", 3],
    ["ivec3(mat2(1, 2, 3, 4)).z", 3],
    ["mat3(mat2(5))[2][2] + mat3(mat2(5))[1][1] + mat2(mat3(1, 2, 3, 4, 5, 6, 7, 8, 9))[1][0] * 10", 46],
    ["(mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10)).z", 63],
    ["(vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6)).y", 654],
    ["(mat2(1, 2, 3, 4) * mat3x2(1, 0, 0, 1, 1, 1))[2].y", 6],
    ["transpose(mat2x3(1, 2, 3, 4, 5, 6))[2].x", 3],
    ["outerProduct(vec3(1, 2, 3), vec2(10, 20))[1].z", 60],
    ["determinant(mat3(2, 0, 1, 1, 3, 2, 1, 1, 4))", 18],
    ["inverse(mat2(1, 2, 3, 4))[1][0] * 10", 15],
    ["cross(vec3(1, 2, 3), vec3(4, 5, 6)).y", 6],
    ["distance(vec2(1), vec2(4, 5)) + reflect(vec2(1, -2), vec2(0, 1)).y", 7],
    ["refract(vec2(1, 0), vec2(0, 1), 2.0) == vec2(0)", 1],
    ["mod(-1.0, 3.0) + step(2.0, 2.0) + smoothstep(0.0, 4.0, 1.0) * 32", 8],
    ["roundEven(2.5) * 10 + roundEven(-3.5)", 16],
    ["clamp(ivec2(-5, 50), 0, 9).y + abs(-3l) + sign(-2)", 11],
    ["mix(vec2(1, 2), vec2(3, 4), bvec2(false, true)).y", 4],
    ["all(lessThanEqual(vec2(1, 2), vec2(1, 3))) && !any(isnan(vec2(1)))", 1],
    ["bitfieldExtract(0xf0, 4, 4) + bitCount(-1) + findLSB(0) + findMSB(-5)", 32],
    ["bitfieldInsert(0xff, 2, 4, 2) + int(bitfieldReverse(0x80000000u))", 240],
    ["floatBitsToUint(1.0) >> 23", 127],
    ["packUnorm4x8(vec4(0.5, 2, 0, 0))", 0xff80],
    ["unpackSnorm2x16(0x8000u).x", -1],
    ["packHalf2x16(vec2(0, -2)) >> 16", 0xc000],
    ["unpack8(0x01ff0203).z", -1],
    ["int[](4, 5, 6)[1] + S(7, float[](1, 2)).a", 12],
    ["S(1, float[](1, 2)) != S(1, float[](1, 3)) ? 8 : 9", 8],
  ])("%s is %d", (expression, value) => {
    expect(constantValue(expression, `${TYPES}\nstruct S { int a; float b[2]; };`)).toBe(value);
  });

  test("WebGL rounds each float as a browser does, and Vulkan GLSL keeps a double as glslang does", () => {
    const expression = "16777216.0 + 1.0 - 16777216.0";
    expect([constantValue(expression, "", "300 es"), constantValue(expression)]).toEqual([0, 1]);
  });

  test("round takes a half to the even number as a browser does, or up as glslang does", () => {
    expect([constantValue("round(2.5)", "", "300 es"), constantValue("round(2.5)")]).toEqual([2, 3]);
  });
});

describe("the preprocessor", () => {
  test.each([
    ["#define F(x, y) x * y", "F(1 + 2, max(3, 4))", 9],
    ["#define F (x)\nconst int x = 3;", "F", 3],
    ["const int A = 1;\n#define A B + 2\n#define B A + 4", "A", 7],
    ["const int F = 5;\n#define F(x) x + F", "F(F(1)) + F", 16],
    ["#define G F\n#define F(x) x + 1", "G\n(2)", 3],
    [
      "#define J(a, b) a ## b\n#define K(a, b) J(a, b)\n#define N 4\nconst int N2 = 9;",
      "J(N, 2) + K(N, 2) + J(, 1)",
      52,
    ],
    ["#define E()\n#define I(x) x", "E() I(I(I(6)))", 6],
    [
      "#if 0\n#if 1\n#error no\n#else\né ' \"\n#endif\n#elif 2 > 1 && !defined X\n#define V 1\n#else\n#error no\n#endif",
      "V",
      1,
    ],
    ["#if 0\n/*\n#else\n*/\n#else // why\n#define V 2\n#endif", "V", 2],
    ["#if 1 || 1 / 0\n#define V 3\n#elif 1 / 0\n#endif", "V", 3],
    ["#if -010 + 0x10 * 2 == 24 && (1 << 4 | 1) % 5 == 2 && UNKNOWN == 0\n#define V 4\n#endif", "V", 4],
    ["#define V 1\n#define V 1\n#undef V\n#define V /* a\nb */ 5\n#", "V", 5],
    ["#line 70 3", "__LINE__ + __FILE__", 73],
    ["", "__VERSION__ + VULKAN + GL_EXT_scalar_block_layout", 551],
  ])("%j: %s", (directives, expression, value) => {
    expect(constantValue(expression, directives)).toBe(value);
  });

  test.each([
    ["#if X\n#endif", 'the macro "X" is not defined'],
    ["#if 1 +\n#endif", "expected an integer, found the end of the line"],
    ["#if 1 / 0\n#endif", "division by zero"],
    ["#ifdef A", 'this has no "#endif"'],
    ["#if 1\n#else\n#else\n#endif", '"#else" cannot follow "#else"'],
    ["#endif", 'this "#endif" has no "#if"'],
    ["#define A 1\n#define A 2", 'the macro "A" is already defined differently'],
    ["#undef GL_ES", 'the name "GL_ES" is reserved, and cannot be defined or undefined'],
    ["#define F(a, a)", "expected the name of a new parameter"],
    ["#define F(a) a\nF(1, 2)", 'the macro "F" takes 1 argument, not 2'],
    ["#define F(a) a\nF(1", 'this use of the macro "F" has no ")"'],
    ["#error it's 3 > 2", "#error it's 3 > 2"],
    ["int i;\n#version 100", '"#version" must come before everything else'],
    ["#version 300", 'there is no "#version 300"'],
    ["#defin A", 'there is no directive "#defin"'],
    ['#include "a"', 'cannot find "a"'],
    ["/* never closed", 'this comment has no "*/"'],
    ["int\u00a0i;", 'the character "\u00a0" (U+00A0) is allowed only in comments'],
    ["\ufffd\ufffd#\0v\0", "this is not UTF-8 text"],
  ])("refuses %j", (source, message) => {
    expect(messages(source)).toEqual([message]);
  });

  test("defines come from the options", () => {
    const defines = { ON: true, OFF: false, N: 20, "TWICE(x)": "(2 * (x))" };
    expect(constantValue("ON + OFF + TWICE(N)", "", "450", { defines })).toBe(41);
    for (const wrong of [{ "a b": 1 }, { A: "1\n#error" }])
      expect(() => refusal("", { defines: wrong })).toThrow(expect.objectContaining({ kind: "usage" }));
  });

  test("includes know where they are from, and may ask to be read once", () => {
    const asked = [];
    const files = { a: '#include <b>\n#include "b"', b: "#pragma once\nconst int b = 6;" };
    const include = (name, includer) => asked.push([name, includer]) && { file: `lib/${name}`, source: files[name] };
    expect(constantValue("b", '#include "a"', "450", { file: "main", include })).toBe(6);
    expect(asked).toEqual([
      ["a", "main"],
      ["b", "lib/a"],
      ["b", "lib/a"],
    ]);
  });

  test("a byte-order mark, other line ends, continued lines and any comment change nothing", () => {
    const clean = "#version 300 es\n#define TWO 2.0\nout highp vec4 colour;\nvoid main() { colour = vec4(TWO); }\n";
    const text = (source) => print(readGlsl(source, { stage: "fragment" }).shaders[0]).replace(/origin ".*/g, "");
    for (const variant of [
      `\ufeff${clean}`,
      clean.replaceAll("\n", "\r\n"),
      clean.replaceAll("\n", "\r"),
      clean.replaceAll("TWO", "T\\\nW\\\r\nO"),
      clean.replaceAll("\n", " // größe 光 🙂\u2028 x\n"),
      `/* © */\n\n${clean.trimEnd()}`,
    ])
      expect(text(variant)).toBe(text(clean));
  });
});

describe("errors", () => {
  test("come several at once, each with its line and a hint", () => {
    const source = `#version 300 es
uniform highp vec3 light;
void main() {
  highp float a = ligth.x + ligth.y
  a = 1 +;
  a = dot(light, 1.0);
  ivec5 b; b.x = 1;
}`;
    const { message, location } = refusal(source, { file: "a.frag" });
    expect(location).toEqual({ file: "a.frag", line: 4, column: 19 });
    expect(message).toMatchInlineSnapshot(`
      "a.frag:4:19: "ligth" is not declared
       4 |   highp float a = ligth.x + ligth.y
         |                   ^^^^^
        note: did you mean "light"?
      error: a.frag:4:35: expected ";" after this
       4 |   highp float a = ligth.x + ligth.y
         |                                   ^
      error: a.frag:5:10: expected an expression, found ";"
       5 |   a = 1 +;
         |          ^
      error: a.frag:6:7: there is no overload for "dot(vec3, float)"
       6 |   a = dot(light, 1.0);
         |       ^^^
        note: the nearest overloads are:
          dot(float, float)
          dot(vec3, vec3)
          dot(vec2, vec2)
          dot(vec4, vec4)
      error: a.frag:7:3: "ivec5" is not a type
       7 |   ivec5 b; b.x = 1;
         |   ^^^^^
        note: did you mean "ivec2"?"
    `);
  });

  test("lead back through macros, includes, continued lines and #line", () => {
    const include = from({ "lib.glsl": "#define INNER(x) x + missing\n#define OUTER INNER(1)\nint \\\n  a = OUTER;" });
    const source = '#version 450\n#include "lib.glsl"\n#line 40 "other.glsl"\n\nint b = c;';
    const { diagnostics } = refusal(source, { file: "main.frag", include });
    expect(places(diagnostics)).toEqual(["lib.glsl:4:7", "other.glsl:41:9"]);
    expect(diagnostics.map(({ sourceLine }) => sourceLine)).toEqual(["  a = OUTER;", "int b = c;"]);
    expect(places(diagnostics[0].notes)).toEqual(["lib.glsl:1:22", "lib.glsl:2:15", "main.frag:2:10"]);
  });

  test("name a way out for a global that starts from a uniform, and it works", () => {
    const source = "uniform lowp float u; lowp float g = u;";
    expect(refusal(`#version 100\n${source}`).message).toContain('remove "#version 100"');
    expect(refusal(source)).toBeUndefined();
  });

  test("stop at their limit", () => {
    expect(messages(times(100, (i) => `int a${i} = b${i};\n`))).toHaveLength(glslLimits.errors);
  });

  test.each([
    ["#version 460\n#extension GL_EXT_ray_query : require", "GL_EXT_ray_query"],
    ["#version 460\n#extension GL_EXT_ray_query : enable\nvoid main() { rayQueryEXT q; }", "GL_EXT_ray_query"],
    ["#version 150", "#version 150"],
    ["#version 450\nsubroutine void f();", "subroutine"],
    ["#version 460\nvoid main() { anyInvocation(true); }", "anyInvocation"],
    ["#version 450\nvoid main() { dFdx(1.0lf); }", "dFdx(double)"],
    ["#version 450\nuniform gl_PerVertex { vec4 gl_Position; };", "gl_PerVertex"],
    ["#version 450\nvoid main() { volatile float a; }", "volatile"],
    ["#version 450\nvoid f(coherent uint a) {}", "coherent"],
    ["#version 450\nwriteonly buffer B { uint n; }; void main() { atomicAdd(n, 1); }", "writeonly"],
    ["#version 450\nwriteonly buffer B { uint n; }; void main() { n += 1; }", "writeonly"],
    ["#version 450\nwriteonly buffer B { uint n, a[]; }; void main() { a[n] = 1; }", "writeonly"],
    [`${SPECIALISED} float a[N - 1];`, "default is below 1"],
    [`${SPECIALISED} float a[N] = float[N](1.0);`, "specialised size"],
    [`${SPECIALISED} layout(constant_id = 1) const int M = N;`, "specialisation constant"],
    [`${SPECIALISED} void main() { switch (1) { case N: break; } }`, "specialisation constant"],
    [`${REFERENCES} const uint64_t size = uint64_t(R(0ul) + 1);`, "reference"],
    [`${REFERENCES} void main() { const R r = R(4ul); float a[int(uint64_t(r))]; }`, "reference"],
  ])("%j is unsupported rather than wrong", (source, name) => {
    expect(refusal(source)).toMatchObject({ kind: "unsupported", reason: expect.stringContaining(name) });
  });

  test("a stage that we lack is refused by name", () => {
    expect(() => readGlsl("", { stage: "geometry" })).toThrow(
      expect.objectContaining({ kind: "unsupported", reason: expect.stringContaining("geometry") }),
    );
  });
});

describe("limits", () => {
  const DEEP = 20_000;
  const inMain = (body) => `void main() { int x; ${body} }`;
  const doubling = (first, next) => first + times(40, (i) => next.replaceAll("NEW", i + 1).replaceAll("OLD", i));

  test.each([
    ["includes nest too deeply", '#include "self"'],
    ["too many includes", '#include "0"'],
    ["too many tokens", `${doubling("#define A0\n", "#define ANEW AOLD AOLD\n")}A40`],
    ["too many tokens", `#define D(x) x x\n${"D(".repeat(40)};${")".repeat(40)}`],
    ["token is too long", `#define J(x) x ## x\n#define D(x) J(x)\n${"D(".repeat(40)}a${")".repeat(40)}`],
    ["macros nest too deeply", `#define I(x) x\n${"I(".repeat(300)}${")".repeat(300)}`],
    ["nests too deeply", `#if ${"(".repeat(DEEP)}`],
    ["nests too deeply", inMain("(".repeat(DEEP))],
    ["nests too deeply", inMain("{".repeat(DEEP))],
    ["nests too deeply", inMain("!".repeat(DEEP))],
    ["nests too deeply", inMain("x = ".repeat(DEEP))],
    ["nests too deeply", inMain("x || x ^^ x && x | x ^ x & x == x < x << x + x * abs(".repeat(300))],
    ["nests too deeply", inMain("while (true) ".repeat(DEEP))],
    ["nests too deeply", `int a${"[1]".repeat(DEEP)};`],
    ["nests too deeply", "struct { ".repeat(DEEP)],
    ["nests too deeply", `struct S0 { int a; };${times(300, (i) => `struct S${i + 1} { S${i} a; };`)}`],
    ["too many overloads", times(300, (i) => `void f(int a[${i + 1}]);`)],
    ["too many levels", inMain("x + ".repeat(DEEP))],
    ["too many branches", inMain("if (x > 0) x++; else ".repeat(DEEP))],
    ["type has too many components", doubling("struct S0 { int a; };", "struct SNEW { SOLD a, b; };")],
    [
      "constant has too many components",
      doubling("const int a0 = 1;", "const int aNEW[] = { aOLD, aOLD };").replace(
        /a(\d+)\[\]/g,
        (_, n) => `a${n}${"[]".repeat(n)}`,
      ),
    ],
  ])("%s (%#)", (message, source) => {
    const next = (name) => (name === "self" ? name : Number(name) + 1);
    const include = (name) => ({ file: name, source: name === "40" ? "" : `#include "${next(name)}"\n`.repeat(2) });
    const { kind, reason } = refusal(`#version 450\n${source}`, { include });
    expect([kind, reason.split("\n")[0]]).toEqual([
      "input",
      expect.stringMatching(`${message}.* \\(the limit is \\d+\\)`),
    ]);
  });

  test("what is just inside them is read", () => {
    const chains = `x = ${"x + ".repeat(990)}1; ${times(900, (i) => `if (x == ${i}) x++; else `)};`;
    const nests = `${"if (x > 0) { ".repeat(90)}x = ${"(-".repeat(45)}x${")".repeat(45)};${"}".repeat(90)}`;
    const macros = `#define M0 1\n${times(5000, (i) => `#define M${i + 1} M${i}\n`)}`;
    expect(refusal(`#version 450\n${macros}${inMain(`x = M5000; ${chains} ${nests}`)}`)).toBeUndefined();
  });
});
