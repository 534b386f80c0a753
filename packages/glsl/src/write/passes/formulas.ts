// The operations that GLSL ES 3.00 lacks, in terms of those that it has.
import {
  type AluInstr,
  type Builder,
  type Def,
  rewriteAlu,
  type Shader,
  type Swizzled,
  swizzlesEqual,
} from "@nir/core";
import { expandAlu, foldAlu, splitAlu, swapSides, tableKey } from "@nir/emit";
import {
  commonExpansions,
  type Expansions,
  type Formulas,
  floatExpansions,
  integerFormulas,
  packingExpansions,
} from "@nir/lower";

/** These are short enough to be written where they are used. Any other becomes a function. */
const INLINE = /^(ffma|frcp|fneo|fequ|fltu|fgeu|slt|sge|iadd3|ball_[if]equal|bany_(in|fn)equal|vector_insert)$/;

function exponentField(b: Builder, x: Swizzled): Def {
  return b.iand(b.ushr(x, 23), 255);
}

/** A denormal counts as zero in these. */
const OWN: Expansions = {
  irem: (b, x, y) => b.isub(x, b.imul(b.idiv(x, y), y)),
  // Only floats can be chosen one component at a time.
  bcsel: (b, _x, _y, _z, alu) => splitAlu(b, alu, 1),
  frexp_exp(b, x) {
    const field = exponentField(b, x);
    return b.imul(b.isub(field, 126), b.umin(field, 1));
  },
  frexp_sig(b, x) {
    const rest = b.imul(b.ior(b.iand(x, 0x7fffff), 126 << 23), b.umin(exponentField(b, x), 1));
    return b.ior(b.iand(x, 0x80000000), rest);
  },
  // One power of two could not reach from the least float to the greatest.
  ldexp(b, x, y) {
    const exponent = b.iclamp(y, -254, 254);
    const half = b.ishr(exponent, 1);
    const power = (it: Def): Def => b.ishl(b.iadd(it, 127), 23);
    return b.fmul(b.fmul(x, power(half)), power(b.isub(exponent, half)));
  },
};

let general: { readonly floats: Expansions; readonly integers: Formulas } | undefined;

/** An instruction's value from plainer operations, if there is a way. Those may lack a spelling in turn. */
export function expandMissing(b: Builder, alu: AluInstr): Def | undefined {
  const key = tableKey(alu);
  const [x, y, z] = alu.srcs;
  // The shared layer's come before the general ones, which trust a NaN to be noticed.
  const own = OWN[key]?.(b, x, y, z, alu) ?? expandAlu(b, alu);
  if (own) return own;
  general ??= {
    floats: { ...commonExpansions(), ...packingExpansions(), ...floatExpansions() },
    integers: integerFormulas(),
  };
  const formula = general.integers[alu.op];
  if (!formula) return general.floats[key]?.(b, x, y, z, alu);
  const [first, second, third, fourth] = alu.srcs.map((src) => b.value(src));
  return formula<Def>(b, first, second, third, fourth);
}

function rewrite(b: Builder, alu: AluInstr): Def | undefined {
  const { op, info, srcs, numComponents } = alu;
  if (op === "mov") return undefined;
  const folded = foldAlu(b, alu);
  if (folded) return folded;
  if (numComponents > 4 && !info.output.components) return splitAlu(b, alu, numComponents % 3 ? 4 : 3);
  const [x, y] = srcs;
  // A compiler may fold a comparison of a value with itself.
  if ((op === "feq" || op === "fneu") && x.def === y.def && swizzlesEqual(x.swizzle, y.swizzle))
    return op === "fneu" ? b.fisnan(x) : b.inot(b.fisnan(x));
  if (info.family === "fmat_mul" || info.family === "fmat_mul_vec" || info.family === "fvec_mul_mat")
    return swapSides(b, alu);
  return INLINE.test(tableKey(alu)) ? expandMissing(b, alu) : undefined;
}

/** Folds constants, and expands the operations that need no function. */
export function fitAlu(shader: Shader): void {
  while (rewriteAlu(shader, rewrite));
}
