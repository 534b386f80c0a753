import { a, b, exact, inexact, once, type Rule } from "../rule.js";

/** Dot products, lengths and directions. */
export function geometryRules(): Rule[] {
  return [
    exact(["fdot", ["fneg", a], ["fneg", b]], ["fdot", a, b]),
    inexact("nonFinite", ["fdot", a, 0], 0),
    inexact("zeroSign", ["fneg", once(["fdot", ["fneg", a], b])], ["fdot", a, b]),
    inexact("zeroSign", ["fneg", once(["fcross", a, b])], ["fcross", b, a]),
    inexact("zeroSign", ["fneg", once(["freflect", ["fneg", a], b])], ["freflect", a, b]),
    inexact("zeroSign", ["freflect", a, ["fneg", b]], ["freflect", a, b]),
    exact(["flength1", a], ["fabs", a]),
    exact(["flength", ["fneg", a]], ["flength", a]),
    exact(["flength", ["fabs", a]], ["flength", a]),
    exact(["flength", once(["fsub", a, b])], ["fdistance", a, b]),
    exact(["fdistance", a, 0], ["flength", a]),
    inexact("rounding", ["fsqrt", once(["fdot", a, a])], ["flength", a]),
    inexact("rounding", ["fmul", once(["flength", a]), once(["flength", a])], ["fdot", a, a]),
    // The widths must agree: a vector that repeats a normalised scalar is longer than 1.
    ...(["fnormalize1", "fnormalize2", "fnormalize3", "fnormalize4"] as const).map((op) =>
      inexact("rounding", [op, [op, a]], [op, a]),
    ),
    inexact("rounding", ["fmul", a, once(["frsq", once(["fdot", a, a])])], ["fnormalize", a]),
  ];
}
