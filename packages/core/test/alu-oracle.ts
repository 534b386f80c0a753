import { type AluOp, aluEvaluator, type BitSize, type ConstValue } from "@nir/core";

/** A repeatable stream of 64 random bits. */
export function randomBits(seed: number) {
  let state = BigInt(seed);
  return () => {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    const mixed = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    return BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  };
}

/** Evaluates one component. Operands are `[bits, size]`, and the result is unsigned bits. */
export function evaluateBits(op: AluOp, size: number, ...operands: [bigint, number][]) {
  const srcs = operands.map(([bits, width]): ConstValue[] => {
    const cut = BigInt.asUintN(width, bits);
    return [width === 64 ? cut : Number(cut)];
  });
  const [result] = aluEvaluator(op, size as BitSize)(srcs, 1);
  return result === undefined ? undefined : BigInt(result);
}

const FRACTION_BITS: Record<number, number> = { 16: 10, 32: 23, 64: 52 };

/** An IEEE 754 format in rational arithmetic, sharing nothing with the evaluators. */
export function floatFormat(size: number) {
  const fraction = BigInt(FRACTION_BITS[size]!);
  const exponentBits = BigInt(size) - 1n - fraction;
  const sign = 1n << BigInt(size - 1);
  const infinity = ((1n << exponentBits) - 1n) << fraction;
  /** Every finite value is a whole multiple of 1 / unit. */
  const unit = 1n << ((1n << (exponentBits - 1n)) - 2n + fraction);

  /** Finite bits as a multiple of 1 / unit. */
  function decode(bits: bigint) {
    const exponent = (bits & ~sign) >> fraction;
    const low = bits & ((1n << fraction) - 1n);
    const magnitude = exponent ? (low + (1n << fraction)) << (exponent - 1n) : low;
    return bits & sign ? -magnitude : magnitude;
  }

  /** The bits nearest to a fraction that is not zero, ties to even. */
  function encode(numerator: bigint, denominator: bigint, towardsZero = false) {
    const negative = numerator < 0n !== denominator < 0n;
    const top = (numerator < 0n ? -numerator : numerator) * unit;
    let bottom = denominator < 0n ? -denominator : denominator;
    const excess = BigInt((top / bottom).toString(2).length) - fraction - 1n;
    const shift = excess > 0n ? excess : 0n;
    bottom <<= shift;
    const twiceRest = (top % bottom) * 2n;
    let significand = top / bottom;
    if (!towardsZero && (twiceRest > bottom || (twiceRest === bottom && significand & 1n))) significand++;
    const bits = (shift << fraction) + significand;
    const limit = towardsZero ? infinity - 1n : infinity;
    return (negative ? sign : 0n) | (bits < limit ? bits : limit);
  }

  const one = encode(1n, 1n);
  const edges = [1n, 2n, 3n, (1n << fraction) - 1n, 1n << fraction, one - 1n, one, one + 1n, infinity - 1n];

  /** Finite values other than zero: the edges of the format, values near 1 with few bits set, and any. */
  function sample(next: () => bigint) {
    const pick = next();
    const nearOne = one + ((next() % 8n) - 4n) * (1n << fraction);
    const sparse = (1n << (next() % fraction)) | (1n << (next() % fraction));
    const choices = [
      edges[Number(next() % BigInt(edges.length))]!,
      nearOne + sparse,
      nearOne + (next() % (1n << fraction)),
      1n + (next() % (infinity - 1n)),
    ];
    return choices[Number((pick >> 20n) % 4n)]! | (pick & (1n << 40n) ? sign : 0n);
  }

  return { unit, sign, infinity, decode, encode, sample };
}
