// GLSL ES has only combined samplers, so each texture gets one for each sampler that reads it.
import {
  type ArrayType,
  aboutVariable,
  arrayLength,
  constIndex,
  type Def,
  derefVariable,
  type ImageDim,
  type ImageType,
  locateError,
  type TexInstr,
  texSrc,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { isMedium } from "../code/precision.js";
import type { GlslResource, GlslTexture } from "../reflection.js";
import { unsupported } from "../unsupported.js";
import { type Boundary, describeResource } from "./boundary.js";

/** A sampler uniform, or an element of an array of them. */
export interface Sampler {
  readonly name: string;
  readonly type: string;
  readonly image: ImageType;
  /** The uniform that holds the number of its levels. */
  levels?: string;
}

/** A texture or a sampler. `element` is its place in an array that stays one. */
interface Handle {
  readonly variable: Variable;
  readonly element: number | undefined;
}

interface Pair extends Sampler {
  readonly texture: Handle;
  readonly sampler: Handle | undefined;
}

const SHAPES: Partial<Record<ImageDim, string>> = { "1D": "2D", "2D": "2D", External: "2D", "3D": "3D", Cube: "Cube" };

const LACKED: Partial<Record<ImageDim, string>> = {
  Buf: "a texel buffer",
  "2D-MSAA": "a multisampled texture",
  Rect: "a rectangle texture",
};

function samplerType({ dim, arrayed, element }: ImageType, compares: boolean): string {
  const shape = SHAPES[dim];
  if (!shape) throw unsupported(LACKED[dim] ?? `a ${dim} texture`);
  if (arrayed && shape !== "2D") throw unsupported(`a ${shape === "Cube" ? "cube" : shape} array texture`);
  if (compares && shape === "3D") throw unsupported("a 3D depth texture");
  return `${element.base === "float" ? "" : element.base[0]}sampler${shape}${arrayed ? "Array" : ""}${compares ? "Shadow" : ""}`;
}

function targetOf({ dim, arrayed }: ImageType): GlslTexture["target"] {
  return arrayed
    ? "TEXTURE_2D_ARRAY"
    : dim === "Cube"
      ? "TEXTURE_CUBE_MAP"
      : dim === "3D"
        ? "TEXTURE_3D"
        : "TEXTURE_2D";
}

function handleOf(def: Def | undefined): Handle {
  const variable = def?.kind === "deref" && derefVariable(def);
  if (!variable) throw unsupported("a texture operation lowered for a back end");
  return { variable, element: def.op === "deref_array" ? constIndex(def.srcs[1].def) : undefined };
}

function isSame(a: Handle | undefined, b: Handle | undefined): boolean {
  return a?.variable === b?.variable && a?.element === b?.element;
}

function describe({ variable, element }: Handle): GlslResource {
  return describeResource(variable, element);
}

export class Samplers {
  private readonly pairs: Pair[] = [];
  private readonly chosen = new Map<TexInstr, Pair>();

  constructor(private readonly boundary: Boundary) {
    const { textures } = boundary.survey;
    // Any sampler will do to measure a texture, so those come last.
    for (const tex of textures.toSorted((a, b) => Number(!a.info.coord) - Number(!b.info.coord))) {
      try {
        this.chosen.set(tex, this.choose(tex));
      } catch (error) {
        throw locateError(error, tex.origin);
      }
    }
    for (const pair of this.pairs) this.reflect(pair);
  }

  of(tex: TexInstr): Sampler {
    return this.chosen.get(tex)!;
  }

  private declare(texture: Handle, sampler: Handle | undefined, image: ImageType, type: string): void {
    const { boundary } = this;
    const { variable } = texture;
    const other = sampler && sampler.variable !== variable ? `_${sampler.variable.name || "sampler"}` : "";
    const wanted = (variable.name || "texture") + other;
    const name = boundary.settings.keepInterface ? boundary.exactName(wanted, "map") : boundary.stageName(wanted);
    const length = texture.element === undefined ? 0 : arrayLength(variable.type as ArrayType);
    boundary.uniforms.push(
      `uniform ${isMedium(variable) ? "mediump" : "highp"} ${type} ${name}${length ? `[${length}]` : ""};`,
    );
    if (!length) this.pairs.push({ name, type, image, texture, sampler });
    // An element that is not read needs a unit too, or it would share unit 0 with a sampler of another type.
    for (let element = 0; element < length; element++)
      this.pairs.push({
        name: `${name}[${element}]`,
        type,
        image,
        texture: { variable, element },
        sampler: { variable, element },
      });
  }

  private choose(tex: TexInstr): Pair {
    const { boundary } = this;
    const texture = handleOf(texSrc(tex, "texture_deref")?.def);
    const image = withoutArrays(texture.variable.type) as ImageType;
    const isCombined = image.usage === "combined";
    const measures = !tex.info.coord;
    const compares = measures ? isCombined && image.shadow === true : tex.params.isShadow;
    const type = aboutVariable(boundary.shader, texture.variable, () => samplerType(image, compares));
    const given = tex.info.needsSampler ? texSrc(tex, "sampler_deref") : undefined;
    const sampler = given ? handleOf(given.def) : isCombined ? texture : undefined;
    const serves = (it: Pair): boolean =>
      isSame(it.texture, texture) && (measures || (isSame(it.sampler, sampler) && it.type === type));
    if (!this.pairs.some(serves)) this.declare(texture, sampler, image, type);
    const pair = this.pairs.find(serves);
    if (!pair) throw unsupported("a sampler beyond the end of its array");
    if (tex.op === "query_levels" && !pair.levels) {
      pair.levels = boundary.stageName(`${texture.variable.name}_levels`);
      boundary.uniforms.push(`uniform int ${pair.levels};`);
    }
    return pair;
  }

  private reflect({ name, type, image, texture, sampler, levels }: Pair): void {
    const sources = { texture: describe(texture), ...(sampler && { sampler: describe(sampler) }) };
    this.boundary.reflection.textures.push({
      name,
      unit: this.boundary.numberings.units.of(type + JSON.stringify(sources)),
      type,
      target: targetOf(image),
      compares: type.endsWith("Shadow"),
      ...sources,
      ...(levels && { levels }),
    });
  }
}
