import {
  dimComponents,
  type NumericType,
  scalarType,
  type TexInstr,
  type TexSrcKind,
  texSrc,
  vectorType,
} from "@nir/core";
import { binary, call, constantBits, type Expression, primary, scalarsOf, type Values } from "@nir/emit";
import type { Sampler } from "../interface/samplers.js";
import { unsupported } from "../unsupported.js";
import { gatherFunction } from "./gathers.js";
import type { Module } from "./module.js";

const KNOWN_SOURCES = /^(coord|comparator|offset|bias|lod|dd[xy]|(texture|sampler)_deref)$/;

const HALF = 0x3f000000;

/** Writes one texture instruction. A 1D texture is a 2D one of one row. */
export class TextureWriter {
  private readonly module: Module;
  private readonly isRow: boolean;
  private readonly result: NumericType;

  constructor(
    private readonly values: Values<Module>,
    private readonly tex: TexInstr,
    private readonly sampler: Sampler,
  ) {
    this.module = values.module;
    this.isRow = sampler.image.dim === "1D";
    this.result = vectorType(tex.info.query ? "int" : sampler.image.element.base, tex.bitSize, tex.numComponents);
  }

  private apply(name: string, args: readonly Expression[], type = this.result): Expression {
    return primary(`${name}(${[this.sampler.name, ...args.map(({ text }) => text)].join(", ")})`, type);
  }

  private read(kind: TexSrcKind): Expression[] {
    const src = texSrc(this.tex, kind);
    return src ? [this.values.read(src, this.tex.info.coord === "float" ? "float" : "int")] : [];
  }

  /** The first `count` components of a source and then the whole of `last`. In a row, `y` goes after the first. */
  private vector(kind: TexSrcKind, count: number, base: "float" | "int", y: number, last?: TexSrcKind): Expression {
    const { values, module, tex } = this;
    const more = last && texSrc(tex, last);
    const own = scalarsOf(texSrc(tex, kind)!).slice(0, count);
    if (own.length < count) throw unsupported("a coordinate that is too short");
    const parts = more ? [...own, ...scalarsOf(more)] : own;
    const gather = (from: number, to: number): Expression =>
      values.gather(parts.slice(from, to), vectorType(base, parts[0].def.bitSize, to - from));
    if (!this.isRow) return gather(0, parts.length);
    const type = vectorType(base, 32, parts.length + 1);
    const rest = parts.length > 1 ? [gather(1, parts.length)] : [];
    return call(module.numeric(type), [gather(0, 1), module.literal([y], scalarType(base)), ...rest], type);
  }

  private get axes(): number {
    return dimComponents(this.sampler.image.dim);
  }

  private coordinate(base: "float" | "int", last?: TexSrcKind): Expression {
    return this.vector(
      "coord",
      this.axes + Number(this.sampler.image.arrayed),
      base,
      base === "float" ? HALF : 0,
      last,
    );
  }

  private offset(): Expression[] {
    const src = texSrc(this.tex, "offset");
    if (src && !constantBits(src)?.every((bits) => (bits | 0) >= -8 && (bits | 0) <= 7))
      throw unsupported("a texel offset that is not a constant from -8 to 7");
    return src ? [this.vector("offset", this.axes, "int", 0)] : [];
  }

  /** The gradients that do for a comparison what the instruction's level or bias does, where GLSL takes neither. */
  private gradientsForShadow(): Expression[] {
    const lod = texSrc(this.tex, "lod");
    const position = this.vector("coord", this.axes, "float", HALF);
    const { type } = position;
    if (lod && constantBits(lod)?.[0] !== 0)
      throw unsupported("a comparison with a cube or an array at a level other than 0");
    const [bias] = this.read("bias");
    return ["dFdx", "dFdy"].map((name) => {
      if (lod) return this.module.literal(new Array(type.components).fill(0), type);
      const gradient = call(name, [position], type);
      return bias ? binary(gradient, "*", call("exp2", [bias], bias.type), type) : gradient;
    });
  }

  private sample(): Expression {
    const { op, params } = this.tex;
    const { dim, arrayed } = this.sampler.image;
    const at = this.coordinate("float", "comparator");
    const offset = this.offset();
    const suffix = offset.length ? "Offset" : "";
    if (op === "txd") {
      const gradients = (["ddx", "ddy"] as const).map((kind) => this.vector(kind, this.axes, "float", 0));
      return this.apply(`textureGrad${suffix}`, [at, ...gradients, ...offset]);
    }
    const lacksForm = arrayed ? op !== "tex" || offset.length > 0 : dim === "Cube" && op === "txl";
    if (params.isShadow && lacksForm)
      return this.apply(`textureGrad${suffix}`, [at, ...this.gradientsForShadow(), ...offset]);
    return this.apply(`texture${op === "txl" ? "Lod" : ""}${suffix}`, [
      at,
      ...this.read("lod"),
      ...offset,
      ...this.read("bias"),
    ]);
  }

  private gather(): Expression {
    const { tex, sampler } = this;
    if (tex.params.implicitLod || texSrc(tex, "lod") || texSrc(tex, "bias"))
      throw unsupported("a gather with a level of detail");
    const name = gatherFunction(this.module, sampler.type, sampler.image, tex.params.component);
    const src = texSrc(tex, "offset");
    const offset = src ? this.values.read(src, "int") : this.module.literal([0, 0], vectorType("int", 32, 2));
    const args = [this.coordinate("float"), ...this.read("comparator")];
    return this.apply(name, sampler.image.dim === "Cube" ? args : [...args, offset]);
  }

  private level(): Expression {
    return this.read("lod")[0] ?? this.module.literal([0], scalarType("int"));
  }

  write(): Expression {
    const { tex, sampler, result } = this;
    const { op, params } = tex;
    const other = tex.srcs.find(({ kind }) => !KNOWN_SOURCES.test(kind));
    if (params.isSparse) throw unsupported("sparse residency");
    if (other || params.loweredCube)
      throw unsupported(
        other?.kind === "min_lod" ? "a minimum level of detail" : "a texture operation lowered for a back end",
      );
    if (op === "lod") throw unsupported("a query of the level of detail");
    // This refuses texels that have another size than 32 bits.
    this.module.numeric(result);
    if (op === "query_levels") return primary(sampler.levels!, result);
    if (op === "txs") {
      const size = this.apply("textureSize", [this.level()]);
      return this.isRow ? primary(`${size.text}.${sampler.image.arrayed ? "xz" : "x"}`, result) : size;
    }
    if (op !== "txf") return op === "tg4" ? this.gather() : this.sample();
    if (sampler.image.dim === "Cube") throw unsupported("a fetch from a cube");
    return this.apply("texelFetch", [this.coordinate("int"), this.level()]);
  }
}
