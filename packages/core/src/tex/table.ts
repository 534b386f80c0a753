import type { BitSize } from "../alu/index.js";
import { findSizedType, type SizedType } from "../intrinsics/indices.js";
import type { TexInstr, TexSrc } from "../ir/instr.js";
import type { ImageDim } from "../types/types.js";

/** What the table says about a texture operation. */
export interface TexInfo {
  /** It takes derivatives of its coordinate. A gather does too when it has `implicitLod`. */
  readonly implicitDerivatives: boolean;
  readonly needsSampler: boolean;
  /** How its coordinate is read, if it has one. */
  readonly coord: "float" | "int" | undefined;
  /** It gives facts about the texture rather than texels. */
  readonly query: boolean;
}

function op(coord: TexInfo["coord"], implicitDerivatives = false, query = !coord): TexInfo {
  return { implicitDerivatives, needsSampler: coord === "float", coord, query };
}

const texTable = {
  /** Samples at the level that derivatives choose. */
  tex: op("float", true),
  /** `tex`, with a `bias` on the level. */
  txb: op("float", true),
  /** Samples at the level `lod`. */
  txl: op("float"),
  /** Samples at the level that the gradients `ddx` and `ddy` choose. */
  txd: op("float"),
  /** Fetches one texel of the level `lod`. */
  txf: op("int"),
  /** Fetches the sample `ms_index` of a texel. */
  txf_ms: op("int"),
  /** Gathers one component of the four texels that linear filtering would read. */
  tg4: op("float"),
  /** The level that `tex` would read, and the level of detail before clamping. */
  lod: op("float", true, true),
  /** The size of the level `lod`. */
  txs: op(undefined),
  /** The number of levels. */
  query_levels: op(undefined),
  /** The samples in a texel. */
  texture_samples: op(undefined),
};

/** A texture operation. The union is open. */
export type TexOp = keyof typeof texTable;

/** The properties of the texture operation with this name, if there is one. */
export function findTexInfo(name: string): TexInfo | undefined {
  return Object.hasOwn(texTable, name) ? texTable[name as TexOp] : undefined;
}

export function texOps(): TexOp[] {
  return Object.keys(texTable) as TexOp[];
}

/**
 * What a texture source is for: derivatives are taken of a `coordinate`; a `descriptor` chooses the texture or the
 * sampler; a `parameter` matters only to its own lane; and of an `opaque` one, nothing is known.
 */
export type TexSrcRole = "coordinate" | "descriptor" | "parameter" | "opaque";

const srcRoles = {
  /** The position, then the layer of an array. */
  coord: "coordinate",
  /** Divides the position and the comparator. */
  projector: "coordinate",
  /** The depth to compare with. */
  comparator: "parameter",
  /** Texels added to the position. */
  offset: "parameter",
  /** Added to the level of detail. */
  bias: "parameter",
  /** The level of detail. */
  lod: "parameter",
  /** The least level of detail. */
  min_lod: "parameter",
  /** The sample of a multisampled texel. */
  ms_index: "parameter",
  /** The horizontal gradient. */
  ddx: "parameter",
  /** The vertical gradient. */
  ddy: "parameter",
  /** The texture's variable. */
  texture_deref: "descriptor",
  /** The sampler's variable; for a combined one, the texture's again. */
  sampler_deref: "descriptor",
  /** Added to the texture's index. */
  texture_offset: "descriptor",
  /** Added to the sampler's index. */
  sampler_offset: "descriptor",
  /** A bindless texture. */
  texture_handle: "descriptor",
  /** A bindless sampler. */
  sampler_handle: "descriptor",
  /** A texture that an intrinsic gave. */
  texture_deref_intrinsic: "descriptor",
  /** A sampler that an intrinsic gave. */
  sampler_deref_intrinsic: "descriptor",
  /** The plane of a multi-planar image. */
  plane: "descriptor",
  /** For a back end; on AMD, the hoisted coordinate. */
  backend1: "opaque",
  /** For a back end; on AMD, the offset beside a hoisted coordinate. */
  backend2: "opaque",
} as const satisfies Record<string, TexSrcRole>;

/** The kind of a texture source. The union is open: ask `texSrcRole` rather than listing kinds. */
export type TexSrcKind = keyof typeof srcRoles;

export function texSrcKinds(): TexSrcKind[] {
  return Object.keys(srcRoles) as TexSrcKind[];
}

export function texSrcRole(kind: TexSrcKind): TexSrcRole {
  return srcRoles[kind];
}

/** What a texture instruction holds beside its sources. */
export interface TexParams {
  readonly dim: ImageDim;
  readonly isArray: boolean;
  /** It compares depths. Except for a gather, the result has one component. */
  readonly isShadow: boolean;
  /** The result has one more component, last: a residency code. */
  readonly isSparse: boolean;
  readonly destType: SizedType;
  /** The component that a gather reads. */
  readonly component: number;
  /** A gather's four constant offsets: x and y of each. */
  readonly gatherOffsets: readonly number[] | undefined;
  /** A gather chooses its level by derivatives. */
  readonly implicitLod: boolean;
  readonly textureNonUniform: boolean;
  readonly samplerNonUniform: boolean;
  /** The result is undefined in helper lanes. */
  readonly skipHelpers: boolean;
  /** A cube access whose coordinate is already `(s, t, face + 8·layer)`. */
  readonly loweredCube: boolean;
  /** Where there is no deref, the driver's numbers for the texture and the sampler. */
  readonly textureIndex: number;
  readonly samplerIndex: number;
}

export const DEFAULT_TEX_PARAMS: TexParams = {
  dim: "2D",
  isArray: false,
  isShadow: false,
  isSparse: false,
  destType: "float32",
  component: 0,
  gatherOffsets: undefined,
  implicitLod: false,
  textureNonUniform: false,
  samplerNonUniform: false,
  skipHelpers: false,
  loweredCube: false,
  textureIndex: 0,
  samplerIndex: 0,
};

/** A texture instruction's source of one kind, if it has one. */
export function texSrc(tex: TexInstr, kind: TexSrcKind): TexSrc | undefined {
  const { srcs } = tex;
  for (let i = 0; i < srcs.length; i++) if (srcs[i].tag === kind) return srcs[i];
  return undefined;
}

/** Whether a texture instruction takes derivatives of its coordinate. */
export function hasImplicitDerivatives(tex: TexInstr): boolean {
  return tex.info.implicitDerivatives || tex.params.implicitLod;
}

/** The components of a position in an image, without the layer; three for a cube's direction. */
export function dimComponents(dim: ImageDim): number {
  if (dim === "1D" || dim === "Buf") return 1;
  return dim === "3D" || dim === "Cube" ? 3 : 2;
}

/** The size of each component of a texture operation's result. */
export function texResultBits({ destType }: TexParams): BitSize {
  return findSizedType(destType)?.bitSize ?? 32;
}

/** The components of a texture operation's result. */
export function texResultComponents(name: TexOp, { dim, isArray, isShadow, isSparse }: TexParams): number {
  if (name === "txs") return (dim === "Cube" ? 2 : dimComponents(dim)) + Number(isArray);
  if (texTable[name].query) return name === "lod" ? 2 : 1;
  return (isShadow && name !== "tg4" ? 1 : 4) + Number(isSparse);
}

/** What the table says about an image dimension. */
export interface DimInfo {
  /** The same dimension with one sample to a texel. */
  readonly single: ImageDim;
  readonly multisampled: boolean;
  /** It is an input attachment. */
  readonly subpass: boolean;
}

const MULTISAMPLED: Partial<Record<ImageDim, ImageDim>> = { "2D-MSAA": "2D", "Subpass-MSAA": "Subpass" };

/** The properties of an image dimension. */
export function dimInfo(dim: ImageDim): DimInfo {
  const single = MULTISAMPLED[dim] ?? dim;
  return { single, multisampled: single !== dim, subpass: single === "Subpass" };
}

/** The sources that are derefs. */
export const DEREF_SOURCES: readonly TexSrcKind[] = [
  "texture_deref",
  "sampler_deref",
  "texture_deref_intrinsic",
  "sampler_deref_intrinsic",
];
