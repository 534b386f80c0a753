import { wgslLimits } from "../limits.js";
import { quote } from "../report.js";
import { BOOL } from "../types/types.js";
import type { Spelling } from "./lexer.js";
import { readNumber } from "./literals.js";
import type { Parser } from "./parser.js";
import { type Binary, type Call, type Expression, type Identifier, NONE, newExpression } from "./tree.js";

export const TOO_DEEP: string = `an expression may be at most ${wgslLimits.expressionDepth} levels deep; move part of it into a declaration`;

/** The items after an opening bracket, and the closing one. */
export function parseList(p: Parser, close: string): Expression[] {
  const items = [parseExpression(p)];
  while (p.more(close)) items.push(parseExpression(p));
  return items;
}

export function parseTemplateArgs(p: Parser): readonly Expression[] {
  return p.accept("template <") ? parseList(p, "template >") : NONE;
}

function parseNamed(p: Parser, mayCall: boolean): Identifier | Call {
  const { start } = p.token;
  const { text, local } = p.name();
  const templateArgs = parseTemplateArgs(p);
  const isCall = mayCall && p.accept("(");
  const args = isCall && !p.accept(")") ? parseList(p, ")") : NONE;
  const node = newExpression(isCall ? "call" : "identifier", start, p.previousEnd);
  node.name = text;
  node.templateArgs = templateArgs;
  node.args = args;
  node.declaration = local;
  if (!local) p.references.push(node as Identifier);
  return node as Identifier | Call;
}

export function parseType(p: Parser): Identifier {
  if (p.token.kind !== "name") p.expected("a type");
  return parseNamed(p, false) as Identifier;
}

function parseLiteral(p: Parser): Expression {
  const { kind, start, end } = p.token;
  const node = newExpression("literal", start, end);
  if (kind === "number") {
    const spelling = p.token.spelling as Spelling;
    const literal = spelling.literal ?? readNumber(spelling.text);
    if (typeof literal === "string") p.fail(p.token, `${quote(spelling.text)} ${literal}`);
    spelling.literal = literal;
    node.type = literal.type;
    node.value = literal.value;
  } else {
    if (kind !== "true" && kind !== "false") p.expected("an expression");
    node.type = BOOL;
    node.value = kind === "true";
  }
  p.advance();
  return node as Expression;
}

/** Takes the first character of `--`, which is two minus signs anywhere but in a decrement. */
function splitMinus(p: Parser): void {
  p.token.kind = "-";
  p.token.start++;
}

export function parseUnary(p: Parser): Expression {
  const { kind, start } = p.token;
  if (++p.expressionDepth > wgslLimits.expressionDepth) p.fail(p.token, TOO_DEEP);
  let result: Expression;
  if (kind === "name") result = parseNamed(p, true);
  else if (kind === "(") {
    p.advance();
    result = parseExpression(p);
    p.expect(")");
  } else if (kind === "-" || kind === "&" || kind === "*" || kind === "!" || kind === "~" || kind === "--") {
    if (kind === "--") splitMinus(p);
    else p.advance();
    const base = parseUnary(p);
    const node = newExpression("unary", start, p.previousEnd);
    node.op = kind === "--" ? "-" : kind;
    node.base = base;
    result = node as Expression;
  } else result = parseLiteral(p);

  for (let next = p.token.kind; next === "." || next === "["; next = p.token.kind) {
    p.advance();
    const node = newExpression(next === "." ? "member" : "index", start, start);
    if (next === ".") node.name = p.name().text;
    else {
      node.index = parseExpression(p);
      p.expect("]");
    }
    node.base = result;
    node.end = p.previousEnd;
    result = node as Expression;
  }
  p.expressionDepth--;
  return result;
}

export function newBinary(op: string, start: number, end: number, left: Expression, right: Expression): Binary {
  const node = newExpression("binary", start, end);
  node.op = op;
  node.left = left;
  node.right = right;
  return node as Binary;
}

// Only some of the groups of operators have a precedence over one another. Any other mixture needs parentheses.
const PRODUCT = 6;
const SUM = 5;
const SHIFT = 4;
const COMPARISON = 3;
const BITWISE = 2;
const LOGICAL = 1;

function groupOf(kind: string): number {
  switch (kind) {
    case ")":
    case ";":
    case ",":
      return 0;
    case "*":
    case "/":
    case "%":
      return PRODUCT;
    case "+":
    case "-":
    case "--":
      return SUM;
    case "<":
    case ">":
    case "==":
    case "!=":
    case "<=":
    case ">=":
      return COMPARISON;
    case "<<":
    case ">>":
      return SHIFT;
    case "&":
    case "|":
    case "^":
      return BITWISE;
    case "&&":
    case "||":
      return LOGICAL;
    default:
      return 0;
  }
}

/** Whether `a first b second c` may mean `(a first b) second c`. */
function mayFollow(first: string, second: string): boolean {
  const before = groupOf(first);
  const after = groupOf(second);
  if (before === BITWISE || after === BITWISE || before === LOGICAL) return first === second;
  return before >= SUM ? after !== SHIFT : after < before;
}

/** `outer` is the operator of which this is the right operand, if any. */
function parseBinary(p: Parser, outer: string, outerGroup: number): Expression {
  const { start } = p.token;
  let left = parseUnary(p);
  let last = "";
  for (let group = groupOf(p.token.kind); group > outerGroup; group = groupOf(p.token.kind)) {
    const op = p.token.kind === "--" ? "-" : p.token.kind;
    const clash = last && !mayFollow(last, op) ? last : group === BITWISE ? outer : "";
    if (clash) p.fail(p.token, `"${clash}" and "${op}" cannot be mixed without parentheses`);
    if (p.token.kind === "--") splitMinus(p);
    else p.advance();
    const right = group === PRODUCT || group === SHIFT || group === BITWISE ? parseUnary(p) : parseBinary(p, op, group);
    left = newBinary(op, start, p.previousEnd, left, right);
    last = op;
  }
  return left;
}

export function parseExpression(p: Parser): Expression {
  return parseBinary(p, "", 0);
}
