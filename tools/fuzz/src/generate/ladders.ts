// Ifs on one selector, which the writers turn into switches, and near misses of those.
import { type Def, vectorType } from "@nir/core";
import { assign } from "./arithmetic.js";
import { branch, countedLoop, guarded, hasJumped, jumpAway, once } from "./control-flow.js";
import { type Dice, times } from "./dice.js";
import type { Emitter } from "./emitter.js";
import { condition, expression, fit } from "./expressions.js";
import { laneInput } from "./inputs.js";
import { newLocal, pointer } from "./memory.js";
import type { Statement } from "./program.js";
import { UINT } from "./resources.js";
import { observe } from "./results.js";

/** Selectors are below this. */
const VALUES = 8;

function selectorOf(e: Emitter, dice: Dice, bitSize = dice.pick(e.shared.intSizes)): Def {
  const type = vectorType("uint", bitSize, 1);
  const source = dice.percent(70) ? fit(e, laneInput(e, false), type) : expression(e, type, 1);
  return e.b.iand(source, VALUES - 1);
}

/** Gives the function that makes each test in turn: mostly of new values, but also a default, a repeat or an overlap. */
function testsOn(e: Emitter, dice: Dice, selector: Def): () => Def {
  const { b } = e;
  const values = dice.shuffled(times(VALUES, (i) => i));
  let used = 0;
  let previous: Def | undefined;
  const fresh = (): Def => b.ieq(selector, values[used++ % VALUES]);
  const make = (): Def => {
    if (dice.percent(65)) return fresh();
    const named = values.slice(0, used + dice.between(1, 2));
    return dice.oneOf<Def>(
      () => b.ior(fresh(), fresh()),
      () => (previous ? b.ior(previous, fresh()) : fresh()),
      () => b.ior(b.ieq(selector, values[Math.max(used - 1, 0) % VALUES]), fresh()),
      () => b.ieq(selector, dice.pick(named)),
      () => named.map((value): Def => b.ine(selector, value)).reduce((p, q) => b.iand(p, q)),
      () => b.inot(named.map((value): Def => b.ieq(selector, value)).reduce((p, q) => b.ior(p, q))),
    );
  };
  return () => {
    previous = make();
    return previous;
  };
}

/** Makes tests at a distance from their ifs, where the selector may be out of scope or its memory overwritten. */
function earlyTests(e: Emitter, dice: Dice, count: number): Def[] {
  const { b } = e;
  if (count <= 4 && dice.percent(50)) {
    const cell = newLocal(e, vectorType("uint", 32, 2));
    const memory = e.stage === "compute" ? e.path(e.resources.work, 0, e.laneWord(4, 0)) : b.derefArray(cell, 0);
    b.storeDeref(memory, selectorOf(e, dice, 32));
    const tests = b.ieq({ def: b.loadDeref(memory), swizzle: [0, 0, 0, 0] }, b.int([0, 1, 2, 3]));
    b.storeDeref(memory, selectorOf(e, dice, 32));
    return times(count, (i) => b.channel(tests, i));
  }
  let tests: Def[] = [];
  const make = (): void => {
    tests = times(count, testsOn(e, dice, selectorOf(e, dice)));
  };
  if (dice.percent(50)) once(e, make);
  else make();
  return tests;
}

function rungs(e: Emitter, dice: Dice, { first = [], second }: Statement): void {
  const count = Math.max(first.length, dice.between(2, 5));
  const early = dice.percent(30) ? earlyTests(e, dice, count) : undefined;
  const next = early ? (): Def => early.shift()! : testsOn(e, dice, selectorOf(e, dice));
  const jumpShare = e.sealed ? 0 : dice.pick([0, 30, 30, 70]);
  const body = (statements: readonly Statement[] | undefined): void => {
    if (dice.percent(60)) assign(e);
    if (dice.percent(15)) pointer(e);
    e.shared.emit(e, statements);
    if (hasJumped(e) || !dice.percent(jumpShare)) return;
    if (dice.percent(50)) jumpAway(e);
    else guarded(e, condition(e), () => jumpAway(e));
  };
  const rung = (i: number, otherwise?: () => void): void => {
    const node = branch(e, next(), false, () => body(first.slice(i, i + 1)), otherwise);
    if (dice.percent(95)) node.control = "none";
  };
  const chain = (i: number): void => (i < count ? rung(i, () => chain(i + 1)) : body(second));
  if (dice.percent(35)) chain(0);
  else times(count, (i) => rung(i));
}

function observeRegister(e: Emitter): void {
  const i = e.dice.below(e.registers.length);
  observe(e, e.held[i], e.registers[i].type);
  e.held[0] = e.b.iadd(e.held[0], expression(e, UINT, 1));
}

/** A row or an else-if chain, often in a loop of its own, with jumps out of its cases and values that live past them. */
export function ladder(e: Emitter, statement: Statement): void {
  const { dice } = e;
  const build = (): void => rungs(e, dice, statement);
  if (dice.percent(50)) countedLoop(e, build, () => observeRegister(e));
  else build();
}
