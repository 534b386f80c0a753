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

/** Adds an entry to its group, or merges it with one at its binding. If no entry serves both, the group gets both. */
export function addLayoutEntry(bindGroups: LayoutEntry[][], group: number, entry: LayoutEntry): void {
  if (group >= MAX_GROUPS) return;
  while (bindGroups.length <= group) bindGroups.push([]);
  const entries = bindGroups[group];
  let at = entries.length;
  while (at > 0 && entries[at - 1].binding > entry.binding) at--;
  for (let i = at - 1; entries[i]?.binding === entry.binding; i--) {
    const merged = mergeEntries(entries[i], entry);
    if (!merged) continue;
    entries[i] = merged;
    return;
  }
  entries.splice(at, 0, entry);
}
