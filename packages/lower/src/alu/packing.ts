import { identitySwizzle } from "@nir/core";
import { at, components, type Expansion, type Expansions, keepAllBits } from "./expansion.js";

/** The integer that stands for 1.0. */
function unit(bits: number, signed: boolean): number {
  return 2 ** (signed ? bits - 1 : bits) - 1;
}

function offsets(bits: number): number[] {
  return identitySwizzle(32 / bits).map((i) => i * bits);
}

function pack(bits: number, signed: boolean): Expansion {
  return (b, x) => {
    keepAllBits(b);
    const scaled = b.froundEven(b.fmul(b.fmin(b.fmax(x, signed ? -1 : 0), 1), unit(bits, signed)));
    const parts = signed ? b.iand(b.f2i32(scaled), 2 ** bits - 1) : b.f2u32(scaled);
    return b.value(components(b.ishl(parts, b.int(offsets(bits)))).reduce((all, part) => b.ior(all, part)));
  };
}

function unpack(bits: number, signed: boolean): Expansion {
  return (b, x) => {
    keepAllBits(b);
    const raised = b.ishl(x, b.int(offsets(bits).reverse()));
    const parts = signed ? b.i2f32(b.ishr(raised, 32 - bits)) : b.u2f32(b.ushr(raised, 32 - bits));
    const scaled = b.fdiv(parts, unit(bits, signed));
    return signed ? b.fmax(scaled, -1) : scaled;
  };
}

/** GLSL's packing functions, down to shifts and the split forms for halves. */
export function packingExpansions(): Expansions {
  return {
    pack_unorm_4x8: pack(8, false),
    pack_snorm_4x8: pack(8, true),
    pack_unorm_2x16: pack(16, false),
    pack_snorm_2x16: pack(16, true),
    unpack_unorm_4x8: unpack(8, false),
    unpack_snorm_4x8: unpack(8, true),
    unpack_unorm_2x16: unpack(16, false),
    unpack_snorm_2x16: unpack(16, true),
    pack_half_2x16: (b, x) => b.packHalf2x16Split(at(x, 0), at(x, 1)),
    unpack_half_2x16: (b, x) => b.vec([b.unpackHalf2x16SplitX(x), b.unpackHalf2x16SplitY(x)]),
  };
}
