// Counting, finding and moving bits at any size, from logic and shifts. No shift counts the whole size or more.
import { convert, type Formula, type Formulas, type IntegerBuilder, type Sized, signMask } from "./builder.js";

/** A constant like `x` in which runs of `width` ones, the lowest first, take turns with as many zeros. */
function stripes<V extends Sized>(b: IntegerBuilder<V>, x: V, width: number): V {
  return b.int(((1n << BigInt(x.bitSize)) - 1n) / ((1n << BigInt(width)) + 1n), x.bitSize);
}

/** Applies `step` with each power of two below the size of `x`, from 1. */
function doubling<V extends Sized>(x: V, step: (value: V, width: number) => V): V {
  let value = x;
  for (let width = 1; width < x.bitSize; width *= 2) value = step(value, width);
  return value;
}

function modSize<V extends Sized>(b: IntegerBuilder<V>, count: V, x: V): V {
  return b.iand(count, x.bitSize - 1);
}

function extractField(shift: "ishr" | "ushr"): Formula {
  return (b, x, offset, count) => {
    const unused = b.ineg(count);
    const field = b[shift](b.ishl(x, modSize(b, b.isub(unused, offset), x)), modSize(b, unused, x));
    return b.bcsel(b.ieq(count, 0), b.int(0, x.bitSize), field);
  };
}

function maskedField(op: "ubitfield_extract" | "ibitfield_extract"): Formula {
  return (b, x, offset, count) => {
    const start = b.iand(offset, 31);
    return b.alu(op, [x, start, b.umin(b.iand(count, 31), b.isub(32, start))]);
  };
}

function extractPart(shift: "ishr" | "ushr", bits: number): Formula {
  return (b, x, index) => {
    const above = Math.max(x.bitSize - bits, 0);
    return b[shift](b.ishl(x, modSize(b, b.isub(above, b.imul(convert(b, "u2u", index, 32), bits)), x)), above);
  };
}

function insertPart(bits: number): Formula {
  return (b, x, index) =>
    b.ishl(b.iand(x, b.int(2 ** bits - 1, x.bitSize)), modSize(b, b.imul(convert(b, "u2u", index, 32), bits), x));
}

function fromTop(op: "ufind_msb" | "ifind_msb"): Formula {
  return (b, x) => {
    const index = b.alu(op, [x]);
    return b.bcsel(b.ilt(index, 0), index, b.isub(x.bitSize - 1, index));
  };
}

function blend<V extends Sized>(b: IntegerBuilder<V>, mask: V, x: V, base: V): V {
  return b.ixor(base, b.iand(b.ixor(base, x), mask));
}

export function bitFormulas(): Formulas {
  return {
    inot: (b, x) => b.ixor(x, b.int(-1, x.bitSize)),
    bit_count(b, x) {
      const count = doubling(x, (sums, width) => {
        const mask = stripes(b, x, width);
        return b.iadd(b.iand(sums, mask), b.iand(b.ushr(sums, width), mask));
      });
      return convert(b, "u2u", count, 32);
    },
    bitfield_reverse: (b, x) =>
      doubling(x, (value, width) => {
        const mask = stripes(b, x, width);
        return b.ior(b.ishl(b.iand(value, mask), width), b.iand(b.ushr(value, width), mask));
      }),
    ufind_msb: (b, x) => b.isub(b.bitCount(doubling(x, (value, width) => b.ior(value, b.ushr(value, width)))), 1),
    ifind_msb: (b, x) => b.ufindMsb(b.ixor(x, signMask(b, x))),
    find_lsb: (b, x) => b.ufindMsb(b.iand(x, b.ineg(x))),
    ufind_msb_rev: fromTop("ufind_msb"),
    ifind_msb_rev: fromTop("ifind_msb"),
    uclz: (b, x) => b.isub(31, b.ufindMsb(x)),
    ubitfield_extract: extractField("ushr"),
    ibitfield_extract: extractField("ishr"),
    bitfield_insert(b, base, x, offset, count) {
      const start = modSize(b, offset, x);
      const mask = b.ishl(b.ushr(b.int(-1, x.bitSize), modSize(b, b.ineg(count), x)), start);
      return b.bcsel(b.ieq(count, 0), base, blend(b, mask, b.ishl(x, start), base));
    },
    ubfe: maskedField("ubitfield_extract"),
    ibfe: maskedField("ibitfield_extract"),
    bfm: (b, count, offset) => b.ishl(b.isub(b.ishl(1, b.iand(count, 31)), 1), b.iand(offset, 31)),
    bfi: (b, mask, x, base) => blend(b, mask, b.imul(x, b.iand(mask, b.ineg(mask))), base),
    bitfield_select: blend,
    extract_u8: extractPart("ushr", 8),
    extract_i8: extractPart("ishr", 8),
    extract_u16: extractPart("ushr", 16),
    extract_i16: extractPart("ishr", 16),
    insert_u8: insertPart(8),
    insert_u16: insertPart(16),
  };
}
