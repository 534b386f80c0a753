import {
  a,
  b,
  c,
  d,
  type Expression,
  exact,
  float,
  inexact,
  k,
  l,
  m,
  type Operation,
  once,
  p,
  type Rule,
} from "../rule.js";
import { small } from "./float.js";

/** Rules that save a GPU work but hardly shorten source text, so that the lean bundles do without them. */
export function polishRules(): Rule[] {
  return [...choiceRules(), ...differenceRules(), ...scaledOffsetRules(), ...rareFunctionRules()];
}

function choiceRules(): Rule[] {
  const step = once(["fstep", c, d]);
  const below: Operation = ["flt", d, c];
  const unless: Operation = ["bcsel", p, 0, float(1)];
  return [
    // Shaders choose with `step` to avoid a branch. A driver then makes a 0 or a 1 and does the arithmetic in full.
    inexact("nonFinite", ["flrp", a, b, step], ["bcsel", below, a, b]),
    inexact("nonFinite", ["fmul", step, a], ["bcsel", below, 0, a]),
    exact(["bcsel", p, 0, step], ["bcsel", ["ior", p, below], 0, float(1)]),
    inexact("nonFinite", ["flrp", a, b, unless], ["bcsel", p, a, b]),
    inexact("nonFinite", ["fmul", once(unless), a], ["bcsel", p, 0, a]),

    // Selecting the factor keeps the product beside its sum, where a driver fuses them.
    exact(
      ["bcsel", p, once(["fadd", a, once(["fmul", b, c])]), once(["fadd", a, once(["fmul", b, d])])],
      ["fadd", a, ["fmul", b, ["bcsel", p, c, d]]],
    ),
    // A blend that goes there and back needs only its weight selected.
    inexact(
      "rounding",
      ["bcsel", p, once(["flrp", a, b, c]), once(["flrp", b, a, d])],
      ["flrp", a, b, ["bcsel", p, c, ["fsub", 1, d]]],
    ),
  ];
}

function differenceRules(): Rule[] {
  return [exact(["flt", once(["fsub", a, b]), 0], ["flt", a, b]), inexact("zeroSign", ["fsub", a, -0], a)];
}

/** `(a + l) * m + k` is one product and one sum. Unless `l * m` is much larger than `k`, no more digits cancel than before. */
function scaledOffsetRules(): Rule[] {
  const offsets: { add: (x: Expression, by: Expression) => Operation; negates: boolean }[] = [
    { add: (x, by) => ["fadd", x, by], negates: false },
    { add: (x, by) => ["fsub", x, by], negates: false },
    { add: (x, by) => ["fsub", by, x], negates: true },
  ];
  return (["fmul", "fdiv"] as const).flatMap((scale) =>
    offsets.flatMap((inner) =>
      offsets.map((outer) =>
        inexact(
          "rounding",
          outer.add(once([scale, once(inner.add(a, l)), m]), k),
          [inner.negates === outer.negates ? "fadd" : "fsub", outer.add([scale, inner.add(0, l), m], k), [scale, a, m]],
          ["iand", ["iand", small(k), small(l)], ["fge", ["fmul", ["fabs", k], 4], ["fabs", [scale, l, m]]]],
        ),
      ),
    ),
  );
}

function rareFunctionRules(): Rule[] {
  return [
    exact(["fneg", once(["ffloor", ["fneg", a]])], ["fceil", a]),
    exact(["fneg", once(["fceil", ["fneg", a]])], ["ffloor", a]),
    exact(["fcosh", ["fneg", a]], ["fcosh", a]),
    exact(["fneg", once(["fsin", ["fneg", a]])], ["fsin", a]),
    inexact(
      "rounding",
      ["fradians", once(["fmul", a, k])],
      ["fmul", a, ["fradians", k]],
      ["fge", ["fabs", k], 2 ** -8],
    ),
  ];
}
