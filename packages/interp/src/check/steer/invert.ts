// Works back from the value that a term should have to a value for one input. No opcode has an inverse of its own: each
// step tries what would undo the common ones, and keeps whichever the opcode's evaluator takes nearest to the aim.
import type { ConstValue } from "@nir/core";
import { decode, encode, type Kind } from "../../memory/kinds.js";
import { isSelect } from "../coverage/thresholds.js";
import type { Dice } from "./dice.js";
import { bitsOf, type Operation, type Term, varies } from "./terms.js";

const MAX_STEPS = 64;

/** The `y` for which `odd * y` is 1 in 64 bits. Each round of Newton's method doubles the bits that are right. */
function inverseOf(odd: bigint): bigint {
  let inverse = odd;
  for (let round = 0; round < 5; round++) inverse = BigInt.asUintN(64, inverse * (2n - odd * inverse));
  return inverse;
}

/** For an operand `x` whose operation gives `now` beside the `others`, values that may make it give `aim`. */
function integerGuesses(x: bigint, now: bigint, aim: bigint, others: readonly bigint[]): bigint[] {
  const beside = (other: bigint): bigint[] => {
    const shift = other & 63n;
    const quotients = other ? [aim / other, other & 1n ? aim * inverseOf(other) : 0n] : [];
    const shifts = [x ^ ((aim ^ now) << shift), aim >> shift, aim << shift];
    return [other - aim, aim * other, other, other + 1n, other - 1n, ...quotients, ...shifts];
  };
  return [x + aim - now, x ^ aim ^ now, aim, x - aim + now, -aim, ~aim, x + 1n, x - 1n, ...others.flatMap(beside)];
}

function floatGuesses(x: number, now: number, aim: number, others: readonly number[]): number[] {
  const beside = (other: number): number[] => {
    const margin = Math.abs(other) / 16 || 1 / 16;
    return [aim / other, aim * other, other / aim, aim ** (1 / other), other + margin, other - margin, other];
  };
  const undone = [aim * aim, 1 / aim, 1 / (aim * aim), 2 ** aim, Math.exp(aim), Math.log2(aim), Math.log(aim)];
  const between = others.length > 1 ? [(others[0] + others[1]) / 2] : [];
  const plain = [x + aim - now, aim, x - aim + now, (x * aim) / now, -x, Math.asin(aim), Math.acos(aim), 0];
  return [...plain, ...undone, ...between, ...others.flatMap(beside)];
}

function wholeNumber(value: number | bigint): bigint {
  return typeof value === "bigint" ? value : BigInt(Number.isFinite(value) ? Math.round(value) : 0);
}

/** A value for one component of one source that takes a result as near to `aim` as can be found. */
function undo(operation: Operation, result: number, aim: ConstValue, src: number, c: number): ConstValue | undefined {
  const { formula, srcs, results } = operation;
  const kind: Kind = formula.kinds[src];
  const values = bitsOf(srcs);
  const own = values[src][c];
  if (kind.bitSize === 1) return own ? 0 : 1;
  const [now, wanted] = [results[result].bits, aim].map((bits) => decode(formula.resultKind, bits));
  const outcome = (bits: ConstValue): number | bigint => {
    values[src][c] = bits;
    const made = formula.evaluate(values, results.length)[result];
    return made === undefined ? Number.NaN : decode(formula.resultKind, made);
  };
  const x = decode(kind, own);
  const others = srcs.flatMap((terms, i) => (i === src ? [] : decode(formula.kinds[i], (terms[c] ?? terms[0]).bits)));
  const guesses: (number | bigint)[] =
    kind.base === "float"
      ? floatGuesses(Number(x), Number(now), Number(wanted), others.map(Number))
      : integerGuesses(wholeNumber(x), wholeNumber(now), wholeNumber(wanted), others.map(wholeNumber));
  if (kind.base === "float") {
    const step = Math.abs(Number(x)) / 64 || 1 / 64;
    const slope = (Number(outcome(encode(kind, Number(x) + step))) - Number(now)) / step;
    guesses.push(Number(x) + (Number(wanted) - Number(now)) / slope);
  }
  let best: ConstValue | undefined;
  let least = Infinity;
  for (const guess of guesses.filter((it) => Number.isFinite(Number(it)))) {
    const bits = encode(kind, guess);
    const made = bits === own ? Number.NaN : outcome(bits);
    const miss =
      typeof made === "bigint" ? Math.abs(Number(made - (wanted as bigint))) : Math.abs(made - Number(wanted));
    if (miss < least) [best, least] = [bits, miss];
    if (!miss && best === bits) break;
  }
  return best;
}

/** Follows one path, which the dice choose, from a term down to an input. `isFree` tells the operations that may be crossed. */
export function invert(
  start: Term,
  wanted: ConstValue,
  dice: Dice,
  isFree: (operation: Operation) => boolean,
): [input: Term, bits: ConstValue] | undefined {
  let term = start;
  let aim: ConstValue | undefined = wanted;
  for (let step = 0; step < MAX_STEPS && aim !== undefined; step++) {
    const { dial, operation } = term;
    if (dial) return [term, aim];
    if (!operation || !isFree(operation)) return undefined;
    const { srcs, formula, results } = operation;
    const unchosen = isSelect({ op: formula.info.name }) ? (srcs[0][0].bits ? 2 : 1) : -1;
    const choices = srcs.flatMap((terms, i) =>
      terms.flatMap((it, c) => (varies(it) && i !== unchosen ? [[i, c]] : [])),
    );
    if (!choices.length) return undefined;
    const [src, c] = dice.pick(choices);
    aim = undo(operation, results.indexOf(term), aim, src, c);
    term = srcs[src][c];
  }
  return undefined;
}
