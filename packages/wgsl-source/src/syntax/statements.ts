import { wgslLimits } from "../limits.js";
import { ABANDON, recover, STOP } from "../report.js";
import { ABSTRACT_INT } from "../types/types.js";
import { parseAttributes } from "./attributes.js";
import { newBinary, parseExpression, parseTemplateArgs, parseType, parseUnary } from "./expressions.js";
import type { Parser } from "./parser.js";
import {
  type Assign,
  type Attribute,
  type Block,
  type CallStatement,
  type Clause,
  type Declare,
  type Evaluate,
  type Expression,
  type If,
  type Jump,
  type Loop,
  NONE,
  newDeclaration,
  newExpression,
  newStatement,
  type Return,
  type Statement,
  type Switch,
  type Update,
  type ValueDeclaration,
} from "./tree.js";

/** A `var`, `let`, `const` or `override`, from its keyword to just before the semicolon. */
export function parseValueDeclaration(
  p: Parser,
  attributes: readonly Attribute[],
  isGlobal: boolean,
): ValueDeclaration {
  const kind = p.token.kind as ValueDeclaration["kind"];
  p.advance();
  const templateArgs = kind === "var" ? parseTemplateArgs(p) : NONE;
  const { start } = p.token;
  const spelling = p.name();
  const declaration = newDeclaration<ValueDeclaration>(kind, spelling.text, start, attributes, isGlobal);
  declaration.templateArgs = templateArgs;
  if (p.accept(":")) declaration.typeExpression = parseType(p);
  if (p.accept("=")) declaration.initializer = parseExpression(p);
  else if (kind === "let" || kind === "const") p.expected('"=" and a value');
  if (!isGlobal) p.declare(spelling, declaration);
  return declaration;
}

function parseEvaluate(p: Parser, kind: Evaluate["kind"], start: number): Evaluate {
  const statement = newStatement<Evaluate>(kind, start);
  statement.expression = parseExpression(p);
  return statement;
}

/** An assignment, an increment or a call. */
function parseEffect(p: Parser): Statement {
  const { kind: first, start } = p.token;
  if (p.accept("_")) {
    p.expect("=");
    return parseEvaluate(p, "phony", start);
  }
  if (first !== "name" && first !== "(" && first !== "*" && first !== "&") p.expected("a statement");
  const target = parseUnary(p);
  const { kind, start: operatorStart, end } = p.token;
  if (p.accept("=")) {
    const statement = newStatement<Assign>("assign", start);
    statement.target = target;
    statement.expression = parseExpression(p);
    return statement;
  }
  if (kind === "++" || kind === "--") {
    p.advance();
    const one = newExpression("literal", operatorStart, end);
    one.type = ABSTRACT_INT;
    one.value = 1n;
    const statement = newStatement<Update>("increment", start);
    statement.expression = newBinary(kind[0], start, end, target, one as Expression);
    return statement;
  }
  if (kind.endsWith("=") && !"== != <= >=".includes(kind)) {
    p.advance();
    const right = parseExpression(p);
    const statement = newStatement<Update>("compound", start);
    statement.expression = newBinary(kind.slice(0, -1), start, p.previousEnd, target, right);
    return statement;
  }
  if (target.kind !== "call" || first !== "name") {
    const typeFirst = target.kind === "identifier" && kind === "name";
    const notes = typeFirst ? [p.reporter.note(target, 'a variable is declared as "var name: type = value;"')] : [];
    p.expected("an assignment or a call", notes);
  }
  const statement = newStatement<CallStatement>("call", start);
  statement.expression = target;
  return statement;
}

/** What may stand at the start of a `for`. */
function parseSimple(p: Parser): Statement {
  const { kind, start } = p.token;
  if (kind !== "let" && kind !== "var" && kind !== "const") return parseEffect(p);
  const statement = newStatement<Declare>("declare", start);
  statement.declaration = parseValueDeclaration(p, NONE, false);
  return statement;
}

function ended<Made extends Statement>(p: Parser, statement: Made): Made {
  statement.end = p.previousEnd;
  return statement;
}

/** There is no sense in going on after this, since every deeper level would be reported too. */
function refuseDepth(p: Parser, what: string, limit: number): never {
  p.reporter.error(p.token, `${what} may nest at most ${limit} deep`);
  throw STOP;
}

function openBlock(p: Parser, attributes: readonly Attribute[]): Block {
  const block = newStatement<Block>("block", p.token.start, attributes);
  if (p.blockDepth >= wgslLimits.blockDepth) refuseDepth(p, "braces", wgslLimits.blockDepth);
  p.expect("{");
  p.blockDepth++;
  return block;
}

function closeBlock(p: Parser, block: Block): Block {
  if (p.token.kind !== "}")
    p.expected('"}"', [p.reporter.note({ start: block.start, end: block.start + 1 }, "to close this")]);
  p.advance();
  p.blockDepth--;
  return ended(p, block);
}

/** Whether the token can only stand outside functions, so that a brace must have been left open. */
function leavesFunction(kind: string): boolean {
  return kind === "end" || kind === "fn" || kind === "struct";
}

/** Goes past the rest of a faulty statement, in which `open` braces were left open. */
function skipStatement(p: Parser, open: number, inHeader: boolean): void {
  for (let depth = open, header = inHeader; ; ) {
    const { kind } = p.token;
    if (leavesFunction(kind)) throw ABANDON;
    if (kind === "}" && depth === 0) return;
    p.advance();
    if (kind === "{") {
      depth++;
      header = false;
    } else if (kind === "}" ? --depth === 0 && p.token.kind !== "else" : kind === ";" && depth === 0 && !header) return;
  }
}

/** Up to the closing brace, or to `continuing`. */
function parseStatements(p: Parser): Statement[] {
  const statements: Statement[] = [];
  const { blockDepth, statementDepth } = p;
  for (let { kind } = p.token; kind !== "}" && kind !== "continuing" && !leavesFunction(kind); kind = p.token.kind) {
    if (p.accept(";")) continue;
    try {
      statements.push(parseStatement(p));
    } catch (thrown) {
      recover(thrown);
      skipStatement(p, p.blockDepth - blockDepth, kind === "for" && p.blockDepth === blockDepth);
      p.blockDepth = blockDepth;
      p.statementDepth = statementDepth;
      p.expressionDepth = 0;
    }
  }
  return statements;
}

/** A block whose declarations join the current scope. */
export function parseBody(p: Parser, attributes = parseAttributes(p), loop?: Loop): Block {
  const block = openBlock(p, attributes);
  block.statements = parseStatements(p);
  if (loop && p.accept("continuing")) loop.continuing = parseBlock(p);
  return closeBlock(p, block);
}

function parseBlock(p: Parser, attributes = parseAttributes(p), loop?: Loop): Block {
  const scope = p.openScope();
  const block = parseBody(p, attributes, loop);
  p.closeScope(scope);
  return block;
}

function parseIf(p: Parser, attributes: readonly Attribute[]): If {
  const statement = newStatement<If>("if", p.token.start, attributes);
  if (++p.statementDepth + p.blockDepth > wgslLimits.statementDepth) {
    refuseDepth(p, 'statements, counting each "else if",', wgslLimits.statementDepth);
  }
  p.advance();
  statement.expression = parseExpression(p);
  statement.body = parseBlock(p);
  if (p.accept("else")) statement.otherwise = p.token.kind === "if" ? parseIf(p, NONE) : parseBlock(p);
  p.statementDepth--;
  return ended(p, statement);
}

function parseClause(p: Parser): Clause {
  const selectors: Expression[] = [];
  let isDefault = p.accept("default");
  if (!isDefault) {
    if (!p.accept("case")) p.expected('"case" or "default"');
    do {
      if (p.token.kind !== "default") selectors.push(parseExpression(p));
      else {
        if (isDefault) p.reporter.error(p.token, 'a switch must have only one "default"');
        isDefault = p.accept("default");
      }
    } while (p.accept(",") && p.token.kind !== ":" && p.token.kind !== "{" && p.token.kind !== "@");
  }
  p.accept(":");
  return { selectors, isDefault, body: parseBlock(p) };
}

function parseSwitch(p: Parser, attributes: readonly Attribute[]): Switch {
  const statement = newStatement<Switch>("switch", p.token.start, attributes);
  p.advance();
  statement.expression = parseExpression(p);
  statement.body = openBlock(p, parseAttributes(p));
  const clauses: Clause[] = [];
  do clauses.push(parseClause(p));
  while (p.token.kind !== "}");
  statement.clauses = clauses;
  closeBlock(p, statement.body);
  return ended(p, statement);
}

function parseLoop(p: Parser, kind: Loop["kind"], attributes: readonly Attribute[]): Loop {
  const loop = newStatement<Loop>(kind, p.token.start, attributes);
  p.advance();
  const scope = p.openScope();
  if (kind === "while") loop.expression = parseExpression(p);
  else if (kind === "for") {
    p.expect("(");
    if (p.token.kind !== ";") loop.initializer = ended(p, parseSimple(p));
    p.expect(";");
    if (p.token.kind !== ";") loop.expression = parseExpression(p);
    p.expect(";");
    if (p.token.kind !== ")") loop.continuing = ended(p, parseEffect(p));
    p.expect(")");
  }
  loop.body = parseBlock(p, parseAttributes(p), kind === "loop" ? loop : undefined);
  p.closeScope(scope);
  return ended(p, loop);
}

function parseStatement(p: Parser): Statement {
  const attributes = parseAttributes(p);
  const { kind, start } = p.token;
  if (kind === "if") return parseIf(p, attributes);
  if (kind === "for" || kind === "loop" || kind === "while") return parseLoop(p, kind, attributes);
  if (kind === "{") return parseBlock(p, attributes);
  if (kind === "switch") return parseSwitch(p, attributes);
  if (attributes.length > 0) p.fail(attributes[0], "only a statement with braces can have attributes");

  let statement: Statement;
  if (p.accept("return")) {
    statement = newStatement<Return>("return", start);
    if (p.token.kind !== ";") statement.expression = parseExpression(p);
  } else if (kind === "break" || kind === "continue" || kind === "discard") {
    p.advance();
    statement =
      kind === "break" && p.accept("if") ? parseEvaluate(p, "break-if", start) : newStatement<Jump>(kind, start);
  } else statement = p.accept("const_assert") ? parseEvaluate(p, "assert", start) : parseSimple(p);
  ended(p, statement);
  p.expect(";");
  return statement;
}
