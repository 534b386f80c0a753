import { a, b, c, type Expression, exact, k, l, type Operation, once, type Rule } from "../rule.js";

/** Whether two shifts of `a` together stay under its size; SPIR-V leaves a longer shift undefined. */
function shiftsFit(): Operation {
  const size: Expression = { sizeOf: a };
  return ["iand", ["ult", ["ior", k, l], size], ["ult", ["iadd", k, l], size]];
}

/** Logic, on integers and booleans alike, and shifts. */
export function bitwiseRules(): Rule[] {
  const duals = [
    ["iand", "ior", -1, 0],
    ["ior", "iand", 0, -1],
  ] as const;
  return [
    exact(["inot", ["inot", a]], a),
    ...duals.flatMap(([op, dual, identity, absorbing]) => [
      exact([op, a, a], a),
      exact([op, a, identity], a),
      exact([op, a, absorbing], absorbing),
      exact([op, a, ["inot", a]], absorbing),
      exact([op, a, [op, a, b]], [op, a, b]),
      exact([op, a, [dual, a, b]], a),
      exact([op, a, [dual, ["inot", a], b]], [op, a, b]),
      exact([op, ["inot", a], [dual, a, b]], [op, ["inot", a], b]),
      exact([op, [op, a, k], l], [op, a, [op, k, l]]),
      exact([op, once(["inot", a]), once(["inot", b])], ["inot", [dual, a, b]]),
      exact(["inot", once([op, once(["inot", a]), b])], [dual, a, ["inot", b]]),
      exact([op, once([dual, a, b]), once([dual, a, c])], [dual, a, [op, b, c]]),
    ]),
    exact(["iand", ["ior", a, k], l], ["iand", a, l], ["ieq", ["iand", k, l], 0]),
    exact(["ixor", a, a], 0),
    exact(["ixor", a, 0], a),
    exact(["ixor", a, -1], ["inot", a]),
    exact(["ixor", a, ["ixor", a, b]], b),
    exact(["ixor", ["ixor", a, k], l], ["ixor", a, ["ixor", k, l]]),
    exact(["ixor", ["inot", a], ["inot", b]], ["ixor", a, b]),

    ...(["ishl", "ishr", "ushr"] as const).flatMap((shift) => [
      exact([shift, a, 0], a),
      exact([shift, 0, a], 0),
      exact([shift, [shift, a, k], l], [shift, a, ["iadd", k, l]], shiftsFit()),
    ]),
    exact(["ushr", ["ishl", a, k], k], ["iand", a, ["ushr", -1, k]]),
    exact(["ishl", ["ushr", a, k], k], ["iand", a, ["ishl", -1, k]]),
    exact(["ishl", ["ishr", a, k], k], ["iand", a, ["ishl", -1, k]]),
    exact(["iand", ["ushr", a, k], l], ["ushr", a, k], ["ieq", ["iand", ["ushr", -1, k], ["inot", l]], 0]),
    exact(["iand", ["ishl", a, k], l], ["ishl", a, k], ["ieq", ["iand", ["ishl", -1, k], ["inot", l]], 0]),
    exact(["ushr", ["iand", a, l], k], ["ushr", a, k], ["ieq", ["ushr", ["inot", l], k], 0]),
    exact(["ishl", ["iand", a, l], k], ["ishl", a, k], ["ieq", ["ishl", ["inot", l], k], 0]),
    exact(["bitfield_reverse", ["bitfield_reverse", a]], a),
    exact(["ubitfield_extract", a, b, 0], 0),
    exact(["ibitfield_extract", a, b, 0], 0),
  ];
}
