// How far apart two components are, and whether that needs explaining.
import { bitsToFloat, type ConstValue, type Shader } from "@nir/core";
import { hasControl, smallestNormal } from "../alu/float-controls.js";
import type { Kind } from "../memory/kinds.js";

export interface Distance {
  /** From 0 to 1: a float's error relative to its size or to a floor, and 1 for anything that is simply different. */
  readonly error: number;
  /** A float's absolute error. */
  readonly gap: number;
  /**
   * `rounding` is within the relative tolerance. `slight` is beyond it, between floats that are so near zero that they
   * may be what was left when larger terms cancelled.
   */
  readonly size: "rounding" | "slight" | "large";
}

export const UNLIKE: Distance = { error: 1, gap: Infinity, size: "large" };

function toleranceOf({ bitSize }: Kind): number {
  return bitSize === 16 ? 1e-2 : bitSize === 32 ? 1e-4 : 1e-9;
}

function flooredError(a: number, b: number, { bitSize }: Kind): number {
  if (a === b || (Number.isNaN(a) && Number.isNaN(b))) return 0;
  return Math.min(Math.abs(a - b) / Math.max(Math.abs(a), Math.abs(b), bitSize === 16 ? 1 : 1 / 16), 1) || 1;
}

/** Integers that look like the bits of ordinary floats probably are, so their distance as floats is their error. */
function integerDistance(a: ConstValue, b: ConstValue, kind: Kind): Distance {
  const [x, y] = [a, b].map((bits) => (kind.bitSize >= 32 ? bitsToFloat(bits, kind.bitSize) : 0));
  const areFloats = [x, y].every((value) => Math.abs(value) > 2 ** -40 && Math.abs(value) < 2 ** 80);
  return areFloats ? { ...UNLIKE, error: flooredError(x, y, kind) } : UNLIKE;
}

/** For components whose bits differ. The float controls of `shader` say whether zeros and denormals are to be told apart. */
export function distanceOf(a: ConstValue, b: ConstValue, kind: Kind, shader: Shader, exact: boolean): Distance {
  if (kind.base !== "float") return integerDistance(a, b, kind);
  const { bitSize } = kind;
  const x = bitsToFloat(a, bitSize);
  const y = bitsToFloat(b, bitSize);
  if (x === y && hasControl(shader, "signedZeroInfNanPreserve", bitSize) && !exact) return UNLIKE;
  const error = flooredError(x, y, kind);
  const gap = error && (Math.abs(x - y) || Infinity);
  const tolerance = toleranceOf(kind);
  if (exact || error > tolerance) return { error, gap, size: "large" };
  const settlesDenormals =
    hasControl(shader, "denormPreserve", bitSize) || hasControl(shader, "denormFlushToZero", bitSize);
  const isRounding =
    !gap ||
    gap <= tolerance * Math.max(Math.abs(x), Math.abs(y)) ||
    (gap < smallestNormal(bitSize) && !settlesDenormals);
  return { error, gap, size: isRounding ? "rounding" : "slight" };
}
