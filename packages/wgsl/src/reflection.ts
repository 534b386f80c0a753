import type { BindingKind, BindingSlot } from "./bindings.js";

// The names here are spelt out so that TypeScript lets a reflection be given to WebGPU as it is.

/** The `GPUFeatureName`s that a shader may need. More may be added. */
export type Feature =
  "clip-distances" | "dual-source-blending" | "shader-f16" | "subgroups" | `texture-formats-tier${1 | 2}`;

/** The `GPUTextureFormat`s that a storage image may have. */
export type StorageFormat =
  | `${"r" | "rg" | "rgba"}${`${8 | 16}${"unorm" | "snorm"}` | `${8 | 16 | 32}${"uint" | "sint"}` | `${16 | 32}float`}`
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
}

export type ViewDimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";

/** A vertex attribute, a varying or a colour output. */
export interface LocatedValue {
  readonly name: string;
  readonly location: number;
  /** As WGSL spells it: `vec3f`. */
  readonly type: string;
  /** The arguments of `@interpolate`, if it has one. */
  readonly interpolate?: string;
  /** Only for a vertex attribute. */
  readonly format?: VertexFormat;
}

export interface EntryPoint {
  /** Its name in the WGSL. */
  readonly name: string;
  readonly originalName: string;
  readonly stage: "vertex" | "fragment" | "compute";
  /** With overrides at their defaults. */
  readonly workgroupSize?: readonly number[];
  /** Those that the shader reads. */
  readonly inputs: readonly LocatedValue[];
  readonly outputs: readonly LocatedValue[];
}

/** A specialisation constant. Set it by its `id` in a pipeline's `constants`. */
export interface Override {
  readonly id: number;
  readonly name: string;
  readonly type: string;
  readonly default: number | boolean;
}

/** Where a resource of the original shader went. */
export interface Binding extends BindingSlot {
  /** Its name in the WGSL. */
  readonly name: string;
  readonly kind: BindingKind;
  /** Absent for push constants and draw parameters. */
  readonly source?: { readonly set: number; readonly binding: number; readonly element?: number };
}

/** What an application needs to make a pipeline from the WGSL. It is plain JSON. */
export interface Reflection {
  /** Those that the device must have. */
  readonly features: readonly Feature[];
  readonly entryPoints: readonly EntryPoint[];
  /** By group, the `entries` for `createBindGroupLayout`. Only resources that are used are there. */
  readonly bindGroups: readonly (readonly LayoutEntry[])[];
  readonly bindings: readonly Binding[];
  readonly overrides: readonly Override[];
}

/** One entry that serves two entry points, if one can. */
export function mergeEntries(a: LayoutEntry, b: LayoutEntry): LayoutEntry | undefined {
  const visibility = a.visibility | b.visibility;
  if (a.buffer && a.buffer.type === b.buffer?.type) {
    return {
      ...a,
      visibility,
      buffer: { ...a.buffer, minBindingSize: Math.max(a.buffer.minBindingSize, b.buffer.minBindingSize) },
    };
  }
  const alike = (x: LayoutEntry): string => JSON.stringify({ ...x, visibility }).replace(/unfilterable-|non-/, "");
  if (alike(a) !== alike(b)) return undefined;
  return { ...(b.texture?.sampleType === "float" || b.sampler?.type === "non-filtering" ? b : a), visibility };
}
