import { foldBinary, foldUnary } from "../constants/operators.js";
import { quote } from "../report.js";
import { type Binary, CONST, type Phase, type Unary } from "../syntax/tree.js";
import {
  BOOL,
  commonScalar,
  IS_BOOL,
  IS_INTEGER,
  IS_NUMBER,
  IS_U32,
  matrixOf,
  type Type,
  U32,
  vectorOf,
} from "../types/types.js";
import type { Checker } from "./checker.js";
import { concretize, convert, tryConvert } from "./conversions.js";

/** For `-`, `!` and `~`. */
export function checkUnary(c: Checker, e: Unary): void {
  const { op, base } = e;
  c.checkOperand(c, base);
  const allowed = op === "-" ? IS_NUMBER & ~IS_U32 : op === "!" ? IS_BOOL : IS_INTEGER;
  if (!(base.type.components & allowed)) c.reporter.fail(e, `"${op}" cannot be applied to ${quote(base.type.name)}`);
  e.type = base.type;
  e.phase = base.phase;
  if (base.value !== undefined) e.value = foldUnary(e, base.value);
}

function matrixResult(op: string, a: Type, b: Type, scalar: Type): Type | undefined {
  const matrix = a.kind === "matrix" ? a : b;
  const same = matrixOf(scalar, matrix.count, matrix.element.count);
  if (op !== "*") {
    const alike = a.kind === b.kind && a.count === b.count && a.element.count === b.element.count;
    return op !== "/" && op !== "%" && alike ? same : undefined;
  }
  if (a.kind === "scalar" || b.kind === "scalar") return same;
  if (b.kind === "vector") return a.count === b.count ? same.element : undefined;
  if (b.kind !== "matrix" || a.count !== b.element.count) return undefined;
  if (a.kind === "matrix") return matrixOf(scalar, b.count, a.element.count);
  return a.kind === "vector" ? vectorOf(scalar, b.count) : undefined;
}

/** The result of any operator but a shift, whose operands both become made of `scalar`. */
function resultOf(op: string, a: Type, b: Type, scalar: Type): Type | undefined {
  const plain = a.components !== 0 && b.components !== 0;
  const alike = plain && a.count === b.count;
  const { components } = scalar;
  switch (op) {
    case "+":
    case "*":
    case "-":
    case "/":
    case "%":
      if (!(components & IS_NUMBER)) return undefined;
      if (!plain) return a.kind === "matrix" || b.kind === "matrix" ? matrixResult(op, a, b, scalar) : undefined;
      return alike || a.count === 1 || b.count === 1 ? vectorOf(scalar, Math.max(a.count, b.count)) : undefined;
    case "&&":
    case "||":
      return a === BOOL && b === BOOL ? BOOL : undefined;
    case "&":
    case "|":
    case "^":
      return alike && components & (op === "^" ? IS_INTEGER : IS_INTEGER | IS_BOOL)
        ? vectorOf(scalar, a.count)
        : undefined;
    default:
      return alike && (components & IS_NUMBER || op === "==" || op === "!=") ? vectorOf(BOOL, a.count) : undefined;
  }
}

function refuseOperands(c: Checker, e: Binary): never {
  const { op, left, right } = e;
  const [a, b] = [left.type, right.type];
  let hint: string | undefined;
  if (op === "<<" || op === ">>") hint = "an integer is shifted by a u32, and a vector of them by a vector of u32";
  else if (op === "&&" || op === "||") hint = `both must be bool; for vectors of bool there is "${op[0]}"`;
  else if (a.kind === "pointer" || b.kind === "pointer") hint = 'follow the pointer with "*"';
  else if (a.components && b.components && !commonScalar(a.scalar, b.scalar)) {
    hint = `convert one of them, since ${a.scalar.name} and ${b.scalar.name} do not mix`;
  } else if (a.components && b.components && a.count !== b.count) hint = "both must have the same number of components";
  c.reporter.fail(
    e,
    `"${op}" cannot be applied to ${quote(a.name)} and ${quote(b.name)}`,
    hint ? [c.reporter.note(e, hint)] : [],
  );
}

/** Types and evaluates an operator whose operands have been checked. */
export function applyBinary(c: Checker, e: Binary): void {
  const { op, left, right } = e;
  const a = left.type;
  const b = right.type;
  e.phase = Math.max(left.phase, right.phase) as Phase;
  if (op === "<<" || op === ">>") {
    if (!(a.components & IS_INTEGER) || !tryConvert(c, right, vectorOf(U32, a.count))) refuseOperands(c, e);
    if (e.phase !== CONST) concretize(c, left);
    e.type = left.type;
  } else {
    const scalar = commonScalar(a.scalar, b.scalar) ?? refuseOperands(c, e);
    e.type = resultOf(op, a, b, scalar) ?? refuseOperands(c, e);
    if (a.scalar !== scalar) convert(c, left, c.types.withScalar(a, scalar));
    if (b.scalar !== scalar) convert(c, right, c.types.withScalar(b, scalar));
  }
  try {
    if (right.value !== undefined) e.value = foldBinary(e, left.value, right.value);
  } catch (thrown) {
    c.refuse(thrown, e);
  }
}

/** Whether the value of the left operand decides an `&&` or `||`. */
export function cutsShort({ op }: Binary, left: unknown): boolean {
  return left === true ? op === "||" : left === false && op === "&&";
}

export function checkBinary(c: Checker, e: Binary): void {
  c.checkOperand(c, e.left);
  const decided = cutsShort(e, e.left.value);
  if (decided) c.evaluates = false;
  c.checkOperand(c, e.right);
  applyBinary(c, e);
  if (!decided) return;
  c.evaluates = true;
  e.value = e.left.value;
}
