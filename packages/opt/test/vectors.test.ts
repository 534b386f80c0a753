import { type Def, Flag, type Operand, validate } from "@nir/core";
import { optConstantFolding, optCopyProp, optShrinkVectors, optVectorize } from "@nir/opt";
import { describe, expect, test } from "vitest";
import { ExpressionBuilder, outputs, show } from "./alu-expressions.js";

type Build = (b: ExpressionBuilder, inputs: Record<"x" | "y" | "u" | "v" | "w" | "p", Def>) => Operand;

/** `x` and `y` are scalars, `u` has two components, `v` and `w` have four, and `p` is a boolean. */
function cases(pass: typeof optVectorize, table: [name: string, build: Build, wanted: string][]) {
  test.each(table)("%s", (_, build, wanted) => {
    const b = new ExpressionBuilder();
    const inputs = { x: b.input("x"), y: b.input("y"), u: b.input("u", 2), v: b.input("v", 4), w: b.input("w", 4) };
    b.output(build(b, { ...inputs, p: b.input("p", 1, 1) }));
    pass(b.shader);
    validate(b.shader);
    expect(pass(b.shader)).toBe(false);
    optCopyProp(b.shader);
    optConstantFolding(b.shader);
    expect(show(outputs(b.shader).at(-1)!)).toBe(wanted);
  });
}

describe("optShrinkVectors", () => {
  cases(optShrinkVectors, [
    [
      "moves a swizzle up to the source",
      (b, { v }) => b.pick(b.fmul(v, b.float([1, 2, 3, 4])), "wz"),
      "fmul(v.wz, (4.0, 3.0))",
    ],
    [
      "meets a constructor",
      (b, { u, x }) => b.pick(b.fsin(b.vec([b.pick(u, "x"), b.pick(u, "y"), x])), "xy"),
      "fsin(u)",
    ],
    ["adds no shuffle", (b, { v, w }) => b.pick(b.fadd(v, w), "xy"), "mov(fadd(v, w).xy)"],
    [
      "narrows all it can for a back end",
      (b, { v, w }) => {
        b.shader.info.ioLowered = true;
        const sum = b.fadd(v, w);
        return b.fmul(b.pick(sum, "w"), b.pick(sum, "y"));
      },
      "fmul(fadd(v.yw, w.yw).y, fadd(v.yw, w.yw).x)",
    ],
    [
      "narrows a phi",
      (b, { v, p }) =>
        b.pick(
          b.if(
            p,
            () => b.fneg(v),
            () => b.float([1, 2, 3, 4]),
          ),
          "z",
        ),
      "phi(fneg(v.z), 3.0)",
    ],
    [
      "leaves what is also stored whole",
      (b, { v }) => {
        const negated = b.fneg(v);
        b.output(negated);
        return b.pick(negated, "x");
      },
      "mov(fneg(v).x)",
    ],
  ]);
});

describe("optVectorize", () => {
  const each = (b: ExpressionBuilder, def: Def, letters: string, build: (part: Operand, i: number) => Operand) =>
    [...letters].map((letter, i) => build(b.pick(def, letter), i));
  cases(optVectorize, [
    [
      "joins chains",
      (b, { u }) => b.vec(each(b, u, "xy", (c, i) => b.fsin(b.fadd(c, i + 1)))),
      "fsin(fadd(u, (1.0, 2.0)))",
    ],
    [
      "lines up commuted sources",
      (b, { u }) => b.vec([b.fmul(b.pick(u, "x"), 2), b.fmul(3, b.pick(u, "y"))]),
      "fmul(u, (2.0, 3.0))",
    ],
    [
      "joins some components",
      (b, { u, x }) => b.vec([...each(b, u, "xy", (c) => b.fabs(c)), x]),
      "vec3(fabs(u).x, fabs(u).y, x)",
    ],
    ["adds no constructor", (b, { x, y }) => b.vec([b.fsub(x, y), b.fsub(y, x)]), "vec2(fsub(x, y), fsub(y, x))"],
    [
      "joins phis",
      (b, { u, p }) =>
        b.vec(
          b.if(
            p,
            () => each(b, u, "xy", (c) => b.fneg(c)) as Def[],
            () => [b.float(1), b.float(2)],
          ),
        ),
      "phi(fneg(u), (1.0, 2.0))",
    ],
    [
      "leaves a value that is used elsewhere",
      (b, { u }) => {
        const parts = each(b, u, "xy", (c) => b.fneg(c));
        b.output(parts[0]);
        return b.vec(parts);
      },
      "vec2(fneg(u.x), fneg(u.y))",
    ],
    [
      "leaves exact arithmetic",
      (b, { u }) => {
        b.flags = Flag.exact;
        const parts = each(b, u, "xy", (c) => b.fneg(c));
        b.flags = 0;
        return b.vec(parts);
      },
      "vec2(fneg!(u.x), fneg!(u.y))",
    ],
    [
      "keeps precisions apart",
      (b, { u }) => {
        const full = b.fneg(b.pick(u, "x"));
        b.flags = Flag.relaxedPrecision;
        return b.vec([full, b.fneg(b.pick(u, "y"))]);
      },
      "vec2~(fneg(u.x), fneg~(u.y))",
    ],
    [
      "moves nothing into a loop",
      (b, { u, p }) => {
        const parts = each(b, u, "xy", (c) => b.fneg(c));
        return b.loop([], (_, exits) => void exits.breakIf(p, [b.vec(parts)]))[0];
      },
      "phi(vec2(fneg(u.x), fneg(u.y)))",
    ],
  ]);
});

test.each([
  [8, true],
  [9, false],
])("two sums of %i dot products are joined, and so all held at once: %s", (count, isJoined) => {
  const b = new ExpressionBuilder();
  const u = b.input("u", 2);
  const sum = (terms) =>
    terms.length > 1 ? b.fadd(sum(terms.slice(0, terms.length >> 1)), sum(terms.slice(terms.length >> 1))) : terms[0];
  const terms = (first) => Array.from({ length: count }, (_, i) => b.fsin(b.fdot2(u, b.float([first, i]))));
  b.output(b.vec([sum(terms(1)), sum(terms(2))]));
  expect(optVectorize(b.shader)).toBe(isJoined);
});
