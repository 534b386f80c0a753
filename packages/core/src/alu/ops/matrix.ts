import { dot } from "../arithmetic.js";
import type { BitSize } from "../bits.js";
import { family, floats, times, whole } from "../declare.js";

type Matrix = readonly number[];

const SIDES = [2, 3, 4] as const;
type Side = (typeof SIDES)[number];

function extend<Shape extends number | string>(shapes: readonly Shape[]): `${Shape}x${Side}`[] {
  return shapes.flatMap((shape) => SIDES.map((side) => `${shape}x${side}` as const));
}

const SHAPES = extend(SIDES);

/** The product of `a`, with `inner` columns, and `b`, with `inner` rows. */
function multiply(a: Matrix, b: Matrix, inner: number, size: BitSize): number[] {
  const rows = a.length / inner;
  return times((rows * b.length) / inner, (i) => {
    const row = i % rows;
    const start = ((i - row) / rows) * inner;
    return dot(
      a.filter((_, j) => j % rows === row),
      b.slice(start, start + inner),
      size,
    );
  });
}

function cofactor(m: Matrix, n: number, column: number, row: number, size: BitSize): number {
  const minor = m.filter((_, i) => i % n !== row && Math.floor(i / n) !== column);
  return ((column + row) % 2 ? -1 : 1) * determinant(minor, n - 1, size);
}

function determinant(m: Matrix, n: number, size: BitSize): number {
  return n
    ? dot(
        m.slice(0, n),
        times(n, (row) => cofactor(m, n, 0, row, size)),
        size,
      )
    : 1;
}

/** Matrix operations. A matrix is one value, column after column; a shape `CxR` has C columns and R rows, as in GLSL. */
export const matrixOps = {
  /** Shape `KxRxC`: a `KxR` matrix times a `CxK` one, giving `CxR`. */
  ...family("fmat_mul", extend(SHAPES), (inner, rows, columns) =>
    whole([floats(inner * rows), floats(columns * inner)], floats(columns * rows), ([a, b], size) =>
      multiply(a, b, inner, size),
    ),
  ),
  /** A matrix times a column vector. */
  ...family("fmat_mul_vec", SHAPES, (columns, rows) =>
    whole([floats(columns * rows), floats(columns)], floats(rows), ([a, b], size) => multiply(a, b, columns, size)),
  ),
  /** A row vector times a matrix. */
  ...family("fvec_mul_mat", SHAPES, (columns, rows) =>
    whole([floats(rows), floats(columns * rows)], floats(columns), ([a, b], size) => multiply(a, b, rows, size)),
  ),
  /** A matrix times a scalar. */
  ...family("fmat_scale", SHAPES, (columns, rows) =>
    whole([floats(columns * rows), floats(1)], floats(columns * rows), ([a, b], size) => multiply(a, b, 1, size)),
  ),
  /** Column vector `a` times row vector `b`; the shape is the result's. */
  ...family("fouter_product", SHAPES, (columns, rows) =>
    whole([floats(rows), floats(columns)], floats(columns * rows), ([a, b], size) => multiply(a, b, 1, size)),
  ),
  /** The transpose; the shape is the source's. */
  ...family("ftranspose", SHAPES, (columns, rows) =>
    whole([floats(columns * rows)], floats(columns * rows), ([a]) =>
      a.map((_, i) => a[(i % columns) * rows + Math.floor(i / columns)]),
    ),
  ),
  /** The determinant, expanded along the first column. */
  ...family("fdeterminant", SIDES, (n) => whole([floats(n * n)], floats(1), ([a], size) => determinant(a, n, size))),
  /** The inverse, by cofactors. Undefined when the determinant is zero. */
  ...family("finverse", SIDES, (n) =>
    whole([floats(n * n)], floats(n * n), ([a], size) => {
      const divisor = determinant(a, n, size);
      return divisor === 0 ? undefined : a.map((_, i) => cofactor(a, n, i % n, Math.floor(i / n), size) / divisor);
    }),
  ),
};
