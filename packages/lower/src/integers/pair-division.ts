// Long division of 64-bit integers in digits of 16 bits, by Knuth's Algorithm D. It has no loop and three 32-bit divisions.
import { type IntegerBuilder, oneIf, type Sized } from "./builder.js";
import { funnelLeft, multiplyPairs, type Pair, pairLess, selectPair, subtractPairs } from "./pairs.js";

function leadingZeros<V extends Sized>(b: IntegerBuilder<V>, x: V): V {
  return b.isub(31, b.ufindMsb(x));
}

/** Divides `top * 2^16 + next` by `d`, whose top bit is set and which is greater than `top`. */
function divideDigit<V extends Sized>(b: IntegerBuilder<V>, top: V, next: V, d: V): [digit: V, remainder: V] {
  const leading = b.ushr(d, 16);
  // Judged by the divisor's first digit alone, the guess is at most 2 too great. Neither side of the test overflows.
  const guess = b.udiv(top, leading);
  const owed = b.imul(guess, b.iand(d, 0xffff));
  const left = b.ior(b.ishl(b.isub(top, b.imul(guess, leading)), 16), next);
  const excess = b.iadd(oneIf(b, b.ult(d, b.isub(owed, left)), 32), 1);
  const digit = b.bcsel(b.ult(left, owed), b.isub(guess, excess), guess);
  return [digit, b.isub(b.ior(b.ishl(top, 16), next), b.imul(digit, d))];
}

/** Divides a pair by a word that is greater than the pair's high word, so that the quotient is a word. */
function divideByWord<V extends Sized>(b: IntegerBuilder<V>, n: Pair<V>, word: V): V {
  const zeros = leadingZeros(b, word);
  const d = b.ishl(word, zeros);
  const low = b.ishl(n[0], zeros);
  const [first, remainder] = divideDigit(b, funnelLeft(b, n, zeros), b.ushr(low, 16), d);
  const [second] = divideDigit(b, remainder, b.iand(low, 0xffff), d);
  return b.ior(b.ishl(first, 16), second);
}

/** The unsigned quotient. `d` is not zero. */
export function dividePairs<V extends Sized>(b: IntegerBuilder<V>, n: Pair<V>, d: Pair<V>): Pair<V> {
  const zero = b.int(0, 32);
  const isShort = b.ieq(d[1], 0);
  // A divisor of one word divides the high word first. A longer one is cut to its leading 32 bits, which divide half of
  // `n` for a quotient that is right or 1 too great. Selecting the operands lets both share the long division.
  const zeros = leadingZeros(b, b.ior(d[1], 1));
  const word = b.bcsel(isShort, d[0], funnelLeft(b, d, zeros));
  const high = b.udiv(n[1], word);
  const half: Pair<V> = [b.ior(b.ushr(n[0], 1), b.ishl(n[1], 31)), b.ushr(n[1], 1)];
  const low = divideByWord(b, selectPair(b, isShort, [n[0], b.isub(n[1], b.imul(high, word))], half), word);
  const estimate = b.ushr(low, b.isub(31, zeros));
  const under = b.isub(estimate, oneIf(b, b.ine(estimate, 0), 32));
  const isUnder = b.inot(pairLess(b, "ult", subtractPairs(b, n, multiplyPairs(b, [under, zero], d)), d));
  return selectPair(b, isShort, [low, high], [b.iadd(under, oneIf(b, isUnder, 32)), zero]);
}
