import {
  type AluOp,
  aluFamilyOp,
  aluInfo,
  type Constant,
  type ConstValue,
  identitySwizzle,
  intToBits,
  type Literal,
  type NumericType,
  repeatSwizzle,
  type ScalarType,
  type SpecConstant,
  type SpecOperand,
  vecOp,
  vectorType,
} from "@nir/core";
import { BuiltIn, Op } from "../../grammar/enums.js";
import { CONVERSION_FAMILIES, CORE_OPS, LOGICAL_OPS, SWAPPED_OPS } from "../../mapping/alu.js";
import type { Module } from "./module.js";
import { checkAlike, checkCount, dataType, isAggregate, numericType, partType, type TypeInfo } from "./types.js";

/** A scalar, a vector or a matrix. */
type Numeric = Literal | SpecConstant;

const ZERO: Constant = { kind: "zero" };

/** Composites that share their parts can describe far more than a file holds. */
const MAX_CONSTANT_VALUES = 2 ** 20;

function literal(type: NumericType, values: readonly ConstValue[]): Literal {
  return { kind: "literal", type, values };
}

function zeroConstant(m: Module, info: TypeInfo): Constant {
  if (info.components) {
    const zero = intToBits(0, info.bitSize);
    return literal(
      numericType(m, info),
      identitySwizzle(info.components).map(() => zero),
    );
  }
  return dataType(m, info) && info.isOpaque ? m.expected(info.id, "a type of data") : ZERO;
}

/** A constant, where an undefined value will do as zero. */
export function constantOf(m: Module, id: number): Constant {
  return (
    m.constants[id] ?? (m.opcodeOf(id) === Op.Undef ? zeroConstant(m, m.typeOf(id)) : m.expected(id, "a constant"))
  );
}

function typedConstant(m: Module, id: number, info: TypeInfo): Constant {
  checkAlike(m, m.typeOf(id), info);
  return constantOf(m, id);
}

function numericConstant(m: Module, id: number): Numeric {
  numericType(m, m.typeOf(id));
  return constantOf(m, id) as Numeric;
}

/** Refuses an index that a composite of this type lacks. */
export function checkIndex(m: Module, info: TypeInfo, index: number): number {
  return index >>> 0 < info.length && index >= 0 ? index : m.fail(`the type %${info.id} has no part ${index >>> 0}`);
}

/** An element of a constant array, or a member of a constant struct. */
export function constantPart(m: Module, constant: Constant, info: TypeInfo, index: number): Constant {
  return (constant.kind === "composite" && constant.elements[index]) || zeroConstant(m, partType(info, index));
}

/** The bits of a number in the words from `at`. */
export function literalBits(m: Module, at: number, bitSize: number): ConstValue {
  const low = m.operand(at) >>> 0;
  if (bitSize === 64) return (BigInt(m.operand(at + 1) >>> 0) << 32n) | BigInt(low);
  return bitSize === 32 ? low : low & ((1 << bitSize) - 1);
}

function expression(
  m: Module,
  name: string,
  type: NumericType,
  op: AluOp,
  operands: readonly SpecOperand[],
): SpecConstant {
  const { inputs, output, bitSizes } = aluInfo(op);
  const size = operands[inputs.findIndex((input) => !input.bitSize)]?.source.type.bitSize ?? type.bitSize;
  const fits = operands.every(
    ({ source, swizzle }, i) =>
      source.type.bitSize === (inputs[i].bitSize || size) &&
      swizzle.length === (inputs[i].components || type.components),
  );
  if (!fits || type.bitSize !== (output.bitSize || size) || !bitSizes.includes(size)) m.fail("the types do not match");
  const constant = { kind: "expression", name, type, op, operands } as const;
  m.specConstants.push(constant);
  return constant;
}

function componentsOf(source: Numeric): SpecOperand[] {
  return identitySwizzle(source.type.components).map((i) => ({ source, swizzle: repeatSwizzle(i, 1) }));
}

/** Puts components together; the result is a literal if they all are. */
function gather(m: Module, name: string, info: TypeInfo, components: readonly SpecOperand[]): Numeric {
  const type = numericType(m, info);
  if (components.length !== type.components || components.some((part) => part?.source.type.bitSize !== type.bitSize)) {
    m.fail("the parts do not make up the result");
  }
  if (components.some(({ source }) => source.kind !== "literal")) {
    return expression(m, name, type, vecOp(components.length), components);
  }
  return literal(
    type,
    components.map(({ source, swizzle }) => (source as Literal).values[swizzle[0]]),
  );
}

function composite(m: Module, id: number, info: TypeInfo, elements: readonly Constant[]): Constant {
  if (!info.components) {
    if (!isAggregate(info) || info.isUnsized || info.isOpaque) m.expected(info.id, "a composite type");
    const constant = { kind: "composite", elements } as const;
    const size = elements.reduce((sum, element) => sum + (m.constantSizes.get(element) ?? 1), 1);
    if (size > MAX_CONSTANT_VALUES) m.unsupported(`a constant of over ${MAX_CONSTANT_VALUES} values`);
    m.constantSizes.set(constant, size);
    return constant;
  }
  const values: ConstValue[] = [];
  for (const element of elements) {
    if (element.kind !== "literal") return gather(m, m.name(id), info, (elements as Numeric[]).flatMap(componentsOf));
    for (const bits of element.values) values.push(bits);
  }
  return literal(numericType(m, info), values);
}

/** The length of a composite whose parts the module does not list. */
export function smallLength(m: Module, info: TypeInfo): number {
  if (info.length > 0xffff) m.unsupported("filling an array that is this long, or whose length is not fixed,");
  m.spend(info.length);
  return info.length;
}

function readComposite(m: Module, info: TypeInfo, at: number, replicates: boolean): Constant {
  const count = replicates ? smallLength(m, info) : m.end(at) - at - 3;
  if (info.components && !info.length) m.expected(info.id, "a composite type");
  checkCount(m, info, count);
  const elements: Constant[] = [];
  for (let i = 0; i < count; i++)
    elements.push(typedConstant(m, m.words[at + 3 + (replicates ? 0 : i)], partType(info, i)));
  return composite(m, m.words[at + 2], info, elements);
}

/** Follows the indices from the word `from` on. With an `object`, gives the whole with that part replaced. */
function follow(m: Module, whole: Constant, info: TypeInfo, from: number, object: number | undefined): Constant {
  const { words, at } = m;
  const result = object === undefined ? m.type(words[at + 1]) : m.typeOf(object);
  if (from === m.end(at)) {
    checkAlike(m, result, info);
    return object === undefined ? whole : constantOf(m, object);
  }
  if (info.components) {
    const start = componentOffset(m, info, from, result);
    const components = componentsOf(whole as Numeric);
    const inserted = object === undefined ? [] : componentsOf(numericConstant(m, object));
    const taken = components.splice(start, result.components, ...inserted);
    const name = m.name(words[at + 2]);
    return object === undefined ? gather(m, name, result, taken) : gather(m, name, info, components);
  }
  const index = checkIndex(m, info, words[from]);
  const part = follow(m, constantPart(m, whole, info, index), partType(info, index), from + 1, object);
  if (object === undefined) return part;
  const parts = Array.from({ length: smallLength(m, info) }, (_, i) =>
    i === index ? part : constantPart(m, whole, info, i),
  );
  return composite(m, 0, info, parts);
}

/** The first component of the column or scalar that the indices from `from` on select, which must be a `wanted`. */
export function componentOffset(m: Module, info: TypeInfo, from: number, wanted: TypeInfo): number {
  let offset = 0;
  let part = info;
  for (let next = from, end = m.end(m.at); next < end; next++) {
    offset += checkIndex(m, part, m.words[next]) * part.parts[0].components;
    part = part.parts[0];
  }
  checkAlike(m, wanted, part);
  return offset;
}

function readOperation(m: Module, info: TypeInfo, at: number): Constant {
  const { words } = m;
  const opcode = words[at + 3];
  const name = m.name(words[at + 2]);
  if (opcode === Op.CompositeExtract || opcode === Op.CompositeInsert) {
    const inserts = opcode === Op.CompositeInsert;
    const whole = m.operand(at + (inserts ? 5 : 4));
    if (inserts) checkAlike(m, m.typeOf(whole), info);
    return follow(
      m,
      constantOf(m, whole),
      m.typeOf(whole),
      at + (inserts ? 6 : 5),
      inserts ? words[at + 4] : undefined,
    );
  }
  if (opcode === Op.VectorShuffle) {
    const both = [4, 5].flatMap((i) => componentsOf(numericConstant(m, m.operand(at + i))));
    return gather(
      m,
      name,
      info,
      Array.from(words.subarray(at + 6, m.end(at)), (i) => both[i === -1 ? 0 : i]),
    );
  }
  const family = CONVERSION_FAMILIES[opcode];
  const op = family
    ? aluFamilyOp(family, info.bitSize)
    : (CORE_OPS[opcode] ?? LOGICAL_OPS[opcode] ?? SWAPPED_OPS[opcode]);
  if (!op || !info.components)
    m.unsupported(`${m.dialect.opcodeName(opcode)} of this type in a specialisation constant`);
  const type = numericType(m, info);
  const operands = aluInfo(op).inputs.map((input, i): SpecOperand => {
    let source = numericConstant(m, m.operand(at + 4 + i));
    const { components, bitSize } = source.type;
    const swizzle = identitySwizzle(components);
    if (input.type === "uint" && input.bitSize === 32 && bitSize !== 32) {
      source = expression(m, "", vectorType("uint", 32, components), "u2u32", [{ source, swizzle }]);
    }
    return { source, swizzle: components === 1 ? repeatSwizzle(0, type.components) : swizzle };
  });
  return expression(m, name, type, op, SWAPPED_OPS[opcode] ? operands.reverse() : operands);
}

function readScalar(m: Module, op: Op, info: TypeInfo, at: number): Constant {
  const isNumber = op === Op.Constant || op === Op.SpecConstant;
  if (isNumber ? info.op !== Op.TypeInt && info.op !== Op.TypeFloat : info.op !== Op.TypeBool) {
    m.expected(info.id, isNumber ? "an integer or float type" : "the boolean type");
  }
  const type = info.type as ScalarType;
  const isTrue = op === Op.ConstantTrue || op === Op.SpecConstantTrue;
  const value = isNumber ? literalBits(m, at + 3, info.bitSize) : Number(isTrue);
  if (op <= Op.Constant) return literal(type, [value]);
  const id = m.words[at + 2];
  const specId = m.decorations[id]?.value ?? -1;
  const constant = { kind: "spec", name: m.name(id), type, id: specId < 0 ? undefined : specId, value } as const;
  m.specConstants.push(constant);
  return constant;
}

export function readConstant(m: Module, op: Op, at: number): void {
  const info = m.type(m.words[at + 1]);
  const id = m.words[at + 2];
  if (op === Op.ConstantComposite || op === Op.SpecConstantComposite || op >= Op.ConstantCompositeReplicateEXT) {
    m.constants[id] = readComposite(m, info, at, op >= Op.ConstantCompositeReplicateEXT);
  } else if (op === Op.ConstantNull) m.constants[id] = zeroConstant(m, info);
  else m.constants[id] = op === Op.SpecConstantOp ? readOperation(m, info, at) : readScalar(m, op, info, at);
  if (m.decorations[id]?.builtIn === BuiltIn.WorkgroupSize) m.workgroupSize = id;
}

/** The three lengths of the constant that is the `WorkgroupSize` built-in. */
export function builtInWorkgroupSize(m: Module): (number | SpecConstant)[] {
  const info = m.typeOf(m.workgroupSize);
  m.at = m.offsetOf(m.workgroupSize);
  if (info.components !== 3 || info.parts[0].op !== Op.TypeInt || info.bitSize !== 32) {
    m.fail("the workgroup size must be three 32-bit integers");
  }
  const size = m.constants[m.workgroupSize] as Numeric;
  const parts = size.kind === "expression" && size.op === "vec3" ? size.operands : componentsOf(size);
  return parts.map((part) => {
    const { source } = part;
    const scalar = source.type.kind === "scalar" ? source : gather(m, "", info.parts[0], [part]);
    return scalar.kind === "literal" ? (scalar.values[0] as number) : scalar;
  });
}
