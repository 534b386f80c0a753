// A claim as SMT-LIB text, which has a model exactly if the claim has a counterexample.
import type { BitSize, ConstValue } from "@nir/core";
import type { Claim, Grade, Program, Slot, Step } from "./program.js";

/** The text of an SMT-LIB term. */
export type Term = string;

export function call(name: string, ...operands: readonly (Term | bigint | number)[]): Term {
  return `(${name} ${operands.join(" ")})`;
}

export function all(...terms: readonly Term[]): Term {
  const open = [...new Set(terms)].filter((term) => term !== "true");
  return open.length > 1 ? call("and", ...open) : (open[0] ?? "true");
}

export function any(...terms: readonly Term[]): Term {
  return terms.length > 1 ? call("or", ...terms) : (terms[0] ?? "false");
}

export function not(term: Term): Term {
  return call("not", term);
}

export function equal(a: Term | bigint | number, b: Term | bigint | number): Term {
  return call("=", a, b);
}

export function ite(condition: Term, a: Term | bigint | number, b: Term | bigint | number): Term {
  return call("ite", condition, a, b);
}

/** The declarations and facts of one query. */
export class Query {
  /** Some function is known only in part, so a model need not be a counterexample. */
  isLoose = false;
  private readonly declarations = new Set<string>();
  private readonly names = new Map<Term, Term>();
  private readonly facts: Term[] = [];

  declare(name: string, sort: string, parameters: readonly string[] = []): Term {
    this.declarations.add(`(declare-fun ${name} (${parameters.join(" ")}) ${sort})`);
    return name;
  }

  /** A short name for a term, so that using it many times does not repeat its text. */
  share(term: Term): Term {
    if (!term.startsWith("(")) return term;
    const name = this.names.get(term) ?? `t${this.names.size}`;
    this.names.set(term, name);
    return name;
  }

  assert(fact: Term): void {
    this.facts.push(fact);
  }

  /** Names are bound by `let`. With `define-fun`, z3 takes exponential time to read a long chain of them. */
  toString(): string {
    const bindings = [...this.names].map(([term, name]) => `(let ((${name} ${term}))`);
    return [...this.declarations, "(assert", ...bindings, all(...this.facts), ")".repeat(bindings.length + 1)].join(
      "\n",
    );
  }
}

/** Thrown where a theory cannot express an operation, so that the next theory is tried. */
export class NoMeaning extends Error {}

export interface Meaning<V> {
  readonly values: readonly V[];
  /** Where SPIR-V defines no result for defined operands. */
  readonly undefinedWhen?: Term;
}

/** A way to say in the solver's terms what opcodes compute. */
export interface Theory<V> {
  /** Declares an input as a constant of this name. */
  input(name: string, size: BitSize): V;
  constant(bits: ConstValue, size: BitSize): V;
  apply(step: Step, operands: readonly (readonly V[])[]): Meaning<V>;
  /** Whether every bit of a value is set, or with `set` false, clear. */
  isAll(value: V, set: boolean): Term;
  alike(a: V, b: V, grade: Grade): Term;
}

export type MakeTheory = (query: Query) => Theory<unknown>;

export interface Encoded<V> {
  readonly values: readonly V[];
  readonly defined: readonly Term[];
}

export function valueName(slot: Slot): string {
  return `x${slot}`;
}

export function definedName(slot: Slot): string {
  return `defined${slot}`;
}

/** Undefined values spread as in the interpreter: not from an arm that is not chosen, nor past a deciding `and` or `or`. */
function operandsDefined<V>(theory: Theory<V>, { op, operands }: Step, { values, defined }: Encoded<V>): Term {
  const [[a], [b] = [], [c] = []] = operands;
  const every = all(...operands.flat().map((slot) => defined[slot]));
  if (every === "true") return every;
  if (op === "bcsel" || op === "b32csel")
    return all(defined[a], ite(theory.isAll(values[a], false), defined[c], defined[b]));
  if (op !== "iand" && op !== "ior") return every;
  return any(every, ...[a, b].map((slot) => all(defined[slot], theory.isAll(values[slot], op === "ior"))));
}

export function encodeProgram<V>(query: Query, theory: Theory<V>, program: Program): Encoded<V> {
  const values: V[] = [];
  const defined: Term[] = program.sizes.map(() => "true");
  for (const { slot, mayBeUndefined } of program.inputs) {
    values[slot] = theory.input(valueName(slot), program.sizes[slot]);
    if (mayBeUndefined) defined[slot] = query.declare(definedName(slot), "Bool");
  }
  for (const [slot, bits] of program.constants) values[slot] = theory.constant(bits, program.sizes[slot]);
  for (const step of program.steps) {
    const meaning = theory.apply(
      step,
      step.operands.map((slots) => slots.map((slot) => values[slot])),
    );
    const own = meaning.undefinedWhen ? not(meaning.undefinedWhen) : "true";
    const isDefined = query.share(all(operandsDefined(theory, step, { values, defined }), own));
    step.results.forEach((slot, i) => {
      values[slot] = meaning.values[i];
      defined[slot] = isDefined;
    });
  }
  return { values, defined };
}

/** Throws `NoMeaning` if the theory cannot express the claim. */
export function encodeClaim(claim: Claim, makeTheory: MakeTheory): Query {
  const { program, before, after, grade, conditions = [], given = [] } = claim;
  const query = new Query();
  const theory = makeTheory(query);
  const { values, defined } = encodeProgram(query, theory, program);
  for (const slot of [...conditions, ...given]) query.assert(defined[slot]);
  for (const slot of conditions) query.assert(theory.isAll(values[slot], true));
  const faults = before.map((slot, i) =>
    all(defined[slot], not(all(defined[after[i]], theory.alike(values[slot], values[after[i]], grade)))),
  );
  query.assert(any(...faults));
  return query;
}
