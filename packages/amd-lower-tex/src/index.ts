import { definePass, type PassDescriptor, requireCore, resolveOptions, type Shader } from "@nir/core";
import { lowerCoordinates } from "./coordinates.js";
import { hoistDerivatives } from "./hoist.js";
import type { AmdLowerTexOptions, GfxLevel } from "./options.js";

export type { AmdLowerTexOptions, GfxLevel };

/**
 * Rewrites texture instructions into the form that AMD hardware takes: array layers are rounded, and cube directions
 * become face coordinates. Returns whether anything changed.
 *
 * With `fixDerivsInDivergentCf`, a coordinate that is just an input is first loaded again where the whole quad runs:
 *
 *                                            %wqm = @strict_wqm_coord_amd (%uv)
 *     if %divergent {                        if %divergent {
 *         %t = tex %uv (coord)        →          %t = tex %wqm (backend1)
 *     }                                      }
 */
export function amdLowerTex(shader: Shader, options: AmdLowerTexOptions): boolean {
  requireCore(shader, "@nir/amd-lower-tex", "0.1.0");
  const resolved = resolveOptions(pass, options);
  const hoisted = resolved.fixDerivsInDivergentCf && hoistDerivatives(shader, resolved);
  return lowerCoordinates(shader, resolved) || hoisted;
}

/** The pass as runners take it. */
const pass: PassDescriptor<AmdLowerTexOptions> = /* @__PURE__ */ definePass<AmdLowerTexOptions>({
  name: "amd-lower-tex",
  summary: "Rewrite texture instructions into the form that AMD hardware takes",
  options: {
    gfxLevel: { type: "choice", values: [6, 7, 8, 9, 10, 10.3, 11, 11.5, 12], summary: "The hardware generation" },
    lowerArrayLayerRoundEven: { type: "boolean", default: false, summary: "Round the layer of every array texture" },
    fixDerivsInDivergentCf: {
      type: "boolean",
      default: false,
      summary: "Hoist coordinates and derivatives of inputs out of divergent control flow",
    },
    maxWqmVgprs: { type: "integer", default: 64, min: 0, summary: "The registers that hoisted values may take in all" },
  },
  run: amdLowerTex,
});

export default pass;
