import {
  type AluInstr,
  type BaseType,
  composeSwizzles,
  Flag,
  firstUse,
  floatToBits,
  intToBits,
  nextUse,
  type Swizzled,
} from "@nir/core";
import { Capability, Decoration, FPRoundingMode, Glsl, Op } from "../../grammar/enums.js";
import { type AluRule, aluRule, Form } from "../alu-rules.js";
import { type Code, unsupported } from "../code.js";
import type { SpvType } from "../module/types.js";
import type { Value } from "../module/value.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { extract } from "./gather.js";
import { carrierType } from "./joins.js";

/** The components of a result that one instruction gives. */
interface Piece {
  readonly f: FunctionWriter;
  readonly alu: AluInstr;
  readonly rule: AluRule;
  readonly start: number;
  readonly count: number;
}

/** The source of a condition that is a negation, or else the condition itself. */
export function withoutNot(condition: Swizzled): Swizzled {
  const { def, swizzle } = condition;
  if (def.op !== "inot") return condition;
  return { def: def.srcs[0].def, swizzle: composeSwizzles(def.srcs[0].swizzle, swizzle) };
}

/** Whether only branches and selects use a negation. They swap their two ways instead. */
function onlyChooses(not: AluInstr): boolean {
  for (let use = firstUse(not); use; use = nextUse(use)) {
    const { user } = use;
    if (user.kind === "if") continue;
    if (user.kind !== "alu" || user.srcs[0] !== use) return false;
    if (user.op !== "bcsel" && aluRule(user.info).form !== Form.FromBool) return false;
  }
  return true;
}

function flagsOf({ f, alu, rule }: Piece, type: SpvType): number {
  if (!alu.flags) return 0;
  const flags = f.flagsAs(alu, type);
  const { opcode, isExtended } = rule;
  let kept = flags & (VALUE_FLAGS | Flag.noContraction);
  // A source says which results may not be contracted; without one, only `exact` does.
  const contracts = isExtended ? opcode === Glsl.Fma : opcode >= Op.FNegate && opcode <= Op.Dot;
  if (alu.exact && !f.module.features.hasSource && contracts && alu.info.output.type === "float")
    kept |= Flag.noContraction;
  const wraps = opcode === Op.IAdd || opcode === Op.ISub || opcode === Op.IMul || opcode === Op.ShiftLeftLogical;
  const { features } = f.module;
  if (!isExtended && wraps && (features.version > 3 || features.declares("SPV_KHR_no_integer_wrap_decoration"))) {
    kept |= flags & (Flag.noSignedWrap | Flag.noUnsignedWrap);
  }
  return kept;
}

function resultType({ f, alu, rule, count }: Piece): SpvType {
  const { type } = alu.info.output;
  let base = type as BaseType;
  if (alu.bitSize === 1) base = "bool";
  else if (type === "any" || (type !== "float" && !rule.isExtended)) base = f.typeOf(alu).base;
  return f.types.numeric(base, alu.bitSize, count);
}

function open({ f, alu, rule }: Piece, type: SpvType): Code {
  if (rule.isExtended) return f.openGlsl(rule.opcode, type);
  return f.open(rule.logical && alu.srcs[0].def.bitSize === 1 ? rule.logical : rule.opcode, type);
}

/** A source as its opcode reads it; an integer may have either signedness, and a constant takes that of `like`. */
function source({ f, alu, start, count }: Piece, index: number, like: BaseType): Value {
  const { type, components } = alu.info.inputs[index];
  const isInteger = type === "int" || type === "uint";
  const base = isInteger && (like === "int" || like === "uint") ? like : (type as BaseType);
  return f.operands.vector(alu.srcs[index], base, isInteger, components ? 0 : start, components || count);
}

function plain(piece: Piece): Value {
  const { f, alu, rule, start, count } = piece;
  const { srcs, info } = alu;
  const type = resultType(piece);
  const code = open(piece, type);
  let like = type.base;
  for (let i = 0; i < srcs.length; i++) {
    const { type: wanted, components } = info.inputs[i];
    let value: Value;
    if (wanted === "float")
      value = f.operands.vector(srcs[i], wanted, false, components ? 0 : start, components || count);
    else value = rule.isStrict ? f.operands.typed(srcs[i], type, start) : source(piece, i, like);
    like = value.type.base;
    code.word(value.id);
  }
  return f.close(type, alu.flags && flagsOf(piece, type));
}

/** One component of a source that is the same in all of them, and that no constant vector can stand for. */
function splatOf({ f, alu }: Piece, index: number): Swizzled | undefined {
  const src = alu.srcs[index];
  return f.operands.isSplat(src) && f.operands.originType(src.def, src.swizzle[0]) ? src : undefined;
}

function multiply(piece: Piece): Value {
  const { f, alu, count } = piece;
  const scalar = count > 1 ? (splatOf(piece, 1) ?? splatOf(piece, 0)) : undefined;
  if (!scalar) return plain(piece);
  const type = resultType(piece);
  f.open(Op.VectorTimesScalar, type)
    .word(source(piece, scalar === alu.srcs[1] ? 0 : 1, "float").id)
    .word(f.operands.vector(scalar, "float", false, 0, 1).id);
  return f.close(type, flagsOf(piece, type));
}

function choose({ f, alu, start, count }: Piece, type: SpvType, onTrue: Value, onFalse: Value): Value {
  const condition = withoutNot(alu.srcs[0]);
  const isScalar = f.module.features.version > 3 && f.operands.isSplat(condition);
  const test = f.operands.vector(condition, "bool", false, start, isScalar ? 1 : count);
  if (condition === alu.srcs[0]) f.open(Op.Select, type, test.id, onTrue.id).word(onFalse.id);
  else f.open(Op.Select, type, test.id, onFalse.id).word(onTrue.id);
  return f.close(type, f.flagsAs(alu, type) & VALUE_FLAGS);
}

function select(piece: Piece): Value {
  const { f, alu, start, count } = piece;
  const type = count > 4 ? f.types.of(f.typeOf(alu)) : carrierType(f, alu, alu.srcs[1].def, count);
  return choose(piece, type, f.operands.typed(alu.srcs[1], type, start), f.operands.typed(alu.srcs[2], type, start));
}

function repeated({ f }: Piece, type: SpvType, number: number): Value {
  const bits = type.base === "float" ? floatToBits(number, type.bitSize) : intToBits(number, type.bitSize);
  return f.module.constants.repeated(type, bits);
}

/** The largest that a component of a shift's count can be, as far as one instruction shows. */
function countBound(f: FunctionWriter, { def, swizzle }: Swizzled): number {
  const origin = f.operands.origin(def, swizzle[0]);
  if (origin.op !== "iand" || swizzle.some((index) => f.operands.origin(def, index) !== origin)) return Infinity;
  const masks = origin.srcs.map((src) =>
    src.def.op === "load_const" ? Math.max(...src.def.values.map(Number)) : Infinity,
  );
  return Math.min(...masks);
}

/** The IR takes a count modulo the bit size, where SPIR-V leaves a larger one undefined. */
function shift(piece: Piece): Value {
  const { f, alu, start, count } = piece;
  const type = resultType(piece);
  const by = alu.srcs[1];
  const countType = f.types.uint(count);
  const fixed = by.swizzle.slice(start, start + count).map((index) => f.operands.constant(by.def, index));
  let amount: Value;
  if (fixed.includes(undefined)) {
    amount = source(piece, 1, "uint");
    if (countBound(f, by) >= alu.bitSize) {
      f.open(Op.BitwiseAnd, countType)
        .word(amount.id)
        .word(repeated(piece, countType, alu.bitSize - 1).id);
      amount = f.closeOnce(countType, 0);
    }
  } else
    amount = f.module.constants.numeric(
      countType,
      fixed.map((bits) => Number(bits) % alu.bitSize),
    );
  open(piece, type)
    .word(source(piece, 0, type.base).id)
    .word(amount.id);
  return f.close(type, flagsOf(piece, type));
}

function conversion(piece: Piece): Value {
  const { f, alu, rule, start, count } = piece;
  const base = alu.info.output.type as BaseType;
  const type = f.types.numeric(base, alu.bitSize, count);
  f.code.value(rule.opcode, type.id).word(f.operands.convertible(alu.srcs[0], base, true, start, count).id);
  const value = f.close(type, alu.flags & VALUE_FLAGS);
  if (!alu.info.family) {
    f.module.decorate(
      value.id,
      -1,
      Decoration.FPRoundingMode,
      alu.op === "f2f16_rtz" ? FPRoundingMode.RTZ : FPRoundingMode.RTE,
    );
  }
  return value;
}

/** Floats as a matrix whose columns have `rows`, or with 0 as a scalar or a vector. */
function floats({ f, alu }: Piece, components: number, rows: number): SpvType {
  return rows
    ? f.types.matrix((components / rows) | 0, rows, alu.bitSize)
    : f.types.numeric("float", alu.bitSize, components);
}

function matrixOperation(piece: Piece): Value {
  const { f, alu } = piece;
  const { family, shape, inputs, output } = alu.info;
  const columns = shape![0];
  const rows = shape!.length > 1 ? shape![1] : columns;
  const startsWithVector = family === "fvec_mul_mat";
  const givesMatrix = output.components > 1 && family !== "fmat_mul_vec" && !startsWithVector;
  const type = floats(piece, output.components, !givesMatrix ? 0 : family === "ftranspose" ? columns : rows);
  const code = open(piece, type);
  const first = floats(piece, inputs[0].components, startsWithVector || family === "fouter_product" ? 0 : rows);
  code.word(f.operands.typed(alu.srcs[0], first).id);
  if (inputs.length > 1) {
    const second = floats(piece, inputs[1].components, family === "fmat_mul" ? columns : startsWithVector ? rows : 0);
    code.word(f.operands.typed(alu.srcs[1], second).id);
  }
  return f.close(type, flagsOf(piece, type));
}

/** The leading sources have the result's type or its component's; the rest are scalar integers. */
function withScalarIndices(piece: Piece, indices: number): Value {
  const { f, alu, start } = piece;
  const type = resultType(piece);
  const code = open(piece, type);
  alu.srcs.forEach((src, i) => {
    const { components } = alu.info.inputs[i];
    const isIndex = i >= alu.srcs.length - indices;
    const count = isIndex ? 1 : components || piece.count;
    code.word(f.operands.vector(src, isIndex ? "int" : type.base, isIndex, components ? 0 : start, count).id);
  });
  return f.close(type, flagsOf(piece, type));
}

function pair(piece: Piece): Value {
  const { f, alu, rule, start, count } = piece;
  const operand = f.types.numeric(alu.info.inputs[0].type as BaseType, alu.srcs[0].def.bitSize, count);
  const second = rule.opcode === Glsl.FrexpStruct ? f.types.numeric("int", 32, count) : operand;
  const type = f.types.pair(operand, second);
  const code = open(piece, type);
  for (const src of alu.srcs) code.word(f.operands.typed(src, operand, start).id);
  return extract(f, f.closeOnce(type, 0), alu.op === "modf_fract" || alu.op === "frexp_sig" ? 0 : 1);
}

const PACKED_4X8 = 0;

function packedDot(piece: Piece): Value {
  const { f, alu, rule, start } = piece;
  const type = f.types.numeric(alu.info.output.type as BaseType, 32, 1);
  const [a, b, sum] = alu.srcs.map((src, i) => f.operands.typed(src, i < 2 ? f.types.uint() : type, start).id);
  const saturates = rule.opcode >= Op.SDotAccSat;
  f.module.features.require(Capability.DotProduct);
  f.module.features.require(Capability.DotProductInput4x8BitPacked);
  open(piece, type).all(saturates ? [a, b, sum, PACKED_4X8] : [a, b, PACKED_4X8]);
  const product = f.close(type);
  if (saturates || f.operands.constant(alu.srcs[2].def, alu.srcs[2].swizzle[start]) === 0) return product;
  f.open(Op.IAdd, type).word(product.id).word(sum);
  return f.close(type);
}

/** Saturation and reciprocals are other instructions with constant operands. */
function withConstants(piece: Piece): Value {
  const { f, alu, rule } = piece;
  const type = resultType(piece);
  const x = source(piece, 0, "float").id;
  const one = repeated(piece, type, 1).id;
  if (rule.form === Form.Reciprocal) open(piece, type).word(one).word(x);
  else
    f.openGlsl(alu.exact ? Glsl.NClamp : Glsl.FClamp, type)
      .word(x)
      .word(repeated(piece, type, 0).id)
      .word(one);
  return f.close(type, flagsOf(piece, type));
}

function writePiece(piece: Piece): Value {
  switch (piece.rule.form) {
    case Form.Plain:
      return plain(piece);
    case Form.Multiply:
      return multiply(piece);
    case Form.Select:
      return select(piece);
    case Form.Matrix:
      return matrixOperation(piece);
    case Form.Shift:
      return shift(piece);
    case Form.Convert:
      return conversion(piece);
    case Form.FromBool: {
      const type = resultType(piece);
      return choose(piece, type, repeated(piece, type, 1), repeated(piece, type, 0));
    }
    case Form.Saturate:
    case Form.Reciprocal:
      return withConstants(piece);
    case Form.BitField:
      return withScalarIndices(piece, 2);
    case Form.Dynamic:
      return withScalarIndices(piece, 1);
    case Form.Pair:
      return pair(piece);
    case Form.PackedDot:
      return packedDot(piece);
    default:
      throw unsupported("there is no such instruction");
  }
}

/** The components of a result that one instruction can give. */
function pieceWidth(f: FunctionWriter, alu: AluInstr, { form }: AluRule): number {
  const { srcs, numComponents } = alu;
  if (form === Form.PackedDot) return 1;
  if (form === Form.BitField && !(f.operands.isSplat(srcs.at(-1)!) && f.operands.isSplat(srcs.at(-2)!))) return 1;
  if (numComponents <= 4 || alu.info.output.components) return numComponents;
  const type = f.typeOf(alu);
  if (type.kind !== "matrix") return 4;
  const isWhole = form === Form.Select && f.module.features.version > 3 && f.operands.isSplat(withoutNot(srcs[0]));
  return isWhole ? numComponents : type.element.length;
}

export function writeAlu(f: FunctionWriter, alu: AluInstr): void {
  const { operands } = f;
  const { srcs, numComponents } = alu;
  const rule = aluRule(alu.info);
  const { form } = rule;
  if (form === Form.Move || (form === Form.Convert && srcs[0].def.bitSize === alu.bitSize)) operands.forward(alu, srcs);
  else if (form === Form.Repack) {
    const known = operands.unconverted(srcs[0]);
    const value = known?.type.kind === "pointer" ? known : operands.natural(srcs[0], "uint");
    operands.bind(alu, { values: [value], width: 0, start: 0 });
  } else if (!f.isAbsorbed(alu) && !(alu.op === "inot" && onlyChooses(alu))) {
    if (numComponents <= 4 && (form === Form.Plain || form === Form.Multiply)) {
      const piece = { f, alu, rule, start: 0, count: numComponents };
      operands.bind(alu, form === Form.Plain || numComponents === 1 ? plain(piece) : multiply(piece));
      return;
    }
    const width = pieceWidth(f, alu, rule);
    if (width === numComponents) operands.bind(alu, writePiece({ f, alu, rule, start: 0, count: width }));
    else {
      const values: Value[] = [];
      for (let start = 0; start < numComponents; start += width) {
        values.push(writePiece({ f, alu, rule, start, count: Math.min(width, numComponents - start) }));
      }
      operands.bindAll(alu, values, width);
    }
  }
}
