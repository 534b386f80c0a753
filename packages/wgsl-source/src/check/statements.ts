import { wgslLimits } from "../limits.js";
import { ABANDON, quote } from "../report.js";
import {
  type Attribute,
  type Block,
  BREAK,
  type Call,
  CONST,
  CONTINUE,
  type Expression,
  type FunctionDeclaration,
  type Loop,
  NEXT,
  OVERRIDE,
  RETURN,
  type Return,
  type Statement,
  type Switch,
  type Update,
  type ValueDeclaration,
} from "../syntax/tree.js";
import { ABSTRACT_INT, CONSTRUCTIBLE, I32, IS_INTEGER, VOID } from "../types/types.js";
import { recordAccess } from "./aliasing.js";
import { applyFilters, checkAttributes } from "./attributes.js";
import { type Checker, type Enclosing, READ, WRITE } from "./checker.js";
import { refuseType, tryConvert } from "./conversions.js";
import { checkCondition, checkExpression, checkValue, checkValueOfType } from "./expressions.js";
import { describeKind } from "./names.js";
import { applyBinary } from "./operators.js";
import { requirePhase } from "./phases.js";
import { checkInteger } from "./type-expressions.js";
import { checkValueDeclaration } from "./variables.js";
import { isSwizzled, swizzledComponents } from "./views.js";

export function checkAssertion(c: Checker, e: Expression): void {
  checkCondition(c, e);
  requirePhase(c, e, CONST, "an assertion");
  if (!e.value) c.reporter.error(e, "the assertion is false");
}

function refuseTarget(c: Checker, target: Expression): never {
  let named = target;
  while (named.kind === "member" || named.kind === "index") named = named.base;
  const declaration = named.kind === "identifier" ? named.declaration : undefined;
  if (!declaration || declaration.kind === "var")
    c.reporter.fail(target, "this names no memory that can be assigned to");
  const hint = target.type.kind === "pointer" ? 'to write what it points to, use "*"' : 'only a "var" can change';
  const message = `${quote(declaration.name)} is ${describeKind(declaration.kind)}, which cannot be assigned to`;
  c.reporter.fail(target, message, [c.reporter.note(declaration, hint)]);
}

function checkTarget(c: Checker, target: Expression, access: number): void {
  const { reporter } = c;
  checkExpression(c, target);
  if (!target.isReference) refuseTarget(c, target);
  const root = target.root as ValueDeclaration;
  if (root.access === "read") {
    const hint =
      root.space === "storage" ? 'storage needs "read_write" to be written' : `${root.space} memory cannot be written`;
    reporter.fail(target, `${quote(root.name)} is read-only`, [reporter.note(root, hint)]);
  }
  if (!(target.type.traits & CONSTRUCTIBLE)) {
    const notes =
      target.type.kind === "atomic" ? [reporter.note(target, "use atomicStore or another atomic function")] : [];
    reporter.fail(target, `${quote(target.type.name)} cannot be assigned to`, notes);
  }
  if (target.kind === "member" && isSwizzled(target)) {
    c.require("swizzle_assignment", target, "assigning to a swizzle");
    if (new Set(swizzledComponents(target)).size < target.type.count)
      reporter.fail(target, "this swizzle names a component twice");
  }
  recordAccess(c, target, access);
}

function checkUpdate(c: Checker, { kind, expression: e }: Update): void {
  const { left, right } = e;
  checkTarget(c, left, READ | WRITE);
  left.load = true;
  if (kind === "increment" && (left.type.kind !== "scalar" || !(left.type.components & IS_INTEGER))) {
    c.reporter.fail(e, `"${e.op}${e.op}" needs "i32" or "u32", not ${quote(left.type.name)}`);
  }
  checkValue(c, right);
  applyBinary(c, e);
  e.naturalType = e.type;
  if (e.type !== left.type) refuseType(c, e, left.type, `the result of "${e.op}="`);
  if (right.phase === OVERRIDE) c.checkLater({ expression: e });
}

function checkCallStatement(c: Checker, e: Call): void {
  checkExpression(c, e);
  const optional =
    e.declaration?.kind === "function" ? !e.declaration.settings.mustUse : e.builtin && e.name.startsWith("atomic");
  if (e.type === VOID || optional) return;
  c.reporter.error(e, `the result of ${quote(e.name)} must be used`, [
    c.reporter.note(e, 'to drop it, write "_ =" before the call'),
  ]);
}

function checkReturn(c: Checker, s: Return): void {
  const { name, type, typeExpression } = c.owner as FunctionDeclaration;
  if (typeExpression && type === VOID) throw ABANDON;
  for (let around = c.enclosing; around; around = around.outer) {
    if (around.inContinuing) c.reporter.fail(s, 'a "continuing" block cannot return');
  }
  if (!s.expression) {
    if (type !== VOID) c.reporter.error(s, `${quote(name)} must return a ${quote(type.name)}`);
  } else if (type === VOID)
    c.reporter.error(s.expression, `${quote(name)} has no result type, and so cannot return a value`);
  else checkValueOfType(c, s.expression, type, "the result");
}

function checkJump(c: Checker, s: Statement): void {
  let around = c.enclosing;
  if (s.kind === "continue") while (around && !around.loop) around = around.outer;
  if (!around) c.reporter.fail(s, `"${s.kind}" must be in a loop${s.kind === "break" ? " or switch" : ""}`);
  if (around.inContinuing) {
    const notes = s.kind === "break" ? [c.reporter.note(s, 'end the block with "break if"')] : [];
    c.reporter.fail(s, `"${s.kind}" cannot leave a "continuing" block`, notes);
  }
  if (s.kind === "continue") around.firstContinue ??= s;
}

/** Checks what a statement has of its own, leaving the statements within it. A fault ends only this. */
function checkOwnParts(c: Checker, s: Statement): void {
  try {
    switch (s.kind) {
      case "declare":
        c.locals.push(s.declaration);
        checkValueDeclaration(c, s.declaration);
        break;
      case "assign":
        checkTarget(c, s.target, WRITE);
        checkValueOfType(c, s.expression, s.target.type, "the assigned value");
        break;
      case "compound":
      case "increment":
        checkUpdate(c, s);
        break;
      case "call":
        checkCallStatement(c, s.expression);
        break;
      case "return":
        s.behavior = RETURN;
        checkReturn(c, s);
        break;
      case "if":
      case "for":
      case "while":
        if (s.expression) checkCondition(c, s.expression);
        break;
      case "switch":
        checkSelectors(c, s);
        break;
      case "break":
      case "continue":
        checkJump(c, s);
        s.behavior = s.kind === "break" ? BREAK : CONTINUE;
        break;
      case "break-if": {
        const continuing = c.enclosing?.loop?.continuing;
        s.behavior = BREAK | NEXT;
        if (continuing?.kind !== "block" || continuing.statements.at(-1) !== s) {
          c.reporter.fail(s, '"break if" must be the last statement of a "continuing" block');
        }
        checkCondition(c, s.expression);
        break;
      }
      case "phony":
        checkValue(c, s.expression);
        break;
      case "assert":
        checkAssertion(c, s.expression);
        break;
      case "discard":
        c.restrict(["fragment"], s, '"discard"');
    }
  } catch (thrown) {
    c.recover(thrown);
  }
}

function checkSelectors(c: Checker, s: Switch): void {
  const { expression, clauses } = s;
  const selectors = clauses.flatMap((clause) => clause.selectors);
  const defaults = clauses.filter((clause) => clause.isDefault);
  if (defaults.length !== 1)
    c.reporter.error(defaults[1]?.body ?? expression, 'a switch must have exactly one "default"');
  if (selectors.length > wgslLimits.caseSelectors)
    c.reporter.fail(expression, `a switch may have at most ${wgslLimits.caseSelectors} cases`);
  checkInteger(c, expression, "the value of a switch");
  for (const selector of selectors) {
    checkInteger(c, selector, "a case");
    requirePhase(c, selector, CONST, "a case");
  }
  const type = [expression, ...selectors].find((e) => e.type !== ABSTRACT_INT)?.type ?? I32;
  tryConvert(c, expression, type);
  const seen = new Map<unknown, Expression>();
  for (const selector of selectors) {
    if (!tryConvert(c, selector, type)) refuseType(c, selector, type, "in this switch, a case");
    const first = seen.get(selector.value);
    if (first)
      c.reporter.error(selector, `the case ${selector.value} is repeated`, [
        c.reporter.note(first, "it is first here"),
      ]);
    else seen.set(selector.value, selector);
  }
}

function enterFilters(c: Checker, attributes: readonly Attribute[]): void {
  if (attributes.length === 0) return;
  c.attempt(() => {
    checkAttributes(c, attributes, ["diagnostic"], "a statement");
    applyFilters(c, attributes);
  });
}

function enclose(c: Checker, loop: Loop | undefined): Enclosing {
  c.enclosing = { outer: c.enclosing, loop, firstContinue: undefined, inContinuing: false };
  return c.enclosing;
}

function checkSwitch(c: Checker, s: Switch): number {
  checkOwnParts(c, s);
  enterFilters(c, s.body.attributes);
  const around = enclose(c, undefined);
  let behavior = 0;
  for (const { body } of s.clauses) behavior |= checkStatement(c, body);
  c.enclosing = around.outer;
  return behavior & BREAK ? (behavior & ~BREAK) | NEXT : behavior;
}

function checkLoop(c: Checker, s: Loop): number {
  if (s.initializer) checkStatement(c, s.initializer);
  const firstAssigned = c.assigned.length;
  checkOwnParts(c, s);
  const around = enclose(c, s);
  const { filters } = c;
  enterFilters(c, s.body.attributes);
  s.body.behavior = checkSequence(c, s.body);
  let behavior = s.body.behavior | (s.expression ? BREAK : 0);
  // The update of a `for` is outside the braces, and so outside their filters.
  if (s.kind === "for") c.filters = filters;
  if (s.continuing) {
    const skipping = s.kind === "loop" && around.firstContinue ? 1 : 0;
    around.inContinuing = true;
    c.skippingLoops += skipping;
    const continuing = checkStatement(c, s.continuing);
    c.skippingLoops -= skipping;
    if (behavior !== RETURN) behavior |= continuing & ~RETURN;
  }
  c.enclosing = around.outer;
  s.assigned = c.assigned.slice(firstAssigned);
  behavior = (behavior & RETURN) | (behavior & BREAK ? NEXT : 0);
  if (behavior !== 0) return behavior;
  c.reporter.error({ start: s.start, end: s.start + s.kind.length }, "this loop has no way out");
  return NEXT;
}

function checkSequence(c: Checker, { statements }: Block): number {
  let behavior = NEXT;
  let warned = false;
  for (let i = 0; i < statements.length; i++) {
    const own = checkStatement(c, statements[i]);
    if (behavior & NEXT) behavior = (behavior & ~NEXT) | own;
    else if (!warned) {
      warned = true;
      const severity = c.filters["chromium.unreachable_code"] ?? "warning";
      if (severity !== "off") c.reporter.report(severity, statements[i], "this code is never reached");
    }
  }
  return behavior;
}

/** Gives the statement's behaviour. */
export function checkStatement(c: Checker, s: Statement): number {
  const { filters } = c;
  enterFilters(c, s.attributes);
  switch (s.kind) {
    case "block":
      s.behavior = checkSequence(c, s);
      break;
    case "if":
      checkOwnParts(c, s);
      s.behavior = checkStatement(c, s.body) | (s.otherwise ? checkStatement(c, s.otherwise) : NEXT);
      break;
    case "switch":
      s.behavior = checkSwitch(c, s);
      break;
    case "for":
    case "loop":
    case "while":
      s.behavior = checkLoop(c, s);
      break;
    default:
      checkOwnParts(c, s);
  }
  c.filters = filters;
  return s.behavior;
}
