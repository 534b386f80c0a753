// Constant expressions.
import { fit, multiply, operate, type Scalar, times } from "../language/arithmetic.js";
import { FLOAT, type Type } from "../language/types.js";
import type { Expression, Value } from "./tree.js";

const numbers = ({ value }: Expression): number[] => value as number[];

function equal(a: Value | Scalar, b: Value | Scalar): boolean {
  return typeof a === "object" ? a.every((part, i) => equal(part, (b as Value)[i])) : a === b;
}

/** Whether `*` is the product of linear algebra. */
export function isLinearProduct(op: string, left: Type, right: Type): boolean {
  return (
    op === "*" &&
    left.kind !== "scalar" &&
    right.kind !== "scalar" &&
    (left.kind === "matrix" || right.kind === "matrix")
  );
}

function binary(op: string, type: Type, left: Expression, right: Expression): Scalar[] {
  const [a, b] = [numbers(left), numbers(right)];
  const { base, bitSize, length } = left.type;
  if (op === "==" || op === "!=") return [Number(equal(a, b) === (op === "=="))];
  if (isLinearProduct(op, left.type, right.type)) return multiply(a, b, length);
  return times(type.components, (i) => {
    const [x, y] = [a[i] ?? a[0], b[i] ?? b[0]];
    if (base === "float") return operate(op, x, y);
    // A shift by the width or more is undefined, and must not make a huge number here.
    const second = op === "<<" || op === ">>" ? BigInt(y) & BigInt(bitSize - 1) : BigInt(y);
    return operate(op, BigInt(x) as never, second as never);
  });
}

function construct(type: Type, args: readonly Expression[]): Value {
  if (!type.base) return args.map(({ value }) => value!);
  const [first] = args;
  const given = args.length === 1 ? numbers(first) : args.flatMap(numbers);
  if (type.kind !== "matrix" || args.length > 1 || first.type.kind === "vector")
    return times(type.components, (i) => given[i] ?? given[0]);
  const rows = type.element.length;
  const givenRows = first.type.element.length;
  return times(type.components, (i) => {
    const [column, row] = [Math.floor(i / rows), i % rows];
    if (given.length === 1) return column === row ? given[0] : 0;
    return (row < givenRows ? given[column * givenRows + row] : undefined) ?? Number(column === row);
  });
}

function compute(node: Expression): Value | undefined {
  const { args, type } = node;
  const [first, second] = args;
  switch (node.kind) {
    case "member":
      return first.value![node.index] as Value;
    case "swizzle":
      return node.components.map((component) => numbers(first)[component]);
    case "index": {
      // The default of a specialisation constant may be out of range.
      const index = Math.min(Math.max(Number(second.value![0]), 0), first.type.length - 1);
      if (first.type.kind === "array") return first.value![index] as Value;
      return numbers(first).slice(index * type.length, (index + 1) * type.length);
    }
    case "unary":
      return numbers(first).map((x) => (node.op === "-" ? -x : node.op === "~" ? ~x : 1 - x));
    case "binary":
      return binary(node.op, type, first, second);
    case "select":
      return args[numbers(first)[0] ? 1 : 2].value;
    case "convert":
      return type.base && first.value;
    case "construct":
      return construct(type, args);
    case "builtin":
      return node.callee.fold?.(args.map(numbers), type, first.type);
    default:
      return undefined;
  }
}

/** Makes components those of a type. WebGL rounds every float, as browsers do; glslang keeps a double until the end. */
export function fitted(values: readonly Scalar[], type: Type, roundsFloats: boolean): Scalar[] {
  const rounds = roundsFloats && type.scalar === FLOAT;
  const result: Scalar[] = [];
  for (let i = 0; i < values.length; i++) result.push(rounds ? Math.fround(Number(values[i])) : fit(values[i], type));
  return result;
}

/** The value of an operation whose operands all have values, if it is one that can be constant. */
export function evaluate(node: Expression, roundsFloats: boolean): Value | undefined {
  const value = compute(node);
  return value && node.type.base ? fitted(value as Scalar[], node.type, roundsFloats) : value;
}

/** Whether Vulkan can do an operation on specialisation constants. It has no arithmetic on floats. */
export function canSpecialise({ kind, type, args }: Expression): boolean {
  const isFloat = type.base === "float";
  if (kind === "convert") return isFloat === (args[0].type.base === "float");
  if (kind === "unary" || kind === "binary") return args[0].type.base !== undefined && args[0].type.base !== "float";
  return kind !== "builtin";
}
