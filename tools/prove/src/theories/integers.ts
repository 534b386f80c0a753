// Every value is the whole number that its bits give when read as unsigned. A product or a quotient is then one term, where
// on bit-vectors it is a circuit too large to search. Bitwise opcodes have a meaning only with a mask, or on booleans.
import { aluInfo, type BitSize, type ConstValue } from "@nir/core";
import type { Step } from "../program.js";
import { all, any, call, equal, ite, type Meaning, NoMeaning, type Query, type Term, type Theory } from "../query.js";

interface Whole {
  readonly term: Term;
  readonly size: number;
  readonly literal?: bigint;
}

type Result = Term | { readonly value: Term; readonly undefinedWhen: Term };

/** `size` is that of the result. For a boolean one, it gives the condition. */
type WholeMeaning = (size: number, a: Whole, b: Whole, c: Whole) => Result;

function power(exponent: number): bigint {
  return 1n << BigInt(exponent);
}

function signed({ term, size, literal }: Whole): Term {
  if (literal === undefined) return ite(call("<", term, power(size - 1)), term, call("-", term, power(size)));
  return literal < power(size - 1) ? term : call("-", power(size) - literal);
}

function wrap(x: Term, size: number): Term {
  return call("mod", x, power(size));
}

/** `wrap` of a number that is at most 2^size below zero. */
function unsigned(x: Term, size: number): Term {
  return ite(call("<", x, 0), call("+", x, power(size)), x);
}

function shiftCount({ literal }: Whole, size: number): bigint {
  if (literal === undefined) throw new NoMeaning("a shift by a variable");
  return power(Number(literal) % size);
}

function magnitude(x: Whole): Term {
  return x.literal === undefined
    ? call("abs", signed(x))
    : `${x.literal < power(x.size - 1) ? x.literal : power(x.size) - x.literal}`;
}

function isNegative({ term, size }: Whole): Term {
  return call(">=", term, power(size - 1));
}

function negateIf(condition: Term, x: Term): Term {
  return ite(condition, call("-", x), x);
}

function remainder(a: Whole, b: Whole): Term {
  return negateIf(isNegative(a), call("mod", magnitude(a), magnitude(b)));
}

function signedDivision(divide: (a: Whole, b: Whole) => Term): WholeMeaning {
  return (size, a, b) => ({
    value: unsigned(divide(a, b), size),
    undefinedWhen: any(equal(b.term, 0), all(equal(a.term, power(size - 1)), equal(b.term, power(size) - 1n))),
  });
}

function mask(size: number, a: Whole, b: Whole): Term {
  if (size === 1) return ite(equal(a.term, 0), 0, b.term);
  const [x, { literal }] = b.literal === undefined ? [b, a] : [a, b];
  if (literal === undefined || literal & (literal + 1n)) throw new NoMeaning("iand of anything but low bits");
  return call("mod", x.term, literal + 1n);
}

const meanings: Readonly<Record<string, WholeMeaning>> = {
  ineg: (size, a) => unsigned(call("-", a.term), size),
  iabs: (_, a) => magnitude(a),
  isign: (size, a) => ite(isNegative(a), power(size) - 1n, ite(equal(a.term, 0), 0, 1)),
  inot: (size, a) => call("-", power(size) - 1n, a.term),
  iadd: (size, a, b) => unsigned(call("-", call("+", a.term, b.term), power(size)), size),
  isub: (size, a, b) => unsigned(call("-", a.term, b.term), size),
  imul: (size, a, b) => wrap(call("*", a.term, b.term), size),
  umul_high: (size, a, b) => call("div", call("*", a.term, b.term), power(size)),
  imul_high: (size, a, b) => unsigned(call("div", call("*", signed(a), signed(b)), power(size)), size),
  umul_2x32_64: (_, a, b) => call("*", a.term, b.term),
  imul_2x32_64: (size, a, b) => unsigned(call("*", signed(a), signed(b)), size),
  udiv: (_, a, b) => ({ value: call("div", a.term, b.term), undefinedWhen: equal(b.term, 0) }),
  umod: (_, a, b) => ({ value: call("mod", a.term, b.term), undefinedWhen: equal(b.term, 0) }),
  idiv: signedDivision((a, b) =>
    negateIf(call("xor", isNegative(a), isNegative(b)), call("div", magnitude(a), magnitude(b))),
  ),
  irem: signedDivision(remainder),
  imod: signedDivision((a, b) => {
    const keeps = any(equal(remainder(a, b), 0), equal(isNegative(a), isNegative(b)));
    return ite(keeps, remainder(a, b), call("+", remainder(a, b), signed(b)));
  }),
  iand: mask,
  ishl: (size, a, b) => wrap(call("*", a.term, shiftCount(b, size)), size),
  ushr: (size, a, b) => call("div", a.term, shiftCount(b, size)),
  ishr: (size, a, b) => unsigned(call("div", signed(a), shiftCount(b, size)), size),
  ieq: (_, a, b) => equal(a.term, b.term),
  ine: (_, a, b) => call("distinct", a.term, b.term),
  ult: (_, a, b) => call("<", a.term, b.term),
  uge: (_, a, b) => call(">=", a.term, b.term),
  ilt: (_, a, b) => call("<", signed(a), signed(b)),
  ige: (_, a, b) => call(">=", signed(a), signed(b)),
  bcsel: (_, a, b, c) => ite(equal(a.term, 0), c.term, b.term),
  b2i: (_, a) => ite(equal(a.term, 0), 0, 1),
  pack_64_2x32_split: (_, a, b) => call("+", a.term, call("*", b.term, power(32))),
  unpack_64_2x32_split_x: (_, a) => wrap(a.term, 32),
  unpack_64_2x32_split_y: (_, a) => call("div", a.term, power(32)),
};

export class IntegerTheory implements Theory<Whole> {
  constructor(private readonly query: Query) {}

  input(name: string, size: BitSize): Whole {
    const term = this.query.declare(name, "Int");
    this.query.assert(all(call("<=", 0, term), call("<", term, power(size))));
    return { term, size };
  }

  constant(bits: ConstValue, size: BitSize): Whole {
    return { term: `${bits}`, size, literal: BigInt(bits) };
  }

  apply(step: Step, operands: readonly (readonly Whole[])[]): Meaning<Whole> {
    const { name, family, output } = aluInfo(step.op);
    const meaning = meanings[family ?? name];
    if (!meaning) throw new NoMeaning(name);
    const size = output.bitSize || step.size;
    const [a, b, c] = operands.flat();
    const result = meaning(size, a, b, c);
    const { value, undefinedWhen } = typeof result === "string" ? { value: result, undefinedWhen: undefined } : result;
    const term = this.query.share(output.type === "bool" ? ite(value, power(size) - 1n, 0) : value);
    return { values: [{ term, size }], undefinedWhen };
  }

  isAll({ term, size }: Whole, set: boolean): Term {
    return equal(term, set ? power(size) - 1n : 0);
  }

  alike(a: Whole, b: Whole): Term {
    return equal(a.term, b.term);
  }
}
