import { a, b, c, type Expression, exact, inexact, k, l, m, type Operation, once, type Rule } from "../rule.js";

/** Minimum, maximum and clamps, and results whose range makes one needless. */
export function rangeRules(): Rule[] {
  const integers = [
    ["imin", "imax", "iclamp", "ige"],
    ["umin", "umax", "uclamp", "uge"],
  ] as const;
  const floats = [
    ["fmin", "fmax", "fclamp", "fge"],
    ["nmin", "nmax", "nclamp", "fge"],
  ] as const;
  const saturations = (x: Expression): Operation[] => [
    ["fsat", x],
    ["fclamp", x, 0, 1],
  ];
  const unit: Operation[] = [...saturations(a), ["fstep", a, b]];
  const positive: Operation[] = [
    ["fabs", a],
    ["fmul", a, a],
    ["fdot", a, a],
    ["flength", a],
    ["fdistance", a, b],
    ["fsmoothstep", a, b, c],
    ["fexp", a],
    ["fexp2", a],
  ];
  return [
    ...[...integers, ...floats].flatMap(([min, max, clamp, atLeast]) => [
      ...[min, max].flatMap((op) => [
        exact([op, a, a], a),
        exact([op, a, [op, a, b]], [op, a, b]),
        exact([op, [op, a, k], l], [op, a, [op, k, l]]),
      ]),
      exact([min, once([max, a, k]), l], [clamp, a, k, l], [atLeast, l, k]),
      exact([clamp, [clamp, a, b, c], b, c], [clamp, a, b, c]),
      // Comparing bits tells the zeros apart, and a clamp from 0 to -0 gives -0.
      exact(
        [max, [clamp, a, k, l], m],
        [clamp, a, k, l],
        ["iand", [atLeast, k, m], ["iand", ["ieq", [max, k, m], k], ["ieq", [min, k, l], k]]],
      ),
      exact([clamp, [max, a, k], k, l], [clamp, a, k, l]),
    ]),
    ...integers.flatMap(([min, max, clamp, atLeast]) => [
      exact([min, a, [max, a, b]], a),
      exact([max, a, [min, a, b]], a),
      exact([max, once([min, a, l]), k], [clamp, a, k, l], [atLeast, l, k]),
    ]),
    exact(["umin", a, 0], 0),
    exact(["umax", a, 0], a),
    exact(["umin", a, -1], a),
    exact(["umax", a, -1], -1),
    exact(["uclamp", a, 0, b], ["umin", a, b]),
    exact(["imax", a, ["ineg", a]], ["iabs", a]),
    exact(["fmax", a, ["fneg", a]], ["fabs", a]),

    ...unit.flatMap((x) => [
      ...saturations(x).map((saturated) => exact(saturated, x)),
      exact(["fabs", x], x),
      exact(["fmax", x, 0], x),
      exact(["fmin", x, 1], x),
    ]),
    ...positive.map((x) => exact(["fabs", x], x)),
    inexact("zeroSign", ["fabs", ["fsqrt", a]], ["fsqrt", a]),
    exact(["fabs", ["fmax", a, 0]], ["fmax", a, 0]),
    exact(["fsat", ["fmax", a, 0]], ["fsat", a]),
    ...saturations(a).map((x) => inexact("nonFinite", ["fsmoothstep", 0, 1, x], ["fsmoothstep", 0, 1, a])),
  ];
}
