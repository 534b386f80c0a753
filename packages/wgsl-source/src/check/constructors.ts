import { wgslLimits } from "../limits.js";
import { plural, quote } from "../report.js";
import { type Call, RUNTIME } from "../syntax/tree.js";
import { type Predeclared, predeclaredNames } from "../types/predeclared.js";
import {
  ABSTRACT_INT,
  bestScalar,
  CONSTRUCTIBLE,
  commonScalar,
  IS_FLOAT,
  matrixOf,
  type Type,
  vectorOf,
} from "../types/types.js";
import type { Checker } from "./checker.js";
import { refuseType, tryConvert } from "./conversions.js";
import { checkTypeLimits, resolveNamedType } from "./type-expressions.js";

export function describeArguments({ args }: Call): string {
  return quote(
    `(${args
      .slice(0, 20)
      .map((arg) => arg.type.name)
      .join(", ")})`,
  );
}

function refuse(c: Checker, e: Call, name: string, hint: string): never {
  c.reporter.fail(e, `${quote(name)} cannot be made from ${describeArguments(e)}`, [c.reporter.note(e, hint)]);
}

/** The type of a `vec3(...)`, `mat2x2(...)` or `array(...)` that has no template list. */
function inferType(c: Checker, e: Call, { makes, columns, rows }: Predeclared): Type {
  const { args, name } = e;
  if (args.length === 0 && makes !== "vector") refuse(c, e, name, "with no arguments, write its template list");
  let scalar: Type | undefined = args.length === 0 ? ABSTRACT_INT : args[0].type.scalar;
  for (let i = 1; scalar && i < args.length; i++) scalar = commonScalar(scalar, args[i].type.scalar);
  if (!scalar) refuse(c, e, name, "the arguments have no type in common");
  if (makes === "array") {
    const element = c.types.withScalar(args[0].type, scalar);
    if (!(element.traits & CONSTRUCTIBLE)) refuse(c, e, name, `an array cannot hold ${quote(element.name)}`);
    return checkTypeLimits(c, e, c.types.arrayOf(element, args.length));
  }
  if (scalar.kind !== "scalar") refuse(c, e, name, "it is made of scalars or vectors");
  if (makes === "vector") return vectorOf(scalar, rows);
  return matrixOf(bestScalar(scalar, IS_FLOAT) ?? refuse(c, e, name, "a matrix is made of floats"), columns, rows);
}

function checkVectorArguments(c: Checker, e: Call, type: Type): void {
  const { args } = e;
  const first = args[0].type;
  if (args.length === 1 && first.kind === "vector" && first.count === type.count) return;
  let count = 0;
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    if (arg.type.components === 0) refuse(c, e, type.name, "it is made of scalars or vectors");
    const wanted = vectorOf(type.scalar, arg.type.count);
    if (!tryConvert(c, arg, wanted)) refuseType(c, arg, wanted, `this part of a ${type.name}`);
    count += wanted.count;
  }
  if (count !== type.count && count !== 1)
    refuse(c, e, type.name, `it takes 1 or ${type.count} components, not ${count}`);
}

function checkMatrixArguments(c: Checker, e: Call, type: Type): void {
  const { args } = e;
  const { count, element, scalar } = type;
  const first = args[0].type;
  if (args.length === 1 && first.kind === "matrix" && first.count === count && first.element.count === element.count)
    return;
  const wanted = args.length === count ? element : args.length === count * element.count ? scalar : undefined;
  if (!wanted)
    refuse(c, e, type.name, `it takes ${count} columns, ${count * element.count} scalars, or a matrix of its shape`);
  for (const arg of args) if (!tryConvert(c, arg, wanted)) refuseType(c, arg, wanted, `this part of a ${type.name}`);
}

function checkAggregateArguments(c: Checker, e: Call, type: Type): void {
  const { args } = e;
  const count = type.count || type.members.length;
  if (args.length !== count)
    c.reporter.fail(e, `${quote(type.name)} takes ${plural(count, "value")} or none, not ${args.length}`);
  for (let i = 0; i < count; i++) {
    const member = type.kind === "struct" ? type.members[i] : undefined;
    const wanted = member?.type ?? type.element;
    if (!tryConvert(c, args[i], wanted))
      refuseType(c, args[i], wanted, member ? `the member ${quote(member.name)}` : "this element");
  }
}

/** Types a constructor whose arguments have been checked. */
export function checkConstructor(c: Checker, e: Call): void {
  const named = e.declaration || e.templateArgs.length > 0 ? undefined : predeclaredNames().get(e.name);
  const inferred = named?.makes === "vector" || named?.makes === "matrix" || named?.makes === "array";
  const type = inferred ? inferType(c, e, named) : resolveNamedType(c, e);
  if (!(type.traits & CONSTRUCTIBLE)) c.reporter.fail(e, `there are no values of ${quote(type.name)} to construct`);
  if (type.size > wgslLimits.constantBytes && e.phase !== RUNTIME) {
    c.reporter.fail(e, `a constant may take at most ${wgslLimits.constantBytes} bytes, and this takes ${type.size}`);
  }
  e.type = type;
  if (e.args.length === 0) return;
  if (type.kind === "vector") checkVectorArguments(c, e, type);
  else if (type.kind === "scalar") {
    if (e.args.length > 1 || e.args[0].type.kind !== "scalar") refuse(c, e, type.name, "it takes one scalar");
  } else if (type.kind === "matrix") checkMatrixArguments(c, e, type);
  else checkAggregateArguments(c, e, type);
}
