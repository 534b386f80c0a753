import { fit, type Scalar } from "../language/arithmetic.js";
import { BOOL, INT, isInteger, VOID } from "../language/types.js";
import { glslLimits } from "../limits.js";
import { type Checker, SYNTAX_ERROR } from "./checker.js";
import { declaration, declarators } from "./declarations.js";
import { assignment, constantInteger, expression } from "./expressions.js";
import { coerce, invalid, operation, read, useVariable, withScalarOf } from "./nodes.js";
import { readQualifiers } from "./qualifiers.js";
import { typeSpecifier } from "./structs.js";
import type { Expression, Hint, Statement, SwitchCase } from "./tree.js";
import { declareVariable } from "./variables.js";

const HINTS = /* @__PURE__ */ new Map<string, Hint | undefined>([
  ["unroll", "unroll"],
  ["dont_unroll", "dont_unroll"],
  ["loop", "dont_unroll"],
  ["flatten", "flatten"],
  ["dont_flatten", "dont_flatten"],
  ["branch", "dont_flatten"],
  ["dependency_infinite", undefined],
  ["dependency_length", undefined],
]);

/** Passes over the rest of a statement: to its semicolon or its closing brace, or up to that of the enclosing one. */
function skipStatement(c: Checker, open: number): void {
  while (c.kind !== "end" && !(c.kind === "}" && c.braces <= open && open > 0)) {
    const { kind } = c.advance();
    if (c.braces > open) continue;
    if (kind === ";") return;
    // After the braces of a struct or a block, the declaration goes on.
    if (kind === "}" && !(c.sees("name") && c.peek() === ";")) return void c.accept(";");
  }
}

/** Reads one statement or declaration, and after a syntax error finds the start of the next. */
export function recovering(c: Checker, out: Statement[], parse: (c: Checker, out: Statement[]) => void): void {
  const { depth, braces, loopDepth, switchDepth, chainLength, current, scopes } = c;
  const { level } = scopes;
  const { errorCount } = c.report;
  try {
    parse(c, out);
    if (c.report.errorCount === errorCount) c.isRecovering = false;
  } catch (error) {
    if (error !== SYNTAX_ERROR) throw error;
    Object.assign(c, { depth, loopDepth, switchDepth, chainLength, current, pendingType: undefined });
    while (scopes.level > level) scopes.leave();
    skipStatement(c, braces);
  }
}

/** Reads statements in braces, in the current scope. */
export function statements(c: Checker, out: Statement[]): void {
  c.expect("{");
  while (c.kind !== "}" && c.kind !== "end") recovering(c, out, statement);
  c.expect("}");
}

/** A statement in a scope of its own. */
function branch(c: Checker): Statement[] {
  const body: Statement[] = [];
  c.scopes.enter();
  inCurrentScope(c, body);
  c.scopes.leave();
  return body;
}

function inCurrentScope(c: Checker, out: Statement[]): void {
  if (c.kind === "{") statements(c, out);
  else statement(c, out);
}

function bracketed(c: Checker): Expression {
  c.expect("(");
  const inner = expression(c);
  c.expect(")");
  return inner;
}

function condition(c: Checker, given: Expression): Expression {
  return coerce(c, given, BOOL, "a condition");
}

/** A chain of `else if` is read in a loop, since it may be much longer than statements may nest. */
function ifStatement(c: Checker, out: Statement[], first: Hint | undefined): void {
  const { chainLength } = c;
  for (let list = out, hint = first; ; hint = undefined) {
    const { at } = c;
    if (++c.chainLength + c.depth > glslLimits.chain)
      c.report.exceed(at, 'too many branches of "else if"', glslLimits.chain);
    c.advance();
    const test = condition(c, bracketed(c));
    const body = branch(c);
    const hasElse = c.accept("else");
    const goesOn = hasElse && c.sees("if");
    const otherwise = hasElse && !goesOn ? branch(c) : [];
    list.push({ kind: "if", at, expression: test, body, otherwise, hint });
    if (!goesOn) break;
    list = otherwise;
  }
  c.chainLength = chainLength;
}

/** The condition of a loop may declare a variable, which is then assigned each time round. */
function loopCondition(c: Checker, out: Statement[]): Expression {
  if (c.kind !== "qualifier" && !(c.namedType() && c.peek() === "name")) return condition(c, expression(c));
  const qualifiers = readQualifiers(c);
  const type = typeSpecifier(c);
  const word = c.expect("name");
  if (!c.sees("=")) c.expected('"="');
  const { at } = c;
  const variable = declareVariable(c, qualifiers, type, word, out);
  const value = variable?.initializer;
  if (!value || variable.storage !== "local") return condition(c, value ?? invalid(at));
  variable.initializer = undefined;
  variable.isWritten = true;
  return condition(c, operation(c, "assign", variable.type, at, [useVariable(variable, at), value]));
}

function loop(c: Checker, out: Statement[], hint: Hint | undefined): void {
  const { at } = c;
  const { kind } = c.advance();
  let test: Expression | undefined;
  let step: Expression | undefined;
  let body: Statement[] = [];
  c.loopDepth++;
  c.scopes.enter();
  if (kind === "do") {
    body = branch(c);
    c.expect("while");
    test = condition(c, bracketed(c));
    c.expectSemicolon();
  } else {
    c.expect("(");
    if (kind === "for") simpleStatement(c, out);
    if (kind === "while" || !c.sees(";")) test = loopCondition(c, out);
    if (kind === "for") {
      c.expect(";");
      if (!c.sees(")")) step = expression(c);
    }
    c.expect(")");
    inCurrentScope(c, body);
  }
  c.scopes.leave();
  c.loopDepth--;
  out.push({ kind: kind === "do" ? kind : "while", at, expression: test, body, step, hint });
}

function switchStatement(c: Checker, out: Statement[], hint: Hint | undefined): void {
  const { at } = c;
  c.advance();
  let selector = read(c, bracketed(c));
  const { type } = selector;
  const isValid = isInteger(type) && type.kind === "scalar" && type.bitSize <= 32;
  if (!isValid) c.mismatch(selector.at, "the selector of a switch", "int or uint", type);
  else if (type.bitSize < 32) selector = withScalarOf(c, selector, INT);
  const cases: SwitchCase[] = [];
  const seen = new Set<Scalar | "default">();
  let current: SwitchCase | undefined;
  let endsInLabel = false;
  const labelOrStatement = (): void => {
    const labelAt = c.at;
    const isDefault = c.accept("default");
    const startsCase = !endsInLabel;
    endsInLabel = isDefault || c.accept("case");
    if (!endsInLabel) {
      if (!current) c.error(labelAt, 'a switch must start with "case" or "default"');
      statement(c, current?.body ?? []);
      return;
    }
    if (startsCase || !current) {
      current = { labels: [], isDefault, body: [] };
      cases.push(current);
    }
    const given = isDefault ? undefined : constantInteger(c, "a case");
    if (given && isValid && given.type !== type && c.dialect.es) c.mismatch(given.at, "a case", type.name, given.type);
    const label = given && isValid ? fit(given.value![0] as Scalar, selector.type) : isDefault && "default";
    if (label === "default") current.isDefault = true;
    else if (label !== false) current.labels.push(label);
    if (label !== false && seen.size === seen.add(label).size) c.error(labelAt, `the case ${label} comes twice`);
    c.expect(":");
  };
  c.switchDepth++;
  c.scopes.enter();
  c.expect("{");
  while (c.kind !== "}" && c.kind !== "end") recovering(c, out, labelOrStatement);
  // The versions between dropped this rule.
  if (endsInLabel && !c.dialect.has("es310-310 440-450")) c.error(c.at, "the last case of a switch needs a statement");
  c.expect("}");
  c.scopes.leave();
  c.switchDepth--;
  out.push({ kind: "switch", at, expression: selector, cases, hint });
}

function returnStatement(c: Checker, out: Statement[]): void {
  const { at } = c;
  const { returnType, name } = c.current!;
  c.advance();
  c.hasReturned = true;
  let value = c.sees(";") ? undefined : expression(c);
  if (!value !== (returnType === VOID)) c.error(at, `"${name}" ${value ? "cannot" : "must"} return a value`);
  else if (value) value = coerce(c, value, returnType, `the result of "${name}"`);
  out.push({ kind: "return", at, expression: value });
  c.expectSemicolon();
}

/** `[[unroll]]` and the like, and the statement that they are for. */
function attributed(c: Checker, out: Statement[]): void {
  const { at } = c;
  if (c.peek() !== "[") c.expected("a statement");
  c.require("EXT_control_flow_attributes", at, "an attribute");
  c.advance();
  c.advance();
  const hints: (Hint | undefined)[] = [];
  do {
    const { text } = c.expect("name");
    // An extension that we lack may give it a meaning that must not be lost.
    if (!HINTS.has(text) && c.report.lacking) c.error(c.previousAt, `there is no attribute "${text}"`);
    else if (!HINTS.has(text)) c.report.warn(c.previousAt, `the attribute "${text}" is ignored`);
    hints.push(HINTS.get(text));
    if (c.accept("(")) {
      assignment(c);
      c.expect(")");
    }
  } while (c.accept(","));
  c.expect("]");
  c.expect("]");
  const isLoop = c.sees("for") || c.sees("while") || c.sees("do");
  const hint = hints.findLast((each) => each?.endsWith(isLoop ? "unroll" : "flatten"));
  if (isLoop) loop(c, out, hint);
  else if (c.sees("if")) ifStatement(c, out, hint);
  else if (c.sees("switch")) switchStatement(c, out, hint);
  else c.expected('a loop, "if" or "switch"');
}

/** A declaration, an expression, or nothing, with its semicolon. */
function simpleStatement(c: Checker, out: Statement[]): void {
  const { kind, at, word } = c;
  if (c.accept(";")) return;
  if (kind === "qualifier" || kind === "layout" || kind === "struct" || kind === "precision") {
    declaration(c, out);
    return;
  }
  if (c.namedType()) {
    const qualifiers = readQualifiers(c);
    const type = typeSpecifier(c);
    if (!c.sees("(")) {
      declarators(c, qualifiers, type, out);
      return;
    }
    c.pendingType = type;
  } else if (!word.binding && (kind === "name" || kind === "reserved") && c.peek() === "name") {
    declaration(c, out);
    return;
  }
  out.push({ kind: "expression", at, expression: expression(c) });
  c.expectSemicolon();
}

function statement(c: Checker, out: Statement[]): void {
  const { kind, at } = c;
  c.descend();
  switch (kind) {
    case "{":
      c.scopes.enter();
      statements(c, out);
      c.scopes.leave();
      break;
    case "if":
      ifStatement(c, out, undefined);
      break;
    case "for":
    case "while":
    case "do":
      loop(c, out, undefined);
      break;
    case "switch":
      switchStatement(c, out, undefined);
      break;
    case "return":
      returnStatement(c, out);
      break;
    case "[":
      attributed(c, out);
      break;
    case "break":
    case "continue":
    case "discard":
    case "demote":
    case "terminateInvocation":
      if (kind !== "break" && kind !== "continue") c.require("fragment", at, `"${kind}"`);
      else if (c.loopDepth + (kind === "break" ? c.switchDepth : 0) === 0)
        c.error(at, `"${kind}" must be in a loop${kind === "break" ? " or a switch" : ""}`);
      c.advance();
      out.push({ kind, at });
      c.expectSemicolon();
      break;
    default:
      simpleStatement(c, out);
  }
  c.depth--;
}
