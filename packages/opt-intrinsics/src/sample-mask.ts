import { type AluInstr, atStart, Builder, chaseSrc, constValue, type Src } from "@nir/core";
import { replaceAlu } from "./replace.js";

function isMaskAndZero(mask: Src, zero: Src): boolean {
  return chaseSrc(mask).def.op === "load_sample_mask_in" && constValue(zero.def, zero.swizzle[0]) === 0;
}

/** `load_sample_mask_in == 0` → `load_helper_invocation`, and `!= 0` → its `inot`, given an `ieq` or an `ine`. */
export function testHelperFlag(compare: AluInstr): boolean {
  const [x, y] = compare.srcs;
  if (compare.numComponents !== 1 || !(isMaskAndZero(x, y) || isMaskAndZero(y, x))) return false;
  // A demote changes the helper flag but not the mask, so the flag is read before anything can.
  const helper = new Builder(atStart(compare.block.fn.body.first)).loadHelperInvocation();
  replaceAlu(compare, (b) => (compare.op === "ieq" ? helper : b.inot(helper)));
  return true;
}
