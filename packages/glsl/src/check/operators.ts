import { MODERN } from "../language/dialect.js";
import { layOut, roundUp } from "../language/layout.js";
import {
  BOOL,
  ERROR,
  Holds,
  isInteger,
  isUnsized,
  sameType,
  shaped,
  type Type,
  typeName,
  typeNamed,
  VOID,
} from "../language/types.js";
import type { Checker } from "./checker.js";
import { isLinearProduct } from "./fold.js";
import {
  coerce,
  constant,
  converts,
  invalid,
  operation,
  read,
  refuseWriteOnly,
  reject,
  requireArithmetic,
  requireWholeArrays,
  widens,
  withScalarOf,
  write,
} from "./nodes.js";
import type { Expression } from "./tree.js";

/** The type of arithmetic on two shapes, with the scalar that both have come to. */
function combinedShape(op: string, left: Type, right: Type): Type | undefined {
  if (isLinearProduct(op, left, right)) {
    const rightRows = right.kind === "matrix" ? right.element.length : right.length;
    if (left.length !== rightRows) return undefined;
    if (left.kind === "vector") return shaped(left.scalar, right.length);
    return shaped(left.scalar, left.element.length, right.kind === "matrix" ? right.length : 1);
  }
  return left === right || right.kind === "scalar" ? left : left.kind === "scalar" ? right : undefined;
}

/** The result of an operator on operands that have been converted. */
function resultType(op: string, left: Type, right: Type): Type | undefined {
  switch (op) {
    case "&&":
    case "||":
    case "^^":
      return left === BOOL && right === BOOL ? BOOL : undefined;
    case "==":
    case "!=":
      return sameType(left, right) && isComparable(left) ? BOOL : undefined;
    case "<<":
    case ">>":
      return isInteger(left) && isInteger(right) && (right.length === 1 || right.length === left.length)
        ? left
        : undefined;
  }
  if (left.base === undefined || left.base === "bool" || left.scalar !== right.scalar) return undefined;
  if (op[0] === "<" || op[0] === ">") return left.kind === "scalar" && right === left ? BOOL : undefined;
  return isIntegerOperator(op) && !isInteger(left) ? undefined : combinedShape(op, left, right);
}

function isComparable(type: Type): boolean {
  return type.base !== undefined || ((type.kind === "array" || type.kind === "struct") && !(type.holds & Holds.opaque));
}

function isIntegerOperator(op: string): boolean {
  return op === "%" || op === "&" || op === "|" || op === "^" || op === "<<" || op === ">>";
}

function noOperator(c: Checker, op: string, at: number, left: Type, right: Type): Expression {
  if (left === ERROR || right === ERROR) return invalid(at);
  let note: string | undefined;
  if (left.kind === "vector" && left === right && /^[<>]=?$/.test(op))
    note = 'compare vectors with "lessThan" and the like';
  else if (op === "%" && (left.base === "float" || right.base === "float")) note = 'for floats, use "mod"';
  else if (c.dialect.es && left.base && right.base && left.base !== right.base)
    note = 'GLSL ES converts nothing by itself: write "1.0" for a float, or use a constructor';
  return reject(c, at, `there is no "${op}" for ${typeName(left)} and ${typeName(right)}`, note);
}

/** Steps a reference by whole blocks, or counts the blocks between two, as arithmetic on addresses. */
function referenceArithmetic(c: Checker, op: string, at: number, left: Expression, right: Expression): Expression {
  const [reference, other] = left.type.kind === "reference" ? [left, right] : [right, left];
  const { type } = reference;
  const isDifference = op === "-" && other.type === type;
  const isStep = isInteger(other.type) && other.type.length === 1 && (op === "+" || (op === "-" && other === right));
  const last = type.element.members.at(-1);
  if (!(isDifference || isStep) || !last || isUnsized(last.type)) return noOperator(c, op, at, left.type, right.type);
  c.require("EXT_buffer_reference2", at, "arithmetic on a reference");
  const [address, distance] = [typeNamed("uint64_t"), typeNamed("int64_t")];
  const size = roundUp(layOut(type.element, type.element.packing!).size, type.alignment);
  const cast = (to: Type, value: Expression): Expression =>
    value.type === to ? value : operation(c, "convert", to, at, [value]);
  const scale = (by: string, value: Expression): Expression =>
    operation(c, "binary", distance, at, [cast(distance, value), constant(distance, [BigInt(size)], at)], by);
  const bytes = (value: Expression): Expression => cast(address, value.type === type ? value : scale("*", value));
  const result = operation(c, "binary", address, at, [bytes(left), bytes(right)], op);
  return isDifference ? scale("/", result) : cast(type, result);
}

export function binary(c: Checker, op: string, at: number, first: Expression, second: Expression): Expression {
  let left = read(c, first);
  let right = read(c, second);
  const { type: leftType } = left;
  const { type: rightType } = right;
  if (leftType.kind === "reference" || rightType.kind === "reference")
    return referenceArithmetic(c, op, at, left, right);
  if (leftType.scalar !== rightType.scalar && leftType.base && rightType.base && op !== "<<" && op !== ">>") {
    if (widens(c, rightType.scalar, leftType.scalar)) right = withScalarOf(c, right, leftType.scalar);
    else if (widens(c, leftType.scalar, rightType.scalar)) left = withScalarOf(c, left, rightType.scalar);
  }
  const type = resultType(op, left.type, right.type);
  if (!type) return noOperator(c, op, at, leftType, rightType);
  if (isIntegerOperator(op)) c.require(MODERN, at, `"${op}"`);
  requireWholeArrays(c, leftType, at);
  requireArithmetic(c, leftType, at);
  requireArithmetic(c, rightType, at);
  return operation(c, "binary", type, at, [left, right], op);
}

/** `+`, `-`, `!`, `~`, `++` and `--`. */
export function unary(c: Checker, op: string, at: number, given: Expression, isPostfix = false): Expression {
  const operand = read(c, given);
  const { type } = operand;
  if (type === ERROR) return operand;
  const fits = op === "!" ? type === BOOL : op === "~" ? isInteger(type) : type.base && type.base !== "bool";
  if (!fits) return reject(c, at, `there is no "${op}" for ${typeName(type)}`);
  if (op === "~") c.require(MODERN, at, '"~"');
  requireArithmetic(c, type, at);
  if (op.length === 1) return operation(c, op === "+" ? "construct" : "unary", type, at, [operand], op);
  write(c, operand, at);
  return operation(c, isPostfix ? "postfix" : "prefix", type, at, [operand], op[0]);
}

/** `op` is empty for `=`. */
export function assign(c: Checker, op: string, at: number, place: Expression, given: Expression): Expression {
  const { type } = place;
  write(c, place, at);
  if (op === "" || type.kind === "reference") {
    requireWholeArrays(c, type, at);
    if (type.isBlock) return read(c, place);
    const value = coerce(c, op ? binary(c, op, at, place, given) : given, type, "the assigned value");
    return type === ERROR ? place : operation(c, "assign", type, at, [place, value]);
  }
  refuseWriteOnly(c, place);
  let value = read(c, given);
  if (type.base && value.type.base && op !== "<<" && op !== ">>" && widens(c, value.type.scalar, type.scalar))
    value = withScalarOf(c, value, type.scalar);
  if (resultType(op, type, value.type) !== type) return noOperator(c, `${op}=`, at, type, given.type);
  if (isIntegerOperator(op)) c.require(MODERN, at, `"${op}="`);
  requireArithmetic(c, type, at);
  return operation(c, "assign", type, at, [place, value], op);
}

export function select(c: Checker, at: number, test: Expression, first: Expression, second: Expression): Expression {
  const condition = coerce(c, test, BOOL, "a condition");
  const type = converts(c, first.type, second.type) ? second.type : first.type;
  const branches = [first, second].map((branch) =>
    coerce(c, branch, type, 'like the first, the second branch of "?:"'),
  );
  if (condition.type === ERROR || branches.some((branch) => branch.type === ERROR)) return invalid(at);
  if (type.holds & Holds.opaque || type.kind === "string" || (type === VOID && c.dialect.isWebGl))
    return reject(c, at, `"?:" cannot choose a ${typeName(type)}`);
  requireWholeArrays(c, type, at);
  return operation(c, "select", type, at, [condition, ...branches]);
}

export function sequence(c: Checker, at: number, first: Expression, second: Expression): Expression {
  // Only ES 1.00 lets a constant expression have a comma.
  if (c.dialect.version === 100 && first.kind === "constant" && second.kind === "constant") return second;
  const last = read(c, second);
  if (last.type.holds & Holds.opaque) return reject(c, at, `"," cannot give a ${typeName(last.type)}`);
  return operation(c, "sequence", last.type, at, [first, last]);
}
