import { clamp } from "../arithmetic.js";
import { type BitSize, bitsToFloat, bitsToInt, type ConstValue, halfBits, intToBits, roundEven } from "../bits.js";
import { type AluDeclaration, F32, I32, lanewise, operand, times, U32, whole } from "../declare.js";

const U8 = operand("uint", 8);
const U16 = operand("uint", 16);
const U64 = operand("uint", 64);

/** Joins parts of `bits` each, the first lowest. */
function join(parts: readonly number[], bits: BitSize): ConstValue {
  return parts.length * bits > 32
    ? parts.reduceRight((all, part) => (all << BigInt(bits)) | BigInt(part), 0n)
    : parts.reduceRight((all, part) => (all << bits) | (intToBits(part, bits) as number), 0);
}

function part(all: ConstValue, index: number, bits: BitSize): number {
  return intToBits(typeof all === "bigint" ? all >> BigInt(index * bits) : all >>> (index * bits), bits) as number;
}

/** Declares a pack of `count` integers of `bits` each, or of 32-bit floats when `encode` turns one into those bits. */
function pack(count: number, bits: BitSize, encode?: (x: number) => number): AluDeclaration<1> {
  return whole(
    [encode ? operand("float", 32, count) : operand("uint", bits, count)],
    operand("uint", (count * bits) as BitSize, 1),
    ([parts]) => join(encode ? parts.map((x) => encode(x)) : parts, bits),
  );
}

function unpack(count: number, bits: BitSize, decode: (bits: number) => number = Number): AluDeclaration<1> {
  return whole(
    [operand("uint", (count * bits) as BitSize, 1)],
    decode === Number ? operand("uint", bits, count) : operand("float", 32, count),
    ([[all]]) => times(count, (i) => decode(part(all, i, bits))),
  );
}

function packNormalized(count: number, low: number, one: number): AluDeclaration<1> {
  return pack(count, (32 / count) as BitSize, (x) => roundEven(Math.fround(clamp(x, low, 1) * one)));
}

/** Packing of vectors into wider scalars, the first component in the lowest bits. */
export const packOps = {
  /** Two bytes as 16 bits. */
  pack_16_2x8: pack(2, 8),
  /** Four bytes as 32 bits. */
  pack_32_4x8: pack(4, 8),
  /** Two 16-bit components as 32 bits. */
  pack_32_2x16: pack(2, 16),
  /** Four 16-bit components as 64 bits. */
  pack_64_4x16: pack(4, 16),
  /** Two 32-bit components as 64 bits. */
  pack_64_2x32: pack(2, 32),
  /** 16 bits as two bytes. */
  unpack_16_2x8: unpack(2, 8),
  /** 32 bits as four bytes. */
  unpack_32_4x8: unpack(4, 8),
  /** 32 bits as two 16-bit components. */
  unpack_32_2x16: unpack(2, 16),
  /** 64 bits as four 16-bit components. */
  unpack_64_4x16: unpack(4, 16),
  /** 64 bits as two 32-bit components. */
  unpack_64_2x32: unpack(2, 32),
  /** Two floats rounded to halves. */
  pack_half_2x16: pack(2, 16, halfBits),
  /** Two halves widened to floats. */
  unpack_half_2x16: unpack(2, 16, (x) => bitsToFloat(x, 16)),
  /** Four floats clamped to [0, 1], as bytes. */
  pack_unorm_4x8: packNormalized(4, 0, 255),
  /** Four floats clamped to [-1, 1], as signed bytes. */
  pack_snorm_4x8: packNormalized(4, -1, 127),
  /** Two floats clamped to [0, 1], in 16 bits each. */
  pack_unorm_2x16: packNormalized(2, 0, 65535),
  /** Two floats clamped to [-1, 1], in 16 signed bits each. */
  pack_snorm_2x16: packNormalized(2, -1, 32767),
  /** Four bytes as floats in [0, 1]. */
  unpack_unorm_4x8: unpack(4, 8, (x) => x / 255),
  /** Four signed bytes as floats in [-1, 1]. */
  unpack_snorm_4x8: unpack(4, 8, (x) => Math.max((bitsToInt(x, 8) as number) / 127, -1)),
  /** Two 16-bit halves as floats in [0, 1]. */
  unpack_unorm_2x16: unpack(2, 16, (x) => x / 65535),
  /** Two signed 16-bit halves as floats in [-1, 1]. */
  unpack_snorm_2x16: unpack(2, 16, (x) => Math.max((bitsToInt(x, 16) as number) / 32767, -1)),
  /** Two unsigned integers, each clamped to 16 bits. */
  pack_uint_2x16: whole([operand("uint", 32, 2)], { ...U32, components: 1 }, ([a]) =>
    join(
      a.map((x) => clamp(x, 0, 65535)),
      16,
    ),
  ),
  /** Two signed integers, each clamped to 16 bits. */
  pack_sint_2x16: whole([operand("int", 32, 2)], { ...I32, components: 1 }, ([a]) =>
    join(
      a.map((x) => clamp(x, -32768, 32767)),
      16,
    ),
  ),

  /** `pack_32_4x8` of four separate sources. */
  pack_32_4x8_split: lanewise([U8, U8, U8, U8], U32, (a, b, c, d) => join([a, b, c, d], 8)),
  /** `pack_32_2x16` of two separate sources. */
  pack_32_2x16_split: lanewise([U16, U16], U32, (a, b) => a | (b << 16)),
  /** `pack_64_2x32` of two separate sources. */
  pack_64_2x32_split: lanewise([U32, U32], U64, (a, b) => join([a, b], 32)),
  /** `pack_half_2x16` of two separate sources. */
  pack_half_2x16_split: lanewise([F32, F32], U32, (a, b) => halfBits(a) | (halfBits(b) << 16)),
  /** `pack_half_2x16_split`, rounding towards zero. */
  pack_half_2x16_rtz_split: lanewise([F32, F32], U32, (a, b) => halfBits(a, true) | (halfBits(b, true) << 16)),
  /** The low 16 of 32 bits. */
  unpack_32_2x16_split_x: lanewise([U32], U16, (a) => a),
  /** The high 16 of 32 bits. */
  unpack_32_2x16_split_y: lanewise([U32], U16, (a) => a >>> 16),
  /** The low 32 of 64 bits. */
  unpack_64_2x32_split_x: lanewise([U64], U32, (a) => a),
  /** The high 32 of 64 bits. */
  unpack_64_2x32_split_y: lanewise([U64], U32, (a) => part(a, 1, 32)),
  /** The half in the low 16 bits, as a float. */
  unpack_half_2x16_split_x: lanewise([U32], F32, (a) => bitsToFloat(a & 0xffff, 16)),
  /** The half in the high 16 bits, as a float. */
  unpack_half_2x16_split_y: lanewise([U32], F32, (a) => bitsToFloat(a >>> 16, 16)),
};
