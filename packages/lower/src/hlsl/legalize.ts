import { rewriteFunctions, rewriteIntrinsics, type Shader } from "@nir/core";
import { checkShader } from "../require-core.js";
import { resolveChoices } from "./choices.js";
import { flattenResourceArrays, removeForbidden } from "./interface.js";
import { resolveInterpolant } from "./interpolants.js";

/**
 * Finishes legalising a shader that was compiled from HLSL. Optimise it first, so that as much as possible is known.
 *
 * - The uses of a texture, a sampler or a buffer that is chosen at run time move into branches. If the lanes of a quad may
 *   choose differently, a sample takes its gradients before them.
 * - An interpolation of a value becomes one of the input that the value was loaded from.
 * - An array of arrays of resources becomes one array.
 * - Unused inputs and outputs that Vulkan forbids are removed.
 *
 *     %p = phi &day, &night;  %t = tex (cast %p)        →        %t = if … { tex &day } else { tex &night }
 */
export function legalizeHlsl(shader: Shader): boolean {
  checkShader(shader);
  const changes = [
    rewriteFunctions(shader, resolveChoices),
    rewriteIntrinsics(shader, resolveInterpolant),
    flattenResourceArrays(shader),
    removeForbidden(shader),
  ];
  return changes.includes(true);
}
