// Which calls stay, and what their functions are given. Dawn runs such programs in the conformance run.
import { readFileSync } from "node:fs";
import { compile, link } from "@nir/compiler";
import { parse } from "@nir/core";
import { compileGlsl } from "@nir/shaders";
import { read } from "@nir/shaders/snippets";
import { writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { COLOR, comp, frag, spirv } from "./translate.js";

const PLAIN = { optimize: false };
const TWICE = "float twice(float x) { return x + x; }";
const functions = (code) => [...code.matchAll(/\bfn (\w+)/g)].map((match) => match[1]);

test("calls that double at each level stay small with -Os", () => {
  const source = readFileSync(new URL("fixtures/doubling-calls.comp", import.meta.url), "utf8");
  const { output } = compile(compileGlsl(source, "comp"), { optimize: "size", to: "wgsl" });
  expect(output.length).toBeLessThan(1500);
  expect(output).toMatch(/return (f\d+)\(\1\(/);
});

test("a call with effects is not moved into a condition or past a load", () => {
  const { output } = comp(
    "int seen = n[0]; if (seen > 0 && bump() > 0) n[1] = n[0] + bump();",
    "int bump() { return n[0]++; }",
    PLAIN,
  );
  expect(output).not.toMatch(/&& bump/);
  expect(output).toMatch(/let (\w+) = data\.n\[0\];\s+let (\w+) = bump\(\);\s+data\.n\[1\] = \1 \+ \2;/);
});

test("a function that writes an output gets it as a private variable", () => {
  const { output } = frag("paint(uv.x); paint(uv.y);", "void paint(float x) { color.x += x; }", PLAIN);
  expect(output).toContain("var<private> out: FragmentOutput;");
  expect(output).toMatch(/fn paint\(x: f32\) \{\s+out\.color\.x \+= x;/);
});

test("precise arithmetic in a function is hidden there", () => {
  const sum = "float sum(float a, float b) { precise float c = a * b + a; return c; }";
  const { output } = frag("color = vec4(sum(uv.x, uv.y), sum(uv.z, uv.w), 0, 1);", sum, PLAIN);
  expect(output).toMatch(/fn sum\(a: f32, b: f32, \w+: vec4f\) -> f32 \{[^}]*\^ zero/);
});

describe("a function is inlined, and the others stay, if it", () => {
  const tap = "layout(binding = 0) uniform sampler2D a; layout(binding = 1) uniform sampler2D b;";
  test.each([
    ["is given different textures", `${tap} vec4 f(sampler2D s) { return texture(s, uv.xy); }`, "color = f(a) + f(b);"],
    [
      "ends the lane before a loop",
      "void f() { if (uv.x > 0.0) discard; }",
      "f(); color = uv; while (color.x < 1.0) color *= 2.0;",
    ],
  ])("%s", (_, declarations, body) => {
    const { output } = frag(`${body} color.x = twice(color.y);`, `${declarations} ${TWICE}`, PLAIN);
    expect(functions(output)).toEqual(["twice", "main"]);
  });

  const shader = (first, second) =>
    parse(
      `shader: compute
      workgroup_size: 1, 1, 1
      decl_var shared float sink
      decl_function f (2 params)
      decl_param 32 name=a mode=function_temp type=float[2]
      decl_param 32 name=b mode=function_temp type=float[2]
      impl f {; %pa = @load_param (param_idx=0); %a = deref_cast (float[2] *)%pa (function_temp)
        %pb = @load_param (param_idx=1); %b = deref_cast (float[2] *)%pb (function_temp)
        %sink = deref_var &sink; %x = @load_deref (%sink); %a0 = deref_array &(*%a)[0]; @store_deref (%a0, %x) (wrmask=x)
        %b0 = deref_array &(*%b)[0]; %y = @load_deref (%b0); @store_deref (%sink, %y) (wrmask=x); }
      impl main {; decl_var function_temp float[2] u; decl_var function_temp float[2] v; decl_var function_temp float[2][2] w
        %u = deref_var &u; %v = deref_var &v; %w = deref_var &w; %w0 = deref_array &(*%w)[0]
        call f ${first}, ${second}
        %r = deref_array &(*${first})[0]; %z = @load_deref (%r); %out = deref_var &sink; @store_deref (%out, %z) (wrmask=x); }`.replaceAll(
        ";",
        "\n",
      ),
    );

  test("writes through a pointer that is aliased, or to a part of a variable", () => {
    expect(writeWgsl(shader("%u", "%w0")).code).toMatch(
      /fn f\(a: ptr<function, array<f32, 2>>, b: array<f32, 2>\).*f\(&u, w\[0\]\);/s,
    );
    expect(functions(writeWgsl(shader("%u", "%u")).code)).toEqual(["main"]);
    expect(functions(writeWgsl(shader("%w0", "%v")).code)).toEqual(["main"]);
  });
});

describe("all are inlined where only that shows", () => {
  test("an index into descriptors to be constant, and a warning is given once", () => {
    const declarations = `layout(binding = 0) uniform sampler2D maps[2]; layout(constant_id = 0) const int N = 2;
      vec4 f(int k) { return texture(maps[k], uv.xy); }`;
    const { output, warnings } = frag("vec4 t[N]; t[int(uv.x)] = f(0) + f(1); color = t[0];", declarations, PLAIN);
    expect(functions(output)).toEqual(["main"]);
    expect(warnings).toHaveLength(1);
  });

  test("a barrier to be uniform", () => {
    const body = "n[i] = int(next(i)); for (uint k = 0; k < next(gl_WorkGroupID.x); k++) barrier();";
    expect(comp(body, "uint next(uint x) { return x + 1; }", PLAIN).output).toContain("workgroupBarrier");
  });

  test("a loop to wait for another lane", () => {
    const declarations =
      "layout(binding = 1) coherent buffer F { float flag; }; bool isSet(float x) { return x > 0.0; }";
    expect(comp("if (i == 0) flag = 1.0; while (!isSet(flag)) {}", declarations, PLAIN).output).toContain("atomicLoad");
  });
});

test.each([
  ["its call", "void f() { barrier(); }", "if (i > 0) f();"],
  ["its argument", "void f(uint k) { if (k > 0) barrier(); }", "f(i);"],
  ["a result", "uint f() { return gl_LocalInvocationIndex; }", "if (f() > 0) barrier();"],
  [
    "where a function returns",
    "void f(inout int k[2]) { if (gl_LocalInvocationIndex > 0) return; k[0] = 1; }",
    "int k[2] = int[](0, 0); f(k); if (k[0] > 0) barrier();",
  ],
])("a barrier that varies with %s is refused", (_, declarations, body) => {
  expect(() => comp(body, declarations, PLAIN)).toThrow(/^a barrier in control flow/);
});

test("a derivative in a function is filtered only if a call varies", () => {
  const sampled = (body) => frag(body, "float f(float x) { return dFdx(x); }", PLAIN).output;
  expect(sampled("color = uv; if (uv.x > 0.0) color.x = f(uv.y);")).toContain("diagnostic(off, derivative_uniformity)");
  expect(sampled("color = vec4(uv.x > 0.0 && true, f(uv.y), 0, 0);")).not.toContain("diagnostic");
});

describe("two stages", () => {
  const source = (body, factor = "gain") =>
    `${COLOR} layout(binding = 0) uniform U { float gain; }; float level;
    float scale(float x) { float y = x * ${factor}; level += y; return y * y; } void main() { ${body} = vec4(scale(uv.x), scale(uv.y), level, 1); }`;

  test.each([false, true])("share the functions and variables that are equal, with minify %s", (minify) => {
    const { code } = writeWgsl([read(source("gl_Position"), "vert"), read(source("color"), "frag")], { minify });
    expect(functions(code)).toHaveLength(3);
    expect(code.match(/var<(uniform|private)>/g)).toHaveLength(2);
  });

  test("keep apart functions that only have one name", () => {
    const { code } = writeWgsl([read(source("gl_Position"), "vert"), read(source("color", "3.0"), "frag")]);
    expect(functions(code)).toEqual(["scale", "scale_1", "main", "main_1"]);
  });

  test("are linked with their calls", () => {
    const { producer, consumer } = link(spirv(source("gl_Position = color"), "vert"), spirv(source("color"), "frag"), {
      to: "wgsl",
    });
    for (const { output } of [producer, consumer]) expect(functions(output)).toEqual(["scale", "main"]);
  });
});
