import type { Binary, BinaryOperator, Unary } from "../syntax/tree.js";
import { ABSTRACT_INT, I32, IS_INTEGER, type Type } from "../types/types.js";
import { anyComponent, Forbidden, fit, isComposite, MAX_ABSTRACT_INT, type ScalarValue, type Value } from "./values.js";

/** Applies a function to matching scalars. A scalar stands for every component of the other operand. */
export function zip(a: Value, b: Value, apply: (x: ScalarValue, y: ScalarValue) => ScalarValue): Value {
  if (isComposite(a)) return a.map((x, i) => zip(x, isComposite(b) ? b[i] : b, apply));
  return isComposite(b) ? b.map((y) => zip(a, y, apply)) : apply(a, b);
}

function shift(op: "<<" | ">>", a: number | bigint, count: number, type: Type): number | bigint {
  if (typeof a === "bigint") {
    const by = BigInt(Math.min(count, 64));
    return op === "<<" ? fit(a << by, type) : a >> by;
  }
  if (op === ">>") return type === I32 ? a >> count : a >>> count;
  const shifted = a * 2 ** count;
  if (fit(shifted, type) !== shifted) throw new Forbidden(`${a} << ${count} does not fit in ${type.name}`);
  return shifted;
}

function operateOnScalars(op: BinaryOperator, x: ScalarValue, y: ScalarValue, type: Type): ScalarValue {
  // JavaScript's operators serve two bigints as they do two numbers.
  const a = x as number;
  const b = y as number;
  switch (op) {
    case "+":
      return fit(a + b, type);
    case "-":
      return fit(a - b, type);
    case "*":
      return fit(type.components & IS_INTEGER && type !== ABSTRACT_INT ? Math.imul(a, b) : a * b, type);
    case "/":
    case "%":
      if (Number(b) === 0) throw new Forbidden("division by zero");
      if (Number(b) === -1 && (type === I32 ? x === -0x8000_0000 : x === -MAX_ABSTRACT_INT - 1n)) {
        throw new Forbidden(`${a} ${op} -1 overflows ${type.name}`);
      }
      return fit(op === "/" ? a / b : a % b, type);
    case "&":
    case "&&":
      return typeof x === "boolean" ? x && y : fit(a & b, type);
    case "|":
    case "||":
      return typeof x === "boolean" ? x || y : fit(a | b, type);
    case "^":
      return fit(a ^ b, type);
    case "<<":
    case ">>":
      return shift(op, a, b, type);
    case "==":
      return a === b;
    case "!=":
      return a !== b;
    case "<":
      return a < b;
    case "<=":
      return a <= b;
    case ">":
      return a > b;
    case ">=":
      return a >= b;
  }
}

/** An operator on each pair of scalars, of which the left has the given type. */
export function operate(op: BinaryOperator, a: Value, b: Value, scalar: Type): Value {
  if (!isComposite(a) && !isComposite(b)) return operateOnScalars(op, a, b, scalar);
  return zip(a, b, (x, y) => operateOnScalars(op, x, y, scalar));
}

export function dot(a: Value, b: Value, scalar: Type): Value {
  const products = operate("*", a, b, scalar);
  return isComposite(products) ? products.reduce((sum, product) => operate("+", sum, product, scalar)) : products;
}

export function transpose(matrix: Value): Value[] {
  const columns = matrix as Value[][];
  return columns[0].map((_, row) => columns.map((column) => column[row]));
}

export function negate(value: Value): Value {
  return zip(value, 0, (x) => -(x as number));
}

export function foldUnary({ op, base }: Unary, value: Value): Value {
  const { scalar } = base.type;
  return zip(value, 0, (x) => {
    if (op === "!") return !x;
    if (typeof x === "bigint") return BigInt.asIntN(64, op === "-" ? -x : ~x);
    return fit(op === "-" ? -x : ~x, scalar);
  });
}

/** Gives the value if both operands are known. Some right operands are forbidden whatever the left one is. */
export function foldBinary({ op, left, right }: Binary, a: Value | undefined, b: Value): Value | undefined {
  const { scalar, kind } = left.type;
  if (op === "/" || op === "%") {
    if (scalar.components & IS_INTEGER && anyComponent(b, (y) => y === 0)) throw new Forbidden("division by zero");
  } else if ((op === "<<" || op === ">>") && scalar !== ABSTRACT_INT && anyComponent(b, (y) => y > 31)) {
    throw new Forbidden(`${scalar.name} can be shifted by at most 31 bits, not by ${b}`);
  }
  if (a === undefined) return undefined;
  const other = right.type.kind;
  if (op !== "*" || kind === "scalar" || other === "scalar" || (kind === "vector" && other === "vector")) {
    return operate(op, a, b, scalar);
  }
  if (kind === "vector") return (b as Value[]).map((column) => dot(a, column, scalar));
  const rows = transpose(a);
  const transform = (vector: Value): Value => rows.map((row) => dot(row, vector, scalar));
  return other === "vector" ? transform(b) : (b as Value[]).map(transform);
}
