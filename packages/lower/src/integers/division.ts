// Division by any value. Each opcode comes down to `udiv`, and that to a float reciprocal.
import { convert, type Formulas, type IntegerBuilder, negateBy, type Sized, safeDivisor, signMask } from "./builder.js";
import { dividePairs } from "./pair-division.js";
import { joinPair, splitPair } from "./pairs.js";

/** Short of 2^32 by 2^-19 of it, so that the estimate stays low with a reciprocal that is several units off. */
const JUST_UNDER_2_32 = 0xffff_e000;

/**
 * The quotient of 32-bit values. One step of Newton's method brings an estimate of `2^32 / d` to within 2 below it, so the
 * quotient that it gives is at most 2 too small.
 */
function divideWords<V extends Sized>(b: IntegerBuilder<V>, n: V, d: V): V {
  const reciprocal = b.alu("frcp", [b.alu("u2f32", [d])]);
  const estimate = b.alu("f2u32", [b.alu("fmul", [reciprocal, b.float(JUST_UNDER_2_32, 32)])]);
  const inverse = b.iadd(estimate, b.umulHigh(estimate, b.imul(estimate, b.ineg(d))));
  const low = b.umulHigh(n, inverse);
  const remainder = b.isub(n, b.imul(low, d));
  const isShort = b.uge(remainder, d);
  const closer = b.bcsel(isShort, b.iadd(low, 1), low);
  return b.bcsel(b.uge(b.bcsel(isShort, b.isub(remainder, d), remainder), d), b.iadd(closer, 1), closer);
}

/** Formulas for the divisions. That of a 64-bit `udiv` uses 32-bit ones. */
export function divisionFormulas(): Formulas {
  return {
    udiv(b, n, d) {
      if (n.bitSize === 64) return joinPair(b, dividePairs(b, splitPair(b, n), splitPair(b, d)));
      return convert(b, "u2u", divideWords(b, convert(b, "u2u", n, 32), convert(b, "u2u", d, 32)), n.bitSize);
    },
    idivisor: (b, n, d) => safeDivisor(b, n, d),
    umod: (b, n, d) => b.isub(n, b.imul(b.udiv(n, d), d)),
    idiv(b, n, d) {
      const [nSign, dSign] = [signMask(b, n), signMask(b, d)];
      return negateBy(b, b.udiv(negateBy(b, n, nSign), negateBy(b, d, dSign)), b.ixor(nSign, dSign));
    },
    irem: (b, n, d) => b.isub(n, b.imul(b.alu("idiv", [n, d]), d)),
    imod(b, n, d) {
      const remainder = b.alu("irem", [n, d]);
      const hasOtherSign = b.iand(b.ine(remainder, 0), b.ilt(b.ixor(remainder, d), 0));
      return b.bcsel(hasOtherSign, b.iadd(remainder, d), remainder);
    },
  };
}
