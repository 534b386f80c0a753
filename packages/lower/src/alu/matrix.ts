// Sums run in the order that the evaluators use, so an expansion gives the same bits as the operation.
import { type Builder, type Def, identitySwizzle, type Operand, type Swizzled } from "@nir/core";
import { at, components, dot, type Expansions, select } from "./expansion.js";

function column(matrix: Swizzled, index: number, rows: number): Swizzled {
  return { def: matrix.def, swizzle: matrix.swizzle.slice(index * rows, (index + 1) * rows) };
}

function columns(matrix: Swizzled, rows: number): Swizzled[] {
  return identitySwizzle(matrix.swizzle.length / rows).map((index) => column(matrix, index, rows));
}

/** The sum of a matrix's columns, each scaled by a component of the vector. */
function transform(b: Builder, matrix: Swizzled, vector: Swizzled): Def {
  return columns(matrix, matrix.swizzle.length / vector.swizzle.length)
    .map((part, i): Def => b.fmul(part, at(vector, i)))
    .reduce((sum, term) => b.fadd(sum, term));
}

function product(b: Builder, left: Swizzled, right: Swizzled, inner: number): Def {
  return b.vec(columns(right, inner).flatMap((vector) => components(transform(b, left, vector))));
}

/** Gives the determinant of the columns and rows in two masks, building each such minor once. */
function minors(b: Builder, matrix: Swizzled, side: number): (columns: number, rows: number) => Operand {
  const known = new Map<number, Operand>();
  return function minor(columns, rows): Operand {
    const first = 31 - Math.clz32(columns & -columns);
    const rest = columns & (columns - 1);
    let sum = known.get(columns * 16 + rows);
    if (sum) return sum;
    let negate = false;
    for (let row = 0; row < side; row++) {
      if (!(rows & (1 << row))) continue;
      const entry = at(matrix, first * side + row);
      const term = rest ? b.fmul(entry, minor(rest, rows ^ (1 << row))) : entry;
      sum = sum ? b.alu(negate ? "fsub" : "fadd", [sum, term]) : term;
      negate = !negate;
    }
    known.set(columns * 16 + rows, sum as Operand);
    return sum as Operand;
  };
}

function inverse(b: Builder, matrix: Swizzled, side: number): Def {
  const all = (1 << side) - 1;
  const minor = minors(b, matrix, side);
  const indices = identitySwizzle(side);
  const determinant = minor(all, all);
  return b.vec(
    indices.flatMap((column) => {
      const cofactors = indices.map((row) => {
        const unsigned = minor(all ^ (1 << row), all ^ (1 << column));
        return (row + column) % 2 ? b.fneg(unsigned) : unsigned;
      });
      return components(b.fdiv(b.vec(cofactors), determinant));
    }),
  );
}

export function matrixExpansions(): Expansions {
  return {
    fmat_mul: (b, x, y, _, { info }) => product(b, x, y, info.shape![0]),
    fmat_mul_vec: (b, x, y) => transform(b, x, y),
    fouter_product: (b, x, y) => product(b, x, y, 1),
    fvec_mul_mat: (b, x, y) => b.vec(columns(y, x.swizzle.length).map((part) => dot(b, x, part, x.swizzle.length))),
    fmat_scale: (b, x, y, _, { info }) =>
      b.vec(columns(x, info.shape![1]).flatMap((part) => components(b.fmul(part, y)))),
    ftranspose: (b, x, _y, _z, { info }) => {
      const [width, height] = info.shape!;
      return b.value(
        select(
          x,
          x.swizzle.map((_, i) => (i % width) * height + Math.floor(i / width)),
        ),
      );
    },
    fdeterminant: (b, x, _y, _z, { info }) => {
      const [side] = info.shape!;
      return b.value(minors(b, x, side)((1 << side) - 1, (1 << side) - 1));
    },
    finverse: (b, x, _y, _z, { info }) => inverse(b, x, info.shape![0]),
  };
}
