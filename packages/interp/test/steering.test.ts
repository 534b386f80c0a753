import { readFileSync } from "node:fs";
import { compile } from "@nir/compiler";
import { clone, parse } from "@nir/core";
import { check, formatJson, parseInputs, run, runLinked } from "@nir/interp";
import { assertSame, testPass } from "@nir/interp/testing";
import { describe, expect, test } from "vitest";
import { compute } from "./harness.js";

const glsl = (source, fileName) => compile(source, { fileName }).shaders[0];
const comp = (body, declarations = "") =>
  glsl(
    `#version 450
    layout(local_size_x = 4) in;
    layout(binding = 0) buffer O { uint o[4]; float r[4]; }; layout(binding = 1) readonly buffer I { uint d[8]; float f[8]; vec3 v; uint tail[]; };
    layout(push_constant) uniform P { uint mode; int n; }; ${declarations}
    void main() { uint i = gl_LocalInvocationIndex; o[i] = 1u;
      ${body}
    }`,
    "a.comp",
  );
const frag = (body) =>
  glsl(
    `#version 450
    layout(location = 0) in vec2 uv; layout(location = 1) flat in int id; layout(location = 0) out vec4 c;
    layout(binding = 0) uniform sampler2D t;
    void main() { c = vec4(uv, 0, 1); ${body} }`,
    "a.frag",
  );
const vert = (body) =>
  glsl(
    `#version 450
    layout(location = 0) in vec4 p; layout(location = 0) out vec2 uv; layout(location = 1) flat out int id;
    layout(push_constant) uniform P { int mode; };
    void main() { gl_Position = p; uv = p.xy; id = mode + 2; ${body} }`,
    "a.vert",
  );

/** Two versions of a shader, with 2 and with 3 in place of each `K`. */
const versions = (make, body, ...more) => ["2", "3"].map((k) => make(body.replaceAll("K", k), ...more));

function expectFound([before, after], options) {
  const { verdict, summary, difference } = check(before, after, options);
  expect(verdict, summary).toBe("different");
  const inputs = parseInputs(formatJson(difference.inputs));
  const replay = (subject) => (Array.isArray(subject) ? runLinked(...subject, inputs) : run(subject, inputs));
  expect(replay(before)).not.toEqual(replay(after));
  return difference;
}

/** No search will meet this condition, and no analysis shows that it never holds. */
const HARD = "(d[0] * d[0] + 3u) % 8u == 5u";

test.each([
  ["mode-seven", "comp", "different"],
  ["small-values", "comp", "different"],
  ["sample-mask", "frag", "different"],
  ["long-branch", "comp", "undecided"],
])("the pair %s.%s is %s", (name, stage, verdict) => {
  const [before, after] = ["a", "b"].map((side) => {
    const file = `${name}.${side}.${stage}`;
    return glsl(readFileSync(new URL(`pairs/${file}`, import.meta.url), "utf8"), file);
  });
  expect(check(before, after, { maxSteps: 20_000 }).verdict).toBe(verdict);
});

describe("steering finds, with inputs that replay it, a difference behind", () => {
  test.each([
    "if (mode == 123456u) o[i] = Ku;",
    "if (mode * 3u + 1u == 3001u && n < -50) o[i] = Ku;",
    "if (((d[i] >> 8) & 255u) == 77u) if (d[7] == d[i] + 1000u) o[i] = Ku;",
    "switch (n) { case 0: o[i] = 5u; break; case 900: o[i] = Ku; break; }",
    "o[i] = tail[200] == 4242u ? Ku : 7u;",
    "if (f[i] > 100.0 && f[i] < 100.5) r[i] = K.0;",
    "if (distance(v, vec3(30, 40, 50)) < 0.5) r[i] = K.0;",
    "r[i] = min(f[i], 100K.0);",
    "bool hit = false; for (int k = 0; k < 4; k++) if (d[k] == 999u) hit = true; if (hit) o[i] = Ku;",
    "if (gl_GlobalInvocationID.x == 1001u) o[i] = Ku;",
    "if (gl_WorkGroupID.y > 70u) o[i] = Ku;",
  ])("%s", (body) => void expectFound(versions(comp, body)));

  test.each([
    "if (id == 555) c.z = K.0;",
    "if (uv.y < -300.0) c.z = K.0;",
    "if (int(gl_FragCoord.x) == 801 && gl_FragCoord.y > 600.0) c.z = K.0;",
    "if (texture(t, uv).a == 0.0) c.z = K.0;",
  ])("%s", (body) => void expectFound(versions(frag, body)));

  test.each(["if (gl_VertexIndex == 5000) uv.x = K.0;", "if (gl_InstanceIndex == 321) uv.x = K.0;"])(
    "%s",
    (body) => void expectFound(versions(vert, body)),
  );

  test("a specialisation constant", () => {
    const pair = versions(comp, "if (N * 2 == 84) o[i] = Ku;", "layout(constant_id = 3) const int N = 0;");
    expect(expectFound(pair).inputs.spec).toEqual({ 3: 42 });
  });

  test("a varying of a link", () =>
    void expectFound(versions(frag, "if (id == 555) c.z = K.0;").map((consumer) => [vert(""), consumer])));

  test("shared memory that only a whole workgroup fills", () => {
    const source = `#version 450
      layout(local_size_x = 96) in; layout(binding = 0) buffer B { uint count; uint o[]; }; shared uint cells[96];
      void main() {
        uint i = gl_LocalInvocationIndex;
        if (i >= count) return;
        cells[i] = Ku; barrier();
        uint all = 0u; for (int k = 0; k < 96; k += 19) all += cells[k];
        o[2u * i] = all; o[2u * i + 1u] = 0u;
      }`;
    expectFound(versions(glsl, source, "a.comp"), { trials: 3, steer: true });
  });

  test("the edge of a comparison", () =>
    void expectFound(["<", "<="].map((op) => comp(`if (f[i] ${op} 0.3) o[i] = 2u;`))));
});

test("steering is repeatable, and keeps the inputs that are given", () => {
  const pair = versions(comp, "if (mode == 700u) o[i] = Ku;");
  expect(check(...pair)).toEqual(check(...pair));
  expect(check(...pair, { inputs: { pushConstants: { u32: [1] } } }).verdict).toBe("undecided");
  expect(
    [{ steer: false }, { trials: 2 }, { trials: 2, steer: true }, { coverage: false }].map(
      (it) => check(...pair, it).verdict,
    ),
  ).toEqual(["undecided", "undecided", "different", "same"]);
});

describe("unreached code", () => {
  const quick = (before, after) => check(before, after, { trials: 4 });

  test("that differs makes the verdict undecided, which gives its lines", () => {
    const { verdict, summary, coverage } = check(...versions(comp, `if (${HARD}) {\no[i] = Ku;\nr[i] = 1.0; }`));
    expect(verdict).toBe("undecided");
    expect(coverage.after).toMatchObject({ blocks: { reached: 3, total: 4 }, branches: { reached: 1, total: 2 } });
    expect(summary).toContain("not reached, and not alike in both: a.comp:7-8");
  });

  test.each([
    ["a value that only it uses", `uint x = d[1] + Ku; if (${HARD}) o[i] = x;`],
    ["its condition", "if ((d[0] * d[0]) % 8u == Ku) o[i] = 9u;"],
    ["an arm of a select", `o[i] = mix(4u, Ku, ${HARD});`],
    ["the element that it stores to", `if (${HARD}) o[K] = 9u;`],
  ])("differs in %s", (_, body) => expect(quick(...versions(comp, body)).verdict).toBe("undecided"));

  test("differs in its place among stores, or by being left out", () => {
    const rare = `if (${HARD}) o[i] = 9u;`;
    expect(quick(comp(`${rare} o[i] = 4u;`), comp(`o[i] = 4u; ${rare}`)).verdict).toBe("undecided");
    expect(quick(comp(rare), comp("")).verdict).toBe("undecided");
    expect(quick(comp(""), comp(rare)).verdict).toBe("undecided");
  });

  test("that is alike in both leaves it same, though a value that it shares was rewritten", () => {
    const [before, after] = ["d[i] * 2u", "d[i] + d[i]"].map((it) =>
      comp(`uint x = ${it}; o[i] = x; if (${HARD}) r[i] = float(x);`),
    );
    const { verdict, coverage } = quick(before, after);
    expect([verdict, coverage.before.unreached.map(({ differs }) => differs)]).toEqual(["same", [false]]);
  });

  test.each([
    ["a constant argument", "g(1u); g(2u);", "void g(uint k) { if (k == 7u) o[0] = Ku; }"],
    ["a mask", "if ((mode & 3u) == 4u) o[i] = Ku;", ""],
  ])("is shown to be unreachable by %s", (_, body, declarations) => {
    const pair = ["2", "3"].map((k) => comp(body.replace("K", k), declarations.replace("K", k)));
    expect(quick(...pair)).toMatchObject({
      verdict: "same",
      coverage: { before: { unreachableBlocks: 1, unreached: [] } },
    });
  });

  test("fails a test only if that asks for coverage", () => {
    const pair = versions(comp, `if (${HARD}) o[i] = Ku;`);
    expect(assertSame(...pair, { trials: 2 }).verdict).toBe("undecided");
    expect(() => assertSame(...pair, { trials: 2, requireCoverage: true })).toThrow("not alike in both");
    expect(testPass(() => false, pair[0], { trials: 2, requireCoverage: true }).check.summary).toContain(
      "reached 3 of 4 blocks",
    );
  });
});

describe("tolerance", () => {
  test("allows near zero what is left when larger terms cancel", () => {
    const pair = ["(f[i] + 1e-6) - f[i]", "(f[i] - f[i]) + 1e-6"].map((it) => comp(`r[i] = ${it};`));
    expect(check(...pair, { trials: 6 })).toMatchObject({ verdict: "same", conclusive: 6 });
  });

  test("allows for the rounding of a cube's tiny derivatives", () => {
    const source = `#version 450
      layout(location = 0) in vec3 v; layout(location = 0) out vec2 c; layout(binding = 0) uniform samplerCubeArray t;
      void main() { c = textureQueryLod(t, vec4(v * 2e-5 + vec3(1, 0.01, 0.02), 0).xyz); }`;
    const [before, after] = [{}, { preset: "amd" }].map(
      (it) => compile(source, { fileName: "a.frag", ...it }).shaders[0],
    );
    const result = check(before, after);
    expect([result.difference, result.doubts["ill-conditioned"] > 0]).toEqual([undefined, true]);
  });
});

describe("float controls", () => {
  const controlled = (control, code) => {
    const shader = parse(compute(`${code}; @store_deref (%pf, %r)`, { size: 1 }));
    if (control) shader.info.floatControls[control] = [32];
    return shader;
  };
  const bitsFrom = (shader, f) => run(shader, { buffers: { "0.0": { f32: [f] } } }).buffers["0.0"].u32[0];

  test.each([
    ["roundingModeRtz", "%k = load_const (-1e-9); %r = fadd %f, %k", 1, 0x3f800000, 0x3f7fffff],
    ["roundingModeRtz", "%r = fmul %f, %f", -1e30, 0x7f800000, 0x7f7fffff],
    ["roundingModeRtz", "%k = load_const (0x01ffffff); %r = u2f32 %k", 0, 0x4c000000, 0x4bffffff],
    ["denormFlushToZero", "%k = load_const (0.25); %r = fmul %f, %k", -(2 ** -126), 0x80200000, 0x80000000],
  ])("%s changes %s", (control, code, f, plain, wanted) => {
    expect([undefined, control].map((it) => bitsFrom(controlled(it, code), f))).toEqual([plain, wanted]);
  });

  test.each([
    [
      "signedZeroInfNanPreserve",
      "%z = load_const (0.0); %m = load_const (-0.0); %n = mov %m; %r = fadd %n, %z",
      "%r = load_const (-0.0)",
    ],
    ["denormFlushToZero", "%k = load_const (1.0); %r = fmul %f, %k", "%r = mov %f"],
  ])("%s forbids a rewrite that is sound without it", (control, before, after) => {
    const verdicts = [undefined, control].map((it) => check(controlled(it, before), controlled(it, after)).verdict);
    expect(verdicts).toEqual(["same", "different"]);
  });

  test("may not be lost", () => {
    const shader = controlled("denormPreserve", "%r = fneg %f");
    const lax = clone(shader);
    lax.info.floatControls = {};
    expect(check(shader, lax).difference.output).toBe("denormPreserve for floats of 32 bits");
    expect(check(lax, shader).verdict).toBe("same");
  });
});

test("specialisation constants that share an id get the same bits", () => {
  const declarations =
    "decl_spec_const uint $a id=0 = 4\ndecl_spec_const float $b id=0 = 1.5\ndecl_spec_const bool $c id=0 = false";
  const [a, b, c] = ["a", "b", "c"].map((name) => `%${name} = @load_spec_constant (spec_constant=$${name})`);
  const body = `${a}; ${b}; ${c}; %n = b2i32 %c; %r = iadd %a, %n; @store_deref (%px, %r); @store_deref (%pf, %b)`;
  const shader = parse(compute(body, { declarations, size: 1 }));
  expect(run(shader, { spec: { 0: 0.5 } }).buffers["0.0"].u32).toEqual([0x3f000000, 0x3f000001]);
  expect(check(shader, shader).verdict).toBe("same");
});
