import { type BitSize, exponentOf, round } from "./bits.js";

/** `x * 2^exponent` with one rounding, also where the power itself is not a double. */
export function scale(x: number, exponent: number): number {
  if (exponent > 1023) return x * 2 ** 1023 * 2 ** (exponent - 1023);
  if (exponent < -1074) return x * 2 ** Math.max(exponent + 1074, -1074) * 2 ** -1074;
  return x * 2 ** exponent;
}

/** The exponent that leaves a significand in [0.5, 1), or 0 for zero. */
export function frexpExponent(x: number): number {
  if (x === 0) return 0;
  return exponentOf(x) > -1023 ? exponentOf(x) + 1 : exponentOf(x * 2 ** 64) - 63;
}

/** For halves or floats, a double that rounds to their size as the exact `a * b + c` does. */
export function fusedMultiplyAdd(a: number, b: number, c: number): number {
  // The product is exact. If the sum is not, step towards what it lost, so that it cannot pose as a tie.
  const product = a * b;
  const sum = product + c;
  const part = sum - product;
  const lost = product - (sum - part) + (c - part);
  if (!lost) return sum;
  const unit = 2 ** (exponentOf(sum) - 52);
  return (sum / unit) % 2 ? sum : sum + Math.sign(lost) * unit;
}

/** Products summed from the left, each step rounded, as separate multiplies and adds would. */
export function dot(a: readonly number[], b: readonly number[], bitSize: BitSize): number {
  return a.reduce((sum, x, i) => round(sum + round(x * (b[i] as number), bitSize), bitSize), -0);
}

/** The lesser value, or the one that is not a NaN. -0 is less than 0. */
export function minNumber(a: number, b: number): number {
  return Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math.min(a, b);
}

/** The greater value, or the one that is not a NaN. 0 is greater than -0. */
export function maxNumber(a: number, b: number): number {
  return -minNumber(-a, -b);
}

/** Clamps to a range. A NaN gives the lower bound. */
export function clamp(x: number, low: number, high: number): number {
  return minNumber(maxNumber(x, low), high);
}

export function countBits(a: number): number {
  let count = 0;
  for (let rest = a; rest; rest &= rest - 1) count++;
  return count;
}

export function reverseBits(a: number, size: number): number {
  let reversed = 0;
  for (let i = 0; i < size; i++) reversed = reversed * 2 + ((a >> i) & 1);
  return reversed;
}
