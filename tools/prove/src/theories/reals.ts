// Every float is a real number, and arithmetic does not round. One-bit values are booleans.
import { aluInfo, type BitSize, bitsToFloat, type ConstValue } from "@nir/core";
import type { Step } from "../program.js";
import {
  all,
  any,
  call,
  equal,
  ite,
  type Meaning,
  NoMeaning,
  not,
  type Query,
  type Term,
  type Theory,
} from "../query.js";

interface Real {
  readonly term: Term;
  readonly isBoolean: boolean;
}

type Result = Term | { readonly value: Term | readonly Term[]; readonly undefinedWhen?: Term };

/** The exact value of a double. */
export function rational(value: number): Term {
  if (!Number.isFinite(value)) throw new NoMeaning(`${value}`);
  let [numerator, denominator] = [Math.abs(value), 1n];
  for (; numerator % 1; denominator *= 2n) numerator *= 2;
  const magnitude = denominator > 1n ? `(/ ${BigInt(numerator)}.0 ${denominator}.0)` : `${BigInt(numerator)}.0`;
  return value < 0 ? call("-", magnitude) : magnitude;
}

const [ZERO, ONE] = ["0.0", "1.0"];

function floor(x: Term): Term {
  return call("to_real", call("to_int", x));
}

function clamp(x: Term, low: Term, high: Term): Term {
  return ite(call("<", x, low), low, ite(call(">", x, high), high, x));
}

function dot(a: readonly Term[], b: readonly Term[]): Term {
  return call("+", ZERO, ...a.map((x, i) => call("*", x, b[i])));
}

export class RealTheory implements Theory<Real> {
  /** The results of functions that the solver lacks, by function and operand. */
  private readonly results = new Map<string, Map<Term, Term>>();

  constructor(private readonly query: Query) {}

  input(name: string, size: BitSize): Real {
    return { term: this.query.declare(name, size === 1 ? "Bool" : "Real"), isBoolean: size === 1 };
  }

  constant(bits: ConstValue, size: BitSize): Real {
    return { term: size === 1 ? `${!!bits}` : rational(bitsToFloat(bits, size)), isBoolean: size === 1 };
  }

  /** A function's result as a new unknown, of which `describe` says what is true. */
  private unknown(name: string, operand: Term, describe: (result: Term, x: Term) => Term): Term {
    const x = this.query.share(operand);
    const known = this.results.get(name) ?? new Map<Term, Term>();
    this.results.set(name, known);
    if (known.has(x)) return known.get(x) as Term;
    const result = this.query.declare(`${name}_${known.size}`, "Real");
    for (const [other, its] of known) this.query.assert(call("=>", equal(x, other), equal(result, its)));
    known.set(x, result);
    this.query.assert(describe(result, x));
    return result;
  }

  private sqrt(operand: Term): Term {
    return this.unknown("sqrt", operand, (root, x) =>
      all(call(">=", root, ZERO), any(call("<", x, ZERO), equal(call("*", root, root), x))),
    );
  }

  /** The laws that tie each power to each logarithm of its base: b^(n log x) = x^n, for a few n. */
  private tie(base: "2" | "e"): void {
    this.query.isLoose = true;
    for (const [exponent, power] of this.results.get(`exp${base}`) ?? [])
      for (const [x, log] of this.results.get(`log${base}`) ?? []) {
        const laws: [number, Term][] = [
          [1, equal(power, x)],
          [2, equal(power, call("*", x, x))],
          [0.5, equal(call("*", power, power), x)],
          [-1, equal(call("*", power, x), ONE)],
        ];
        for (const [n, law] of laws)
          this.query.assert(call("=>", all(call(">", x, ZERO), equal(exponent, call("*", rational(n), log))), law));
      }
  }

  private exp(base: "2" | "e", operand: Term): Term {
    const power = this.unknown(`exp${base}`, operand, (y, x) =>
      all(call(">", y, ZERO), equal(equal(x, ZERO), equal(y, ONE))),
    );
    this.tie(base);
    return power;
  }

  private log(base: "2" | "e", operand: Term): Term {
    const log = this.unknown(`log${base}`, operand, (y, x) =>
      all(
        call("=>", equal(x, ONE), equal(y, ZERO)),
        base === "2" ? call("=>", equal(x, "2.0"), equal(y, ONE)) : "true",
      ),
    );
    this.tie(base);
    return log;
  }

  /** A quotient as a product, which keeps the query a set of polynomials. */
  private divide(a: Term, b: Term): Term {
    const inverse = this.unknown("inverse", b, (y, x) => any(equal(x, ZERO), equal(call("*", x, y), ONE)));
    return call("*", a, inverse);
  }

  private meaning(name: string, [u, v]: readonly (readonly Term[])[], [a, b, c]: readonly Term[]): Result {
    switch (name) {
      case "fneg":
        return call("-", a);
      case "fabs":
        return call("abs", a);
      case "fsat":
        return clamp(a, ZERO, ONE);
      case "fclamp":
        return { value: clamp(a, b, c), undefinedWhen: call(">", b, c) };
      case "fadd":
        return call("+", a, b);
      case "fsub":
        return call("-", a, b);
      case "fmul":
        return call("*", a, b);
      case "ffma":
        return call("+", call("*", a, b), c);
      case "fdiv":
        return { value: this.divide(a, b), undefinedWhen: equal(b, ZERO) };
      case "frcp":
        return { value: this.divide(ONE, a), undefinedWhen: equal(a, ZERO) };
      case "flrp":
        return call("+", a, call("*", call("-", b, a), c));
      case "fstep":
        return ite(call("<", b, a), ZERO, ONE);
      case "fsmoothstep": {
        const t = this.query.share(clamp(this.divide(call("-", c, a), call("-", b, a)), ZERO, ONE));
        return { value: call("*", t, t, call("-", "3.0", t, t)), undefinedWhen: equal(a, b) };
      }
      case "ffloor":
        return floor(a);
      case "ffract":
        return call("-", a, floor(a));
      case "fmod":
        return { value: call("-", a, call("*", b, floor(call("/", a, b)))), undefinedWhen: equal(b, ZERO) };
      case "fradians":
        return call("*", a, rational(Math.PI / 180));
      case "fsqrt":
        return { value: this.sqrt(a), undefinedWhen: call("<", a, ZERO) };
      case "frsq":
        return { value: this.divide(ONE, this.sqrt(a)), undefinedWhen: call("<=", a, ZERO) };
      case "fexp":
      case "fexp2":
        return this.exp(name === "fexp" ? "e" : "2", a);
      case "flog":
      case "flog2":
        return { value: this.log(name === "flog" ? "e" : "2", a), undefinedWhen: call("<=", a, ZERO) };
      case "fpow":
        return {
          value: ite(equal(a, ZERO), ZERO, this.exp("2", call("*", b, this.log("2", a)))),
          undefinedWhen: any(call("<", a, ZERO), all(equal(a, ZERO), call("<=", b, ZERO))),
        };
      case "fdot":
        return dot(u, v);
      case "flength":
        return this.sqrt(dot(u, u));
      case "fnormalize": {
        const length = this.sqrt(dot(u, u));
        return { value: u.map((x) => this.divide(x, length)), undefinedWhen: equal(length, ZERO) };
      }
      case "flt":
        return call("<", a, b);
      case "fge":
        return call(">=", a, b);
      case "b2f":
        return ite(a, ONE, ZERO);
      case "bcsel":
        return ite(a, b, c);
      case "iand":
        return all(a, b);
      default:
        throw new NoMeaning(name);
    }
  }

  apply({ op, size }: Step, operands: readonly (readonly Real[])[]): Meaning<Real> {
    const { family, inputs, output } = aluInfo(op);
    const fits = inputs.every(({ type }, i) => type === "float" || type === "any" || operands[i][0].isBoolean);
    const isBoolean = (output.bitSize || size) === 1;
    if (!fits || size === 8 || (output.type === "bool" && !isBoolean)) throw new NoMeaning(op);
    const vectors = operands.map((values) => values.map(({ term }) => term));
    const result = this.meaning(family ?? op, vectors, vectors.flat());
    const { value, undefinedWhen } = typeof result === "string" ? { value: result, undefinedWhen: undefined } : result;
    return { values: [value].flat().map((term) => ({ term: this.query.share(term), isBoolean })), undefinedWhen };
  }

  isAll({ term }: Real, set: boolean): Term {
    return set ? term : not(term);
  }

  alike(a: Real, b: Real): Term {
    return equal(a.term, b.term);
  }
}
