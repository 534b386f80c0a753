import { definePass, type PassDescriptor, type Shader, type ShaderState } from "@nir/core";
import { ACCESS_NEEDS } from "@nir/emit";
import { lowerMissingAlu } from "./passes/alu.js";
import { inferAtomicTypes } from "./passes/atomics.js";
import { fitBufferLayouts } from "./passes/layouts.js";
import { lowerMissingOperations } from "./passes/rare.js";
import {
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
import { lowerSpecToOverrides } from "./passes/spec-constants.js";
import type { WarningOptions } from "./unsupported.js";

type Step = readonly [
  name: string,
  run: (shader: Shader, options: WarningOptions) => boolean,
  summary: string,
  requires?: readonly ShaderState[],
];

/** In the order that `writeWgsl` runs them. */
const STEPS: readonly Step[] = [
  ["lower-spec-to-overrides", lowerSpecToOverrides, "Leave only specialisation constants that can be overrides"],
  ["flatten-io-blocks", flattenIoBlocks, "Give each member of an I/O block its own variable", ACCESS_NEEDS],
  ["lower-varyings", lowerVaryings, "Leave one scalar or vector at each location", ACCESS_NEEDS],
  ["widen-color-outputs", widenColorOutputs, "Give each colour output four components", ACCESS_NEEDS],
  [
    "split-descriptor-arrays",
    splitDescriptorArrays,
    "Give each used element of a descriptor array its own variable",
    ACCESS_NEEDS,
  ],
  [
    "split-combined-samplers",
    splitCombinedSamplers,
    "Split combined samplers into textures and samplers",
    ACCESS_NEEDS,
  ],
  ["lower-input-attachments", lowerInputAttachments, "Read input attachments as textures", ACCESS_NEEDS],
  ["infer-depth-textures", inferDepthTextures, "Make depth textures of those that are compared with", ACCESS_NEEDS],
  ["lower-push-constants", lowerPushConstants, "Move push constants to a uniform buffer", ACCESS_NEEDS],
  [
    "lower-draw-parameters",
    lowerDrawParameters,
    "Read the base vertex and instance from a uniform buffer",
    ACCESS_NEEDS,
  ],
  ["fit-buffer-layouts", fitBufferLayouts, "Give buffers types that WGSL lays out over the same bytes", ACCESS_NEEDS],
  ["infer-atomic-types", inferAtomicTypes, "Mark the members and variables that atomics reach", ACCESS_NEEDS],
  [
    "lower-missing-operations",
    lowerMissingOperations,
    "Rewrite texture and subgroup operations that WGSL lacks, and drop printf",
  ],
  ["lower-missing-alu", lowerMissingAlu, "Expand the functions that WGSL lacks"],
];

/** The descriptor of every pass of this package. */
export const wgslPasses: readonly PassDescriptor[] = /* @__PURE__ */ STEPS.map(([name, run, summary, requires]) =>
  definePass({ name, summary, requires, run }),
);
