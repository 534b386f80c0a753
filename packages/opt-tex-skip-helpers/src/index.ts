import {
  type Def,
  definePass,
  divergence,
  noCalls,
  type PassDescriptor,
  requireCore,
  requireState,
  resolveOptions,
  type Shader,
  setTexParams,
} from "@nir/core";
import { findHelperNeeds } from "./needs.js";

export interface OptTexSkipHelpersOptions {
  /** Do not flag an instruction whose result is uniform, since the flag makes it divergent. Default: `false`. */
  readonly noAddDivergence?: boolean;
}

function checkShader(shader: Shader): void {
  requireCore(shader, "@nir/opt-tex-skip-helpers", "next");
  if (shader.stage === "fragment") requireState(pass.name, noCalls, shader);
}

/**
 * Sets `skip_helpers` on the texture instructions whose results no helper lane needs, and clears it on the others.
 * Returns whether any flag changed.
 *
 *     %a = tex %uv (coord)              %a = tex %uv (coord)                   derivatives are taken of %a
 *     %b = tex %a (coord)        →      %b = tex %a (coord), skip_helpers
 *     @store_output (%b)                @store_output (%b)
 *
 * It works on the entry point of a fragment shader, and leaves other stages alone.
 *
 * @throws A usage `NirError` if the entry point still has calls.
 */
export function optTexSkipHelpers(shader: Shader, options?: OptTexSkipHelpersOptions): boolean {
  checkShader(shader);
  const { noAddDivergence } = resolveOptions(pass, options);
  if (shader.stage !== "fragment") return false;
  const { textures, needed } = findHelperNeeds(shader.entryPoint);

  // Clearing comes first, since it can make other results uniform.
  const toClear = textures.filter((tex) => tex.params.skipHelpers && needed.has(tex));
  for (const tex of toClear) setTexParams(tex, { skipHelpers: false });

  let toSet = textures.filter((tex) => !tex.params.skipHelpers && !needed.has(tex));
  if (noAddDivergence) toSet = toSet.filter((tex) => divergence(shader.entryPoint).isDivergent(tex));
  for (const tex of toSet) setTexParams(tex, { skipHelpers: true });

  return toClear.length + toSet.length > 0;
}

/**
 * Tells which values of a fragment shader's entry point must be right in helper lanes, until the shader next changes.
 *
 * @throws A usage `NirError` if the entry point still has calls.
 */
export function neededByHelpers(shader: Shader): (def: Def) => boolean {
  checkShader(shader);
  if (shader.stage !== "fragment") return () => false;
  const { needed } = findHelperNeeds(shader.entryPoint);
  return (def) => def.block.fn === shader.entryPoint && needed.has(def);
}

/** The pass as runners take it. */
const pass: PassDescriptor<OptTexSkipHelpersOptions> = /* @__PURE__ */ definePass<OptTexSkipHelpersOptions>({
  name: "opt-tex-skip-helpers",
  summary: "Flag the texture instructions that helper lanes can skip",
  stages: ["fragment"],
  requires: ["no-calls"],
  options: {
    noAddDivergence: { type: "boolean", default: false, summary: "Do not flag an instruction whose result is uniform" },
  },
  run: optTexSkipHelpers,
});

export default pass;
