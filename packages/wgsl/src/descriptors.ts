import { definePass, type PassDescriptor, type Shader } from "@nir/core";
import { lowerMissingAlu } from "./passes/alu.js";
import { inferAtomicTypes } from "./passes/atomics.js";
import { fitBufferLayouts } from "./passes/layouts.js";
import { lowerMissingOperations } from "./passes/operations.js";
import {
  inferDepthTextures,
  lowerDrawParameters,
  lowerInputAttachments,
  lowerPushConstants,
  splitCombinedSamplers,
  splitDescriptorArrays,
} from "./passes/resources.js";
import { lowerSpecToOverrides } from "./passes/spec-constants.js";
import { flattenIoBlocks, lowerVaryings } from "./passes/varyings.js";
import type { WarningOptions } from "./unsupported.js";

type Step = readonly [name: string, run: (shader: Shader, options: WarningOptions) => boolean, summary: string];

/** In the order that `writeWgsl` runs them. */
const STEPS: readonly Step[] = [
  ["lower-spec-to-overrides", lowerSpecToOverrides, "Leave only specialisation constants that can be overrides"],
  ["flatten-io-blocks", flattenIoBlocks, "Give each member of an I/O block its own variable"],
  ["lower-varyings", lowerVaryings, "Leave one scalar or vector at each location"],
  ["split-descriptor-arrays", splitDescriptorArrays, "Give each used element of a descriptor array its own variable"],
  ["split-combined-samplers", splitCombinedSamplers, "Split combined samplers into textures and samplers"],
  ["lower-input-attachments", lowerInputAttachments, "Read input attachments as textures"],
  ["infer-depth-textures", inferDepthTextures, "Make depth textures of those that are compared with"],
  ["lower-push-constants", lowerPushConstants, "Move push constants to a uniform buffer"],
  ["lower-draw-parameters", lowerDrawParameters, "Read the base vertex and instance from a uniform buffer"],
  ["fit-buffer-layouts", fitBufferLayouts, "Give buffers types that WGSL lays out over the same bytes"],
  ["infer-atomic-types", inferAtomicTypes, "Mark the members and variables that atomics reach"],
  [
    "lower-missing-operations",
    lowerMissingOperations,
    "Rewrite texture and subgroup operations that WGSL lacks, and drop printf",
  ],
  ["lower-missing-alu", lowerMissingAlu, "Expand the functions that WGSL lacks"],
];

/** The descriptor of every pass of this package. */
export const wgslPasses: readonly PassDescriptor[] = /* @__PURE__ */ STEPS.map(([name, run, summary]) =>
  definePass({ name, summary, run }),
);
