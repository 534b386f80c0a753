// Integer arithmetic of any size from sums, products, logic, shifts, comparisons and selects. No formula leads back to itself.
import { type Formula, type Formulas, type IntegerBuilder, negateBy, oneIf, type Sized, signMask } from "./builder.js";
import { joinPair } from "./pairs.js";

/** Schoolbook multiplication in two digits. No sum here overflows. */
function multiplyHigh<V extends Sized>(b: IntegerBuilder<V>, x: V, y: V): V {
  const half = x.bitSize / 2;
  const lowOf = (value: V): V => b.iand(value, 2 ** half - 1);
  const highOf = (value: V): V => b.ushr(value, half);
  const [x0, x1, y0, y1] = [lowOf(x), highOf(x), lowOf(y), highOf(y)];
  const first = b.iadd(b.imul(x1, y0), highOf(b.imul(x0, y0)));
  const second = b.iadd(b.imul(x0, y1), lowOf(first));
  return b.iadd(b.iadd(b.imul(x1, y1), highOf(first)), highOf(second));
}

/** `wrapped`, or where `overflow` is negative the limit on the side of `x`. */
function saturate<V extends Sized>(b: IntegerBuilder<V>, x: V, wrapped: V, overflow: V): V {
  const greatest = b.int((1n << BigInt(x.bitSize - 1)) - 1n, x.bitSize);
  return b.bcsel(b.ilt(overflow, 0), b.ixor(signMask(b, x), greatest), wrapped);
}

/** A dot product of the parts of two words, plus a third. */
function packedDot(bits: 8 | 16, xSigned: boolean, ySigned: boolean, saturates: boolean): Formula {
  return (b, x, y, sum) => {
    const part = (word: typeof x, at: number, isSigned: boolean): typeof x =>
      b[isSigned ? "ishr" : "ushr"](b.ishl(word, 32 - bits - at), 32 - bits);
    const products = Array.from({ length: 32 / bits }, (_, i) =>
      b.imul(part(x, i * bits, xSigned), part(y, i * bits, ySigned)),
    );
    const add = (p: typeof x, q: typeof x): typeof x =>
      b.alu(!saturates ? "iadd" : xSigned ? "iadd_sat" : "uadd_sat", [p, q]);
    if (bits === 8 || !saturates)
      return add(
        sum,
        products.reduce((total, product) => b.iadd(total, product)),
      );
    // Two products of halves may overflow together. If they have one sign, clamping after each comes to the same.
    const [p, q] = products;
    return xSigned ? b.bcsel(b.ilt(b.ixor(p, q), 0), add(sum, b.iadd(p, q)), add(add(sum, p), q)) : add(add(sum, p), q);
  };
}

function packedDots(): Formulas {
  const kinds = [
    ["sdot_4x8_iadd", 8, true, true],
    ["udot_4x8_uadd", 8, false, false],
    ["sudot_4x8_iadd", 8, true, false],
    ["sdot_2x16_iadd", 16, true, true],
    ["udot_2x16_uadd", 16, false, false],
  ] as const;
  return Object.fromEntries(
    kinds.flatMap(([op, bits, xSigned, ySigned]) => [
      [op, packedDot(bits, xSigned, ySigned, false)],
      [`${op}_sat`, packedDot(bits, xSigned, ySigned, true)],
    ]),
  );
}

export function arithmeticFormulas(): Formulas {
  return {
    ineg: (b, x) => b.isub(0, x),
    iabs: (b, x) => negateBy(b, x, signMask(b, x)),
    isign: (b, x) => b.ior(signMask(b, x), oneIf(b, b.ine(x, 0), x.bitSize)),
    iadd3: (b, x, y, z) => b.iadd(b.iadd(x, y), z),
    amul: (b, x, y) => b.imul(x, y),
    imul24: (b, x, y) => b.imul(b.ishr(b.ishl(x, 8), 8), b.ishr(b.ishl(y, 8), 8)),
    umul24: (b, x, y) => b.imul(b.iand(x, 0xffffff), b.iand(y, 0xffffff)),
    umul_high: multiplyHigh,
    // Read as unsigned, a negative factor is 2^size too great, which adds the other factor to the high half.
    imul_high: (b, x, y) => b.isub(b.umulHigh(x, y), b.iadd(b.iand(signMask(b, x), y), b.iand(signMask(b, y), x))),
    umul_2x32_64: (b, x, y) => joinPair(b, [b.imul(x, y), b.umulHigh(x, y)]),
    imul_2x32_64: (b, x, y) => joinPair(b, [b.imul(x, y), b.imulHigh(x, y)]),
    uadd_carry: (b, x, y) => oneIf(b, b.ult(b.iadd(x, y), x), x.bitSize),
    usub_borrow: (b, x, y) => oneIf(b, b.ult(x, y), x.bitSize),
    uadd_sat: (b, x, y) => b.iadd(x, b.umin(y, b.inot(x))),
    usub_sat: (b, x, y) => b.isub(x, b.umin(x, y)),
    iadd_sat(b, x, y) {
      const sum = b.iadd(x, y);
      return saturate(b, x, sum, b.iand(b.ixor(sum, x), b.ixor(sum, y)));
    },
    isub_sat(b, x, y) {
      const difference = b.isub(x, y);
      return saturate(b, x, difference, b.iand(b.ixor(difference, x), b.ixor(x, y)));
    },
    imin: (b, x, y) => b.bcsel(b.ilt(x, y), x, y),
    imax: (b, x, y) => b.bcsel(b.ilt(x, y), y, x),
    umin: (b, x, y) => b.bcsel(b.ult(x, y), x, y),
    umax: (b, x, y) => b.bcsel(b.ult(x, y), y, x),
    iclamp: (b, x, low, high) => b.imin(b.imax(x, low), high),
    uclamp: (b, x, low, high) => b.umin(b.alu("umax", [x, low]), high),
    ...packedDots(),
  };
}
