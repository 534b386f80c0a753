// IEEE arithmetic on bit-vectors, rounding to nearest even. A sign is worked out apart from its magnitude, so that rules
// that only move signs or swap operands can be proved without looking inside an adder or a multiplier.
import { type BitSize, floatToBits } from "@nir/core";
import { all, any, call, equal, ite, not, type Term } from "../query.js";
import { field, flag, isLiteral, isSet, isZero, join, resize, type Words, word } from "./words.js";

const EXPONENT_BITS: Readonly<Record<number, number>> = { 16: 5, 32: 8, 64: 11 };

const FLIP = "(bvnot ";

function isFlipped(sign: Term): boolean {
  return sign.startsWith(FLIP);
}

/** Two flips cancel in the text, so that both sides of a rule about signs come to one term. */
function flip(sign: Term): Term {
  return isFlipped(sign) ? sign.slice(FLIP.length, -1) : `${FLIP}${sign})`;
}

/** Floats of one size. Each method takes and gives their bits. */
export class Ieee {
  /** The solver's conversion to this format. */
  readonly convert: string;
  private readonly fractionBits: number;

  constructor(
    readonly words: Words,
    readonly size: number,
  ) {
    this.fractionBits = size - EXPONENT_BITS[size] - 1;
    this.convert = `(_ to_fp ${EXPONENT_BITS[size]} ${this.fractionBits + 1})`;
  }

  literal(value: number): Term {
    return word(floatToBits(value, this.size as BitSize), this.size);
  }

  private share(x: Term): Term {
    return this.words.share(x);
  }

  /** The solver's own float for some bits. */
  value(x: Term): Term {
    return call(this.convert, x);
  }

  /** The bits of one of the solver's floats. */
  bits(value: Term): Term {
    const shared = this.words.query.share(value);
    return ite(call("fp.isNaN", shared), this.literal(Number.NaN), call("fp.to_ieee_bv", shared));
  }

  sign(x: Term): Term {
    return this.words.floatParts.get(x)?.[0] ?? field(x, this.size - 1, 1);
  }

  withSign(sign: Term, x: Term): Term {
    const { floatParts } = this.words;
    const rest = floatParts.get(x)?.[1] ?? field(x, 0, this.size - 1);
    const result = this.share(join([rest, sign]));
    floatParts.set(result, [sign, rest]);
    return result;
  }

  neg(x: Term): Term {
    return this.withSign(flip(this.sign(x)), x);
  }

  abs(x: Term): Term {
    return this.withSign("#b0", x);
  }

  isNegative(x: Term): Term {
    return isSet(x, this.size - 1);
  }

  isZero(x: Term): Term {
    return isZero(this.abs(x), this.size);
  }

  isInfinite(x: Term): Term {
    return equal(this.abs(x), this.literal(Infinity));
  }

  isNan(x: Term): Term {
    return call("bvugt", this.abs(x), this.literal(Infinity));
  }

  less(a: Term, b: Term): Term {
    return call("fp.lt", this.value(a), this.value(b));
  }

  atMost(a: Term, b: Term): Term {
    return call("fp.leq", this.value(a), this.value(b));
  }

  equal(a: Term, b: Term): Term {
    return all(not(this.isNan(a)), any(equal(a, b), all(this.isZero(a), this.isZero(b))));
  }

  /** One of the solver's rounded operations. */
  private rounded(name: string, ...operands: Term[]): Term {
    if (this.words.hidesCostly) return this.words.unknown(name.replace(".", "_"), this.size, operands);
    return this.share(this.bits(call(name, "RNE", ...operands.map((x) => this.value(x)))));
  }

  /** Two values, that of the greater magnitude first. */
  private ordered(a: Term, b: Term): [Term, Term] {
    const swaps = call("bvult", this.abs(a), this.abs(b));
    return [this.share(ite(swaps, b, a)), this.share(ite(swaps, a, b))];
  }

  add(a: Term, b: Term): Term {
    const [big, small] = this.ordered(a, b);
    const [x, y] = [this.abs(big), this.abs(small)];
    const agree = equal(this.sign(a), this.sign(b));
    const magnitude = ite(this.isZero(small), x, this.rounded("fp.add", x, this.share(ite(agree, y, this.neg(y)))));
    const cancels = all(not(agree), equal(x, y));
    const cancelled = ite(any(this.isInfinite(x), this.isNan(x)), this.literal(Number.NaN), this.literal(0));
    return this.share(ite(cancels, cancelled, this.withSign(this.sign(big), this.share(magnitude))));
  }

  sub(a: Term, b: Term): Term {
    return this.add(a, this.neg(b));
  }

  private productSign(a: Term, b: Term): Term {
    const [p, q] = [this.sign(a), this.sign(b)];
    const plain = call("bvxor", ...[p, q].map((sign) => (isFlipped(sign) ? flip(sign) : sign)));
    return isFlipped(p) === isFlipped(q) ? plain : flip(plain);
  }

  /** A literal stays apart, since a multiplier by a constant is a far smaller circuit. */
  private factors(a: Term, b: Term): Term[] {
    return (isLiteral(b) ? [a, b] : isLiteral(a) ? [b, a] : this.ordered(a, b)).map((x) => this.abs(x));
  }

  mul(a: Term, b: Term): Term {
    return this.withSign(this.productSign(a, b), this.rounded("fp.mul", ...this.factors(a, b)));
  }

  div(a: Term, b: Term): Term {
    return this.withSign(this.productSign(a, b), this.rounded("fp.div", this.abs(a), this.abs(b)));
  }

  fma(a: Term, b: Term, c: Term): Term {
    const [x, y] = this.factors(a, b);
    return this.rounded("fp.fma", this.withSign(this.productSign(a, b), x), y, c);
  }

  /** The root of the magnitude, with the sign of `x`. */
  sqrt(x: Term): Term {
    return this.withSign(this.sign(x), this.rounded("fp.sqrt", this.abs(x)));
  }

  /** Spelt out on the bits, as `fromUnsigned` is, since the solver's own circuits are too large for doubles. */
  toInteger(mode: "even" | "zero" | "down" | "up", x: Term): Term {
    const { size, fractionBits } = this;
    const [magnitude, one] = [this.abs(x), this.literal(1)];
    const exponent = call("bvlshr", call("bvsub", magnitude, one), word(fractionBits, size));
    const mask = this.share(call("bvlshr", word((1n << BigInt(fractionBits)) - 1n, size), exponent));
    const isSmall = call("bvult", magnitude, one);
    const fraction = this.share(ite(isSmall, magnitude, call("bvand", magnitude, mask)));
    const unit = call("bvadd", mask, word(1, size));
    const half = this.share(ite(isSmall, this.literal(0.5), call("bvlshr", unit, word(1, size))));
    const isOdd = all(not(isSmall), not(isZero(call("bvand", magnitude, unit), size)));
    const grows = {
      even: any(call("bvugt", fraction, half), all(equal(fraction, half), isOdd)),
      zero: "false",
      down: this.isNegative(x),
      up: not(this.isNegative(x)),
    }[mode];
    const lesser = ite(isSmall, word(0, size), call("bvand", magnitude, call("bvnot", mask)));
    const greater = ite(isSmall, one, call("bvadd", call("bvor", magnitude, mask), word(1, size)));
    return this.share(ite(isZero(fraction, size), x, this.withSign(this.sign(x), ite(grows, greater, lesser))));
  }

  /** The float nearest to an unsigned integer of `bits` bits. */
  fromUnsigned(x: Term, bits: number): Term {
    const { size, fractionBits } = this;
    let result = this.literal(0);
    for (let top = 0; top < bits; top++) {
      const dropped = top - fractionBits;
      let value = this.literal(2 ** top);
      if (top > 0 && value !== this.literal(Infinity)) {
        const kept = dropped >= 0 ? field(x, dropped, fractionBits) : join([word(0, -dropped), field(x, 0, top)]);
        value = call("bvor", value, resize(kept, fractionBits, size));
        if (dropped > 0) {
          const isPastHalf = dropped > 1 ? not(isZero(field(x, 0, dropped - 1), dropped - 1)) : "false";
          value = call("bvadd", value, flag(all(isSet(x, dropped - 1), any(isPastHalf, isSet(x, dropped))), size));
        }
      }
      result = this.share(ite(isSet(x, top), value, result));
    }
    return result;
  }

  /** The lesser, or the one that is not a NaN. -0 is less than 0. */
  min(a: Term, b: Term): Term {
    const isLess = ite(all(this.isZero(a), this.isZero(b)), this.isNegative(a), this.less(a, b));
    return this.share(ite(any(this.isNan(b), isLess), a, b));
  }

  max(a: Term, b: Term): Term {
    return this.neg(this.min(this.neg(a), this.neg(b)));
  }

  clamp(x: Term, low: Term, high: Term): Term {
    return this.min(this.max(x, low), high);
  }

  dot(a: readonly Term[], b: readonly Term[]): Term {
    return a.map((x, i) => this.mul(x, b[i])).reduce((sum, product) => this.add(sum, product));
  }

  length(a: readonly Term[]): Term {
    return a.length > 1 ? this.sqrt(this.dot(a, a)) : this.abs(a[0]);
  }
}
