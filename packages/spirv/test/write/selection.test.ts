// Which instructions the writer chooses. Each case also checks that the shader still does the same.
import { runPasses } from "@nir/compiler";
import { readSpirv } from "@nir/spirv";
import { expect, test } from "vitest";
import { glsl, written } from "./inspect.js";

const TO_SSA = ["inline-functions", "lower-vars-to-ssa", "opt-copy-prop", "opt-cse", "opt-dce"];

function write(body, declarations = "", targetEnv = undefined) {
  const source = glsl(
    `layout(location = 0) in vec4 first; layout(location = 1) in vec4 second; layout(location = 2) in float s;
    layout(location = 3) flat in int n; layout(location = 0) out vec4 o;
    layout(binding = 0) uniform U { vec4 u; vec4 rows[4]; mat4 m; };
    layout(binding = 1) buffer B { int count; uint bits; vec4 v; };
    ${declarations}
    void main() { vec4 a = first, b = second; ${body} }`,
    "frag",
  );
  const { shaders } = readSpirv(source);
  runPasses(shaders, { passes: TO_SSA });
  return written(shaders, { targetEnv }, readSpirv(source).shaders);
}

const withoutMemory = (code) =>
  code
    .replace(/\b(Load|Store|AccessChain)\b/g, "")
    .trim()
    .replace(/ +/g, " ");

test.each([
  ["o = vec4(a.x, a.y, a.z, a.w);", ""],
  ["o = vec4(a.zy, b.xw);", "VectorShuffle"],
  ["o = vec4(a.xy, 0.0, 1.0);", "VectorShuffle"],
  ["o = vec4(a.xy, s, a.w);", "CompositeInsert"],
  ["o = vec4(s, 1.0, s, 2.0);", "CompositeConstruct"],
  ["o = vec4(s, a.x, -s, a.z);", "FNegate CompositeConstruct VectorShuffle"],
  ["o = a * vec4(s);", "VectorTimesScalar"],
  ["o = b.wwww * a;", "CompositeExtract VectorTimesScalar"],
  ["o = vec4(u.z);", "CompositeConstruct"],
  ["o = m[2];", ""],
  ["o = fwidth(a);", "Fwidth"],
  ["mat4 t = m; t[1] = a; o = t * b;", "CompositeInsert MatrixTimesVector"],
  ["o = mat4(vec4(1), vec4(2), vec4(3), vec4(4)) * a;", "MatrixTimesVector"],
  ["bits = uint(n + 1) ^ bits;", "IAdd BitwiseXor"],
  ["count = n << 3;", "ShiftLeftLogical"],
  ["count = 1 << (n & 7);", "BitwiseAnd ShiftLeftLogical"],
  ["count = 1 << n;", "BitwiseAnd ShiftLeftLogical"],
])("%s", (body, expected) => {
  expect(withoutMemory(write(body).code)).toBe(expected);
});

test("a matrix put together from rows is a transpose", () => {
  const column = (i) => `vec4(a[${i}], b[${i}], c[${i}], d[${i}])`;
  const { code } = write(`vec4 c = u, d = v; o = mat4(${[0, 1, 2, 3].map(column)}) * a;`);
  expect(withoutMemory(code)).toBe("CompositeConstruct Transpose MatrixTimesVector");
});

test("a swizzle that two branches need is written once", () => {
  expect(write("vec4 t = a; if (n > 0) o = t.wzyx + b; else o = t.wzyx - b;").count("VectorShuffle")).toBe(1);
});

test("a chain whose index may be out of bounds stays behind its guard", () => {
  expect(write("int i = n; if (uint(i) < 4) o = rows[i];").code).toMatch(/BranchConditional Label AccessChain Load/);
});

test("stores that fill an array become one, but not past a load of it", () => {
  expect(write("float t[3]; t[0] = s; t[1] = a.x; t[2] = 2.0; o = vec4(t[n & 1]);").count("Store")).toBe(2);
  write("float t[2]; t[n & 1] = 5.0; t[0] = s; float x = t[n & 1]; t[1] = a.x; o = vec4(x, t[(n >> 1) & 1], 0, 0);");
});

test.each([
  ["if (n > 0) o = a;", "SelectionMerge BranchConditional Label Branch Label"],
  ["if (!(s > 0.0)) o = a;", "SelectionMerge BranchConditional Label Branch Label"],
  ["if (n > 0) discard; else o = a;", "SelectionMerge BranchConditional Label Kill Label"],
  ["for (int i = 0; i < (n & 7); i++) v += a;", "Branch Label Phi LoopMerge BranchConditional Label Branch Label"],
  ["int i = 0; do { v += a; } while (++i < (n & 7));", "Branch Label Phi LoopMerge BranchConditional Label"],
  [
    "switch (n & 3) { case 0: o = a; break; case 1: case 2: o = b; break; }",
    "SelectionMerge Switch Label Branch Label Branch Label",
  ],
  [
    "int k = n & 3; if (k == 0) o = a; else if (k == 1) o = b; else if (k == 2) o = -a; else o = u;",
    "SelectionMerge Switch Label Branch Label Branch Label Branch Label Branch Label",
  ],
])("the control flow of %s", (body, expected) => {
  const { code } = write(body);
  expect(code.match(/\b(\w*Merge|Branch\w*|Label|Switch|Kill|Phi|LogicalNot|IEqual)\b/g).join(" ")).toBe(expected);
});

test("a switch keeps its phis, its fall-through and a default in the middle", () => {
  const { count } = write(`int x = count, y = 1;
    switch (n & 7) { case 0: x += 1; case 1: x *= 3; break; default: y = x; break; case 4: break; case 5: x = y = 9; }
    count = x; bits = y;`);
  expect([count("Switch"), count("BranchConditional"), count("IEqual")]).toEqual([1, 0, 0]);
});

test("ifs stay ifs where lanes could tell that a switch splits them", () => {
  const source = glsl(`#extension GL_KHR_shader_subgroup_arithmetic : require
    layout(local_size_x = 8) in; layout(binding = 0) buffer B { uint d[8]; };
    void main() { uint i = gl_LocalInvocationIndex; if (i == 0) d[i] = 1; else if (i == 1) d[i] = 2; else d[i] = subgroupAdd(i); }`);
  const { shaders } = readSpirv(source);
  runPasses(shaders, { passes: TO_SSA });
  expect(written(shaders).count("Switch")).toBe(0);
});

test("matrices pass through phis whole", () => {
  const { count } = write("mat4 t = m; for (int i = 0; i < (n & 3); i++) t = t * m; o = t * a;");
  expect([count("Phi"), count("CompositeExtract"), count("Bitcast")]).toEqual([2, 0, 0]);
});
