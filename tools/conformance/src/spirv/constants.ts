import { opcodeInfo } from "./grammar.js";
import type { Instruction } from "./module.js";

/** A constant's words, and the specialisation ids that they depend on. NaN stands for what is not worked out. */
export interface Constant {
  readonly words: readonly number[];
  readonly specIds: readonly number[];
}

type Operation = (a: number, b: number, c: number) => number | boolean;

/** The 32-bit operations that array lengths and workgroup sizes are made of. */
const operations: Record<string, Operation | undefined> = {
  IAdd: (a, b) => a + b,
  ISub: (a, b) => a - b,
  IMul: Math.imul,
  UDiv: (a, b) => a / b,
  SDiv: (a, b) => (a | 0) / (b | 0),
  UMod: (a, b) => a % b,
  ShiftLeftLogical: (a, b) => a << b,
  ShiftRightLogical: (a, b) => a >>> b,
  ShiftRightArithmetic: (a, b) => a >> b,
  BitwiseAnd: (a, b) => a & b,
  BitwiseOr: (a, b) => a | b,
  IEqual: (a, b) => a === b,
  INotEqual: (a, b) => a !== b,
  ULessThan: (a, b) => a < b,
  UGreaterThan: (a, b) => a > b,
  SLessThan: (a, b) => (a | 0) < (b | 0),
  SGreaterThan: (a, b) => (a | 0) > (b | 0),
  Select: (a, b, c) => (a ? b : c),
};

/** The value of a constant instruction whose operands are in `known`. */
export function evaluateConstant(instruction: Instruction, known: ReadonlyMap<number, Constant>): Constant {
  const { op, operands } = instruction;
  const sources = (ids: readonly number[]): Constant[] =>
    ids.map((id) => known.get(id) ?? { words: [NaN], specIds: [] });
  const from = (parts: readonly Constant[], words: readonly number[]): Constant => ({
    words,
    specIds: [...new Set(parts.flatMap((part) => part.specIds))].sort(),
  });
  // Only a workgroup size is ever looked at as a vector.
  if (op.endsWith("CompositeReplicateEXT"))
    return evaluateConstant(
      { ...instruction, op: "OpConstantComposite", operands: [0, 1, 2].map(() => operands[0]) },
      known,
    );
  if (op.endsWith("Composite")) {
    const parts = sources(operands);
    return from(
      parts,
      parts.flatMap((part) => part.words),
    );
  }
  if (op !== "SpecConstantOp") return from([], op.endsWith("Constant") ? operands : [op.endsWith("True") ? 1 : 0]);
  const { name } = opcodeInfo(operands[0]);
  if (name === "CompositeExtract") {
    const [vector] = sources([operands[1]]);
    return from([vector], [vector.words[operands[2]]]);
  }
  const parts = sources(operands.slice(1));
  const values = parts.map((part) => part.words[0]) as [number, number, number];
  const result = values.some(Number.isNaN) ? undefined : operations[name]?.(...values);
  return from(parts, [result === undefined ? NaN : Number(result) >>> 0]);
}
