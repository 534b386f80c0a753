import { dot } from "../arithmetic.js";
import { type BitSize, round } from "../bits.js";
import {
  type AluDeclaration,
  ANY,
  COMMUTES,
  family,
  floats,
  operand,
  times,
  unary,
  type Vector,
  whole,
} from "../declare.js";

const SCALAR = floats(1);
const BITS = operand("any", 0, 1);
const INDEX = operand("uint", 32, 1);
const GLSL_WIDTHS = [1, 2, 3, 4] as const;
const VEC_WIDTHS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16] as const;

type VecOps = { [N in (typeof VEC_WIDTHS)[number] as `vec${N}`]: AluDeclaration<N> };

function length(a: readonly number[], size: BitSize): number {
  return a.length > 1 ? round(Math.sqrt(dot(a, a, size)), size) : Math.abs(a[0] as number);
}

/** `a - b * factor`. */
function minusScaled(a: readonly number[], b: Vector, factor: number, size: BitSize): number[] {
  return a.map((x, i) => round(x - round((b[i] as number) * factor, size), size));
}

function cube([x, y, z]: Vector): number[] {
  const { abs } = Math;
  if (abs(z) >= abs(x) && abs(z) >= abs(y)) return z < 0 ? [-y, -x, 2 * z, 5] : [-y, x, 2 * z, 4];
  if (abs(y) >= abs(x)) return y < 0 ? [-z, x, 2 * y, 3] : [z, x, 2 * y, 2];
  return x < 0 ? [-y, z, 2 * x, 1] : [-y, -z, 2 * x, 0];
}

/** Moves, constructors and geometry. The geometric functions round after each step of their formula. */
export const vectorOps = {
  /** Copies its source, through a swizzle. */
  mov: unary(ANY, (a) => a),
  /** A vector of one component from each source. */
  ...(family("vec", VEC_WIDTHS, (n) =>
    whole(
      times(n, () => BITS),
      operand("any", 0, n),
      (srcs) => srcs.map((src) => src[0]),
    ),
  ) as VecOps),
  /** Component `b` of `a`. Undefined out of range. */
  ...family("vector_extract", [2, 3, 4], (n) => whole([operand("any", 0, n), INDEX], BITS, ([a, [index]]) => a[index])),
  /** `a` with component `c` replaced by `b`. Undefined out of range. */
  ...family("vector_insert", [2, 3, 4], (n) =>
    whole([operand("any", 0, n), BITS, INDEX], operand("any", 0, n), ([a, [value], [index]]) =>
      index < n ? a.map((x, i) => (i === index ? value : x)) : undefined,
    ),
  ),

  /** The dot product, summed from the first component. */
  ...family("fdot", [2, 3, 4, 5, 8, 16], (n) =>
    whole([floats(n), floats(n)], SCALAR, ([a, b], size) => dot(a, b, size), COMMUTES),
  ),
  /** The cross product. */
  fcross: whole([floats(3), floats(3)], floats(3), ([a, b], size) =>
    times(3, (i) => {
      const j = ((i + 1) % 3) as 0;
      const k = ((i + 2) % 3) as 0;
      return dot([a[j], -a[k]], [b[k], b[j]], size);
    }),
  ),
  /** The Euclidean length. */
  ...family("flength", GLSL_WIDTHS, (n) => whole([floats(n)], SCALAR, ([a], size) => length(a, size))),
  /** The length of `a - b`. */
  ...family("fdistance", GLSL_WIDTHS, (n) =>
    whole([floats(n), floats(n)], SCALAR, ([a, b], size) => length(minusScaled(a, b, 1, size), size), COMMUTES),
  ),
  /** `a` over its length. Undefined when that is zero. */
  ...family("fnormalize", GLSL_WIDTHS, (n) =>
    whole([floats(n)], floats(n), ([a], size) => {
      const divisor = length(a, size);
      return divisor === 0 ? undefined : a.map((x) => x / divisor);
    }),
  ),
  /** `a` when `dot(b, c) < 0`, else `-a`. */
  ...family("ffaceforward", GLSL_WIDTHS, (n) =>
    whole([floats(n), floats(n), floats(n)], floats(n), ([a, b, c], size) =>
      dot(b, c, size) < 0 ? a : a.map((x) => -x),
    ),
  ),
  /** Incident vector `a` reflected at normal `b`. */
  ...family("freflect", GLSL_WIDTHS, (n) =>
    whole([floats(n), floats(n)], floats(n), ([a, b], size) =>
      minusScaled(a, b, round(2 * dot(a, b, size), size), size),
    ),
  ),
  /** Incident vector `a` refracted at normal `b` with the ratio of indices `c`; zero on total reflection. */
  ...family("frefract", GLSL_WIDTHS, (n) =>
    whole([floats(n), floats(n), SCALAR], floats(n), ([a, b, [eta]], size) => {
      const r = (x: number): number => round(x, size);
      const cosine = dot(a, b, size);
      const k = r(1 - r(r(eta * eta) * r(1 - r(cosine * cosine))));
      const bent = a.map((x) => r(eta * x));
      return k < 0 ? a.map(() => 0) : minusScaled(bent, b, r(r(eta * cosine) + r(Math.sqrt(k))), size);
    }),
  ),
  /** A direction's cube face coordinates `(tc, sc, ma, face)`, where `ma` is twice the major component. */
  cube_amd: whole([operand("float", 32, 3)], operand("float", 32, 4), ([a]) => cube(a)),
};
