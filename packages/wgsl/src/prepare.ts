import { type DerefInstr, definePass, forEachInstr, type PassDescriptor, type Shader, typesEqual } from "@nir/core";
import {
  inlineFunctions,
  lowerContinueConstructs,
  lowerGlobalVarsToLocal,
  lowerVarCopies,
  lowerVarsToSsa,
} from "@nir/lower";
import { lowerMissingAlu } from "./passes/alu.js";
import { inferAtomicTypes } from "./passes/atomics.js";
import { removeIdleValues } from "./passes/derefs.js";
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
import { unsupported, type WarningOptions } from "./unsupported.js";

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
  ["lower-missing-operations", lowerMissingOperations, "Rewrite texture and subgroup operations that WGSL lacks"],
  ["lower-missing-alu", lowerMissingAlu, "Expand the functions that WGSL lacks"],
];

/** The descriptor of every pass of this package that takes no options. */
export const wgslPasses: readonly PassDescriptor[] = /* @__PURE__ */ STEPS.map(([name, run, summary]) =>
  definePass({ name, summary, run }),
);

const STAGES: Readonly<Record<string, string>> = { tess_ctrl: "tessellation", tess_eval: "tessellation" };

function refuseEarly(shader: Shader): void {
  const { stage, info } = shader;
  if (stage !== "vertex" && stage !== "fragment" && stage !== "compute")
    throw unsupported(`a ${STAGES[stage] ?? stage} shader`);
  if (info.ioLowered) throw unsupported("I/O that is lowered for a back end");
  if (shader.variables.some((it) => it.mode === "shared" && it.type.kind === "struct" && it.type.block))
    throw unsupported("an explicit layout of workgroup memory");
  if (info.properties.has("has_transform_feedback_varyings")) throw unsupported("transform feedback");
  const hasEarlyTests = info.properties.get("early_fragment_tests") === "true";
  forEachInstr(shader, (instr) => {
    if (instr.kind === "deref" && instr.mode === "global") throw unsupported("a buffer device address");
    if (instr.kind !== "intrinsic") return;
    const { memory, canEliminate, discard } = instr.info;
    if (instr.op === "vulkan_resource_index" || memory === "ubo" || memory === "ssbo")
      throw unsupported("a buffer that is lowered for a back end");
    if (memory === "image" && instr.indices.atomicOp) throw unsupported("an image atomic");
    const writes =
      !canEliminate && (memory === "image" || (instr.srcs[0]?.def as DerefInstr | undefined)?.mode === "ssbo");
    if (hasEarlyTests && (writes || discard)) throw unsupported("an early fragment test before a write or a discard");
  });
}

/** WGSL assigns a whole array or struct only between variables of one type. */
function expandMixedCopies(shader: Shader): void {
  const mixed = new Set<DerefInstr>();
  forEachInstr(shader, (copy) => {
    const [to, from] = copy.op === "copy_deref" ? (copy.srcs.map((src) => src.def) as DerefInstr[]) : [];
    if (
      to &&
      !(
        typesEqual(to.type, from.type) &&
        [to, from].every(({ mode }) => mode === "function_temp" || mode === "constant")
      )
    )
      mixed.add(to);
  });
  if (mixed.size) lowerVarCopies(shader, { only: (deref) => mixed.has(deref) });
}

/** Edits a shader until the writer can spell all of it, or throws an error that names what WGSL lacks. */
export function prepare(shader: Shader, options: WarningOptions): void {
  refuseEarly(shader);
  inlineFunctions(shader);
  lowerGlobalVarsToLocal(shader);
  lowerContinueConstructs(shader);
  // Copies and locals whose length is a specialisation constant have to wait for this.
  lowerSpecToOverrides(shader, options);
  lowerVarsToSsa(shader);
  expandMixedCopies(shader);
  // Folding makes constants of the indices into varyings and descriptor arrays.
  lowerMissingAlu(shader);
  removeIdleValues(shader);
  for (const [, run] of STEPS) {
    if (run === lowerSpecToOverrides || !run(shader, options)) continue;
    if (run === lowerVaryings) lowerVarsToSsa(shader);
    removeIdleValues(shader);
  }
}
