// The arithmetic of one invocation in both versions, which tells far more cheaply than a trial what other inputs would do.
// It knows nothing of other paths, lanes or texels, so what it says is only a lead.
import type { ConstValue, Shader } from "@nir/core";
import { decode, encode, type Kind } from "../../memory/kinds.js";
import { Circuit } from "../steer/circuit.js";
import type { Dial, Settings } from "../steer/dials.js";
import type { Formula, Term } from "../steer/terms.js";
import { varies } from "../steer/terms.js";
import type { Sink, Trace } from "../steer/tracer.js";
import { distanceOf } from "../tolerance.js";
import { isCondition, type Match, type Novelty, withoutTwins } from "./twins.js";

/** How many of the operations behind the sinks that differ, and then behind the indices and branches too, may change. */
const MATCH_OPERATIONS = 1500;
const ALL_OPERATIONS = 2500;
/** A seeded image is at least this wide and high, and the lanes of a run mostly lie within this many texels. */
const SEEDED_EXTENT = 32;
const NEARBY = 32;

/** What suggests that the versions part: sinks that no longer agree, or an opcode of the second that is undefined. */
export type Lead = Match | Formula;

/** A state to go back to. */
export interface Mark {
  readonly lengths: readonly number[];
  readonly moves: number;
}

export interface Judging {
  /** The first version, whose float controls count. */
  readonly shader: Shader;
  readonly exact: boolean;
}

/** The kind that an input really has. */
export function naturalKind({ declared, kind }: Dial): Kind {
  return declared ?? kind;
}

export class Model {
  readonly matches: readonly Match[];
  readonly novelties: readonly Novelty[];
  readonly circuits: readonly Circuit[];
  /** All that the first version, or else the second, read. */
  readonly dials = new Map<string, Dial>();
  /** The changes so far, in order. */
  readonly moves: (readonly [dial: Dial, bits: ConstValue])[] = [];
  private readonly branches: readonly (readonly Sink[])[];
  private readonly indices: readonly Sink[];
  private readonly coordinates: readonly Sink[];
  private readonly traced = new Map<Term, ConstValue>();
  /** The opcode at which the second version last became undefined, and after how many moves. */
  private failure: { formula: Formula; moves: number } | undefined = undefined;
  private readonly retired = new Set<Lead>();

  constructor(
    readonly traces: readonly Trace[],
    private readonly judging: Judging,
  ) {
    ({ matches: this.matches, novelties: this.novelties } = withoutTwins(traces));
    const varying = traces.map(({ sinks }) => sinks.filter(({ term }) => varies(term)));
    this.branches = varying.map((sinks) => sinks.filter(({ role }) => role === "branch"));
    this.indices = varying[0].filter(({ role }) => role === "index");
    this.coordinates = varying[0].filter(({ extent }) => extent);
    const termsOf = (sinks: readonly Sink[]): Term[] => sinks.map(({ term }) => term);
    this.circuits = [0, 1].map(
      (side) =>
        new Circuit([
          [termsOf(this.matches.flatMap((match) => match[side])), MATCH_OPERATIONS],
          [termsOf([...this.branches[side], ...(side ? [] : [...this.indices, ...this.coordinates])]), ALL_OPERATIONS],
        ]),
    );
    for (const { sinks, inputs } of traces) {
      for (const { term } of sinks) this.traced.set(term, term.bits);
      const read = [
        ...inputs.values(),
        ...this.circuits.flatMap((it) => [...it.inputs.values()].map(([term]) => term)),
      ];
      for (const { dial } of read)
        if (!this.dials.has(dial!.id) && naturalKind(dial!).bitSize === dial!.kind.bitSize)
          this.dials.set(dial!.id, dial!);
    }
  }

  get work(): number {
    return this.circuits[0].work + this.circuits[1].work;
  }

  mark(): Mark {
    return { lengths: this.circuits.map(({ journal }) => journal.length), moves: this.moves.length };
  }

  /** By default, to the values in the traces. Other users of the traces need that. */
  rollBack({ lengths, moves }: Mark = { lengths: [0, 0], moves: 0 }): void {
    for (const [side, circuit] of this.circuits.entries()) circuit.rollBack(lengths[side]);
    this.moves.length = moves;
    if (this.failure && this.failure.moves > moves) this.failure = undefined;
  }

  /** Returns whether the first version stays defined. If not, the caller must roll back. */
  assign(dial: Dial, wanted: ConstValue): boolean {
    const { id, kind, settle } = dial;
    const number = Number(decode(kind, wanted));
    if (settle && Number.isNaN(number)) return false;
    const bits = settle ? encode(kind, settle(number)) : wanted;
    this.moves.push([dial, bits]);
    if (this.circuits[0].assign(id, kind.bitSize, bits)) return false;
    const { formula } = this.circuits[1].assign(id, kind.bitSize, bits) ?? {};
    if (formula) this.failure ??= { formula, moves: this.moves.length };
    return !formula || !this.retired.has(formula);
  }

  settings(): Settings {
    return new Map(this.moves.map(([dial, bits]) => [dial.id, { dial, value: decode(dial.kind, bits) }]));
  }

  /** Sizes for images, so that they hold the texels that have moved far, and those of the lanes nearby. */
  extents(): Settings {
    const sizes = new Map<string, { dial: Dial; value: number }>();
    for (const sink of this.coordinates) {
      const dial = sink.extent!;
      const at = Number(decode(sink.kind, sink.term.bits));
      const value = dial.settle!(at + NEARBY);
      if (this.hasMoved(sink) && at >= SEEDED_EXTENT && at < value && value > (sizes.get(dial.id)?.value ?? 0))
        sizes.set(dial.id, { dial, value });
    }
    return sizes;
  }

  /** Whether the first version would stay within its arrays, and leave its loops no later than it did. */
  isSafe(elements: number): boolean {
    const isInside = ({ term, kind, length }: Sink): boolean => {
      const index = Number(decode(kind, term.bits));
      return index >= 0 && index < (length || elements);
    };
    return (
      this.indices.every((sink) => !this.hasMoved(sink) || isInside(sink)) &&
      !this.branches[0].some((sink) => sink.isExit && this.hasMoved(sink))
    );
  }

  /** The elements that run-time arrays need. */
  elements(): number {
    const needed = this.indices.map(({ term, kind, length }) => (length ? 0 : Number(decode(kind, term.bits)) + 1));
    return Math.max(0, ...needed);
  }

  /** Whether inputs end a loop of the first version, and none of the second. */
  hasLoneLoop(): boolean {
    const [first, second] = this.branches.map((sinks) => sinks.some(({ isExit }) => isExit));
    return first && !second;
  }

  keepsPath(): boolean {
    return !this.branches.some((sinks) => sinks.some((sink) => this.hasMoved(sink)));
  }

  /** Off the traced path, only the conditions mean anything. */
  lead(): Lead | undefined {
    const isOnPath = this.keepsPath();
    if (this.failure) return isOnPath ? this.failure.formula : undefined;
    return this.matches.find((match) => {
      if (this.retired.has(match)) return false;
      if (isCondition(match[0][0] ?? match[1][0])) {
        const [first, second] = match.map((sinks) => sinks.some((sink) => this.hasMoved(sink)));
        return first !== second;
      }
      return isOnPath && this.disagrees(match);
    });
  }

  /** Stops following what has misled. */
  retire(lead: Lead): void {
    this.retired.add(lead);
  }

  private hasMoved({ term }: Sink): boolean {
    return term.bits !== this.traced.get(term);
  }

  /** Whether a sink that has moved is unlike all those of the other version. */
  private disagrees([first, second]: Match): boolean {
    const isAlone = (others: readonly Sink[], side: number) => (sink: Sink) =>
      this.hasMoved(sink) && !others.some((other) => (side ? this.agree(other, sink) : this.agree(sink, other)));
    return first.some(isAlone(second, 0)) || second.some(isAlone(first, 1));
  }

  private agree({ term, kind }: Sink, other: Sink): boolean {
    if (term.bits === other.term.bits || kind.bitSize !== other.kind.bitSize) return true;
    const { shader, exact } = this.judging;
    const own = other.kind.base === "float" ? other.kind : kind;
    return distanceOf(term.bits, other.term.bits, own, shader, exact).size !== "large";
  }
}
