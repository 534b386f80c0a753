import { definePass, type PassDescriptor, requireCore, resolveOptions, rewriteFunctions, type Shader } from "@nir/core";
import type { OptIntrinsicsOptions } from "./options.js";
import { Sweep } from "./sweep.js";

export type { OptIntrinsicsOptions };

/**
 * Simplifies arithmetic around subgroup and system-value intrinsics, in every function, until no rewrite applies.
 * Returns whether anything changed. These two are always on, and the options add three more:
 *
 *     bcsel(c, shuffle(x, i), shuffle(x, j))     →     shuffle(x, bcsel(c, i, j))
 *     iadd(exclusive_scan(x, iadd), x)           →     inclusive_scan(x, iadd)
 */
export function optIntrinsics(shader: Shader, options?: OptIntrinsicsOptions): boolean {
  requireCore(shader, "@nir/opt-intrinsics", "0.1.0");
  const resolved = resolveOptions(pass, options);
  return rewriteFunctions(shader, (fn) => {
    let changed = false;
    while (new Sweep(fn, resolved).run()) changed = true;
    return changed;
  });
}

/** The pass as runners take it. */
const pass: PassDescriptor<OptIntrinsicsOptions> = /* @__PURE__ */ definePass<OptIntrinsicsOptions>({
  name: "opt-intrinsics",
  summary: "Simplify arithmetic around subgroup and system-value intrinsics",
  options: {
    optimizeLoadFrontFaceFsign: {
      type: "boolean",
      default: false,
      summary: "Turn front ? a : -a into a multiply by the face's sign",
    },
    optimizeQuadVoteToReduce: {
      type: "boolean",
      default: false,
      summary: "Turn an AND or OR over a whole quad into a quad vote",
    },
    optimizeSampleMaskIn: {
      type: "boolean",
      default: false,
      summary: "Turn a test for an empty sample mask into the helper flag",
    },
  },
  run: optIntrinsics,
});

export default pass;
