import { Flag, instrs, loopNesting } from "@nir/core";
import { compute, fragment, read, transform } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

const counts = (shader, ...names) => names.map(transform(shader).count);

describe("values", () => {
  test("a value is computed once, also when both branches need it", () => {
    const body = "if (x > 2) spare[i] = x * x + 7; else spare[i + 8] = 7 + x * x; r = x * x;";
    expect(counts(compute(body), "imul")).toEqual([1]);
  });

  test("a subgroup sum in a branch is not the one before it", () => {
    expect(counts(compute("r = subgroupAdd(x) + subgroupAdd(x); if (x > 2) r += subgroupAdd(x);"), "reduce")).toEqual([
      2,
    ]);
  });

  test("a sample that both branches take stays in each", () => {
    const shader = fragment(
      "if (mode > 0) color = texture(image, uv.xy); else color = -texture(image, uv.xy);",
      "layout(push_constant) uniform P { int mode; };",
    );
    expect(counts(shader, "tex", "if")).toEqual([2, 1]);
  });

  test("two variables that a loop carries alike become one", () => {
    const body = "int a = x, b = x; for (int j = 0; j < (x & 3); j++) { r += a * b; a = spare[j]; b = a; }";
    expect(counts(compute(body), "phi")).toEqual([3]);
  });

  test("ifs and loops with no effect go", () => {
    expect(
      counts(compute("int t = 0; for (int j = 0; j < x; j++) if (j > 1) t += given[j & 7]; r = x;"), "if", "loop"),
    ).toEqual([0, 0]);
  });

  test.each([
    ["are merged", "(uv + 0.25) * 3.0 + 0.5", 1],
    ["stay where more digits would cancel", "(uv + 100.0) * 3.0 + 0.5", 2],
    ["stay where they round on purpose", "(uv + 8388608.0) * 0.5 + -4194304.0", 2],
  ])("offsets before and after a product %s", (_, value, sums) => {
    expect(counts(fragment(`color = ${value};`), "fadd")).toEqual([sums]);
  });

  test("a chain of branches that each decide the next folds", () => {
    const chain = Array.from({ length: 200 }, (_, n) => `if (t == ${n}) { t++; spare[i] += 1; }`).join("\n");
    expect(counts(compute(`int t = 0; ${chain} r = t;`), "if")).toEqual([0]);
  });
});

describe("memory", () => {
  const SHARED = "shared int s[8];";

  test("a load is reused past a store to another member, but not past one that may overlap", () => {
    expect(counts(compute("spare[i] = 1; r = given[i] + x;"), "load_deref")).toEqual([2]);
    expect(counts(compute("spare[i] = 1; spare[i + (x & 8)] = 2; r = spare[i];"), "load_deref")).toEqual([3]);
  });

  test("a barrier ends reuse", () => {
    expect(counts(compute("s[i] = x; barrier(); s[7 - i] += 1; barrier(); r = s[i];", SHARED), "load_deref")).toEqual([
      4,
    ]);
  });

  test("a store later in a loop ends reuse of a load from before it", () => {
    expect(counts(compute("for (int j = 0; j < (x & 3); j++) { r += given[i]; given[i] = r; }"), "load_deref")).toEqual(
      [3],
    );
  });

  test("coherent memory is read as written", () => {
    const shader = compute("r = flag; r += flag;", "layout(binding = 1) coherent buffer C { int flag; };");
    expect(counts(shader, "load_deref")).toEqual([2 + 1]);
  });

  test("overwritten stores go, and those of components join", () => {
    const body =
      "spare[i] = 1; spare[i] = x; vectors[i].x = f; vectors[i].y = 1.0; vectors[i].z = f; vectors[i].w = 2.0;";
    expect(counts(compute(body), "store_deref")).toEqual([3]);
  });

  test("a store before a discard stays", () => {
    const shader = fragment(
      "seen = 1; if (uv.x < 0.5) discard; seen = 2; color = uv;",
      "layout(binding = 1) buffer B { int seen; };",
    );
    expect(counts(shader, "store_deref")).toEqual([3]);
  });

  test("a copy of a constant table is bypassed", () => {
    expect(
      counts(
        compute("r = get(T, x & 3);", "const int T[4] = int[](3, 1, 4, 1); int get(int t[4], int k) { return t[k]; }"),
        "locals",
        "copy_deref",
      ),
    ).toEqual([0, 0]);
  });
});

describe("control flow", () => {
  test("a short if becomes a select, and a long or hinted one does not", () => {
    expect(counts(compute("if (x > 2) r = x + 1; else r = x * 3;"), "if", "bcsel")).toEqual([0, 1]);
    expect(counts(compute("[[dont_flatten]] if (x > 2) r = x + 1; else r = x * 3;"), "if")).toEqual([1]);
    expect(counts(fragment("color = uv; if (uv.x > 0.5) color = pow(sin(uv) + 2.0, cos(uv));"), "if")).toEqual([1]);
  });

  test("a division by a constant is no dearer than a product", () => {
    const scaled = (divisor) => fragment(`color = uv; if (uv.x > 0.5) color = (uv + 1.0) / ${divisor};`);
    expect(["3.0", "uv.y"].flatMap((divisor) => counts(scaled(divisor), "if"))).toEqual([0, 1]);
  });

  test.each([
    ["a varying", "if (uv.x > 0.5) color = fract(uv) * uv;", 0],
    ["a push constant", "if (pushed > 0.5) color = fract(uv) * uv;", 1],
    ["a uniform buffer", "if (bound[1] * pushed > 0.5) color = fract(uv) * uv;", 1],
    ["a uniform buffer at a varying index", "if (bound[int(uv.x > 0.5)] > 0.5) color = fract(uv) * uv;", 0],
    ["a specialisation constant", "if (CHOSEN) color = fract(uv) * uv;", 0],
    ["a push constant, with the hint to flatten", "[[flatten]] if (pushed > 0.5) color = fract(uv) * uv;", 0],
    ["a push constant, with little to skip", "if (pushed > 0.5) color = uv * uv;", 0],
  ])("a short if on %s", (_, body, ifs) => {
    const declarations = `#extension GL_EXT_control_flow_attributes : require
      layout(push_constant) uniform P { float pushed; };
      layout(binding = 5) uniform U { float bound[2]; };
      layout(constant_id = 0) const bool CHOSEN = true;`;
    expect(counts(fragment(`color = uv; ${body}`, declarations), "if")).toEqual([ifs]);
  });

  test("a choice that is spelt with steps becomes one select", () => {
    const shader = fragment("color = mix(uv, uv.wzyx, step(0.2, uv.x) * step(uv.x, 0.8) * step(0.5, uv.y));");
    expect(counts(shader, "fstep", "fmul", "flrp", "bcsel")).toEqual([0, 0, 0, 1]);
  });

  test("branches that differ in one factor share their product and its sum", () => {
    const shader = fragment("color = uv; color.xy = uv.x > 0.5 ? 0.5 + uv.xy * uv.z : 0.5 + uv.xy * uv.w;");
    expect(counts(shader, "fmul", "fadd", "bcsel")).toEqual([1, 1, 1]);
  });

  test("a step that repeats the condition around it is known", () => {
    const shader = fragment(
      "color = uv; if (uv.x < 0.5) color = mix(sin(uv), texture(image, uv.xy), step(0.5, uv.x));",
    );
    expect(counts(shader, "tex", "flt")).toEqual([0, 1]);
  });

  test("a blend that goes there and back is done once", () => {
    const shader = fragment("color = uv; color.x = uv.x < 0.5 ? mix(uv.y, uv.z, uv.x) : mix(uv.z, uv.y, uv.w);");
    expect(counts(shader, "flrp", "bcsel")).toEqual([1, 1]);
  });

  test("a guarded division or buffer read stays guarded", () => {
    expect(counts(compute("if (x != 0) r = 100 / x;"), "if")).toEqual([1]);
    expect(counts(compute("if (x >= 0 && x < 8) r = given[x];"), "if")).toEqual([1]);
  });

  test("a discard becomes conditional", () => {
    expect(counts(fragment("if (uv.x < 0.3) { if (uv.y < 0.6) discard; } color = uv;"), "if", "terminate_if")).toEqual([
      0, 1,
    ]);
  });

  test("neighbouring and nested ifs merge", () => {
    expect(counts(compute("bool c = x > 2; if (c) spare[i] = 1; if (!c) spare[i + 8] = 2;"), "if")).toEqual([1]);
    expect(counts(compute("if (x > 2) { if (f > 0.0) spare[i] = 1; }"), "if")).toEqual([1]);
  });

  test("ifs do not merge when a break in the second carries a value from the first", () => {
    const body = "for (int j = 0; ; j++) { bool c = j > (x & 3); if (!c) r += spare[j]; if (c) break; }";
    expect(counts(compute(body), "loop")).toEqual([1]);
  });

  test("a loop that runs once goes", () => {
    expect(
      counts(compute("do { if (x > 2) { spare[i] = 1; break; } r = given[7 - i]; } while (false);"), "loop", "break"),
    ).toEqual([0, 0]);
  });

  test("invariant arithmetic leaves a loop, and a subgroup operation does not", () => {
    const { shader } = transform(compute("for (int j = 0; j < (x & 3); j++) r += x * x + subgroupAdd(x);"));
    const depthOf = (op) => loopNesting(shader.entryPoint).depth(instrs(shader).find((instr) => instr.op === op).block);
    expect([depthOf("imul"), depthOf("reduce")]).toEqual([0, 1]);
  });

  test.each([
    ["", 2, 0],
    ["", 16, 1],
    ["[[unroll]]", 16, 0],
    ["[[dont_unroll]]", 2, 1],
  ])("a loop with the hint %j and %i trips leaves %i loops", (hint, trips, loops) => {
    expect(counts(compute(`${hint} for (int j = 0; j < ${trips}; j++) r = r * x + spare[j];`), "loop")).toEqual([
      loops,
    ]);
  });

  test.each([
    [2, 0],
    [3, 1],
  ])("with %i invariant vec4s to hold, their products are at loop depth %i", (count, depth) => {
    const terms = Array.from({ length: count }, (_, n) => `sum = cos(sum) + uv * ${n + 2}.5;`).join(" ");
    const { shader } = transform(
      fragment(`vec4 sum = uv; int n = int(uv.x) & 3; for (int j = 0; j < n; j++) { ${terms} } color = sum;`),
    );
    const depths = instrs(shader)
      .filter(({ op }) => op === "fmul")
      .map(({ block }) => loopNesting(shader.entryPoint).depth(block));
    expect(depths).toEqual(new Array(count).fill(depth));
  });

  const COUNT = "[[unroll]] for (int j = 0; j < 8; j++)";
  const marked = (shader) => loopNesting(shader.entryPoint).loops.filter(({ control }) => control === "unroll").length;

  test.each([
    ["a loop to a specialisation constant", `${COUNT} [[unroll]] for (int k = 0; k < N; k++) r += spare[k] * j;`, 2],
    ["a loop to a value in memory", `${COUNT} for (int k = 0; k < (x & 7); k++) r += spare[k] * j;`, 1],
    ["a short loop with no mark", `${COUNT} for (int k = 0; k < 2; k++) r = r * x + spare[j + k];`, 1],
    ["a break", `${COUNT} { if (spare[j] > x) break; r += j; }`, 1],
    ["a continue", `${COUNT} { if (j > x) continue; r += spare[j]; }`, 1],
    ["a return", `${COUNT} { if (spare[j] > x) return; r += j; }`, 1],
    ["a counter that halves", "[[unroll]] for (int j = 128; j > 0; j >>= 1) r = r * x + spare[j % 15];", 1],
    ["an if", `${COUNT} if (j > x) r += spare[j];`, 0],
    ["a plain marked loop", `${COUNT} [[unroll]] for (int k = 3; k >= 0; k--) r = r * x + spare[j + k];`, 0],
  ])("what stays marked of a marked loop with %s", (_, body, loops) => {
    const { shader, count } = transform(compute(body, "layout(constant_id = 0) const int N = 4;"));
    expect([count("loop") > 0, marked(shader)]).toEqual([loops > 0, loops]);
  });

  test("the pass alone unrolls a marked loop with a second exit", () => {
    const body = "int j; [[unroll]] for (j = 0; j < 8; j++) { if (spare[j] > x) break; r += j; } r += j * 100;";
    expect(transform(compute(body), ["optimize", "opt-loop-unroll", "optimize"]).count("loop")).toBe(0);
  });
});

describe("what -O must keep", () => {
  const flagged = (shader, op, flag) =>
    instrs(shader)
      .filter((instr) => instr.op === op)
      .map((instr) => Boolean(instr.flags & flag));

  test("a helper-lane query stays ahead of a later demote, and apart from a query after it", () => {
    const { shader } = transform(
      read(
        `#extension GL_EXT_demote_to_helper_invocation : enable
        layout(location = 0) in vec4 uv; layout(location = 0) out vec4 color;
        void main() {
          bool early = helperInvocationEXT();
          if (uv.x > 0.0) demote;
          color = vec4(dFdx(float(early)), dFdx(float(helperInvocationEXT())), 0.0, 1.0);
        }`,
        "frag",
      ),
    );
    const order = instrs(shader).flatMap(({ op }) => /helper|demote/.exec(op)?.[0] ?? []);
    expect(order).toEqual(["helper", "demote", "helper"]);
  });

  test("a derivative that is used only after a discard is still taken before it", () => {
    const { shader } = transform(fragment("float d = dFdx(uv.y); if (uv.x > 0.0) discard; color = vec4(d);"));
    expect(instrs(shader).flatMap(({ op }) => /ddx|terminate/.exec(op)?.[0] ?? [])).toEqual(["ddx", "terminate"]);
  });

  test("unrolling neither loses nor doubles a decoration", () => {
    const { shader } = transform(
      compute(
        "precise float s = f; float t = 1.0; [[unroll]] for (int j = 0; j < 3; j++) { s = s * floats[j]; t = t / floats[j + 3]; } r = int(s); spare[i] = int(t);",
      ),
    );
    expect(flagged(shader, "fmul", Flag.noContraction)).toEqual([true, true, true]);
    expect(flagged(shader, "fdiv", Flag.noContraction)).not.toContain(true);
  });

  test("a medium-precision variable does not lower the callee that feeds it", () => {
    const { shader } = transform(
      fragment("mediump vec4 m = wave(uv); color = m * m;", "highp vec4 wave(highp vec4 a) { return sin(a); }"),
    );
    expect(flagged(shader, "fsin", Flag.relaxedPrecision)).toEqual([false]);
    expect(flagged(shader, "fmul", Flag.relaxedPrecision)).toEqual([true]);
  });

  test("two shaders that compute one invariant position get the same arithmetic", () => {
    const arithmetic = (extra) => {
      const source = `layout(location = 0) in vec4 p; layout(location = 0) out vec4 v; invariant gl_Position;
        void main() { vec4 a = p * 3.0; vec4 b = a * 0.1 + 0.0; ${extra} gl_Position = (b + 1.0) - 1.0 + b / 7.0; }`;
      const ops = new Set();
      const { shader } = transform(read(source, "vert"));
      const visit = (def) =>
        def.kind === "alu" && ops.add(def.op)
          ? `${def.op}(${def.srcs.map((src) => visit(src.def)).sort()})`
          : (def.values?.[0] ?? "p");
      return visit(
        instrs(shader).find((instr) => instr.op === "store_deref" && instr.srcs[0].def.op === "deref_struct").srcs[1]
          .def,
      );
    };
    expect(arithmetic("v = p;")).toBe(arithmetic("v = a + b;"));
    expect(arithmetic("v = p;")).toMatch(/fdiv/);
  });
});

test("a descriptor that both branches pick is not picked before them, where its index may vary", () => {
  const { shader } = transform(
    compute(
      `uint k = i & 1; if (k == 0) { r = tables[k].n; spare[i] = 1; } else { r = -tables[k].n; }`,
      "layout(binding = 1) uniform Table { int n; } tables[2];",
    ),
  );
  const picks = instrs(shader).filter((instr) => instr.op === "deref_array" && instr.mode === "ubo");
  expect(picks.map((pick) => pick.block.list.owner.kind)).toEqual(["if", "if"]);
});
