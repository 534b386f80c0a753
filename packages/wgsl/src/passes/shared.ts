// The passes of `@nir/emit`, with WGSL as their target.
import type { NirError, Shader, Variable } from "@nir/core";
import * as emit from "@nir/emit";
import { bindingKey } from "../bindings.js";
import { giveOption, unsupported, WGSL } from "../unsupported.js";

/** Gives each member of an input or output block, or struct, a variable of its own. */
export function flattenIoBlocks(shader: Shader): boolean {
  return emit.flattenIoBlocks(shader, WGSL);
}

/** Leaves one scalar or vector variable at each location. Flatten blocks first. */
export function lowerVaryings(shader: Shader): boolean {
  return emit.lowerVaryings(shader, WGSL);
}

/** Gives each colour output four components. Lower the varyings first. */
export function widenColorOutputs(shader: Shader): boolean {
  return emit.widenColorOutputs(shader, WGSL);
}

function tooManyChoices(array: Variable, limit: number): NirError {
  const option = giveOption("descriptor-count", "descriptorCounts", bindingKey(array), 4);
  return unsupported(
    `a varying index into a descriptor array with no length or more than ${limit} elements`,
    `say how many of ${emit.quoteVariable(array)} are bound, as with ${option}`,
  );
}

/**
 * Gives each used element of an array of descriptors its own variable, whose `index` says which element it is. An access
 * with a varying index becomes a choice among the elements.
 */
export function splitDescriptorArrays(shader: Shader): boolean {
  emit.checkAccesses(shader, "split-descriptor-arrays", WGSL);
  emit.unrollAroundDescriptors(shader);
  emit.chooseDescriptors(shader, tooManyChoices);
  return emit.splitDescriptorArrays(shader, WGSL);
}

/** Turns each combined sampler into a texture and a sampler at the same set and binding. Split arrays of them first. */
export function splitCombinedSamplers(shader: Shader): boolean {
  return emit.splitCombinedSamplers(shader, WGSL);
}

/** Turns input attachments into textures that are read at the fragment's position. Split arrays of them first. */
export function lowerInputAttachments(shader: Shader): boolean {
  return emit.lowerInputAttachments(shader, WGSL);
}

/** Makes a texture a depth texture exactly when something compares with it, whatever its declaration said. */
export function inferDepthTextures(shader: Shader): boolean {
  return emit.inferDepthTextures(shader, WGSL);
}

/** Turns the push constants into a uniform buffer at set 0, binding 999. */
export function lowerPushConstants(shader: Shader): boolean {
  return emit.lowerPushConstants(shader, WGSL);
}

/** Reads the base vertex, base instance and draw index from three `i32`s in a uniform buffer at set 0, binding 998. */
export function lowerDrawParameters(shader: Shader): boolean {
  return emit.lowerDrawParameters(shader, WGSL);
}
