export { type BitSize, bitsToFloat, bitsToInt, type ConstValue, floatToBits, intToBits } from "./bits.js";
export type { AluFamily, AluOperand, BaseType } from "./declare.js";
export { type AluEvaluator, type AluScalarEvaluator, aluEvaluator, aluScalarEvaluator } from "./evaluate.js";
export { reductionIdentity } from "./identity.js";
export {
  type AluArity,
  type AluInfo,
  type AluOp,
  aluFamilyOp,
  aluInfo,
  aluOps,
  findAluInfo,
  isVecOp,
  vecOp,
} from "./table.js";
