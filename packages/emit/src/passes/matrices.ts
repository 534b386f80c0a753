// Matrix operations, rewritten in whole vectors and matrices so that they stay short and readable.
import {
  type AluInstr,
  aluFamilyOp,
  type Builder,
  chaseSrc,
  type Def,
  identitySwizzle,
  isPlain,
  type Operand,
  type Src,
  type Swizzled,
} from "@nir/core";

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

/** A way to get a matrix's transpose for nothing: it is a transpose itself, or it was put together from rows. */
function freeTranspose(b: Builder, matrix: Src, rows: number): (() => Operand) | undefined {
  const { def, swizzle } = matrix;
  if (def.kind === "alu" && def.info.family === "ftranspose" && def.info.shape![0] === rows && isPlain(matrix))
    return () => def.srcs[0];
  const columns = swizzle.length / rows;
  const parts = swizzle.map((_, i) => chaseSrc(matrix, (i % columns) * rows + Math.floor(i / columns)));
  const isByRows =
    parts.every((it, i) => it.def === parts[i - (i % columns)].def) && parts[0].def !== parts[columns].def;
  return isByRows ? () => b.vec(parts) : undefined;
}

/**
 * Swaps the sides of a product whose matrices are all transposes, as row-major ones become. That reads better, and Mesa
 * cannot compile a product of two transposes that are not square.
 */
export function swapSides(b: Builder, { info: { family, shape }, srcs: [x, y] }: AluInstr): Def | undefined {
  const [columns, rows, width] = shape!;
  const left = family === "fvec_mul_mat" ? () => x : freeTranspose(b, x, rows);
  const right = family === "fmat_mul_vec" ? () => y : freeTranspose(b, y, width ? columns : rows);
  if (!left || !right) return undefined;
  const sides = [right(), left()];
  if (!width)
    return b.alu(aluFamilyOp(family === "fmat_mul_vec" ? "fvec_mul_mat" : "fmat_mul_vec", rows, columns)!, sides);
  return b.alu(aluFamilyOp("ftranspose", rows, width)!, [b.alu(aluFamilyOp("fmat_mul", columns, width, rows)!, sides)]);
}
