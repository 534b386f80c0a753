// A replacement is planned in full before anything is built, so that a rule that turns out not to fit leaves no trace.
import {
  type AluInfo,
  type AluOp,
  aluEvaluator,
  aluFamilyOp,
  aluInfo,
  type BitSize,
  type Builder,
  type ConstValue,
  type Def,
  floatToBits,
  identitySwizzle,
  intToBits,
  isNative,
  isPlain,
  repeatSwizzle,
  type Swizzled,
} from "@nir/core";
import type { Match } from "./match.js";
import type { Term } from "./terms.js";
import { buildAlu, isSplat } from "./values.js";

export type Plan =
  | { readonly kind: "constant"; readonly values: readonly ConstValue[]; readonly bitSize: BitSize }
  | ({ readonly kind: "value" } & Swizzled)
  | { readonly kind: "alu"; readonly op: AluOp; readonly operands: readonly Plan[]; readonly width: number };

/** The size of a term's result, or 0 when only its context can say. */
function naturalSize(match: Match, term: Term): BitSize | 0 {
  if (term.slot >= 0) return (match.defs[term.slot] as Def).bitSize;
  if (term.kind !== "operation") return 0;
  const { info } = term;
  if (!info.output.bitSize) return operandSize(match, term, info);
  return term.op || info.output.components ? info.output.bitSize : 0;
}

/** The size of an operation's unsized operands, or 0. */
function operandSize(match: Match, term: Term, info: AluInfo): BitSize | 0 {
  let size: BitSize | 0 = 0;
  for (let i = 0; i < info.inputs.length; i++)
    if (!info.inputs[i].bitSize) size ||= naturalSize(match, term.operands[i]);
  return size;
}

/** The width of the first matched value under a term. */
function naturalWidth(match: Match, term: Term): number {
  if (term.slot >= 0) return match.swizzles[term.slot].length;
  return term.operands.reduce((width, operand) => width || naturalWidth(match, operand), 0);
}

function planMatched(match: Match, slot: number, width: number): Plan | undefined {
  const def = match.defs[slot] as Def;
  let swizzle = match.swizzles[slot];
  if (swizzle.length !== width) {
    if (!isSplat({ def, swizzle })) return undefined;
    swizzle = repeatSwizzle(swizzle[0], width);
  }
  if (def.kind !== "load_const") return { kind: "value", def, swizzle };
  return { kind: "constant", values: swizzle.map((component) => def.values[component]), bitSize: def.bitSize };
}

function planOperation(match: Match, term: Term, width: number, bitSize: BitSize): Plan | undefined {
  const shared = term.info;
  const op = term.op ?? aluFamilyOp(term.name, shared.output.components ? naturalWidth(match, term) : bitSize);
  if (!op) return undefined;
  const { inputs, output, bitSizes } = aluInfo(op);
  const unsized = output.bitSize ? operandSize(match, term, shared) || 32 : bitSize;
  if ((output.bitSize || unsized) !== bitSize || !bitSizes.includes(unsized)) return undefined;
  if (output.components > 1 && output.components !== width) return undefined;

  const operands: Plan[] = [];
  const constants: (readonly ConstValue[])[] = [];
  for (let i = 0; i < inputs.length; i++) {
    const { type, components, bitSize } = inputs[i];
    const operand = plan(match, term.operands[i], components || width, bitSize || unsized, type === "float");
    if (!operand) return undefined;
    operands.push(operand);
    if (operand.kind === "constant") constants.push(operand.values);
  }
  if (constants.length < operands.length) {
    if (!isNative(match.target, op, bitSize, unsized, inputs[0].bitSize)) return undefined;
    return { kind: "alu", op, operands, width: output.components || width };
  }
  const values = aluEvaluator(op, unsized)(constants, width);
  if (values.includes(undefined)) return undefined;
  return {
    kind: "constant",
    values: identitySwizzle(width).map((i) => (values[i] ?? values[0]) as ConstValue),
    bitSize,
  };
}

/** How to compute a term with this shape, or `undefined` if it cannot have it. `isFloat` says how to read a literal. */
export function plan(match: Match, term: Term, width: number, bitSize: BitSize, isFloat: boolean): Plan | undefined {
  if (term.slot >= 0 && match.defs[term.slot]?.bitSize === bitSize) return planMatched(match, term.slot, width);
  if (term.kind === "operation") return planOperation(match, term, width, bitSize);
  if (term.slot >= 0) return undefined;
  const value = term.kind === "size" ? naturalSize(match, term.operands[0]) : term.value;
  const bits = isFloat || term.kind === "float" ? floatToBits(value, bitSize) : intToBits(value, bitSize);
  return { kind: "constant", values: new Array(width).fill(bits), bitSize };
}

function isUniform(operand: Swizzled, i: number, op: AluOp): boolean {
  return !aluInfo(op).inputs[i].components && isSplat(operand);
}

function buildSwizzled(b: Builder, planned: Plan, flags: number, width: number): Swizzled {
  if (planned.kind === "value") return planned;
  if (planned.kind === "constant") {
    return { def: b.constant(planned.values, planned.bitSize), swizzle: identitySwizzle(width) };
  }
  const { op } = planned;
  const { inputs } = aluInfo(op);
  let operands = planned.operands.map((operand, i) => buildSwizzled(b, operand, flags, inputs[i].components || width));
  // What is the same in every component is computed once.
  const scalar = operands.every((operand, i) => isUniform(operand, i, op));
  // A constant becomes a scalar too, so that the result is numbered with one that was written that way.
  if (scalar) {
    operands = operands.map(({ def, swizzle }) => ({
      def: def.kind === "load_const" ? b.constant([def.values[0]], def.bitSize) : def,
      swizzle: repeatSwizzle(swizzle[0], 1),
    }));
  }
  const def = buildAlu(b, op, operands, scalar ? 1 : planned.width, flags);
  return { def, swizzle: def.numComponents === width ? identitySwizzle(width) : repeatSwizzle(0, width) };
}

/** Builds a plan of `width` components, giving `flags` to its new instructions. */
export function build(b: Builder, planned: Plan, width: number, flags: number): Def {
  const value = buildSwizzled(b, planned, flags, width);
  return isPlain(value) ? value.def : buildAlu(b, "mov", [value], width, 0);
}
