// Finds what the traces of one invocation in two versions have in common. A trace sees through variables, calls, loops and
// copies, so what is left without a twin is the arithmetic that was really changed.
import type { ConstValue } from "@nir/core";
import { mix, mixText } from "../../inputs/seeded.js";
import { Circuit } from "../steer/circuit.js";
import { type Operation, type Term, varies } from "../steer/terms.js";
import type { Sink, Trace } from "../steer/tracer.js";

function hashBits(bits: ConstValue): number {
  return typeof bits === "bigint" ? mix(Number(bits >> 32n), Number(bits & 0xffffffffn)) : mix(1, bits);
}

/** Hashes of the terms of one trace, which are equal for terms that are computed in the same way from the same inputs. */
class Shapes {
  readonly operations: readonly Operation[];
  readonly all = new Set<number>();
  /** Of each operation by itself, with its constants. */
  readonly heads = new Set<number>();
  private readonly hashes = new Map<Operation, number>();
  private readonly supports = new Map<Operation, number>();

  constructor(sinks: readonly Sink[]) {
    this.operations = new Circuit([[sinks.map(({ term }) => term), Infinity]]).ranked;
    for (const operation of this.operations) {
      const hash = this.combine(operation, (term) => this.of(term));
      this.hashes.set(operation, hash);
      this.all.add(hash);
      this.heads.add(this.headOf(operation));
      let support = 0;
      for (const terms of operation.srcs) for (const term of terms) support |= this.supportOf(term);
      this.supports.set(operation, support);
    }
  }

  of(term: Term): number {
    const { dial, operation, bits } = term;
    if (operation) return mix(this.hashes.get(operation)!, operation.results.indexOf(term));
    return dial ? mixText(hashBits(bits), dial.id) : hashBits(bits);
  }

  hashOf(operation: Operation): number {
    return this.hashes.get(operation)!;
  }

  headOf(operation: Operation): number {
    return this.combine(operation, (term) => (varies(term) ? 0 : hashBits(term.bits)));
  }

  /** A bit for each dial that a term depends on. Dials share bits. */
  supportOf({ dial, operation }: Term): number {
    return operation ? this.supports.get(operation)! : dial ? 1 << (mixText(0, dial.id) >>> 27) : 0;
  }

  private combine({ formula, srcs }: Operation, hashOf: (term: Term) => number): number {
    const hashes = srcs.map((terms) => terms.reduce((hash, term) => mix(hash, hashOf(term)), 0));
    if (formula.info.commutative && hashes[0] > hashes[1]) [hashes[0], hashes[1]] = [hashes[1], hashes[0]];
    return hashes.reduce((hash, it) => mix(hash, it), mixText(formula.resultKind.bitSize, formula.info.name));
  }
}

/** Sinks without twins that were equal in the traces, and so probably stand for each other. Either side may have none. */
export type Match = readonly [first: Sink[], second: Sink[]];

/** An operation without a twin: one at which the versions start to differ, or of a kind that the other lacks. */
export interface Novelty {
  readonly operation: Operation;
  readonly side: number;
}

export function isCondition({ role }: Sink): boolean {
  return role === "branch" || role === "select";
}

export function withoutTwins(traces: readonly Trace[]): { matches: Match[]; novelties: Novelty[] } {
  const shapes = traces.map(({ sinks }) => new Shapes(sinks));
  const placeOf = (sink: Sink): string => (isCondition(sink) ? "condition" : `${sink.role} ${sink.name}`);
  const keys = traces.map(({ sinks }, side) => sinks.map((sink) => `${placeOf(sink)} ${shapes[side].of(sink.term)}`));
  const matches = new Map<string, Match>();
  for (const [side, { sinks }] of traces.entries()) {
    const seen = new Set(keys[1 - side]);
    for (const [i, sink] of sinks.entries()) {
      if (seen.has(keys[side][i])) continue;
      seen.add(keys[side][i]);
      // A pass may invert a condition, and round a float in another way.
      const isByValue = sink.role !== "output" && sink.kind.base !== "float";
      const mark = isCondition(sink) ? shapes[side].supportOf(sink.term) : isByValue && sink.term.bits;
      const key = `${placeOf(sink)} ${mark}`;
      if (!matches.has(key)) matches.set(key, [[], []]);
      matches.get(key)![side].push(sink);
    }
  }
  const novelties = shapes.flatMap((own, side) => {
    const other = shapes[1 - side];
    const isLonely = (operation: Operation | undefined): boolean =>
      !!operation && !other.all.has(own.hashOf(operation));
    const isFirst = ({ srcs }: Operation): boolean => !srcs.some((terms) => terms.some((it) => isLonely(it.operation)));
    return own.operations
      .filter(
        (it) => it.formula.info.name !== "mov" && isLonely(it) && (isFirst(it) || !other.heads.has(own.headOf(it))),
      )
      .map((operation) => ({ operation, side }));
  });
  const matters = ([first, second]: Match): boolean =>
    [...first, ...second].some(
      ({ term, role }) => varies(term) && (role === "branch" || (first.length && second.length)),
    );
  return { matches: [...matches.values()].filter(matters), novelties };
}
