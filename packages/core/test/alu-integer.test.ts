import { type AluOp, aluInfo } from "@nir/core";
import { describe, expect, test } from "vitest";
import { evaluateBits, randomBits } from "./alu-oracle.js";

/** Takes unbounded integers, signed or not as the opcode reads them, after the bit size. */
type Oracle = (n: bigint, a: bigint, b: bigint, c: bigint, d: bigint) => bigint | boolean | undefined;

const min = (a: bigint, b: bigint) => (a < b ? a : b);
const max = (a: bigint, b: bigint) => (a > b ? a : b);
const signedRange = (n: bigint, x: bigint) => min(max(x, -(1n << (n - 1n))), (1n << (n - 1n)) - 1n);
const unsignedRange = (n: bigint, x: bigint) => min(max(x, 0n), (1n << n) - 1n);
const digits = (n: bigint, x: bigint) => BigInt.asUintN(Number(n), x).toString(2).padStart(Number(n), "0");
const fromTop = (n: bigint, x: bigint, digit: string) => BigInt(digits(n, x).indexOf(digit));
const fromBottom = (n: bigint, index: bigint) => (index < 0n ? index : n - 1n - index);
const u = (x: bigint, offset: bigint, count: bigint) => BigInt.asUintN(Number(count), x >> offset);
const s = (x: bigint, offset: bigint, count: bigint) => BigInt.asIntN(Number(count), x >> offset);
const divides = (n: bigint, a: bigint, b: bigint) => b !== 0n && signedRange(n, a / b) === a / b;
const clamp: Oracle = (_, a, b, c) => (b > c ? undefined : min(max(a, b), c));
const extract = (field: typeof u, bits: bigint): Oracle => {
  return (n, a, b) => (b < 0n || b >= n / bits ? undefined : field(a, b * bits, bits));
};
const packedDot = (bits: bigint, left: typeof u, right: typeof u, range?: typeof signedRange): Oracle => {
  return (_, a, b, c) => {
    let sum = c;
    for (let at = 0n; at < 32n; at += bits) sum += left(a, at, bits) * right(b, at, bits);
    return range ? range(32n, sum) : sum;
  };
};

const signed: Partial<Record<AluOp, Oracle>> = {
  ineg: (_, a) => -a,
  inot: (_, a) => -a - 1n,
  iabs: (_, a) => max(a, -a),
  isign: (_, a) => min(max(a, -1n), 1n),
  iadd: (_, a, b) => a + b,
  iadd3: (_, a, b, c) => a + b + c,
  isub: (_, a, b) => a - b,
  imul: (_, a, b) => a * b,
  amul: (_, a, b) => a * b,
  imul24: (_, a, b) => s(a, 0n, 24n) * s(b, 0n, 24n),
  imul_high: (n, a, b) => (a * b) >> n,
  imul_2x32_64: (_, a, b) => a * b,
  idiv: (n, a, b) => (divides(n, a, b) ? a / b : undefined),
  irem: (n, a, b) => (divides(n, a, b) ? a - (a / b) * b : undefined),
  imod: (n, a, b) => (divides(n, a, b) ? (a % b) + (a % b !== 0n && a < 0n !== b < 0n ? b : 0n) : undefined),
  iadd_sat: (n, a, b) => signedRange(n, a + b),
  isub_sat: (n, a, b) => signedRange(n, a - b),
  imin: (_, a, b) => min(a, b),
  imax: (_, a, b) => max(a, b),
  iclamp: clamp,
  ilt: (_, a, b) => a < b,
  ige: (_, a, b) => a >= b,
  ieq: (_, a, b) => a === b,
  ine: (_, a, b) => a !== b,
  ilt32: (_, a, b) => (a < b ? -1n : 0n),
  ishr: (n, a, b) => a >> (b & (n - 1n)),
  ifind_msb: (n, a) => fromBottom(n, fromTop(n, a, a < 0n ? "0" : "1")),
  ifind_msb_rev: (n, a) => fromTop(n, a, a < 0n ? "0" : "1"),
  extract_i8: extract(s, 8n),
  extract_i16: extract(s, 16n),
  i2i8: (_, a) => a,
  i2i16: (_, a) => a,
  i2i32: (_, a) => a,
  i2i64: (_, a) => a,
  sdot_4x8_iadd: packedDot(8n, s, s),
  sudot_4x8_iadd: packedDot(8n, s, u),
  sdot_2x16_iadd: packedDot(16n, s, s),
  sdot_4x8_iadd_sat: packedDot(8n, s, s, signedRange),
  sudot_4x8_iadd_sat: packedDot(8n, s, u, signedRange),
  sdot_2x16_iadd_sat: packedDot(16n, s, s, signedRange),
};

const unsigned: Partial<Record<AluOp, Oracle>> = {
  umul24: (_, a, b) => u(a, 0n, 24n) * u(b, 0n, 24n),
  umul_high: (n, a, b) => (a * b) >> n,
  umul_2x32_64: (_, a, b) => a * b,
  udiv: (_, a, b) => (b ? a / b : undefined),
  umod: (_, a, b) => (b ? a % b : undefined),
  uadd_carry: (n, a, b) => (a + b) >> n,
  usub_borrow: (_, a, b) => a - b < 0n,
  uadd_sat: (n, a, b) => unsignedRange(n, a + b),
  usub_sat: (n, a, b) => unsignedRange(n, a - b),
  umin: (_, a, b) => min(a, b),
  umax: (_, a, b) => max(a, b),
  uclamp: clamp,
  ult: (_, a, b) => a < b,
  uge: (_, a, b) => a >= b,
  iand: (_, a, b) => a & b,
  ior: (_, a, b) => a | b,
  ixor: (_, a, b) => a ^ b,
  ishl: (n, a, b) => a << (b % n),
  ushr: (n, a, b) => a >> (b % n),
  bit_count: (n, a) => BigInt(digits(n, a).replaceAll("0", "").length),
  bitfield_reverse: (n, a) => BigInt(`0b${[...digits(n, a)].reverse().join("")}`),
  find_lsb: (n, a) => fromBottom(n, BigInt(digits(n, a).lastIndexOf("1"))),
  ufind_msb: (n, a) => fromBottom(n, fromTop(n, a, "1")),
  ufind_msb_rev: (n, a) => fromTop(n, a, "1"),
  uclz: (n, a) => (a ? fromTop(n, a, "1") : 32n),
  bitfield_insert: (n, a, b, c, d) => (c + d > n ? undefined : a - (u(a, c, d) << c) + (u(b, 0n, d) << c)),
  ubitfield_extract: (n, a, b, c) => (b + c > n ? undefined : u(a, b, c)),
  ibitfield_extract: (n, a, b, c) => (b + c > n ? undefined : s(a, b, c)),
  ubfe: (_, a, b, c) => u(a, b % 32n, c % 32n),
  ibfe: (_, a, b, c) => s(s(a, 0n, 32n), b % 32n, c % 32n),
  bfm: (_, a, b) => ((1n << (a % 32n)) - 1n) << (b % 32n),
  bfi: (n, a, b, c) => (a ? ((b << (n - 1n - BigInt(digits(n, a).lastIndexOf("1")))) & a) | (c & ~a) : c),
  bitfield_select: (_, a, b, c) => (a & b) | (~a & c),
  extract_u8: extract(u, 8n),
  extract_u16: extract(u, 16n),
  insert_u8: (n, a, b) => (b >= n / 8n ? undefined : u(a, 0n, 8n) << (b * 8n)),
  insert_u16: (n, a, b) => (b >= n / 16n ? undefined : u(a, 0n, 16n) << (b * 16n)),
  u2u8: (_, a) => a,
  u2u16: (_, a) => a,
  u2u32: (_, a) => a,
  u2u64: (_, a) => a,
  udot_4x8_uadd: packedDot(8n, u, u),
  udot_2x16_uadd: packedDot(16n, u, u),
  udot_4x8_uadd_sat: packedDot(8n, u, u, unsignedRange),
  udot_2x16_uadd_sat: packedDot(16n, u, u, unsignedRange),
  pack_32_4x8_split: (_, a, b, c, d) => a + (b << 8n) + (c << 16n) + (d << 24n),
  pack_32_2x16_split: (_, a, b) => a + (b << 16n),
  pack_64_2x32_split: (_, a, b) => a + (b << 32n),
  unpack_32_2x16_split_x: (_, a) => a,
  unpack_32_2x16_split_y: (_, a) => a >> 16n,
  unpack_64_2x32_split_x: (_, a) => a,
  unpack_64_2x32_split_y: (_, a) => a >> 32n,
};

function sample(size: number, next: () => bigint) {
  const power = 1n << (next() % BigInt(size));
  const top = 1n << BigInt(size - 1);
  const choices = [0n, -1n, top, top - 1n, next() % 4n, next() % BigInt(size + 2), power, power - 1n, next(), next()];
  return choices[Number((next() >> 16n) % 10n)]!;
}

describe.each([
  ["signed", signed, BigInt.asIntN],
  ["unsigned", unsigned, BigInt.asUintN],
])("%s opcodes agree with unbounded arithmetic", (_, oracles, read) => {
  test.each(Object.keys(oracles) as AluOp[])("%s", (op) => {
    const { inputs, output, bitSizes } = aluInfo(op);
    const next = randomBits(1);
    for (const size of inputs.every((input) => input.bitSize) ? [32] : bitSizes) {
      for (let trial = 0; trial < 400; trial++) {
        const operands = inputs.map(({ bitSize }): [bigint, number] => [
          sample(bitSize || size, next),
          bitSize || size,
        ]);
        const values = operands.map(([bits, width]) => read(width, bits)) as [bigint, bigint, bigint, bigint];
        const exact = oracles[op]!(BigInt(size), ...values);
        const wanted = exact === undefined ? exact : BigInt.asUintN(output.bitSize || size, BigInt(exact));
        const found = evaluateBits(op, size, ...operands);
        if (found !== wanted) expect(found, `${size}-bit ${op}(${values})`).toBe(wanted);
      }
    }
  });
});
