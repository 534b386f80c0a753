import {
  type Builder,
  constIndex,
  type Def,
  definePass,
  dimComponents,
  hasImplicitDerivatives,
  identitySwizzle,
  type PassDescriptor,
  resolveOptions,
  rewriteTex,
  type Shader,
  setTexSrc,
  type TexInstr,
  texSrc,
} from "@nir/core";
import { keepAllBits } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { gradientLod } from "./gradients.js";
import { baseSize, changeLeading, rebuild, resize } from "./rebuild.js";

/** What to remove. Each is `true` by default. */
export interface LowerTexOptions {
  /** Divides the position and the comparator by the projector. */
  readonly projection?: boolean;
  /**
   * Adds the offset of a fetch, a gather or a rectangle's sample to the position. Other samples keep theirs: it counts
   * texels of each level that is read, so no one position stands for it.
   */
  readonly offsets?: boolean;
  /** Turns a gather with four offsets into four gathers. */
  readonly gatherOffsets?: boolean;
  /** Turns `txd` into `txl`, at the level that the gradients choose. Anisotropic filtering is lost. */
  readonly gradients?: boolean;
  /** Where a stage has no derivatives, makes a sample that would take them read level 0. */
  readonly implicitLod?: boolean;
  /** Works out the size of any level from that of the first. */
  readonly sizes?: boolean;
}

type Lowering = (b: Builder, tex: TexInstr) => Def | boolean;

const project: Lowering = (b, tex) => {
  const [projector, coord, comparator] = (["projector", "coord", "comparator"] as const).map(
    (kind) => texSrc(tex, kind)?.def,
  );
  if (!projector || !coord) return false;
  const divide = (value: Def): Def => b.fdiv(value, resize(b, projector, "f2f", value.bitSize));
  setTexSrc(tex, "coord", changeLeading(b, coord, dimComponents(tex.params.dim), divide));
  if (comparator) setTexSrc(tex, "comparator", divide(comparator));
  setTexSrc(tex, "projector", undefined);
  return true;
};

const makeLodExplicit: Lowering = (b, tex) => {
  const { stage, info } = b.shader;
  if (stage === "fragment" || info.derivativeGroup || !hasImplicitDerivatives(tex) || tex.info.query) return false;
  if (tex.op === "tg4") return rebuild(b, tex, "tg4", { bias: undefined }, { implicitLod: false });
  return rebuild(b, tex, "txl", { bias: undefined, lod: texSrc(tex, "bias")?.def ?? b.float(0) });
};

const splitGather: Lowering = (b, tex) => {
  const { gatherOffsets, isSparse } = tex.params;
  if (!gatherOffsets || texSrc(tex, "backend1")) return false;
  const shared = texSrc(tex, "offset")?.def;
  const gathers = [0, 2, 4, 6].map((at): Def => {
    const own = b.int(gatherOffsets.slice(at, at + 2), shared?.bitSize);
    return rebuild(b, tex, "tg4", { offset: shared ? b.iadd(shared, own) : own }, { gatherOffsets: undefined });
  });
  // The texel at the offset itself is the last of a gather's four.
  const texels = gathers.map((gather) => b.channel(gather, 3));
  if (!isSparse) return b.vec(texels);
  const codes = gathers.map((gather) => b.channel(gather, 4));
  return b.vec([...texels, codes.reduce((all, code) => b.sparseResidencyCodeAnd(all, code))]);
};

const addOffset: Lowering = (b, tex) => {
  const [offset, coord] = [texSrc(tex, "offset")?.def, texSrc(tex, "coord")?.def];
  const isRect = tex.params.dim === "Rect";
  const isFetch = tex.info.coord === "int";
  const readsFirstLevel = tex.op === "tg4" && !tex.params.implicitLod && !texSrc(tex, "lod") && !texSrc(tex, "min_lod");
  if (!offset || !coord || !(isFetch || isRect || readsFirstLevel)) return false;
  const axes = offset.numComponents;
  const toFloat = (value: Def): Def => resize(b, b.i2f32(value), "f2f", coord.bitSize);
  let step = isFetch ? resize(b, offset, "i2i", coord.bitSize) : toFloat(offset);
  if (!isFetch && !isRect) step = b.fdiv(step, toFloat(b.swizzle(baseSize(b, tex), identitySwizzle(axes))));
  const projector = texSrc(tex, "projector")?.def;
  if (projector) step = b.fmul(step, resize(b, projector, "f2f", coord.bitSize));
  setTexSrc(
    tex,
    "coord",
    changeLeading(b, coord, axes, (position) => b.alu(isFetch ? "iadd" : "fadd", [position, step])),
  );
  setTexSrc(tex, "offset", undefined);
  return true;
};

const useLod: Lowering = (b, tex) =>
  tex.op === "txd" &&
  !texSrc(tex, "backend1") &&
  rebuild(b, tex, "txl", { ddx: undefined, ddy: undefined, lod: gradientLod(b, tex) });

const shrinkSize: Lowering = (b, tex) => {
  const lod = tex.op === "txs" && texSrc(tex, "lod")?.def;
  if (!lod || constIndex(lod) === 0) return false;
  const first = rebuild(b, tex, "txs", { lod: b.int(0) });
  const level = resize(b, lod, "i2i", 32);
  // The minimum keeps the size of a null descriptor at zero.
  const shrink = (size: Def): Def => b.umin(size, b.umax(b.ushr(size, level), 1));
  return changeLeading(b, first, tex.numComponents - Number(tex.params.isArray), shrink);
};

/**
 * Replaces the ways of using a texture that a machine lacks with arithmetic and plainer texture instructions.
 *
 *     txf %p (coord), %o (offset)        →        %q = iadd %p, %o
 *                                                 txf %q (coord)
 */
export function lowerTex(shader: Shader, options?: LowerTexOptions): boolean {
  checkShader(shader);
  const { projection, offsets, gatherOffsets, gradients, implicitLod, sizes } = resolveOptions(lowerTexPass, options);
  const apply = (lowering: Lowering): boolean =>
    rewriteTex(shader, (b, tex) => {
      keepAllBits(b);
      return lowering(b, tex);
    });
  // Each may leave work for a later one.
  return [
    projection && project,
    implicitLod && makeLodExplicit,
    gatherOffsets && splitGather,
    offsets && addOffset,
    gradients && useLod,
    sizes && shrinkSize,
  ]
    .map((lowering) => lowering && apply(lowering))
    .includes(true);
}

export const lowerTexPass: PassDescriptor<LowerTexOptions> = /* @__PURE__ */ definePass<LowerTexOptions>({
  name: "lower-tex",
  summary: "Replace projection, offsets, gradients and other uses of textures with plainer ones",
  options: {
    projection: { type: "boolean", default: true, summary: "Divide by the projector" },
    offsets: {
      type: "boolean",
      default: true,
      summary: "Add the offsets of fetches, gathers and rectangles to the position",
    },
    gatherOffsets: { type: "boolean", default: true, summary: "Turn a gather with four offsets into four gathers" },
    gradients: { type: "boolean", default: true, summary: "Turn gradients into a level of detail" },
    implicitLod: { type: "boolean", default: true, summary: "Read level 0 where a stage has no derivatives" },
    sizes: { type: "boolean", default: true, summary: "Work out the size of a level from that of the first" },
  },
  run: lowerTex,
});
