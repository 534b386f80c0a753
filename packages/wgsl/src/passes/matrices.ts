// The matrix functions that WGSL lacks, in whole vectors, so that they stay short and readable.
import { aluFamilyOp, type Builder, type Def, identitySwizzle, type Operand, type Swizzled } from "@nir/core";

function part({ def, swizzle }: Swizzled, first: number, count = 1): Swizzled {
  return { def, swizzle: swizzle.slice(first, first + count) };
}

/** Every component of some vectors, one after another. */
export function concatenate(b: Builder, vectors: readonly Def[]): Def {
  return b.vec(vectors.flatMap((def) => identitySwizzle(def.numComponents).map((component) => ({ def, component }))));
}

export function outerProduct(b: Builder, column: Swizzled, row: Swizzled): Def {
  return concatenate(
    b,
    row.swizzle.map((_, i) => b.fmul(column, part(row, i))),
  );
}

/** The rows of a matrix's adjugate, by cross products of the top three rows. */
function adjugate4(b: Builder, matrix: Swizzled): Def[] {
  const top = (column: number): Swizzled => part(matrix, 4 * column, 3);
  const bottom = (column: number): Swizzled => part(matrix, 4 * column + 3);
  // Each row leaves out one column. It needs that column's neighbour, and the 2 × 2 minors of the other two.
  return [2, 0].flatMap((first) => {
    const upper = b.fcross(top(first), top(first + 1));
    const lower = b.fsub(b.fmul(top(first), bottom(first + 1)), b.fmul(top(first + 1), bottom(first)));
    const [own, other] = [2 - first, 3 - first];
    return [
      [b.fadd(b.fcross(top(other), lower), b.fmul(upper, bottom(other))), b.fneg(b.fdot3(top(other), upper))],
      [b.fsub(b.fcross(lower, top(own)), b.fmul(upper, bottom(own))), b.fdot3(top(own), upper)],
    ].map((row) => concatenate(b, row));
  });
}

function adjugate(b: Builder, matrix: Swizzled, side: number): Def[] {
  if (side === 4) return adjugate4(b, matrix);
  const column = (i: number): Operand => part(matrix, (i % side) * side, side);
  if (side === 3) return [1, 2, 3].map((i) => b.fcross(column(i), column(i + 1)));
  return [b.vec([part(matrix, 3), b.fneg(part(matrix, 2))]), b.vec([b.fneg(part(matrix, 1)), part(matrix, 0)])];
}

export function inverse(b: Builder, matrix: Swizzled): Def {
  const side = Math.sqrt(matrix.swizzle.length);
  const rows = adjugate(b, matrix, side);
  const determinant = b.alu(aluFamilyOp("fdot", side)!, [rows[0], part(matrix, 0, side)]);
  const transposed = concatenate(
    b,
    rows.map((row) => b.fdiv(row, determinant)),
  );
  return b.alu(aluFamilyOp("ftranspose", side, side)!, [transposed]);
}
