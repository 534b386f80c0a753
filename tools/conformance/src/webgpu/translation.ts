import { compile } from "@nir/compiler";

/** A vertex attribute, a varying or a colour output. */
export interface Located {
  readonly location: number;
  /** As WGSL spells it. */
  readonly type: string;
  readonly interpolate?: string;
  readonly format?: GPUVertexFormat;
}

export interface TranslatedEntry {
  readonly name: string;
  readonly stage: string;
  readonly inputs: readonly Located[];
  readonly outputs: readonly Located[];
}

/** Where a WebGPU binding gets its contents. */
export interface Placement {
  readonly group: number;
  readonly binding: number;
  readonly kind: string;
  readonly source?: { readonly set: number; readonly binding: number; readonly element?: number };
}

/** Our WGSL, and as much of our reflection as an application needs to build a pipeline from it. */
export interface Translation {
  readonly code: string;
  readonly features: readonly string[];
  /** In the order of the module's. */
  readonly entryPoints: readonly TranslatedEntry[];
  readonly bindGroups: readonly (readonly GPUBindGroupLayoutEntry[])[];
  readonly bindings: readonly Placement[];
  readonly overrides: readonly { readonly id: number }[];
}

export function translate(module: Uint8Array, optimize: boolean): Translation {
  const { output, reflection } = compile(module, { optimize, to: "wgsl" });
  return { code: output, ...(reflection as unknown as Omit<Translation, "code">) };
}
