import { Builder, createFunction, createShader, instrs, parse, validate } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { freezeSpecConstants, inlineFunctions, lowerIo } from "@nir/lower";
import { compute, fragment, read, TO_SSA, transform } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

describe("inlining and returns", () => {
  test("early returns become ifs, with no flag", () => {
    const shader = compute(
      "r = pick(x);",
      "int pick(int a) { if (a < 1) return 7; if (a < 3) return a * 5; return a + 1; }",
    );
    const { count, text } = transform(shader, TO_SSA);
    expect([count("call"), count("return"), count("loop"), count("if")]).toEqual([0, 0, 0, 2]);
    expect(text).not.toContain("returned");
  });

  test("a return from nested loops skips the rest of both, and of the function", () => {
    const find = `int find(int a) {
      int sum = 0;
      for (int j = 0; j < 4; j++) { for (int k = 0; k < 4; k++) { if (j * k > a) return sum; sum += k; } sum += 100; }
      return -sum;
    }`;
    expect(transform(compute("r = find(x) + find(x + 4);", find), TO_SSA).count("return")).toBe(0);
  });

  test("a long run of returns does not nest", () => {
    const tests = Array.from({ length: 1500 }, (_, n) => `if (a == ${n}) return ${n * 3};`).join("\n");
    expect(
      transform(compute("r = table(x);", `int table(int a) { ${tests} return -1; }`), ["inline-functions"]).count(
        "return",
      ),
    ).toBe(0);
  });

  test("each call starts its locals afresh", () => {
    const bump = "int bump(int a) { int t[3] = int[](1, 2, 3); t[a & 1] += 5; return t[0] * t[1]; }";
    expect(transform(compute("for (int j = 0; j < 3; j++) r += bump(x + j);", bump), TO_SSA).count("call")).toBe(0);
  });

  test.each([
    ["another type", "uint", "(bool *)%p (function_temp)", "1 %v = @load_deref (%q)"],
    ["a longer array", "uint[2]", "(uint[4] *)%p (function_temp)", "%r = deref_array &%q[%one]; %v = @load_deref (%r)"],
    ["writable memory", "ubo uint", "(uint *)%p (function_temp)", "@store_deref (%q, %one)"],
    ["an input", "float", "(float *)%p (shader_in)", "%v = @interp_deref_at_centroid (%q)"],
  ])("a cast of a parameter to %s stays", (_, declared, cast, use) => {
    const text = `shader: fragment; decl_var ${declared} given
      impl callee {; %one = load_const (1); %p = @load_param (param_idx=0); %q = deref_cast ${cast}; ${use}; }
      impl main {; %given = deref_var &given; call callee %given; }`;
    const shader = parse(text.replaceAll(";", "\n"));
    inlineFunctions(shader);
    validate(shader);
    expect(instrs(shader).filter(({ op }) => op === "deref_cast")).toHaveLength(1);
  });

  test("a call tree that would explode is refused before anything is built", () => {
    const shader = createShader("compute");
    let caller = shader.entryPoint;
    for (let depth = 0; depth < 40; depth++) {
      const callee = createFunction(shader, `f${depth}`);
      for (const _ of [0, 1]) new Builder(caller).call(callee);
      caller = callee;
    }
    expect(() => inlineFunctions(shader)).toThrow(/limit of 4,000,000 instructions/);
    expect(shader.functions).toHaveLength(41);
  });

  test("recursion is refused", () => {
    const shader = createShader("compute");
    const again = createFunction(shader, "again");
    for (const fn of [shader.entryPoint, again]) new Builder(fn).call(again);
    expect(() => inlineFunctions(shader)).toThrow(/"again" calls itself/);
  });
});

test("lanes that continue apart run the loop's step together", () => {
  const body = `for (int j = 0; j < 4; j++, r += subgroupAdd(1)) {
    if (x > j) { if (x == j + 1) continue; r += 10; }
    r *= 3;
  }`;
  expect(transform(compute(body), [...TO_SSA, "lower-continue-constructs"]).text).not.toContain("} continue {");
});

describe("variables to SSA", () => {
  test("structs, arrays, matrices and their copies leave memory", () => {
    const body = `S a; a.m = mat2(f); a.m[1].x = 3.0; a.n[0] = x; a.n[1] = 2;
      S b = a; if (x > 2) b.n[1] = 9;
      vec3 v = vec3(f, 1, 2); v[x & 1] = 5.0;
      r = b.n[0] * b.n[1] + int(b.m[1][0] + v[(x >> 1) & 1]);`;
    expect(transform(compute(body, "struct S { mat2 m; int n[2]; };"), TO_SSA).count("locals")).toBe(0);
  });

  test("an array with a varying index stays, and holds nothing else back", () => {
    const body = "S s; s.k = x; s.n[0] = 1; s.n[1] = 2; r = s.n[x & 1] + s.k;";
    const { shader } = transform(compute(body, "struct S { int k; int n[2]; };"));
    expect(shader.entryPoint.locals.map((local) => local.type.kind)).toEqual(["array"]);
  });

  test("values swap through a loop", () => {
    const { count } = transform(
      compute("int a = 1, b = 2; for (int j = 0; j < x; j++) { int t = a; a = b; b = t; } r = a * 10 + b;"),
      TO_SSA,
    );
    expect([count("locals"), count("phi")]).toEqual([0, 3]);
  });

  test("an output that is written twice is stored once", () => {
    const { count } = transform(
      fragment("color = uv; if (uv.x > 0.5) color.rgb *= texture(image, uv.xy).rgb; color.a = 1.0;"),
    );
    expect(count("store_deref")).toBe(1);
  });
});

describe("for back ends", () => {
  const LOWER = [...TO_SSA, "lower-system-values", "lower-io", "lower-explicit-io", "opt-dce"];

  test("fragment inputs get the barycentrics that they ask for", () => {
    const inputs = `layout(location = 1) centroid in vec2 a[3]; layout(location = 4) flat in int k;
      layout(location = 5) noperspective in mat2 m; layout(location = 7, component = 2) in float z;`;
    const body = "color = vec4(a[k & 1] * m, z + uv[k & 3], gl_FrontFacing) + interpolateAtOffset(uv, vec2(0.25));";
    const { count, text } = transform(fragment(body, inputs), LOWER);
    expect(count("load_deref") + count("store_deref")).toBe(0);
    for (const op of ["load_barycentric_centroid", "load_barycentric_at_offset", "load_input", "load_front_face"])
      expect(count(op)).toBeGreaterThan(0);
    expect(text).toMatch(/component=2, .*location=VARYING_SLOT_VAR7/);
  });

  test("blocks, clip distances and wide vectors are stored slot by slot", () => {
    const source = `layout(location = 0) in vec4 p; layout(location = 1) in int k;
      layout(location = 0) out Out { dvec3 d; float f[2]; } o; out float gl_ClipDistance[6];
      void main() { gl_Position = p; o.d = dvec3(p.xyz); o.f[k & 1] = p.w; gl_ClipDistance[5] = p.x; gl_ClipDistance[k & 3] = float(gl_InstanceIndex); }`;
    const { count, text } = transform(read(source, "vert"), LOWER);
    expect(count("store_deref")).toBe(0);
    expect(text).toMatch(/component=1, .*location=VARYING_SLOT_CLIP_DIST1/);
  });

  test("buffers are reached by byte offset, in their declared layout", () => {
    const buffers = `layout(binding = 1, std140, row_major) uniform U { float pad; mat3x2 m[2]; } u[2];
      layout(binding = 2) buffer T { int head; ivec2 tail[]; }; layout(push_constant) uniform P { int a, b; };`;
    const body =
      "r = int(dot(u[1].m[x & 1] * vec3(f, 1, 2), u[0].m[1][x & 1])) + tail.length() + b; atomicAdd(head, x);";
    const { count } = transform(compute(body, buffers), LOWER);
    expect([count("deref_var"), count("get_ssbo_size"), count("ssbo_atomic"), count("load_push_constant")]).toEqual([
      0, 1, 1, 1,
    ]);
  });

  test("an input with no location is named", () => {
    const shader = fragment("color = uv;");
    shader.variables.find((variable) => variable.name === "uv").location = undefined;
    expect(() => lowerIo(shader)).toThrow(/"uv" has no location/);
  });
});

describe("freezing specialisation constants", () => {
  const make = () =>
    compute(
      "int t[M]; for (int j = 0; j < M; j++) t[j] = j * K; r = t[M - 1] + t.length();",
      "layout(constant_id = 0) const int N = 2; layout(constant_id = 1) const int K = 3; const int M = N + 1;",
    );

  test("expressions and lengths follow, and the other constants stay", () => {
    const frozen = make();
    expect(freezeSpecConstants(frozen, new Map([[0, 5]]))).toBe(true);
    expect(frozen.entryPoint.locals.find((local) => local.name === "t").type.length).toBe(6);
    expect(frozen.specConstants.map((constant) => constant.name)).toEqual(["K"]);
    assertSame(make(), frozen, { inputs: { spec: { 0: 5 } } });
  });

  test("a length must stay positive", () => {
    expect(() => freezeSpecConstants(make(), new Map([[0, 2 ** 32 - 1]]))).toThrow(/must be positive/);
  });
});

describe("variables to SSA", () => {
  const phis = (body) => transform(compute(body), ["lower-vars-to-ssa"]).count("phi");

  test("a loop carries none of the counters of the loops inside it", () => {
    const loops = Array.from({ length: 6 }, (_, n) => `for (int j${n} = 0; j${n} < 2; j${n}++)`).join(" ");
    // Each loop carries its own counter and the sum.
    expect(phis(`${loops} r += x + j0;`)).toBe(12);
  });

  test("a variable that a branch stores first is carried if anything outside the branch reads it", () => {
    const loop = (inside, after) =>
      `int t; for (int j = 0; j < 3; j++) { if (j == 0) { t = x; if (x > 1) t++; ${inside} } ${after} }`;
    expect(phis(loop("", "r += t;"))).toBe(5);
    expect(phis(loop("r += t;", ""))).toBe(4);
  });
});
