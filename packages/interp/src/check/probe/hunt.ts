// Searches a model for inputs on which the two versions part. It aims at the operations that have no twin: at each side and
// the edge of their comparisons, and at operands and inputs from their whole range.
import type { ConstValue } from "@nir/core";
import { decode, encode, isInteger, type Kind } from "../../memory/kinds.js";
import { EQUAL, GREATER, LESS, orderOf, pairsOf } from "../coverage/thresholds.js";
import { Circuit } from "../steer/circuit.js";
import { type Dial, MAX_ELEMENTS } from "../steer/dials.js";
import { invert } from "../steer/invert.js";
import type { Lab } from "../steer/lab.js";
import { truth } from "../steer/solver.js";
import { type Demand, type Operation, varies } from "../steer/terms.js";
import { type Lead, type Model, naturalKind } from "./model.js";
import { maxExponent, specialBits, wideBits } from "./values.js";

/** How many moves are made for each novelty, and in all. Floats that differ at all mostly differ everywhere. */
const INTEGER_MOVES = 160;
const FLOAT_MOVES = 40;
const MAX_MOVES = 1200;
/** How many moves build on one another before the search starts again from the trace. */
const WALK = 6;
const MAX_GOALS = 24;
/** How many of the operations behind a novelty are looked through for the comparisons that feed it. */
const FEEDING_OPERATIONS = 6;

/** Which floats may be other than ordinary numbers. */
export interface Specials {
  allows(dial: Dial): boolean;
  readonly withDenormals: boolean;
}

/** The orders that an operation's comparisons do not have now. */
function goalsOf({ formula, srcs, results }: Operation): Demand[] {
  const goals = pairsOf({ op: formula.info.name }).flatMap(([src, limit, orders]) => {
    const kind = formula.kinds[src];
    const [a] = srcs[src];
    const b = typeof limit === "number" ? srcs[limit][0] : { bits: encode(kind, limit[0]) };
    const others = orders & ~orderOf(decode(kind, a.bits), decode(kind, b.bits));
    const isOpen = (varies(a) || varies(b)) && (kind.bitSize > 1 || typeof limit !== "number");
    return [EQUAL, LESS, GREATER].flatMap((order) => (isOpen && order & others ? { a, b, kind, orders: order } : []));
  });
  const isOfVectors = formula.resultKind.bitSize === 1 && srcs[0].length > 1;
  return isOfVectors ? [truth(results[0], !results[0].bits), ...goals] : goals;
}

export class Hunt {
  /** The dials behind the sinks that differ. */
  private readonly dials: readonly Dial[];

  constructor(
    private readonly lab: Lab,
    private readonly model: Model,
    private readonly specials: Specials,
  ) {
    const terms = model.matches.flat(2).map(({ term }) => term);
    this.dials = [...new Circuit([[terms, Infinity]]).inputs.keys()].flatMap((id) => model.dials.get(id) ?? []);
  }

  /** Yields after each move, with the model in that state: its lead, if it has one. */
  *leads(): Generator<Lead | undefined> {
    if (!this.dials.length) return;
    const { model } = this;
    const isOfIntegers = ({ kinds }: Operation["formula"]): boolean => kinds.some(isInteger);
    const moves = model.novelties.reduce(
      (sum, { operation }) => sum + (isOfIntegers(operation.formula) ? INTEGER_MOVES : FLOAT_MOVES),
      FLOAT_MOVES,
    );
    const goals = this.goals();
    const walks = Math.min(moves, MAX_MOVES) / WALK;
    for (let walk = 0; walk < Math.max(walks, 2 * goals.length); walk++) {
      model.rollBack();
      // Walks from a goal and from the trace take turns, since the work may run out at any time.
      const goal = walk % 2 ? undefined : goals[walk / 2];
      for (let step = 0; step < WALK; step++) {
        const mark = model.mark();
        const isSound = (goal && !step ? this.meet(...goal) : this.move()) && model.isSafe(MAX_ELEMENTS);
        const lead = isSound ? model.lead() : undefined;
        if (lead) {
          yield this.shrink(lead);
          break;
        }
        if (!isSound || !model.keepsPath()) model.rollBack(mark);
        yield undefined;
      }
    }
  }

  private goals(): [goal: Demand, side: number][] {
    const seen = new Set<Operation>();
    const goals: [Demand, number][] = [];
    const isLogic = ({ formula }: Operation): boolean => formula.resultKind.bitSize === 1;
    for (const { operation, side } of this.model.novelties) {
      const feeding = [...new Circuit([[operation.results, FEEDING_OPERATIONS]]).operations].filter(isLogic);
      for (const own of [operation, ...feeding]) {
        if (!seen.has(own)) for (const goal of goalsOf(own)) goals.push([goal, side]);
        seen.add(own);
      }
    }
    // Chance does not make integers equal, so those come first.
    const rank = ([{ kind, orders }]: [Demand, number]): number =>
      Number(!isInteger(kind)) * 2 + Number(orders !== EQUAL);
    return goals.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_GOALS);
  }

  private meet(goal: Demand, side: number): boolean {
    const trace = this.model.traces[side];
    const settings = this.lab.solve(goal, trace, trace.decisions.length, true);
    return !!settings && [...settings.values()].every(({ dial, value }) => this.set(dial.id, encode(dial.kind, value)));
  }

  /** Gives a new value to an input, or to an operand of a novelty by way of an input. */
  private move(): boolean {
    const { dice, constants } = this.lab;
    const { novelties, circuits } = this.model;
    if (!novelties.length || !dice.below(3)) {
      const dial = dice.pick(this.dials);
      return this.set(dial.id, this.draw(naturalKind(dial), constants, this.specials.allows(dial)));
    }
    const { operation, side } = dice.pick(novelties);
    const operands = operation.srcs.flatMap((terms, i) =>
      terms.map((term) => ({ term, kind: operation.formula.kinds[i] })),
    );
    const { term, kind } = dice.pick(operands.filter((it) => varies(it.term)));
    const near = operands.map((it) => Number(decode(it.kind, it.term.bits))).filter(Number.isFinite);
    const aim = this.draw(kind, near, !!term.dial && this.specials.allows(term.dial));
    const change = invert(term, aim, dice, (it) => circuits[side].operations.has(it));
    return !!change && this.set(change[0].dial!.id, change[1]);
  }

  private draw(kind: Kind, near: readonly number[], maySpecial: boolean): ConstValue {
    const { dice } = this.lab;
    const isSpecial = maySpecial && kind.base === "float" && !dice.below(3);
    return isSpecial ? specialBits(dice, kind, this.specials.withDenormals) : wideBits(dice, kind, near);
  }

  /** Unless a shader must keep them, a compiler may assume that no float is infinite, a NaN or denormal. */
  private set(id: string, bits: ConstValue): boolean {
    const { model } = this;
    const dial = model.dials.get(id);
    if (!dial) return false;
    const kind = naturalKind(dial);
    if (this.specials.allows(dial)) return model.assign(dial, bits);
    const size = Math.abs(Number(decode(kind, bits)));
    const most = 2 ** (maxExponent(kind) + 1);
    if (kind.base === "float" && size !== 0 && !(size < most && size > 4 / most)) return false;
    const { journal } = model.circuits[0];
    const { length } = journal;
    if (!model.assign(dial, bits)) return false;
    return journal.slice(length).every(([{ operation, bits }]) => {
      const made = operation?.formula.resultKind;
      return made?.base !== "float" || Number.isFinite(decode(made, bits));
    });
  }

  /** Drops the moves that a lead does not need, and makes its integers smaller, so that the trial is likely to be conclusive. */
  private shrink(lead: Lead): Lead {
    const { model } = this;
    let moves = [...model.moves];
    const holdsWith = (others: typeof moves): boolean => {
      model.rollBack();
      const holds = others.every(([dial, bits]) => model.assign(dial, bits)) && model.isSafe(MAX_ELEMENTS);
      if (!holds || model.lead() !== lead) return false;
      moves = others;
      return true;
    };
    for (let i = moves.length - 1; i >= 0 && moves.length > 1; i--) holdsWith(moves.toSpliced(i, 1));
    for (const [i, [dial]] of moves.entries()) {
      const halved = (): ConstValue => encode(dial.kind, BigInt(decode(dial.kind, moves[i][1])) / 2n);
      while (
        isInteger(naturalKind(dial)) &&
        isInteger(dial.kind) &&
        moves[i][1] &&
        holdsWith(moves.with(i, [dial, halved()]))
      );
    }
    holdsWith(moves);
    return lead;
  }
}
