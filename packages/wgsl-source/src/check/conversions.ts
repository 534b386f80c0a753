import { quote } from "../report.js";
import type { Expression } from "../syntax/tree.js";
import { ABSTRACT, CONSTRUCTIBLE, type Type } from "../types/types.js";
import { recordAccess } from "./aliasing.js";
import { type Checker, READ } from "./checker.js";

/** Applies the load rule, if the expression is a reference. */
export function load(c: Checker, e: Expression): void {
  if (!e.isReference) return;
  if (!(e.type.traits & CONSTRUCTIBLE)) {
    const hint = e.type.kind === "atomic" ? "use atomicLoad" : 'take its address with "&", or read a part of it';
    c.reporter.fail(e, `${quote(e.type.name)} cannot be read as a value`, [c.reporter.note(e, hint)]);
  }
  e.load = true;
  recordAccess(c, e, READ);
}

/** Applies an automatic conversion that is known to exist. */
export function convert(c: Checker, e: Expression, type: Type): void {
  if (e.type === type) return;
  try {
    if (e.value !== undefined) e.value = c.values.cast(e.value, e.type, type);
  } catch (thrown) {
    c.refuse(thrown, e);
  }
  e.type = type;
}

export function concretize(c: Checker, e: Expression): void {
  if (e.type.traits & ABSTRACT) convert(c, e, c.types.concrete(e.type));
}

/** Converts if it can, and says whether it could. */
export function tryConvert(c: Checker, e: Expression, type: Type): boolean {
  if (e.type === type) return true;
  if (!c.types.converts(e.type, type)) return false;
  convert(c, e, type);
  return true;
}

/** `what` names the place in which the value stands. */
export function refuseType(c: Checker, e: Expression, wanted: Type, what: string): never {
  const { type } = e;
  const convertible = type.components !== 0 && wanted.components !== 0 && type.count === wanted.count;
  const hint = convertible
    ? `convert it with ${wanted.name}(...)`
    : wanted.kind === "pointer" && e.isReference && wanted.element === type
      ? 'take its address with "&"'
      : type.kind === "pointer" && type.element === wanted && 'follow the pointer with "*"';
  c.reporter.fail(
    e,
    `${what} must be ${quote(wanted.name)}, not ${quote(type.name)}`,
    hint ? [c.reporter.note(e, hint)] : [],
  );
}
