// Dawn runs the same kinds of shader in the conformance run's `values` set.
import { compile, spirvToWgsl } from "@nir/compiler";
import {
  aluEvaluator,
  Builder,
  constValue,
  createShader,
  createVariable,
  Flag,
  instrs,
  parse,
  print,
  scalarType,
  setFlags,
} from "@nir/core";
import { lowerMissingAlu, writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { compute, fixture, graphics, shaderOf } from "./glsl.js";

const FLOATS = "layout(binding = 0) buffer Data { vec4 v[4]; mat4 m; float f[4]; };";
const hidden = (code) => code.match(/\^ (vec\du\()?zero\b/g)?.length ?? 0;

describe.each([true, false])("precise, with optimize %s", (optimize) => {
  const wgsl = (spirv) => spirvToWgsl(spirv, { optimize });

  test("hides each step of a sum, and needs nothing from the host", () => {
    const { output, reflection } = wgsl(fixture("precise-sum.comp"));
    expect(hidden(output)).toBeGreaterThanOrEqual(5);
    expect(output).toContain("@builtin(workgroup_id)");
    expect(reflection.bindGroups.flat()).toHaveLength(1);
    expect(reflection.overrides).toEqual([]);
  });

  test("leaves other arithmetic alone", () => {
    expect(wgsl(compute(FLOATS, "f[i] = f[0] * f[1] + dot(v[0], v[1]);")).output).not.toContain("zero");
  });

  test("spells out the products and sums of a dot product and a matrix product", () => {
    // npm's glslang marks no dot product as precise.
    const shader = shaderOf(compute(FLOATS, "f[i] = dot(v[0], v[1]);"));
    setFlags(
      instrs(shader).find((instr) => instr.op === "fdot4"),
      Flag.exact | Flag.noContraction,
    );
    const dot = writeWgsl(shader).code;
    expect([dot.includes("dot("), hidden(dot)]).toEqual([false, 2 + 4 + 3]);
    expect(hidden(wgsl(compute(FLOATS, "precise vec4 r = m * v[0]; v[i] = r;")).output)).toBeGreaterThanOrEqual(7);
  });

  test("leaves the condition of a barrier uniform", () => {
    const block = `${FLOATS} layout(binding = 1) uniform U { float a, b; };`;
    const { output } = wgsl(compute(block, "precise float r = a * b + a; if (r > 0.0) barrier(); f[i] = 1.0;"));
    expect([hidden(output), output.includes("workgroupBarrier")]).toEqual([2, true]);
  });

  test.each([
    ["vert", "vertex_index"],
    ["frag", "position"],
  ])("in a .%s takes its zero from %s", (stage, builtIn) => {
    const { output } = wgsl(graphics(stage, "", "precise vec4 r = uv * uv + uv; color = r;"));
    expect(output).toMatch(new RegExp(`fn main\\(.*@builtin\\(${builtIn}\\)`, "s"));
    expect(hidden(output)).toBe(2);
  });

  test("an invariant position is left to WGSL, and another invariant output is hidden", () => {
    const position = wgsl(graphics("vert", "invariant gl_Position;", "gl_Position = uv * uv + uv;")).output;
    expect([position.includes("@invariant"), hidden(position)]).toEqual([true, 0]);
    expect(hidden(wgsl(graphics("vert", "invariant color;", "color = uv * uv + uv;")).output)).toBe(2);
  });
});

test("precise survives NIR text", () => {
  const text = print(shaderOf(fixture("precise-sum.comp")));
  expect(hidden(writeWgsl(parse(text)).code)).toBeGreaterThanOrEqual(5);
});

describe("float controls", () => {
  describe.each([
    ["keeps-nan-and-inf.comp", "signed_zero_inf_nan_preserve_fp32"],
    ["rounds-to-zero.comp", "rounding_mode_rtz_fp32"],
  ])("of %s", (name, mode) => {
    test.each([true, false])("are refused, with optimize %s", (optimize) => {
      const reason = expect.stringMatching(`^the float control ${mode} .*--accept-loss float-controls`);
      expect(() => spirvToWgsl(fixture(name), { optimize })).toThrow(
        expect.objectContaining({ kind: "unsupported", reason }),
      );
    });

    test("are dropped with a warning by their own option, and no other", () => {
      const { warnings } = compile(fixture(name), { to: "wgsl", acceptLoss: ["float-controls"] });
      expect(warnings).toEqual([expect.stringContaining(mode)]);
      expect(() => spirvToWgsl(fixture(name), { acceptLoss: ["memory-order"] })).toThrow(mode);
    });
  });

  test.each([
    ["denorm_preserve", "denormPreserve"],
    ["denorm_flush_to_zero", "denormFlushToZero"],
    ["rounding_mode_rte", "roundingModeRte"],
  ] as const)("%s counts only for sizes in use", (mode, control) => {
    const shader = shaderOf(compute(FLOATS, "f[i] += 1.0;"));
    shader.info.floatControls[control] = [16, 64];
    expect(writeWgsl(shader).code).toContain("+= 1.0");
    shader.info.floatControls[control] = [16, 32, 64];
    expect(() => writeWgsl(shader)).toThrow(`the float control ${mode}_fp32`);
  });

  test.each([[["floats"]], ["float-controls"], [true]])("acceptLoss: %j is a usage error", (acceptLoss) => {
    expect(() => spirvToWgsl(fixture("precise-sum.comp"), { acceptLoss })).toThrow(
      expect.objectContaining({ kind: "usage" }),
    );
  });
});

describe("what WGSL's own functions leave open is computed from bits", () => {
  /** What the expansion of `op` gives: it is expanded over unknown sources, and then folded over these. */
  function expanded(op, rows) {
    const shader = createShader("compute");
    const b = new Builder(shader);
    const unknown = rows[0].map(() => b.undef());
    const result = b.alu(op, unknown);
    const output = createVariable("shared", scalarType("float", result.bitSize), "result");
    shader.variables.push(output);
    const store = b.storeVar(output, result);
    expect(lowerMissingAlu(shader)).toBe(true);
    expect(instrs(shader).map((instr) => instr.op)).not.toContain(op);
    const evaluate = (def, row) => {
      if (def.kind === "undef") return [row[unknown.indexOf(def)]];
      if (def.kind !== "alu") return [constValue(def)];
      const srcs = def.srcs.map((src) => src.swizzle.map((i) => evaluate(src.def, row)[i]));
      const unsized = def.srcs[def.info.inputs.findIndex((input) => !input.bitSize)]?.def ?? def;
      return aluEvaluator(def.op, unsized.bitSize)(srcs, def.numComponents);
    };
    return rows.map((row) => evaluate(store.srcs[1].def, row)[0]);
  }
  const reference = (op, rows) =>
    rows.map(
      (row) =>
        aluEvaluator(op, 32)(
          row.map((bits) => [bits]),
          1,
        )[0],
    );

  /** Around every tie, at every exponent that a half has and beyond. */
  const fractions = [0, 1, 0xfff, 0x1000, 0x1001, 0x3000, 0x6000, 0x200000, 0x400000, 0x400001, 0x7fefff, 0x7ff000];
  const exponents = [0, 1, ...Array.from({ length: 46 }, (_, i) => 99 + i), 254];
  const floats = [0x7f800000, ...exponents.flatMap((exponent) => fractions.map((it) => (exponent << 23) | it))];
  const rows = floats.flatMap((bits) => [[bits], [bits + 2 ** 31]]);

  test.each(["f2f16_rtne", "f2f16_rtz", "fquantize2f16"])("%s", (op) => {
    expect(expanded(op, rows)).toEqual(reference(op, rows));
    const [nan] = expanded(op, [[0x7f800001]]);
    expect(nan).toBeGreaterThan(op === "fquantize2f16" ? 0x7f800000 : 0x7c00);
  });

  test.each(["nmin", "nmax"])("%s tests for a NaN itself", (op) => {
    const [nan, one, two] = [0x7fc00000, 0x3f800000, 0x40000000];
    const pairs = [
      [nan, one],
      [two, nan],
      [one, two],
    ];
    expect(expanded(op, pairs)).toEqual([one, two, op === "nmin" ? one : two]);
  });
});
