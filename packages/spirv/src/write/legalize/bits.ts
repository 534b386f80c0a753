// Expansions of the opcodes that work on bits.
import { type AluInstr, type AluOp, aluFamilyOp, type BitSize, type Builder, type Def, type Operand } from "@nir/core";

/** Gets an instruction's sources, already swizzled, and gives its value where it can. */
export type Expansion = (b: Builder, srcs: readonly Def[]) => Def | undefined;

export type Expansions = Readonly<Partial<Record<AluOp, Expansion>>>;

function resize(b: Builder, x: Def, bitSize: BitSize, signed = false): Def {
  return x.bitSize === bitSize ? x : b.alu(aluFamilyOp(signed ? "i2i" : "u2u", bitSize)!, [x]);
}

function fromTop(b: Builder, index: Def, bitSize: number): Def {
  return b.bcsel(b.ilt(index, 0), index, b.isub(bitSize - 1, index));
}

function maskedExtract(op: AluOp): Expansion {
  return (b, [x, offset, count]) => {
    const start = b.iand(offset, 31);
    return b.alu(op, [x, start, b.umin(b.iand(count, 31), b.isub(32, start))]);
  };
}

function partOffset(b: Builder, index: Def, bits: number): Def {
  return b.imul(resize(b, index, 32), bits);
}

function extractPart(op: AluOp, bits: number): Expansion {
  return (b, [x, index]) => b.alu(op, [x, partOffset(b, index, bits), bits]);
}

function insertPart(bits: number): Expansion {
  return (b, [x, index]) => b.ishl(b.iand(x, 2 ** bits - 1), partOffset(b, index, bits));
}

export function bitExpansions(): Expansions {
  return {
    ufind_msb_rev: (b, [x]) => fromTop(b, b.ufindMsb(x), x.bitSize),
    ifind_msb_rev: (b, [x]) => fromTop(b, b.ifindMsb(x), x.bitSize),
    uclz: (b, [x]) => b.isub(31, b.ufindMsb(x)),
    ubfe: maskedExtract("ubitfield_extract"),
    ibfe: maskedExtract("ibitfield_extract"),
    bfm: (b, [count, offset]) => b.ishl(b.isub(b.ishl(1, count), 1), offset),
    bfi: (b, [mask, x, base]) => b.bitfieldSelect(mask, b.imul(x, b.iand(mask, b.ineg(mask))), base),
    bitfield_select: (b, [mask, x, base]) => b.ixor(base, b.iand(b.ixor(base, x), mask)),
    extract_u8: extractPart("ubitfield_extract", 8),
    extract_i8: extractPart("ibitfield_extract", 8),
    extract_u16: extractPart("ubitfield_extract", 16),
    extract_i16: extractPart("ibitfield_extract", 16),
    insert_u8: insertPart(8),
    insert_u16: insertPart(16),
  };
}

function unlessEmpty(b: Builder, count: Def, empty: Operand, value: Def): Def {
  return b.bcsel(b.ieq(count, 0), empty, value);
}

function expandWide(b: Builder, op: AluOp, srcs: readonly Def[]): Def {
  const [x] = srcs;
  const [offset, count] = srcs.slice(-2);
  if (op === "ifind_msb") return b.ufindMsb(b.ixor(x, b.ishr(x, 63)));
  if (op === "find_lsb") return b.ufindMsb(b.iand(x, b.ineg(x)));
  if (op === "bitfield_insert") {
    const mask = b.ishl(b.ushr(b.int(-1, 64), b.isub(64, count)), offset);
    return unlessEmpty(b, count, x, b.bitfieldSelect(mask, b.ishl(srcs[1], offset), x));
  }
  if (srcs.length > 1) {
    const top = b.ishl(x, b.isub(b.isub(64, offset), count));
    return unlessEmpty(b, count, 0, b.alu(op === "ibitfield_extract" ? "ishr" : "ushr", [top, b.isub(64, count)]));
  }
  const [low, high] = [x, b.ushr(x, 32)].map((half) => b.alu(op, [b.u2u32(half)]));
  if (op === "bit_count") return b.iadd(low, high);
  if (op === "bitfield_reverse") return b.ior(b.ishl(b.u2u64(low), 32), b.u2u64(high));
  return b.bcsel(b.ilt(high, 0), low, b.iadd(high, 32));
}

/** An opcode that Vulkan has only at 32 bits, at another size. */
export function expandBitsAtSize(b: Builder, { op, info, bitSize }: AluInstr, srcs: readonly Def[]): Def {
  if (srcs[0].bitSize === 64) return expandWide(b, op, srcs);
  const wide = b.alu(
    op,
    srcs.map((x) => resize(b, x, 32, info.inputs[0].type === "int")),
  );
  return resize(b, op === "bitfield_reverse" ? b.ushr(wide, 32 - bitSize) : wide, bitSize);
}
