export { SourceError } from "@nir/front";
export type {
  Binding,
  BindingKind,
  BindingSlot,
  DataLayout,
  EntryPoint,
  Feature,
  LayoutEntry,
  LocatedValue,
  Member,
  Named,
  Override,
  Reflection,
  StorageFormat,
  Struct,
  VertexFormat,
  ViewDimension,
} from "@nir/source";
export type { BindingMap, PlacementOptions, RegisterKind } from "./bindings.js";
export { wgslPasses } from "./descriptors.js";
export { type LinkedWgsl, type LinkWgslOptions, linkWgsl, type WgslStageOptions, writeWgslFromGlsl } from "./link.js";
export type { Loss, LossOptions } from "./losses.js";
export { lowerMissingAlu } from "./passes/alu.js";
export type { Assumptions, ByBinding } from "./passes/assumptions.js";
export { inferAtomicTypes } from "./passes/atomics.js";
export { fitBufferLayouts } from "./passes/layouts.js";
export { lowerMissingOperations } from "./passes/rare.js";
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
export { type ReadWgslOptions, type ReadWgslResult, readWgsl, readWgslLean } from "./read/read-wgsl.js";
export { reflectShaders } from "./reflect.js";
export type { WarningOptions } from "./unsupported.js";
export { type WgslResult, type WriteWgslOptions, writeWgsl, writeWgslLean } from "./write.js";
