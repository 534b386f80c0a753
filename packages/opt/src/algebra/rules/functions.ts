import { a, b, c, exact, inexact, once, p, type Rule } from "../rule.js";

/** Powers, interpolation, rounding and trigonometry. */
export function functionRules(): Rule[] {
  const roundings = ["ffloor", "fceil", "ftrunc", "fround", "fround_even"] as const;
  return [
    inexact("rounding", ["fpow", a, 1], a),
    inexact("rounding", ["fpow", a, 2], ["fmul", a, a]),
    inexact("rounding", ["fpow", a, 0.5], ["fsqrt", a]),
    inexact("rounding", ["fpow", a, -1], ["fdiv", 1, a]),
    inexact("rounding", ["fpow", 2, a], ["fexp2", a]),
    inexact("nonFinite", ["fpow", a, 0], 1),
    inexact("nonFinite", ["fpow", 1, a], 1),
    inexact("rounding", ["fdiv", 1, once(["frsq", a])], ["fsqrt", a]),
    inexact("rounding", ["fmul", ["fsqrt", a], ["fsqrt", a]], a),
    inexact("rounding", ["fsqrt", ["fmul", a, a]], ["fabs", a]),
    inexact("rounding", ["fexp2", ["flog2", a]], a),
    inexact("rounding", ["fexp", ["flog", a]], a),
    inexact("rounding", ["fexp2", once(["fmul", once(["flog2", a]), b])], ["fpow", a, b]),
    exact(["ldexp", a, 0], a),

    inexact("nonFinite", ["flrp", a, b, 0], a),
    inexact("nonFinite", ["flrp", a, b, 1], b),
    inexact("nonFinite", ["flrp", a, a, b], a),
    inexact("nonFinite", ["flrp", 0, a, b], ["fmul", a, b]),
    inexact("nonFinite", ["flrp", 1, 0, a], ["fsub", 1, a]),
    inexact("nonFinite", ["flrp", a, b, ["b2f", p]], ["bcsel", p, b, a]),
    inexact("rounding", ["flrp", a, b, once(["fsub", 1, c])], ["flrp", b, a, c]),
    inexact("rounding", ["fadd", once(["fmul", a, ["fsub", 1, c]]), once(["fmul", b, c])], ["flrp", a, b, c]),

    ...roundings.flatMap((outer) =>
      ([...roundings, "i2f", "u2f"] as const).map((inner) => exact([outer, [inner, a]], [inner, a])),
    ),
    // A driver may keep `fract` below 1 where the subtraction rounds up to it.
    inexact("rounding", ["fsub", a, once(["ffloor", a])], ["ffract", a]),
    inexact("rounding", ["fmod", a, 1], ["ffract", a]),

    exact(["fcos", ["fneg", a]], ["fcos", a]),
    exact(["fcos", ["fabs", a]], ["fcos", a]),
  ];
}
