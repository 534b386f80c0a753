// The words for the IR's enumerations, on which the tables, the validator, the printer and the parser must agree.

import type { ImageDim } from "../types/types.js";
import type { Interpolation, VariableMode } from "./variable.js";

export const MODES: readonly VariableMode[] = [
  "shader_in",
  "shader_out",
  "system",
  "uniform",
  "image",
  "ubo",
  "ssbo",
  "push_const",
  "constant",
  "global",
  "shared",
  "task_payload",
  "ray_payload",
  "ray_payload_in",
  "callable_data",
  "callable_data_in",
  "ray_hit_attrib",
  "shader_record",
  "opaque",
  "shader_temp",
  "function_temp",
];

/** In the order of Mesa's numbers. */
export const INTERPOLATIONS: readonly Interpolation[] = ["none", "smooth", "flat", "noperspective", "explicit"];

/** One word for each bit of `Access`, from the lowest. */
export const ACCESS_WORDS: readonly string[] = [
  "coherent",
  "volatile",
  "restrict",
  "readonly",
  "writeonly",
  "non-uniform",
  "reorderable",
  "non-temporal",
  "include-helpers",
  "aliased",
  "atomic",
  "make-available",
  "make-visible",
  "non-private",
  "sign-extend",
  "zero-extend",
];

/** One word for each bit of `Semantics`. */
export const SEMANTICS_WORDS: readonly string[] = ["ACQ", "REL", "AVAILABLE", "VISIBLE", "VOLATILE"];

/** One word for each bit of `Flag` and of `FloatFlag`. */
export const FLAG_WORDS: readonly string[] = [
  "exact",
  "no_contraction",
  "relaxed_precision",
  "non_uniform",
  "nsw",
  "nuw",
  "keep_nan",
  "keep_inf",
  "keep_sz",
  "no_recip",
  "no_fuse",
  "no_reassoc",
  "no_transform",
  "fast",
];

/** The qualifiers that Mesa writes in front of a variable's mode. */
export const PREFIXES = ["centroid", "sample", "patch", "invariant", "perView", "perPrimitive"] as const;

/** The numbers that a variable or a member may have, written as `key=value`. */
export const NUMBERED = ["index", "xfbBuffer", "xfbStride", "xfbOffset", "stream"] as const;

/** How each dimension is spelt in the name of a type. */
export const DIM_NAMES: Readonly<Record<ImageDim, string>> = {
  "1D": "1D",
  "2D": "2D",
  "3D": "3D",
  Cube: "Cube",
  Rect: "2DRect",
  Buf: "Buffer",
  External: "ExternalOES",
  "2D-MSAA": "2DMS",
  Subpass: "Subpass",
  "Subpass-MSAA": "SubpassMS",
};

/** The image formats that are written in front of a variable's type, as Mesa has them. */
export const MESA_FORMAT = /^[rab]\d[a-z\d]*_\w+$/;

/** The texture parameters that are written as a phrase when they are set. */
export const TEX_PHRASES = [
  ["implicitLod", "implicit lod"],
  ["textureNonUniform", "texture non-uniform"],
  ["samplerNonUniform", "sampler non-uniform"],
  ["isSparse", "sparse"],
  ["skipHelpers", "skip_helpers"],
] as const;

/** The letters that name the components of a value of this width. */
export function componentLetters(width: number): string {
  return width > 4 ? "abcdefghijklmnop" : "xyzw";
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** A JSON string that holds nothing that a terminal or an editor would act on. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/(?! )[\p{C}\p{Z}]|(?<=\*)\/|(?<=\/)[/*]/gu, (found) =>
    found.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}
