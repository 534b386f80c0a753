import { type AluOp, aluInfo, floatToBits, intToBits } from "@nir/core";
import { compileClaim, describeCounterexample, type Values } from "./fold.js";
import type { Claim } from "./program.js";
import { definedName, encodeClaim, type MakeTheory, NoMeaning, type Query, valueName } from "./query.js";
import type { Solve } from "./solver.js";
import { enumerate, isTiny } from "./testing.js";
import { BitTheory } from "./theories/bits.js";
import { IntegerTheory } from "./theories/integers.js";
import { RealTheory } from "./theories/reals.js";

export type Verdict =
  | { readonly kind: "proved" }
  | { readonly kind: "refuted"; readonly counterexample: string }
  | { readonly kind: "undecided"; readonly reason: string };

export const THEORIES = {
  outline: (query) => new BitTheory(query, true),
  bits: (query) => new BitTheory(query, false),
  integers: (query) => new IntegerTheory(query),
  reals: (query) => new RealTheory(query),
} as const satisfies Record<string, MakeTheory>;

/** Each theory gets a short try before any gets a long one. */
const EFFORTS = [300_000, 6_000_000];

function hasFloats({ program }: Claim): boolean {
  return program.steps.some(({ op }) => aluInfo(op).output.type === "float");
}

/** Opcodes whose circuits are large. */
const LONG_ARITHMETIC: readonly AluOp[] = ["umul_high", "imul_high", "udiv", "idiv", "umod", "irem", "imod"];

function theoriesFor(claim: Claim): MakeTheory[] {
  if (claim.grade === "reals") return [THEORIES.reals];
  const divides = claim.program.steps.some(({ op }) => LONG_ARITHMETIC.includes(op));
  if (hasFloats(claim)) return [THEORIES.outline, THEORIES.bits];
  return divides ? [THEORIES.integers, THEORIES.bits] : [THEORIES.bits, THEORIES.outline, THEORIES.integers];
}

function inputsOf({ program, grade }: Claim, model: ReadonlyMap<string, string>): Values {
  const values: Values = [];
  for (const { slot } of program.inputs) {
    const size = program.sizes[slot];
    const text = model.get(valueName(slot)) ?? "0";
    if (model.get(definedName(slot)) === "false") continue;
    if (grade !== "reals") values[slot] = intToBits(BigInt(text), size);
    else values[slot] = size === 1 ? Number(text === "true") : floatToBits(Number(text), size);
  }
  return values;
}

/** A model counts as a counterexample only if the folder agrees, since some theories leave functions partly unknown. */
export async function decide(claim: Claim, solve: Solve): Promise<Verdict> {
  if (isTiny(claim)) {
    // Trying every input is a proof too, and quicker than asking.
    const counterexample = enumerate(claim);
    return counterexample ? { kind: "refuted", counterexample } : { kind: "proved" };
  }
  const queries = new Map<string, Query>();
  let reason = "the solver gave up";
  for (const theory of theoriesFor(claim)) {
    try {
      const query = encodeClaim(claim, theory);
      queries.set(query.toString(), query);
    } catch (error) {
      if (!(error instanceof NoMeaning)) throw error;
      if (theory !== THEORIES.integers) reason = `the solver has no meaning for ${error.message}`;
    }
  }
  for (const effort of EFFORTS) {
    for (const [script, { isLoose }] of queries) {
      const answer = await solve(script, effort);
      if (answer.kind === "none") return { kind: "proved" };
      if (answer.kind !== "model") continue;
      const values = inputsOf(claim, answer.values);
      if (compileClaim(claim)(values) || !isLoose)
        return { kind: "refuted", counterexample: describeCounterexample(claim, values) };
      queries.delete(script);
    }
  }
  return { kind: "undecided", reason };
}
