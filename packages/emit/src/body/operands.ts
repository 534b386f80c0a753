import { type AluInstr, type BaseType, matrixColumns, matrixType, type NumericType, vectorType } from "@nir/core";

/** The type of the source at a position, or at -1 of the result, when its components are read as `base`. */
export function typeAt(alu: AluInstr, at: number, base: BaseType): NumericType {
  const { bitSize } = at < 0 ? alu : alu.srcs[at].def;
  const components = at < 0 ? alu.numComponents : alu.srcs[at].swizzle.length;
  const columns = matrixColumns(alu, at);
  return columns
    ? matrixType(columns, components / columns, bitSize)
    : vectorType(bitSize === 1 ? "bool" : base, bitSize, components);
}
