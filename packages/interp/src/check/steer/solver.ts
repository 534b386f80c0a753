// Looks for inputs that meet a demand and keep the branches that led to it, by local search on the terms of a trace.
// What it finds is only a guess, since the terms know nothing of other paths or addresses; a trial shows whether it holds.
import type { ConstValue } from "@nir/core";
import { decode, encode, isInteger, kindOf } from "../../memory/kinds.js";
import { ANY_ORDER, EQUAL, GREATER, holdsFor, LESS, orderOf } from "../coverage/thresholds.js";
import { approach } from "./approach.js";
import { Circuit } from "./circuit.js";
import type { Settings } from "./dials.js";
import type { Dice } from "./dice.js";
import { invert } from "./invert.js";
import { type Demand, numberIn, type Operation, type Term, varies } from "./terms.js";

/** How many of the operations behind the goal, and then behind the path too, may change. */
const GOAL_OPERATIONS = 250;
const ALL_OPERATIONS = 400;
/** How far `&&`, `||` and `!` are looked through. */
const LOGIC_DEPTH = 6;
/** The search ends after this many moves in a row that gain nothing, or this many in all. */
const PATIENCE = 14;
const MAX_MOVES = 60;
/** How many comparisons, and how many inputs of each, are searched by distance. */
const MAX_APPROACHES = 2;
/** Floats beyond this mostly overflow further on, where nothing can be compared. */
const MAX_FLOAT = 1e9;

/** How far a demand is from being met, and the comparisons of which one must change for that. */
interface Shortfall {
  readonly distance: number;
  readonly unmet: readonly Demand[];
}

const MET: Shortfall = { distance: 0, unmet: [] };

export function truth(a: Term, wanted: boolean): Demand {
  return { a, b: { bits: 0 }, kind: kindOf("bool", 1), orders: wanted ? GREATER : EQUAL };
}

/** The demands behind a boolean, and whether all of them must be met or only one. */
function partsOf({ formula, srcs }: Operation, wanted: boolean): [parts: Demand[], needsAll: boolean] | undefined {
  const op = formula.info.name;
  const holds = holdsFor({ op });
  if (holds) {
    const orders = wanted ? holds : ANY_ORDER ^ holds;
    return [srcs[0].map((a, c) => ({ a, b: srcs[1][c], kind: formula.kinds[0], orders })), orders === EQUAL];
  }
  if (op === "inot") return [[truth(srcs[0][0], !wanted)], true];
  const isAnd = op === "iand" || formula.info.family === "ball";
  if (!isAnd && op !== "ior" && formula.info.family !== "bany") return undefined;
  return [srcs.flat().map((term) => truth(term, wanted)), isAnd === wanted];
}

function shortfall(demand: Demand, depth = LOGIC_DEPTH): Shortfall {
  const { a, b, kind, orders } = demand;
  if (orderOf(decode(kind, a.bits), decode(kind, b.bits)) & orders) return MET;
  if (!varies(a) && !varies(b)) return { distance: 4, unmet: [] };
  const [parts, needsAll] = (kind.bitSize === 1 && depth && a.operation && partsOf(a.operation, !a.bits)) || [];
  const each = parts?.map((part) => shortfall(part, depth - 1)) ?? [];
  const distances = each.map(({ distance }) => distance);
  const distance = needsAll ? distances.reduce((sum, it) => sum + it, 0) : Math.min(...distances);
  if (each.length && distance) return { distance, unmet: each.flatMap(({ unmet }) => unmet) };
  // Halving the gap always gains as much, so that floats can be made equal.
  const gap = Math.abs(numberIn(a, kind) - numberIn(b, kind));
  return { distance: 1 + (Number.isFinite(gap) ? (Math.log2(gap + 2 ** -64) + 64) / 256 : 1), unmet: [demand] };
}

export class Solver {
  private readonly circuit: Circuit;

  /** `constants` are values worth trying for their own sake. */
  constructor(
    private readonly goal: Demand,
    private readonly path: readonly Demand[],
    private readonly dice: Dice,
    private readonly constants: readonly number[],
  ) {
    this.circuit = new Circuit([
      [[goal.a, goal.b], GOAL_OPERATIONS],
      [path.flatMap(({ a, b }) => [a, b]), ALL_OPERATIONS],
    ]);
  }

  /** How many operations have been evaluated. */
  get work(): number {
    return this.circuit.work;
  }

  /** The dials that the goal or the path depend on. */
  get dials(): Term[] {
    return [...this.circuit.inputs.values()].map(([term]) => term);
  }

  /** Gives the settings that differ from the trace's, if they meet the goal. The trace is left as it was. With
   * `persists`, integers that could not be worked out are searched for by the distance between the operands. */
  solve(persists: boolean): Settings | undefined {
    const { circuit } = this;
    let score = this.score();
    for (let move = 0, idle = 0; score && move < MAX_MOVES && idle < PATIENCE; move++) {
      const { unmet } = [this.goal, ...this.path].map((it) => shortfall(it)).find((it) => it.distance) ?? MET;
      if (!unmet.length) break;
      const mark = circuit.journal.length;
      const next = this.move(this.dice.pick(unmet)) ? this.score() : Infinity;
      idle = next < score ? 0 : idle + 1;
      // A move that changes nothing here may lead off a plateau.
      if (next <= score) score = next;
      else circuit.rollBack(mark);
    }
    if (persists) for (const demand of shortfall(this.goal).unmet.slice(0, MAX_APPROACHES)) this.closeIn(demand);
    const changed = circuit.journal.flatMap(([{ dial, bits }]) =>
      dial ? [{ dial, value: decode(dial.kind, bits) }] : [],
    );
    const isMet = this.isNearlyMet();
    circuit.rollBack(0);
    return isMet && changed.length ? new Map(changed.map((setting) => [setting.dial.id, setting])) : undefined;
  }

  /** Floats that cannot be made equal still test an edge from close by. */
  private isNearlyMet(): boolean {
    const { a, b, kind, orders } = this.goal;
    if (!shortfall(this.goal).distance) return true;
    const [x, y] = [numberIn(a, kind), numberIn(b, kind)];
    return kind.base === "float" && orders === EQUAL && Math.abs(x - y) <= 1e-3 * Math.max(Math.abs(y), 1e-3);
  }

  /** Tries each of a few inputs by itself, and keeps a value that brings the goal nearer. */
  private closeIn(demand: Demand): void {
    const { a, b, kind, orders } = demand;
    const { distance } = shortfall(this.goal);
    if (kind.base === "float" || kind.bitSize === 1 || !distance) return;
    const inputs = [...new Circuit([[[a, b], GOAL_OPERATIONS]]).inputs.values()].map(([term]) => term);
    const aim = orders & EQUAL ? 0n : orders & GREATER ? 1n : -1n;
    for (const input of inputs.filter(({ dial }) => isInteger(dial!.kind)).slice(0, MAX_APPROACHES)) {
      const own = input.dial!.kind;
      const mark = this.circuit.journal.length;
      const gapAt = (value: bigint): bigint | undefined => {
        const isDefined = this.assign(input, encode(own, value));
        const gap = BigInt(decode(kind, a.bits)) - BigInt(decode(kind, b.bits)) - aim;
        this.circuit.rollBack(mark);
        return isDefined ? gap : undefined;
      };
      const value = approach(gapAt, own.bitSize, (gap) => (orderOf(gap + aim, 0n) & orders) !== 0);
      if (value !== undefined && this.assign(input, encode(own, value)) && shortfall(this.goal).distance < distance)
        return;
      this.circuit.rollBack(mark);
    }
  }

  /** The goal comes first: no number of decisions on the path outweighs it. */
  private score(): number {
    const onPath = this.path.reduce((sum, demand) => sum + shortfall(demand).distance, 0);
    return 4 * (this.path.length + 1) * shortfall(this.goal).distance + onPath;
  }

  /** Changes one input for the sake of one comparison. Returns whether every value is still defined. */
  private move(demand: Demand): boolean {
    const { dice } = this;
    const { a, b, kind, orders } = demand;
    const isFirst = varies(a) && (!varies(b) || dice.below(2) === 0);
    const [own, other] = isFirst ? [a, b] : [b, a];
    const order = dice.pick([LESS, EQUAL, GREATER].filter((it) => it & orders));
    const sign = order === EQUAL ? 0 : (order === GREATER) === isFirst ? 1 : -1;
    const limit = decode(kind, other.bits);
    const margin = (Math.abs(Number(limit)) || 1) * dice.pick([1 / 4, 1 / 16, 1 / 256]);
    const aim = encode(kind, kind.base === "float" ? Number(limit) + sign * margin : BigInt(limit) + BigInt(sign));
    const change = invert(own, aim, dice, (operation) => this.circuit.operations.has(operation));
    if (!change) return false;
    const [input, bits] = change;
    const way = input === own ? 0 : dice.below(8);
    if (way === 1) return this.assign(input, encode(input.dial!.kind, dice.pick(this.constants)));
    const gap = (): number => numberIn(own, kind) - numberIn(other, kind) - sign * margin;
    const [from, gapFrom] = [numberIn(input, input.dial!.kind), gap()];
    if (!this.assign(input, bits)) return false;
    if (way < 5 || kind.base !== "float" || !shortfall(demand).distance) return true;
    // An input that counts along several paths overshoots or falls short, which a secant step puts right.
    const to = numberIn(input, input.dial!.kind);
    const root = to - (gap() * (to - from)) / (gap() - gapFrom);
    return Number.isFinite(root) && this.assign(input, encode(input.dial!.kind, root));
  }

  private assign({ dial }: Term, bits: ConstValue): boolean {
    const { id, kind, settle } = dial!;
    const wanted = decode(kind, bits);
    if (kind.base === "float" && !(Math.abs(Number(wanted)) <= MAX_FLOAT)) return false;
    return !this.circuit.assign(id, kind.bitSize, settle ? encode(kind, settle(Number(wanted))) : bits);
  }
}
