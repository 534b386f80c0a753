import type { LayoutEntry } from "./shape.js";

/** The bits of `GPUShaderStage`. */
export const VISIBILITY = { vertex: 1, fragment: 2, compute: 4 } as const;

/** A limit on the number of a group. WebGPU guarantees four; this only keeps the reflection's list small. */
export const MAX_GROUPS = 256;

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
