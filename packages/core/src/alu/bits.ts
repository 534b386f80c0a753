/** The width of one component of a value. */
export type BitSize = 1 | 8 | 16 | 32 | 64;

/** One component's raw, unsigned bits: a bigint exactly when it has 64 of them. Booleans are 0 or 1. */
export type ConstValue = number | bigint;

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** The power of two at or below the magnitude of `x`; -1023 for zero and for subnormal doubles. */
export function exponentOf(x: number): number {
  scratch.setFloat64(0, x);
  return ((scratch.getUint16(0) >> 4) & 0x7ff) - 1023;
}

/** Rounds to the nearest integer, and to the even one in a tie. */
export function roundEven(x: number): number {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 ? up - 1 : up;
}

/** Encodes a double as a half in one rounding step, to nearest even or towards zero. */
export function halfBits(x: number, towardsZero?: boolean): number {
  if (Number.isNaN(x)) return 0x7e00;
  const magnitude = Math.abs(x);
  const exponent = Math.max(exponentOf(x), -14);
  const scaled = magnitude * 2 ** (10 - exponent);
  // A significand that rounds up to 2048 carries into the exponent by itself.
  const bits = (exponent + 14) * 1024 + (towardsZero ? Math.floor(scaled) : roundEven(scaled));
  const limit = towardsZero && magnitude < Infinity ? 0x7bff : 0x7c00;
  return (x < 0 || 1 / x < 0 ? 0x8000 : 0) | Math.min(bits, limit);
}

/** The bits of the float nearest to `x`, ties to even. Every NaN becomes the positive quiet NaN. */
export function floatToBits(x: number, bitSize: BitSize): ConstValue {
  if (bitSize === 32) {
    scratch.setFloat32(0, x);
    return Number.isNaN(x) ? 0x7fc00000 : scratch.getUint32(0);
  }
  if (bitSize < 32) return halfBits(x);
  scratch.setFloat64(0, x);
  return Number.isNaN(x) ? 0x7ff8n << 48n : scratch.getBigUint64(0);
}

/** The value of 16, 32 or 64 bits read as a float. */
export function bitsToFloat(bits: ConstValue, bitSize: BitSize): number {
  if (typeof bits === "bigint") {
    scratch.setBigUint64(0, bits);
    return scratch.getFloat64(0);
  }
  if (bitSize === 32) {
    scratch.setUint32(0, bits);
    return scratch.getFloat32(0);
  }
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  let magnitude = fraction ? Number.NaN : Infinity;
  if (exponent < 31) magnitude = (exponent ? (fraction + 1024) * (1 << (exponent - 1)) : fraction) / 0x1000000;
  return bits & 0x8000 ? -magnitude : magnitude;
}

/** Rounds a double to the precision of a float of this size. */
export function round(x: number, bitSize: BitSize): number {
  if (bitSize === 32) return Math.fround(x);
  return bitSize === 64 ? x : bitsToFloat(halfBits(x), 16);
}

/** The low bits of an integer, in two's complement. A fraction is dropped. */
export function intToBits(x: number | bigint, bitSize: BitSize): ConstValue {
  if (bitSize === 64) return BigInt.asUintN(64, typeof x === "bigint" ? x : BigInt(Math.trunc(x)));
  if (typeof x === "bigint") return Number(BigInt.asUintN(bitSize, x));
  return (x << (32 - bitSize)) >>> (32 - bitSize);
}

/** The value of bits read as a signed integer: a bigint exactly when there are 64. One set bit is -1. */
export function bitsToInt(bits: ConstValue, bitSize: BitSize): number | bigint {
  return typeof bits === "bigint" ? BigInt.asIntN(64, bits) : (bits << (32 - bitSize)) >> (32 - bitSize);
}
