// Spells out what `info.robustAccess` promises, for a target that leaves an index out of range undefined:
//
//     %p = deref_array %array, %i        →        %j = umin %i, 7
//                                                 %p = deref_array %array, %j
//
// It is in core because the interpreter and every writer of such a target need it.
import type { Builder } from "../builder/builder.js";
import { setTexSrc } from "../ir/edit.js";
import type { Def, DerefInstr, Instr, IntrinsicInstr, Src, TexInstr } from "../ir/instr.js";
import { chaseAluSrc, chaseSrc, constIndex, type Scalar } from "../ir/scalar.js";
import type { Shader } from "../ir/shader.js";
import { identitySwizzle } from "../ir/swizzle.js";
import { setSrc } from "../ir/uses.js";
import { dimComponents, texSrc } from "../tex/table.js";
import { rewriteInstrs } from "./rewrite.js";

/** The most that an index can be, as far as the instruction that makes it shows. */
function upperBound(index: Scalar): number {
  const { op } = index.def;
  const known = ({ def, component }: Scalar): number => constIndex(def, component) ?? Infinity;
  if (op === "iand" || op === "umin") return Math.min(known(chaseAluSrc(index, 0)), known(chaseAluSrc(index, 1)));
  return op === "umod" ? (known(chaseAluSrc(index, 1)) || Infinity) - 1 : known(index);
}

/** `length` makes one that is not known now, which is at least 1. A negative index becomes the last. */
function clampIndex(b: Builder, index: Src, length: number | (() => Def)): boolean {
  if (upperBound(chaseSrc(index)) < (typeof length === "number" ? length : 1)) return false;
  setSrc(index, b.umin(index, typeof length === "number" ? length - 1 : b.isub(length(), 1)), [0]);
  return true;
}

function clampElement(b: Builder, { srcs }: DerefInstr): boolean {
  const parent = srcs[0].def as DerefInstr;
  const { type } = parent;
  if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix") return false;
  const { length } = type;
  if (typeof length !== "number") return clampIndex(b, srcs[1], () => b.loadSpecConstant({ specConstant: length }));
  return clampIndex(b, srcs[1], length || ((): Def => b.derefBufferArrayLength(parent)));
}

function clampFetch(b: Builder, tex: TexInstr): true {
  const texture = { texture_deref: texSrc(tex, "texture_deref")!.def };
  const isSingle = tex.op === "txf";
  const part = texSrc(tex, isSingle ? "lod" : "ms_index");
  if (part) clampIndex(b, part, () => b.tex(isSingle ? "query_levels" : "texture_samples", texture));
  const size = b.tex("txs", isSingle ? { ...texture, lod: part?.def ?? 0 } : texture);
  setTexSrc(tex, "coord", b.umin(texSrc(tex, "coord")!, b.isub(size, 1)));
  return true;
}

function clampTexel(b: Builder, { srcs: [image, coord], indices }: IntrinsicInstr<"image_deref_load">): true {
  const { imageDim, imageArray, format } = indices;
  const numComponents = dimComponents(imageDim) + Number(imageArray);
  const size = b.imageDerefSize(image.def, 0, { imageDim, imageArray, format, numComponents });
  const def = b.umin({ def: coord.def, swizzle: identitySwizzle(numComponents) }, b.isub(size, 1));
  const parts = identitySwizzle(4).map((component) => ({
    def: component < numComponents ? def : coord.def,
    component,
  }));
  setSrc(coord, b.vec(parts));
  return true;
}

function clamp(b: Builder, instr: Instr): boolean {
  if (instr.op === "deref_array") return clampElement(b, instr);
  if (instr.op === "txf" || instr.op === "txf_ms") return clampFetch(b, instr);
  if (instr.op === "image_deref_load") return clampTexel(b, instr);
  if (instr.kind !== "alu") return false;
  const { family, shape } = instr.info;
  return (family === "vector_extract" || family === "vector_insert") && clampIndex(b, instr.srcs.at(-1)!, shape![0]);
}

/**
 * Clamps every index and every texel that is read, if the shader has `info.robustAccess`, and clears that. Run it before
 * derefs, textures or vector indexing are lowered. A store to a texel that is outside an image has no effect as it is.
 */
export function lowerRobustAccess(shader: Shader): boolean {
  if (!shader.info.robustAccess) return false;
  rewriteInstrs(shader, clamp);
  shader.info.robustAccess = undefined;
  return true;
}
