import { a, exact, FALSE, float, inexact, k, type Operation, once, p, q, type Rule, TRUE } from "../rule.js";

/** The three ways that a boolean is held in a wide number. */
export function wide(x: Operation | typeof p): { one: Operation; mask: Operation; real: Operation } {
  return { one: ["b2i", x], mask: ["bcsel", x, -1, 0], real: ["b2f", x] };
}

/**
 * Booleans, and the conversions that `opt-phi-to-bool` leaves around them. Operations on wide booleans move inside the
 * conversion, until a comparison meets it and both vanish.
 */
export function booleanRules(): Rule[] {
  const P = wide(p);
  const Q = wide(q);
  const both = wide(["iand", p, q]);
  const either = wide(["ior", p, q]);
  const differ = wide(["ine", p, q]);
  const truth = { one: 1, mask: -1, real: float(1) };
  return [
    exact(["ieq", p, TRUE], p),
    exact(["ine", p, FALSE], p),
    exact(["ieq", p, FALSE], ["inot", p]),
    exact(["ine", p, TRUE], ["inot", p]),
    exact(["ieq", ["inot", p], q], ["ine", p, q]),
    exact(["ine", ["inot", p], q], ["ieq", p, q]),

    exact(["bcsel", p, TRUE, q], ["ior", p, q]),
    exact(["bcsel", p, q, FALSE], ["iand", p, q]),
    exact(["bcsel", p, FALSE, TRUE], ["inot", p]),
    exact(["bcsel", p, TRUE, FALSE], p),
    exact(["bcsel", p, p, q], ["ior", p, q]),
    exact(["bcsel", p, q, p], ["iand", p, q]),
    exact(["bcsel", p, ["inot", q], q], ["ine", p, q]),
    exact(["bcsel", p, q, ["inot", q]], ["ieq", p, q]),

    exact(["bcsel", p, float(1), 0], P.real),
    exact(["bcsel", p, 1, 0], P.one),

    // Any other value may be zero, which decides an `iand` even where `p` is undefined.
    exact(["iand", P.mask, k], ["bcsel", p, k, 0], ["ine", k, 0]),
    ...(["one", "real"] as const).map((form) => exact(["iand", P.mask, Q[form]], both[form])),
    exact(["imul", once(P.one), a], ["bcsel", p, a, 0]),
    exact(["fmul", P.real, Q.real], both.real),
    inexact("nonFinite", ["fmul", once(P.real), a], ["bcsel", p, a, 0]),
    exact(["fmin", P.real, Q.real], both.real),
    exact(["fmax", P.real, Q.real], either.real),
    exact(["fsat", ["fadd", P.real, Q.real]], either.real),
    exact(["fneu", ["fadd", P.real, Q.real], 0], ["ior", p, q]),
    exact(["imin", P.one, Q.one], both.one),
    exact(["imax", P.one, Q.one], either.one),
    exact(["imin", P.mask, Q.mask], either.mask),
    exact(["imax", P.mask, Q.mask], both.mask),
    exact(["feq", P.real, Q.real], ["ieq", p, q]),
    exact(["fneu", P.real, Q.real], ["ine", p, q]),
    ...(["one", "mask", "real"] as const).flatMap((form) => [
      exact(["iand", P[form], Q[form]], both[form]),
      exact(["umin", P[form], Q[form]], both[form]),
      exact(["ior", P[form], Q[form]], either[form]),
      exact(["umax", P[form], Q[form]], either[form]),
      exact(["ixor", P[form], Q[form]], differ[form]),
      exact(["bcsel", p, once(Q[form]), 0], both[form]),
      exact(["bcsel", p, truth[form], once(Q[form])], either[form]),
      exact(["ieq", P[form], Q[form]], ["ieq", p, q]),
      exact(["ine", P[form], Q[form]], ["ine", p, q]),
    ]),
  ];
}
