// biome-ignore-all lint/complexity/useMathMinMax: Math.min and Math.max reject bigints.
import { clamp } from "../arithmetic.js";
import {
  type AluDeclaration,
  type AluOperand,
  ANY_SIGN,
  binary,
  COMMUTES,
  I32,
  IDEMPOTENT,
  INT,
  type Lane,
  lanewise,
  operand,
  REGROUPS,
  ternary,
  U32,
  UINT,
  unary,
} from "../declare.js";

// Evaluators made only of operators serve bigints too. Results are cut to size afterwards.
const min: Lane = (a, b) => (a < b ? a : b);
const max: Lane = (a, b) => (a < b ? b : a);
const clampInOrder: Lane = (x, low, high) => (low > high ? undefined : x < low ? low : x > high ? high : x);

function multiplyHigh(a: number, b: number, size: number): number {
  if (size < 32) return (a * b) >> size;
  return Math.floor(((a - (a & 0xffff)) * (b / 0x10000) + Math.floor(((a & 0xffff) * b) / 0x10000)) / 0x10000);
}

/** Only comparisons by order hold between bigints and numbers. */
const canDivide = (a: number, b: number, size: number): boolean => !!b && !(b < 0 && b > -2 && a <= -(2 ** (size - 1)));

function division(type: AluOperand, divide: (a: number, b: number) => number): AluDeclaration<2> {
  return binary(type, (a, b, size) => (canDivide(a, b, size) ? divide(a, b) : undefined));
}

function saturating(type: AluOperand, combine: (a: number, b: number) => number, flags?: number): AluDeclaration<2> {
  const signed = type === INT;
  return binary(
    type,
    (a, b, size) => {
      const low = signed ? -(2 ** (size - 1)) : 0;
      return clamp(combine(a, b), low, low + 2 ** size - 1);
    },
    flags,
  );
}

function packedDot(bits: number, signedA: boolean, signedB: boolean, saturate?: boolean): AluDeclaration<3> {
  const field = (x: number, end: number, signed: boolean): number =>
    signed ? (x << end) >> (32 - bits) : (x << end) >>> (32 - bits);
  const total = signedA ? I32 : U32;
  const low = signedA ? -(2 ** 31) : 0;
  return lanewise(
    [U32, U32, total],
    total,
    (a, b, c) => {
      let sum = c;
      for (let end = 0; end < 32; end += bits) sum += field(a, end, signedA) * field(b, end, signedB);
      return saturate ? clamp(sum, low, low + 0xffffffff) : sum;
    },
    signedA === signedB ? COMMUTES : 0,
  );
}

const widening: Lane = (a, b) => BigInt(a) * BigInt(b);

/** Integer arithmetic. It wraps unless an opcode says otherwise. */
export const integerOps = {
  /** `-a`. */
  ineg: unary(INT, (a) => -a, ANY_SIGN),
  /** The magnitude. */
  iabs: unary(INT, (a) => (a < 0 ? -a : a)),
  /** -1, 0 or 1. */
  isign: unary(INT, (a) => (a < 0 ? -1 : a > 0)),
  /** `a + b`. */
  iadd: binary(INT, (a, b) => a + b, REGROUPS | ANY_SIGN),
  /** `a + b + c`. */
  iadd3: ternary(INT, (a, b, c) => a + b + c, COMMUTES | ANY_SIGN),
  /** `a - b`. */
  isub: binary(INT, (a, b) => a - b, ANY_SIGN),
  /** The low half of `a * b`. */
  imul: binary(INT, Math.imul, REGROUPS | ANY_SIGN),
  /** `imul` of parts of an address, which a back end may narrow. */
  amul: binary(INT, Math.imul, REGROUPS | ANY_SIGN),
  /** The product of the low 24 bits of each source, signed. */
  imul24: binary(I32, (a, b) => ((a << 8) >> 8) * ((b << 8) >> 8), COMMUTES),
  /** The product of the low 24 bits of each source, unsigned. */
  umul24: binary(U32, (a, b) => (a & 0xffffff) * (b & 0xffffff), COMMUTES),
  /** The high half of the signed product. */
  imul_high: binary(INT, multiplyHigh, COMMUTES),
  /** The high half of the unsigned product. */
  umul_high: binary(UINT, multiplyHigh, COMMUTES),
  /** The 64-bit product of signed 32-bit sources. */
  imul_2x32_64: lanewise([I32, I32], operand("int", 64), widening, COMMUTES),
  /** The 64-bit product of unsigned 32-bit sources. */
  umul_2x32_64: lanewise([U32, U32], operand("uint", 64), widening, COMMUTES),
  /** The signed quotient, towards zero. Undefined for a zero divisor and on overflow. */
  idiv: division(INT, (a, b) => a / b),
  /** The unsigned quotient. Undefined for a zero divisor. */
  udiv: division(UINT, (a, b) => a / b),
  /** The remainder with the sign of `a`. Undefined where `idiv` is. */
  irem: division(INT, (a, b) => a % b),
  /** The remainder with the sign of `b`. Undefined where `idiv` is. */
  imod: division(INT, (a, b) => ((a % b) + b) % b),
  /** The unsigned remainder. Undefined for a zero divisor. */
  umod: division(UINT, (a, b) => a % b),
  /** `b`, or 1 where `idiv` of `a` by `b` is undefined. Dividing by this gives what WGSL defines. */
  idivisor: binary(INT, (a, b, size) => (canDivide(a, b, size) ? b : 1)),
  /** 1 when `a + b` wraps, else 0. */
  uadd_carry: binary(UINT, (a, b, size) => a + b >= 2 ** size, COMMUTES),
  /** 1 when `a - b` wraps, else 0. */
  usub_borrow: binary(UINT, (a, b) => a < b),
  /** `a + b`, clamped to the signed range. */
  iadd_sat: saturating(INT, (a, b) => a + b, COMMUTES),
  /** `a + b`, clamped to the unsigned range. */
  uadd_sat: saturating(UINT, (a, b) => a + b, COMMUTES),
  /** `a - b`, clamped to the signed range. */
  isub_sat: saturating(INT, (a, b) => a - b),
  /** `a - b`, or 0 when that is negative. */
  usub_sat: saturating(UINT, (a, b) => a - b),
  /** The lesser, signed. */
  imin: binary(INT, min, REGROUPS | IDEMPOTENT),
  /** The greater, signed. */
  imax: binary(INT, max, REGROUPS | IDEMPOTENT),
  /** The lesser, unsigned. */
  umin: binary(UINT, min, REGROUPS | IDEMPOTENT),
  /** The greater, unsigned. */
  umax: binary(UINT, max, REGROUPS | IDEMPOTENT),
  /** `imin(imax(a, b), c)`. Undefined when `b > c`. */
  iclamp: ternary(INT, clampInOrder),
  /** `umin(umax(a, b), c)`. Undefined when `b > c`. */
  uclamp: ternary(UINT, clampInOrder),

  /** The dot product of four signed bytes with four signed bytes, plus `c`. */
  sdot_4x8_iadd: packedDot(8, true, true),
  /** The dot product of four unsigned bytes with four unsigned bytes, plus `c`. */
  udot_4x8_uadd: packedDot(8, false, false),
  /** The dot product of four signed bytes with four unsigned bytes, plus `c`. */
  sudot_4x8_iadd: packedDot(8, true, false),
  /** The dot product of two pairs of signed 16-bit halves, plus `c`. */
  sdot_2x16_iadd: packedDot(16, true, true),
  /** The dot product of two pairs of unsigned 16-bit halves, plus `c`. */
  udot_2x16_uadd: packedDot(16, false, false),
  /** `sdot_4x8_iadd`, clamped to the signed range. */
  sdot_4x8_iadd_sat: packedDot(8, true, true, true),
  /** `udot_4x8_uadd`, clamped to the unsigned range. */
  udot_4x8_uadd_sat: packedDot(8, false, false, true),
  /** `sudot_4x8_iadd`, clamped to the signed range. */
  sudot_4x8_iadd_sat: packedDot(8, true, false, true),
  /** `sdot_2x16_iadd`, clamped to the signed range. */
  sdot_2x16_iadd_sat: packedDot(16, true, true, true),
  /** `udot_2x16_uadd`, clamped to the unsigned range. */
  udot_2x16_uadd_sat: packedDot(16, false, false, true),
};
