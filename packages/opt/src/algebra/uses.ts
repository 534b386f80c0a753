import { type Def, firstUse, nextUse } from "@nir/core";

/** Counts the rewrites that were refused because of how a value is used. Only those can succeed later, unprompted by a source. */
export const refusals = { byUses: 0 };

/** Whether one instruction holds all the uses of a value. */
export function hasOneUser(def: Def): boolean {
  const first = firstUse(def);
  for (let use = first; use; use = nextUse(use)) {
    if (use.user === first?.user) continue;
    refusals.byUses++;
    return false;
  }
  return true;
}
