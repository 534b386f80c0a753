import { countBits, reverseBits } from "../arithmetic.js";
import {
  type AluDeclaration,
  type AluOperand,
  ANY_SIGN,
  binary,
  I32,
  IDEMPOTENT,
  INT,
  LOGICAL,
  lanewise,
  REGROUPS,
  ternary,
  U32,
  UINT,
  unary,
} from "../declare.js";

const { clz32 } = Math;

/** A mask of the low `count` bits, for a count of 0 to 32. */
const ones = (count: number): number => 2 ** count - 1;
const highestBit = (a: number): number => 31 - clz32(a);

function field(x: number, offset: number, count: number, signed: boolean): number {
  const top = x << (32 - offset - count);
  return count && (signed ? top >> (32 - count) : top >>> (32 - count));
}

function bitfieldExtract(type: AluOperand): AluDeclaration<3> {
  return lanewise([type, U32, U32], type, (x, offset, count, size) =>
    offset + count > size ? undefined : field(x, offset, count, type === INT),
  );
}

function maskedExtract(type: AluOperand): AluDeclaration<3> {
  return lanewise([type, U32, U32], type, (x, offset, count) =>
    field(x, offset & 31, Math.min(count & 31, 32 - (offset & 31)), type === I32),
  );
}

function extractPart(type: AluOperand, bits: number): AluDeclaration<2> {
  return binary(type, (x, index, size) =>
    index < 0 || index > size / bits - 1 ? undefined : field(x, index * bits, bits, type === INT),
  );
}

function insertPart(bits: number): AluDeclaration<2> {
  return binary(UINT, (x, index, size) => (index > size / bits - 1 ? undefined : (x & ones(bits)) << (index * bits)));
}

/** Logic, shifts and bit fields. */
export const bitwiseOps = {
  /** Flips every bit; logical not on booleans. */
  inot: unary(INT, (a) => ~a, LOGICAL | ANY_SIGN),
  /** Bitwise and; logical on booleans. */
  iand: binary(UINT, (a, b) => a & b, REGROUPS | LOGICAL | ANY_SIGN | IDEMPOTENT),
  /** Bitwise or; logical on booleans. */
  ior: binary(UINT, (a, b) => a | b, REGROUPS | LOGICAL | ANY_SIGN | IDEMPOTENT),
  /** Bitwise exclusive or; logical on booleans. */
  ixor: binary(UINT, (a, b) => a ^ b, REGROUPS | LOGICAL | ANY_SIGN),
  /** Shifts left by `b` modulo the bit size. */
  ishl: lanewise([INT, U32], INT, (a, b, size) => a << (b % size), ANY_SIGN),
  /** Shifts right by `b` modulo the bit size, copying the sign. */
  ishr: lanewise([INT, U32], INT, (a, b, size) => a >> (b % size)),
  /** Shifts right by `b` modulo the bit size, filling with zeros. */
  ushr: lanewise([UINT, U32], UINT, (a, b, size) => a >>> (b % size)),

  /** The number of set bits. */
  bit_count: lanewise([UINT], U32, countBits),
  /** The bits in reverse order. */
  bitfield_reverse: unary(UINT, reverseBits, ANY_SIGN),
  /** The index of the lowest set bit, or -1. */
  find_lsb: lanewise([UINT], I32, (a) => highestBit(a & -a)),
  /** The index of the highest set bit, or -1. */
  ufind_msb: lanewise([UINT], I32, highestBit),
  /** The index of the highest bit that differs from the sign, or -1. */
  ifind_msb: lanewise([INT], I32, (a) => highestBit(a < 0 ? ~a : a)),
  /** `ufind_msb` counted from the top bit, or -1. */
  ufind_msb_rev: lanewise([UINT], I32, (a, size) => (a ? size - 1 - highestBit(a) : -1)),
  /** `ifind_msb` counted from the top bit, or -1. */
  ifind_msb_rev: unary(I32, (a) => (a && ~a ? clz32(a < 0 ? ~a : a) : -1)),
  /** The number of leading zeros. */
  uclz: unary(U32, clz32),

  /** `a` with `d` bits from offset `c` replaced by the low bits of `b`. Undefined when they do not fit. */
  bitfield_insert: lanewise(
    [UINT, UINT, U32, U32],
    UINT,
    (base, x, offset, count, size) =>
      offset + count > size ? undefined : base ^ ((base ^ (x << offset)) & (ones(count) << offset)),
    ANY_SIGN,
  ),
  /** `c` bits of `a` from offset `b`, zero-extended. Undefined when they do not fit. */
  ubitfield_extract: bitfieldExtract(UINT),
  /** `c` bits of `a` from offset `b`, sign-extended. Undefined when they do not fit. */
  ibitfield_extract: bitfieldExtract(INT),
  /** `ubitfield_extract` with the offset and count modulo 32, stopping at the top bit. */
  ubfe: maskedExtract(U32),
  /** `ibitfield_extract` with the offset and count modulo 32, stopping at the top bit. */
  ibfe: maskedExtract(I32),
  /** A mask of `a` bits from offset `b`, both modulo 32. */
  bfm: binary(U32, (count, offset) => ones(count & 31) << offset),
  /** `c` with the bits of mask `a` replaced by `b`, shifted up to the mask's lowest bit. */
  bfi: ternary(U32, (mask, x, base) => base ^ ((base ^ Math.imul(x, mask & -mask)) & mask)),
  /** The bits of `b` where mask `a` is set, and of `c` elsewhere. */
  bitfield_select: ternary(UINT, (mask, x, base) => base ^ ((base ^ x) & mask), ANY_SIGN),
  /** Byte `b` of `a`, zero-extended. */
  extract_u8: extractPart(UINT, 8),
  /** Byte `b` of `a`, sign-extended. */
  extract_i8: extractPart(INT, 8),
  /** 16-bit part `b` of `a`, zero-extended. */
  extract_u16: extractPart(UINT, 16),
  /** 16-bit part `b` of `a`, sign-extended. */
  extract_i16: extractPart(INT, 16),
  /** The low byte of `a` moved to byte `b`, with zeros elsewhere. */
  insert_u8: insertPart(8),
  /** The low 16 bits of `a` moved to part `b`, with zeros elsewhere. */
  insert_u16: insertPart(16),
};
