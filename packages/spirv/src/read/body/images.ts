import {
  Access,
  bitsToInt,
  type Def,
  type DerefInstr,
  dimComponents,
  dimInfo,
  Flag,
  type ImageType,
  type Indices,
  identitySwizzle,
  type Literal,
  type SizedType,
  type TexOp,
  type TexParams,
  type TexSrcKind,
} from "@nir/core";
import { ImageOperands, Op, StorageClass } from "../../grammar/enums.js";
import { bitsFromSpirv, IMAGE_ACCESS_BITS } from "../../mapping/memory.js";
import { constantPart } from "../module/constants.js";
import { numericType, type TypeInfo } from "../module/types.js";
import { type Aggregate, partOf } from "./aggregates.js";
import { convert } from "./arithmetic.js";
import type { Body } from "./body.js";
import { component, definePair, slice } from "./composites.js";
import { derefAccess, markNonUniform, readScope } from "./memory.js";

type TexSources = { [Kind in TexSrcKind]?: Def };

/** The ids of an instruction's image operands, or 0. */
class Operands {
  mask = 0;
  bias = 0;
  lod = 0;
  ddx = 0;
  ddy = 0;
  offset = 0;
  offsets = 0;
  sample = 0;
  minLod = 0;
  scope = 0;
}

const NO_OPERANDS = /* @__PURE__ */ new Operands();

function readOperands(r: Body, from: number): Readonly<Operands> {
  const { m } = r;
  if (from >= m.end(m.at)) return NO_OPERANDS;
  const all = new Operands();
  const mask = r.words[from];
  let next = from + 1;
  all.mask = mask;
  if (mask & ImageOperands.Bias) all.bias = m.operand(next++);
  if (mask & ImageOperands.Lod) all.lod = m.operand(next++);
  if (mask & ImageOperands.Grad) {
    all.ddx = m.operand(next++);
    all.ddy = m.operand(next++);
  }
  if (mask & (ImageOperands.ConstOffset | ImageOperands.Offset)) all.offset = m.operand(next++);
  if (mask & ImageOperands.ConstOffsets) all.offsets = m.operand(next++);
  if (mask & ImageOperands.Sample) all.sample = m.operand(next++);
  if (mask & ImageOperands.MinLod) all.minLod = m.operand(next++);
  if (mask & (ImageOperands.MakeTexelAvailable | ImageOperands.MakeTexelVisible)) all.scope = m.operand(next++);
  if (mask & ImageOperands.Offsets) all.offsets = m.operand(next++);
  for (let at = from + 1; at < next; at++) m.checkId(r.words[at]);
  if (next !== m.end(m.at)) m.fail("the image operands do not match their mask");
  return all;
}

/** The type of an image, which must be for storage or else for sampling. */
function imageOf(r: Body, deref: DerefInstr, isStorage: boolean): ImageType {
  const { type } = deref;
  if (type.kind === "image" && (type.usage === "storage") === isStorage) return type;
  return r.m.fail(`this instruction needs ${isStorage ? "a storage image" : "an image that can be sampled"}`);
}

/** Makes an operand. The flags of the instruction being read, a relaxed precision above all, are only its result's. */
function unflagged({ b }: Body, make: () => Def): Def {
  const { flags } = b;
  b.flags = 0;
  const def = make();
  b.flags = flags;
  return def;
}

/** Some components of an operand that holds numbers. */
function numbers(r: Body, id: number, count: number, first = 0): Def {
  const def = r.def(id);
  if (def.bitSize === 1) r.m.expected(id, "a number");
  return def.numComponents === count && !first ? def : unflagged(r, () => slice(r, def, first, count));
}

export function readSampledImage(r: Body, at: number): void {
  const { m, words } = r;
  const texture = markNonUniform(r, r.handle(words[at + 3]));
  const sampler = markNonUniform(r, r.handle(words[at + 4]));
  imageOf(r, texture, false);
  if (sampler.type.kind !== "sampler") m.expected(words[at + 4], "a sampler");
  if (m.type(words[at + 1]).op !== Op.TypeSampledImage) m.fail("the result must be a sampled image");
  r.others.set(words[at + 2], { kind: "sampled", texture, sampler });
}

/** The texture of a sampled image, whether it was made of two parts or declared as one. */
function textureOf(r: Body, id: number): DerefInstr {
  const pair = r.other(id);
  return pair?.kind === "sampled" ? r.reach(pair.texture) : r.handle(id);
}

function samplerOf(r: Body, id: number, texture: DerefInstr): DerefInstr {
  const pair = r.other(id);
  if (pair?.kind === "sampled") return r.reach(pair.sampler);
  return (texture.type as ImageType).usage === "combined" ? texture : r.m.expected(id, "a sampled image");
}

export function readImage(r: Body, at: number): void {
  const texture = markNonUniform(r, textureOf(r, r.words[at + 3]));
  imageOf(r, texture, false);
  if (r.m.type(r.words[at + 1]).op !== Op.TypeImage) r.m.fail("the result must be an image");
  r.m.defs[r.words[at + 2]] = texture;
}

/** The type of an instruction's texel, which a sparse one gives after the residency code. */
function texelInfo(r: Body, at: number, isSparse: boolean): TypeInfo {
  const info = r.m.type(r.words[at + 1]);
  return isSparse ? (info.parts[1] ?? r.m.fail("the result must be a residency code and a texel")) : info;
}

function texelType(r: Body, info: TypeInfo, image: ImageType, mask: number): SizedType {
  const { base, bitSize, components } = numericType(r.m, info);
  const { element } = image;
  if ((base === "float") !== (element.base === "float") || base === "bool" || components > 4) {
    r.m.fail("the texel's type is not the image's");
  }
  if (base === "float" || !(mask & (ImageOperands.SignExtend | ImageOperands.ZeroExtend)))
    return `${element.base}${bitSize}`;
  return `${mask & ImageOperands.SignExtend ? "int" : "uint"}${bitSize}`;
}

function defineTexel(r: Body, at: number, def: Def, isSparse: boolean): void {
  if (!isSparse) {
    r.define(at, def);
    return;
  }
  const count = def.numComponents - 1;
  const code = slice(r, def, count, 1);
  definePair(r, at, code.bitSize === 32 ? code : r.b.alu("u2u32", [code]), slice(r, def, 0, count));
}

/** A gather's four offsets, if they are all known now. */
function constantOffsets(r: Body, id: number): number[] | undefined {
  const { m } = r;
  const info = m.typeOf(id);
  const constant = m.constants[id];
  if (info.op !== Op.TypeArray || info.length !== 4 || info.parts[0].components !== 2) m.expected(id, "four offsets");
  const parts = constant ? identitySwizzle(4).map((i) => constantPart(m, constant, info, i)) : undefined;
  if (!parts?.every((part) => part.kind === "literal")) return undefined;
  const { bitSize } = info.parts[0];
  return (parts as Literal[]).flatMap(({ values }) => values.map((bits) => Number(bitsToInt(bits, bitSize))));
}

/** A gather with four offsets that are not constant is four gathers, each for its texel (i0, j0). */
function gatherEach(r: Body, srcs: TexSources, params: Partial<TexParams>, id: number): Def {
  if (params.isSparse) r.m.unsupported("a sparse gather with offsets that are not constant");
  const offsets = r.value(id, r.m.typeOf(id)) as Aggregate;
  const texels = identitySwizzle(4).map((i) =>
    r.b.tex("tg4", { ...srcs, offset: partOf(r, offsets, i) as Def }, params),
  );
  return r.b.alu(
    "vec4",
    texels.map((texel) => component(texel, 3)),
  );
}

/** What the opcodes from `OpImageSampleImplicitLod` to `OpImageDrefGather`, and their sparse forms, share. */
export function readSample(r: Body, opcode: Op, at: number): void {
  const { m, words } = r;
  const isSparse = opcode >= Op.ImageSparseSampleImplicitLod;
  const op: Op = isSparse ? opcode - Op.ImageSparseSampleImplicitLod + Op.ImageSampleImplicitLod : opcode;
  // The eight ways to sample are numbered by three bits: explicit level, comparison, projection.
  const form = op < Op.ImageFetch ? op - Op.ImageSampleImplicitLod : 0;
  const gathers = op > Op.ImageFetch;
  const compares = (form & 2) !== 0 || op === Op.ImageDrefGather;
  const operands = readOperands(r, at + (compares || gathers ? 6 : 5));
  const texture = textureOf(r, words[at + 3]);
  const image = imageOf(r, texture, false);
  const sampler = op === Op.ImageFetch ? undefined : samplerOf(r, words[at + 3], texture);
  const position = dimComponents(image.dim);
  const width = position + Number(image.arrayed);
  const multisampled = image.dim === "2D-MSAA";
  if (multisampled !== (operands.sample !== 0) || (sampler && (multisampled || image.dim === "Buf"))) {
    m.fail(`this access does not suit a ${image.dim} image`);
  }
  if (op < Op.ImageFetch && (form & 1) !== Number(operands.lod !== 0) + Number(operands.ddx !== 0)) {
    m.fail("an explicit level needs one Lod or Grad operand, and an implicit one neither");
  }
  const srcs: TexSources = { texture_deref: texture, sampler_deref: sampler, coord: numbers(r, words[at + 4], width) };
  if (form & 4) srcs.projector = numbers(r, words[at + 4], 1, width);
  if (compares) srcs.comparator = numbers(r, words[at + 5], 1);
  if (operands.bias) srcs.bias = numbers(r, operands.bias, 1);
  if (operands.lod) srcs.lod = numbers(r, operands.lod, 1);
  if (operands.ddx) {
    srcs.ddx = numbers(r, operands.ddx, position);
    srcs.ddy = numbers(r, operands.ddy, position);
  }
  if (operands.offset) srcs.offset = numbers(r, operands.offset, position);
  if (operands.sample) srcs.ms_index = numbers(r, operands.sample, 1);
  if (operands.minLod) srcs.min_lod = numbers(r, operands.minLod, 1);
  let name: TexOp = operands.lod ? "txl" : operands.ddx ? "txd" : operands.bias ? "txb" : "tex";
  if (op >= Op.ImageFetch) name = gathers ? "tg4" : multisampled ? "txf_ms" : "txf";
  const params = {
    isSparse,
    destType: texelType(r, texelInfo(r, at, isSparse), image, operands.mask),
    component: op === Op.ImageGather ? m.integer(words[at + 5]) : 0,
    gatherOffsets: operands.offsets ? constantOffsets(r, operands.offsets) : undefined,
    implicitLod: gathers && operands.bias !== 0,
    textureNonUniform: isNonUniform(texture),
    samplerNonUniform: isNonUniform(sampler),
  };
  if (params.component > 3) m.fail("a gather's component must be 0 to 3");
  if (gathers ? position !== 2 && image.dim !== "Cube" : operands.offsets)
    m.fail("only a 2D or cube image can be gathered");
  if (operands.offsets && position !== 2) m.fail("a cube image takes no offsets");
  const isEach = operands.offsets && !params.gatherOffsets;
  defineTexel(r, at, isEach ? gatherEach(r, srcs, params, operands.offsets) : r.b.tex(name, srcs, params), isSparse);
}

function isNonUniform(deref: DerefInstr | undefined): boolean {
  return deref !== undefined && (deref.flags & Flag.nonUniform) !== 0;
}

export function imageIndices(
  r: Body,
  deref: DerefInstr,
  mask: number,
): Pick<Indices, "imageDim" | "imageArray" | "format" | "access"> {
  const { dim, arrayed, format } = imageOf(r, deref, true);
  return {
    imageDim: dim,
    imageArray: arrayed,
    format,
    access: derefAccess(r, deref) | bitsFromSpirv(IMAGE_ACCESS_BITS, mask),
  };
}

/** The image, the coordinate padded to four components, and the sample. */
export function texelSources(r: Body, deref: DerefInstr, coordId: number, sampleId: number): Def[] {
  const { dim, arrayed } = imageOf(r, deref, true);
  // The third coordinate of a cube counts faces and layers together.
  const width = dimComponents(dim) + Number(arrayed && dim !== "Cube");
  const coord = r.def(coordId);
  if (coord.numComponents < width || coord.bitSize === 1) r.m.expected(coordId, `${width} integers`);
  const padded = identitySwizzle(4).map((i) => (i < width ? component(coord, i) : r.undef(1, coord.bitSize)));
  const sample = dimInfo(dim).multisampled
    ? r.scalar(sampleId || r.m.fail("a Sample operand is needed"))
    : r.undef(1, 32);
  return [deref, unflagged(r, () => r.b.alu("vec4", padded)), sample];
}

/** `OpImageRead`, `OpImageSparseRead` and `OpImageWrite`. */
export function readTexelAccess(r: Body, op: Op, at: number): void {
  const { m, words, b } = r;
  const writes = op === Op.ImageWrite;
  const isSparse = op === Op.ImageSparseRead;
  const imageAt = at + (writes ? 1 : 3);
  const deref = r.handle(words[imageAt]);
  const operands = readOperands(r, imageAt + (writes ? 3 : 2));
  if (operands.bias | operands.ddx | operands.offset | operands.offsets | operands.minLod) {
    m.fail("a storage image takes no bias, gradient, offset or least level");
  }
  const [, coord, sample] = texelSources(r, deref, words[imageAt + 1], operands.sample);
  const lod = operands.lod ? r.scalar(operands.lod) : r.int(0);
  const info = writes ? m.typeOf(words[at + 3]) : texelInfo(r, at, isSparse);
  const type = texelType(r, info, deref.type as ImageType, operands.mask);
  const indices = {
    ...imageIndices(r, deref, operands.mask),
    memoryScope: operands.scope ? readScope(r, operands.scope) : undefined,
  };
  if (writes) {
    b.intrinsic("image_deref_store", [deref, coord, sample, r.def(words[at + 3]), lod], { ...indices, srcType: type });
    r.clobber();
    return;
  }
  const options = {
    ...indices,
    destType: type,
    numComponents: info.components + Number(isSparse),
    bitSize: info.bitSize,
  };
  const name = isSparse ? "image_deref_sparse_load" : "image_deref_load";
  defineTexel(r, at, b.intrinsic(name, [deref, coord, sample, lod], options), isSparse);
}

export function readTexelPointer(r: Body, at: number): void {
  const { m, words } = r;
  const image = markNonUniform(r, r.pointer(words[at + 3]));
  const result = m.type(words[at + 1]);
  const { element } = imageOf(r, image, true);
  if (result.storage !== StorageClass.Image || result.parts[0].bitSize !== element.bitSize) {
    m.fail("the result must point to one of the image's texels");
  }
  r.others.set(words[at + 2], { kind: "texel", image, coord: words[at + 4], sample: words[at + 5] });
}

function queryStorage(r: Body, op: Op, deref: DerefInstr, lod: Def | undefined): Def {
  const indices = imageIndices(r, deref, 0);
  const options = { ...indices, access: indices.access & Access.nonUniform };
  if (op === Op.ImageQueryLevels) return r.b.intrinsic("image_deref_levels", [deref], options);
  if (op === Op.ImageQuerySamples) return r.b.intrinsic("image_deref_samples", [deref], options);
  const numComponents =
    (indices.imageDim === "Cube" ? 2 : dimComponents(indices.imageDim)) + Number(indices.imageArray);
  return r.b.intrinsic("image_deref_size", [deref, lod ?? r.int(0)], { ...options, numComponents });
}

export function readQuery(r: Body, op: Op, at: number): void {
  const { m, words, b } = r;
  const texture = textureOf(r, words[at + 3]);
  const { bitSize } = m.type(words[at + 1]);
  const textureNonUniform = isNonUniform(texture);
  if (op === Op.ImageQueryLod) {
    const { dim } = imageOf(r, texture, false);
    const sampler = samplerOf(r, words[at + 3], texture);
    const srcs = {
      texture_deref: texture,
      sampler_deref: sampler,
      coord: numbers(r, words[at + 4], dimComponents(dim)),
    };
    const levels = b.tex("lod", srcs, { textureNonUniform, samplerNonUniform: isNonUniform(sampler) });
    r.define(at, convert(r, "f2f", levels, bitSize));
    return;
  }
  const lod = op === Op.ImageQuerySizeLod ? r.scalar(words[at + 4]) : undefined;
  const name = op === Op.ImageQueryLevels ? "query_levels" : op === Op.ImageQuerySamples ? "texture_samples" : "txs";
  const isStorage = texture.mode === "image";
  imageOf(r, texture, isStorage);
  const answer = isStorage
    ? queryStorage(r, op, texture, lod)
    : b.tex(name, { texture_deref: texture, lod }, { textureNonUniform });
  r.define(at, convert(r, "u2u", answer, bitSize));
}
