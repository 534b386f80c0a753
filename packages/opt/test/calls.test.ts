import { compile, runPasses } from "@nir/compiler";
import {
  Builder,
  before,
  clone,
  countInstrs,
  createFunction,
  findResults,
  instrs,
  parse,
  print,
  removeInstr,
  type Shader,
  type ShaderFunction,
  validate,
} from "@nir/core";
import { compute, fragment, read, transform } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

/** Marks every function `dont_inline`, and runs `-O`. */
function kept(shader: Shader): ReturnType<typeof transform> {
  for (const fn of shader.functions) if (fn !== shader.entryPoint) fn.control = "dont_inline";
  return transform(shader);
}

function named(shader: Shader, name: string): ShaderFunction {
  return shader.functions.find((fn) => fn.name.startsWith(name))!;
}

/** What each parameter is. */
function signature(shader: Shader, name: string): string[] {
  return named(shader, name).params.map(({ isReturn, mode }) => (isReturn ? "result" : mode ? "pointer" : "value"));
}

function text(source: string): Shader {
  return parse(source.replaceAll(";", "\n"));
}

describe("hints", () => {
  const source = (): Shader =>
    compute(
      "r = outer(x) + outer(x + 1);",
      "int inner(int a) { return a * a; } int outer(int a) { return inner(a) + 1; }",
    );

  test("are copied, printed and parsed", () => {
    const shader = source();
    named(shader, "outer").control = "dont_inline";
    named(shader, "inner").control = "inline";
    const again = parse(print(clone(shader)));
    expect(["outer", "inner", "main"].map((name) => named(again, name).control)).toEqual([
      "dont_inline",
      "inline",
      "none",
    ]);
  });

  test.each([
    ["optimize", 2],
    ["optimize-size", 2],
    ["preset-amd", 0],
    ["inline-functions", 0],
  ])("%s leaves %i calls of a dont_inline function, and none inside it", (pass, calls) => {
    const shader = source();
    named(shader, "outer").control = "dont_inline";
    expect(transform(shader, [pass]).count("call")).toBe(calls);
  });

  test("a table is shared by the functions that its own is inlined into", () => {
    const shader = compute(
      "r = pick(x) + other(x) + other(x + 1);",
      "int pick(int a) { int t[3] = int[](4, 5, 6); return t[a & 1]; } int other(int a) { return pick(a + 1); }",
    );
    const optimised = kept(shader).shader;
    named(optimised, "pick").control = "none";
    expect(transform(optimised).count("call")).toBe(2);
  });
});

describe("parameters", () => {
  test.each([
    [
      "read ones become values",
      "int g(int a, vec2 b) { return a + int(b.y > 0); }",
      "r = g(x, vec2(f)) + g(r, vec2(-f));",
      ["result", "value", "value"],
    ],
    ["a changed copy is a value", "int g(int a) { a *= a; return a + 1; }", "r = g(x) + g(r);", ["result", "value"]],
    [
      "an unread out goes",
      "int g(int a, out int b) { b = a; return a * a; }",
      "int s; r = g(x, s) + g(r, s);",
      ["result", "value"],
    ],
    ["unused ones go", "int g(int a, int b) { return a * 3; }", "r = g(x, 1) + g(x + 1, x);", ["result", "value"]],
    [
      "one constant moves in",
      "int g(int a, int b) { return a * b; }",
      "r = g(x, 5) + g(x + 1, 5);",
      ["result", "value"],
    ],
    [
      "two constants stay",
      "int g(int a, int b) { return a * b; }",
      "r = g(x, 5) + g(x + 1, 6);",
      ["result", "value", "value"],
    ],
    ["an out becomes the result", "void g(int a, out int b) { b = a * a; }", "g(x, r); g(r, r);", ["result", "value"]],
    ["an inout becomes both", "void g(inout int a) { if (a > 2) a *= a; }", "r = x; g(r); g(r);", ["result", "value"]],
    [
      "a second out stays",
      "void g(int a, out int b, out int c) { b = a * a; c = -a; }",
      "g(x, r, x); g(r, r, x); r += x;",
      ["result", "value", "pointer"],
    ],
    ["an unused result goes", "int g(uint i) { spare[i] += 1; return spare[i]; }", "g(i); g(i + 8);", ["value"]],
    [
      "an array stays in memory",
      "int g(int a[2]) { return a[a[0] & 1]; }",
      "r = g(int[](x, 2)) + g(int[](3, x));",
      ["result", "pointer"],
    ],
  ])("%s", (_, declarations, body, expected) => {
    expect(signature(kept(compute(body, declarations)).shader, "g")).toEqual(expected);
  });

  test("one texture moves into the callee, and two do not", () => {
    const look = "layout(binding = 1) uniform sampler2D other; vec4 g(sampler2D s, vec2 p) { return texture(s, p); }";
    const given = (second: string): string[] =>
      signature(kept(fragment(`color = g(image, uv.xy) + g(${second}, uv.zw);`, look)).shader, "g");
    expect([given("image"), given("other")]).toEqual([
      ["result", "value"],
      ["result", "pointer", "value"],
    ]);
  });

  test("what one call leaves in a local reaches the next", () => {
    const shader = text(`shader: fragment
      decl_var shader_out uint total (FRAG_RESULT_DATA0.x, 0, 0)
      decl_function g (1 params); decl_param 32 mode=function_temp type=uint
      impl g {; %p = @load_param (param_idx=0); %a = deref_cast (uint *)%p (function_temp)
        %old = @load_deref (%a); %more = iadd %old, %old; @store_deref (%a, %more)
        %total = deref_var &total; @store_deref (%total, %more); }
      impl main {; decl_var uint v; %v = deref_var &v; 32 %two = load_const (2); @store_deref (%v, %two)
        call g %v; call g %v; }`);
    expect(signature(transform(shader, ["opt-parameters"]).shader, "g")).toEqual(["result", "value"]);
  });

  test("two pointers to one local stay pointers", () => {
    const shader = text(`shader: fragment
      decl_var shader_out uint total (FRAG_RESULT_DATA0.x, 0, 0)
      decl_function g (2 params); decl_param 32 mode=function_temp type=uint; decl_param 32 mode=function_temp type=uint
      impl g {; %p = @load_param (param_idx=0); %q = @load_param (param_idx=1); 32 %one = load_const (1)
        %a = deref_cast (uint *)%p (function_temp); %b = deref_cast (uint *)%q (function_temp)
        %old = @load_deref (%b); %more = iadd %old, %one; @store_deref (%a, %more)
        %new = @load_deref (%b); %total = deref_var &total; @store_deref (%total, %new); }
      impl main {; decl_var uint v; %v = deref_var &v; 32 %two = load_const (2); @store_deref (%v, %two); call g %v, %v; }`);
    const result = transform(shader, ["opt-parameters", "opt-copy-prop-vars"]);
    expect([signature(result.shader, "g"), result.count("load_deref")]).toEqual([["pointer", "pointer"], 2]);
  });

  test("a pointer that a long chain of functions passes on becomes a value in all of them", () => {
    const shader = compute("r = g(x) + g(x + 1);", "int g(int a) { return a * a; }");
    const g = named(shader, "g");
    const calls = instrs(shader).filter((instr) => instr.kind === "call");
    let callee = g;
    for (let depth = 0; depth < 300; depth++) {
      const fn = createFunction(shader, `link${depth}`, g.params);
      const b = new Builder(fn);
      b.call(
        callee,
        g.params.map(({ mode, type }, paramIdx) => b.derefCast(b.loadParam({ paramIdx }), mode!, type!)),
      );
      callee = fn;
    }
    for (const call of calls) {
      new Builder(before(call)).call(
        callee,
        call.srcs.map((src) => src.def),
      );
      removeInstr(call);
    }
    runPasses(shader, { passes: ["opt-parameters"] });
    validate(shader);
    expect(shader.functions.filter((fn) => fn.params[1]?.mode)).toEqual([]);
    expect([...findResults(shader).functions.values()].filter((result) => result.values)).toHaveLength(301);
  });

  test("every exit gives a value, and every call takes one with no local", () => {
    const g =
      "int g(int a) { for (int j = 0; j < a % 8; j++) if (j * j > a) return j; if (a > 3) return 1; return a; }";
    const { shader } = kept(compute("r = g(x) + g(x + 9);", g));
    const { functions, loads, omitted } = findResults(shader);
    const fn = named(shader, "g");
    expect(functions.get(fn)?.values?.size).toBe(fn.endBlock.preds.length);
    expect([...loads.values()].map((reads) => reads.length)).toEqual([1, 1]);
    expect(shader.functions.flatMap((it) => it.locals).filter((local) => !omitted.has(local))).toEqual([]);
  });
});

describe("effects", () => {
  test.each([
    ["computes", "return a * a;", 0],
    ["reads a buffer", "return spare[a & 7];", 0],
    ["writes a buffer", "spare[gl_LocalInvocationIndex] = a; return 0;", 1],
    ["holds a barrier", "barrier(); return a;", 1],
  ])("an unused call that %s", (_, body, calls) => {
    expect(kept(compute("g(x);", `int g(int a) { ${body} }`)).count("call")).toBe(calls);
  });

  test("a call that may discard stays, and so does one that waits", () => {
    expect(kept(fragment("g(uv.x); color = uv;", "void g(float a) { if (a < 0) discard; }")).count("call")).toBe(1);
    const wait = "shared int flag; void g() { while (flag == 1) {} }";
    expect(kept(compute("flag = 0; barrier(); g();", wait)).count("call")).toBe(1);
  });

  test("a loop of calls whose result nothing needs goes", () => {
    const { count } = kept(
      compute("int s = x; for (int j = 0; j < x % 8; j++) s = g(s);", "int g(int a) { return a * a; }"),
    );
    expect([count("call"), count("loop")]).toEqual([0, 0]);
  });

  test.each([
    ["is pure", "return a * a;", 1, 0],
    ["reads the buffer", "return spare[gl_LocalInvocationIndex] + a;", 2, 0],
    ["writes the buffer", "spare[gl_LocalInvocationIndex] = a; return a;", 2, 1],
  ])("stores and loads around a call that %s", (_, body, stores, loads) => {
    const { shader } = kept(
      compute("spare[i] = 3; r = g(x); r += spare[i]; spare[i] = r;", `int g(int a) { ${body} }`),
    );
    const inBuffer = (op: string): number =>
      instrs(shader.entryPoint).filter(
        (it) => it.op === op && it.srcs[0].def.kind === "deref" && it.srcs[0].def.mode === "ssbo",
      ).length;
    // Beside the snippet's own load of `x` and store of `r`.
    expect([inBuffer("store_deref") - 1, inBuffer("load_deref") - 1]).toEqual([stores, loads]);
  });

  test.each([
    ["leaves it alone", "", 1],
    ["reads it", "a += color.x;", 3],
    ["may discard", "if (a < 0) discard;", 1],
  ])("an output that is written three times, around a call that %s", (_, body, stores) => {
    const main = "color = uv; float a = g(uv.x); if (a > 1) { color *= a; a = g(uv.y); } color += a;";
    const { shader } = kept(fragment(main, `float g(float a) { ${body} return a * a; }`));
    expect(instrs(shader.entryPoint).filter(({ op }) => op === "store_deref")).toHaveLength(stores);
  });

  test("an invariant output makes its callees' arithmetic exact", () => {
    const shader = read(
      `layout(location = 0) in vec4 p; invariant gl_Position; vec4 scale;
      void start() { scale = p * p + 0.0; } vec4 g(vec4 a) { return a * scale * 1.0; }
      void main() { start(); gl_Position = g(p); }`,
      "vert",
    );
    const floats = instrs(kept(shader).shader).filter(({ op }) => op === "fmul" || op === "fadd");
    expect([floats.length > 1, floats.every((it) => it.exact)]).toEqual([true, true]);
  });
});

describe("-Os", () => {
  const long = "int g(int a) { for (int j = 0; j < a % 8; j++) a = (a * 7 + j) % 13 + (a >> 2); return a * a - 5; }";

  test.each([
    ["a long function that is called once", long, "r = g(x);", 0],
    ["a long function that is called twice", long, "r = g(x) + g(x + 1);", 2],
    ["a short function", "int g(int a) { return a + 1; }", "r = g(x) * g(x * 2) * g(x * 3);", 0],
    ["a long function that folds away", long, "r = x + g(0) + g(8);", 0],
  ])("%s", (_, declarations, body, calls) => {
    expect(transform(compute(body, declarations), ["optimize-size"]).count("call")).toBe(calls);
  });

  test("treats a function alike however often it is called, if an output is invariant", () => {
    const source = (qualifier: string): Shader =>
      read(
        `layout(location = 0) in vec4 p; layout(location = 0) out vec4 q; ${qualifier}
      vec4 g(vec4 a, float k) { for (int j = 0; j < int(a.w) % 4; j++) a = a * a.yzwx + sin(k); return a / (a.x + 3.0); }
      void main() { gl_Position = g(p, 1.0); q = g(p.wzyx, 2.0); }`,
        "vert",
      );
    const calls = (qualifier: string): number => transform(source(qualifier), ["optimize-size"]).count("call");
    expect([calls(""), calls("invariant gl_Position;")]).toEqual([2, 0]);
  });

  test("does not follow a hint to unroll where that grows", () => {
    const shader = compute("[[unroll]] for (int j = 0; j < 16; j++) r = r * x + spare[j];");
    expect([transform(shader).count("loop"), transform(shader, ["optimize-size"]).count("loop")]).toEqual([0, 1]);
  });

  test("calls that double at each level do not grow", () => {
    const levels = Array.from({ length: 40 }, (_, n) => `int f${n + 1}(int a) { return f${n}(f${n}(a)); }`);
    const shader = compute("r = f40(x);", `int f0(int a) { return a * a + 1; } ${levels.join("\n")}`);
    const [small] = compile(print(shader), { optimize: "size" }).shaders;
    expect(countInstrs(small)).toBeLessThan(countInstrs(shader));
  });
});
