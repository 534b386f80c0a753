import { type DerefInstr, derefVariable, forEachInstr, type Shader, typesEqual } from "@nir/core";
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

/** The passes that follow `lowerSpecToOverrides`, in order. */
const STEPS: readonly ((shader: Shader, options: WarningOptions) => boolean)[] = [
  flattenIoBlocks,
  lowerVaryings,
  splitDescriptorArrays,
  splitCombinedSamplers,
  lowerInputAttachments,
  inferDepthTextures,
  lowerPushConstants,
  lowerDrawParameters,
  fitBufferLayouts,
  inferAtomicTypes,
  lowerMissingOperations,
  lowerMissingAlu,
];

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
    if (discard && stage !== "fragment") throw unsupported(`a discard in a ${stage} shader`);
    if (memory === "image" && instr.indices.atomicOp) throw unsupported("an image atomic");
    const target = instr.srcs[0]?.def;
    // After early tests, a depth is ignored and a sample mask comes too late to keep a depth from being written.
    const isLate =
      target?.kind === "deref" &&
      (target.mode === "ssbo" || /^FRAG_RESULT_(DEPTH|SAMPLE_MASK)/.test(derefVariable(target)?.location ?? ""));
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
  for (const run of STEPS) {
    if (!run(shader, options)) continue;
    if (run === lowerVaryings) lowerVarsToSsa(shader);
    removeIdleValues(shader);
  }
}
