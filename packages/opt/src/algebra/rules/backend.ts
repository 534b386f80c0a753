// Rules for the opcodes that reading SPIR-V or GLSL never makes.
import { a, b, exact, inexact, k, p, q, type Rule } from "../rule.js";
import { wide } from "./boolean.js";

export function backendRules(): Rule[] {
  const P = wide(p);
  const Q = wide(q);
  const both = wide(["iand", p, q]);
  const splits = [
    ["pack_32_2x16_split", "unpack_32_2x16_split_x", "unpack_32_2x16_split_y"],
    ["pack_64_2x32_split", "unpack_64_2x32_split_x", "unpack_64_2x32_split_y"],
  ] as const;
  return [
    exact(["b2b1", p], p),
    exact(["b2b", ["b2b", p]], ["b2b", p]),
    exact(["b2i", ["b2b", p]], P.one),
    exact(["b2f", ["b2b", p]], P.real),
    exact(["b32csel", ["b2b32", p], a, b], ["bcsel", p, a, b]),
    exact(["fmulz", P.real, Q.real], both.real),
    inexact("rounding", ["frcp", ["frcp", a]], a),
    exact(["fmulz", a, 0], 0),
    inexact("zeroSign", ["fmulz", a, 1], a),
    exact(["idivisor", a, k], k, ["ult", 1, ["iadd", k, 1]]),
    exact(["isub_sat", a, 0], a),
    exact(["ball_iequal", a, a], -1),
    exact(["bany_inequal", a, a], 0),
    ...splits.flatMap(([pack, low, high]) => [
      exact([low, [pack, a, b]], a),
      exact([high, [pack, a, b]], b),
      exact([pack, [low, a], [high, a]], a),
    ]),
  ];
}
