import { a, b, exact, FALSE, k, l, once, type Rule, TRUE } from "../rule.js";

/** Comparisons. Every rule is exact, and so keeps what a NaN gives. */
export function compareRules(): Rule[] {
  const opposites = [
    ["ieq", "ine"],
    ["ilt", "ige"],
    ["ult", "uge"],
    ["feq", "fneu"],
    ["flt", "fgeu"],
    ["fge", "fltu"],
    ["fneo", "fequ"],
    ["ball_iequal", "bany_inequal"],
    ["ball_fequal", "bany_fnequal"],
  ] as const;
  const equalities = ["ieq", "ine"] as const;
  const orders = [
    ["ilt", "ige", "imin", "imax"],
    ["ult", "uge", "umin", "umax"],
  ] as const;
  return [
    ...opposites.flatMap(([op, opposite]) => [
      exact(["inot", once([op, a, b])], [opposite, a, b]),
      exact(["inot", once([opposite, a, b])], [op, a, b]),
    ]),
    exact(["ieq", a, a], TRUE),
    exact(["ine", a, a], FALSE),
    ...equalities.flatMap((op) => [
      exact([op, once(["iadd", a, k]), l], [op, a, ["isub", l, k]]),
      exact([op, once(["isub", a, k]), l], [op, a, ["iadd", l, k]]),
      exact([op, once(["isub", a, b]), 0], [op, a, b]),
      exact([op, once(["ixor", a, b]), 0], [op, a, b]),
      exact([op, ["ineg", a], k], [op, a, ["ineg", k]]),
      exact([op, ["inot", a], k], [op, a, ["inot", k]]),
      exact([op, ["ineg", a], ["ineg", b]], [op, a, b]),
      exact([op, ["iabs", a], 0], [op, a, 0]),
    ]),
    ...orders.flatMap(([less, atLeast, min, max]) => [
      exact([less, a, a], FALSE),
      exact([atLeast, a, a], TRUE),
      exact(["ior", [less, a, b], ["ieq", a, b]], [atLeast, b, a]),
      exact(["iand", [less, a, k], [less, a, l]], [less, a, [min, k, l]]),
      exact(["ior", [less, a, k], [less, a, l]], [less, a, [max, k, l]]),
    ]),
    exact(["ult", a, 0], FALSE),
    exact(["uge", a, 0], TRUE),
    exact(["ult", 0, a], ["ine", a, 0]),
    exact(["uge", 0, a], ["ieq", a, 0]),
    exact(["ult", ["iand", a, k], l], TRUE, ["ult", k, l]),
    exact(["uge", ["iand", a, k], l], FALSE, ["ult", k, l]),
    exact(["iand", ["ige", a, 0], ["ilt", a, k]], ["ult", a, k], ["ige", k, 0]),
    exact(["ior", ["ilt", a, 0], ["ige", a, k]], ["uge", a, k], ["ige", k, 0]),
    exact(["iand", ["ieq", a, k], ["ieq", a, l]], FALSE, ["ine", k, l]),

    ...(["flt", "fge", "feq", "fneu", "fltu", "fgeu"] as const).flatMap((op) => [
      exact([op, ["fneg", a], ["fneg", b]], [op, b, a]),
      exact([op, ["fneg", a], k], [op, ["fneg", k], a]),
      exact([op, k, ["fneg", a]], [op, a, ["fneg", k]]),
    ]),
    exact(["feq", ["fabs", a], 0], ["feq", a, 0]),
    exact(["fneu", ["fabs", a], 0], ["fneu", a, 0]),
    exact(["flt", a, a], FALSE),
    exact(["flt", ["fabs", a], 0], FALSE),
    exact(["ior", ["flt", a, b], ["feq", a, b]], ["fge", b, a]),
    exact(["ior", ["flt", a, b], ["flt", b, a]], ["fneo", a, b]),
    exact(["iand", once(["flt", a, k]), once(["flt", l, a])], ["flt", ["fabs", a], k], ["feq", k, ["fneg", l]]),
    exact(["fisnan", ["fneg", a]], ["fisnan", a]),
    exact(["fisnan", ["fabs", a]], ["fisnan", a]),
    exact(["fisinf", ["fneg", a]], ["fisinf", a]),
    exact(["fisinf", ["fabs", a]], ["fisinf", a]),
  ];
}
