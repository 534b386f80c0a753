import type { ShaderFunction } from "../ir/shader.js";

/** Each analysis has one place in a function's cache. */
export const BLOCK_ORDER = 0;
export const DOMINANCE = 1;
export const LOOPS = 2;
export const DIVERGENCE = 3;
export const DOMINATOR_TREE = 4;
export const SHORTLISTS = 5;

/**
 * Every edit counts in a version, so a result is dropped exactly when what it was computed from changes. Variables and
 * the shader's info are plain data, whose changes nothing counts: an analysis that reads them must give `holds`.
 */
export function cached<T>(
  fn: ShaderFunction,
  place: number,
  version: number,
  compute: (fn: ShaderFunction) => T,
  holds?: (result: T) => boolean,
): T {
  const { analyses } = fn;
  while (analyses.length <= place) analyses.push({ version: -1, result: undefined });
  const entry = analyses[place];
  if (entry.version !== version || holds?.(entry.result as T) === false) {
    entry.result = compute(fn);
    entry.version = version;
  }
  return entry.result as T;
}

/** A number that grows whenever a function's instructions or control flow change; for caching your own analyses. */
export function revision(fn: ShaderFunction): number {
  return fn.version;
}
