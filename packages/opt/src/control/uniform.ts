import { canReorder, type Def } from "@nir/core";
import { isKnown } from "../algebra/values.js";

/** How many values one search may visit, which keeps a pass that asks at every `if` linear. */
const MAX_SEARCHED = 32;

/**
 * Whether a value is computed from uniform buffers, push constants and literals alone. The analysis of divergence knows
 * of more, but would have to walk the function again after every change. A specialisation constant does not count: what
 * it rules out is removed by the driver, whether that is a branch or the arm of a select.
 */
export function comesFromUniforms(start: Def): boolean {
  const reached = new Set([start]);
  for (const def of reached) {
    if (isKnown(def)) continue;
    const followsSources =
      def.kind === "intrinsic"
        ? def.srcs.length > 0 && def.info.divergence !== "always" && canReorder(def)
        : def.kind === "alu" || (def.kind === "deref" && (def.mode === "ubo" || def.mode === "push_const"));
    if (!followsSources || reached.size > MAX_SEARCHED) return false;
    for (const src of def.srcs) reached.add(src.def);
  }
  return true;
}
