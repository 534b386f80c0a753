// Terms of the theory of bit-vectors.
import type { ConstValue } from "@nir/core";
import { call, equal, ite, type Query, type Term } from "../query.js";

export function wordSort(size: number): string {
  return `(_ BitVec ${size})`;
}

export function word(value: ConstValue, size: number): Term {
  return `#b${BigInt.asUintN(size, BigInt(value)).toString(2).padStart(size, "0")}`;
}

export function isLiteral(term: Term): boolean {
  return term.startsWith("#");
}

export function field(x: Term, offset: number, count: number): Term {
  return call(`(_ extract ${offset + count - 1} ${offset})`, x);
}

export function isSet(x: Term, bit: number): Term {
  return equal(field(x, bit, 1), "#b1");
}

export function isZero(x: Term, size: number): Term {
  return equal(x, word(0, size));
}

/** A condition as a word that is zero or `truth`. */
export function flag(condition: Term, size: number, truth: ConstValue = 1): Term {
  return ite(condition, word(truth, size), word(0, size));
}

export function resize(x: Term, from: number, to: number, signed = false): Term {
  if (to === from) return x;
  return to < from ? field(x, 0, to) : call(`(_ ${signed ? "sign" : "zero"}_extend ${to - from})`, x);
}

/** Joins words, the first lowest. */
export function join(parts: readonly Term[]): Term {
  return parts.length > 1 ? call("concat", ...parts.toReversed()) : parts[0];
}

/** Makes words for one query. */
export class Words {
  /** The sign and the other bits of the floats that were put together from those. */
  readonly floatParts = new Map<Term, readonly [sign: Term, rest: Term]>();

  /** With `hidesCostly`, the circuits of multipliers, dividers and float units are left out. */
  constructor(
    readonly query: Query,
    readonly hidesCostly: boolean,
  ) {}

  share(term: Term): Term {
    return this.query.share(term);
  }

  /** A function of words of one size, of which the solver knows only that equal operands give equal results. */
  unknown(name: string, size: number, operands: readonly Term[]): Term {
    this.query.isLoose = true;
    const sorts = operands.map(() => wordSort(size));
    const declared = this.query.declare(`${name}_${size}`, wordSort(size), sorts);
    return this.share(call(declared, ...operands));
  }

  /** `exact`, or if costly circuits are hidden, an unknown function. What holds for every function holds for this one. */
  costly(name: string, size: number, operands: readonly Term[], exact: Term): Term {
    return this.hidesCostly ? this.unknown(name, size, operands) : this.share(exact);
  }
}
