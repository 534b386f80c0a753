// Division by a constant as a multiplication by its scaled reciprocal, after Granlund and Montgomery.
import { type IntegerBuilder, oneIf, type Sized, signMask } from "./builder.js";

export type DivisionOp = "udiv" | "umod" | "idiv" | "irem" | "imod";

export function isDivision(op: string): op is DivisionOp {
  return op === "udiv" || op === "umod" || op === "idiv" || op === "irem" || op === "imod";
}

function bitLength(value: bigint): number {
  return value ? value.toString(2).length : 0;
}

function isPowerOfTwo(value: bigint): boolean {
  return !(value & (value - 1n));
}

/**
 * The least `shift`, with its factor `ceil(2^(size + shift) / divisor)`, for which a multiplication and a shift give the
 * quotient of every dividend up to `2^(size - spareBits)`. The factor overshoots by `excess / divisor`, and the result is
 * right while `excess * dividend` stays within `2^(size + shift)`. `divisor` is no power of two.
 */
function reciprocal(divisor: bigint, size: number, spareBits: number): [factor: bigint, shift: number] {
  for (let shift = 0; ; shift++) {
    const scale = 1n << BigInt(size + shift);
    const factor = scale / divisor + 1n;
    if (factor * divisor - scale <= 1n << BigInt(shift + spareBits)) return [factor, shift];
  }
}

function shiftRight<V extends Sized>(b: IntegerBuilder<V>, x: V, count: number, isSigned = false): V {
  return !count ? x : isSigned ? b.ishr(x, count) : b.ushr(x, count);
}

function unsignedQuotient<V extends Sized>(b: IntegerBuilder<V>, n: V, divisor: bigint): V {
  const size = n.bitSize;
  if (isPowerOfTwo(divisor)) return shiftRight(b, n, bitLength(divisor) - 1);
  if (bitLength(divisor) === size) return oneIf(b, b.uge(n, b.int(divisor, size)), size);
  const [factor, shift] = reciprocal(divisor, size, 0);
  if (bitLength(factor) <= size) return shiftRight(b, b.umulHigh(n, b.int(factor, size)), shift);
  // The factor is one bit too long. Dividing out a power of two first leaves bits to spare, and so a shorter one.
  const zeros = bitLength(divisor & -divisor) - 1;
  if (zeros) {
    const [shorter, rest] = reciprocal(divisor >> BigInt(zeros), size, zeros);
    return shiftRight(b, b.umulHigh(b.ushr(n, zeros), b.int(shorter, size)), rest);
  }
  // Otherwise its top bit stands for adding `n`, which is done in halves so as not to overflow.
  const high = b.umulHigh(n, b.int(factor - (1n << BigInt(size)), size));
  return shiftRight(b, b.iadd(b.ushr(b.isub(n, high), 1), high), shift - 1);
}

/** The quotient by a positive divisor, which may be `2^(size - 1)`. */
function signedQuotient<V extends Sized>(b: IntegerBuilder<V>, n: V, divisor: bigint): V {
  const size = n.bitSize;
  if (divisor === 1n) return n;
  if (isPowerOfTwo(divisor)) {
    // A shift rounds down, so a negative dividend is first raised by `divisor - 1`.
    const log = bitLength(divisor) - 1;
    return b.ishr(b.iadd(n, b.ushr(signMask(b, n), size - log)), log);
  }
  const [factor, shift] = reciprocal(divisor, size, 1);
  const high = b.imulHigh(n, b.int(factor, size));
  // A factor with its top bit set is read as `2^size` less than it is.
  const product = bitLength(factor) === size ? b.iadd(high, n) : high;
  return b.iadd(shiftRight(b, product, shift, true), b.ushr(n, size - 1));
}

/** Builds `op` of `n` and a constant with no division. `bits` are the divisor's, at the size of `n`, and are not all zero. */
export function divideByConstant<V extends Sized>(
  b: IntegerBuilder<V>,
  op: DivisionOp,
  n: V,
  bits: number | bigint,
): V {
  const size = n.bitSize;
  const isSigned = op !== "udiv" && op !== "umod";
  const divisor = (isSigned ? BigInt.asIntN : BigInt.asUintN)(size, BigInt(bits));
  const magnitude = divisor < 0n ? -divisor : divisor;
  if ((op === "umod" || (op === "imod" && divisor > 0n)) && isPowerOfTwo(divisor))
    return b.iand(n, b.int(divisor - 1n, size));
  const quotient = (isSigned ? signedQuotient : unsignedQuotient)(b, n, magnitude);
  if (op === "udiv" || op === "idiv") return divisor < 0n ? b.ineg(quotient) : quotient;
  const remainder = b.isub(n, b.imul(quotient, b.int(magnitude, size)));
  if (op !== "imod") return remainder;
  const hasOtherSign = divisor < 0n ? b.ilt(0, remainder) : b.ilt(remainder, 0);
  return b.bcsel(hasOtherSign, b.iadd(remainder, b.int(divisor, size)), remainder);
}
