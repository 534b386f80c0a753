// What may be done with an instruction, from the tables and its own indices.
import { hasImplicitDerivatives } from "../tex/table.js";
import { effectiveAccess } from "./access.js";
import { derefVariable } from "./deref.js";
import type { DerefInstr, Instr, IntrinsicInstr } from "./instr.js";
import { Access, isReadOnlyMode } from "./variable.js";

/** Whether an instruction can be removed when nothing uses its value. */
export function canEliminate(instr: Instr): boolean {
  if (instr.kind !== "intrinsic") return instr.kind !== "call" && instr.kind !== "jump";
  return instr.info.canEliminate && !(instr.info.memory !== "none" && isOrdered(instr));
}

/** A load that makes its memory visible does so for later loads too. */
function isOrdered(intrinsic: IntrinsicInstr): boolean {
  return (effectiveAccess(intrinsic) & (Access.volatile | Access.atomic | Access.makeVisible)) !== 0;
}

/**
 * Whether an instruction's result depends only on its sources, so that it can be merged with an equal one or moved,
 * as far as memory and other lanes go. An address may still be out of bounds where the instruction did not run before.
 */
export function canReorder(instr: Instr): boolean {
  switch (instr.kind) {
    case "alu":
    case "deref":
    case "load_const":
    case "undef":
      return true;
    case "tex":
      return !hasImplicitDerivatives(instr);
    case "intrinsic":
      return instr.info.canReorder || (instr.info.canEliminate && readsConstantMemory(instr) && !isOrdered(instr));
    default:
      return false;
  }
}

function readsConstantMemory(load: IntrinsicInstr): boolean {
  if ((load.indices.access ?? 0) & Access.canReorder) return true;
  if (load.info.memory !== "deref") return false;
  const deref = load.srcs[0].def as DerefInstr;
  if (deref.mode !== "system") return isReadOnlyMode(deref.mode);
  const variable = derefVariable(deref);
  // A demote changes the first of these, a reported hit the second, and nothing is known of the others.
  return !!variable && !/HELPER|T_MAX|BUILTIN/.test(variable.location!);
}

/** Whether an instruction's result depends on other lanes, or on which are active. A call may. */
export function readsOtherLanes(instr: Instr): boolean {
  if (instr.kind === "intrinsic") return instr.info.readsOtherLanes;
  return instr.kind === "call" || (instr.kind === "tex" && hasImplicitDerivatives(instr));
}
