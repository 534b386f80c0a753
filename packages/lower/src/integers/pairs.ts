// The arithmetic of 64-bit integers that are held as two words. No shift here counts 32 or more.
import { type IntegerBuilder, oneIf, type Sized, signMask } from "./builder.js";

export type Pair<V> = readonly [low: V, high: V];

export function splitPair<V extends Sized>(b: IntegerBuilder<V>, x: V): Pair<V> {
  return [b.alu("unpack_64_2x32_split_x", [x]), b.alu("unpack_64_2x32_split_y", [x])];
}

export function joinPair<V extends Sized>(b: IntegerBuilder<V>, pair: Pair<V>): V {
  return b.alu("pack_64_2x32_split", pair);
}

export function selectPair<V extends Sized>(b: IntegerBuilder<V>, condition: V, x: Pair<V>, y: Pair<V>): Pair<V> {
  return [b.bcsel(condition, x[0], y[0]), b.bcsel(condition, x[1], y[1])];
}

export function addPairs<V extends Sized>(b: IntegerBuilder<V>, x: Pair<V>, y: Pair<V>): Pair<V> {
  const low = b.iadd(x[0], y[0]);
  return [low, b.iadd(b.iadd(x[1], y[1]), oneIf(b, b.ult(low, x[0]), 32))];
}

export function subtractPairs<V extends Sized>(b: IntegerBuilder<V>, x: Pair<V>, y: Pair<V>): Pair<V> {
  return [b.isub(x[0], y[0]), b.isub(b.isub(x[1], y[1]), oneIf(b, b.ult(x[0], y[0]), 32))];
}

export function negatePair<V extends Sized>(b: IntegerBuilder<V>, [low, high]: Pair<V>): Pair<V> {
  return [b.ineg(low), b.isub(b.ineg(high), oneIf(b, b.ine(low, 0), 32))];
}

export function multiplyPairs<V extends Sized>(b: IntegerBuilder<V>, x: Pair<V>, y: Pair<V>): Pair<V> {
  return [b.imul(x[0], y[0]), b.iadd(b.umulHigh(x[0], y[0]), b.iadd(b.imul(x[0], y[1]), b.imul(x[1], y[0])))];
}

export function pairsEqual<V extends Sized>(b: IntegerBuilder<V>, x: Pair<V>, y: Pair<V>): V {
  return b.iand(b.ieq(x[0], y[0]), b.ieq(x[1], y[1]));
}

/** `x < y`, where `highLess` says whether the pairs are signed. */
export function pairLess<V extends Sized>(b: IntegerBuilder<V>, highLess: "ilt" | "ult", x: Pair<V>, y: Pair<V>): V {
  return b.ior(b[highLess](x[1], y[1]), b.iand(b.ieq(x[1], y[1]), b.ult(x[0], y[0])));
}

/** The high word of a pair that is shifted left by 0 to 31. */
export function funnelLeft<V extends Sized>(b: IntegerBuilder<V>, [low, high]: Pair<V>, count: V): V {
  return b.ior(b.ishl(high, count), b.ushr(b.ushr(low, 1), b.isub(31, count)));
}

/** A shift by `count` modulo 64. */
export function shiftPair<V extends Sized>(
  b: IntegerBuilder<V>,
  op: "ishl" | "ishr" | "ushr",
  x: Pair<V>,
  count: V,
): Pair<V> {
  const [low, high] = x;
  const within = b.iand(count, 31);
  const crosses = b.ine(b.iand(count, 32), 0);
  const zero = b.int(0, 32);
  if (op === "ishl") {
    const raised = b.ishl(low, within);
    return selectPair(b, crosses, [zero, raised], [raised, funnelLeft(b, x, within)]);
  }
  const lowered = b[op](high, within);
  const joined = b.ior(b.ushr(low, within), b.ishl(b.ishl(high, 1), b.isub(31, within)));
  return selectPair(b, crosses, [lowered, op === "ishr" ? signMask(b, high) : zero], [joined, lowered]);
}

/** The index of the highest set bit, or -1. */
export function highestBit<V extends Sized>(b: IntegerBuilder<V>, [low, high]: Pair<V>): V {
  return b.bcsel(b.ine(high, 0), b.iadd(b.ufindMsb(high), 32), b.ufindMsb(low));
}
