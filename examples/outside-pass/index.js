import { definePass, registerIntrinsic, requireCore, rewriteAlu } from "@nir/core";

/** An imaginary GPU's instruction for the distance between two 32-bit integers. */
const absDiff = registerIntrinsic("abs_diff_acme", {
  srcs: [{ bitSize: 32 }, { bitSize: 32 }],
  result: { like: 0 },
  canEliminate: true,
  canReorder: true,
  divergence: "any",
  memory: "none",
});

/** What the intrinsic computes in each lane. `@nir/interp` takes this as an option, and `nir check` finds it by name. */
export const intrinsics = {
  abs_diff_acme: ({ srcs: [a, b] }) => a.map((lane, i) => lane.map((x, c) => Math.abs((x - b[i][c]) | 0) >>> 0)),
};

/**
 * Fuses a subtraction and its absolute value.
 *
 *     %d = isub %a, %b          %r = @abs_diff_acme (%a, %b)
 *     %r = iabs %d        →
 */
export function fuseAbsDiff(shader) {
  requireCore(shader, "nir-fuse-abs-diff", "0.1.0");
  return rewriteAlu(shader, (b, alu) => {
    if (alu.op !== "iabs" || alu.bitSize !== 32) return undefined;
    const [{ def: difference, swizzle }] = alu.srcs;
    if (difference.op !== "isub") return undefined;
    const operands = difference.srcs.map((src) => b.value(src));
    return b.swizzle(b.intrinsic(absDiff, operands), swizzle);
  });
}

export default definePass({
  name: "fuse-abs-diff",
  summary: "Turns iabs(isub(a, b)) into @abs_diff_acme",
  run: fuseAbsDiff,
});
