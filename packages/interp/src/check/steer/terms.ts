// How the values of one lane came from the inputs: a graph that can be evaluated again, without the interpreter.
import { type AluInfo, aluEvaluator, type BaseType, type BitSize, type ConstValue } from "@nir/core";
import { decode, type Kind, kindOf } from "../../memory/kinds.js";
import type { Dial } from "./dials.js";

/** One component of a value. With neither a dial nor an operation, no input is known to change it. */
export interface Term {
  bits: ConstValue;
  readonly dial?: Dial;
  readonly operation?: Operation;
}

/** An opcode at one size. */
export interface Formula {
  readonly info: AluInfo;
  readonly kinds: readonly Kind[];
  readonly resultKind: Kind;
  evaluate(srcs: ConstValue[][], count: number): readonly (ConstValue | undefined)[];
}

/** One execution of an ALU instruction; of one component of it, if the opcode works on each by itself. */
export interface Operation {
  readonly formula: Formula;
  readonly srcs: readonly (readonly Term[])[];
  readonly results: readonly Term[];
  /** Greater than that of every operation that feeds it. */
  readonly rank: number;
}

/** A wish that two values be in one of some orders. */
export interface Demand {
  readonly a: Term;
  readonly b: Term;
  readonly kind: Kind;
  readonly orders: number;
}

export function formulaOf(info: AluInfo, sizes: readonly BitSize[], bitSize: BitSize): Formula {
  const kindFor = (type: BaseType | "any", size: BitSize): Kind => kindOf(type === "any" ? "uint" : type, size);
  return {
    info,
    kinds: sizes.map((size, i) => kindFor(info.inputs[i].type, size)),
    resultKind: kindFor(info.output.type, bitSize),
    evaluate: aluEvaluator(info.name, sizes[info.inputs.findIndex((input) => !input.bitSize)] ?? bitSize),
  };
}

export function varies(term: Term): boolean {
  return term.dial !== undefined || term.operation !== undefined;
}

export function numberIn(term: Term, kind: Kind): number {
  return Number(decode(kind, term.bits));
}

export function bitsOf(srcs: Operation["srcs"]): ConstValue[][] {
  return srcs.map((terms) => terms.map((term) => term.bits));
}

/** The terms for the results of a formula. They are plain constants if all of its sources are. */
export function apply(formula: Formula, srcs: Operation["srcs"], values: readonly ConstValue[]): Term[] {
  let rank = -1;
  for (const terms of srcs)
    for (const term of terms) if (varies(term)) rank = Math.max(rank, term.operation?.rank ?? 0);
  if (rank < 0) return values.map((bits) => ({ bits }));
  const results: Term[] = [];
  const operation = { formula, srcs, results, rank: rank + 1 };
  for (const bits of values) results.push({ bits, operation });
  return results;
}
