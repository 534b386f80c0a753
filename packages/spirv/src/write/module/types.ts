import {
  type ArrayType,
  type BaseType,
  type BitSize,
  dimInfo,
  type ImageType,
  limits,
  type StructType,
  type Type,
  typesEqual,
  withLayout,
} from "@nir/core";
import { Capability, Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { imageFormatNeeds, storageClassNeeds } from "../../grammar/needs.js";
import { declaredFormat, IMAGE_DEPTHS, IMAGE_DIMS, IMAGE_FORMATS } from "../../mapping/images.js";
import { unsupported } from "../code.js";
import type { Module } from "./module.js";
import { decorateMember } from "./qualifiers.js";
import { specConstant } from "./spec-constants.js";

/** Bits of `SpvType.holds`. The first three can be stored by a device that cannot compute with them. */
export const FLOAT16 = 1;
export const INT16 = 2;
export const INT8 = 4;
export const SMALL = 7;
export const BOOLEAN = 8;

const NONE: readonly SpvType[] = [];

/** A declared type. Equal ones are the same object. */
export class SpvType {
  /** Of a scalar, a vector or a matrix. A pointer counts as one `uint` of 64 bits. */
  base: BaseType = "uint";
  bitSize: BitSize = 64;
  components = 1;
  /** Components, columns or elements; 0 when the shader does not fix it. */
  length = 0;
  members = NONE;
  /** Of a pointer. */
  storage: StorageClass = StorageClass.Function;
  stride = 0;
  /** It is an untyped pointer, and `element` is only what it is being used to reach. */
  isUntyped = false;
  /** Of an opaque type that is a logical pointer as a value: that pointer, which has the same id. */
  pointer: SpvType | undefined = undefined;
  /** The bytes in its widest scalar. */
  alignment = 8;
  /** The kinds of scalar in it that need care. */
  holds = 0;
  /** What a struct or an image was made from. */
  source: StructType | ImageType | undefined = undefined;
  /** A struct's `Block` or `BufferBlock`, or 0. */
  decoration = 0;
  /** False for a struct that so far has only an id. */
  declared = true;
  /** The pointers to this type are a list. */
  firstPointer: SpvType | undefined = undefined;
  nextPointer: SpvType | undefined = undefined;

  constructor(
    readonly kind: Type["kind"] | "combined" | "void",
    readonly id: number,
    /** A component, a column, an element, a pointee, a texel's component, or a combined sampler's image. */
    readonly element?: SpvType,
  ) {}
}

/** The type of a member, an element, a column or a component. */
export function partOf(type: SpvType, index: number): SpvType {
  return type.element ?? type.members[index];
}

/** Scalars and vectors are found by kind, size and length; matrices come after them. */
const NUMERIC_KEYS = 160;

const ARITHMETIC = [Capability.Float16, Capability.Int16, Capability.Int8];

/** The module's types. */
export class Types {
  private readonly numerics: (SpvType | undefined)[] = new Array(NUMERIC_KEYS + 27);
  /** By the IR's type, and those that are shared also by id. */
  private readonly known = new Map<Type | number, SpvType>();
  private structs: Map<string, SpvType[]> | undefined = undefined;
  /** Structs that have been pointed to but not declared. */
  private readonly waiting: SpvType[] = [];
  private depth = 0;
  private smallDeclared = 0;
  private smallStored = 0;

  constructor(private readonly module: Module) {}

  /** Closes the open instruction, which declares a type. */
  private share(kind: SpvType["kind"], element?: SpvType, scope = 0): SpvType {
    const { code, globals } = this.module;
    const id = code.share(globals, scope);
    if (!code.fresh) return this.known.get(id)!;
    const type = new SpvType(kind, id, element);
    this.known.set(id, type);
    return type;
  }

  void(): SpvType {
    this.module.code.declare(Op.TypeVoid);
    return this.share("void");
  }

  /** A scalar, or a vector of up to four components. */
  numeric(base: BaseType, bitSize: BitSize, components: number): SpvType {
    if (components > 4) throw unsupported(`a vector has at most 4 components, not ${components}`);
    const kind = bitSize === 1 ? 0 : base === "float" ? 1 : base === "int" ? 2 : 3;
    const key = (kind * 8 + 31 - Math.clz32(bitSize)) * 5 + components;
    return this.numerics[key] ?? this.declareNumeric(key, base, bitSize, components);
  }

  private declareNumeric(key: number, base: BaseType, bitSize: BitSize, components: number): SpvType {
    const type =
      components > 1 ? this.repeat("vector", this.numeric(base, bitSize, 1), components) : this.scalar(base, bitSize);
    this.numerics[key] = type;
    return type;
  }

  uint(components = 1): SpvType {
    return this.numeric("uint", 32, components);
  }

  private scalar(given: BaseType, bitSize: BitSize): SpvType {
    const { code, features, globals } = this.module;
    const base = bitSize === 1 ? "bool" : given === "bool" ? "uint" : given;
    if (base === "float" && bitSize === 8) throw unsupported("a float has at least 16 bits");
    const type = new SpvType("scalar", code.id());
    if (base === "bool") code.emit(globals, Op.TypeBool, type.id);
    else if (base === "float") code.emit(globals, Op.TypeFloat, type.id, bitSize);
    else code.emit(globals, Op.TypeInt, type.id, bitSize, base === "int" ? 1 : 0);
    type.base = base;
    type.bitSize = bitSize;
    type.alignment = bitSize >> 3;
    type.holds = bitSize === 1 ? BOOLEAN : bitSize === 8 ? INT8 : bitSize > 16 ? 0 : base === "float" ? FLOAT16 : INT16;
    this.smallDeclared |= type.holds;
    if (bitSize === 64) features.require(base === "float" ? Capability.Float64 : Capability.Int64);
    return type;
  }

  /** Declares a vector or a matrix. */
  private repeat(kind: "vector" | "matrix", element: SpvType, length: number): SpvType {
    const { code, globals } = this.module;
    const type = new SpvType(kind, code.id(), element);
    code.emit(globals, kind === "vector" ? Op.TypeVector : Op.TypeMatrix, type.id, element.id, length);
    type.base = element.base;
    type.bitSize = element.bitSize;
    type.holds = element.holds;
    type.alignment = element.alignment;
    // One number that the engine holds as a double would change the shape of every type, and undo its compiled code.
    type.components = (element.components * length) | 0;
    type.length = length | 0;
    return type;
  }

  matrix(columns: number, rows: number, bitSize: BitSize): SpvType {
    const column = this.numeric("float", bitSize, rows);
    const key = NUMERIC_KEYS + (bitSize >> 5) * 9 + (columns - 2) * 3 + rows - 2;
    this.numerics[key] ??= this.repeat("matrix", column, columns);
    return this.numerics[key];
  }

  /** The struct that an instruction with two results gives. */
  pair(first: SpvType, second: SpvType): SpvType {
    this.module.code.declare(Op.TypeStruct).word(first.id).word(second.id);
    const type = this.share("struct");
    type.members = [first, second];
    type.holds = first.holds | second.holds;
    return type;
  }

  /** Declares an IR type. `block` decorates the struct that it is, or is an array of. */
  of(type: Type, block = 0): SpvType {
    if (type.kind === "scalar" || type.kind === "vector") return this.numeric(type.base, type.bitSize, type.components);
    let made = block ? undefined : this.known.get(type);
    if (made) return made;
    if (++this.depth > 2 * limits.typeDepth) throw unsupported("a type contains itself other than through a struct");
    made = this.make(type, block);
    if (!block) this.known.set(type, made);
    while (this.depth === 1 && this.waiting.length) this.declareStruct(this.waiting.pop()!);
    this.depth--;
    return made;
  }

  private make(type: Exclude<Type, { kind: "scalar" | "vector" }>, block: number): SpvType {
    switch (type.kind) {
      case "matrix":
        return this.matrix(type.length, type.element.length, type.bitSize);
      case "array":
        return this.array(type, block);
      case "struct":
        return this.declareStruct(this.findStruct(type, block));
      case "image":
        return this.image(type);
      case "sampler":
        this.module.code.declare(Op.TypeSampler);
        return this.share("sampler");
      case "opaque":
        return this.module.forms.type(type);
      default: {
        const pointee = withLayout(type.pointee, "global");
        const target = pointee.kind === "struct" ? this.findStruct(pointee, 0) : this.of(pointee);
        return this.pointer(target, StorageClass.PhysicalStorageBuffer, type.stride);
      }
    }
  }

  private array({ element, length, stride }: ArrayType, block: number): SpvType {
    const { module } = this;
    const inner = this.of(element, block);
    module.code.declare(length ? Op.TypeArray : Op.TypeRuntimeArray).word(inner.id);
    if (typeof length !== "number") module.code.word(specConstant(module, length).id);
    else if (length) module.code.word(module.constants.uint(length).id);
    const type = this.share("array", inner, stride);
    if (stride && module.code.fresh) module.decorate(type.id, -1, Decoration.ArrayStride, stride);
    type.length = typeof length === "number" && length < 2 ** 31 ? length | 0 : 0;
    type.holds = inner.holds;
    type.alignment = inner.alignment;
    return type;
  }

  private findStruct(source: StructType, block: number): SpvType {
    const decoration = block || (source.block ? Decoration.Block : 0);
    this.structs ??= new Map();
    const namesakes = this.structs.get(source.name) ?? [];
    for (let i = 0; i < namesakes.length; i++) {
      const other = namesakes[i];
      if (other.decoration === decoration && typesEqual(other.source!, source)) return other;
    }
    const type = new SpvType("struct", this.module.code.id());
    type.source = source;
    type.decoration = decoration;
    type.declared = false;
    namesakes.push(type);
    this.structs.set(source.name, namesakes);
    return type;
  }

  private declareStruct(type: SpvType): SpvType {
    if (type.declared) return type;
    const { module } = this;
    const { code, globals } = module;
    const source = type.source as StructType;
    const members: SpvType[] = [];
    for (let i = 0; i < source.members.length; i++) members.push(this.of(source.members[i].type));
    type.members = members;
    if (module.features.keepsDeclared) {
      module.declareOperands(source.annotations);
      for (const { qualifiers } of source.members) module.declareOperands(qualifiers?.annotations);
    }
    code.declare(Op.TypeStruct);
    type.alignment = 1;
    for (let i = 0; i < members.length; i++) {
      const { id, holds, alignment } = members[i];
      code.word(id);
      type.holds |= holds;
      if (alignment > type.alignment) type.alignment = alignment;
    }
    code.define(globals, type.id);
    type.declared = true;
    module.name(type.id, -1, source.name);
    if (type.decoration) module.decorate(type.id, -1, type.decoration);
    if (source.annotations.length) module.annotate(type.id, -1, source.annotations);
    for (let i = 0; i < source.members.length; i++) decorateMember(module, type.id, i, source.members[i]);
    for (let pointer = type.firstPointer; pointer; pointer = pointer.nextPointer) this.declarePointer(pointer);
    return type;
  }

  pointer(pointee: SpvType, storage: StorageClass, stride = 0): SpvType {
    for (let known = pointee.firstPointer; known; known = known.nextPointer) {
      if (known.storage === storage && known.stride === (stride | 0)) return known;
    }
    const { code, globals, features } = this.module;
    const type = new SpvType("pointer", code.id(), pointee);
    type.storage = storage;
    type.stride = stride | 0;
    type.nextPointer = pointee.firstPointer;
    pointee.firstPointer = type;
    const needs = storageClassNeeds(storage);
    if (needs) features.use(needs);
    if (stride) this.module.decorate(type.id, -1, Decoration.ArrayStride, stride);
    if (pointee.declared) this.declarePointer(type);
    else {
      code.emit(globals, Op.TypeForwardPointer, type.id, storage);
      this.waiting.push(pointee);
    }
    return type;
  }

  private declarePointer({ id, storage, element }: SpvType): void {
    const { code, globals } = this.module;
    code.emit(globals, Op.TypePointer, id, storage, element!.id);
    if (storage === StorageClass.PhysicalStorageBuffer) this.requireStorage(element!, storage);
  }

  private image(source: ImageType): SpvType {
    const { code, features } = this.module;
    const { usage, arrayed } = source;
    const { multisampled, single: name } = dimInfo(source.dim);
    const dim = IMAGE_DIMS.indexOf(name === "External" ? "2D" : name);
    const format = IMAGE_FORMATS.indexOf(declaredFormat(source.format));
    if (dim < 0) throw unsupported(`no image has the dimension ${name}`);
    if (format < 0) throw unsupported(`no image has the format ${JSON.stringify(source.format)}`);
    const isStorage = usage === "storage" || name === "Subpass";
    if (name === "Subpass") features.require(Capability.InputAttachment);
    else if (name === "1D") features.require(isStorage ? Capability.Image1D : Capability.Sampled1D);
    else if (name === "Buf") features.require(isStorage ? Capability.ImageBuffer : Capability.SampledBuffer);
    else if (name === "Rect") features.require(isStorage ? Capability.ImageRect : Capability.SampledRect);
    else if (name === "Cube" && arrayed) {
      features.requireAsSource(isStorage ? Capability.ImageCubeArray : Capability.SampledCubeArray);
    } else if (multisampled && isStorage) {
      features.require(Capability.StorageImageMultisample);
      if (arrayed) features.require(Capability.ImageMSArray);
    }
    features.use(imageFormatNeeds(format));
    const element = this.of(source.element);
    if (element.bitSize === 64) features.require(Capability.Int64ImageEXT);
    code.declare(Op.TypeImage, element.id, dim).word(IMAGE_DEPTHS.indexOf(source.shadow));
    code.all([Number(arrayed), Number(multisampled), isStorage ? 2 : 1, format]);
    const image = this.share("image", element);
    image.source = source;
    // SPIR-V 1.6 dropped the sampler of a texel buffer, which never had a use.
    const isCombined = usage === "combined" && !isStorage && (name !== "Buf" || features.version < 6);
    return isCombined ? this.combined(image) : image;
  }

  combined(image: SpvType): SpvType {
    this.module.code.declare(Op.TypeSampledImage, image.id);
    return this.share("combined", image);
  }

  /** Requires the capabilities to do more than load, store and convert the scalars in `holds`. */
  requireArithmetic(holds: number): void {
    for (let i = 0; i < ARITHMETIC.length; i++) if (holds & (1 << i)) this.module.features.require(ARITHMETIC[i]);
  }

  /** Whether the source, and so perhaps the device, could only load, store and convert this scalar or vector. */
  isStorageOnly(base: BaseType, bitSize: BitSize): boolean {
    if (bitSize !== 16 && bitSize !== 8) return false;
    const { features } = this.module;
    const capability = ARITHMETIC[bitSize === 8 ? 2 : base === "float" ? 0 : 1];
    return features.hasSource && !features.declares(capability);
  }

  /** Requires what it takes to keep a type in a class of memory. */
  requireStorage({ holds }: SpvType, storage: StorageClass): void {
    if (!(holds & SMALL)) return;
    const { features } = this.module;
    const has16 = holds & (FLOAT16 | INT16);
    // The source's capabilities cover its own memory, of whatever class.
    const isOwn = storage === StorageClass.Function || storage === StorageClass.Private;
    if (features.keepsDeclared && features.hasSource && !isOwn) return;
    if (storage === StorageClass.Input || storage === StorageClass.Output) {
      if (holds & INT8) throw unsupported("an input or output has at least 16 bits");
      features.require(Capability.StorageInputOutput16);
    } else if (storage === StorageClass.Uniform) {
      if (has16) features.require(Capability.UniformAndStorageBuffer16BitAccess);
      if (holds & INT8) features.require(Capability.UniformAndStorageBuffer8BitAccess);
    } else if (storage === StorageClass.PushConstant) {
      if (has16) features.require(Capability.StoragePushConstant16);
      if (holds & INT8) features.require(Capability.StoragePushConstant8);
    } else if (storage === StorageClass.StorageBuffer || storage === StorageClass.PhysicalStorageBuffer) {
      if (has16)
        features.requireOneOf(Capability.StorageBuffer16BitAccess, Capability.UniformAndStorageBuffer16BitAccess);
      if (holds & INT8)
        features.requireOneOf(Capability.StorageBuffer8BitAccess, Capability.UniformAndStorageBuffer8BitAccess);
    } else this.requireArithmetic(holds);
    this.smallStored |= has16 ? holds | FLOAT16 | INT16 : holds;
  }

  /** A small type that no storage capability covers needs the full one merely to be declared. */
  requireDeclared(): void {
    if (this.smallDeclared & SMALL) this.requireArithmetic(this.smallDeclared & ~this.smallStored);
  }
}
