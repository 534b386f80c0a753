import {
  atStart,
  Builder,
  before,
  cloneInstr,
  type IntrinsicInstr,
  instrs,
  replaceInstr,
  type Shader,
  scalarType,
} from "@nir/core";
import { addTemporary, systemVariable } from "@nir/emit";
import { lowerVarsToSsa } from "@nir/lower";

/**
 * Keeps helper lanes out of each compare-and-swap. WGSL's is weak, so it is tried until it works, and in a helper lane
 * it may never. Its result there is undefined, so it claims success, which ends the shader's own retries too.
 * A lane is a helper if it covers no sample, or has discarded.
 */
export function guardSwaps(shader: Shader): boolean {
  if (shader.stage !== "fragment") return false;
  const all = instrs(shader).filter((instr): instr is IntrinsicInstr => instr.kind === "intrinsic");
  const swaps = all.filter((instr) => instr.op === "deref_atomic_swap");
  if (!swaps.length) return false;
  const discards = all.filter((instr) => instr.info.discard);
  const flag = { type: scalarType("bool", 1), name: "isLive", initializer: undefined };
  const isLive = addTemporary(shader, flag, [...swaps, ...discards]);
  const b = new Builder(atStart(shader.entryPoint.body.first));
  const mask = b.derefVar(systemVariable(shader, "sample_mask_in", 1, "uint"));
  b.storeVar(isLive, b.ine(b.loadDeref(mask.type.kind === "array" ? b.derefArray(mask, 0) : mask), 0));
  for (const discard of discards) {
    b.cursor = before(discard);
    b.storeVar(isLive, discard.srcs.length ? b.iand(b.loadVar(isLive), b.inot(discard.srcs[0])) : b.bool(false));
  }
  for (const swap of swaps) {
    b.cursor = before(swap);
    const result = b.if(
      b.loadVar(isLive),
      () => cloneInstr(swap, b.cursor),
      () => swap.srcs[1].def,
    );
    replaceInstr(swap, result);
  }
  lowerVarsToSsa(shader);
  return true;
}
