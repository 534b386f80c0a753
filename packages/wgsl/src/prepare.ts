import {
  type DerefInstr,
  derefVariable,
  forEachInstr,
  isWorkgroupBlock,
  type Shader,
  type Slot,
  typesEqual,
} from "@nir/core";
import { describeStage, hidePreciseValues, removeIdleValues } from "@nir/emit";
import { lowerContinueConstructs, lowerGlobalVarsToLocal, lowerVarCopies, lowerVarsToSsa } from "@nir/lower";
import type { LossOptions } from "./losses.js";
import { type Assumptions, applyAssumptions } from "./passes/assumptions.js";
import { inferAtomicTypes } from "./passes/atomics.js";
import { splitSharedVectors } from "./passes/components.js";
import { guardSwaps } from "./passes/helper-lanes.js";
import { fitBufferLayouts } from "./passes/layouts.js";
import { keepMemoryOrder } from "./passes/ordering.js";
import {
  flattenIoBlocks,
  lowerDrawParameters,
  lowerInputAttachments,
  lowerPushConstants,
  lowerVaryings,
  splitCombinedSamplers,
  splitDescriptorArrays,
  widenColorOutputs,
} from "./passes/shared.js";
import type { Route, Step } from "./routes.js";
import { unsupported } from "./unsupported.js";

/** The outputs that the fragment tests read. */
const TESTED_OUTPUTS: readonly (Slot | undefined)[] = ["FRAG_RESULT_DEPTH", "FRAG_RESULT_SAMPLE_MASK"];

/** The passes that follow `lowerSpecToOverrides`, in order. */
const stepsOf = (route: Route): Step[] => [
  flattenIoBlocks,
  applyAssumptions,
  lowerVaryings,
  widenColorOutputs,
  splitDescriptorArrays,
  splitCombinedSamplers,
  lowerInputAttachments,
  route.depthTextures,
  lowerPushConstants,
  lowerDrawParameters,
  keepMemoryOrder,
  fitBufferLayouts,
  splitSharedVectors,
  inferAtomicTypes,
  route.operations,
  guardSwaps,
  hidePreciseValues,
  route.alu,
];

export function refuseStage({ stage }: Shader): void {
  if (stage !== "vertex" && stage !== "fragment" && stage !== "compute") throw unsupported(describeStage(stage));
}

function refuseEarly(shader: Shader): void {
  const { stage, info } = shader;
  refuseStage(shader);
  if (shader.variables.some(isWorkgroupBlock)) throw unsupported("an explicit layout of workgroup memory");
  if (info.hasTransformFeedbackVaryings) throw unsupported("transform feedback");
  // Each of these modes changes what one built-in reads.
  const coordMode = info.fs.originLowerLeft
    ? "origin_lower_left"
    : info.fs.pixelCenterInteger && "pixel_center_integer";
  const changedBy: Partial<Record<string, string | false>> = {
    SYSTEM_VALUE_FRAG_COORD: coordMode,
    VARYING_SLOT_POS: coordMode,
    SYSTEM_VALUE_SAMPLE_MASK_IN: info.fs.postDepthCoverage && "post_depth_coverage",
  };
  const hasEarlyTests = info.fs.earlyFragmentTests;
  forEachInstr(shader, (instr) => {
    if (instr.kind === "deref" && instr.mode === "global") throw unsupported("a buffer device address");
    const slot =
      instr.op === "deref_var" ? instr.variable.location : instr.kind === "intrinsic" && instr.info.systemValue;
    const mode = slot && Object.hasOwn(changedBy, slot) && changedBy[slot];
    if (mode) throw unsupported(`the mode ${mode}`, "remove it from the shader");
    if (instr.kind !== "intrinsic") return;
    const { memory, canEliminate, discard } = instr.info;
    if (discard && stage !== "fragment") throw unsupported(`a discard in a ${stage} shader`);
    if (memory === "image" && instr.indices.atomicOp) throw unsupported("an image atomic");
    const target = instr.srcs[0]?.def;
    // After early tests, a depth is ignored and a sample mask comes too late to keep a depth from being written.
    const isLate =
      target?.kind === "deref" && (target.mode === "ssbo" || TESTED_OUTPUTS.includes(derefVariable(target)?.location));
    const writes = !canEliminate && (memory === "image" || isLate);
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

/** Leaves the functions that the other passes can work on. `settle` inlines the rest, and may lay out buffers. */
export function flatten(shader: Shader, settle: (shader: Shader) => void): void {
  refuseEarly(shader);
  settle(shader);
  lowerGlobalVarsToLocal(shader);
  lowerContinueConstructs(shader);
}

/**
 * Edits a flattened shader until the writer can spell all of it, or throws an error that names what WGSL lacks.
 * Copies and locals whose length is a specialisation constant need `lowerSpecToOverrides` to have run.
 */
export function prepare(shader: Shader, options: LossOptions & Assumptions, route: Route): void {
  lowerVarsToSsa(shader);
  expandMixedCopies(shader);
  route.check?.(shader, options);
  // Folding makes constants of the indices into varyings and descriptor arrays.
  route.alu(shader);
  removeIdleValues(shader);
  for (const run of stepsOf(route)) {
    if (!run(shader, options)) continue;
    if (run === applyAssumptions || run === lowerVaryings || run === widenColorOutputs) lowerVarsToSsa(shader);
    removeIdleValues(shader);
  }
}
