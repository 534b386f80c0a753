import type { BaseType, BitSize, ImageDim } from "@nir/core";
import type { Expression, Variable } from "../check/tree.js";
import { EXPLICIT_TYPES, IMAGES, MODERN, type Needs, VULKAN } from "./dialect.js";
import type { Packing, Placement } from "./layout.js";

/** `error` is the type of what has been reported already, and never reaches a checked tree. */
export type TypeKind =
  "scalar" | "vector" | "matrix" | "array" | "struct" | "reference" | "opaque" | "void" | "string" | "error";

/** What a type is or holds at any depth, as bits, so that no rule has to walk a type. */
export const Holds = {
  opaque: 1,
  bool: 2,
  integer: 4,
  bits64: 8,
  array: 16,
  struct: 32,
  float16: 64,
  int16: 128,
  int8: 256,
} as const;

export interface Opaque {
  /** `sampler2D`, `texture2D`, `image2D` or `subpassInput`, and `sampler`. */
  readonly usage: "combined" | "texture" | "storage" | "sampler";
  readonly dim: ImageDim;
  readonly arrayed: boolean;
  readonly shadow: boolean;
}

/** One shape for all kinds. Every type but an array is one object, so `===` compares them; `sameType` compares all. */
export class Type {
  /** Of a scalar, vector or matrix. */
  base: BaseType | undefined = undefined;
  /** 1 for booleans. */
  bitSize: BitSize = 32;
  /** A vector's scalar, a matrix's column, an array's element, a reference's block, a texel's scalar; else itself. */
  element: Type = this;
  /** The scalar of a vector or a matrix; else itself. */
  scalar: Type = this;
  /** Components of a vector, columns of a matrix or elements of an array; 0 for a run-time array, 1 for a scalar. */
  length = 1;
  /** An array's length as a specialisation expression. `length` is then its default. */
  specLength: Expression | undefined = undefined;
  /** Scalars in all. */
  components = 1;
  members: readonly Variable[] = NO_MEMBERS;
  /** An interface block, rather than a plain struct. */
  isBlock = false;
  /** Of a block in memory. */
  packing: Packing | undefined = undefined;
  /** Of a reference: its `buffer_reference_align`. */
  alignment = 16;
  opaque: Opaque | undefined = undefined;
  holds = 0;
  depth = 0;
  /** Of an array: the length that constant indices call for, or `Infinity` if it stays without a size. */
  neededLength = 1;
  memberIndices: Map<string, number> | undefined = undefined;
  placements: Map<string, Placement> | undefined = undefined;

  constructor(
    readonly kind: TypeKind,
    /** Empty for an array; `typeName` spells every type. */
    readonly name: string,
  ) {}
}

const NO_MEMBERS: readonly Variable[] = [];

export const VOID: Type = /* @__PURE__ */ new Type("void", "void");
export const STRING: Type = /* @__PURE__ */ new Type("string", "string");
export const ERROR: Type = /* @__PURE__ */ new Type("error", "?");

function scalarType(name: string, base: BaseType, bitSize: BitSize, holds: number): Type {
  const type = new Type("scalar", name);
  type.base = base;
  type.bitSize = bitSize;
  type.holds = holds | (bitSize === 64 ? Holds.bits64 : 0);
  return type;
}

export const BOOL: Type = /* @__PURE__ */ scalarType("bool", "bool", 1, 2);
export const INT: Type = /* @__PURE__ */ scalarType("int", "int", 32, 4);
export const UINT: Type = /* @__PURE__ */ scalarType("uint", "uint", 32, 4);
export const FLOAT: Type = /* @__PURE__ */ scalarType("float", "float", 32, 0);

/** A built-in type under one of its names, with where that name exists. */
export interface NamedType {
  readonly type: Type;
  readonly needs: Needs;
}

const named = /* @__PURE__ */ new Map<string, NamedType>();
/** For each scalar, its vectors and matrices at `4 * (columns - 1) + rows`. */
const shapes = /* @__PURE__ */ new Map<Type, Type[]>();

function composite(kind: TypeKind, name: string, element: Type, length: number): Type {
  const type = new Type(kind, name);
  type.base = element.base;
  type.bitSize = element.bitSize;
  type.element = element;
  type.scalar = element.scalar;
  type.length = length;
  type.components = length * element.components;
  type.holds = element.holds;
  return type;
}

/** Names a scalar and its vectors and matrices. The first name that a type is given is its own. */
function declareFamily(scalar: Type, name: string, prefix: string, needs: Needs): void {
  const family = shapes.get(scalar) ?? [scalar, scalar];
  shapes.set(scalar, family);
  named.set(name, { type: scalar, needs });
  for (let rows = 2; rows <= 4; rows++) {
    family[rows] ??= composite("vector", `${prefix}vec${rows}`, scalar, rows);
    named.set(`${prefix}vec${rows}`, { type: family[rows], needs });
    for (let columns = 2; columns <= 4 && scalar.base === "float"; columns++) {
      const short = `${prefix}mat${columns}`;
      const long = `${short}x${rows}`;
      const index = 4 * (columns - 1) + rows;
      family[index] ??= composite("matrix", rows === columns ? short : long, family[rows], columns);
      named.set(long, { type: family[index], needs: needs || MODERN });
      if (rows === columns) named.set(short, { type: family[index], needs });
    }
  }
}

function declareNumericTypes(): void {
  const double = scalarType("double", "float", 64, 0);
  named.set("void", { type: VOID, needs: "" });
  declareFamily(BOOL, "bool", "b", "");
  declareFamily(INT, "int", "i", "");
  declareFamily(UINT, "uint", "u", MODERN);
  declareFamily(FLOAT, "float", "", "");
  declareFamily(double, "double", "d", "400 ARB_gpu_shader_fp64");
  for (const plain of [INT, UINT, FLOAT]) {
    const base = plain.base!;
    const isFloat = plain === FLOAT;
    for (const bits of [8, 16, 32, 64] as const) {
      if (isFloat && bits === 8) continue;
      const name = `${base}${bits}_t`;
      const small = bits > 16 ? 0 : isFloat ? Holds.float16 : bits === 16 ? Holds.int16 : Holds.int8;
      const known = bits === 32 ? plain : isFloat && bits === 64 ? double : undefined;
      const other = small ? `EXT_shader_${bits}bit_storage` : known ? "" : "ARB_gpu_shader_int64";
      const needs = `${EXPLICIT_TYPES}_${isFloat ? "float" : "int"}${bits} ${other}`;
      declareFamily(known ?? scalarType(name, base, bits, plain.holds | small), name, base[0] + bits, needs);
    }
  }
}

const OPAQUE_NAME =
  /^([iu]?)(?:(sampler|texture|image)(1D|2DMS|2DRect|2D|3D|Cube|Buffer)(Array)?(Shadow)?|subpassInput(MS)?)$|^sampler(Shadow)?$/;

function opaqueNeeds({ usage, dim, arrayed }: Opaque, name: string): Needs {
  if (/^sampler(2D|Cube)$/.test(name)) return "";
  const desktop = usage === "storage" && !dim.startsWith("Sub") ? "420 ARB_shader_image_load_store" : "330";
  if (dim === "1D" || dim === "Rect" || (dim === "2D-MSAA" && usage === "storage")) return desktop;
  if (dim === "Buf") return `es320 ${desktop} EXT_texture_buffer OES_texture_buffer`;
  if (dim === "Cube" && arrayed)
    return "es320 400 ARB_texture_cube_map_array EXT_texture_cube_map_array OES_texture_cube_map_array";
  if (dim === "2D-MSAA" && arrayed) return "es320 330 OES_texture_storage_multisample_2d_array";
  return desktop !== "330" ? IMAGES : usage === "combined" && dim !== "2D-MSAA" ? MODERN : VULKAN;
}

/** There are over a hundred opaque types, so each is made when its name is first seen. */
function declareOpaqueType(name: string): NamedType | undefined {
  const parts = OPAQUE_NAME.exec(name);
  if (!parts) return undefined;
  const [, sign, noun, shape, array, shadow, multisampled, comparing] = parts;
  if (array && /Rect|3D|Buffer/.test(shape)) return undefined;
  if (shadow && (sign || noun !== "sampler" || /MS|3D|Buffer/.test(shape))) return undefined;
  const isSampler = !noun && name.startsWith("sampler");
  const dims: Record<string, ImageDim> = { "2DMS": "2D-MSAA", "2DRect": "Rect", Buffer: "Buf" };
  const type = new Type("opaque", name);
  type.element = sign === "i" ? INT : sign === "u" ? UINT : FLOAT;
  type.holds = Holds.opaque;
  type.opaque = {
    usage: isSampler ? "sampler" : noun === "sampler" ? "combined" : noun === "texture" ? noun : "storage",
    dim: noun ? (dims[shape] ?? shape) : isSampler ? "2D" : multisampled ? "Subpass-MSAA" : "Subpass",
    arrayed: Boolean(array),
    shadow: Boolean(shadow ?? comparing),
  };
  const entry = { type, needs: opaqueNeeds(type.opaque, name) };
  named.set(name, entry);
  return entry;
}

export function findType(name: string): NamedType | undefined {
  if (named.size === 0) declareNumericTypes();
  return named.get(name) ?? declareOpaqueType(name);
}

/** A built-in type that is known to exist. */
export function typeNamed(name: string): Type {
  return findType(name)!.type;
}

export function builtinTypeNames(): Iterable<string> {
  return named.keys();
}

/** The scalar itself, a vector of it, or with `columns` a matrix. */
export function shaped(scalar: Type, rows: number, columns = 1): Type {
  if (named.size === 0) declareNumericTypes();
  return shapes.get(scalar)![4 * (columns - 1) + rows];
}

/** A numeric type with another scalar. Only floats have matrices. */
export function withScalar(type: Type, scalar: Type): Type {
  return type.kind === "matrix" ? shaped(scalar, type.element.length, type.length) : shaped(scalar, type.length);
}

export function isInteger(type: Type): boolean {
  return type.base === "int" || type.base === "uint";
}

export function isUnsized(type: Type): boolean {
  return type.length === 0;
}

export function setLength(array: Type, length: number): void {
  array.length = length;
  array.components = array.element.components * (length || 1);
}

/** A `length` of 0 leaves the size open. */
export function arrayOf(element: Type, length: number, specLength?: Expression): Type {
  if (element === ERROR) return ERROR;
  const type = new Type("array", "");
  type.element = element;
  type.specLength = specLength;
  type.holds = element.holds | Holds.array;
  type.depth = element.depth + 1;
  setLength(type, length);
  return type;
}

export function setMembers(struct: Type, members: readonly Variable[]): void {
  struct.members = members;
  struct.memberIndices = new Map();
  struct.holds = Holds.struct;
  struct.components = 0;
  members.forEach(({ name, type }, index) => {
    struct.memberIndices!.set(name, index);
    struct.holds |= type.holds;
    struct.components += type.components;
    struct.depth = Math.max(struct.depth, type.depth + 1);
  });
}

export function withoutArrays(type: Type): Type {
  return type.kind === "array" ? withoutArrays(type.element) : type;
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== "array" || b.kind !== "array" || a.length !== b.length) return false;
  const sizeOf = ({ specLength }: Type): unknown =>
    specLength?.kind === "variable" ? specLength.variable : specLength;
  return sizeOf(a) === sizeOf(b) && sameType(a.element, b.element);
}

/** As GLSL writes it, such as `vec3[2][4]`. */
export function typeName(type: Type): string {
  let sizes = "";
  for (; type.kind === "array"; type = type.element) sizes += `[${type.length || ""}]`;
  return (type.name || "struct") + sizes;
}

/** How many input or output locations a type takes. */
export function locationCount(type: Type): number {
  if (type.kind === "struct") return type.members.reduce((sum, member) => sum + locationCount(member.type), 0);
  if (type.kind === "array" || type.kind === "matrix") return (type.length || 1) * locationCount(type.element);
  return type.bitSize === 64 && type.length > 2 ? 2 : 1;
}
