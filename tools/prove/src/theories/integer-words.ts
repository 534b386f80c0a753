// Integer and boolean opcodes on bit-vectors.
import { all, any, call, equal, ite, not, type Term } from "../query.js";
import { field, flag, isSet, isZero, join, resize, type Words, word } from "./words.js";

export interface Operands {
  readonly words: Words;
  /** The size of the unsized operands, or of the first if there are none. */
  readonly size: number;
  readonly resultSize: number;
  /** The first component of each operand. */
  readonly a: Term;
  readonly b: Term;
  readonly c: Term;
  readonly d: Term;
  readonly vectors: readonly (readonly Term[])[];
}

/** The words of a result. For a boolean one, the condition that it stands for. */
export type WordResult = Term | { readonly value: Term | readonly Term[]; readonly undefinedWhen?: Term };

export type WordMeanings = Readonly<Record<string, (operands: Operands) => WordResult>>;

type Meaning = WordMeanings[string];

function binary(name: string): (operands: Operands) => Term {
  return ({ a, b }) => call(name, a, b);
}

function multiply({ words, size, a, b }: Operands): Term {
  return words.costly("mul", size, [a, b], call("bvmul", a, b));
}

function wideProduct(a: Term, b: Term, size: number, signed: boolean): Term {
  return call("bvmul", resize(a, size, 2 * size, signed), resize(b, size, 2 * size, signed));
}

function cannotDivide({ size, a, b }: Operands, signed: boolean): Term {
  const overflows = all(equal(a, word(1n << BigInt(size - 1), size)), equal(b, word(-1, size)));
  return signed ? any(isZero(b, size), overflows) : isZero(b, size);
}

function division(name: string, signed: boolean): Meaning {
  return (operands) => {
    const { words, size, a, b } = operands;
    return { value: words.costly(name, size, [a, b], call(name, a, b)), undefinedWhen: cannotDivide(operands, signed) };
  };
}

/** A signed value of `wide` bits, clamped to the range of `size`. */
function saturate(x: Term, wide: number, size: number, signed: boolean): Term {
  const low = signed ? -(1n << BigInt(size - 1)) : 0n;
  const high = low + (1n << BigInt(size)) - 1n;
  const capped = ite(call("bvsgt", x, word(high, wide)), word(high, size), field(x, 0, size));
  return ite(call("bvslt", x, word(low, wide)), word(low, size), capped);
}

function saturating(name: string, signed: boolean): Meaning {
  return ({ size, a, b }) =>
    saturate(call(name, ...[a, b].map((x) => resize(x, size, size + 2, signed))), size + 2, size, signed);
}

function clamp(less: string): Meaning {
  return ({ a, b, c }) => ({
    value: ite(call(less, a, b), b, ite(call(less, c, a), c, a)),
    undefinedWhen: call(less, c, b),
  });
}

function shift(name: string): Meaning {
  return ({ size, a, b }) => {
    const bits = Math.log2(size);
    return call(name, a, resize(field(b, 0, bits), bits, size));
  };
}

function bitsOf(x: Term, size: number): Term[] {
  return Array.from({ length: size }, (_, i) => field(x, i, 1));
}

function countBits(x: Term, size: number): Term {
  if (size > 32) return call("bvadd", countBits(field(x, 0, 32), 32), countBits(field(x, 32, 32), 32));
  return resize(call("bvadd", ...bitsOf(x, size).map((bit) => resize(bit, 1, 6))), 6, 32);
}

/** What `label` makes of the index of the highest set bit, or with `lowest` of the lowest. For zero, `none`. */
function findBit(x: Term, size: number, label: (bit: number) => number, none = -1, lowest = false): Term {
  let found = word(none, 32);
  for (let i = 0; i < size; i++) {
    const bit = lowest ? size - 1 - i : i;
    found = ite(isSet(x, bit), word(label(bit), 32), found);
  }
  return found;
}

function withoutSign({ words, size, a }: Operands): Term {
  return words.share(ite(isSet(a, size - 1), call("bvnot", a), a));
}

/** A mask of the low `count` bits, where `count` is at most `size`. */
function ones(count: Term, size: number): Term {
  return call("bvnot", call("bvshl", word(-1, size), count));
}

function extractField(x: Term, offset: Term, count: Term, size: number, signed: boolean): Term {
  const bits = call("bvand", call("bvlshr", x, offset), ones(count, size));
  const isNegative = isSet(call("bvlshr", bits, call("bvsub", count, word(1, size))), 0);
  return signed ? ite(isNegative, call("bvor", bits, call("bvnot", ones(count, size))), bits) : bits;
}

function overhangs(offset: Term, count: Term, size: number): Term {
  return call("bvugt", call("bvadd", resize(offset, 32, 33), resize(count, 32, 33)), word(size, 33));
}

function bitfieldExtract(signed: boolean): Meaning {
  return ({ size, a, b, c }) => ({
    value: extractField(a, resize(b, 32, size), resize(c, 32, size), size, signed),
    undefinedWhen: overhangs(b, c, size),
  });
}

function low5(x: Term): Term {
  return call("bvand", x, word(31, 32));
}

function maskedExtract(signed: boolean): Meaning {
  return ({ a, b, c }) => {
    const room = call("bvsub", word(32, 32), low5(b));
    return extractField(a, low5(b), ite(call("bvult", room, low5(c)), room, low5(c)), 32, signed);
  };
}

function part(bits: number, move: (x: Term, offset: Term, size: number) => Term): Meaning {
  return ({ size, a, b }) => ({
    value: move(a, call("bvmul", b, word(bits, size)), size),
    undefinedWhen: call("bvuge", b, word(Math.floor(size / bits), size)),
  });
}

function extractPart(bits: number, signed: boolean): Meaning {
  return part(bits, (x, offset, size) => extractField(x, offset, word(bits, size), size, signed));
}

function insertPart(bits: number): Meaning {
  return part(bits, (x, offset, size) => call("bvshl", call("bvand", x, word(2 ** bits - 1, size)), offset));
}

function blend(mask: Term, x: Term, base: Term): Term {
  return call("bvor", call("bvand", mask, x), call("bvand", call("bvnot", mask), base));
}

function packings(): WordMeanings {
  const meanings: Record<string, Meaning> = {};
  for (const [count, bits] of [
    [2, 8],
    [4, 8],
    [2, 16],
    [4, 16],
    [2, 32],
  ]) {
    const shape = `${count * bits}_${count}x${bits}`;
    meanings[`pack_${shape}`] = meanings[`pack_${shape}_split`] = ({ vectors }) => join(vectors.flat());
    meanings[`unpack_${shape}`] = ({ a }) => ({
      value: Array.from({ length: count }, (_, i) => field(a, i * bits, bits)),
    });
    meanings[`unpack_${shape}_split_x`] = ({ a }) => field(a, 0, bits);
    meanings[`unpack_${shape}_split_y`] = ({ a }) => field(a, bits, bits);
  }
  return meanings;
}

function allEqual({ vectors: [a, b] }: Operands): Term {
  return all(...a.map((x, i) => equal(x, b[i])));
}

/** By opcode, or by family. */
export const integerWordMeanings: WordMeanings = {
  ineg: ({ a }) => call("bvneg", a),
  iabs: ({ size, a }) => ite(isSet(a, size - 1), call("bvneg", a), a),
  isign: ({ size, a }) => ite(isSet(a, size - 1), word(-1, size), flag(not(isZero(a, size)), size)),
  iadd: binary("bvadd"),
  iadd3: ({ a, b, c }) => call("bvadd", a, b, c),
  isub: binary("bvsub"),
  imul: multiply,
  amul: multiply,
  imul_high: ({ size, a, b }) => field(wideProduct(a, b, size, true), size, size),
  umul_high: ({ size, a, b }) => field(wideProduct(a, b, size, false), size, size),
  imul_2x32_64: ({ a, b }) => wideProduct(a, b, 32, true),
  umul_2x32_64: ({ a, b }) => wideProduct(a, b, 32, false),
  udiv: division("bvudiv", false),
  umod: division("bvurem", false),
  idiv: division("bvsdiv", true),
  irem: division("bvsrem", true),
  imod: division("bvsmod", true),
  idivisor: (operands) => ite(cannotDivide(operands, true), word(1, operands.size), operands.b),
  uadd_carry: ({ size, a, b }) =>
    flag(isSet(call("bvadd", resize(a, size, size + 1), resize(b, size, size + 1)), size), size),
  usub_borrow: ({ size, a, b }) => flag(call("bvult", a, b), size),
  iadd_sat: saturating("bvadd", true),
  uadd_sat: saturating("bvadd", false),
  isub_sat: saturating("bvsub", true),
  usub_sat: saturating("bvsub", false),
  imin: ({ a, b }) => ite(call("bvslt", a, b), a, b),
  imax: ({ a, b }) => ite(call("bvslt", a, b), b, a),
  umin: ({ a, b }) => ite(call("bvult", a, b), a, b),
  umax: ({ a, b }) => ite(call("bvult", a, b), b, a),
  iclamp: clamp("bvslt"),
  uclamp: clamp("bvult"),

  inot: ({ a }) => call("bvnot", a),
  iand: binary("bvand"),
  ior: binary("bvor"),
  ixor: binary("bvxor"),
  ishl: shift("bvshl"),
  ishr: shift("bvashr"),
  ushr: shift("bvlshr"),
  bit_count: ({ size, a }) => countBits(a, size),
  bitfield_reverse: ({ size, a }) => join(bitsOf(a, size).reverse()),
  find_lsb: ({ size, a }) => findBit(a, size, (bit) => bit, -1, true),
  ufind_msb: ({ size, a }) => findBit(a, size, (bit) => bit),
  ifind_msb: (operands) => findBit(withoutSign(operands), operands.size, (bit) => bit),
  ufind_msb_rev: ({ size, a }) => findBit(a, size, (bit) => size - 1 - bit),
  ifind_msb_rev: (operands) => findBit(withoutSign(operands), 32, (bit) => 31 - bit),
  uclz: ({ a }) => findBit(a, 32, (bit) => 31 - bit, 32),
  bitfield_insert({ size, a, b, c, d }) {
    const [offset, count] = [c, d].map((x) => resize(x, 32, size));
    return {
      value: blend(call("bvshl", ones(count, size), offset), call("bvshl", b, offset), a),
      undefinedWhen: overhangs(c, d, size),
    };
  },
  ubitfield_extract: bitfieldExtract(false),
  ibitfield_extract: bitfieldExtract(true),
  ubfe: maskedExtract(false),
  ibfe: maskedExtract(true),
  bfm: ({ a, b }) => call("bvshl", ones(low5(a), 32), low5(b)),
  bitfield_select: ({ a, b, c }) => blend(a, b, c),
  extract_u8: extractPart(8, false),
  extract_i8: extractPart(8, true),
  extract_u16: extractPart(16, false),
  extract_i16: extractPart(16, true),
  insert_u8: insertPart(8),
  insert_u16: insertPart(16),

  ieq: binary("="),
  ine: binary("distinct"),
  ilt: binary("bvslt"),
  ige: binary("bvsge"),
  ult: binary("bvult"),
  uge: binary("bvuge"),
  ball: ({ vectors: [a] }) => all(...a.map((x) => isSet(x, 0))),
  bany: ({ vectors: [a] }) => any(...a.map((x) => isSet(x, 0))),
  ball_iequal: allEqual,
  bany_inequal: (operands) => not(allEqual(operands)),

  i2i: ({ size, resultSize, a }) => resize(a, size, resultSize, true),
  u2u: ({ size, resultSize, a }) => resize(a, size, resultSize),
  b2i: ({ size, resultSize, a }) => flag(not(isZero(a, size)), resultSize),
  b2b: ({ size, a }) => not(isZero(a, size)),
  ...packings(),
};
