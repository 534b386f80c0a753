import {
  type AluInstr,
  Builder,
  before,
  chaseSrc,
  hasUses,
  type IntrinsicInstr,
  removeInstr,
  replaceInstr,
  type Src,
  scalarsEqual,
  uses,
} from "@nir/core";

type Scan = IntrinsicInstr<"exclusive_scan">;

/** Whether a use of a scan does just the step that an inclusive scan adds. */
function completes(scan: Scan, use: Src): boolean {
  const { user } = use;
  if (user.kind !== "alu" || user.op !== scan.indices.reductionOp || user.numComponents !== 1) return false;
  // With a NaN in the first lane, a float minimum or maximum of it and the identity is not that NaN.
  const regroups =
    user.info.output.type === "float"
      ? !user.exact && (user.op === "fadd" || user.op === "fmul")
      : user.info.associative;
  return regroups && scalarsEqual(chaseSrc(user.srcs[user.srcs[0] === use ? 1 : 0]), chaseSrc(scan.srcs[0]));
}

/** `op(exclusive_scan(x, op), x)` → `inclusive_scan(x, op)`, when that is all that the scan is used for. */
export function makeScanInclusive(scan: Scan): boolean {
  if (scan.numComponents !== 1 || !hasUses(scan)) return false;
  if (scan.block.fn.shader.info.target?.lacks?.includes("inclusive_scan")) return false;
  const steps = uses(scan);
  if (!steps.every((use) => completes(scan, use))) return false;

  // The result depends on which lanes are active, so it is computed where the old scan was.
  const b = new Builder(before(scan));
  b.flags = scan.flags;
  const inclusive = b.inclusiveScan(scan.srcs[0], { reductionOp: scan.indices.reductionOp });
  for (const { user } of steps) replaceInstr(user as AluInstr, inclusive);
  removeInstr(scan);
  return true;
}
