import { chooseOverload, describeNearest, overloadsOf } from "../builtins/overloads.js";
import type { Binding, Overload } from "../builtins/signatures.js";
import { foldCall } from "../constants/fold.js";
import { ABANDON, plural, quote } from "../report.js";
import { type Call, CONST, type Expression, type FunctionDeclaration, RUNTIME } from "../syntax/tree.js";
import { predeclaredNames } from "../types/predeclared.js";
import {
  ABSTRACT_INT,
  HAS_ATOMIC,
  IS_NUMBER,
  OVERRIDE_SIZED,
  PLAIN,
  RUNTIME_SIZED,
  type Type,
  U32,
  VOID,
} from "../types/types.js";
import { scopeOf } from "../uniformity/scopes.js";
import { checkStoreType } from "./address-spaces.js";
import { checkAliasing, recordAccess } from "./aliasing.js";
import { type Checker, type FunctionFacts, READ, WRITE } from "./checker.js";
import { checkConstructor, describeArguments } from "./constructors.js";
import { convert, refuseType, tryConvert } from "./conversions.js";
import { refuseName, usable } from "./names.js";
import { requirePhase } from "./phases.js";
import { resolveType } from "./type-expressions.js";
import { isWholeView } from "./views.js";

/** A pointer to a buffer may be passed as one to a smaller buffer, or to one of any size. */
function narrowsBuffer(from: Type, to: Type): boolean {
  if (from.element.kind !== "buffer" || to.element.kind !== "buffer") return false;
  if (from.space !== to.space || from.access !== to.access || to.element.traits & OVERRIDE_SIZED) return false;
  return to.element.count === 0 || to.element.count < from.element.count;
}

function checkUserCall(c: Checker, e: Call, fn: FunctionDeclaration): void {
  const { reporter, facts } = c;
  const { parameters } = usable(fn);
  // Recursion has been reported.
  if (fn === c.owner) throw ABANDON;
  if (c.owner?.kind !== "function") reporter.fail(e, `${quote(fn.name)} can only be called from a function`);
  if (e.templateArgs.length > 0) reporter.fail(e, `${quote(fn.name)} takes no template arguments`);
  if (fn.settings.stage) reporter.fail(e, `${quote(fn.name)} is an entry point, which cannot be called`);
  if (e.args.length !== parameters.length) {
    const message = `${quote(fn.name)} takes ${plural(parameters.length, "argument")}, not ${e.args.length}`;
    reporter.fail(e, message, [reporter.note(fn, "it is declared here")]);
  }
  let pointers = false;
  for (let i = 0; i < parameters.length; i++) {
    const arg = e.args[i];
    const { type, name, space } = parameters[i];
    if (!tryConvert(c, arg, type) && !narrowsBuffer(arg.type, type)) {
      refuseType(c, arg, type, `the argument ${quote(name)} of ${quote(fn.name)}`);
    }
    if (!space) continue;
    pointers = true;
    if (!isWholeView(arg)) c.require("unrestricted_pointer_parameters", arg, "passing a pointer to part of a variable");
  }
  e.type = fn.type;
  e.phase = RUNTIME;

  const callee = c.functions.get(fn) as FunctionFacts;
  facts.callees.push(callee);
  facts.scopes |= callee.scopes;
  facts.complete &&= callee.complete;
  if (callee.restrictions) facts.restrictions = { ...callee.restrictions, ...facts.restrictions };
  if (pointers) checkAliasing(c, e, fn, callee);
}

/** The rules that tie the template argument of `bitcast` or a buffer view to the other arguments. */
function checkTemplateArgument(c: Checker, e: Call, type: Type): void {
  const from = e.args[0].type;
  if (e.name === "bitcast") {
    if (type.components & IS_NUMBER && type.size === from.size) return;
    c.reporter.fail(
      e,
      `${quote(from.name)} cannot be bitcast to ${quote(type.name)}; both must be numbers of the same size`,
    );
  }
  if (!(type.traits & PLAIN) || type.traits & (HAS_ATOMIC | OVERRIDE_SIZED)) {
    c.reporter.fail(e, `a buffer cannot be viewed as ${quote(type.name)}`);
  }
  if (e.name === "bufferArrayView" && !(type.traits & RUNTIME_SIZED)) {
    c.reporter.fail(e, `bufferArrayView needs a runtime-sized type, not ${quote(type.name)}`);
  }
  checkStoreType(c, e, type, from.space === "uniform" ? "uniform" : "storage", "read", true);
  e.root = e.args[0].root;
}

/** An abstract integer that only a `u32` can hold is bitcast as one. */
function widenForBitcast(c: Checker, arg: Expression, to: Type): void {
  if (arg.type.scalar !== ABSTRACT_INT || to.scalar !== U32) return;
  if (![arg.value].flat().some((x) => (x as bigint) < 0)) convert(c, arg, c.types.withScalar(arg.type, U32));
}

function checkBuiltinCall(c: Checker, e: Call, overloads: readonly Overload[]): void {
  const { args, name, templateArgs } = e;
  const { fold, needs, stages, collective, access } = overloads[0].function;
  if (needs) c.require(needs, e, name);
  const templated = overloads[0].text[0] === "<";
  if (templateArgs.length !== (templated ? 1 : 0)) {
    c.reporter.fail(e, `${name} takes ${templated ? `a type, as in ${name}<u32>(...)` : "no template arguments"}`);
  }
  const template = templated ? resolveType(c, templateArgs[0]) : VOID;
  if (name === "bitcast" && args.length === 1) widenForBitcast(c, args[0], template);
  if (!fold) e.phase = RUNTIME;

  const first = args.length > 0 ? args[0].type : VOID;
  const binding: Binding = { scalar: undefined, count: 0, first, template, types: c.types };
  const overload = chooseOverload(overloads, args, e.phase === CONST, binding);
  if (!overload) {
    const notes = describeNearest(overloads, args, binding).map((text) => c.reporter.note(e, text));
    c.reporter.fail(e, `${name} cannot be called with ${describeArguments(e)}`, notes);
  }
  for (let i = 0; i < args.length; i++) {
    const parameter = overload.parameters[i];
    convert(c, args[i], parameter.pattern.resolve(binding, args[i].type));
    if (parameter.demand === "const") requirePhase(c, args[i], CONST, `the ${parameter.name} of ${name}`);
  }
  e.builtin = overload;
  e.type = overload.result.resolve(binding, VOID);
  if (templated) checkTemplateArgument(c, e, template);

  if (stages) c.restrict(stages, e, name);
  if (access) recordAccess(c, args[0], access === "read" ? READ : WRITE);
  if (collective) {
    const rule = collective === "derivative" ? "derivative_uniformity" : "subgroup_uniformity";
    e.severity = collective === "barrier" ? "error" : (c.filters[rule] ?? "error");
    if (e.severity !== "off") c.facts.scopes |= scopeOf(collective, c.supports("subgroup_uniformity"));
  }
}

export function checkCall(c: Checker, e: Call): void {
  const { args, declaration, name } = e;
  const overloads = declaration ? undefined : overloadsOf(name);
  const kind = declaration?.kind ?? (overloads ? "function" : predeclaredNames().get(name)?.kind);
  if (kind !== "function" && kind !== "type" && kind !== "generator" && kind !== "struct" && kind !== "alias") {
    refuseName(c, e, "a function or type");
  }
  let known = 0;
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    c.checkOperand(c, arg);
    if (arg.phase > e.phase) e.phase = arg.phase;
    if (arg.value !== undefined) known++;
  }
  if (declaration?.kind === "function") {
    checkUserCall(c, e, declaration);
    return;
  }
  if (overloads) checkBuiltinCall(c, e, overloads);
  else checkConstructor(c, e);

  if (!c.evaluates || (known < args.length && !(overloads && (known > 0 || e.root)))) return;
  e.naturalType = e.type;
  try {
    e.value = foldCall(
      e,
      args.map((arg) => arg.value),
      c.values,
    );
  } catch (thrown) {
    c.refuse(thrown, e);
  }
}
