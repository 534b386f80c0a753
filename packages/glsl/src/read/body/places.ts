// Variables and their parts: finding them, loading them and storing them.
import { Access, type Def, type DerefInstr, derefVariable, Flag } from "@nir/core";
import { isAggregate, type Numeric, type Place, type Value } from "@nir/front";
import type { Expression, MemberExpression, Variable } from "../../check/tree.js";
import { Qualifier } from "../../language/keywords.js";
import { Holds, type Type, withoutArrays } from "../../language/types.js";
import { dataOf, handlesOf } from "../interface/handles.js";
import { isRelaxed } from "../types.js";
import { type Body, type Mixed, precisionOf } from "./body.js";

/** The place of a type, from its data and its handles. */
export function joined(type: Type, data: Place | undefined, handles: readonly DerefInstr[]): Place | Mixed {
  if (!(type.holds & Holds.opaque)) return data!;
  return withoutArrays(type).opaque ? handles[0] : { kind: "mixed", data, handles };
}

export function declareLocal(f: Body, variable: Variable, type: Type, initial: Value | undefined): Place {
  const isLow = isRelaxed(variable.flags);
  f.b.flags = isLow ? Flag.relaxedPrecision : 0;
  const place = f.local(f.typeOf(type), variable.name, initial);
  f.b.flags = 0;
  if (isLow && place.kind === "deref" && place.op === "deref_var") place.variable.precision = "mediump";
  f.places.set(variable, place);
  return place;
}

export function placeOfVariable(f: Body, source: Variable): Place | Mixed {
  const known = f.places.get(source);
  if (known) return known;
  const home = f.module.homes.get(source);
  // A local whose declaration a switch has jumped over.
  if (!home) return declareLocal(f, source, source.type, undefined);
  const { variable, member, handles } = home;
  const data = variable && (member < 0 ? f.root(variable) : f.access(f.root(variable), member));
  return handles.length === 0
    ? data!
    : joined(
        source.type,
        data,
        handles.map((handle) => f.root(handle)),
      );
}

/** Whether the source says that a value may differ between lanes. */
export function isNonUniform(expression: Expression): boolean {
  const { kind, args } = expression;
  const { flags = 0 } =
    kind === "variable"
      ? expression.variable
      : kind === "call"
        ? expression.callee
        : kind === "member"
          ? memberOf(expression)
          : {};
  return kind === "nonuniform" || (flags & Qualifier.nonuniformEXT) !== 0 || args.some(isNonUniform);
}

export function memberOf({ args, index }: MemberExpression): Variable {
  return args[0].type.element.members[index];
}

/** An index into `type`. WebGL keeps one that is out of range inside the array. */
export function indexInto(f: Body, type: Type, index: Expression): number | Def {
  if (index.kind === "constant") return Number(index.value[0]);
  const given = f.aside(index);
  if (!f.isWebGl) return given;
  const last = f.int(type.length - 1);
  return index.type.base === "int" ? f.b.iclamp(given, f.int(0), last) : f.b.umin(given, last);
}

function memberPlace(f: Body, expression: MemberExpression, varies: boolean): Place | Mixed {
  const [base] = expression.args;
  const { type } = base;
  const { index } = expression;
  const whole =
    type.kind === "reference"
      ? f.b.derefCast(f.aside(base), "global", f.module.types.block(type.element), { alignMul: type.alignment })
      : locate(f, base, varies);
  const member = memberOf(expression);
  f.precision = precisionOf(member.flags);
  if (whole.kind !== "mixed") return f.access(whole, index);
  const count = (members: readonly Variable[]): number =>
    members.reduce((sum, it) => sum + handlesOf("", it.type).length, 0);
  const first = count(type.members.slice(0, index));
  const position = dataOf(type)?.memberIndices?.get(member.name);
  const data = position === undefined ? undefined : f.access(whole.data!, position);
  return joined(member.type, data, whole.handles.slice(first, first + count([member])));
}

function elementPlace(f: Body, { args: [base, given], type }: Expression, varies: boolean): Place | Mixed {
  const whole = locate(f, base, varies);
  const index = indexInto(f, base.type, given);
  if (type.holds & Holds.opaque && typeof index !== "number") f.indexesSamplers = true;
  const isDescriptor = !type.base && (type.holds & Holds.opaque || withoutArrays(type).packing);
  f.b.flags = isDescriptor && (varies || isNonUniform(given)) ? Flag.nonUniform : 0;
  const place =
    whole.kind === "mixed"
      ? joined(
          type,
          whole.data && f.access(whole.data, index),
          whole.handles.map((handle) => f.access(handle, index) as DerefInstr),
        )
      : f.access(whole, index);
  f.b.flags = 0;
  return place;
}

/** The place that a chain of members, indices and swizzles names. With `varies`, it is inside `nonuniformEXT`. */
export function locate(f: Body, expression: Expression, varies = false): Place | Mixed {
  switch (expression.kind) {
    case "variable":
      f.precision = precisionOf(expression.variable.flags);
      return placeOfVariable(f, expression.variable);
    case "member":
      return memberPlace(f, expression, varies);
    case "index":
      return elementPlace(f, expression, varies);
    case "swizzle":
      return f.select(locate(f, expression.args[0], varies) as Place, expression.components);
    default:
      return locate(f, expression.args[0], true);
  }
}

/** Whether a place holds booleans as `uint`s, as a buffer does. */
function hasWideBooleans(f: Body, place: Place, type: Type): boolean {
  if (!(type.holds & Holds.bool)) return false;
  if (place.kind === "selection" || place.kind === "indexed") return hasWideBooleans(f, place.whole, type);
  if (place.kind !== "deref" || (f.module.program.plainUniforms && derefVariable(place) === f.module.loose))
    return false;
  return /^(ubo|ssbo|push_const|global)$/.test(place.mode);
}

export function fetch(f: Body, place: Place, type: Type, at: number): Value {
  if (!hasWideBooleans(f, place, type)) return f.load(place);
  if (type.base) return f.b.ine(f.load(place) as Numeric, f.int(0));
  const copy = f.local(f.typeOf(type), "");
  f.forEachPart(type, at, (index, part) => f.store(f.access(copy, index), fetch(f, f.access(place, index), part, at)));
  return f.load(copy);
}

export function put(f: Body, place: Place, type: Type, value: Value, at: number): void {
  if (!hasWideBooleans(f, place, type)) f.store(place, value);
  else if (type.base) f.store(place, f.b.b2i32(value as Numeric));
  else
    f.forEachPart(type, at, (index, part) =>
      put(f, f.access(place, index), part, f.part(value, f.typeOf(type), index), at),
    );
}

/** Notes a value that goes to something with these qualifiers. */
export function notePrecise(f: Body, flags: number, value: Value): void {
  if (flags & Qualifier.precise) f.precise.push(isAggregate(value) ? f.locate(value) : value.kind ? value : value.def);
}

/** The bit of `Access` that says that a deref's descriptor differs between lanes. */
export function nonUniformAccess({ flags }: Def): number {
  return flags & Flag.nonUniform ? Access.nonUniform : 0;
}
