import { type AluInstr, type AluOp, type Builder, type Def, rewriteAlu, type Shader, swizzlesEqual } from "@nir/core";
import { expandAlu, foldAlu, splitAlu, swapSides } from "@nir/emit";
import { BIT_FIELDS } from "../emit/operators.js";
import { checkShader } from "../unsupported.js";

const ON_LINE: readonly AluOp[] = ["fnormalize1", "ffaceforward1", "freflect1", "frefract1"];

/** WGSL has these only for vectors, so a scalar gets a second component that is zero. A ratio stays as it is. */
function onLine(b: Builder, { info, srcs }: AluInstr): Def {
  const pairs = srcs.map((src, i) => (i === 2 && info.family === "frefract" ? src : b.vec([src, 0])));
  return b.channel(b.alu(`${info.family}2` as AluOp, pairs), 0);
}

/** Chrome's compiler makes `!=` false for a NaN, and may fold a comparison of a value with itself. */
function keepNanTest(b: Builder, { op, exact, srcs: [x, y] }: AluInstr): Def | undefined {
  if (x.def === y.def && swizzlesEqual(x.swizzle, y.swizzle)) return op === "fneu" ? b.fisnan(x) : b.inot(b.fisnan(x));
  // Two loads of one variable are such a test too. A comparison with a constant is none, and keeps its plain form.
  const mayTest = exact || (x.def.kind !== "load_const" && y.def.kind !== "load_const");
  return op === "fneu" && mayTest ? b.inot(b.feq(x, y)) : undefined;
}

function rewrite(b: Builder, alu: AluInstr, expand: typeof expandAlu): Def | undefined {
  const { op, info, srcs, numComponents } = alu;
  const folded = foldAlu(b, alu);
  if (folded) return folded;
  if (numComponents > 4 && !info.output.components && op !== "mov") return splitAlu(b, alu, numComponents % 3 ? 4 : 3);
  if ((op === "feq" || op === "fneu") && srcs[0].def.bitSize < 64) return keepNanTest(b, alu);
  if (ON_LINE.includes(op)) return onLine(b, alu);
  if (info.family === "fmat_mul" || info.family === "fmat_mul_vec" || info.family === "fvec_mul_mat")
    return swapSides(b, alu);
  // The offset and the count of a bit field are scalars.
  const hasVaryingField =
    BIT_FIELDS.includes(op) && srcs.slice(-2).some(({ swizzle }) => swizzle.some((it) => it !== swizzle[0]));
  if (hasVaryingField) return splitAlu(b, alu, 1);
  return expand(b, alu);
}

/** One step of `lowerMissingAlu`. */
export function rewriteMissingAlu(b: Builder, alu: AluInstr): Def | undefined {
  return rewrite(b, alu, expandAlu);
}

/** `lowerMissingAlu` with some form of `expandAlu`. */
export function lowerAluWith(shader: Shader, expand: typeof expandAlu): boolean {
  let changed = false;
  while (rewriteAlu(shader, (b, alu) => rewrite(b, alu, expand))) changed = true;
  return changed;
}

/**
 * Expands the operations that WGSL has no function for, such as `inverse`, `isnan`, float `mod` and carries. It also folds
 * constants, and takes transposes out of products.
 */
export function lowerMissingAlu(shader: Shader): boolean {
  checkShader(shader);
  return lowerAluWith(shader, expandAlu);
}
