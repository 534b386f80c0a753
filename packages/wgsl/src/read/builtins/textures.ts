import {
  type Def,
  type DerefInstr,
  dimInfo,
  type ImageType,
  identitySwizzle,
  type SizedType,
  type TexOp,
} from "@nir/core";
import { imageIndices, type Numeric, scalars, sizeComponents, swizzle, texelCoordinate } from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import type { ExpressionReader } from "../expressions.js";
import type { Builtin, Builtins } from "./builtin.js";

/** One call of a texture function. Its arguments go by the names that the specification gives the parameters. */
class TextureCall {
  private readonly args: Record<string, Def | undefined> = {};
  private readonly given: Record<string, tree.Expression> = {};
  private readonly texture: DerefInstr;
  private readonly type: ImageType;

  constructor(
    private readonly r: ExpressionReader,
    private readonly call: tree.Call,
  ) {
    call.args.forEach((arg, i) => {
      const { name } = call.builtin!.parameters[i];
      this.given[name] = arg;
      this.args[name] = r.def(r.value(arg));
    });
    this.texture = this.args.t as DerefInstr;
    this.type = this.texture.type as ImageType;
  }

  /** A layer, or the level of a depth texture, which WGSL counts with an integer. */
  private float(name: string): Def | undefined {
    const value = this.args[name];
    const type = value && this.given[name].type.name;
    if (!value || type === "f32") return value;
    const known = this.given[name].value;
    return known === undefined
      ? this.r.b.alu(type === "i32" ? "i2f32" : "u2f32", [value])
      : this.r.b.float(Number(known));
  }

  private coord(layer: Def | undefined): Def {
    const coords = this.args.coords!;
    return layer ? this.r.b.vec([...scalars(coords), layer]) : coords;
  }

  /** A depth is the first of four components. */
  private texel(all: Def): Numeric {
    return all.numComponents > this.call.type.count ? swizzle(all, [0]) : all;
  }

  sample(op: TexOp): Numeric {
    const { s, depth_ref: comparator, bias, ddx, ddy, offset } = this.args;
    const lod = op === "txl" ? (this.float("level") ?? this.r.int(0)) : undefined;
    const coord = this.coord(this.float("array_index"));
    const srcs = { texture_deref: this.texture, sampler_deref: s, coord, comparator, bias, lod, ddx, ddy, offset };
    return this.texel(this.r.b.tex(op, srcs, { component: Number(this.given.component?.value ?? 0) }));
  }

  sampleClamped(): Numeric {
    const { b } = this.r;
    const half = b.fdiv(0.5, b.u2f32(this.size()));
    this.args.coords = b.fclamp(this.args.coords!, half, b.fsub(1, half));
    return this.sample("txl");
  }

  private storageTexel(): [image: Def, coord: Def, sample: Def] {
    const { b } = this.r;
    const { coords, array_index: layer } = this.args;
    return [this.texture, texelCoordinate(b, layer ? [coords!, layer] : [coords!]), b.undef()];
  }

  private get texelType(): SizedType {
    return `${this.type.element.base}32`;
  }

  load(): Numeric {
    const { r, texture, args } = this;
    if (this.type.usage === "storage") {
      const indices = { ...imageIndices(texture), destType: this.texelType, numComponents: 4 };
      return r.b.imageDerefLoad(...this.storageTexel(), r.int(0), indices);
    }
    const srcs = { texture_deref: texture, coord: this.coord(args.array_index) };
    const ms_index = args.sample_index;
    return this.texel(
      ms_index ? r.b.tex("txf_ms", { ...srcs, ms_index }) : r.b.tex("txf", { ...srcs, lod: args.level ?? r.int(0) }),
    );
  }

  store(): undefined {
    const { r, texture } = this;
    r.b.imageDerefStore(...this.storageTexel(), this.args.value!, r.int(0), {
      ...imageIndices(texture),
      srcType: this.texelType,
    });
  }

  /** The dimensions, and then the layers of an array. */
  size(): Def {
    const { r, texture, type } = this;
    if (type.usage === "storage")
      return r.b.imageDerefSize(texture, r.int(0), { ...imageIndices(texture), numComponents: sizeComponents(type) });
    const lod = dimInfo(type.dim).multisampled ? undefined : (this.args.level ?? r.int(0));
    return r.b.tex("txs", { texture_deref: texture, lod });
  }

  count(op: TexOp): Def {
    return this.r.b.tex(op, { texture_deref: this.texture });
  }
}

export function textureFunctions(): Builtins {
  const of =
    (read: (texture: TextureCall, call: tree.Call) => Numeric | undefined): Builtin =>
    (r, call) =>
      read(new TextureCall(r, call), call);
  const sample = (op: TexOp): Builtin => of((it) => it.sample(op));
  return {
    textureSample: sample("tex"),
    textureSampleCompare: sample("tex"),
    textureSampleBias: sample("txb"),
    textureSampleLevel: sample("txl"),
    textureSampleCompareLevel: sample("txl"),
    textureSampleGrad: sample("txd"),
    textureGather: sample("tg4"),
    textureGatherCompare: sample("tg4"),
    textureSampleBaseClampToEdge: of((it) => it.sampleClamped()),
    textureLoad: of((it) => it.load()),
    textureStore: of((it) => it.store()),
    textureDimensions: of((it, { type }) => swizzle(it.size(), identitySwizzle(type.count))),
    textureNumLayers: of((it) => swizzle(it.size(), [2])),
    textureNumLevels: of((it) => it.count("query_levels")),
    textureNumSamples: of((it) => it.count("texture_samples")),
  };
}
