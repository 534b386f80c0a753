import {
  type AluInstr,
  type AluOp,
  aluEvaluator,
  type Builder,
  type ConstValue,
  constValue,
  type Def,
  identitySwizzle,
  rewriteAlu,
  type Shader,
  type Swizzled,
  swizzlesEqual,
} from "@nir/core";
import { tableKey } from "../emit/operators.js";
import { checkShader } from "./check.js";
import { concatenate, inverse, outerProduct, swapSides } from "./matrices.js";

type Expansion = (b: Builder, x: Swizzled, y: Swizzled, z: Swizzled) => Def;

function constant(b: Builder, like: Swizzled, value: number): Def {
  return b.float(value, like.def.bitSize);
}

/** WGSL may assume that there is no NaN, so the tests look at bits. A half is widened first, which keeps its class. */
function magnitude(b: Builder, x: Swizzled): Def {
  return b.iand(x.def.bitSize === 32 ? x : b.f2f32(x), 0x7fffffff);
}

function mulHigh(b: Builder, x: Swizzled, y: Swizzled): Def {
  const [x0, x1, y0, y1] = [b.iand(x, 0xffff), b.ushr(x, 16), b.iand(y, 0xffff), b.ushr(y, 16)];
  const middle = b.iadd(b.imul(x1, y0), b.ushr(b.imul(x0, y0), 16));
  const carried = b.iadd(b.imul(x0, y1), b.iand(middle, 0xffff));
  return b.iadd(b.iadd(b.imul(x1, y1), b.ushr(middle, 16)), b.ushr(carried, 16));
}

/** What a signed sum or difference saturates to: the extreme on the side of its first operand. */
function saturated(b: Builder, x: Swizzled, result: Def, overflows: Def): Def {
  return b.bcsel(b.ilt(overflows, 0), b.ixor(b.ishr(x, 31), 0x7fffffff), result);
}

const EXPANSIONS: Readonly<Record<string, Expansion | undefined>> = {
  fisnan: (b, x) => b.ult(0x7f800000, magnitude(b, x)),
  fisinf: (b, x) => b.ieq(magnitude(b, x), 0x7f800000),
  fisfinite: (b, x) => b.ult(magnitude(b, x), 0x7f800000),
  funord: (b, x, y) => b.ior(b.fisnan(x), b.fisnan(y)),
  ford: (b, x, y) => b.inot(b.funord(x, y)),
  fneo: (b, x, y) => b.ior(b.flt(x, y), b.flt(y, x)),
  fequ: (b, x, y) => b.inot(b.fneo(x, y)),
  fltu: (b, x, y) => b.inot(b.fge(x, y)),
  fgeu: (b, x, y) => b.inot(b.flt(x, y)),
  frcp: (b, x) => b.fdiv(constant(b, x, 1), x),
  fmod: (b, x, y) => b.fsub(x, b.fmul(y, b.ffloor(b.fdiv(x, y)))),
  nclamp: (b, x, low, high) => b.fmin(b.fmax(x, low), high),
  vector_insert: (b, x, value, index) => b.bcsel(b.ieq(index, b.int(identitySwizzle(x.swizzle.length))), value, x),
  fouter_product: outerProduct,
  finverse: inverse,
  slt: (b, x, y) => b.bcsel(b.flt(x, y), constant(b, x, 1), constant(b, x, 0)),
  sge: (b, x, y) => b.fstep(y, x),
  iadd3: (b, x, y, z) => b.iadd(b.iadd(x, y), z),
  imod: (b, x, y) => {
    const rest = b.irem(x, y);
    return b.bcsel(b.iand(b.ine(rest, 0), b.ilt(b.ixor(rest, y), 0)), b.iadd(rest, y), rest);
  },
  uadd_carry: (b, x, y) => b.b2i32(b.ult(b.iadd(x, y), x)),
  usub_borrow: (b, x, y) => b.b2i32(b.ult(x, y)),
  uadd_sat: (b, x, y) => b.iadd(x, b.umin(y, b.inot(x))),
  usub_sat: (b, x, y) => b.isub(x, b.umin(x, y)),
  iadd_sat: (b, x, y) => {
    const sum = b.iadd(x, y);
    return saturated(b, x, sum, b.iand(b.ixor(sum, x), b.ixor(sum, y)));
  },
  isub_sat: (b, x, y) => {
    const difference = b.isub(x, y);
    return saturated(b, x, difference, b.iand(b.ixor(x, y), b.ixor(difference, x)));
  },
  umul_high: mulHigh,
  imul_high: (b, x, y) => b.isub(b.isub(mulHigh(b, x, y), b.iand(b.ishr(x, 31), y)), b.iand(b.ishr(y, 31), x)),
  bitfield_select: (b, mask, x, y) => b.ior(b.iand(mask, x), b.iand(b.inot(mask), y)),
  sdot_4x8_iadd: (b, x, y, z) => sumOfProducts(b, "ibitfield_extract", x, y, z),
  udot_4x8_uadd: (b, x, y, z) => sumOfProducts(b, "ubitfield_extract", x, y, z),
  ball_iequal: (b, x, y) => b.alu(`ball${x.swizzle.length as 2}`, [b.ieq(x, y)]),
  ball_fequal: (b, x, y) => b.alu(`ball${x.swizzle.length as 2}`, [b.feq(x, y)]),
  bany_inequal: (b, x, y) => b.alu(`bany${x.swizzle.length as 2}`, [b.ine(x, y)]),
  bany_fnequal: (b, x, y) => b.alu(`bany${x.swizzle.length as 2}`, [b.fneu(x, y)]),
};

function sumOfProducts(b: Builder, extract: AluOp, x: Swizzled, y: Swizzled, start: Swizzled): Def {
  const part = (of: Swizzled, i: number): Def => b.alu(extract, [of, i * 8, 8]);
  return [0, 1, 2, 3].reduce((sum, i) => b.iadd(sum, b.imul(part(x, i), part(y, i))), b.value(start));
}

/** WGSL evaluates constant expressions by stricter rules than a GPU has, so none is left to it that need not be. */
function fold(b: Builder, alu: AluInstr): Def | undefined {
  const srcs: ConstValue[][] = [];
  for (const { def, swizzle } of alu.srcs) {
    const values = swizzle.map((component) => constValue(def, component));
    if (values.includes(undefined)) return undefined;
    srcs.push(values as ConstValue[]);
  }
  const unsized = alu.srcs[alu.info.inputs.findIndex((input) => !input.bitSize)]?.def ?? alu;
  const values = aluEvaluator(alu.op, unsized.bitSize)(srcs, alu.numComponents);
  return values.includes(undefined) ? undefined : b.constant(values as ConstValue[], alu.bitSize);
}

/** Works in pieces of `width` components. */
function split(b: Builder, alu: AluInstr, width: number): Def {
  const parts: Def[] = [];
  for (let first = 0; first < alu.numComponents; first += width) {
    parts.push(
      b.alu(
        alu.op,
        alu.srcs.map((src) => ({ def: src.def, swizzle: src.swizzle.slice(first, first + width) })),
      ),
    );
  }
  return concatenate(b, parts);
}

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

function rewrite(b: Builder, alu: AluInstr): Def | undefined {
  const { op, info, srcs, numComponents } = alu;
  const folded = fold(b, alu);
  if (folded) return folded;
  if (numComponents > 4 && !info.output.components && op !== "mov") return split(b, alu, numComponents % 3 ? 4 : 3);
  if ((op === "feq" || op === "fneu") && srcs[0].def.bitSize < 64) return keepNanTest(b, alu);
  if (/^f(normalize|faceforward|reflect|refract)1$/.test(op)) return onLine(b, alu);
  if (/^f(mat|vec)_mul/.test(op)) return swapSides(b, alu);
  // The offset and the count of a bit field are scalars.
  const hasVaryingField =
    /bitfield_(insert|extract)/.test(op) &&
    srcs.slice(-2).some(({ swizzle }) => swizzle.some((it) => it !== swizzle[0]));
  if (hasVaryingField) return split(b, alu, 1);
  return srcs[0].def.bitSize === 64 ? undefined : EXPANSIONS[tableKey(alu)]?.(b, srcs[0], srcs[1], srcs[2]);
}

/**
 * Expands the operations that WGSL has no function for, such as `inverse`, `isnan`, float `mod` and carries. It also folds
 * constants, and takes transposes out of products.
 */
export function lowerMissingAlu(shader: Shader): boolean {
  checkShader(shader);
  let changed = false;
  while (rewriteAlu(shader, rewrite)) changed = true;
  return changed;
}
