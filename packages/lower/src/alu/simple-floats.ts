import type { Builder, Def, Operand } from "@nir/core";
import { at, type Expansions } from "./expansion.js";

/** A direction's `(tc, sc, ma, face)`. In a tie z beats y, and y beats x. */
function cubeFace(b: Builder, [x, y, z]: readonly Operand[]): Def {
  const [absX, absY, absZ] = [x, y, z].map((axis) => b.fabs(axis));
  const [isZ, isY] = [b.iand(b.fge(absZ, absX), b.fge(absZ, absY)), b.fge(absY, absX)];
  const pick = (onX: Operand, onY: Operand, onZ: Operand): Def => b.bcsel(isZ, onZ, b.bcsel(isY, onY, onX));
  const major = pick(x, y, z);
  const isNegative = b.flt(major, 0);
  const flipped = (value: Operand): Def => b.bcsel(isNegative, b.fneg(value), value);
  const face = b.fadd(pick(b.float(0), b.float(2), b.float(4)), b.b2f32(isNegative));
  return b.vec([
    pick(b.fneg(y), flipped(z), b.fneg(y)),
    pick(flipped(b.fneg(z)), x, flipped(x)),
    b.fmul(major, 2),
    face,
  ]);
}

/** The float opcodes that `lowerAlu` leaves and that simpler ones can stand for, within Vulkan's precision. */
export function floatExpansions(): Expansions {
  return {
    fsub: (b, x, y) => b.fadd(x, b.fneg(y)),
    fsat: (b, x) => b.fmin(b.fmax(x, 0), 1),
    fsign(b, x, _y, _z, { bitSize }) {
      const [one, minusOne, zero] = [1, -1, 0].map((value) => b.float(value, bitSize));
      return b.bcsel(b.feq(x, 0), x, b.bcsel(b.flt(0, x), one, b.bcsel(b.flt(x, 0), minusOne, zero)));
    },
    fceil: (b, x) => b.fneg(b.ffloor(b.fneg(x))),
    ftrunc: (b, x) => b.bcsel(b.flt(x, 0), b.fceil(x), b.ffloor(x)),
    ffract: (b, x) => b.fsub(x, b.ffloor(x)),
    frcp: (b, x) => b.fdiv(1, x),
    frsq: (b, x) => b.frcp(b.fsqrt(x)),
    ffma: (b, x, y, z) => b.fadd(b.fmul(x, y), z),
    fmulz: (b, x, y) => b.bcsel(b.ior(b.feq(x, 0), b.feq(y, 0)), 0, b.fmul(x, y)),
    ffmaz: (b, x, y, z) => b.fadd(b.fmulz(x, y), z),
    // The logarithm of zero is undefined.
    fpow: (b, x, y) => b.bcsel(b.feq(x, 0), 0, b.fexp2(b.fmul(b.flog2(x), y))),
    fneo: (b, x, y) => b.ior(b.flt(x, y), b.flt(y, x)),
    fequ: (b, x, y) => b.inot(b.fneo(x, y)),
    fltu: (b, x, y) => b.inot(b.fge(x, y)),
    fgeu: (b, x, y) => b.inot(b.flt(x, y)),
    ford: (b, x, y) => b.iand(b.feq(x, x), b.feq(y, y)),
    funord: (b, x, y) => b.ior(b.fneu(x, x), b.fneu(y, y)),
    fisfinite: (b, x) => b.flt(b.fabs(x), Infinity),
    slt: (b, x, y, _, { bitSize }) => b.alu(`b2f${bitSize as 32}`, [b.flt(x, y)]),
    sge: (b, x, y, _, { bitSize }) => b.alu(`b2f${bitSize as 32}`, [b.fge(x, y)]),
    cube_amd: (b, x) => cubeFace(b, [at(x, 0), at(x, 1), at(x, 2)]),
  };
}
