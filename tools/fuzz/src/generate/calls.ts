// Functions and calls: hints, results, values, and pointers that may lead to each other or to a private variable.
import {
  createFunction,
  type Def,
  type DerefInstr,
  type Parameter,
  type Shader,
  type ShaderFunction,
  type Type,
} from "@nir/core";
import { guarded } from "./control-flow.js";
import { type Dice, times } from "./dice.js";
import type { Emitter, ValueType } from "./emitter.js";
import { condition, expression } from "./expressions.js";
import { load } from "./inputs.js";
import { element, fill, loadFrom, newLocal, privateVariable, storeTo, TRIPLE } from "./memory.js";
import { UINT, VEC4 } from "./resources.js";

function pointerTo(type: Type, mode: Parameter["mode"] = "function_temp"): Parameter {
  return { numComponents: 1, bitSize: 32, type, mode };
}

const PARAMETERS: readonly Parameter[] = [
  { numComponents: 1, bitSize: 32, type: UINT },
  { numComponents: 4, bitSize: 32, type: VEC4 },
  pointerTo(UINT),
  pointerTo(UINT),
  pointerTo(UINT),
  pointerTo(VEC4),
  pointerTo(TRIPLE),
  pointerTo(UINT, "shader_temp"),
];

export function declareFunction(shader: Shader, name: string, dice: Dice): ShaderFunction {
  const params = times(dice.between(1, 4), (i): Parameter => ({ ...dice.pick(PARAMETERS), name: `p${i}` }));
  if (dice.percent(65)) params.unshift({ ...pointerTo(dice.pick([UINT, UINT, VEC4, TRIPLE])), isReturn: true });
  const fn = createFunction(shader, name, params);
  fn.control = dice.pick(["none", "none", "inline", "dont_inline", "dont_inline"]);
  return fn;
}

function parameter({ b, fn }: Emitter, paramIdx: number): Def {
  const { mode, type, numComponents, bitSize } = fn.params[paramIdx];
  const value = b.loadParam({ paramIdx, numComponents, bitSize });
  return mode ? b.derefCast(value, mode, type!) : value;
}

/** Reads every parameter, so that a write through another, before this, would show. */
function readParameters(e: Emitter): void {
  for (const [i, { mode, type, isReturn }] of e.fn.params.entries()) {
    if (isReturn || e.dice.percent(15)) continue;
    const given = parameter(e, i);
    const value = mode ? load(e, element(e, given as DerefInstr)) : { def: given, type: type as ValueType };
    e.keep(value.def, value.type);
    if (value.type === UINT) e.held[0] = e.b.iadd(e.b.imul(e.held[0], 3), value.def);
  }
}

/** Starts a function. Its result has a value from here on, and its statements may write some of its pointers. */
export function enterFunction(e: Emitter): void {
  readParameters(e);
  for (const [i, { mode, isReturn }] of e.fn.params.entries()) {
    const pointer = (): DerefInstr => parameter(e, i) as DerefInstr;
    if (isReturn) fill(e, pointer(), 1);
    if (!mode || !e.dice.percent(isReturn ? 25 : 45)) continue;
    e.places.push(pointer);
    if (e.dice.percent(50)) storeTo(e, element(e, pointer()));
    else guarded(e, condition(e), () => storeTo(e, element(e, pointer())));
  }
}

/** Ends a function, with a result that depends on what its parameters then hold. */
export function leaveFunction(e: Emitter): void {
  readParameters(e);
  const [first] = e.fn.params;
  if (!first?.isReturn) return;
  const result = parameter(e, 0) as DerefInstr;
  if (first.type === UINT) e.b.storeDeref(result, e.held[0]);
  else storeTo(e, element(e, result));
}

function pointerArgument(e: Emitter, { mode, type, isReturn }: Parameter, earlier: readonly DerefInstr[]): DerefInstr {
  if (mode === "shader_temp") return privateVariable(e, type!);
  if (isReturn) return newLocal(e, type!);
  const known = [...earlier, ...e.places.map((place) => place())].filter((it) => it.type === type && it.mode === mode);
  if (known.length && e.dice.percent(50)) return e.dice.pick(known);
  const local = newLocal(e, type!);
  fill(e, local, 1);
  return local;
}

export function call(e: Emitter): void {
  const { b, dice } = e;
  const callees = e.shared.callees.filter(({ terminates }) => !(terminates && e.sealed));
  if (!callees.length) return;
  const { fn, terminates } = dice.pick(callees);
  times(dice.between(1, 2), () => {
    const pointers: DerefInstr[] = [];
    const args = fn.params.map((param) => {
      if (!param.mode) return param.type === UINT && dice.percent(30) ? 7 : expression(e, param.type as ValueType, 1);
      const pointer = pointerArgument(e, param, pointers);
      if (!param.isReturn) pointers.push(pointer);
      return pointer;
    });
    b.call(fn, args);
    e.lanesLost ||= terminates;
    if (fn.params[0].isReturn) pointers.push(args[0] as DerefInstr);
    for (const pointer of pointers) if (dice.percent(75)) loadFrom(e, element(e, pointer));
  });
}
