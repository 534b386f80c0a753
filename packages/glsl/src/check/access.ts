// Members, swizzles, indices and lengths.
import { GPU_SHADER_5, MODERN, PACK_420 } from "../language/dialect.js";
import { ERROR, Holds, INT, isInteger, isUnsized, shaped, typeName, withoutArrays } from "../language/types.js";
import { glslLimits } from "../limits.js";
import { didYouMean } from "../preprocess/report.js";
import type { Checker } from "./checker.js";
import {
  constant,
  ExpressionNode,
  finish,
  invalid,
  operation,
  read,
  refuseWriteOnly,
  reject,
  rootOf,
  withScalarOf,
} from "./nodes.js";
import { binary } from "./operators.js";
import type { Expression } from "./tree.js";

const SWIZZLE_LETTERS = "xyzwrgbastpq";

export function member(c: Checker, base: Expression, index: number, at: number): Expression {
  const declared = base.type.element.members[index];
  declared.isUsed = true;
  const node = new ExpressionNode("member", declared.type, at, [base]);
  node.index = index;
  return finish(c, node);
}

function pick(c: Checker, base: Expression, components: readonly number[], at: number): Expression {
  const node = new ExpressionNode("swizzle", shaped(base.type.scalar, components.length), at, [base]);
  node.components = components;
  return finish(c, node);
}

function swizzle(c: Checker, base: Expression, letters: string, at: number): Expression {
  const { type } = base;
  if (type.kind === "scalar" && !c.require(PACK_420, at, "a swizzle of a scalar")) return invalid(at);
  const components: number[] = [];
  const set = SWIZZLE_LETTERS.indexOf(letters[0]) >> 2;
  for (let i = 0; i < letters.length; i++) {
    const found = SWIZZLE_LETTERS.indexOf(letters[i]);
    if (found < 0 || (found & 3) >= type.length) return reject(c, at, `${type.name} has no component "${letters[i]}"`);
    if (found >> 2 !== set) return reject(c, at, 'a swizzle cannot mix the letters of "xyzw", "rgba" and "stpq"');
    components.push(found & 3);
  }
  return components.length > 4 ? reject(c, at, "a swizzle has at most four components") : pick(c, base, components, at);
}

/** `base.name`. */
export function field(c: Checker, base: Expression, name: string, at: number): Expression {
  const { type } = base;
  if (type.kind === "vector" || type.kind === "scalar") return swizzle(c, base, name, at);
  if (type === ERROR) return base;
  const { memberIndices } = type.kind === "reference" ? type.element : type;
  const index = memberIndices?.get(name);
  if (index !== undefined) return member(c, base, index, at);
  return reject(c, at, `${typeName(type)} has no member "${name}"`, didYouMean(name, memberIndices?.keys() ?? []));
}

function checkVaryingIndex(c: Checker, base: Expression, at: number): void {
  const { type } = base;
  const root = rootOf(base);
  const variable = root.kind === "variable" ? root.variable : undefined;
  if (variable) variable.isIndexed = true;
  if (type.kind !== "array") return;
  const element = withoutArrays(type);
  const isResource = element.opaque !== undefined || element.packing !== undefined;
  if (isUnsized(type) && type.neededLength !== Infinity) {
    if (isResource) c.require("EXT_nonuniform_qualifier", at, "a varying index into an array with no size");
    else c.error(at, "an array must be given a size before it has a varying index");
    type.neededLength = Infinity;
  }
  // ES 1.00 allows the index of a loop, which is constant once the loop is unrolled.
  if (c.dialect.version > 100 && (isResource || type.holds & Holds.opaque))
    c.require(GPU_SHADER_5, at, `a varying index into ${typeName(type)}`);
  else if (
    c.dialect.version > 100 &&
    variable?.storage === "out" &&
    !variable.isBuiltin &&
    c.dialect.stage === "fragment"
  )
    c.require("330", at, "a varying index into a fragment shader's outputs");
}

/** `base[given]`. */
export function index(c: Checker, base: Expression, given: Expression, at: number): Expression {
  const { type } = base;
  refuseWriteOnly(c, given);
  const position = read(c, given);
  if (type === ERROR || position.type === ERROR) return invalid(at);
  if (type.kind === "reference") return binary(c, "+", at, base, position);
  if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix")
    return reject(c, at, `${typeName(type)} cannot be indexed`);
  if (!isInteger(position.type) || position.type.kind !== "scalar" || position.type.bitSize > 32) {
    c.mismatch(position.at, "an index", "int or uint", position.type);
    return invalid(at);
  }
  if (position.kind === "constant") {
    const value = Number(position.value[0]);
    const end = isUnsized(type) || type.specLength ? glslLimits.typeSize : type.length;
    if (value < 0 || value >= end) return reject(c, position.at, `the index ${value} is outside ${typeName(type)}`);
    if (type.kind === "vector") return pick(c, base, [value], at);
    if (type.kind === "array") type.neededLength = Math.max(type.neededLength, value + 1);
  } else checkVaryingIndex(c, base, position.at);
  return operation(c, "index", type.element, at, [
    base,
    position.type.bitSize < 32 ? withScalarOf(c, position, INT) : position,
  ]);
}

/** `base.length()`. */
export function length(c: Checker, base: Expression, at: number): Expression {
  const { type } = base;
  if (type === ERROR) return base;
  if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix")
    return reject(c, at, `${typeName(type)} has no length`);
  c.require(type.kind === "array" ? MODERN : `es310 ${PACK_420}`, at, `the length of ${typeName(type)}`);
  if (type.specLength) return operation(c, "construct", INT, at, [withScalarOf(c, type.specLength, INT)]);
  if (!isUnsized(type)) return constant(INT, [type.length], at);
  if (base.kind === "member" && type.neededLength === Infinity) return operation(c, "length", INT, at, [base]);
  return reject(c, at, "an array must be given a size before its length is taken");
}
