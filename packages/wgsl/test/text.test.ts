// What the text says. Dawn compiles and runs such text in the conformance run.
import { compile, spirvToWgsl } from "@nir/compiler";
import { print } from "@nir/core";
import { transitions, traps } from "@nir/shaders";
import { fragment } from "@nir/shaders/snippets";
import { writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { comp, DATA, frag, wgsl } from "./translate.js";

describe("the text", () => {
  test("keeps names, folds what is used once, and has for loops", () => {
    const { output } = frag(
      "float glow = uv.x * uv.y + 1.0; for (int tap = 0; tap < count; tap++) glow += sin(glow); color = uv * glow;",
      "layout(binding = 0) uniform Params { int count; };",
    );
    expect(output).toContain("var glow = uv.x * uv.y + 1.0;");
    expect(output).toMatch(/for \(var tap = 0; tap < \w+(\.count)?; tap\+\+\) \{\n {4}glow \+= sin\(glow\);/);
    expect(output).toContain("out.color = uv * glow;");
  });

  test.each([
    ["false && i > 1u", "false & ("],
    ["true || i > 1u", "true | ("],
  ])("does not let %s short-circuit into a constant", (condition, spelt) => {
    expect(comp(`n[i] = int(${condition});`, "", { optimize: false }).output).toContain(spelt);
  });

  test("does not move a load past a store", () => {
    expect(comp("n[i + 1] = (n[i] * 3) + (n[i] = 7);", "", { optimize: false }).output).toMatch(
      /let (\w+) = data\.n\[\w+\] \* 3;\n.*= 7;\n.*= \1 \+ 7;/,
    );
  });

  test("chains logic, compounds assignments, and gives no name to what is only assigned", () => {
    const body = `for (int s = n[0]; s > 0; s >>= 1) n[1] |= s; n[0] = n[0] - n[1] - n[2];
      n[2] = n[3] ^ n[4] ^ n[5] ^ n[6] ^ n[7] ^ (n[8] & n[9]);`;
    const output = comp(body, "", { optimize: false }).output.replaceAll("data.", "");
    expect(output).toMatch(/n\[1\] \|= s;\s+s >>= 1u;/);
    expect(output).toContain("n[0] = n[0] - n[1] - n[2];");
    expect(output).toContain("n[2] = n[3] ^ n[4] ^ n[5] ^ n[6] ^ n[7] ^ (n[8] & n[9]);");
  });

  test("a product changes sides in place of a transpose", () => {
    const block = "layout(binding = 0, row_major) uniform U { mat4x3 m; mat2x4 n; vec4 a, b; };";
    const line = (body) => /out\.color = (.*);/.exec(frag(body, block).output)[1];
    expect(line("color = uv.xyz * m;")).toBe("u.m * uv.xyz");
    expect(line("color = uv.xy * mat4x2(a.x, b.x, a.y, b.y, a.z, b.z, a.w, b.w);")).toBe("mat2x4f(u.a, u.b) * uv.xy");
    expect(frag("color = vec4(m * n * uv.xy, 1);", block).output).toMatch(/uv\.xy \* \(mat4x2f\(u\.n.* \* u\.m\)/);
  });

  test("takes a coordinate apart without building it first", () => {
    const images = "layout(binding = 0) uniform sampler2DArray t; layout(binding = 1, r32f) uniform image2D m;";
    const { output } = frag("color = texture(t, vec3(uv.xy * 2.0, 3)) + imageLoad(m, ivec2(uv.zw));", images);
    expect(output).toContain("textureSample(t, t_sampler, uv.xy * 2.0, 3)");
    expect(output).toContain("textureLoad(m, vec2i(uv.zw))");
  });

  test("packs halves with a bit cast", () => {
    const source = `#extension GL_EXT_shader_explicit_arithmetic_types_float16 : enable
      ${DATA} void main() { f16vec2 h = unpackFloat2x16(n[0]); n[1] = int(packFloat2x16(h * h.yx)); n[2] = int(packFloat2x16(f16vec2(h.x, 1))); }`;
    const { output, reflection } = wgsl(source, "comp");
    expect(output).toMatch(/h = bitcast<vec2h>\(.*bitcast<u32>\(h \* h\.yx\)/s);
    expect(output).toContain("bitcast<u32>(vec2h(h.x, 1.0h))");
    expect(reflection.features).toEqual(["shader-f16"]);
  });

  test("keeps a test for NaN, although != is false for one in Chrome", () => {
    const body = "color = vec4(uv.x != uv.x);";
    expect(frag(body).output).toContain("0x7f800000");
    expect(frag(body, "", { optimize: false }).output).toContain("!(uv.x == uv.x)");
  });

  test("copies phis in parallel", () => {
    const { output } = comp(
      "int a = 1, b = 2; for (int k = 0; k < n[0]; k++) { int t = a; a = b; b = t; } n[1] = a; n[2] = b;",
    );
    expect(output).toMatch(/let next = (a|b);\n\s+\1 = (a|b);\n\s+\2 = next;/);
    expect(output.match(/\blet\b/g)).toHaveLength(1);
  });

  test("recovers a switch", () => {
    const { output } = comp(
      "switch (n[0]) { case 1: n[1] = 5; break; case 2: case 7: n[2] = 6; break; case 3: n[3] = 1; break; default: n[4] = 2; }",
    );
    expect(output).toMatch(/switch \w+ \{.*case (2, 7|7, 2) \{.*default \{/s);
  });

  test("hides from constant evaluation what WGSL would reject", () => {
    expect(frag("color = min(uv, uintBitsToFloat(0x7f800000u)) + uintBitsToFloat(0xff800000u) * uv;").output).toMatch(
      /bitcast<f32>\(runtime_u32\(0xff800000u\)\)/,
    );
    expect(comp("int zero = 0; n[i] /= zero;").output).toMatch(/\/=? runtime_i32\(0\)/);
  });

  test("does not ask WGSL to make a negative constant unsigned", () => {
    const cases =
      "case 0: k = n[8]; break; case 1: u[1] = uint(k) / u[9]; k = 4; break; case 2: u[2] = 1; break; case 3: u[3] = 2;";
    const body = `int k = -1; switch (n[0]) { ${cases} } n[1] = k / n[2];`;
    const { output } = comp(body, "layout(binding = 1) buffer U { uint u[]; };", { optimize: false });
    expect(output).toMatch(/switch.*(0xffffffffu|u32\(runtime_i32\(-1\)\)) \//s);
  });

  test("a helper lane does not retry a compare-and-swap for ever", () => {
    const { output } = frag("atomicCompSwap(slot, 0, 7);", "layout(binding = 0) buffer B { int slot; };");
    expect(output).toMatch(/if sample_mask != 0u \{\s+var old: i32;\s+loop \{\s+let swap = atomicCompareExchangeWeak/);
  });

  test("declares both sources of a blend", () => {
    const second = "layout(location = 0, index = 1) out vec4 factor;";
    expect(frag("factor = uv;", second).output.match(/@blend_src/g)).toHaveLength(2);
    expect(frag("factor = uv.xy;", second.replace("vec4", "vec2")).output).toContain("@blend_src(1) factor: vec4f");
    const third = `${second} layout(location = 1) out vec4 extra;`;
    expect(() => frag("factor = uv; extra = uv;", third)).toThrow(/^dual-source blending/);
  });

  test("filters the uniformity diagnostic only where it is needed", () => {
    const declarations = "layout(binding = 0) uniform sampler2D image; layout(binding = 1) uniform U { int mode; };";
    const sampled = (condition) =>
      frag(`color = uv; if (${condition}) color = texture(image, uv.xy);`, declarations).output;
    expect(sampled("uv.z > 0.5")).toContain("diagnostic(off, derivative_uniformity);");
    expect(sampled("mode > 0")).not.toContain("diagnostic");
  });

  test("a name cannot change it", () => {
    const shader = fragment("color = uv;");
    for (const [i, name] of ["a */ } \n fn x() {", "loop"].entries())
      shader.variables.filter((it) => /^(uv|color)$/.test(it.name))[0].name = name + " ".repeat(i);
    const { code, reflection } = writeWgsl(shader);
    const { inputs, outputs } = reflection.entryPoints[0];
    expect([...inputs, ...outputs].map((it) => it.name).sort()).toEqual(["a_fn_x", "loop_1"]);
    expect(code.match(/\bfn\b/g)).toHaveLength(1);
  });

  test("minified, it has short names and no spare space", () => {
    const { output } = frag("float brightness = uv.x - -uv.y * 2.0; color = uv * brightness;", "", { minify: true });
    expect(output).not.toMatch(/\n|brightness| [^\w]|[^\w] /);
    expect(output).toContain("fn main(");
  });

  test("Y is flipped on request", () => {
    const source = "layout(location = 0) in vec4 p; void main() { gl_Position = p; }";
    expect(wgsl(source, "vert", { flipY: true }).output).toContain("out.position.y = -out.position.y;");
    expect(wgsl(source, "vert").output).not.toContain("-out");
  });

  test("the shader is left as it was", () => {
    const shader = fragment("color = texture(image, uv.xy);");
    const before = print(shader);
    writeWgsl(shader);
    expect(print(shader)).toBe(before);
  });

  test("every trap and transition translates on the small route, to WGSL that is about as long", () => {
    const modules = [...traps(), ...transitions()].map((shader) => shader.spirv());
    const length = (translate) => modules.reduce((sum, bytes) => sum + translate(bytes).output.length, 0);
    const full = length((bytes) => compile(bytes, { optimize: true, to: "wgsl" }));
    expect(length((bytes) => spirvToWgsl(bytes)) / full).toBeLessThan(1.02);
  });
});

test("an input's initialiser is not assigned to it", () => {
  const shader = fragment("color = uv;");
  shader.variables.find(({ name }) => name === "uv").initializer = { kind: "zero" };
  expect(writeWgsl(shader).code).not.toContain("uv =");
});
