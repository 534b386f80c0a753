// The types and constants that the common reader lacks.
import {
  limits,
  NirError,
  pointerType,
  type ScalarType,
  type SpecValue,
  scalarType,
  TOKEN,
  vectorType,
} from "@nir/core";
import { Capability, Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { capabilityName } from "../../grammar/naming.js";
import { readConstant } from "../module/constants.js";
import type { Module } from "../module/module.js";
import { numericType, readType, TypeInfo } from "../module/types.js";
import type { Forms } from "./forms.js";
import type { Decoded } from "./operands.js";

/** What an integer whose value only the device knows is taken to be, where a number is needed. It may be a length. */
const STAND_IN = 4;

export function isToken(info: TypeInfo): boolean {
  return info.type?.kind === "opaque";
}

export function isUntyped({ op }: TypeInfo): boolean {
  return op === Op.TypeUntypedPointerKHR;
}

export class Declarations {
  /** What an untyped pointer is said to point to. */
  readonly anything = new TypeInfo(0, Op.TypeInt);
  /** The structs and arrays that have a token in them. */
  readonly holders = new Set<TypeInfo>();
  /** The constant structs and arrays whose parts are not known. */
  readonly unreadable = new Set<number>();
  /** Some pointer type has no pointee. */
  hasUntyped = false;

  constructor(
    private readonly m: Module,
    private readonly forms: Forms,
  ) {
    this.anything.type = scalarType("uint");
    this.anything.components = 1;
  }

  private declares(capability: string): boolean {
    return this.m.capabilities.some((it) => capabilityName(it) === capability);
  }

  private makeToken(info: TypeInfo): void {
    info.type = this.forms.form(info.id);
    info.components = TOKEN.numComponents;
    info.bitSize = TOKEN.bitSize;
  }

  private isOpaque({ at, syntax, isCommon, ids, result }: Decoded): boolean {
    const { m } = this;
    const { words } = m;
    const hasTokenPart = (): boolean => isToken(m.type(ids[0]));
    const hasLongVectors = (): boolean => this.declares("LongVectorEXT") || this.declares("Vector16");
    switch (syntax.value) {
      case Op.TypeFloat:
        return m.end(at) > at + 3;
      case Op.TypeInt:
        return words[at + 2] > 0 && words[at + 2] < 8;
      case Op.TypeVector:
        return hasTokenPart() || (hasLongVectors() && (words[at + 3] < 2 || words[at + 3] > 4));
      case Op.TypeMatrix:
      case Op.TypeSampledImage:
        return hasTokenPart();
      case Op.TypeImage:
        return hasTokenPart() || !isCommon || this.declares("BindlessTextureNV");
      case Op.TypeSampler:
        // With this, images and samplers are data.
        return this.declares("BindlessTextureNV");
      case Op.TypeArray:
      case Op.TypeRuntimeArray:
        return this.forms.findDecoration(result, (decoration) => decoration !== Decoration.ArrayStride) !== undefined;
      default:
        return !syntax.isCommon;
    }
  }

  /** Whether a logical pointer may be a value: chosen, compared, stored or returned. */
  private isVariable(storage: StorageClass): boolean {
    const { capabilities } = this.m;
    const isAny = capabilities.includes(Capability.VariablePointers);
    if (storage === StorageClass.Workgroup) return isAny;
    return (
      storage === StorageClass.StorageBuffer &&
      (isAny || capabilities.includes(Capability.VariablePointersStorageBuffer))
    );
  }

  private readUntyped(info: TypeInfo, storage: StorageClass): void {
    this.hasUntyped = true;
    info.storage = storage;
    info.parts = [this.anything];
    if (storage !== StorageClass.PhysicalStorageBuffer) this.makeToken(info);
    else {
      info.type = pointerType(this.anything.type!, this.m.decorations[info.id]?.stride);
      info.components = 1;
      info.bitSize = 64;
    }
  }

  readType(decoded: Decoded): void {
    const { m } = this;
    const { at, result: id, ids } = decoded;
    const op: Op = decoded.syntax.value;
    if (op !== Op.TypeUntypedPointerKHR && !this.isOpaque(decoded)) {
      if (op === Op.TypeStruct) this.forms.annotate(id);
      readType(m, op, at);
      const info = m.type(id);
      if (op === Op.TypePointer && this.isVariable(info.storage)) this.makeToken(info);
      if (op !== Op.TypePointer && info.parts.some((part) => isToken(part) || this.holders.has(part)))
        this.holders.add(info);
      return;
    }
    if (m.types[id]) m.fail(`%${id} was declared forward as a pointer`);
    const info = new TypeInfo(id, op);
    if (op === Op.TypeUntypedPointerKHR) this.readUntyped(info, m.words[at + 2]);
    else {
      this.makeToken(info);
      const element = m.types[ids[0]];
      if (element?.type) {
        info.parts = [element];
        // An access chain may select an element, and no other instruction of the common reader may.
        info.length = -1;
      }
    }
    info.depth = 1 + Math.max(0, ...ids.map((part) => m.types[part]?.depth ?? 0));
    if (info.depth > limits.typeDepth) m.fail(`types are nested deeper than the limit of ${limits.typeDepth}`);
    m.types[id] = info;
  }

  /** Reads a constant if the IR can know its value, and tells whether it could. */
  private readKnown({ at, syntax, isCommon, ids }: Decoded, info: TypeInfo): boolean {
    const { m } = this;
    const op: Op = syntax.value;
    if (!isCommon || ids.some((id) => this.unreadable.has(id))) return false;
    if (op !== Op.ConstantNull && isToken(info)) return false;
    if (op === Op.SpecConstantOp && ids.some((id) => isToken(m.typeOf(id)) || this.holders.has(m.typeOf(id))))
      return false;
    try {
      readConstant(m, op, at);
      return true;
    } catch (error) {
      if (op === Op.SpecConstantOp && error instanceof NirError && error.kind === "unsupported") return false;
      throw error;
    }
  }

  readConstant(decoded: Decoded): void {
    const { m } = this;
    const id = decoded.result;
    const info = m.typeOf(id);
    if (this.readKnown(decoded, info)) return;
    const type = info.components ? numericType(m, info) : vectorType("uint", TOKEN.bitSize, TOKEN.numComponents);
    const number = info.op === Op.TypeInt ? STAND_IN : 0;
    const value = type.bitSize === 64 ? BigInt(number) : number;
    const form = this.forms.form(id);
    const constant: SpecValue = {
      kind: "spec",
      name: m.name(id),
      type: type as ScalarType,
      id: undefined,
      value,
      form,
    };
    m.specConstants.push(constant);
    if (info.components) m.constants[id] = constant;
    else this.unreadable.add(id);
  }
}
