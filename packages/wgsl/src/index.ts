export type { BindingKind, BindingMap, BindingSlot } from "./bindings.js";
export { wgslPasses } from "./descriptors.js";
export { type LinkedWgsl, type LinkWgslOptions, linkWgsl, type WgslStageOptions } from "./link.js";
export type { Loss, LossOptions } from "./losses.js";
export { lowerMissingAlu } from "./passes/alu.js";
export { inferAtomicTypes } from "./passes/atomics.js";
export { fitBufferLayouts } from "./passes/layouts.js";
export { lowerMissingOperations } from "./passes/operations.js";
export {
  flattenIoBlocks,
  inferDepthTextures,
  lowerDrawParameters,
  lowerInputAttachments,
  lowerPushConstants,
  lowerVaryings,
  splitCombinedSamplers,
  splitDescriptorArrays,
  widenColorOutputs,
} from "./passes/shared.js";
export { lowerSpecToOverrides } from "./passes/spec-constants.js";
export type {
  Binding,
  EntryPoint,
  Feature,
  LayoutEntry,
  LocatedValue,
  Named,
  Override,
  Reflection,
  StorageFormat,
  VertexFormat,
  ViewDimension,
} from "./reflection.js";
export type { WarningOptions } from "./unsupported.js";
export { type WgslResult, type WriteWgslOptions, writeWgsl, writeWgslLean } from "./write.js";
