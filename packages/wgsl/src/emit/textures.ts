import {
  type BaseType,
  type DerefInstr,
  dimComponents,
  type ImageType,
  type IntrinsicInstr,
  type NumericType,
  type Swizzled,
  type TexInstr,
  type TexSrcKind,
  texSrc,
  vectorType,
} from "@nir/core";
import { argumentList, call, constantBits, type Expression, primary, scalarsOf, type Values } from "@nir/emit";
import { isSmallOffset, isZeroSrc } from "../passes/sampling.js";
import { TRY_GENERAL, unsupported } from "../unsupported.js";
import type { Module } from "./module.js";

/** Writes the operations on one texture or storage image. */
export class ImageWriter {
  private readonly type: ImageType;
  private readonly texel: NumericType;

  constructor(
    private readonly values: Values<Module>,
    private readonly name: string,
    deref: DerefInstr,
  ) {
    this.type = deref.type as ImageType;
    this.texel = vectorType(this.type.element.base, 32, 4);
  }

  private apply(fn: string, args: readonly (Expression | string)[], type: NumericType): Expression {
    return primary(`${fn}(${argumentList([this.name, ...args])})`, type);
  }

  private read(src: Swizzled, first: number, count: number, base: BaseType): Expression {
    const value = this.values.part(src, first, count, base);
    const type = vectorType(base, 32, count);
    return value.type.bitSize === 32 ? value : call(this.values.module.numeric(type), [value], type);
  }

  /** The position, and then the layer of an array. */
  private coordinate(src: Swizzled, base: BaseType): (Expression | string)[] {
    // A texel of a cube is in a face, which counts as a layer.
    const isInFace = base === "int" && this.type.dim === "Cube";
    const count = isInFace ? 2 : dimComponents(this.type.dim);
    const hasLayer = isInFace || this.type.arrayed;
    if (src.swizzle.length < count + Number(hasLayer)) throw unsupported("a coordinate that is too short");
    const position = this.read(src, 0, count, base);
    if (!hasLayer) return [position];
    return [position, base === "float" ? this.whole(src, count) : this.read(src, count, 1, base)];
  }

  /** A float component as the nearest integer. One that was just made from an integer is that again. */
  private whole(src: Swizzled, at: number): string {
    const value = this.read(src, at, 1, "float");
    const { text } = value;
    const { op } = scalarsOf(src)[at].def;
    if (/^\d{1,9}\.0$/.test(text)) return text.slice(0, -2);
    const isConverted = (op === "i2f32" || op === "u2f32") && text.startsWith("f32(");
    return isConverted ? text.slice(4, -1) : `i32(round(${this.values.module.atRunTime(value).text}))`;
  }

  private size(level: Swizzled | undefined): Expression {
    const { dim, arrayed, usage } = this.type;
    const count = dim === "Cube" ? 2 : dimComponents(dim);
    const size = this.apply(
      "textureDimensions",
      level && constantBits(level)?.[0] !== 0 ? [this.values.integer(level)] : [],
      vectorType("uint", 32, count),
    );
    const type = vectorType("uint", 32, count + 1);
    const layers = this.count("textureNumLayers").text + (dim === "Cube" && usage === "storage" ? " / 6u" : "");
    return arrayed ? primary(`${this.values.module.numeric(type)}(${size.text}, ${layers})`, type) : size;
  }

  private count(fn: string): Expression {
    return this.apply(fn, [], vectorType("uint", 32, 1));
  }

  /** Vulkan reads a depth as `(d, 0, 0, 1)`. */
  private color(value: Expression): Expression {
    return this.type.shadow ? primary(`vec4f(${value.text}, 0.0, 0.0, 1.0)`, this.texel) : value;
  }

  private offset(tex: TexInstr): Expression[] {
    const src = texSrc(tex, "offset");
    if (src && !isSmallOffset(src.def))
      throw unsupported("a texel offset that is not a constant from -8 to 7", TRY_GENERAL);
    return src ? [this.values.read(src, "int")] : [];
  }

  private sample(tex: TexInstr, sampler: string): Expression {
    const { op, params } = tex;
    const { dim, shadow, element } = this.type;
    const float = (kind: TexSrcKind): Expression[] => {
      const src = texSrc(tex, kind);
      return src ? [this.read(src, 0, src.swizzle.length, "float")] : [];
    };
    const at = [sampler, ...this.coordinate(texSrc(tex, "coord")!, "float"), ...float("comparator")];
    const offset = this.offset(tex);
    if (dim === "1D" && ((op !== "tex" && op !== "txl") || offset.length))
      throw unsupported("this way of sampling a 1D texture", TRY_GENERAL);
    if (op === "tg4") {
      if (params.implicitLod || texSrc(tex, "lod") || texSrc(tex, "bias") || (shadow && params.component))
        throw unsupported("a gather with a level of detail");
      const component = shadow ? "" : `${params.component}, `;
      return primary(
        `textureGather${params.isShadow ? "Compare" : ""}(${component}${argumentList([this.name, ...at, ...offset])})`,
        this.texel,
      );
    }
    if (element.base !== "float") throw unsupported("sampling an integer texture");
    if (params.isShadow) {
      const isBase = isZeroSrc(tex, "lod") || (isZeroSrc(tex, "ddx") && isZeroSrc(tex, "ddy"));
      if (op !== "tex" && !isBase)
        throw unsupported("a depth comparison with a bias, a gradient or a level other than 0");
      return this.apply(`textureSampleCompare${isBase ? "Level" : ""}`, [...at, ...offset], element);
    }
    if (shadow && op !== "tex" && op !== "txl") throw unsupported("a depth texture with a bias or a gradient");
    // The level of a depth texture is an integer in WGSL. Its sampler cannot filter, so it would take the nearest anyway.
    const level =
      shadow && op === "txl"
        ? [isZeroSrc(tex, "lod") ? "0" : this.whole(texSrc(tex, "lod")!, 0)]
        : [...float("bias"), ...float("lod"), ...float("ddx"), ...float("ddy")];
    const form = op === "txb" ? "Bias" : op === "txl" ? "Level" : op === "txd" ? "Grad" : "";
    return this.color(this.apply(`textureSample${form}`, [...at, ...level, ...offset], this.texel));
  }

  texture(tex: TexInstr, sampler: string): Expression {
    const { op } = tex;
    if (texSrc(tex, "min_lod")) throw unsupported("a minimum level of detail");
    if (op === "lod") throw unsupported("a query of the level of detail");
    if (op === "txs") return this.size(texSrc(tex, "lod"));
    if (op === "query_levels" || op === "texture_samples")
      return this.count(op === "query_levels" ? "textureNumLevels" : "textureNumSamples");
    if (tex.info.coord === "float") return this.narrowed(this.sample(tex, sampler), tex);
    if (this.type.dim === "Cube") throw unsupported("a fetch from a cube");
    const last = texSrc(tex, "ms_index") ?? texSrc(tex, "lod");
    return this.narrowed(
      this.color(
        this.apply(
          "textureLoad",
          [...this.coordinate(texSrc(tex, "coord")!, "int"), last ? this.values.integer(last) : "0"],
          this.texel,
        ),
      ),
      tex,
    );
  }

  private narrowed(texel: Expression, result: TexInstr | IntrinsicInstr): Expression {
    const type = vectorType(texel.type.base, result.bitSize, texel.type.components);
    return result.bitSize === 32 ? texel : call(this.values.module.numeric(type), [texel], type);
  }

  /** A store gives an expression too, whose type means nothing. */
  storage(access: IntrinsicInstr): Expression {
    const { op, srcs } = access;
    if (op === "image_deref_size") return this.size(undefined);
    if (op !== "image_deref_load" && op !== "image_deref_store") throw unsupported(`the intrinsic ${op}`, TRY_GENERAL);
    const level = srcs[srcs.length - 1];
    if (constantBits(level)?.[0] !== 0) throw unsupported("a level of a storage image");
    const at = this.coordinate(srcs[1], "int");
    if (op === "image_deref_load") return this.narrowed(this.apply("textureLoad", at, this.texel), access);
    const parts = scalarsOf(srcs[3]);
    const type = vectorType(this.texel.base, srcs[3].def.bitSize, 4);
    const value = this.values.gather(
      [0, 1, 2, 3].map((i) => parts[i] ?? parts[0]),
      type,
    );
    return this.apply(
      "textureStore",
      [...at, type.bitSize === 32 ? value : call("vec4f", [value], this.texel)],
      this.texel,
    );
  }
}
