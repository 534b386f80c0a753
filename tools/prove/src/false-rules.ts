import { a, b, c, exact, inexact, k, l, p, type Rule, TRUE } from "@nir/opt/rules";

/** Rules that look right and are not. Each run must refute them all, which shows that a proof can fail. */
export function falseRules(): Rule[] {
  return [
    // A shift rounds down, and a signed division towards zero.
    exact(["idiv", a, 2], ["ishr", a, 1]),
    // The sum wraps.
    exact(["ilt", a, ["iadd", a, 1]], TRUE),
    // The least integer is its own magnitude.
    exact(["ige", ["iabs", a], 0], TRUE),
    // The counts may add up to the size or more.
    exact(["ishl", ["ishl", a, k], l], ["ishl", a, ["iadd", k, l]]),
    // It holds at 8, 16 and 32 bits, but not at 64.
    exact(["ushr", a, 32], a),
    // The value is right, but undefined where `b` is zero.
    exact(["imul", ["umin", b, 1], b], ["imul", ["udiv", b, b], b]),
    // The arm that is not chosen may be undefined.
    exact(["bcsel", p, a, b], ["iadd", b, ["imul", ["b2i", p], ["isub", a, b]]]),
    // -0 becomes 0.
    exact(["fadd", a, 0], a),
    // Neither comparison holds for a NaN.
    exact(["inot", ["flt", a, b]], ["fge", a, b]),
    // More changes than the sign of a zero: an infinity gives a NaN.
    inexact("zeroSign", ["fsub", a, a], 0),
    // The rounding differs.
    exact(["fadd", ["fadd", a, b], c], ["fadd", a, ["fadd", b, c]]),
    // Even over the reals, the root is not negative.
    inexact("rounding", ["fsqrt", ["fmul", a, a]], a),
  ];
}
