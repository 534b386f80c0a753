import type { Placement } from "./bindings.js";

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
    /** A `GPUTextureFormat`. */
    readonly format: string;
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
  /** For a vertex attribute, the `GPUVertexFormat` that has exactly its type. */
  readonly format?: string;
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

export interface Binding extends Placement {
  /** Its name in the WGSL. */
  readonly name: string;
}

/** What an application needs to make a pipeline from the WGSL. It is plain JSON. */
export interface Reflection {
  /** The `GPUFeatureName`s that the device must have. */
  readonly features: readonly string[];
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
