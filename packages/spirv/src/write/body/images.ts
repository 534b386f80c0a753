// Texture instructions and storage images.
import {
  Access,
  arrayType,
  componentsRead,
  type Def,
  dimComponents,
  dimInfo,
  Flag,
  type ImageType,
  type IntrinsicInstr,
  type Src,
  type TexInstr,
  type TexSrcKind,
  texSrc,
  vectorType,
} from "@nir/core";
import { Capability, Decoration, ImageOperands, Op, StorageClass } from "../../grammar/enums.js";
import { imageOperandsNeeds, opNeeds } from "../../grammar/needs.js";
import { declaredFormat } from "../../mapping/images.js";
import { bitsToSpirv, IMAGE_ACCESS_BITS } from "../../mapping/memory.js";
import { unsupported } from "../code.js";
import type { SpvType } from "../module/types.js";
import type { Value } from "../module/value.js";
import type { ShaderContext } from "./context.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { convert, extract } from "./gather.js";
import { scopeId, undeclaredAccess, vulkanAccess, writeAtomic } from "./memory.js";
import { type Place, pointerTo, uniformity } from "./places.js";
import { accessedPlace } from "./pointers.js";

/** An image's optional operands, which must be added in the order of their bits. */
class Extras {
  mask = 0;
  readonly ids: number[] = [];

  add(bit: ImageOperands, value: Value): void {
    this.mask |= bit;
    this.ids.push(value.id);
  }

  /** Adds them to the open instruction. */
  write({ code, module }: FunctionWriter): void {
    if (!this.mask) return;
    for (let rest = this.mask; rest; rest &= rest - 1) module.features.use(imageOperandsNeeds(rest & -rest));
    code.word(this.mask).all(this.ids);
  }
}

/** A handle must be loaded in the block that uses it. */
export function loadHandle(f: FunctionWriter, place: Place): Value {
  f.code.value(Op.Load, place.type.id, pointerTo(f, place).id);
  return f.closeOnce(place.type, uniformity(place));
}

export function withoutSampler(f: FunctionWriter, handle: Value): Value {
  if (handle.type.kind !== "combined") return handle;
  f.code.value(Op.Image, handle.type.element!.id).word(handle.id);
  return f.closeOnce(handle.type.element!, handle.flags);
}

function withSampler(f: FunctionWriter, tex: TexInstr, texture: Value): Value {
  const src = texSrc(tex, "sampler_deref");
  const place = src && accessedPlace(f, src.def, tex.params.samplerNonUniform ? Access.nonUniform : 0);
  if (place?.type.kind !== "sampler") {
    const isOwn = !src || src.def === texSrc(tex, "texture_deref")!.def || isSameHandle(f, place!, texture);
    if (texture.type.kind === "combined" && isOwn) return texture;
    throw unsupported("a texture needs a sampler that is its own or stands alone");
  }
  return combine(f, withoutSampler(f, texture), loadHandle(f, place));
}

export function combine(f: FunctionWriter, texture: Value, sampler: Value): Value {
  const image = withoutSampler(f, texture);
  const type = f.types.combined(image.type);
  f.code.value(Op.SampledImage, type.id).word(image.id).word(sampler.id);
  return f.closeOnce(type, (image.flags | sampler.flags) & Flag.nonUniform);
}

function isSameHandle(f: FunctionWriter, place: Place, handle: Value): boolean {
  place.access = handle.flags & Flag.nonUniform ? Access.nonUniform : 0;
  return loadHandle(f, place) === handle;
}

/** Opens an instruction that reads texels, and gives its result's type. */
function openRead(f: FunctionWriter, opcode: Op, image: SpvType, components: number, isSparse: boolean): SpvType {
  const { base, bitSize } = image.element!;
  const texel = f.types.numeric(base, bitSize, components);
  const type = isSparse ? f.types.pair(f.types.numeric("int", 32, 1), texel) : texel;
  if (isSparse) f.module.features.require(Capability.SparseResidency);
  f.open(opcode, type);
  return type;
}

function closeRead(f: FunctionWriter, def: Def, type: SpvType): void {
  const flags = def.flags & VALUE_FLAGS;
  if (type.kind !== "struct") {
    f.operands.bind(def, convert(f, f.close(type, flags), def.bitSize));
    return;
  }
  const both = f.close(type);
  const width = def.numComponents - 1;
  const read = componentsRead(def);
  const values: Value[] = [];
  if (read & ((1 << width) - 1)) values.push(convert(f, f.decorate(extract(f, both, 1), flags), def.bitSize));
  const start = values.length ? 0 : width;
  if (read >> width) values.push(convert(f, extract(f, both, 0), def.bitSize));
  f.operands.bind(def, { values, width, start });
}

function writeQuery(f: FunctionWriter, def: Def, opcode: Op, image: Value, lod: Src | undefined): void {
  const { dim, arrayed, usage } = image.type.source as ImageType;
  const hasLevels =
    usage !== "storage" && (dim === "1D" || dim === "2D" || dim === "3D" || dim === "Cube" || dim === "External");
  const isSize = opcode === Op.ImageQuerySize;
  const count = isSize ? (dim === "Cube" ? 2 : dimComponents(dim)) + Number(arrayed) : 1;
  const type = f.types.numeric("int", 32, count);
  if (!hasLevels && (opcode === Op.ImageQueryLevels || (lod && !isZero(f, lod))))
    throw unsupported("this image has no levels");
  f.module.features.use(opNeeds(opcode));
  const code = f.open(isSize && hasLevels ? Op.ImageQuerySizeLod : opcode, type).word(image.id);
  if (isSize && hasLevels) code.word((lod ? f.operands.word(lod, "int") : f.module.constants.uint(0)).id);
  closeRead(f, def, type);
}

/** Whether a level is zero, or undefined. */
function isZero(f: FunctionWriter, { def }: Src): boolean {
  return !f.operands.originType(def) && !f.operands.constant(def);
}

function hasDerivatives({ shader }: ShaderContext): boolean {
  return shader.stage === "fragment" || !!shader.info.derivativeGroup;
}

function gatherOffsets(f: FunctionWriter, offsets: readonly number[]): Value {
  const type = f.types.of(arrayType(vectorType("int", 32, 2), 4));
  const parts = [0, 2, 4, 6].map((start) => f.module.constants.numeric(type.element!, offsets, start));
  return f.module.constants.composite(type, parts);
}

function texExtras(f: FunctionWriter, tex: TexInstr): Extras {
  const { operands, module } = f;
  const { op, params } = tex;
  const extras = new Extras();
  const bias = texSrc(tex, "bias");
  const lod = texSrc(tex, "lod");
  const offset = texSrc(tex, "offset");
  const sample = texSrc(tex, "ms_index");
  const least = texSrc(tex, "min_lod");
  if (tex.info.implicitDerivatives && !f.ask(hasDerivatives)) {
    if (bias || least) throw unsupported("this stage has no derivatives");
    extras.add(ImageOperands.Lod, module.constants.scalar(f.types.numeric("float", 32, 1), 0));
  }
  if (bias) extras.add(ImageOperands.Bias, operands.word(bias, "float"));
  if (lod && op === "txf") {
    if (params.dim !== "Buf") extras.add(ImageOperands.Lod, operands.word(lod, "int"));
  } else if (lod && op !== "txf_ms" && !(op === "tg4" && isZero(f, lod)))
    extras.add(ImageOperands.Lod, operands.word(lod, "float"));
  if (op === "tg4" && extras.mask) module.features.require(Capability.ImageGatherBiasLodAMD);
  if (op === "txd") {
    extras.add(ImageOperands.Grad, operands.word(texSrc(tex, "ddx")!, "float"));
    extras.add(ImageOperands.Grad, operands.word(texSrc(tex, "ddy")!, "float"));
  }
  if (offset) {
    const value = operands.word(offset, "int");
    extras.add(value.home < 0 ? ImageOperands.ConstOffset : ImageOperands.Offset, value);
  }
  if (params.gatherOffsets) extras.add(ImageOperands.ConstOffsets, gatherOffsets(f, params.gatherOffsets));
  if (sample) extras.add(ImageOperands.Sample, operands.word(sample, "int"));
  if (least) extras.add(ImageOperands.MinLod, operands.word(least, "float"));
  return extras;
}

function texCoordinate(f: FunctionWriter, tex: TexInstr): Value {
  const { operands } = f;
  const coord = texSrc(tex, "coord")!;
  const projector = texSrc(tex, "projector");
  if (tex.info.coord === "int") return operands.word(coord, "int");
  if (!projector) return operands.word(coord, "float");
  for (const index of coord.swizzle) operands.add(coord.def, index, "float");
  operands.add(projector.def, 0, "float");
  return convert(f, operands.take("float", coord.def.bitSize, false), 32);
}

const SOURCES: readonly TexSrcKind[] = [
  "texture_deref",
  "sampler_deref",
  "coord",
  "lod",
  "bias",
  "comparator",
  "offset",
  "ms_index",
  "ddx",
  "ddy",
  "min_lod",
  "projector",
];

const QUERIES: Readonly<Record<string, Op | undefined>> = {
  txs: Op.ImageQuerySize,
  query_levels: Op.ImageQueryLevels,
  texture_samples: Op.ImageQuerySamples,
  image_deref_size: Op.ImageQuerySize,
  image_deref_levels: Op.ImageQueryLevels,
  image_deref_samples: Op.ImageQuerySamples,
};

function texOpcode(tex: TexInstr, extras: Extras, hasComparator: boolean): Op {
  const { isSparse } = tex.params;
  if (tex.info.coord === "int") return isSparse ? Op.ImageSparseFetch : Op.ImageFetch;
  if (tex.op === "tg4") return (isSparse ? Op.ImageSparseGather : Op.ImageGather) + Number(hasComparator);
  // Both families of sampling opcodes count explicit, then depth, then projection, as three bits.
  const isExplicit = extras.mask & (ImageOperands.Lod | ImageOperands.Grad);
  const variant = (isExplicit ? 1 : 0) + (hasComparator ? 2 : 0) + (texSrc(tex, "projector") ? 4 : 0);
  return (isSparse ? Op.ImageSparseSampleImplicitLod : Op.ImageSampleImplicitLod) + variant;
}

export function writeTex(f: FunctionWriter, tex: TexInstr): void {
  const { op, params, srcs } = tex;
  const deref = texSrc(tex, "texture_deref");
  if (!deref) throw unsupported("write SPIR-V before textures are lowered to indices or handles");
  for (let i = 0; i < srcs.length; i++)
    if (!SOURCES.includes(srcs[i].kind)) throw unsupported(`there is no ${srcs[i].kind} operand`);
  if (params.loweredCube) throw unsupported("a cube cannot be addressed by its faces");
  const texture = loadHandle(f, accessedPlace(f, deref.def, params.textureNonUniform ? Access.nonUniform : 0));
  const handle = tex.info.needsSampler ? withSampler(f, tex, texture) : withoutSampler(f, texture);
  if (!tex.info.coord) {
    writeQuery(f, tex, QUERIES[op]!, handle, texSrc(tex, "lod"));
    return;
  }
  const image = handle.type.kind === "combined" ? handle.type.element! : handle.type;
  const { dim, arrayed } = image.source as ImageType;
  if (texSrc(tex, "coord")!.swizzle.length < dimComponents(dim) + Number(arrayed && op !== "lod"))
    throw unsupported("the coordinate is too short for the texture's type");
  const coord = texCoordinate(f, tex);
  if (op === "lod") {
    const type = f.types.numeric("float", 32, 2);
    f.module.features.require(Capability.ImageQuery);
    f.open(Op.ImageQueryLod, type).word(handle.id).word(coord.id);
    closeRead(f, tex, type);
    return;
  }
  const comparator = texSrc(tex, "comparator");
  const extras = texExtras(f, tex);
  const type = openRead(
    f,
    texOpcode(tex, extras, !!comparator),
    image,
    comparator && op !== "tg4" ? 1 : 4,
    params.isSparse,
  );
  f.code.word(handle.id).word(coord.id);
  if (comparator) f.code.word(f.operands.word(comparator, "float").id);
  else if (op === "tg4") f.code.word(f.module.constants.uint(params.component).id);
  extras.write(f);
  closeRead(f, tex, type);
}

function texelExtras(f: FunctionWriter, { op, srcs, indices }: IntrinsicInstr, place: Place): Extras {
  const { features } = f.module;
  const extras = new Extras();
  const lod = srcs[srcs.length - 1];
  if (!isZero(f, lod)) {
    features.require(Capability.ImageReadWriteLodAMD);
    extras.add(ImageOperands.Lod, f.operands.word(lod, "int"));
  }
  if (dimInfo((place.type.source as ImageType).dim).multisampled)
    extras.add(ImageOperands.Sample, f.operands.word(srcs[2], "int"));
  let access = indices.access ?? 0;
  if (!features.vulkanMemoryModel) {
    // In this model only a declaration can say these of an image.
    const missing = undeclaredAccess(place, access);
    if (missing & Access.coherent) f.module.decorateOnce(place.base.id, Decoration.Coherent);
    if (missing & Access.volatile) f.module.decorateOnce(place.base.id, Decoration.Volatile);
    access &= Access.signExtend | Access.zeroExtend | Access.nonTemporal;
  } else access = vulkanAccess(access, op === "image_deref_store");
  if (features.version < 6) access &= ~Access.nonTemporal;
  // Where the texel's own type says how to extend it, a version without these operands loses nothing.
  const implied = place.type.element!.base === "int" ? Access.signExtend : Access.zeroExtend;
  if (features.version < 4) access &= ~implied;
  extras.mask |= bitsToSpirv(IMAGE_ACCESS_BITS, access);
  if (access & (Access.makeAvailable | Access.makeVisible)) extras.ids.push(scopeId(f, indices.memoryScope));
  return extras;
}

/** Writes one of the `image_deref` intrinsics. */
export function writeImageIntrinsic(f: FunctionWriter, instr: IntrinsicInstr): void {
  const { op, srcs, indices } = instr;
  const { features, constants } = f.module;
  const place = accessedPlace(f, srcs[0].def, indices.access ?? 0);
  const query = QUERIES[op];
  if (query) {
    writeQuery(f, instr, query, withoutSampler(f, loadHandle(f, place)), srcs[1]);
    return;
  }
  if (place.type.kind !== "image") throw unsupported("it needs a storage image");
  const { dim, arrayed, format } = place.type.source as ImageType;
  const coord = f.operands.word(srcs[1], "int", dimComponents(dim) + Number(arrayed && dim !== "Cube"));
  if (indices.atomicOp) {
    const { isUntyped } = place.base.type;
    const texel = place.type.element!;
    const type = isUntyped
      ? f.module.forms.untyped(texel, StorageClass.Image)
      : f.types.pointer(texel, StorageClass.Image);
    const sample = dimInfo(dim).multisampled ? f.operands.word(srcs[2], "int") : constants.uint(0);
    if (isUntyped) f.code.value(Op.UntypedImageTexelPointerEXT, type.id, place.type.id);
    else f.code.value(Op.ImageTexelPointer, type.id);
    f.code.word(pointerTo(f, place).id).word(coord.id).word(sample.id);
    writeAtomic(f, instr, f.close(type, uniformity(place)));
    return;
  }
  const image = loadHandle(f, place);
  const extras = texelExtras(f, instr, place);
  if (op === "image_deref_store") {
    if (declaredFormat(format) === "none") features.require(Capability.StorageImageWriteWithoutFormat);
    const { base, bitSize } = place.type.element!;
    const texel = convert(f, f.operands.vector(srcs[3], base), bitSize);
    f.code.begin(Op.ImageWrite).word(image.id).word(coord.id).word(texel.id);
    extras.write(f);
    f.end();
    return;
  }
  if (declaredFormat(format) === "none" && !dimInfo(dim).subpass)
    features.require(Capability.StorageImageReadWithoutFormat);
  const isSparse = op === "image_deref_sparse_load";
  const type = openRead(f, isSparse ? Op.ImageSparseRead : Op.ImageRead, place.type, 4, isSparse);
  f.code.word(image.id).word(coord.id);
  extras.write(f);
  closeRead(f, instr, type);
}
