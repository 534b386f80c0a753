import { type Def, Flag, type Operand, validate } from "@nir/core";
import { optAlgebraic, optConstantFolding, optCopyProp } from "@nir/opt";
import { describe, expect, test } from "vitest";
import { ExpressionBuilder, outputs, show } from "./alu-expressions.js";

type Inputs = Record<"x" | "y" | "v" | "w" | "p" | "q", Def>;
type Build = (b: ExpressionBuilder, inputs: Inputs) => Operand;

/** `x` and `y` are scalars, `v` and `w` have four components, and `p` and `q` are booleans. */
function optimized(pass: typeof optAlgebraic, build: Build) {
  const b = new ExpressionBuilder();
  const [x, y, v, w, p, q] = [
    b.input("x"),
    b.input("y"),
    b.input("v", 4),
    b.input("w", 4),
    b.input("p", 1, 1),
    b.input("q", 1, 1),
  ];
  b.output(build(b, { x, y, v, w, p, q }));
  pass(b.shader);
  validate(b.shader);
  expect(pass(b.shader)).toBe(false);
  return outputs(b.shader).at(-1)!;
}

function cases(pass: typeof optAlgebraic, table: [name: string, build: Build, wanted: string][]) {
  test.each(table)("%s", (_, build, wanted) => expect(show(optimized(pass, build))).toBe(wanted));
}

function flagged<T>(b: ExpressionBuilder, flags: number, build: () => T): T {
  b.flags = flags;
  const result = build();
  b.flags = 0;
  return result;
}

describe("optCopyProp", () => {
  cases(optCopyProp, [
    ["composes swizzles", (b, { v }) => b.fneg(b.pick(b.swizzle(v, [3, 2, 1]), "zx")), "fneg(v.yw)"],
    [
      "reads through a constructor",
      (b, { v, x }) => b.fneg(b.pick(b.vec([b.pick(v, "w"), x, b.pick(v, "x")]), "xz")),
      "fneg(v.wx)",
    ],
    ["drops a constructor that rebuilds a value", (b, { v }) => b.vec([..."xyzw"].map((c) => b.pick(v, c))), "v"],
    ["swizzles a constructor in its place", (b, { x, y }) => b.swizzle(b.vec([x, y, x]), [1, 0]), "vec2(y, x)"],
    [
      "fills in an undefined component",
      (b, { v }) => b.vec([b.pick(v, "x"), b.undef(), b.pick(v, "z"), b.undef()]),
      "v",
    ],
    ["leaves arithmetic alone", (b, { x }) => b.fmul(x, 1), "fmul(x, 1.0)"],
  ]);

  test("hands NonUniform to the value that a copy stood for", () => {
    const result = optimized(optCopyProp, (b, { x }) => flagged(b, Flag.nonUniform, () => b.mov(x)));
    expect([show(result), result.flags]).toEqual(["x", Flag.nonUniform]);
  });
});

describe("optConstantFolding", () => {
  cases(optConstantFolding, [
    ["folds through swizzles", (b) => b.fadd(b.pick(b.float([1, 2, 3]), "zx"), b.fsqrt(b.float(16))), "(7.0, 5.0)"],
    ["folds matrices", (b) => b.fmatMulVec2x2(b.float([1, 2, 3, 4]), b.float([1, 10])), "(31.0, 42.0)"],
    ["folds exact instructions", (b) => flagged(b, Flag.exact, () => b.fmul(b.float(2), 3)), "6.0"],
    ["leaves a division by zero", (b) => b.udiv(b.int(1), 0), "udiv(1, 0)"],
    ["leaves a power of a negative number", (b) => b.fpow(b.float(-2), 2), "fpow(-2.0, 2.0)"],
    ["leaves a conversion out of range", (b) => b.f2u32(b.float(-1)), "f2u32(-1.0)"],
    ["takes the defined arm", (b, { p, x }) => b.bcsel(p, b.undef(), x), "x"],
    ["gathers undefined components", (b) => b.vec([b.undef(), b.undef()]), "undef"],
    ["keeps what an undefined source cannot change", (b) => b.ior(b.undef(), -1), "4294967295"],
  ]);

  test.each(["roundingModeRtz", "denormFlushToZero"] as const)("leaves floats, but not integers, under %s", (mode) => {
    const result = optimized(optConstantFolding, (b) => {
      b.shader.info.floatControls[mode] = [32];
      return b.vec([b.fadd(b.float(1), 2), b.iadd(b.int(1), 2)]);
    });
    expect(show(result)).toBe("vec2(fadd(1.0, 2.0), 3)");
  });
});

describe("optAlgebraic", () => {
  describe("matches", () => {
    cases(optAlgebraic, [
      ["in any order of operands", (b, { x }) => b.iadd(3, b.iadd(4, x)), "iadd(x, 7)"],
      [
        "through swizzles",
        (b, { v }) => b.imul(b.pick(b.imul(v, b.int([1, 2, 3, 4])), "wy"), 5),
        "imul(v.wy, (20, 10))",
      ],
      [
        "a variable only to the same components",
        (b, { v }) => b.isub(b.pick(v, "xy"), b.pick(v, "yx")),
        "isub(v.xy, v.yx)",
      ],
      ["a literal only in the components read", (b, { x }) => b.iadd(x, b.pick(b.int([5, 0]), "y")), "x"],
      ["a literal only in every component", (b, { v }) => b.iadd(v, b.int([0, 0, 0, 1])), "iadd(v, (0, 0, 0, 1))"],
      [
        "a condition only in every component",
        (b, { v }) => b.umod(b.pick(v, "xy"), b.int([4, 5])),
        "umod(v.xy, (4, 5))",
      ],
      ["a repeated scalar", (b, { v }) => b.fmul(v, b.frsq(b.fdot4(v, v))), "fnormalize4(v)"],
      [
        "no swizzled geometric result",
        (b, { v }) => b.fnormalize2(b.pick(b.fnormalize4(v), "xy")),
        "fnormalize2(fnormalize4(v).xy)",
      ],
      ["a constant index", (b, { v, x }) => b.vectorExtract4(b.vectorInsert4(v, x, 1), 1), "x"],
      ["an axis in a dot product", (b, { v }) => b.fdot4(b.float([0, 0, 1, 0]), v), "mov(v.z)"],
      ["the same work in every component", (b, { x }) => b.fsin(b.vec([x, x])), "mov(fsin(x).xx)"],
    ]);
  });

  test("unwinds the flag that a row of early returns leaves", () => {
    const result = optimized(optAlgebraic, (b, { p, q, x, y }) => {
      let returned = p;
      let value = x;
      for (const [i, condition] of [q, b.flt(x, y)].entries()) {
        value = b.bcsel(returned, value, b.bcsel(condition, 5 + i, value));
        returned = b.ior(condition, returned);
      }
      return b.bcsel(returned, value, y);
    });
    expect(show(result)).toBe("bcsel(p, x, bcsel(q, 5, bcsel(flt(x, y), 6, y)))");
  });

  test("adds no instruction for a value that others still use", () => {
    const result = optimized(optAlgebraic, (b, { v, w }) => {
      const difference = b.fsub(v, w);
      b.output(difference);
      return b.flength4(difference);
    });
    expect(show(result)).toBe("flength4(fsub(v, w))");
  });

  describe("keeps floats as they must be", () => {
    const exact = <T>(b: ExpressionBuilder, build: () => T) => flagged(b, Flag.exact, build);
    const relaxed = <T>(b: ExpressionBuilder, build: () => T) => flagged(b, Flag.relaxedPrecision, build);
    cases(optAlgebraic, [
      ["an inexact rule", (b, { x }) => b.fmul(b.fmul(x, 2), 3), "fmul(x, 6.0)"],
      ["an exact result", (b, { x }) => exact(b, () => b.fadd(x, 0)), "fadd!(x, 0)"],
      [
        "an exact source",
        (b, { x }) =>
          b.fmul(
            exact(b, () => b.fmul(x, 2)),
            3,
          ),
        "fmul(fmul!(x, 2.0), 3.0)",
      ],
      ["an exact rule on an exact result", (b, { x, y }) => exact(b, () => b.fadd(x, b.fneg(y))), "fsub!(x, y)"],
      [
        "an exact result whatever else is used",
        (b, { x }) => exact(b, () => b.fneg(b.fmul(x, 2))),
        "fneg!(fmul!(x, 2.0))",
      ],
      ["relaxed precision throughout", (b, { x }) => relaxed(b, () => b.fmul(b.fmul(x, 2), 3)), "fmul~(x, 6.0)"],
      [
        "full precision in part",
        (b, { x }) => {
          const twice = b.fmul(x, 2);
          return relaxed(b, () => b.fmul(twice, 3));
        },
        "fmul(x, 6.0)",
      ],
      ["a multiply and an add", (b, { x, y }) => b.fadd(b.fmul(x, y), 1), "fadd(fmul(x, y), 1.0)"],
      [
        "rounding by a large addend",
        (b, { x }) => b.fsub(b.fadd(x, 2 ** 23), 2 ** 23),
        "fsub(fadd(x, 8388608.0), 8388608.0)",
      ],
      ["a comparison with itself", (b, { x }) => b.fneu(x, x), "fneu(x, x)"],
      ["a negated comparison", (b, { x, y }) => b.inot(b.flt(x, y)), "fgeu(x, y)"],
      ["a test by subtraction", (b, { x }) => b.feq(b.fsub(x, x), 0), "feq(fsub(x, x), 0)"],
      ["a test further on", (b, { x, y }) => b.fisnan(b.fadd(b.fmul(x, 0), y)), "fisnan(fadd(fmul(x, 0), y))"],
      ["no test", (b, { x, y }) => b.fadd(b.fmul(x, 0), y), "y"],
    ]);
  });

  describe("cleans up after opt-phi-to-bool", () => {
    const mask = (b: ExpressionBuilder, p: Def) => b.bcsel(p, b.int(-1), 0);
    cases(optAlgebraic, [
      ["one", (b, { p }) => b.ine(b.b2i8(p), 0), "p"],
      ["mask", (b, { p }) => b.ieq(b.inot(mask(b, p)), 0), "p"],
      ["a wide boolean", (b, { p }) => b.ine(b.b2b16(p), 0), "p"],
      ["float", (b, { p }) => b.feq(b.b2f64(p), 0), "inot(p)"],
      ["a threshold", (b, { p }) => b.flt(0.5, b.bcsel(p, b.float(1), 0)), "p"],
      ["negations", (b, { p, q }) => b.ine(b.ineg(b.iand(b.b2i32(p), b.ineg(b.b2i32(q)))), 0), "iand(q, p)"],
      ["masks", (b, { p, q }) => b.ine(b.ixor(mask(b, p), mask(b, q)), 0), "ine(p, q)"],
      ["products", (b, { p, q }) => b.fneu(b.fmul(b.b2f32(p), b.b2f32(q)), 0), "iand(p, q)"],
      ["a choice of wide booleans", (b, { p, q }) => b.ine(b.bcsel(p, b.b2i32(q), 0), 0), "iand(p, q)"],
      ["a choice of floats", (b, { p, q }) => b.fneu(b.bcsel(p, b.float(1), b.b2f32(q)), 0), "ior(p, q)"],
      ["a conversion", (b, { p }) => b.i2f32(b.b2i32(p)), "b2f32(p)"],
    ]);
  });

  test("forms GLSL's functions, except in a shader lowered for a back end", () => {
    const clamp =
      (ioLowered: boolean): Build =>
      (b, { x }) => {
        b.shader.info.ioLowered = ioLowered;
        return b.fmin(b.fmax(x, 1), 2);
      };
    expect(show(optimized(optAlgebraic, clamp(false)))).toBe("fclamp(x, 1.0, 2.0)");
    expect(show(optimized(optAlgebraic, clamp(true)))).toBe("fmin(fmax(x, 1.0), 2.0)");
  });
});

describe("rules that hold only in part", () => {
  test("a vector that repeats a normalised scalar is normalised again", () => {
    const twice = (b, { x }) => b.alu("fnormalize2", [b.swizzle(b.alu("fnormalize1", [x]), [0, 0])]);
    expect(show(optimized(optAlgebraic, twice))).toContain("fnormalize2");
  });

  test("a maximum stays after a clamp that gives -0", () => {
    const raised = (b, { x }) => b.fmax(b.fclamp(x, b.float(0), b.float(-0)), b.float(0));
    expect(show(optimized(optAlgebraic, raised))).toContain("fmax");
  });
});
