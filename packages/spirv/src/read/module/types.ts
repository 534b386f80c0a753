import {
  arrayType,
  type BitSize,
  type ImageDim,
  type ImageType,
  imageType,
  isNumericType,
  limits,
  matrixType,
  type NumericType,
  pointerType,
  type Qualifiers,
  type SpecConstant,
  type StructMember,
  samplerType,
  scalarType,
  type Type,
  uncheckedStruct,
  vectorType,
} from "@nir/core";
import { Dim, Op, StorageClass } from "../../grammar/enums.js";
import { IMAGE_DEPTHS, IMAGE_DIMS, IMAGE_FORMATS } from "../../mapping/images.js";
import { type Decorated, MAX_MEMBERS, memberOf, UNDECORATED } from "./decorations.js";
import type { Module } from "./module.js";

const NO_PARTS: readonly TypeInfo[] = [];

/** How many members a struct may have when those of the structs in it are counted, which sharing can multiply. */
const MAX_NESTED_MEMBERS = 2 ** 20;

/** Counts stop here, which keeps them small integers in the engine. */
const COUNTLESS = 2 ** 30 - 1;

/** A SPIR-V type. */
export class TypeInfo {
  /** Absent for void, a function and a logical pointer. */
  type: Type | undefined = undefined;
  /** The members, or the one element or pointee. */
  parts: readonly TypeInfo[] = NO_PARTS;
  /** The shape of a value of this type; no components unless it is one value. */
  components = 0;
  bitSize: BitSize = 32;
  /** A pointer's storage class, or -1. */
  storage = -1;
  /** How many elements or members it has; `COUNTLESS` when that is not known yet. */
  length = 0;
  /** The values that it holds in all. */
  leaves = 1;
  /** The same, with each array counted as one element. */
  size = 1;
  depth = 0;
  /** It holds an image or a sampler. */
  isOpaque = false;
  hasArray = false;
  /** It is or ends in a run-time array. */
  isUnsized = false;
  /** The type with no layout, once `plainType` has made it. */
  plain: Type | undefined = undefined;

  constructor(
    readonly id: number,
    readonly op: Op,
  ) {}
}

/** The type of an array's element or a struct's member. */
export function partType(info: TypeInfo, index: number): TypeInfo {
  return info.parts[info.op === Op.TypeStruct ? index : 0];
}

/** Refuses a count of parts that is not the type's. Any will do for a length that is yet to be specialised. */
export function checkCount(m: Module, { id, type, length }: TypeInfo, count: number): void {
  const isOpen = type?.kind === "array" && typeof type.length !== "number";
  if (count !== length && !isOpen) m.fail(`the type %${id} does not have ${count} parts`);
}

export function isAggregate({ op }: TypeInfo): boolean {
  return op === Op.TypeStruct || op === Op.TypeArray || op === Op.TypeRuntimeArray;
}

/** The IR's type of a scalar, a vector or a matrix; a device address or a token counts as integers. */
export function numericType(m: Module, info: TypeInfo): NumericType {
  if (!info.components) m.expected(info.id, "a scalar, vector or matrix type");
  return isNumericType(info.type!) ? info.type : vectorType("uint", info.bitSize, info.components);
}

/** The IR's type of something that memory can hold. */
export function dataType(m: Module, info: TypeInfo): Type {
  if (info.type) return info.type;
  if (info.storage >= 0) m.unsupported("a logical pointer held in memory (VariablePointers)");
  m.expected(info.id, "a type of data");
}

/** Whether two types differ only in layout, names and what their device addresses point to. */
function alike(m: Module, a: TypeInfo, b: TypeInfo): boolean {
  if (a === b || m.twins?.get(a) === b) return true;
  if (a.op !== b.op || a.length !== b.length || a.storage !== b.storage) return false;
  if (a.storage === StorageClass.PhysicalStorageBuffer) return true;
  if (!a.parts.length) return a.type === b.type || JSON.stringify(a.type) === JSON.stringify(b.type);
  if (a.type?.kind === "array" && b.type?.kind === "array" && a.type.length !== b.type.length) return false;
  if (a.parts.length !== b.parts.length || !a.parts.every((part, i) => alike(m, part, b.parts[i]))) return false;
  m.twins ??= new Map();
  m.twins.set(a, b);
  return true;
}

export function checkAlike(m: Module, found: TypeInfo, wanted: TypeInfo): void {
  if (found !== wanted && !alike(m, found, wanted))
    m.fail(`the type %${found.id} stands where %${wanted.id} is needed`);
}

/** A type without the layout and the qualifiers that only buffers and interfaces may have. */
export function plainType(info: TypeInfo): Type {
  info.plain ??= stripped(info, info.type!);
  return info.plain;
}

function stripped({ parts }: TypeInfo, type: Type): Type {
  if (type.kind === "array") {
    const element = plainType(parts[0]);
    return element === type.element && !type.stride ? type : arrayType(element, type.length);
  }
  if (type.kind !== "struct") return type;
  const members = type.members.map((member, i): StructMember => {
    const { name, offset, qualifiers } = member;
    const plain = plainType(parts[i]);
    const precision = qualifiers?.precision;
    const isPlain = offset === undefined && Object.keys(qualifiers ?? {}).length === (precision ? 1 : 0);
    return isPlain && plain === member.type ? member : { name, type: plain, qualifiers: precision && { precision } };
  });
  return !type.block && members.every((member, i) => member === type.members[i])
    ? type
    : uncheckedStruct(type.name, members);
}

function setNumeric(info: TypeInfo, type: NumericType): void {
  info.type = type;
  info.components = type.components;
  info.bitSize = type.bitSize;
}

function readScalar(m: Module, info: TypeInfo, at: number): void {
  const bits = m.words[at + 2];
  const isFloat = info.op === Op.TypeFloat;
  if (bits !== 32 && bits !== 16 && bits !== 64 && (isFloat || bits !== 8))
    m.fail(`a width of ${bits >>> 0} is not valid`);
  if (isFloat && m.end(at) > at + 3) m.unsupported("a float with another encoding");
  setNumeric(info, scalarType(isFloat ? "float" : m.words[at + 3] ? "int" : "uint", bits));
}

function readVector(m: Module, info: TypeInfo, at: number): void {
  const element = m.type(m.words[at + 2]);
  const { type } = element;
  const length = m.words[at + 3];
  if (length < 2 || length > 4) m.fail(`the length must be 2 to 4, not ${length >>> 0}`);
  if (info.op === Op.TypeVector) {
    if (type?.kind !== "scalar") m.expected(element.id, "a scalar type");
    setNumeric(info, vectorType(type.base, type.bitSize, length));
  } else {
    if (type?.kind !== "vector" || type.base !== "float") m.expected(element.id, "a vector of floats");
    setNumeric(info, matrixType(length, type.length, type.bitSize));
  }
  info.parts = [element];
  info.length = length;
}

function readImage(m: Module, at: number): ImageType {
  const { words } = m;
  const element = m.type(words[at + 2]).type;
  const dim = IMAGE_DIMS[words[at + 3]];
  const shadow = IMAGE_DEPTHS[words[at + 4]];
  const multisampled = words[at + 6];
  const sampled = words[at + 7];
  const format = IMAGE_FORMATS[words[at + 8]];
  if (element?.kind !== "scalar" || element.base === "bool") m.expected(words[at + 2], "an integer or float type");
  if (!dim || shadow === undefined || !format) m.fail("the dimension, depth or format is not valid");
  if (sampled !== 1 && sampled !== 2) m.fail("an image must be either sampled or for storage");
  if (multisampled && words[at + 3] !== Dim.Dim2D && dim !== "Subpass") m.fail(`a ${dim} image cannot be multisampled`);
  const options = { arrayed: words[at + 5] !== 0, shadow, element, format };
  return imageType(sampled === 1 ? "texture" : "storage", multisampled ? (`${dim}-MSAA` as ImageDim) : dim, options);
}

/** An array's length or a workgroup's. */
export function readLength(m: Module, id: number): number | SpecConstant {
  const constant = m.constants[id];
  const { op } = m.typeOf(id);
  if (!constant || op !== Op.TypeInt) m.expected(id, "an integer constant");
  if (constant.kind === "spec" || constant.kind === "expression") return constant;
  const length = m.integer(id);
  return length >= 1 && length < 2 ** 32 ? length : m.fail(`${length} is not a valid length`);
}

function absorb(m: Module, info: TypeInfo, part: TypeInfo): void {
  info.depth = Math.max(info.depth, part.depth + 1);
  info.size += part.size;
  info.isOpaque ||= part.isOpaque;
  info.hasArray ||= part.hasArray;
  info.isUnsized ||= part.isUnsized;
  if (info.depth > limits.typeDepth) m.fail(`types are nested deeper than the limit of ${limits.typeDepth}`);
  if (info.size > MAX_NESTED_MEMBERS) m.unsupported(`a struct with over ${MAX_NESTED_MEMBERS} members in all`);
}

function readArray(m: Module, info: TypeInfo, at: number): void {
  const element = m.type(m.words[at + 2]);
  const length = info.op === Op.TypeArray ? readLength(m, m.words[at + 3]) : 0;
  if (element.op === Op.TypeRuntimeArray) m.fail("an array cannot hold run-time arrays");
  info.type = arrayType(dataType(m, element), length, m.decorations[info.id]?.stride);
  info.parts = [element];
  info.length = typeof length === "number" && length && length < COUNTLESS ? length | 0 : COUNTLESS;
  info.leaves = Math.min(info.length * element.leaves, COUNTLESS) | 0;
  info.hasArray = true;
  info.isUnsized = !length;
  absorb(m, info, element);
}

/** SPIR-V puts a matrix's layout on the member that holds it, and the IR on its type. */
function withMatrixLayout(type: Type, layout: Readonly<Decorated>): Type {
  if (type.kind === "matrix")
    return matrixType(type.length, type.element.length, type.bitSize, layout.stride, layout.rowMajor);
  return type.kind === "array" ? arrayType(withMatrixLayout(type.element, layout), type.length, type.stride) : type;
}

function memberQualifiers(fields: Decorated["fields"]): Partial<Qualifiers> | undefined {
  if (!fields) return undefined;
  const { binding: _binding, descriptorSet: _set, inputAttachmentIndex: _index, ...qualifiers } = fields;
  return qualifiers;
}

function readStruct(m: Module, info: TypeInfo, at: number): void {
  const count = m.end(at) - at - 2;
  const decorated = m.decorations[info.id] ?? UNDECORATED;
  if (count > MAX_MEMBERS) m.fail(`a struct has more than the limit of ${MAX_MEMBERS} members`);
  const parts: TypeInfo[] = [];
  const members: StructMember[] = [];
  let leaves = 0;
  for (let i = 0; i < count; i++) {
    const part = m.type(m.words[at + 2 + i]);
    const own = memberOf(decorated, i);
    const type = dataType(m, part);
    if (info.isUnsized) m.fail("only a struct's last member may be a run-time array");
    absorb(m, info, part);
    leaves += part.leaves;
    parts.push(part);
    members.push({
      name: own.nameAt ? m.string(own.nameAt, own.nameAt + 3) : "",
      type: own.stride || own.rowMajor ? withMatrixLayout(type, own) : type,
      offset: own.offset < 0 ? undefined : own.offset,
      qualifiers: memberQualifiers(own.fields),
    });
  }
  info.type = uncheckedStruct(m.name(info.id), members, decorated.block !== 0, decorated.fields?.annotations);
  info.parts = parts;
  info.length = count;
  info.leaves = Math.min(leaves || 1, COUNTLESS) | 0;
}

/** A device address. Its pointee comes later if it was declared forward. */
function setAddress(m: Module, info: TypeInfo): void {
  info.storage = StorageClass.PhysicalStorageBuffer;
  info.components = 1;
  info.bitSize = 64;
  info.type = pointerType(() => info.parts[0].type!, m.decorations[info.id]?.stride);
}

export function readForwardPointer(m: Module, at: number): void {
  const id = m.checkId(m.words[at + 1]);
  if (m.words[at + 2] !== StorageClass.PhysicalStorageBuffer) m.fail("only a device address can be declared forward");
  if (m.offsets[id]) m.fail(`%${id} is already defined`);
  if (m.types[id]) return;
  m.types[id] = new TypeInfo(id, Op.TypePointer);
  m.forwardPointers.push(at);
  setAddress(m, m.types[id]);
}

function readPointer(m: Module, info: TypeInfo, at: number): void {
  const storage = m.words[at + 2] >>> 0;
  const pointee = m.type(m.words[at + 3]);
  if (info.type && (storage !== info.storage || pointee.op !== Op.TypeStruct)) {
    m.fail("a pointer that is declared forward must be the address of a struct");
  }
  info.parts = [pointee];
  info.storage = storage;
  if (pointee.op === Op.TypePointer) absorb(m, info, pointee);
  if (storage !== StorageClass.PhysicalStorageBuffer) return;
  if (dataType(m, pointee) && pointee.isOpaque) m.fail("a device address cannot point to an image or a sampler");
  if (!info.type) setAddress(m, info);
}

export function readType(m: Module, op: Op, at: number): void {
  const { words } = m;
  const id = words[at + 1];
  const info = m.types[id] ?? new TypeInfo(id, op);
  if (info.op !== op) m.fail(`%${id} was declared forward as a pointer`);
  switch (op) {
    case Op.TypeBool:
      setNumeric(info, scalarType("bool"));
      break;
    case Op.TypeInt:
    case Op.TypeFloat:
      readScalar(m, info, at);
      break;
    case Op.TypeVector:
    case Op.TypeMatrix:
      readVector(m, info, at);
      break;
    case Op.TypeImage:
    case Op.TypeSampler:
      info.type = op === Op.TypeImage ? readImage(m, at) : samplerType();
      info.isOpaque = true;
      break;
    case Op.TypeSampledImage: {
      const { type } = m.type(words[at + 2]);
      if (type?.kind !== "image" || type.usage !== "texture") m.expected(words[at + 2], "a sampled image type");
      info.type = imageType("combined", type.dim, type);
      info.isOpaque = true;
      break;
    }
    case Op.TypeArray:
    case Op.TypeRuntimeArray:
      readArray(m, info, at);
      break;
    case Op.TypeStruct:
      readStruct(m, info, at);
      break;
    case Op.TypePointer:
      readPointer(m, info, at);
      break;
  }
  m.types[id] = info;
}
