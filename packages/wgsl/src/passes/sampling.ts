// The texture operations that WGSL has in another form.
import {
  type Builder,
  bitsToFloat,
  cloneInstr,
  constValue,
  type Def,
  identitySwizzle,
  setTexParams,
  setTexSrc,
  type TexInstr,
  type TexSrcKind,
  texSrc,
} from "@nir/core";
import { texLike } from "@nir/emit";

function project(b: Builder, tex: TexInstr, divisor: Def): void {
  for (const kind of ["coord", "comparator"] as const) {
    const src = texSrc(tex, kind);
    if (src) setTexSrc(tex, kind, b.fdiv(src, divisor));
  }
  setTexSrc(tex, "projector", undefined);
}

/** Whether a texture source is the float or integer constant zero. */
export function isZeroSrc(tex: TexInstr, kind: TexSrcKind): boolean {
  const def = texSrc(tex, kind)?.def;
  return (
    !!def && identitySwizzle(def.numComponents).every((i) => bitsToFloat(constValue(def, i) ?? 1, def.bitSize) === 0)
  );
}

/** Whether WGSL's sampling functions take an offset. */
export function isSmallOffset(offset: Def): boolean {
  return identitySwizzle(offset.numComponents).every((i) => (Number(constValue(offset, i) ?? 8) + 8) >>> 0 < 16);
}

/** The components of a value, and then zeros. */
export function padded(b: Builder, def: Def, length: number): Def {
  return b.vec(identitySwizzle(length).map((component) => (component < def.numComponents ? { def, component } : 0)));
}

/** Moves a texel offset into the coordinate, as a `step` of its type. */
export function applyOffset(b: Builder, tex: TexInstr, add: "iadd" | "fadd", step: Def): true {
  const { def } = texSrc(tex, "coord")!;
  setTexSrc(tex, "coord", b.alu(add, [def, padded(b, step, def.numComponents)]));
  setTexSrc(tex, "offset", undefined);
  return true;
}

/** One step towards what WGSL has. */
export function lowerTex(b: Builder, tex: TexInstr): Def | boolean {
  const { op, info, params, numComponents } = tex;
  const [projector, offset] = (["projector", "offset"] as const).map((kind) => texSrc(tex, kind)?.def);
  const { gatherOffsets } = params;
  if (projector) {
    project(b, tex, projector);
    return true;
  }
  // WebGPU has no sparse textures, so the code of residency says nothing.
  if (params.isSparse) {
    setTexParams(tex, { isSparse: false });
    return padded(b, texLike(b, tex, op, {}), numComponents);
  }
  if (gatherOffsets) {
    const texels = [0, 2, 4, 6].map((i) => {
      const shift = b.int(gatherOffsets.slice(i, i + 2));
      const def = cloneInstr(tex, b.cursor);
      setTexParams(def, { gatherOffsets: undefined });
      setTexSrc(def, "offset", shift);
      return { def, component: 3 };
    });
    return b.vec(texels);
  }
  return !!offset && info.coord === "int" && applyOffset(b, tex, "iadd", offset);
}
