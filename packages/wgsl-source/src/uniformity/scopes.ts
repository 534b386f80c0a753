import type { Collective } from "../builtins/table.js";

// The groups of invocations among which something can be uniform. The analysis runs once for each that is asked for.
/** A workgroup, or a whole draw. */
export const WIDE_SCOPE = 1;
export const SUBGROUP_SCOPE = 2;

export function scopeOf(collective: Collective, hasSubgroupScope: boolean): number {
  return hasSubgroupScope && (collective === "subgroup" || collective === "reduction") ? SUBGROUP_SCOPE : WIDE_SCOPE;
}
