// The built-in functions that compute. Most are the opcode of the same name.
import { type AluOp, aluFamilyOp, type Def, type DerefInstr, findAluInfo } from "@nir/core";
import { type Place, swizzle, type Value } from "@nir/front";
import type { BuiltinExpression, Expression, OperatorExpression } from "../../check/tree.js";
import type { Type } from "../../language/types.js";
import { binaryOp } from "../constants.js";
import { type Body, Precision } from "./body.js";
import { putResult } from "./calls.js";
import { vertical, verticalOffset } from "./conventions.js";
import { callSubgroup } from "./lanes.js";
import { callAtomic, callBarrier } from "./memory.js";
import { locate } from "./places.js";
import { callImage, callTexture } from "./textures.js";

/** Opcodes, or families of them, that are not a function's name after the letter of its type. `*` is that letter. */
const RENAMED: Readonly<Record<string, string>> = {
  inversesqrt: "frsq",
  roundEven: "fround_even",
  mix: "flrp",
  fma: "ffma",
  matrixCompMult: "fmul",
  outerProduct: "fouter_product",
  any: "bany",
  all: "ball",
  not: "inot",
  ldexp: "ldexp",
  bitfieldExtract: "*bitfield_extract",
  bitfieldInsert: "bitfield_insert",
  bitfieldReverse: "bitfield_reverse",
  bitCount: "bit_count",
  findLSB: "find_lsb",
  findMSB: "*find_msb",
};

const COMPARISONS: Readonly<Record<string, string>> = {
  lessThan: "<",
  lessThanEqual: "<=",
  greaterThan: ">",
  greaterThanEqual: ">=",
  equal: "==",
  notEqual: "!=",
};

/** The opcode of each result of the functions that have `out` parameters, in the order of their results. */
const SPLITS: Readonly<Record<string, readonly AluOp[]>> = {
  modf: ["modf_fract", "modf_whole"],
  frexp: ["frexp_sig", "frexp_exp"],
  uaddCarry: ["iadd", "uadd_carry"],
  usubBorrow: ["isub", "usub_borrow"],
  umulExtended: ["umul_high", "imul"],
  imulExtended: ["imul_high", "imul"],
};

/** The opcode of a function that is one, or `undefined` if it keeps the bits of its argument. */
function opcodeOf(name: string, result: Type, parameters: readonly { readonly type: Type }[]): AluOp | undefined {
  const first = parameters[0].type;
  const last = parameters[parameters.length - 1].type;
  const [, packing, encoding, count] = /^((?:un)?pack)(.norm|Half|)\D*(\dx\d+)?/.exec(name) ?? [];
  if (encoding) return `${packing}_${encoding.toLowerCase()}_${count}` as AluOp;
  if (packing) {
    const [whole, parts] = packing === "pack" ? [result, first] : [first, result];
    return `${packing}_${whole.bitSize}_${parts.length}x${parts.bitSize}` as AluOp;
  }
  if (name.includes("BitsTo")) return undefined;
  if (Object.hasOwn(COMPARISONS, name)) return binaryOp(COMPARISONS[name], first);
  if (name === "atan" && parameters.length > 1) return "fatan2";
  if (name === "mix" && last.base === "bool") return "bcsel";
  if (name === "dot" && first.length === 1) return "fmul";
  const stem = (RENAMED[name] ?? `*${name}`).replace("*", first.base![0]);
  const matrix = name === "outerProduct" ? result : first;
  const shape =
    name === "outerProduct" || name === "transpose" ? [matrix.length, matrix.element.length] : [first.length];
  return findAluInfo(stem)?.name ?? aluFamilyOp(stem, ...shape);
}

/** By overload. */
const opcodes = /* @__PURE__ */ new Map<object, AluOp | undefined>();

function compute(f: Body, expression: BuiltinExpression): Value {
  const { callee, args, type } = expression;
  const { name } = callee;
  if (!opcodes.has(callee)) opcodes.set(callee, opcodeOf(name, type, callee.parameters));
  const op = opcodes.get(callee);
  const operands = args.map((arg) => f.numeric(arg));
  // What works on bits has all 32 of them.
  if (op?.[0] !== "f" || op === "find_lsb") f.precision = Precision.high;
  f.begin(expression);
  if (op === "bcsel" || name === "greaterThan" || name === "lessThanEqual") operands.reverse();
  return op ? f.b.alu(op, operands) : operands[0];
}

function split(f: Body, expression: BuiltinExpression, ops: readonly AluOp[]): Value {
  const { callee, args, type } = expression;
  const count = callee.parameters.findIndex(({ direction }) => direction === "out");
  const operands = args.slice(0, count).map((arg) => f.numeric(arg));
  const places = args.slice(count).map((arg) => locate(f, arg) as Place);
  f.precision = Precision.high;
  f.begin(expression);
  const results = ops.map((op) => f.b.alu(op, operands));
  places.forEach((place, i) => {
    putResult(f, args[count + i], place, results[type.kind === "void" ? i : i + 1], callee.parameters[count + i].type);
  });
  return results[0];
}

function derivative(f: Body, expression: BuiltinExpression): Value {
  const { b } = f;
  const { name } = expression.callee;
  const value = f.def(f.value(expression.args[0]));
  const control = /Fine|Coarse/.exec(name)?.[0].toLowerCase();
  const along = (axis: string): Def => f.intrinsic(`dd${axis}${control ? `_${control}` : ""}`, [value]);
  f.begin(expression);
  if (name[0] === "f") return b.fadd(b.fabs(along("x")), b.fabs(along("y")));
  return name[3] === "x" ? along("x") : vertical(f, along("y"));
}

function interpolate(f: Body, expression: BuiltinExpression): Value {
  const [input, where] = expression.args;
  const place = locate(f, input) as Place;
  const whole = (place.kind === "selection" ? place.whole : place) as DerefInstr;
  const srcs: Def[] = [whole];
  if (where) srcs.push(where.type.length === 1 ? f.aside(where) : f.def(verticalOffset(f, f.aside(where))));
  f.begin(expression);
  const op = `interp_deref_at_${expression.callee.name.slice("interpolateAt".length).toLowerCase()}`;
  const value = f.intrinsic(op, srcs);
  return place.kind === "selection" ? swizzle(value, place.components) : value;
}

function print(f: Body, { args: [format, ...values], at }: Expression): Value {
  const srcs = values.map((value) => f.aside(value));
  f.standAt(at);
  return f.b.intrinsic("debug_printf", srcs, { text: (format as OperatorExpression).op });
}

type Lowering = (f: Body, expression: BuiltinExpression) => Value;

function loweringOf({ name, parameters }: BuiltinExpression["callee"]): Lowering {
  const usage = parameters[0]?.type.opaque?.usage;
  if (usage) return usage === "storage" ? callImage : callTexture;
  if (Object.hasOwn(SPLITS, name)) return (f, expression) => split(f, expression, SPLITS[name]);
  if (/^(dFd|fwidth)/.test(name)) return derivative;
  if (/barrier/i.test(name)) return callBarrier;
  if (name.startsWith("atomic")) return callAtomic;
  if (name.startsWith("subgroup")) return callSubgroup;
  if (name.startsWith("interpolateAt")) return interpolate;
  if (name === "debugPrintfEXT") return print;
  if (name === "helperInvocationEXT") return (f) => f.b.intrinsic("is_helper_invocation", []);
  if (name === "sparseTexelsResidentARB")
    return (f, { args }) => f.b.intrinsic("is_sparse_texels_resident", [f.aside(args[0])]);
  return compute;
}

/** By overload. */
const lowerings = /* @__PURE__ */ new Map<object, Lowering>();

export function callBuiltin(f: Body, expression: BuiltinExpression): Value {
  const { callee } = expression;
  if (!lowerings.has(callee)) lowerings.set(callee, loweringOf(callee));
  return lowerings.get(callee)!(f, expression);
}
