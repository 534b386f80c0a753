// Float opcodes on bit-vectors.
import { all, any, call, ite, not, type Term } from "../query.js";
import { Ieee } from "./ieee.js";
import type { Operands, WordMeanings, WordResult } from "./integer-words.js";
import { field, isSet, isZero, word, wordSort } from "./words.js";

type FloatMeaning = (f: Ieee, operands: Operands) => WordResult;

function clamp(f: Ieee, { a, b, c }: Operands): WordResult {
  return { value: f.clamp(a, b, c), undefinedWhen: f.less(c, b) };
}

function unordered(f: Ieee, { a, b }: Operands): Term {
  return any(f.isNan(a), f.isNan(b));
}

function differs(f: Ieee, { a, b }: Operands): Term {
  return any(f.less(a, b), f.less(b, a));
}

function allEqual(f: Ieee, { vectors: [a, b] }: Operands): Term {
  return all(...a.map((x, i) => f.equal(x, b[i])));
}

function truncate(signed: boolean): FloatMeaning {
  return (f, { a, resultSize }) => {
    const low = signed ? -(2 ** (resultSize - 1)) : 0;
    const whole = f.toInteger("zero", a);
    // A bound that the format cannot hold becomes an infinity.
    const fits = all(
      not(f.isInfinite(a)),
      f.atMost(f.literal(low), whole),
      f.less(a, f.literal(low + 2 ** resultSize)),
    );
    return {
      value: call(`(_ fp.to_${signed ? "s" : "u"}bv ${resultSize})`, "RTZ", f.value(a)),
      undefinedWhen: not(fits),
    };
  };
}

/** The solver has no transcendental functions. All that the rules need of them is their symmetry and their sign. */
function transcendental(f: Ieee, name: string, x: Term): Term {
  return f.words.unknown(name, f.size, [x]);
}

const ofFloats: Readonly<Record<string, FloatMeaning>> = {
  fneg: (f, { a }) => f.neg(a),
  fabs: (f, { a }) => f.abs(a),
  fsign: (f, { a }) => ite(f.isNan(a), f.literal(0), ite(f.isZero(a), a, f.withSign(f.sign(a), f.literal(1)))),
  fsat: (f, { a }) => f.clamp(a, f.literal(0), f.literal(1)),
  fadd: (f, { a, b }) => f.add(a, b),
  fsub: (f, { a, b }) => f.sub(a, b),
  fmul: (f, { a, b }) => f.mul(a, b),
  fmulz: (f, { a, b }) => ite(any(f.isZero(a), f.isZero(b)), f.literal(0), f.mul(a, b)),
  fdiv: (f, { a, b }) => f.div(a, b),
  ffma: (f, { a, b, c }) => f.fma(a, b, c),
  fmin: (f, { a, b }) => f.min(a, b),
  fmax: (f, { a, b }) => f.max(a, b),
  nmin: (f, { a, b }) => f.min(a, b),
  nmax: (f, { a, b }) => f.max(a, b),
  fclamp: clamp,
  nclamp: clamp,
  fstep: (f, { a, b }) => ite(f.less(b, a), f.literal(0), f.literal(1)),
  fsmoothstep(f, { a, b, c }) {
    const t = f.clamp(f.div(f.sub(c, a), f.sub(b, a)), f.literal(0), f.literal(1));
    return { value: f.mul(f.mul(t, t), f.sub(f.literal(3), f.add(t, t))), undefinedWhen: f.equal(a, b) };
  },
  ffloor: (f, { a }) => f.toInteger("down", a),
  fceil: (f, { a }) => f.toInteger("up", a),
  ftrunc: (f, { a }) => f.toInteger("zero", a),
  fround: (f, { a }) => f.toInteger("even", a),
  fround_even: (f, { a }) => f.toInteger("even", a),
  ldexp: (f, { words, size, a, b }) => {
    words.query.isLoose = true;
    const scale = words.query.declare(`scale_${size}`, wordSort(size), [wordSort(size), wordSort(32)]);
    return {
      value: ite(isZero(b, 32), a, f.withSign(f.sign(a), words.share(call(scale, f.abs(a), b)))),
      undefinedWhen: call("bvsgt", b, word(size ** 3 / 256, 32)),
    };
  },
  fsqrt: (f, { a }) => ({ value: f.sqrt(a), undefinedWhen: f.less(a, f.literal(0)) }),
  fexp: (f, { a }) => f.abs(transcendental(f, "exp", a)),
  fexp2: (f, { a }) => f.abs(transcendental(f, "exp2", a)),
  fcos: (f, { a }) => transcendental(f, "cos", f.abs(a)),
  fcosh: (f, { a }) => transcendental(f, "cosh", f.abs(a)),
  fsin(f, { a }) {
    const sine = transcendental(f, "sin", f.abs(a));
    return ite(f.isNegative(a), f.neg(sine), sine);
  },

  fdot: (f, { vectors: [a, b] }) => f.dot(a, b),
  flength: (f, { vectors: [a] }) => f.length(a),
  fdistance: (f, { vectors: [a, b] }) => f.length(a.map((x, i) => f.sub(x, b[i]))),
  fcross: (f, { vectors: [a, b] }) => ({
    value: a.map((_, i) => f.sub(f.mul(a[(i + 1) % 3], b[(i + 2) % 3]), f.mul(a[(i + 2) % 3], b[(i + 1) % 3]))),
  }),
  freflect(f, { vectors: [a, b] }) {
    const dot = f.dot(a, b);
    return { value: a.map((x, i) => f.sub(x, f.mul(b[i], f.add(dot, dot)))) };
  },

  flt: (f, { a, b }) => f.less(a, b),
  fge: (f, { a, b }) => f.atMost(b, a),
  feq: (f, { a, b }) => f.equal(a, b),
  fneo: differs,
  fltu: (f, { a, b }) => not(f.atMost(b, a)),
  fgeu: (f, { a, b }) => not(f.less(a, b)),
  fequ: (f, operands) => not(differs(f, operands)),
  fneu: (f, { a, b }) => not(f.equal(a, b)),
  funord: unordered,
  ford: (f, operands) => not(unordered(f, operands)),
  fisnan: (f, { a }) => f.isNan(a),
  fisinf: (f, { a }) => f.isInfinite(a),
  ball_fequal: allEqual,
  bany_fnequal: (f, operands) => not(allEqual(f, operands)),

  f2i: truncate(true),
  f2u: truncate(false),
  f2f(f, { words, resultSize, a }) {
    const to = new Ieee(words, resultSize);
    return to.bits(call(to.convert, "RNE", f.value(a)));
  },
};

/** Here the `Ieee` is that of the result. */
const toFloats: Readonly<Record<string, FloatMeaning>> = {
  i2f(f, { words, size, a }) {
    const magnitude = words.share(ite(isSet(a, size - 1), call("bvneg", a), a));
    return f.withSign(field(a, size - 1, 1), f.fromUnsigned(magnitude, size));
  },
  u2f: (f, { size, a }) => f.fromUnsigned(a, size),
  b2f: (f, { size, a }) => ite(isZero(a, size), f.literal(0), f.literal(1)),
};

function withFormat(meanings: Readonly<Record<string, FloatMeaning>>, of: "size" | "resultSize"): WordMeanings {
  return Object.fromEntries(
    Object.entries(meanings).map(([name, meaning]) => [
      name,
      (operands: Operands) => meaning(new Ieee(operands.words, operands[of]), operands),
    ]),
  );
}

/** By opcode, or by family. */
export const floatWordMeanings: WordMeanings = {
  ...withFormat(ofFloats, "size"),
  ...withFormat(toFloats, "resultSize"),
};
