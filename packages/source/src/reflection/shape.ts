// What a host must know of a shader, in one shape for every language.
// The names here are spelt out so that TypeScript lets a reflection be given to WebGPU as it is.

/** The `GPUFeatureName`s that a shader may need. More may be added. */
export type Feature =
  | "atomic-vec2u-min-max"
  | "bgra8unorm-storage"
  | "clip-distances"
  | "dual-source-blending"
  | "primitive-index"
  | "shader-f16"
  | "subgroup-size-control"
  | "subgroups"
  | `texture-formats-tier${1 | 2}`;

/** The `GPUTextureFormat`s that a storage image may have. */
export type StorageFormat =
  | `${"r" | "rg" | "rgba"}${`${8 | 16}${"unorm" | "snorm"}` | `${8 | 16 | 32}${"uint" | "sint"}` | `${16 | 32}float`}`
  | "bgra8unorm"
  | "rgb10a2uint"
  | "rgb10a2unorm"
  | "rg11b10ufloat";

/** The `GPUVertexFormat`s that have exactly an attribute's type, or the next wider. */
export type VertexFormat = `${"float" | "sint" | "uint"}32${"" | "x2" | "x3" | "x4"}` | `float16${"" | "x2" | "x4"}`;

/** A `GPUBindGroupLayoutEntry`. */
export interface LayoutEntry {
  readonly binding: number;
  /** Bits of `GPUShaderStage`. */
  readonly visibility: number;
  readonly buffer?: { readonly type: "uniform" | "storage" | "read-only-storage"; readonly minBindingSize: number };
  readonly sampler?: { readonly type: "filtering" | "non-filtering" | "comparison" };
  readonly texture?: {
    readonly sampleType: "float" | "unfilterable-float" | "depth" | "sint" | "uint";
    readonly viewDimension: ViewDimension;
    readonly multisampled: boolean;
  };
  readonly storageTexture?: {
    readonly access: "write-only" | "read-only" | "read-write";
    readonly format: StorageFormat;
    readonly viewDimension: ViewDimension;
  };
  readonly externalTexture?: Readonly<Record<string, never>>;
}

export type ViewDimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";

/** The names of something in the shader. Minifying changes neither. */
export interface Named {
  /** An identifier made from the original name: the one that the code has unless it is minified. */
  readonly name: string;
  /** Exactly as the shader has it; for a block with no name of its own, the name of its type. It may be empty. */
  readonly originalName: string;
}

/** A vertex attribute, a varying or a colour output. */
export interface LocatedValue extends Named {
  readonly location: number;
  /** As WGSL spells it: `vec3f`. */
  readonly type: string;
  /** The arguments of `@interpolate`, if it has one. */
  readonly interpolate?: string;
  /** Only for a vertex attribute. */
  readonly format?: VertexFormat;
  /** For an output of dual-source blending, which of the two it is. */
  readonly blendSource?: number;
}

export type WebGpuStage = "vertex" | "fragment" | "compute";

export interface EntryPoint<Stage extends string = WebGpuStage> {
  /** Its name in the code, minified or not. */
  readonly name: string;
  readonly originalName: string;
  readonly stage: Stage;
  /** With overrides at their defaults. Absent if it needs one that has none. */
  readonly workgroupSize?: readonly number[];
  /** In WGSL source, those that it declares; in a translation, those that it reads. */
  readonly inputs: readonly LocatedValue[];
  readonly outputs: readonly LocatedValue[];
}

/** An override, or a specialisation constant. Its key in a pipeline's `constants` is its `id`, or else its `name`. */
export interface Override extends Named {
  /** Only WGSL source may leave it out. */
  readonly id?: number;
  readonly type: string;
  /** Absent if WGSL source gives it none, or one that needs an override that has none. */
  readonly default?: number | boolean;
  /** The code declares no default, so a pipeline that uses it must set it. */
  readonly required?: true;
}

/** How a value lies in a buffer. Sizes and strides are in bytes. */
export interface DataLayout {
  /** As WGSL spells it, with no aliases: `f32`, `vec3f`, `mat4x4f`, `array<Light, 4>`, or the `name` of a struct. */
  readonly type: string;
  /** A run-time array counts one element. */
  readonly size: number;
  /** From one element of an array to the next; or from one column of a matrix, or row if `rowMajor`, to the next. */
  readonly stride?: number;
  /** Only for an array. It is 0 for a run-time array. */
  readonly length?: number;
  /** Only for an array. */
  readonly element?: DataLayout;
  /** Only for a matrix that is stored row by row. */
  readonly rowMajor?: true;
}

export interface Member extends DataLayout {
  /** Exactly as the shader has it, or `member0` and so on if it has none. */
  readonly name: string;
  /** From the start of its struct. */
  readonly offset: number;
}

/** A struct with its layout. Its `name` is that of no other struct, and of no built-in type. */
export interface Struct extends Named {
  readonly size: number;
  readonly members: readonly Member[];
}

/** A place in WebGPU's bind groups. */
export interface BindingSlot {
  readonly group: number;
  readonly binding: number;
}

export type BindingKind = "buffer" | "texture" | "sampler" | "push-constants" | "draw-parameters";

/** A resource, and where it is. */
export interface Binding extends BindingSlot, Named {
  readonly kind: BindingKind;
  /** Where the original shader has it. Absent for push constants and draw parameters. */
  readonly source?: { readonly set: number; readonly binding: number; readonly element?: number };
  /** The names of those that use it. */
  readonly entryPoints: readonly string[];
  /** What a buffer holds, as the original shader declares it. */
  readonly layout?: DataLayout;
  /** Only in a shader that WebGPU cannot run: the descriptors of an array that stays at one binding, or 0 if it has no length. */
  readonly count?: number;
}

/** WGSL's `var<immediate>`, whose bytes a pass sets with no buffer. */
export interface Immediate extends Named {
  readonly entryPoints: readonly string[];
  readonly layout: DataLayout;
}

/** A uniform outside any block, or a member of one, by its whole name in GLSL: `lights[2].color`. */
export interface LooseUniform extends BindingSlot, Member {}

/** A texture or an image by its whole name in GLSL: `shadows[1]`, `material.map`. */
export interface NamedTexture extends BindingSlot {
  readonly name: string;
  /** Where the sampler of a combined one is, if that is used. */
  readonly sampler?: BindingSlot;
}

/** A vertex attribute of GLSL. A matrix takes a location for each column, and an array those of each element. */
export interface NamedAttribute {
  readonly name: string;
  readonly location: number;
  readonly locations: number;
}

/** What an application needs to make a pipeline and to fill its buffers. It is plain JSON. */
export interface Reflection<Stage extends string = WebGpuStage> {
  /** Those that the device must have. */
  readonly features: readonly Feature[];
  readonly entryPoints: readonly EntryPoint<Stage>[];
  /** By group, the `entries` for `createBindGroupLayout`. Only resources that are used are there. */
  readonly bindGroups: readonly (readonly LayoutEntry[])[];
  readonly bindings: readonly Binding[];
  readonly overrides: readonly Override[];
  /** Those that layouts name, each after the structs that it holds. */
  readonly structs: readonly Struct[];
  /** Absent if none is used. */
  readonly immediates?: readonly Immediate[];
  /** For GLSL source, its loose uniforms. Structs are spelt out, and an array of anything else is one entry. */
  readonly uniforms?: readonly LooseUniform[];
  /** For GLSL source, the textures and images that are used. */
  readonly textures?: readonly NamedTexture[];
  /** For GLSL source, the attributes that it declares. */
  readonly attributes?: readonly NamedAttribute[];
  /** The `f32` to which the application must write the height of the render target in pixels, if the shader needs that. */
  readonly targetHeight?: LooseUniform;
}
