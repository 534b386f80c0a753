import { clamp, frexpExponent, fusedMultiplyAdd, maxNumber, minNumber, scale } from "../arithmetic.js";
import { type BitSize, round, roundEven } from "../bits.js";
import {
  binary,
  COMMUTES,
  F32,
  FLOAT,
  I32,
  IDEMPOTENT,
  type Lane,
  lanewise,
  REGROUPS,
  ternary,
  unary,
} from "../declare.js";

const { abs, floor, PI, trunc } = Math;

function remainder(toInteger: (x: number) => number): Lane {
  return (a, b, size) =>
    b === 0 ? undefined : a - round(b * toInteger(round(a / b, size as BitSize)), size as BitSize);
}

const clampInOrder: Lane = (x, low, high) => (low > high ? undefined : clamp(x, low, high));

/** Float arithmetic. A sum, product, quotient or root taken in doubles rounds correctly to 16 and 32 bits. */
export const floatOps = {
  /** `-a`. */
  fneg: unary(FLOAT, (a) => -a),
  /** The magnitude. */
  fabs: unary(FLOAT, abs),
  /** -1, 1 or the zero given; 0 for a NaN. */
  fsign: unary(FLOAT, (a) => (Number.isNaN(a) ? 0 : Math.sign(a))),
  /** Clamps to [0, 1]; 0 for a NaN. */
  fsat: unary(FLOAT, (a) => clamp(a, 0, 1)),
  /** `a + b`. */
  fadd: binary(FLOAT, (a, b) => a + b, REGROUPS),
  /** `a - b`. */
  fsub: binary(FLOAT, (a, b) => a - b),
  /** `a * b`. */
  fmul: binary(FLOAT, (a, b) => a * b, REGROUPS),
  /** `a * b`, except that zero times anything is +0. */
  fmulz: binary(FLOAT, (a, b) => (a === 0 || b === 0 ? 0 : a * b), REGROUPS),
  /** `a / b`. */
  fdiv: binary(FLOAT, (a, b) => a / b),
  /** `1 / a`. */
  frcp: unary(FLOAT, (a) => 1 / a),
  /** `a * b + c`, rounded once. */
  ffma: ternary(FLOAT, fusedMultiplyAdd, COMMUTES),
  /** `ffma`, except that zero times anything is +0. */
  ffmaz: ternary(FLOAT, (a, b, c) => (a === 0 || b === 0 ? 0 + c : fusedMultiplyAdd(a, b, c)), COMMUTES),
  /** `a - b * floor(a / b)`, each step rounded. Undefined when `b` is zero. */
  fmod: binary(FLOAT, remainder(floor)),
  /** `a - b * trunc(a / b)`, each step rounded. Undefined when `b` is zero. */
  frem: binary(FLOAT, remainder(trunc)),
  /** The lesser. Evaluates a NaN as `nmin` does, but a SPIR-V driver may return either source then. */
  fmin: binary(FLOAT, minNumber, REGROUPS | IDEMPOTENT),
  /** The greater. Evaluates a NaN as `nmax` does, but a SPIR-V driver may return either source then. */
  fmax: binary(FLOAT, maxNumber, REGROUPS | IDEMPOTENT),
  /** `fmin(fmax(a, b), c)`. Undefined when `b > c`. */
  fclamp: ternary(FLOAT, clampInOrder),
  /** The lesser, or the source that is not a NaN. */
  nmin: binary(FLOAT, minNumber, REGROUPS | IDEMPOTENT),
  /** The greater, or the source that is not a NaN. */
  nmax: binary(FLOAT, maxNumber, REGROUPS | IDEMPOTENT),
  /** `nmin(nmax(a, b), c)`. Undefined when `b > c`. */
  nclamp: ternary(FLOAT, clampInOrder),
  /** `a * (1 - c) + b * c`, each step rounded: GLSL's `mix`. */
  flrp: ternary(FLOAT, (a, b, t, n) => {
    const size = n as BitSize;
    return round(a * round(1 - t, size), size) + round(b * t, size);
  }),
  /** 0 when `b < a`, else 1. */
  fstep: binary(FLOAT, (edge, x) => (x < edge ? 0 : 1)),
  /** The Hermite curve of `c` from edge `a` to edge `b`. Falls when `a > b`, as drivers do; undefined when they are equal. */
  fsmoothstep: ternary(FLOAT, (from, to, x, n) => {
    const size = n as BitSize;
    const t = clamp(round(round(x - from, size) / round(to - from, size), size), 0, 1);
    return from === to ? undefined : round(t * t, size) * round(3 - 2 * t, size);
  }),

  /** Rounds down. */
  ffloor: unary(FLOAT, floor),
  /** Rounds up. */
  fceil: unary(FLOAT, Math.ceil),
  /** Rounds towards zero. */
  ftrunc: unary(FLOAT, trunc),
  /** Rounds to the nearest integer, ties to even. */
  fround_even: unary(FLOAT, roundEven),
  /** Rounds to the nearest integer. Evaluates ties to even, but a driver may take either neighbour. */
  fround: unary(FLOAT, roundEven),
  /** `a - floor(a)`. */
  ffract: unary(FLOAT, (a) => a - floor(a)),
  /** The fractional result of `modf`, with the sign of `a`; zero for an infinity. */
  modf_fract: unary(FLOAT, (a) => (abs(a) === Infinity ? 1 / a : a % 1)),
  /** The whole-number result of `modf`. */
  modf_whole: unary(FLOAT, trunc),
  /** The significand of `frexp`, of magnitude in [0.5, 1) or zero. Undefined unless `a` is finite. */
  frexp_sig: unary(FLOAT, (a) => (abs(a) < Infinity ? scale(a, -frexpExponent(a)) : undefined)),
  /** The exponent of `frexp`. Undefined unless `a` is finite. */
  frexp_exp: lanewise([FLOAT], I32, (a) => (abs(a) < Infinity ? frexpExponent(a) : undefined)),
  /** `a * 2^b`. Undefined when `b` is over 16, 128 or 1024, for 16, 32 and 64 bits. */
  ldexp: lanewise([FLOAT, I32], FLOAT, (a, b, size) => (b > size ** 3 / 256 ? undefined : scale(a, b))),
  /** Rounds to half precision, flushing what would be subnormal there to zero. */
  fquantize2f16: unary(F32, (a) => (abs(a) < 2 ** -14 ? a * 0 : round(a, 16))),

  /** The square root. Undefined below zero. */
  fsqrt: unary(FLOAT, (a) => (a < 0 ? undefined : Math.sqrt(a))),
  /** `1 / sqrt(a)`. Undefined at or below zero. */
  frsq: unary(FLOAT, (a) => (a <= 0 ? undefined : 1 / Math.sqrt(a))),
  /** `2^a`. */
  fexp2: unary(FLOAT, (a) => 2 ** a),
  /** `e^a`. */
  fexp: unary(FLOAT, Math.exp),
  /** The logarithm to base 2. Undefined at or below zero. */
  flog2: unary(FLOAT, (a) => (a <= 0 ? undefined : Math.log2(a))),
  /** The natural logarithm. Undefined at or below zero. */
  flog: unary(FLOAT, (a) => (a <= 0 ? undefined : Math.log(a))),
  /** `a^b`. Undefined when `a < 0`, and when `a` is zero and `b <= 0`. */
  fpow: binary(FLOAT, (a, b) => (a < 0 || (a === 0 && b <= 0) ? undefined : abs(a) ** b)),

  /** Degrees to radians. */
  fradians: unary(FLOAT, (a) => a * (PI / 180)),
  /** Radians to degrees. */
  fdegrees: unary(FLOAT, (a) => a * (180 / PI)),
  /** The sine of an angle in radians. */
  fsin: unary(FLOAT, Math.sin),
  /** The cosine of an angle in radians. */
  fcos: unary(FLOAT, Math.cos),
  /** The tangent of an angle in radians. */
  ftan: unary(FLOAT, Math.tan),
  /** The sine of an angle in turns. */
  fsin_amd: unary(FLOAT, (a) => Math.sin((a % 1) * 2 * PI)),
  /** The cosine of an angle in turns. */
  fcos_amd: unary(FLOAT, (a) => Math.cos((a % 1) * 2 * PI)),
  /** The arc sine. Undefined outside [-1, 1]. */
  fasin: unary(FLOAT, (a) => (abs(a) > 1 ? undefined : Math.asin(a))),
  /** The arc cosine. Undefined outside [-1, 1]. */
  facos: unary(FLOAT, (a) => (abs(a) > 1 ? undefined : Math.acos(a))),
  /** The arc tangent. */
  fatan: unary(FLOAT, Math.atan),
  /** The angle of the point with y `a` and x `b`. Undefined at the origin. */
  fatan2: binary(FLOAT, (y, x) => (y === 0 && x === 0 ? undefined : Math.atan2(y, x))),
  /** The hyperbolic sine. */
  fsinh: unary(FLOAT, Math.sinh),
  /** The hyperbolic cosine. */
  fcosh: unary(FLOAT, Math.cosh),
  /** The hyperbolic tangent. */
  ftanh: unary(FLOAT, Math.tanh),
  /** The inverse hyperbolic sine. */
  fasinh: unary(FLOAT, Math.asinh),
  /** The inverse hyperbolic cosine. Undefined below 1. */
  facosh: unary(FLOAT, (a) => (a < 1 ? undefined : Math.acosh(a))),
  /** The inverse hyperbolic tangent. Undefined outside (-1, 1). */
  fatanh: unary(FLOAT, (a) => (abs(a) >= 1 ? undefined : Math.atanh(a))),
};
