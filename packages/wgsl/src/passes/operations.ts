import {
  type Builder,
  constValue,
  type Def,
  type DerefInstr,
  derefVariable,
  type Instr,
  type IntrinsicInstr,
  nextInstr,
  removeInstr,
  rewriteInstrs,
  type Shader,
  setIndices,
} from "@nir/core";
import type { WarningOptions } from "../unsupported.js";
import { lowerLanes } from "./lanes.js";
import { lowerTex } from "./sampling.js";

const WIDE_SCOPES = ["device", "queue_family"] as const;

/** A memory barrier before a control barrier is one barrier in WGSL. */
function mergeBarrier(barrier: IntrinsicInstr<"barrier">): boolean {
  const next = nextInstr(barrier);
  if (next?.op !== "barrier" || barrier.indices.executionScope === "workgroup") return false;
  const both = [barrier.indices, next.indices];
  setIndices(next, {
    executionScope: both[both[1].executionScope === "none" ? 0 : 1].executionScope,
    memoryModes: [...new Set(both.flatMap((it) => it.memoryModes))],
    memorySemantics: both[0].memorySemantics | both[1].memorySemantics,
    memoryScope: WIDE_SCOPES.find((scope) => both.some((it) => it.memoryScope === scope)) ?? "workgroup",
  });
  removeInstr(barrier);
  return true;
}

/** WebGPU's points are one pixel wide, so storing that size says nothing new. */
function isUnitPointSize(store: IntrinsicInstr): boolean {
  const variable = store.op === "store_deref" ? derefVariable(store.srcs[0].def as DerefInstr) : undefined;
  return variable?.location === "VARYING_SLOT_PSIZ" && constValue(store.srcs[1].def) === 0x3f800000;
}

/** `lowerMissingOperations` for the common cases. `rare` gets each instruction that those leave. */
export function lowerOperations(
  shader: Shader,
  options: WarningOptions,
  rare?: (b: Builder, instr: Instr) => Def | boolean | undefined,
): boolean {
  let prints = false;
  const rewrite = (b: Builder, instr: Instr): Def | boolean | undefined => {
    if (instr.kind !== "intrinsic") return instr.kind === "tex" && lowerTex(b, instr);
    if (instr.op === "is_sparse_texels_resident") return b.bool(true);
    if (instr.op === "barrier") return mergeBarrier(instr);
    if (instr.op !== "debug_printf" && !isUnitPointSize(instr)) return lowerLanes(b, instr);
    prints ||= instr.op === "debug_printf";
    removeInstr(instr);
    return true;
  };
  let changed = false;
  while (rewriteInstrs(shader, (b, instr) => rewrite(b, instr) || rare?.(b, instr))) changed = true;
  if (prints) options.onWarning?.("debug printf is dropped, since WGSL has none");
  return changed;
}
