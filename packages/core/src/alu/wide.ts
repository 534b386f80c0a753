// Evaluators at 64 bits, for the opcodes whose own would be wrong there. Integers of that size are bigints. They stand
// apart from the table because they are long, and a bundle that never evaluates should not hold them.
import { countBits, frexpExponent, reverseBits, scale } from "./arithmetic.js";
import type { Result } from "./declare.js";
import type { AluOp } from "./table.js";

type WideLane = (a: bigint, b: bigint, c: bigint, d: bigint) => Result;
type DoubleLane = (a: number, b: number, c: number) => Result;

/** Drops the low bits of an integer and sets the lowest one left if any was set, so a later rounding is the only one. */
function shiftToOdd(x: bigint, count: bigint): bigint {
  const kept = x >> count;
  return kept << count === x ? kept : kept | 1n;
}

function fusedDouble(a: number, b: number, c: number): number {
  if (!(a && b && Number.isFinite(a) && Number.isFinite(b))) return a * b + c;
  if (!Number.isFinite(c)) return c;
  if (c === 0) return a * b;
  // Every double is a whole multiple of 2^-1074, so the sum is exact in units of 2^-2148.
  const units = (x: number): bigint => {
    const exponent = frexpExponent(x) - 53;
    return BigInt(scale(x, -exponent)) << BigInt(exponent + 1074);
  };
  const sum = units(a) * units(b) + (units(c) << 1074n);
  const magnitude = sum < 0n ? -sum : sum;
  const dropped = Math.max(magnitude.toString(2).length - 53, 1074);
  const guarded = shiftToOdd(magnitude, BigInt(dropped - 2));
  const significand = Number((guarded + 1n + ((guarded >> 2n) & 1n)) >> 2n);
  return scale(sum < 0n ? -significand : significand, Math.min(dropped - 2148, 1100));
}

const low = (a: bigint): number => Number(a & 0xffffffffn);
const highestBit = (a: bigint): number => (a ? a.toString(2).length - 1 : -1);
const shiftCount = (count: bigint): bigint => BigInt(count) & 63n;
const shiftRight: WideLane = (a, b) => a >> shiftCount(b);
const multiply: WideLane = (a, b) => a * b;
const multiplyHigh: WideLane = (a, b) => (a * b) >> 64n;

function field(x: bigint, offset: bigint | number, count: bigint | number, signed: boolean): bigint {
  return (signed ? BigInt.asIntN : BigInt.asUintN)(Number(count), x >> BigInt(offset));
}

function extractField(signed: boolean): WideLane {
  return (x, offset, count) => (offset + count > 64 ? undefined : field(x, offset, count, signed));
}

function extractPart(bits: number, signed: boolean): WideLane {
  return (x, index) => (index < 0 || index >= 64 / bits ? undefined : field(x, Number(index) * bits, bits, signed));
}

function insertPart(bits: number): WideLane {
  return (x, index) => (index >= 64 / bits ? undefined : BigInt.asUintN(bits, x) << (index * BigInt(bits)));
}

function saturate(exact: bigint, signed: boolean): bigint {
  const least = signed ? -(1n << 63n) : 0n;
  const most = least + (1n << 64n) - 1n;
  return exact < least ? least : exact > most ? most : exact;
}

/** Going through the nearest double would round twice. */
function toNarrowFloat(a: bigint): number {
  return Math.abs(Number(a)) < 2 ** 53 ? Number(a) : Number(shiftToOdd(a, 11n)) * 2048;
}

const INTEGERS: Partial<Record<AluOp, WideLane>> = {
  ishl: (a, b) => a << shiftCount(b),
  ishr: shiftRight,
  ushr: shiftRight,
  bit_count: (a) => countBits(low(a)) + countBits(low(a >> 32n)),
  bitfield_reverse: (a) => (BigInt(reverseBits(low(a), 32)) << 32n) | BigInt(reverseBits(low(a >> 32n), 32)),
  find_lsb: (a) => highestBit(a & -a),
  ufind_msb: highestBit,
  ifind_msb: (a) => highestBit(a < 0 ? ~a : a),
  ufind_msb_rev: (a) => (a ? 63 - highestBit(a) : -1),
  bitfield_insert: (base, x, offset, count) =>
    offset + count > 64 ? undefined : base ^ (field((base >> BigInt(offset)) ^ x, 0, count, false) << BigInt(offset)),
  ubitfield_extract: /* @__PURE__ */ extractField(false),
  ibitfield_extract: /* @__PURE__ */ extractField(true),
  extract_u8: /* @__PURE__ */ extractPart(8, false),
  extract_i8: /* @__PURE__ */ extractPart(8, true),
  extract_u16: /* @__PURE__ */ extractPart(16, false),
  extract_i16: /* @__PURE__ */ extractPart(16, true),
  insert_u8: /* @__PURE__ */ insertPart(8),
  insert_u16: /* @__PURE__ */ insertPart(16),
  imul: multiply,
  amul: multiply,
  imul_high: multiplyHigh,
  umul_high: multiplyHigh,
  iadd_sat: (a, b) => saturate(a + b, true),
  uadd_sat: (a, b) => saturate(a + b, false),
  isub_sat: (a, b) => saturate(a - b, true),
  usub_sat: (a, b) => saturate(a - b, false),
  i2f16: toNarrowFloat,
  i2f32: toNarrowFloat,
  u2f16: toNarrowFloat,
  u2f32: toNarrowFloat,
};

const DOUBLES: Partial<Record<AluOp, DoubleLane>> = {
  ffma: fusedDouble,
  ffmaz: (a, b, c) => (a === 0 || b === 0 ? 0 + c : fusedDouble(a, b, c)),
};

/** What replaces an opcode's evaluator at 64 bits. One that has none must suit numbers and bigints alike. */
export function wideLane(op: AluOp): WideLane | DoubleLane | undefined {
  return INTEGERS[op] ?? DOUBLES[op];
}
