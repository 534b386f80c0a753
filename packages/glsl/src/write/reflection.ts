// What an application needs to draw with the GLSL that is written. Each `name` is the one to give to WebGL.
import type { DataLayout, Named, Struct, VertexFormat } from "@nir/source";

/** A vertex attribute, a varying or a colour output. */
export interface GlslLocated extends Named {
  readonly location: number;
  /** As GLSL spells it: `vec3`. */
  readonly type: string;
  /** For an attribute that is a scalar or a vector. */
  readonly format?: VertexFormat;
  /** For an output of dual-source blending, which of the two it is. */
  readonly blendSource?: number;
}

/** A resource of the original shader. `group` is Vulkan's set. */
export interface GlslResource {
  readonly originalName: string;
  /** Absent for push constants and WGSL's immediate data, as is `binding`. */
  readonly group?: number;
  readonly binding?: number;
  /** Its place in an array of resources. */
  readonly element?: number;
}

/** A uniform block. */
export interface GlslBlock extends GlslResource {
  readonly name: string;
  /** A binding point for it, for `uniformBlockBinding` and `bindBufferBase`. */
  readonly point: number;
  /** The bytes that WebGL wants to be bound, which are a multiple of 16. */
  readonly size: number;
  /** What the buffer holds, as the original shader declares it. */
  readonly layout: DataLayout;
}

/** A sampler uniform, which stands for one texture as one sampler reads it. */
export interface GlslTexture {
  readonly name: string;
  /** A texture unit for it, for `uniform1i`, `activeTexture` and `bindSampler`. */
  readonly unit: number;
  /** As GLSL spells it: `sampler2D`. */
  readonly type: string;
  /** The name of WebGL's constant for `bindTexture`. */
  readonly target: "TEXTURE_2D" | "TEXTURE_2D_ARRAY" | "TEXTURE_3D" | "TEXTURE_CUBE_MAP";
  /** Whether the unit must have `COMPARE_REF_TO_TEXTURE`. Otherwise it must not. */
  readonly compares: boolean;
  readonly texture: GlslResource;
  /** Absent if the texture is only fetched from or measured. For a combined sampler, it equals `texture`. */
  readonly sampler?: GlslResource;
  /** The `int` uniform that must be set to the number of the texture's levels, if the shader asks for that. */
  readonly levels?: string;
}

/** A uniform outside any block, from GLSL source. */
export interface GlslUniform extends Named {
  /** As GLSL spells it: `Light[3]`. */
  readonly type: string;
}

/** It is plain JSON, and has only what the shader uses. */
export interface GlslReflection {
  /** The code calls each `main`. */
  readonly entryPoints: readonly { readonly originalName: string; readonly stage: "vertex" | "fragment" }[];
  /** What to give to `getExtension` before compiling. */
  readonly extensions: readonly string[];
  readonly attributes: readonly GlslLocated[];
  readonly varyings: readonly GlslLocated[];
  readonly outputs: readonly GlslLocated[];
  readonly blocks: readonly GlslBlock[];
  readonly textures: readonly GlslTexture[];
  readonly uniforms: readonly GlslUniform[];
  /** Those that the layouts of blocks name, each after the structs that it holds. */
  readonly structs: readonly Struct[];
  /** The `float` uniform that must be set to the height of the render target in pixels. */
  readonly targetHeight?: string;
  /** The `int` uniform that is added to WebGL's vertex index. Like the next two, it may be left at 0. */
  readonly firstVertex?: string;
  /** The `int` uniform that is added to WebGL's instance index. */
  readonly firstInstance?: string;
  /** The `int` uniform that stands for the index of a draw among several. */
  readonly drawIndex?: string;
  /** How many of `CLIP_DISTANCE0_WEBGL` and those after it must be enabled. */
  readonly clipDistances?: number;
  /** A flat varying is meant to come from a primitive's first vertex, which takes `WEBGL_provoking_vertex`. */
  readonly provokingVertex?: "first";
}

/** The uniforms that stand for what WebGL does not tell a shader. */
export type AddedUniform = "targetHeight" | "firstVertex" | "firstInstance" | "drawIndex";

/** A reflection while it is filled in. */
export type Draft = {
  -readonly [Key in keyof GlslReflection]: GlslReflection[Key] extends readonly (infer Item)[]
    ? Item[]
    : GlslReflection[Key];
};

/** Hands out texture units or binding points: one for each key. */
export class Numbering {
  private readonly numbers = new Map<string, number>();

  /** With `last`, they count down from that. */
  constructor(private readonly last?: number) {}

  of(key: string): number {
    const { numbers, last } = this;
    if (!numbers.has(key)) numbers.set(key, last === undefined ? numbers.size : last - numbers.size);
    return numbers.get(key)!;
  }
}

export interface Numberings {
  readonly units: Numbering;
  readonly points: Numbering;
}

/** WebGL2 guarantees 32 units and 24 points. A vertex shader that is written alone takes the last, so any two stages fit together. */
export function numberings(fromLast: boolean): Numberings {
  return { units: new Numbering(fromLast ? 31 : undefined), points: new Numbering(fromLast ? 23 : undefined) };
}
