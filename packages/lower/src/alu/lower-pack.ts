import { type Builder, type Def, type Operand, rewriteAlu, type Shader } from "@nir/core";
import { checkShader } from "../require-core.js";
import { at, type Expansions, expand, keepAllBits } from "./expansion.js";

function halves(b: Builder, word: Operand): Def[] {
  return [b.unpack32_2x16SplitX(word), b.unpack32_2x16SplitY(word)];
}

function words(b: Builder, wide: Operand): Def[] {
  return [b.unpack64_2x32SplitX(wide), b.unpack64_2x32SplitY(wide)];
}

function bytes(b: Builder, whole: Operand, count: number): Def {
  return b.vec(Array.from({ length: count }, (_, i) => b.u2u8(i ? b.ushr(whole, 8 * i) : whole)));
}

/** The opcodes that pack a vector of integers into a wider scalar, or take one apart. */
export function packExpansions(): Expansions {
  return {
    pack_64_2x32: (b, x) => b.pack64_2x32Split(at(x, 0), at(x, 1)),
    pack_64_4x16: (b, x) =>
      b.pack64_2x32Split(b.pack32_2x16Split(at(x, 0), at(x, 1)), b.pack32_2x16Split(at(x, 2), at(x, 3))),
    pack_32_2x16: (b, x) => b.pack32_2x16Split(at(x, 0), at(x, 1)),
    pack_32_4x8: (b, x) => b.pack32_4x8Split(at(x, 0), at(x, 1), at(x, 2), at(x, 3)),
    pack_16_2x8: (b, x) => b.u2u16(b.ior(b.u2u32(at(x, 0)), b.ishl(b.u2u32(at(x, 1)), 8))),
    pack_uint_2x16: (b, x) => b.ior(b.umin(at(x, 0), 0xffff), b.ishl(b.umin(at(x, 1), 0xffff), 16)),
    pack_sint_2x16: (b, x) => {
      const [low, high] = [0, 1].map((i) => b.imin(b.imax(at(x, i), -0x8000), 0x7fff));
      return b.ior(b.iand(low, 0xffff), b.ishl(high, 16));
    },
    unpack_64_2x32: (b, x) => b.vec(words(b, x)),
    unpack_64_4x16: (b, x) => b.vec(words(b, x).flatMap((word) => halves(b, word))),
    unpack_32_2x16: (b, x) => b.vec(halves(b, x)),
    unpack_32_4x8: (b, x) => bytes(b, x, 4),
    unpack_16_2x8: (b, x) => bytes(b, b.u2u32(x), 2),
  };
}

/**
 * Turns the packing of integer vectors into the split opcodes and shifts, which take and give scalars.
 *
 *     64 %w = pack_64_2x32 %v        →        64 %w = pack_64_2x32_split %v.x, %v.y
 */
export function lowerPack(shader: Shader): boolean {
  checkShader(shader);
  const expansions = packExpansions();
  return rewriteAlu(shader, (b, alu) => {
    keepAllBits(b);
    return expansions[alu.op] && expand(b, alu, expansions[alu.op]);
  });
}
