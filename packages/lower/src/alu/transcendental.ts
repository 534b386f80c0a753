// Each formula is the one from which Vulkan derives the function's precision, or is tighter than it.
import type { Builder, Def, Operand } from "@nir/core";
import { type Expansion, type Expansions, withSign } from "./expansion.js";

/** `atan(t) / t - 1` on [0, 1] in powers of `t²`, the highest first: the minimax fit, within 1.1e-7. */
const ATAN = [-0.00482253484, 0.0247340652, -0.0602031323, 0.0996847322, -0.140413278, 0.199742141, -0.333323916];

/** The angle in [0, π/2] of a point whose coordinates are not negative. */
function firstQuadrant(b: Builder, y: Def, x: Def): Def {
  const steep = b.flt(x, y);
  const ratio = b.fdiv(b.bcsel(steep, x, y), b.bcsel(steep, y, x));
  // Two infinities lie on the diagonal.
  const t = b.bcsel(b.feq(x, y), b.float(1, x.bitSize), ratio);
  const square = b.fmul(t, t);
  let sum: Def = b.fmul(square, ATAN[0]);
  for (let i = 1; i < ATAN.length; i++) sum = b.fmul(b.fadd(sum, ATAN[i]), square);
  const angle = b.fadd(b.fmul(sum, t), t);
  return b.bcsel(steep, b.fsub(Math.PI / 2, angle), angle);
}

function atan2(b: Builder, y: Operand, x: Operand): Def {
  const angle = firstQuadrant(b, b.fabs(y), b.fabs(x));
  return withSign(b, b.bcsel(b.flt(x, 0), b.fsub(Math.PI, angle), angle), y);
}

/** `sqrt(1 - x²)`, factored so that it stays accurate near 1. */
function otherSide(b: Builder, x: Operand): Def {
  return b.fsqrt(b.fmul(b.fsub(1, x), b.fadd(1, x)));
}

const exp = (b: Builder, x: Operand, factor = 1): Def => b.fexp2(b.fmul(x, factor * Math.LOG2E));
const log = (b: Builder, x: Operand, factor = 1): Def => b.fmul(b.flog2(x), factor * Math.LN2);

/** Halves are widened first: their own rounding would use up the few units in the last place that Vulkan allows. */
function wide(formula: (b: Builder, x: Operand, y: Operand) => Def): Expansion {
  return (b, x, y, _, alu) =>
    alu.bitSize === 16 ? b.f2f16(formula(b, b.f2f32(x), y && b.f2f32(y))) : formula(b, x, y);
}

export function transcendentalExpansions(): Expansions {
  return {
    fexp: wide((b, x) => exp(b, x)),
    flog: wide((b, x) => log(b, x)),
    ftan: (b, x) => b.fdiv(b.fsin(x), b.fcos(x)),
    fatan: wide((b, x) => {
      const y = b.fabs(x);
      return withSign(b, firstQuadrant(b, y, b.float(1, y.bitSize)), x);
    }),
    fatan2: wide(atan2),
    fasin: wide((b, x) => withSign(b, firstQuadrant(b, b.fabs(x), otherSide(b, x)), x)),
    facos: wide((b, x) => atan2(b, otherSide(b, x), x)),
    fsinh: wide((b, x) => b.fmul(b.fsub(exp(b, x), exp(b, x, -1)), 0.5)),
    fcosh: wide((b, x) => b.fmul(b.fadd(exp(b, x), exp(b, x, -1)), 0.5)),
    // The exponent is never positive, so a large argument gives 1 and not a quotient of infinities.
    ftanh: wide((b, x) => {
      const decay = exp(b, b.fabs(x), -2);
      return withSign(b, b.fabs(b.fdiv(b.fsub(1, decay), b.fadd(1, decay))), x);
    }),
    fasinh: wide((b, x) => withSign(b, b.fabs(log(b, b.fadd(b.fabs(x), b.fsqrt(b.fadd(b.fmul(x, x), 1))))), x)),
    facosh: wide((b, x) => log(b, b.fadd(x, b.fsqrt(b.fmul(b.fsub(x, 1), b.fadd(x, 1)))))),
    fatanh: wide((b, x) => log(b, b.fdiv(b.fadd(1, x), b.fsub(1, x)), 0.5)),
  };
}
