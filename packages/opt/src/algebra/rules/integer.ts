import { a, b, exact, k, l, m, type Operation, once, type Rule } from "../rule.js";
import { factorRules, negationRules, offsetRules, type Ring } from "./ring.js";

/** Integer arithmetic. It wraps, so every identity of a ring is exact. */
export function integerRules(): Rule[] {
  const ring: Ring = { add: "iadd", sub: "isub", mul: "imul", neg: "ineg" };
  const powerOfTwo: Operation = ["ieq", ["bit_count", k], 1];
  return [
    exact(["imul", a, 0], 0),
    exact(["isub", a, a], 0),
    exact(["iadd", ["isub", a, b], b], a),
    exact(["isub", ["iadd", a, b], b], a),
    exact(["isub", a, ["isub", a, b]], b),
    exact(["isub", a, ["iadd", a, b]], ["ineg", b]),
    exact(["isub", ["isub", a, b], a], ["ineg", b]),
    ...negationRules(ring, exact, exact),
    ...offsetRules(ring, exact),
    ...factorRules(ring, exact),
    exact(["imul", ["imul", a, k], l], ["imul", a, ["imul", k, l]]),
    exact(["imul", ["ishl", a, k], l], ["imul", a, ["ishl", l, k]]),
    exact(["ishl", ["imul", a, k], l], ["imul", a, ["ishl", k, l]]),
    exact(["iadd", once(["imul", once(["iadd", a, k]), l]), m], ["iadd", ["imul", a, l], ["iadd", ["imul", k, l], m]]),
    exact(["iadd", ["inot", a], 1], ["ineg", a]),

    exact(["udiv", a, 1], a),
    exact(["idiv", a, 1], a),
    exact(["idiv", a, -1], ["ineg", a]),
    exact(["umod", a, 1], 0),
    exact(["imod", a, 1], 0),
    exact(["irem", a, 1], 0),
    exact(["udiv", a, k], ["ushr", a, ["find_lsb", k]], powerOfTwo),
    exact(["umod", a, k], ["iand", a, ["isub", k, 1]], powerOfTwo),
    exact(["imod", a, k], ["iand", a, ["isub", k, 1]], ["iand", powerOfTwo, ["ilt", 0, k]]),
    exact(["umod", ["umod", a, b], b], ["umod", a, b]),
    exact(["isub", a, once(["imul", once(["udiv", a, b]), b])], ["umod", a, b]),

    exact(["iabs", ["iabs", a]], ["iabs", a]),
    exact(["iabs", ["ineg", a]], ["iabs", a]),
    exact(["isign", ["isign", a]], ["isign", a]),
    exact(["imul", ["isign", a], a], ["iabs", a]),
    exact(["umul_high", a, 0], 0),
    exact(["umul_high", a, 1], 0),
    exact(["imul_high", a, 0], 0),
    exact(["uadd_carry", a, 0], 0),
    exact(["usub_borrow", a, 0], 0),
    exact(["uadd_sat", a, 0], a),
    exact(["iadd_sat", a, 0], a),
    exact(["usub_sat", a, 0], a),
  ];
}
