import type { IntrinsicInstr } from "@nir/core";

/**
 * Whether an intrinsic works across lanes on each component of its first source apart, and gives a value of that shape.
 * The coordinate that `amd-lower-tex` hoists must reach its texture instruction as it is.
 */
export function isLanewise({ op, info }: IntrinsicInstr): boolean {
  return info.readsOtherLanes && info.result?.like === 0 && op !== "strict_wqm_coord_amd";
}

/** Whether each bit of such an intrinsic's result depends only on the same bit of its source. */
export function movesBits(instr: IntrinsicInstr): boolean {
  const { reductionOp = "iand" } = instr.indices;
  return isLanewise(instr) && !instr.info.derivative && ["iand", "ior", "ixor"].includes(reductionOp);
}
