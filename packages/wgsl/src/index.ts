export type { BindingKind, BindingMap, BindingSlot } from "./bindings.js";
export { wgslPasses } from "./descriptors.js";
export { lowerMissingAlu } from "./passes/alu.js";
export { inferAtomicTypes } from "./passes/atomics.js";
export { fitBufferLayouts } from "./passes/layouts.js";
export { lowerMissingOperations } from "./passes/operations.js";
export {
  inferDepthTextures,
  lowerDrawParameters,
  lowerInputAttachments,
  lowerPushConstants,
  splitCombinedSamplers,
  splitDescriptorArrays,
} from "./passes/resources.js";
export { lowerSpecToOverrides } from "./passes/spec-constants.js";
export { flattenIoBlocks, lowerVaryings } from "./passes/varyings.js";
export type {
  Binding,
  EntryPoint,
  Feature,
  LayoutEntry,
  LocatedValue,
  Override,
  Reflection,
  StorageFormat,
  VertexFormat,
  ViewDimension,
} from "./reflection.js";
export type { WarningOptions } from "./unsupported.js";
export { type WgslResult, type WriteWgslOptions, writeWgsl } from "./write.js";
