import { type BitSize, type ConstValue, floatToBits, intToBits } from "./bits.js";
import { type AluOp, aluInfo } from "./table.js";

const FLOAT_IDENTITIES: Partial<Record<AluOp, number>> = {
  fmul: 1,
  fmulz: 1,
  fmin: Infinity,
  nmin: Infinity,
  fmax: -Infinity,
  nmax: -Infinity,
};

/** What a subgroup reduction or scan with this opcode gives for no lanes. */
export function reductionIdentity(op: AluOp, bitSize: BitSize): ConstValue {
  if (aluInfo(op).output.type === "float") return floatToBits(FLOAT_IDENTITIES[op] ?? 0, bitSize);
  const top = 1n << BigInt(bitSize - 1);
  if (op === "imin" || op === "imax") return intToBits(op === "imin" ? top - 1n : top, bitSize);
  return intToBits(op === "imul" || op === "amul" ? 1 : op === "iand" || op === "umin" ? -1 : 0, bitSize);
}
