import {
  aluInfo,
  identitySwizzle,
  intToBits,
  type Literal,
  type SpecConstant,
  type SpecExpression,
  type SpecOperand,
  type SpecValue,
  vectorType,
} from "@nir/core";
import { Decoration, Op } from "../../grammar/enums.js";
import { aluRule } from "../alu-rules.js";
import { unsupported } from "../code.js";
import type { Module } from "./module.js";
import type { SpvType } from "./types.js";
import { literalWords, Value } from "./value.js";

function declareValue(module: Module, { id, name, type: given, value }: SpecValue, taken?: Set<string>): Value {
  const { code, constants, types } = module;
  const type = types.of(given);
  let key = `${id} ${type.id} ${value} ${name}`;
  // Constants of one shader stay apart, however alike they are.
  while (taken?.has(key)) key += "+";
  taken?.add(key);
  constants.specs ??= new Map();
  let made = constants.specs.get(key);
  if (made) return made;
  types.requireArithmetic(type.holds);
  if (type.bitSize === 1) code.value(value ? Op.SpecConstantTrue : Op.SpecConstantFalse, type.id);
  else code.value(Op.SpecConstant, type.id).all(literalWords(type, value));
  made = new Value(code.define(module.globals), type, -1);
  made.isSpec = true;
  module.name(made.id, -1, name);
  if (id !== undefined) module.decorate(made.id, -1, Decoration.SpecId, id);
  constants.specs.set(key, made);
  return made;
}

function operation(module: Module, opcode: Op, type: SpvType, operands: readonly number[]): Value {
  module.code.value(Op.SpecConstantOp, type.id).word(opcode).all(operands);
  const value = module.constants.share(type);
  value.isSpec = true;
  return value;
}

/** Only kernels have a bitcast of constants, but adding zero changes the signedness. */
function retype(module: Module, value: Value, type: SpvType): Value {
  if (value.type === type) return value;
  if (type.base === "float" || value.type.base === "float") {
    throw unsupported("a specialisation expression cannot read a float as an integer, or an integer as a float");
  }
  return operation(module, Op.IAdd, type, [value.id, module.constants.repeated(type, intToBits(0, type.bitSize)).id]);
}

function component(module: Module, source: SpecConstant | Literal, index: number, type: SpvType): Value {
  if (source.kind === "literal") return module.constants.scalar(type, source.values[index]);
  const whole = specConstant(module, source);
  const { kind, element } = whole.type;
  if (!element) return retype(module, whole, type);
  const path = kind === "matrix" ? [Math.floor(index / element.length), index % element.length] : [index];
  return retype(module, operation(module, Op.CompositeExtract, element.element ?? element, [whole.id, ...path]), type);
}

function assemble(module: Module, type: SpvType, scalars: readonly Value[]): Value {
  const { element, kind, length } = type;
  if (!element) return scalars[0];
  if (kind === "vector") return module.constants.composite(type, scalars);
  const rows = element.length;
  const columns = Array.from({ length }, (_, i) => assemble(module, element, scalars.slice(i * rows, (i + 1) * rows)));
  return module.constants.composite(type, columns);
}

function operand(module: Module, { source, swizzle }: SpecOperand, type: SpvType): Value {
  const isWhole = swizzle.length === source.type.components && swizzle.every((index, i) => index === i);
  if (isWhole && source.kind !== "literal") return specConstantAs(module, source, type);
  const scalar = module.types.numeric(type.base, type.bitSize, 1);
  return assemble(
    module,
    type,
    swizzle.map((index) => component(module, source, index, scalar)),
  );
}

/** The opcodes that `OpSpecConstantOp` takes in a shader. */
function isSpecOpcode(opcode: number, isFloat: boolean): boolean {
  if (isFloat) return opcode === Op.FConvert || opcode === Op.QuantizeToF16;
  return (
    opcode === Op.UConvert ||
    opcode === Op.SConvert ||
    (opcode >= Op.SNegate && opcode <= Op.Not && opcode !== Op.Any && opcode !== Op.All)
  );
}

/** `OpUConvert` of constants came with SPIR-V 1.4; before it, extend the sign and mask it off. */
function zeroExtend(module: Module, type: SpvType, source: Value): Value {
  const extended = operation(module, Op.SConvert, type, [source.id]);
  if (type.bitSize < source.type.bitSize) return extended;
  const mask = module.constants.repeated(type, intToBits(2 ** source.type.bitSize - 1, type.bitSize));
  return operation(module, Op.BitwiseAnd, type, [extended.id, mask.id]);
}

function declareExpression(module: Module, { op, operands, type: given }: SpecExpression): Value {
  const { types } = module;
  const info = aluInfo(op);
  const type = types.of(given);
  if (op === "mov") return operand(module, operands[0], type);
  if (info.family === "vec") {
    const scalar = types.numeric(type.base, type.bitSize, 1);
    return assemble(
      module,
      type,
      operands.map(({ source, swizzle }) => component(module, source, swizzle[0], scalar)),
    );
  }
  if (op === "imin" || op === "imax" || op === "umin" || op === "umax") {
    const test = {
      name: "",
      op: op[0] === "i" ? "ilt" : "ult",
      type: vectorType("bool", 1, given.components),
      operands,
    } as const;
    const isLess = { source: { kind: "expression", ...test } as const, swizzle: identitySwizzle(given.components) };
    const arms = op.endsWith("min") ? operands : operands.toReversed();
    return declareExpression(module, {
      kind: "expression",
      name: "",
      type: given,
      op: "bcsel",
      operands: [isLess, ...arms],
    });
  }
  const rule = aluRule(info);
  const opcode = operands[0].source.type.bitSize === 1 && rule.logical ? rule.logical : rule.opcode;
  if (rule.isExtended || !isSpecOpcode(opcode, info.inputs[0].type === "float")) {
    throw unsupported(
      `a specialisation expression cannot use ${op}; choose the values of the constants in it with the option spec`,
    );
  }
  const isUnsigned = opcode === Op.UDiv || opcode === Op.UMod || opcode === Op.UConvert;
  const result = isUnsigned ? types.numeric("uint", type.bitSize, type.components) : type;
  const values = operands.map((each, i) => {
    const { base, bitSize } = each.source.type;
    const follows = info.inputs[i].type === "any" || (isUnsigned && opcode !== Op.UConvert);
    return operand(module, each, follows ? result : types.numeric(base, bitSize, each.swizzle.length));
  });
  const isConversion = opcode >= Op.UConvert && opcode <= Op.FConvert;
  if (isConversion && values[0].type.bitSize === type.bitSize) return retype(module, values[0], type);
  if (opcode === Op.UConvert && module.features.version < 4) return zeroExtend(module, type, values[0]);
  return retype(
    module,
    operation(
      module,
      opcode,
      result,
      values.map(({ id }) => id),
    ),
    type,
  );
}

/** Declares a specialisation constant. Declaring a shader's table in its order keeps the recursion shallow. */
export function specConstant(module: Module, constant: SpecConstant, taken?: Set<string>): Value {
  module.constants.specs ??= new Map();
  let value = module.constants.specs.get(constant);
  if (value) return value;
  if (constant.kind === "spec" && constant.form) {
    const firstNew = module.code.bound;
    value = module.forms.constant(constant.form);
    if (value.id >= firstNew) module.name(value.id, -1, constant.name);
  } else if (constant.kind === "spec" && constant.initializer)
    value = specConstantAs(module, constant.initializer, module.types.of(constant.type));
  else if (constant.kind === "spec") value = declareValue(module, constant, taken);
  else {
    const firstNew = module.code.bound;
    value = declareExpression(module, constant);
    if (value.id >= firstNew) module.name(value.id, -1, constant.name);
  }
  module.constants.specs.set(constant, value);
  return value;
}

export function specConstantAs(module: Module, constant: SpecConstant, type: SpvType): Value {
  return retype(module, specConstant(module, constant), type);
}
