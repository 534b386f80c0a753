// Structured statements. The IR has no switch, so one becomes the ifs that the writers turn back into a switch:
//
//     if (x == 1) { A } else { if (x == 2) { B } else { D } }                   with few cases, none falling through
//     if (x == 1) { A }  if (x == 1 || x == 2) { B }  if (!(x == 1 || x == 2)) { D }     where A falls through
//
// A `break` out of a case is no jump: what follows it goes into the other branch, or under a flag.
import { type ConstValue, type Def, type If, type Loop, type SsaVariable, scalarType, type Type } from "@nir/core";
import { PlaceBuilder } from "./places.js";
import { type Numeric, shapeOf, type Value } from "./values.js";

/** The labels of a switch that lead to the same statements. */
export interface Case {
  /** The bits of each label. */
  readonly values: readonly ConstValue[];
  readonly isDefault: boolean;
  /** Its end, if that is reached, runs on into the next case. Leave it unset where the last statement is a jump. */
  readonly fallsThrough?: boolean;
  readonly body: () => void;
}

/** A loop or a switch that is being built. */
interface Target {
  readonly outer: Target | undefined;
  /** For a switch, whether a `break` has left it. */
  readonly broken: SsaVariable | undefined;
  breaks: number;
  continues: number;
}

/** A ladder nests one level for each case, and languages limit nesting. */
const MAX_LADDER = 16;

/** The part of `FunctionBuilder` that makes control flow. */
export class StatementBuilder extends PlaceBuilder {
  /** Whether the cursor can be reached. While it cannot, build nothing: skip the rest of the block. */
  isReachable = true;
  private target: Target | undefined = undefined;

  /** The breaks out of the innermost switch so far, unless a loop is further in. */
  private get caseBreaks(): number {
    return this.target?.broken ? this.target.breaks : 0;
  }

  /** Builds a branch, and tells whether its end is reached. */
  private branch(body: (() => void) | undefined): boolean {
    this.isReachable = true;
    body?.();
    return this.isReachable;
  }

  if(condition: Value, onTrue: () => void, onFalse?: () => void): If {
    const { b } = this;
    const node = b.pushIf(this.def(condition));
    const start = this.caseBreaks;
    const thenEnds = this.branch(onTrue);
    const thenEnd = b.cursor;
    b.pushElse(node);
    const elseEnds = this.branch(onFalse);
    const end = this.caseBreaks;
    this.isReachable = thenEnds || elseEnds;
    if (end === start || !this.isReachable) b.pop(node);
    else if (!elseEnds) b.cursor = thenEnd;
    else if (thenEnds) {
      b.pop(node);
      b.pushIf(b.inot(this.ssa.load(this.target!.broken!)));
    }
    return node;
  }

  /** `condition ? onTrue() : onFalse()`, of which only one side runs. */
  conditional(condition: Value, type: Type, onTrue: () => Value, onFalse: () => Value): Value {
    const result = this.local(type, "");
    this.if(
      condition,
      () => this.store(result, onTrue()),
      () => this.store(result, onFalse()),
    );
    return this.load(result);
  }

  /** `left && right()` or `left || right()`, which runs its right side only if that decides. */
  shortCircuit(operator: "&&" | "||", left: Value, right: () => Value): Value {
    const known = (): Value => this.bool(operator === "||");
    const [onTrue, onFalse] = operator === "&&" ? [right, known] : [known, right];
    return this.conditional(left, scalarType("bool"), onTrue, onFalse);
  }

  /** Repeats `body` and then `continuing`, where a `continue` leads, until a `break` in either. */
  loop(body: () => void, continuing?: () => void): Loop {
    const { b } = this;
    const node = b.pushLoop();
    const target: Target = { outer: this.target, broken: undefined, breaks: 0, continues: 0 };
    this.target = target;
    this.loopDepth++;
    this.noteLoop();
    body();
    if (continuing && target.continues) b.pushContinue(node);
    if (this.isReachable || target.continues) this.branch(continuing);
    this.loopDepth--;
    this.target = target.outer;
    this.isReachable = target.breaks > 0;
    b.pop(node);
    return node;
  }

  /** Leaves the innermost loop or switch. */
  break(): void {
    const target = this.target!;
    target.breaks++;
    if (target.broken) this.ssa.store(target.broken, this.bool(true));
    else this.b.jump("break");
    this.isReachable = false;
  }

  /** The test of a `for`, a `while` or a `do`. */
  breakUnless(condition: Value): void {
    this.if(
      condition,
      () => undefined,
      () => this.break(),
    );
  }

  continue(): void {
    let target = this.target!;
    while (target.broken) target = target.outer!;
    target.continues++;
    this.b.jump("continue");
    this.isReachable = false;
  }

  private anyOf(conditions: readonly Def[]): Def {
    return conditions.length ? conditions.reduce((either, next) => this.b.ior(either, next)) : this.bool(false);
  }

  private matches(selector: Def, { values }: Case): Def {
    return this.anyOf(values.map((value) => this.b.ieq(selector, this.literal([value], selector.bitSize))));
  }

  /** Returns whether the end of any case is reached. */
  private ladder(selector: Def, cases: readonly Case[]): boolean {
    const { b } = this;
    const { origin } = b;
    const tested = cases.filter((it) => !it.isDefault);
    const conditions = tested.map((it) => this.matches(selector, it));
    let first: If | undefined;
    let ends = false;
    for (const [i, { body }] of tested.entries()) {
      b.origin = origin;
      const node = b.pushIf(conditions[i]);
      first ??= node;
      ends = this.branch(body) || ends;
      b.pushElse(node);
    }
    // With only a default, a `break` may still leave the cursor in a branch, and needs something to come out of.
    first ??= b.pushIf(this.bool(true));
    ends = this.branch(cases.find((it) => it.isDefault)?.body) || ends;
    b.pop(first);
    return ends;
  }

  /** Its end always counts as reached, since the IR does not know that one of the tests holds. */
  private row(selector: Def, cases: readonly Case[], target: Target): boolean {
    const { b } = this;
    const { origin } = b;
    const tests = cases.map((it) => (it.isDefault ? undefined : this.matches(selector, it)));
    const conditions = tests.map((test) => test ?? b.inot(this.anyOf(tests.filter((it) => it !== undefined))));
    let fallen: Def | undefined;
    for (const [i, { body, fallsThrough }] of cases.entries()) {
      b.origin = origin;
      const condition: Def = fallen ? b.ior(fallen, conditions[i]) : conditions[i];
      const node = b.pushIf(condition);
      const { breaks } = target;
      const falls = this.branch(body) && fallsThrough;
      b.pop(node);
      fallen = falls ? condition : undefined;
      if (fallen && target.breaks > breaks) fallen = b.iand(fallen, b.inot(this.ssa.load(target.broken!)));
    }
    return true;
  }

  /** The cases are in the order of the source. */
  switch(selector: Numeric, cases: readonly Case[]): void {
    const broken = this.ssa.declare(shapeOf(scalarType("bool")));
    const target: Target = { outer: this.target, broken, breaks: 0, continues: 0 };
    const isRow = cases.length > MAX_LADDER || cases.slice(0, -1).some((it) => it.fallsThrough);
    this.ssa.store(broken, this.bool(false));
    this.target = target;
    const ends = isRow ? this.row(this.def(selector), cases, target) : this.ladder(this.def(selector), cases);
    this.target = target.outer;
    this.isReachable = ends || target.breaks > 0;
  }
}
