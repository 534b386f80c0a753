import { quote } from "@nir/emit";
import type { BindingKind, BindingSlot } from "./bindings.js";
import { unsupported } from "./unsupported.js";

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

/** The names of something in the shader. Minifying changes neither. */
export interface Named {
  /** An identifier made from the original name: the one that the WGSL has unless it is minified. */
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
}

export interface EntryPoint {
  /** Its name in the WGSL, minified or not. */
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
export interface Override extends Named {
  readonly id: number;
  readonly type: string;
  readonly default: number | boolean;
  /** The shader gives the id several defaults and WGSL only allows one, so a pipeline must set it. */
  readonly required?: true;
}

/** Where a resource of the original shader went. */
export interface Binding extends BindingSlot, Named {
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
function mergeEntries(a: LayoutEntry, b: LayoutEntry): LayoutEntry | undefined {
  const visibility = a.visibility | b.visibility;
  if (a.buffer && a.buffer.type === b.buffer?.type) {
    return {
      ...a,
      visibility,
      buffer: { ...a.buffer, minBindingSize: Math.max(a.buffer.minBindingSize, b.buffer.minBindingSize) },
    };
  }
  // A layout that lets a storage image be read and written also serves a shader that only writes it.
  const alike = (x: LayoutEntry): string =>
    JSON.stringify({ ...x, visibility }).replace(/unfilterable-|non-|read-(?=write)|(?<=write)-only/, "");
  if (alike(a) !== alike(b)) return undefined;
  const servesBoth =
    b.texture?.sampleType === "float" ||
    b.sampler?.type === "non-filtering" ||
    b.storageTexture?.access === "read-write";
  return { ...(servesBoth ? b : a), visibility };
}

/** WebGPU guarantees four; this only keeps the reflection's list small. */
const MAX_GROUPS = 256;

/** One layout for the resources of several `users`. Throws, with the `advice`, if there is none. */
export function mergeBindings(
  placed: readonly (readonly [Binding, LayoutEntry])[],
  users: string,
  advice: string,
): Pick<Reflection, "bindGroups" | "bindings"> {
  const groups: LayoutEntry[][] = [];
  const bindings = new Map<string, Binding>();
  for (const [binding, entry] of placed) {
    if (binding.group >= MAX_GROUPS) throw unsupported(`the descriptor set ${binding.group}`);
    while (groups.length <= binding.group) groups.push([]);
    const entries = groups[binding.group];
    const at = entries.findIndex((other) => other.binding === entry.binding);
    const merged = at < 0 ? entry : mergeEntries(entries[at], entry);
    const slot = `${binding.group}.${binding.binding}`;
    const first = bindings.get(slot) ?? binding;
    if (!merged || JSON.stringify(first.source) !== JSON.stringify(binding.source)) {
      const detail = `${quote(binding.originalName)} is at ${slot}; ${advice}`;
      throw unsupported(`a binding that ${users} use in different ways`, detail);
    }
    entries[at < 0 ? entries.length : at] = merged;
    bindings.set(slot, first);
  }
  return {
    bindGroups: groups.map((entries) => entries.sort((a, b) => a.binding - b.binding)),
    bindings: [...bindings.values()],
  };
}
