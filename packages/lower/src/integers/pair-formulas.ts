// The 64-bit opcodes that are worked out on pairs of words. The others first become these.
import type { BitSize } from "@nir/core";
import { convert, type Formula, type Formulas, type IntegerBuilder, oneIf, type Sized, signMask } from "./builder.js";
import { dividePairs } from "./pair-division.js";
import {
  addPairs,
  highestBit,
  joinPair,
  multiplyPairs,
  negatePair,
  type Pair,
  pairLess,
  pairsEqual,
  selectPair,
  shiftPair,
  splitPair,
  subtractPairs,
} from "./pairs.js";

type PairOperation = <V extends Sized>(b: IntegerBuilder<V>, x: Pair<V>, y: Pair<V>) => Pair<V>;
type PairTest = <V extends Sized>(b: IntegerBuilder<V>, x: Pair<V>, y: Pair<V>) => V;

function binary(operation: PairOperation): Formula {
  return (b, x, y) => joinPair(b, operation(b, splitPair(b, x), splitPair(b, y)));
}

function logic(op: "iand" | "ior" | "ixor"): Formula {
  return binary((b, x, y) => [b[op](x[0], y[0]), b[op](x[1], y[1])]);
}

function shift(op: "ishl" | "ishr" | "ushr"): Formula {
  return (b, x, count) => joinPair(b, shiftPair(b, op, splitPair(b, x), count));
}

function select(op: "bcsel" | "b32csel"): Formula {
  return (b, condition, x, y) => {
    const [p, q] = [splitPair(b, x), splitPair(b, y)];
    return joinPair(b, [b.alu(op, [condition, p[0], q[0]]), b.alu(op, [condition, p[1], q[1]])]);
  };
}

/** A comparison and its opposite, each also in the form with a 32-bit result. */
function comparisons(op: string, opposite: string, test: PairTest): Formulas {
  const holds: Formula = (b, x, y) => test(b, splitPair(b, x), splitPair(b, y));
  const fails: Formula = (b, ...srcs) => b.inot(holds(b, ...srcs));
  const wide =
    (formula: Formula): Formula =>
    (b, ...srcs) =>
      b.alu("b2b32", [formula(b, ...srcs)]);
  return { [op]: holds, [opposite]: fails, [`${op}32`]: wide(holds), [`${opposite}32`]: wide(fails) };
}

/** An unsigned pair as the nearest float. Each way rounds only once. */
function toFloat<V extends Sized>(b: IntegerBuilder<V>, [low, high]: Pair<V>, size: BitSize): V {
  if (size === 64)
    return b.alu("fadd", [b.alu("fmul", [b.alu("u2f64", [high]), b.float(2 ** 32, 64)]), b.alu("u2f64", [low])]);
  // All that needs the high word is far beyond the greatest half.
  if (size === 16) return b.alu("u2f16", [b.bcsel(b.ieq(high, 0), low, b.int(-1, 32))]);
  // The leading 32 bits decide the rounding, if the last of them also says whether any below it is set.
  const dropped = b.iadd(b.ufindMsb(high), 1);
  const [leading] = shiftPair(b, "ushr", [low, high], dropped);
  const [rest] = shiftPair(b, "ishl", [low, high], b.isub(32, dropped));
  const rounded = b.alu("u2f32", [b.ior(leading, oneIf(b, b.ine(rest, 0), 32))]);
  return b.alu("fmul", [rounded, b.ishl(b.iadd(dropped, 127), 23)]);
}

/** The whole part of a float that is above -1. Every step is exact. */
function fromFloat<V extends Sized>(b: IntegerBuilder<V>, x: V): Pair<V> {
  const whole = b.alu("ftrunc", [x]);
  const high = b.alu("ftrunc", [b.alu("fmul", [whole, b.float(2 ** -32, x.bitSize)])]);
  const low = b.alu("fsub", [whole, b.alu("fmul", [high, b.float(2 ** 32, x.bitSize)])]);
  return [b.alu("f2u32", [low]), b.alu("f2u32", [high])];
}

function conversions(): Formulas {
  const formulas: Record<string, Formula> = {
    u2u64: (b, x) => (x.bitSize === 64 ? x : joinPair(b, [convert(b, "u2u", x, 32), b.int(0, 32)])),
    i2i64(b, x) {
      if (x.bitSize === 64) return x;
      const low = convert(b, "i2i", x, 32);
      return joinPair(b, [low, signMask(b, low)]);
    },
    b2i64: (b, x) => joinPair(b, [oneIf(b, x, 32), b.int(0, 32)]),
    f2u64: (b, x) => joinPair(b, fromFloat(b, x.bitSize === 16 ? b.alu("f2f32", [x]) : x)),
    f2i64(b, x) {
      const wide = x.bitSize === 16 ? b.alu("f2f32", [x]) : x;
      const magnitude = fromFloat(b, b.alu("fabs", [wide]));
      return joinPair(
        b,
        selectPair(b, b.alu("flt", [wide, b.float(0, wide.bitSize)]), negatePair(b, magnitude), magnitude),
      );
    },
  };
  for (const size of [8, 16, 32] as const)
    formulas[`u2u${size}`] = formulas[`i2i${size}`] = (b, x) =>
      convert(b, "u2u", b.alu("unpack_64_2x32_split_x", [x]), size);
  for (const size of [16, 32, 64] as const) {
    formulas[`u2f${size}`] = (b, x) => toFloat(b, splitPair(b, x), size);
    formulas[`i2f${size}`] = (b, x) => {
      const pair = splitPair(b, x);
      const isNegative = b.ilt(pair[1], 0);
      const magnitude = toFloat(b, selectPair(b, isNegative, negatePair(b, pair), pair), size);
      return b.bcsel(isNegative, b.alu("fneg", [magnitude]), magnitude);
    };
  }
  return formulas;
}

/** Formulas that unpack their 64-bit integer sources, work on words, and pack a 64-bit result. */
export function pairFormulas(): Formulas {
  return {
    iadd: binary(addPairs),
    isub: binary(subtractPairs),
    imul: binary(multiplyPairs),
    udiv: binary(dividePairs),
    ineg: (b, x) => joinPair(b, negatePair(b, splitPair(b, x))),
    iand: logic("iand"),
    ior: logic("ior"),
    ixor: logic("ixor"),
    inot(b, x) {
      const [low, high] = splitPair(b, x);
      return joinPair(b, [b.inot(low), b.inot(high)]);
    },
    ishl: shift("ishl"),
    ishr: shift("ishr"),
    ushr: shift("ushr"),
    bcsel: select("bcsel"),
    b32csel: select("b32csel"),
    ...comparisons("ieq", "ine", pairsEqual),
    ...comparisons("ilt", "ige", (b, x, y) => pairLess(b, "ilt", x, y)),
    ...comparisons("ult", "uge", (b, x, y) => pairLess(b, "ult", x, y)),
    bit_count(b, x) {
      const [low, high] = splitPair(b, x);
      return b.iadd(b.bitCount(low), b.bitCount(high));
    },
    ufind_msb: (b, x) => highestBit(b, splitPair(b, x)),
    bitfield_reverse(b, x) {
      const [low, high] = splitPair(b, x);
      return joinPair(b, [b.bitfieldReverse(high), b.bitfieldReverse(low)]);
    },
    ...conversions(),
  };
}
