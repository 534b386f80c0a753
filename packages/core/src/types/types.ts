import type { BaseType, BitSize } from "../alu/index.js";
import type { SpecConstant } from "../ir/constant.js";
import { requireSlot, textQualifiers } from "../ir/slot-names.js";
import type { Annotation, Qualifiers } from "../ir/variable.js";
import type { OpaqueType } from "./opaque.js";

/** What scalars, vectors and matrices share: they fit in one value. */
export interface NumericShape {
  readonly base: BaseType;
  /** 1 for booleans. */
  readonly bitSize: BitSize;
  /** For a matrix, columns times rows. */
  readonly components: number;
}

export interface ScalarType extends NumericShape {
  readonly kind: "scalar";
}

export interface VectorType extends NumericShape {
  readonly kind: "vector";
  readonly element: ScalarType;
  readonly length: number;
}

export interface MatrixType extends NumericShape {
  readonly kind: "matrix";
  /** A column. */
  readonly element: VectorType;
  /** The number of columns. */
  readonly length: number;
  /** Bytes from one column to the next, or from one row to the next if `rowMajor`; 0 with no explicit layout. */
  readonly stride: number;
  readonly rowMajor: boolean;
}

export interface ArrayType {
  readonly kind: "array";
  readonly element: Type;
  /** 0 for a run-time array. */
  readonly length: number | SpecConstant;
  /** Bytes from one element to the next; 0 with no explicit layout. */
  readonly stride: number;
}

export interface StructMember {
  readonly name: string;
  readonly type: Type;
  /** In bytes; absent with no explicit layout. */
  readonly offset?: number;
  /** Those that differ from the defaults. */
  readonly qualifiers?: Readonly<Partial<Qualifiers>>;
}

export interface StructType {
  readonly kind: "struct";
  readonly name: string;
  readonly members: readonly StructMember[];
  /** An interface block rather than a plain struct. */
  readonly block: boolean;
  readonly annotations: readonly Annotation[];
}

type Channels<Bits extends number> = `r${Bits}` | `r${Bits}g${Bits}` | `r${Bits}g${Bits}b${Bits}a${Bits}`;

/** Mesa's name of a storage image's format. The union is open: text may name any format. */
export type ImageFormat =
  | "none"
  | `${Channels<8 | 16>}_${"unorm" | "snorm"}`
  | `${Channels<8 | 16 | 32> | "r64"}_${"uint" | "sint"}`
  | `${Channels<16 | 32> | "r11g11b10"}_float`
  | `r10g10b10a2_${"unorm" | "uint"}`
  | "b8g8r8a8_unorm";

/** The dimension of an image, in Mesa's spelling. */
export type ImageDim =
  "1D" | "2D" | "3D" | "Cube" | "Rect" | "Buf" | "External" | "2D-MSAA" | "Subpass" | "Subpass-MSAA";

export interface ImageType {
  readonly kind: "image";
  /** GLSL's `image2D` (and input attachments), `texture2D` and `sampler2D`. */
  readonly usage: "storage" | "texture" | "combined";
  readonly dim: ImageDim;
  readonly arrayed: boolean;
  /** SPIR-V may leave it `"unknown"`. */
  readonly shadow: boolean | "unknown";
  /** The type of a texel's components. */
  readonly element: ScalarType;
  /** Mesa's name, such as `r32_uint`, or `none`. */
  readonly format: ImageFormat;
}

/** A sampler without a texture. */
export interface SamplerType {
  readonly kind: "sampler";
  /** It was declared to compare depths. SPIR-V does not say. */
  readonly shadow?: boolean;
}

/** A buffer device address: one 64-bit component. Only through a pointer may a type contain itself. */
export interface PointerType {
  readonly kind: "pointer";
  readonly pointee: Type;
  /** Bytes that indexing the pointer steps by; 0 when it cannot be indexed. */
  readonly stride: number;
}

export type NumericType = ScalarType | VectorType | MatrixType;

/** The type of a variable or a deref; values have none. Types are immutable, and compared with `typesEqual`. */
export type Type = NumericType | ArrayType | StructType | ImageType | SamplerType | PointerType | OpaqueType;

const NONE: readonly never[] = [];

/** One run-time shape for every kind, so that reading `kind` stays monomorphic. */
class TypeNode {
  base: BaseType | undefined = undefined;
  bitSize = 0;
  components = 0;
  rowMajor = false;
  name = "";
  members: readonly StructMember[] = NONE;
  block = false;
  annotations: readonly Annotation[] = NONE;

  constructor(
    readonly kind: Type["kind"],
    readonly element?: Type,
    readonly length: number | SpecConstant = 0,
    readonly stride = 0,
  ) {}
}

function numeric(node: TypeNode, base: BaseType, bitSize: BitSize, components: number): NumericType {
  node.base = base;
  // These become the widths of instructions, which must stay small integers to V8.
  node.bitSize = bitSize | 0;
  node.components = components | 0;
  return node as NumericType;
}

const vectors = new Map<number, NumericType>();

/** A vector type, or a scalar type when `components` is 1. Equal ones are the same object. */
export function vectorType(base: BaseType, bitSize: BitSize, components: number): ScalarType | VectorType {
  const key = (base.charCodeAt(0) << 12) | (bitSize << 5) | components;
  let type = vectors.get(key);
  if (!type) {
    const node =
      components > 1 ? new TypeNode("vector", scalarType(base, bitSize), components) : new TypeNode("scalar");
    type = numeric(node, base, bitSize, components);
    vectors.set(key, type);
  }
  return type as ScalarType | VectorType;
}

/** A scalar type. Equal ones are the same object. */
export function scalarType(base: BaseType, bitSize: BitSize = base === "bool" ? 1 : 32): ScalarType {
  return vectorType(base, bitSize, 1) as ScalarType;
}

export function matrixType(
  columns: number,
  rows: number,
  bitSize: BitSize = 32,
  stride = 0,
  rowMajor = false,
): MatrixType {
  const node = new TypeNode("matrix", vectorType("float", bitSize, rows), columns, stride);
  node.rowMajor = rowMajor;
  return numeric(node, "float", bitSize, columns * rows) as MatrixType;
}

/** An array type; a `length` of 0 makes a run-time array. */
export function arrayType(element: Type, length: number | SpecConstant, stride = 0): ArrayType {
  return new TypeNode("array", element, length, stride) as ArrayType;
}

export function structType(
  name: string,
  members: readonly StructMember[],
  block = false,
  annotations: readonly Annotation[] = NONE,
): StructType {
  for (const { qualifiers } of members)
    if (qualifiers && !textQualifiers.has(qualifiers)) requireSlot(qualifiers.location);
  return uncheckedStruct(name, members, block, annotations);
}

/** `structType` for typed code. It does not check how locations are spelt, which keeps the list of slots out of a bundle. */
export function uncheckedStruct(
  name: string,
  members: readonly StructMember[],
  block = false,
  annotations: readonly Annotation[] = NONE,
): StructType {
  const node = new TypeNode("struct");
  node.name = name;
  node.members = members;
  node.block = block;
  node.annotations = annotations;
  return node as StructType;
}

/** An image type; by default not arrayed, not shadow, of 32-bit floats and with no format. */
export function imageType(
  usage: ImageType["usage"],
  dim: ImageDim,
  options: Partial<Pick<ImageType, "arrayed" | "shadow" | "element" | "format">> = {},
): ImageType {
  const { arrayed = false, shadow = false, element = scalarType("float"), format = "none" } = options;
  return { kind: "image", usage, dim, arrayed, shadow, element, format };
}

export function samplerType(shadow = false): SamplerType {
  return shadow ? { kind: "sampler", shadow } : (new TypeNode("sampler") as SamplerType);
}

/** A pointer type. For a type that contains itself, give a function, which is called whenever the pointee is read. */
export function pointerType(pointee: Type | (() => Type), stride = 0): PointerType {
  return {
    kind: "pointer",
    stride,
    get pointee(): Type {
      return typeof pointee === "function" ? pointee() : pointee;
    },
  };
}
