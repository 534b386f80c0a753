import type { BitSize, ConstValue } from "@nir/core";
import { bitsOf, type Operation, type Term } from "./terms.js";

/** The operations behind some terms, which are evaluated again as inputs change. The terms are changed in place. */
export class Circuit {
  /** How many operations have been evaluated. */
  work = 0;
  readonly operations = new Set<Operation>();
  /** The terms that each dial sets. */
  readonly inputs = new Map<string, Set<Term>>();
  /** Every change to a term, with its bits before. */
  readonly journal: [Term, ConstValue][] = [];
  /** Each after all that feed it. */
  readonly ranked: readonly Operation[];
  /** For each dial, the operations that it feeds, directly or not. */
  private readonly cones = new Map<string, readonly Operation[]>();

  /** Each group of terms adds the nearest operations behind it, until the circuit has `limit` of them. */
  constructor(groups: readonly (readonly [terms: readonly Term[], limit: number])[]) {
    for (const [terms, limit] of groups) {
      const queue = [...terms];
      for (const term of queue) {
        const { dial, operation } = term;
        if (dial) this.inputs.set(dial.id, (this.inputs.get(dial.id) ?? new Set<Term>()).add(term));
        if (!operation || this.operations.has(operation) || this.operations.size >= limit) continue;
        this.operations.add(operation);
        for (const srcs of operation.srcs) queue.push(...srcs);
      }
    }
    this.ranked = [...this.operations].sort((a, b) => a.rank - b.rank);
  }

  /** Sets a dial. If a result becomes undefined, gives its operation and stops there, and the caller must roll back. */
  assign(id: string, bitSize: BitSize, bits: ConstValue): Operation | undefined {
    const changed = new Set<Term>();
    const change = (term: Term, to: ConstValue): void => {
      if (term.bits === to) return;
      this.journal.push([term, term.bits]);
      term.bits = to;
      changed.add(term);
    };
    for (const term of this.inputs.get(id) ?? []) if (term.dial!.kind.bitSize === bitSize) change(term, bits);
    this.work += this.ranked.length / 8;
    for (const operation of this.coneOf(id)) {
      const { formula, srcs, results } = operation;
      if (!readsAny(operation, changed)) continue;
      this.work++;
      const values = formula.evaluate(bitsOf(srcs), results.length);
      if (values.includes(undefined)) return operation;
      for (let c = 0; c < results.length; c++) change(results[c], values[c]!);
    }
    return undefined;
  }

  rollBack(length: number): void {
    while (this.journal.length > length) {
      const [term, bits] = this.journal.pop()!;
      term.bits = bits;
    }
  }

  private coneOf(id: string): readonly Operation[] {
    let cone = this.cones.get(id);
    if (!cone) {
      const fed = new Set(this.inputs.get(id));
      cone = this.ranked.filter((operation) => {
        if (!readsAny(operation, fed)) return false;
        for (const term of operation.results) fed.add(term);
        return true;
      });
      this.cones.set(id, cone);
    }
    return cone;
  }
}

function readsAny({ srcs }: Operation, terms: ReadonlySet<Term>): boolean {
  for (const own of srcs) for (const term of own) if (terms.has(term)) return true;
  return false;
}
