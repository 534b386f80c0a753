import { a, b, c, exact, inexact, once, p, q, type Rule } from "../rule.js";

/** Selection. */
export function selectRules(): Rule[] {
  const orders = [
    ["ilt", "ige", "imin", "imax"],
    ["ult", "uge", "umin", "umax"],
  ] as const;
  return [
    exact(["bcsel", -1, a, b], a),
    exact(["bcsel", 0, a, b], b),
    exact(["bcsel", p, a, a], a),
    exact(["bcsel", ["inot", p], a, b], ["bcsel", p, b, a]),
    exact(["bcsel", p, ["bcsel", p, a, b], c], ["bcsel", p, a, c]),
    exact(["bcsel", p, a, ["bcsel", p, b, c]], ["bcsel", p, a, c]),
    exact(["bcsel", p, once(["bcsel", q, a, b]), b], ["bcsel", ["iand", p, q], a, b]),
    exact(["bcsel", p, a, once(["bcsel", q, a, b])], ["bcsel", ["ior", p, q], a, b]),
    // A row of early returns leaves a flag that says whether any was taken. These unwind it from the last.
    exact(["bcsel", once(["ior", p, q]), once(["bcsel", p, a, b]), c], ["bcsel", p, a, ["bcsel", q, b, c]]),
    exact(["bcsel", once(["iand", p, q]), c, once(["bcsel", p, b, a])], ["bcsel", p, ["bcsel", q, c, b], a]),
    ...(["iadd", "imul", "fmul", "fdiv"] as const).map((op) =>
      exact(["bcsel", p, once([op, a, b]), once([op, a, c])], [op, a, ["bcsel", p, b, c]]),
    ),
    exact(["bcsel", ["ieq", a, b], a, b], b),
    exact(["bcsel", ["ine", a, b], a, b], a),
    ...orders.flatMap(([less, atLeast, min, max]) => [
      exact(["bcsel", [less, a, b], a, b], [min, a, b]),
      exact(["bcsel", [less, a, b], b, a], [max, a, b]),
      exact(["bcsel", [atLeast, a, b], a, b], [max, a, b]),
      exact(["bcsel", [atLeast, a, b], b, a], [min, a, b]),
    ]),
    exact(["bcsel", ["ilt", a, 0], ["ineg", a], a], ["iabs", a]),
    exact(["bcsel", ["ige", a, 0], a, ["ineg", a]], ["iabs", a]),
    inexact("zeroSign", ["bcsel", ["flt", a, 0], ["fneg", a], a], ["fabs", a]),
    inexact("zeroSign", ["bcsel", ["flt", 0, a], a, ["fneg", a]], ["fabs", a]),
    inexact("zeroSign", ["bcsel", ["fge", a, 0], a, ["fneg", a]], ["fabs", a]),
  ];
}
