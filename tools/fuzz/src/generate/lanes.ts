// Statements that read other lanes or the fragment's state. Many are the patterns of opt-intrinsics, or just miss them.
import { type AluOp, type Def, Flag, vectorType } from "@nir/core";
import { guarded } from "./control-flow.js";
import { times } from "./dice.js";
import type { Emitter } from "./emitter.js";
import { anyType, condition, divergentCondition, expression, fit, uniformCondition } from "./expressions.js";
import { laneInput } from "./inputs.js";
import { BOOL, FLOAT, UINT } from "./resources.js";
import { observe, produce } from "./results.js";

const REDUCTIONS: readonly AluOp[] = ["iadd", "iadd", "imul", "iand", "ior", "ixor", "imin", "imax", "umin", "umax"];

/** An integer that differs between lanes. */
function varied(e: Emitter): Def {
  return e.b.iadd(fit(e, laneInput(e, false), UINT), expression(e, UINT, 1));
}

/** A lane of the same quad, which exists whatever the subgroup's size. */
function neighbour(e: Emitter): Def {
  return e.b.ixor(e.b.loadSubgroupInvocation(), e.dice.percent(60) ? e.dice.below(4) : e.b.iand(varied(e), 3));
}

export function subgroup(e: Emitter): void {
  const { b, dice } = e;
  const x = dice.percent(70) ? varied(e) : expression(e, UINT, 1);
  const reductionOp = dice.pick(REDUCTIONS);
  dice.oneOf(
    () => produce(e, b.reduce(x, { reductionOp, clusterSize: dice.pick([0, 0, 2, 4]) }), UINT),
    () => produce(e, b.intrinsic(dice.pick(["inclusive_scan", "exclusive_scan"]), [x], { reductionOp }), UINT),
    () => produce(e, b.readFirstInvocation(x), UINT),
    () => produce(e, b.intrinsic(dice.pick(["vote_any", "vote_all"]), [condition(e)]), BOOL),
    () => produce(e, dice.percent(50) ? b.elect() : b.voteIeq(x), BOOL),
    () => produce(e, b.channel(b.ballot(condition(e), { numComponents: 4 }), 0), UINT),
    () => produce(e, b.shuffle(x, neighbour(e)), UINT, e.converged),
    () =>
      produce(
        e,
        b.intrinsic(dice.pick(["quad_swap_horizontal", "quad_swap_vertical", "quad_swap_diagonal"]), [x]),
        UINT,
        e.converged,
      ),
  );
}

/** Now and then ends or demotes some lanes, to come between the parts of a pattern. */
function interrupt(e: Emitter): void {
  if (e.stage === "fragment" && e.dice.percent(25)) discard(e);
}

export function shuffles(e: Emitter): void {
  const { b, dice } = e;
  const defined = e.converged;
  const x = varied(e);
  const first = b.shuffle(x, neighbour(e));
  const second = b.shuffle(dice.percent(80) ? x : varied(e), neighbour(e));
  if (dice.percent(10)) observe(e, first, UINT);
  interrupt(e);
  const test = condition(e);
  if (dice.percent(20)) guarded(e, divergentCondition(e), () => observe(e, b.bcsel(test, first, second), UINT));
  else produce(e, b.bcsel(test, first, second), UINT, defined);
}

export function scan(e: Emitter): void {
  const { b, dice } = e;
  const isFloat = dice.percent(25);
  const type = isFloat ? FLOAT : UINT;
  const value = (): Def => (isFloat ? fit(e, laneInput(e, true), FLOAT) : varied(e));
  const op = (): AluOp => dice.pick(isFloat ? ["fadd", "fadd", "fmin", "fmax"] : REDUCTIONS);
  const [x, reductionOp] = [value(), op()];
  const partial = b.exclusiveScan(x, { reductionOp });
  const complete = (): void => {
    const operands = dice.shuffled([partial, dice.percent(85) ? x : value()]);
    b.flags = isFloat && dice.percent(20) ? Flag.exact | Flag.noContraction : 0;
    const whole = b.alu(dice.percent(85) ? reductionOp : op(), operands);
    b.flags = 0;
    observe(e, whole, type);
  };
  if (dice.percent(70)) complete();
  else guarded(e, divergentCondition(e), complete);
  if (dice.percent(20)) complete();
}

export function quadVote(e: Emitter): void {
  const { b, dice } = e;
  const defined = e.converged;
  const x = condition(e);
  const reads: Def[] = dice.percent(75)
    ? times(4, (lane) => b.quadBroadcast(x, dice.percent(85) ? lane : dice.below(4)))
    : [
        b.quadSwapHorizontal(x),
        b.quadSwapVertical(x),
        b.quadSwapDiagonal(x),
        dice.percent(30) ? b.quadSwizzleAmd(x, { swizzleMask: 0xe4 }) : b.quadBroadcast(x, 0),
      ];
  interrupt(e);
  const op = dice.pick(["iand", "ior"]);
  const join = (p: Def, q: Def): Def => b.alu(dice.percent(95) ? op : "ixor", dice.shuffled([p, q]));
  const [p, q, r, s] = dice.shuffled(reads);
  produce(e, dice.percent(50) ? join(join(p, q), join(r, s)) : join(join(join(p, q), r), s), BOOL, defined);
}

export function frontFace(e: Emitter): void {
  const { b, dice } = e;
  const type = anyType(e, "float");
  const a = expression(e, type, 1);
  const arms = dice.oneOf<Def[]>(
    () => [a, b.fneg(a)],
    () => [b.fneg(a), a],
    () => [a, b.fneg(expression(e, type, 0))],
    () => [b.float(2, type.bitSize), b.float(dice.pick([-2, -2, 2]), type.bitSize)],
  );
  const select = b.alu("bcsel", [b.loadFrontFace(), ...arms], type.components);
  produce(
    e,
    dice.percent(85) ? b.fadd(select, expression(e, type, 0)) : select,
    vectorType("float", type.bitSize, type.components),
  );
}

export function sampleMask(e: Emitter): void {
  const { b, dice } = e;
  interrupt(e);
  if (dice.percent(20)) produce(e, b.isHelperInvocation(), BOOL);
  const test = b.alu(dice.pick(["ieq", "ine"]), dice.shuffled([b.loadSampleMaskIn(), b.int(dice.percent(85) ? 0 : 1)]));
  // A helper's own results are thrown away, so only its neighbours can tell what it saw.
  observe(e, b.quadSwapHorizontal(b.b2i32(test)), UINT);
  produce(e, test, BOOL);
}

export function discard(e: Emitter): void {
  const { b, dice } = e;
  const terminates = !e.sealed && dice.percent(50);
  // Mostly few lanes, so that some are left to give results.
  const test = dice.percent(15) ? uniformCondition(e) : b.iand(divergentCondition(e), condition(e));
  if (dice.percent(50)) b.intrinsic(terminates ? "terminate_if" : "demote_if", [test]);
  else guarded(e, test, () => b.intrinsic(terminates ? "terminate" : "demote", []));
  e.lanesLost ||= terminates;
}
