// Texture instructions made from another.
import { type Builder, type Def, dimInfo, type TexInstr, type TexOp, type TexParams, type TexSrcKind } from "@nir/core";
import { withPrecisionOf } from "../alu/expansion.js";

export type TexSrcs = { [Kind in TexSrcKind]?: Def };

/** A copy of `tex` with another operation, and with some sources and parameters changed or taken out. */
export function rebuild(b: Builder, tex: TexInstr, op: TexOp, srcs: TexSrcs, params?: Partial<TexParams>): TexInstr {
  const own = Object.fromEntries(tex.srcs.map(({ kind, def }) => [kind, def]));
  return withPrecisionOf(tex, b.tex(op, { ...own, ...srcs }, { ...tex.params, ...params }));
}

/** The size of the first level of the texture that `tex` reads, and then its layers if it is an array. */
export function baseSize(b: Builder, { srcs, params }: TexInstr): Def {
  const { dim, isArray, textureIndex, textureNonUniform } = params;
  const texture = Object.fromEntries(
    srcs.filter(({ kind }) => kind.startsWith("texture_")).map(({ kind, def }) => [kind, def]),
  );
  const hasLevels = dim !== "Rect" && dim !== "Buf" && !dimInfo(dim).multisampled;
  return b.tex(
    "txs",
    { ...texture, lod: hasLevels ? 0 : undefined },
    { dim, isArray, textureIndex, textureNonUniform },
  );
}

/** `value` with its first `count` components replaced by what `change` makes of them. */
export function changeLeading(b: Builder, value: Def, count: number, change: (leading: Def) => Def): Def {
  const all = Array.from({ length: value.numComponents }, (_, i) => i);
  const changed = change(b.swizzle(value, all.slice(0, count)));
  if (count >= all.length) return changed;
  return b.vec(all.map((component) => ({ def: component < count ? changed : value, component })));
}

/** A float, or a signed integer, at another size. */
export function resize(b: Builder, value: Def, family: "f2f" | "i2i", bitSize: number): Def {
  return value.bitSize === bitSize ? value : b.alu(`${family}${bitSize as 16 | 32 | 64}`, [value]);
}
