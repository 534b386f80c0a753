// Calls of the shader's own functions, and their parameters.
import { type DerefInstr, Flag, type ImageType, setFlags, withoutArrays } from "@nir/core";
import { convert, declareFunction, type Numeric, type Place, type SourceParameter, type Value } from "@nir/front";
import { placeFlags } from "../../check/nodes.js";
import type { CallExpression, Expression, UserFunction } from "../../check/tree.js";
import { Holds, type Type } from "../../language/types.js";
import { dataOf, handlesOf } from "../interface/handles.js";
import type { Instance, Module } from "../module.js";
import { isRelaxed, numericType } from "../types.js";
import { type Body, precisionOf } from "./body.js";
import { declareLocal, fetch, joined, locate, notePrecise, put } from "./places.js";

/** Stores a result, of the type `from`, to the argument of an `out` parameter. */
export function putResult(f: Body, argument: Expression, place: Place, value: Value, from: Type): void {
  const { type, at } = argument;
  const result = type.base ? convert(f.b, value as Numeric, numericType(from), numericType(type)) : value;
  notePrecise(f, placeFlags(argument), result);
  put(f, place, type, result, at);
}

function precision(flags: number): SourceParameter["precision"] {
  return isRelaxed(flags) ? "mediump" : undefined;
}

/** A function is built once for each set of formats that its images have, since those are part of the IR's types. */
function instanceOf(module: Module, source: UserFunction, handles: readonly DerefInstr[]): Instance {
  const isNonUniform = handles.some(({ flags }) => flags & Flag.nonUniform);
  const key = `${source.at} ${isNonUniform} ${handles.map(({ type }) => (withoutArrays(type) as ImageType).format)}`;
  let instance = module.instances.get(key);
  if (instance) return instance;
  const { types, shader, checked } = module;
  const left = handles.slice();
  const params = source.parameters.flatMap(({ name, type, flags, direction }): SourceParameter[] => {
    const data = dataOf(type);
    const own = handlesOf(name, type).map((handle): SourceParameter => {
      const given = left.shift()!;
      return { name: handle.name, type: given.type, mode: given.mode, precision: precision(flags) };
    });
    const mode = direction === "in" ? undefined : "function_temp";
    return data ? [{ name, type: types.plain(data), mode, precision: precision(flags) }, ...own] : own;
  });
  const { name, returnType, flags, at } = source;
  const result =
    returnType.kind === "void" ? undefined : { type: types.plain(returnType), precision: precision(flags) };
  instance = { source, fn: declareFunction(shader, name, params, result), isNonUniform };
  module.spend(at);
  module.instances.set(key, instance);
  instance.fn.origin = checked.origin(at);
  return instance;
}

export function callFunction(f: Body, expression: CallExpression): Value {
  const { callee, args, at } = expression;
  const passed: Value[] = [];
  const handles: DerefInstr[] = [];
  const results: (() => void)[] = [];
  callee.parameters.forEach(({ type, direction }, i) => {
    const argument = args[i];
    if (type.holds & Holds.opaque) {
      const place = locate(f, argument);
      const own = place.kind === "mixed" ? place.handles : [place as DerefInstr];
      if (place.kind === "mixed" && place.data) passed.push(fetch(f, place.data, dataOf(type)!, at));
      passed.push(...own);
      handles.push(...own);
    } else if (direction === "in") passed.push(f.value(argument));
    else {
      const place = locate(f, argument) as Place;
      const copy = f.temporary(f.typeOf(type), "param");
      if (direction === "inout") f.store(copy, fetch(f, place, type, at));
      else if (f.isWebGl) f.store(copy, f.zero(type));
      passed.push(copy);
      results.push(() => putResult(f, argument, place, f.load(copy), type));
    }
  });
  f.standAt(at);
  const result = f.call(instanceOf(f.module, callee, handles).fn, passed);
  for (const copyBack of results) copyBack();
  f.precision = precisionOf(callee.flags);
  return result!;
}

/** Gives each parameter of the function its place. */
export function declareParameters(f: Body): void {
  let next = 0;
  for (const parameter of f.instance.source.parameters) {
    const { type, direction, isWritten } = parameter;
    const data = dataOf(type);
    let place: Place | undefined;
    if (data) {
      const given = f.params[next];
      const isInPlace = given.kind === "deref" && (direction !== "in" || !isWritten);
      place = isInPlace ? given : declareLocal(f, parameter, data, f.argument(next));
      next++;
    }
    const handles = handlesOf("", type).map(() => f.params[next++] as DerefInstr);
    if (f.instance.isNonUniform) for (const handle of handles) setFlags(handle, Flag.nonUniform);
    f.places.set(parameter, joined(type, place, handles));
  }
}
