import { type Def, identitySwizzle, repeatSwizzle, scalarType } from "@nir/core";
import { binary, convert, type Numeric, type Place, scalars, swizzle, type Value } from "@nir/front";
import { placeFlags, rootOf } from "../../check/nodes.js";
import type { Expression, OperatorExpression } from "../../check/tree.js";
import type { Type } from "../../language/types.js";
import { binaryOp, bitsOf, unaryOp } from "../constants.js";
import { numericType } from "../types.js";
import { type Body, Precision, precisionOf } from "./body.js";
import { callBuiltin } from "./built-ins.js";
import { callFunction } from "./calls.js";
import { computedInput, isComputed } from "./conventions.js";
import { fetch, indexInto, locate, memberOf, nonUniformAccess, notePrecise, put } from "./places.js";

/** Whether evaluating an expression where the source would not is harmless, and cheaper than a branch. */
function isCheap(expression: Expression): boolean {
  const { kind, type, args, height } = expression;
  if (kind === "variable") return expression.variable.storage !== "buffer" && expression.variable.storage !== "shared";
  if (kind === "binary" && (expression.op === "/" || expression.op === "%" || !args[0].type.base)) return false;
  const isPlain = /^(constant|member|swizzle|unary|binary|convert|construct)$/.test(kind);
  return (
    isPlain &&
    height < 3 &&
    type.kind !== "reference" &&
    args.every((arg) => arg.type.kind !== "reference" && isCheap(arg))
  );
}

function areEqual(f: Body, op: string, type: Type, x: Value, y: Value, at: number): Def {
  const { b } = f;
  if (type.kind === "scalar" || type.kind === "vector") {
    const each = b.alu(binaryOp(op, type), [x as Numeric, y as Numeric]);
    return type.length === 1 ? each : b.alu(`${op === "==" ? "ball" : "bany"}${type.length as 2}`, [each]);
  }
  const whole = f.typeOf(type);
  const result = f.local(scalarType("bool"), "", f.bool(op === "=="));
  f.forEachPart(type, at, (index, part) => {
    const own = areEqual(f, op, part, f.part(x, whole, index), f.part(y, whole, index), at);
    f.store(result, b.alu(op === "==" ? "iand" : "ior", [f.load(result) as Numeric, own]));
  });
  return f.def(f.load(result));
}

function operate(f: Body, op: string, x: Numeric, left: Type, y: Numeric, right: Type): Def {
  const { b } = f;
  if (op === "*") return binary(b, op, x, numericType(left), y, numericType(right));
  const second = right.bitSize !== 32 && (op === "<<" || op === ">>") ? b.u2u32(y) : y;
  return b.alu(binaryOp(op, left), op === ">" || op === "<=" ? [second, x] : [x, second]);
}

function binaryValue(f: Body, expression: OperatorExpression): Value {
  const { op, at } = expression;
  const [left, right] = expression.args;
  const x = f.value(left);
  if ((op === "&&" || op === "||") && !isCheap(right)) return f.shortCircuit(op, x, () => f.value(right));
  const y = f.value(right);
  f.begin(expression);
  if (op === "==" || op === "!=") return areEqual(f, op, left.type, x, y, at);
  return operate(f, op, x as Numeric, left.type, y as Numeric, right.type);
}

/** `=`, `+=` and the like, `++` and `--`. */
function assignment(f: Body, expression: OperatorExpression): Value {
  const { kind, op, type, at } = expression;
  const [target, given] = expression.args;
  const place = locate(f, target) as Place;
  let value = given ? f.value(given) : f.number(1, type);
  let old: Value | undefined;
  f.begin(expression);
  if (op) {
    old = f.load(place);
    value = operate(f, op, old as Numeric, type, value as Numeric, given?.type ?? type.scalar);
  }
  f.b.flags = 0;
  notePrecise(f, placeFlags(target), value);
  put(f, place, type, value, at);
  return kind === "postfix" ? old! : value;
}

function select(f: Body, expression: Expression): Value {
  const { type, at } = expression;
  const [test, first, second] = expression.args;
  const condition = f.aside(test);
  if ((type.kind === "scalar" || type.kind === "vector") && isCheap(first) && isCheap(second)) {
    const operands = [condition, f.numeric(first), f.numeric(second)];
    f.begin(expression);
    return f.b.alu("bcsel", operands);
  }
  f.standAt(at);
  if (type.kind !== "void")
    return f.conditional(
      condition,
      f.typeOf(type),
      () => f.value(first),
      () => f.value(second),
    );
  f.if(
    condition,
    () => f.value(first),
    () => f.value(second),
  );
  return condition;
}

function conversion(f: Body, expression: Expression): Value {
  const { type } = expression;
  const [{ type: from }] = expression.args;
  const value = f.numeric(expression.args[0]);
  f.begin(expression);
  if (type.base && from.base) return convert(f.b, value, numericType(from), numericType(type));
  if (from.kind === "vector") return f.b.alu("pack_64_2x32", [value]);
  return type.kind === "vector" ? f.b.alu("unpack_64_2x32", [value]) : value;
}

/** A matrix from a scalar, which fills its diagonal, or from another matrix, around which it is the identity. */
function resizedMatrix(f: Body, type: Type, from: Type, value: Numeric): Def {
  const given = scalars(value);
  const rows = type.element.length;
  const parts = identitySwizzle(type.components).map((i) => {
    const [column, row] = [Math.floor(i / rows), i % rows];
    if (from.kind === "scalar") return column === row ? given[0] : f.number(0, type);
    const own = row < from.element.length ? given[column * from.element.length + row] : undefined;
    return own ?? f.number(Number(column === row), type);
  });
  return f.b.vec(parts);
}

function construct(f: Body, expression: Expression): Value {
  const { type, args } = expression;
  const parts = args.map((arg) => f.value(arg)) as Numeric[];
  const from = args[0].type;
  if (from === type) return parts[0];
  f.begin(expression);
  if (!type.base) return f.composite(f.typeOf(type), parts);
  const { components } = type;
  if (args.length > 1) return f.b.vec(parts.flatMap(scalars).slice(0, components));
  if (type.kind === "matrix" && from.kind !== "vector") return resizedMatrix(f, type, from, parts[0]);
  return swizzle(parts[0], from.kind === "scalar" ? repeatSwizzle(0, components) : identitySwizzle(components));
}

/** A variable, or a member, an element or some components of something. */
function access(f: Body, expression: Expression): Value {
  const root = rootOf(expression);
  if (
    root.kind === "variable" ? root.variable.storage !== "const" && !isComputed(root.variable) : root.kind === "member"
  ) {
    const place = locate(f, expression) as Place;
    if (place.kind === "held") return f.load(place);
    f.begin(expression);
    return fetch(f, place, expression.type, expression.at);
  }
  if (expression.kind === "variable") {
    const { variable, at } = expression;
    f.precision = Precision.high;
    if (variable.isBuiltin) return computedInput(f, variable);
    // A constant that no specialisation expression can compute is computed wherever it is named.
    f.module.spend(at);
    return f.value(variable.initializer!);
  }
  const [base, index] = expression.args;
  const whole = f.value(base);
  if (expression.kind === "swizzle") return swizzle(whole as Numeric, expression.components);
  if (expression.kind === "index") return f.part(whole, f.typeOf(base.type), indexInto(f, base.type, index));
  if (expression.kind !== "member") return whole;
  f.precision = precisionOf(memberOf(expression).flags);
  return f.part(whole, f.typeOf(base.type), expression.index);
}

export function evaluate(f: Body, expression: Expression): Value {
  const { type, args, value } = expression;
  if (value !== undefined) {
    const { variable } = expression as { variable?: { flags: number } };
    if (variable) f.precision = precisionOf(variable.flags);
    if (expression.kind === "constant" && type.base) return f.literal(bitsOf(value, type), type.bitSize);
    const constant = f.module.constants.specialised(expression);
    if (expression.kind !== "constant") f.precision = Precision.high;
    if (constant) return f.constant(constant, f.typeOf(type));
  }
  switch (expression.kind) {
    case "binary":
      return binaryValue(f, expression);
    case "assign":
    case "prefix":
    case "postfix":
      return assignment(f, expression);
    case "builtin":
      return callBuiltin(f, expression);
    case "call":
      return callFunction(f, expression);
    case "construct":
      return construct(f, expression);
    case "convert":
      return conversion(f, expression);
    case "select":
      return select(f, expression);
    case "unary": {
      const operand = f.numeric(args[0]);
      f.begin(expression);
      return f.b.alu(unaryOp(expression.op, type), [operand]);
    }
    case "sequence":
      discard(f, args[0]);
      f.precision = Precision.none;
      return f.value(args[1]);
    case "length": {
      const array = f.def(locate(f, args[0]) as Def);
      f.precision = Precision.high;
      f.begin(expression);
      return f.b.intrinsic("deref_buffer_array_length", [array], { access: nonUniformAccess(array) });
    }
    default:
      return access(f, expression);
  }
}

/** Evaluates an expression for its effects. One that only names something, such as a sampler or a block, has none. */
export function discard(f: Body, expression: Expression): void {
  const { kind, args } = expression;
  if (/^(call|builtin|assign|prefix|postfix|select|binary)$/.test(kind)) f.value(expression);
  else for (const arg of args) discard(f, arg);
}
