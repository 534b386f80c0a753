// The functions on textures and images. What each argument is for is the `role` of its parameter.
import {
  Access,
  type Def,
  type DerefInstr,
  dimComponents,
  Flag,
  type ImageType,
  identitySwizzle,
  type SizedType,
  type TexOp,
  type TexSrcKind,
} from "@nir/core";
import { imageIndices, type Place, sizeComponents, swizzle, texelCoordinate, type Value } from "@nir/front";
import { placeFlags } from "../../check/nodes.js";
import type { BuiltinExpression, Expression } from "../../check/tree.js";
import type { Role } from "../../language/signatures.js";
import { FLOAT } from "../../language/types.js";
import { accessBits } from "../types.js";
import { type Body, Precision } from "./body.js";
import { putResult } from "./calls.js";
import { atomic } from "./memory.js";
import { locate, nonUniformAccess } from "./places.js";

const SOURCES: Partial<Record<Role, TexSrcKind>> = { compare: "comparator", sample: "ms_index", minLod: "min_lod" };

const QUERIES: Readonly<Record<string, TexOp>> = {
  textureSize: "txs",
  textureQueryLod: "lod",
  textureQueryLevels: "query_levels",
  textureSamples: "texture_samples",
};

/** The texture and the sampler of a combined sampler, or of one that is constructed from the two. */
function handles(f: Body, image: Expression, varies = false): DerefInstr[] {
  if (image.kind === "nonuniform") return handles(f, image.args[0], true);
  const parts = image.kind === "construct" ? image.args : [image];
  const texture = locate(f, parts[0], varies) as DerefInstr;
  const { precision } = f;
  const sampler = parts[1] ? (locate(f, parts[1], varies) as DerefInstr) : texture;
  f.precision = precision;
  return [texture, sampler];
}

/** Gives a sparse access's texel to its `out` parameter, and its residency code as the result. */
function sparseResult(f: Body, { callee, args }: BuiltinExpression, place: Place, result: Def): Value {
  const index = callee.parameters.findIndex(({ role }) => role === "texel");
  const count = result.numComponents - 1;
  putResult(f, args[index], place, swizzle(result, identitySwizzle(count)), callee.parameters[index].type);
  return swizzle(result, [count]);
}

export function callTexture(f: Body, expression: BuiltinExpression): Value {
  const { args, callee } = expression;
  const { name, parameters } = callee;
  const { dim, arrayed, shadow } = args[0].type.opaque!;
  const [texture, sampler] = handles(f, args[0]);
  const { precision } = f;
  const isFetch = name.includes("Fetch");
  const isGather = name.includes("Gather");
  const query = QUERIES[name];
  const samples = query ? query === "lod" : !isFetch;
  const srcs: { [Kind in TexSrcKind]?: Def } = { texture_deref: texture, sampler_deref: samples ? sampler : undefined };
  let texel: Place | undefined;
  let gatherOffsets: number[] | undefined;
  let component = 0;
  for (let i = 1; i < args.length; i++) {
    const { role } = parameters[i];
    if (role === "texel") texel = locate(f, args[i]) as Place;
    else if (role === "offsets") gatherOffsets = f.known(args[i]);
    else if (role === "component") [component] = f.known(args[i]);
    else srcs[SOURCES[role] ?? (role as TexSrcKind)] = f.aside(args[i]);
  }
  const { coord } = srcs;
  if (coord && !query) {
    const width = dimComponents(dim) + Number(arrayed);
    srcs.coord = f.def(swizzle(coord, identitySwizzle(width)));
    if (name.includes("Proj")) srcs.projector = f.b.channel(coord, coord.numComponents - 1);
    if (shadow) srcs.comparator ??= f.b.channel(coord, Math.max(width, 2));
  }
  // Only a fragment shader has the derivatives that choose a level.
  if (samples && !query && !isGather && !srcs.ddx && f.fn.shader.stage !== "fragment") srcs.lod ??= f.number(0, FLOAT);
  const sampling = srcs.lod ? "txl" : srcs.ddx ? "txd" : srcs.bias ? "txb" : "tex";
  const op = query ?? (isGather ? "tg4" : isFetch ? (srcs.ms_index ? "txf_ms" : "txf") : sampling);
  f.precision = query || texel ? Precision.high : precision;
  f.begin(expression);
  const result = f.b.tex(op, srcs, {
    isSparse: texel !== undefined,
    component,
    gatherOffsets,
    textureNonUniform: (texture.flags & Flag.nonUniform) !== 0,
    samplerNonUniform: samples && (sampler.flags & Flag.nonUniform) !== 0,
  });
  return texel ? sparseResult(f, expression, texel, result) : result;
}

export function callImage(f: Body, expression: BuiltinExpression): Value {
  const { args, callee } = expression;
  const { name, parameters } = callee;
  const image = locate(f, args[0]) as DerefInstr;
  const type = image.type as ImageType;
  const shared = { ...imageIndices(image), access: nonUniformAccess(image) };
  if (name === "imageSize" || name === "imageSamples") {
    f.precision = Precision.high;
    f.begin(expression);
    if (name === "imageSamples") return f.intrinsic("image_deref_samples", [image], shared);
    return f.intrinsic("image_deref_size", [image, f.int(0)], { ...shared, numComponents: sizeComponents(type) });
  }
  shared.access |= accessBits(placeFlags(args[0])) & (Access.coherent | Access.volatile);
  let next = 1;
  const take = (role: Role): Def | undefined => (parameters[next]?.role === role ? f.aside(args[next++]) : undefined);
  // An input attachment is read where the fragment is.
  const coord = texelCoordinate(f.b, [take("coord") ?? f.literal([0, 0])]);
  const target = [image, coord, take("sample") ?? f.b.undef()];
  if (name.includes("Atomic")) return atomic(f, expression, target, args.slice(next), shared);
  const texelType: SizedType = `${type.element.base}32`;
  if (name === "imageStore") {
    const srcs = [...target, f.aside(args[next]), f.int(0)];
    f.begin(expression);
    return f.intrinsic("image_deref_store", srcs, { ...shared, srcType: texelType });
  }
  const texel = args[next] && (locate(f, args[next]) as Place);
  if (texel) f.precision = Precision.high;
  f.begin(expression);
  const options = { ...shared, destType: texelType, numComponents: texel ? 5 : 4 };
  const result = f.intrinsic(texel ? "image_deref_sparse_load" : "image_deref_load", [...target, f.int(0)], options);
  return texel ? sparseResult(f, expression, texel, result) : result;
}
