import { a, b, c, type Expression, exact, inexact, k, l, type Operation, once, type Rule } from "../rule.js";
import { factorRules, negationRules, offsetRules, type Ring } from "./ring.js";

/** Larger addends are how shaders round on purpose: `(x + 2^23) - 2^23`. */
export function small(x: Expression): Operation {
  return ["flt", ["fabs", x], 1024];
}

/** A merged factor must neither overflow nor vanish, even at medium precision. */
function moderate(x: Expression): Operation {
  return ["iand", ["fge", ["fabs", x], 2 ** -14], ["fge", 2 ** 14, ["fabs", x]]];
}

function rescale(pattern: Operation, replacement: (factor: Operation) => Operation, factor: Operation): Rule {
  return inexact("rounding", pattern, replacement(factor), moderate(factor));
}

/** Float arithmetic. No rule makes an `ffma`: fusing is the driver's choice. */
export function floatRules(): Rule[] {
  const ring: Ring = { add: "fadd", sub: "fsub", mul: "fmul", neg: "fneg" };
  const times = (factor: Operation): Operation => ["fmul", a, factor];
  const over = (dividend: Operation): Operation => ["fdiv", dividend, a];
  return [
    exact(["fadd", a, -0], a),
    inexact("nonFinite", ["fmul", a, 0], 0),
    inexact("nonFinite", ["fdiv", 0, a], 0),
    inexact("nonFinite", ["fsub", a, a], 0),
    ...negationRules(ring, exact, (from, to) => inexact("zeroSign", from, to)),
    ...offsetRules(ring, (from, to) => inexact("rounding", from, to, ["iand", small(k), small(l)])),
    ...factorRules(ring, (from, to) => inexact("nonFinite", from, to)),

    rescale(["fmul", ["fmul", a, k], l], times, ["fmul", k, l]),
    rescale(["fmul", ["fdiv", a, k], l], times, ["fdiv", l, k]),
    rescale(["fdiv", ["fmul", a, k], l], times, ["fdiv", k, l]),
    rescale(["fdiv", ["fdiv", a, k], l], (divisor) => ["fdiv", a, divisor], ["fmul", k, l]),
    rescale(["fmul", once(["fdiv", k, a]), l], over, ["fmul", k, l]),
    rescale(["fdiv", once(["fdiv", k, a]), l], over, ["fdiv", k, l]),
    rescale(["fdiv", l, once(["fmul", a, k])], over, ["fdiv", l, k]),
    rescale(["fdiv", l, once(["fdiv", a, k])], over, ["fmul", l, k]),
    rescale(["fmul", once(["fmul", once(["fmul", a, k]), b]), l], (f) => ["fmul", times(f), b], ["fmul", k, l]),
    rescale(["fmul", once(["fmul", a, k]), once(["fmul", b, l])], (f) => ["fmul", times(f), b], ["fmul", k, l]),

    exact(["fdiv", a, 1], a),
    exact(["fdiv", a, -1], ["fneg", a]),
    exact(["fdiv", ["fneg", a], ["fneg", b]], ["fdiv", a, b]),
    exact(["fdiv", ["fneg", a], k], ["fdiv", a, ["fneg", k]]),
    exact(["fdiv", k, ["fneg", a]], ["fdiv", ["fneg", k], a]),
    exact(["fneg", once(["fdiv", a, k])], ["fdiv", a, ["fneg", k]]),
    exact(["fneg", once(["fdiv", k, a])], ["fdiv", ["fneg", k], a]),
    inexact("rounding", ["fmul", a, once(["fdiv", 1, b])], ["fdiv", a, b]),
    inexact("rounding", ["fdiv", a, ["fdiv", 1, b]], ["fmul", a, b]),
    inexact("rounding", ["fdiv", 1, once(["fdiv", a, b])], ["fdiv", b, a]),

    exact(["ffma", a, 1, b], ["fadd", a, b]),
    exact(["ffma", a, -1, b], ["fsub", b, a]),
    exact(["ffma", ["fneg", a], ["fneg", b], c], ["ffma", a, b, c]),
    inexact("zeroSign", ["ffma", a, b, 0], ["fmul", a, b]),
    inexact("nonFinite", ["ffma", a, 0, b], b),
    inexact("rounding", ["ffma", k, l, a], ["fadd", a, ["fmul", k, l]], moderate(["fmul", k, l])),

    exact(["fabs", ["fneg", a]], ["fabs", a]),
    exact(["fmul", ["fabs", a], ["fabs", a]], ["fmul", a, a]),
    inexact("zeroSign", ["fmul", ["fsign", a], a], ["fabs", a]),
    exact(["fmul", ["fsign", a], ["fabs", a]], a),
    exact(["fsign", ["fsign", a]], ["fsign", a]),
  ];
}
