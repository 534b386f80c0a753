// ALU operations that shading languages tend to lack, in terms of those that they all have.
import {
  type AluInstr,
  type AluOp,
  aluEvaluator,
  type Builder,
  bitsToFloat,
  type ConstValue,
  constValue,
  type Def,
  identitySwizzle,
  type Swizzled,
} from "@nir/core";
import { constantBits } from "../body/values.js";
import { concatenate, inverse, outerProduct } from "./matrices.js";

type Expansion = (b: Builder, x: Swizzled, y: Swizzled, z: Swizzled) => Def;

/** The name that an instruction has in tables of operations. Drivers' comparisons with a 32-bit result are in none. */
export function tableKey({ op, info }: AluInstr): string {
  return info.family && !(info.output.type === "bool" && info.output.bitSize === 32) ? info.family : op;
}

function constant(b: Builder, like: Swizzled, value: number): Def {
  return b.float(value, like.def.bitSize);
}

/** A compiler may assume that there is no NaN, so the tests look at bits. A half is widened first, which keeps its class. */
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

/** `operation`, but a NaN gives the other operand, which a language's `min` and `max` need not promise. */
function skipNan(b: Builder, operation: "fmin" | "fmax", x: Swizzled, y: Swizzled): Def {
  const unlessNan = (rest: Def, a: Swizzled, other: Swizzled): Def =>
    constantBits(a)?.every((bits) => !Number.isNaN(bitsToFloat(bits, a.def.bitSize)))
      ? rest
      : b.bcsel(b.fisnan(a), other, rest);
  return unlessNan(unlessNan(b.alu(operation, [x, y]), x, y), y, x);
}

/** `bits` without its last `count`, rounded to nearest even. */
function shiftRounding(b: Builder, bits: Def, count: Def | number): Def {
  const belowHalf = b.ushr(b.isub(b.ishl(1, count), 1), 1);
  return b.ushr(b.iadd(b.iadd(bits, belowHalf), b.iand(b.ushr(bits, count), 1)), count);
}

/** Languages leave open which way a conversion rounds, so the half is put together from bits. */
function toHalf(b: Builder, x: Swizzled, towardsZero: boolean): Def {
  if (x.def.bitSize === 16) return b.value(x);
  // Everything up to 2^-26 gives zero. Halves below 2^-14, whose biased exponent is 113 here, are denormal.
  const size = b.umax(magnitude(b, x), 101 << 23);
  const exponent = b.umin(b.ushr(size, 23), 113);
  const wide = b.isub(size, b.ishl(b.isub(exponent, 1), 23));
  const count = b.isub(126, exponent);
  const finite = towardsZero ? b.umin(b.ushr(wide, count), 0x7bff) : b.umin(shiftRounding(b, wide, count), 0x7c00);
  const bits = b.bcsel(b.fisfinite(x), finite, b.bcsel(b.fisnan(x), b.int(0x7e00), b.int(0x7c00)));
  const signed = b.ior(bits, b.iand(b.ushr(x, 16), 0x8000));
  return b.vec(x.swizzle.map((_, i) => ({ def: b.alu("unpack_32_2x16", [b.channel(signed, i)]), component: 0 })));
}

/** A language's own function may keep a denormal half, and give any value on overflow. */
function quantize(b: Builder, x: Swizzled): Def {
  const size = magnitude(b, x);
  const large = b.bcsel(b.ult(size, 0x477ff000), b.ishl(shiftRounding(b, size, 13), 13), b.umax(size, 0x7f800000));
  return b.ior(b.bcsel(b.ult(size, 113 << 23), b.int(0), large), b.ixor(x, size));
}

type Expansions = Readonly<Record<string, Expansion | undefined>>;

/** What GLSL, the optimiser or a writer's passes can make. */
const COMMON: Expansions = {
  fisnan: (b, x) => b.ult(0x7f800000, magnitude(b, x)),
  fisinf: (b, x) => b.ieq(magnitude(b, x), 0x7f800000),
  fneo: (b, x, y) => b.ior(b.flt(x, y), b.flt(y, x)),
  fequ: (b, x, y) => b.inot(b.fneo(x, y)),
  fltu: (b, x, y) => b.inot(b.fge(x, y)),
  fgeu: (b, x, y) => b.inot(b.flt(x, y)),
  fmod: (b, x, y) => b.fsub(x, b.fmul(y, b.ffloor(b.fdiv(x, y)))),
  vector_insert: (b, x, value, index) => b.bcsel(b.ieq(index, b.int(identitySwizzle(x.swizzle.length))), value, x),
  fouter_product: outerProduct,
  finverse: inverse,
  imod: (b, x, y) => {
    const rest = b.irem(x, y);
    return b.bcsel(b.iand(b.ine(rest, 0), b.ilt(b.ixor(rest, y), 0)), b.iadd(rest, y), rest);
  },
  uadd_carry: (b, x, y) => b.b2i32(b.ult(b.iadd(x, y), x)),
  usub_borrow: (b, x, y) => b.b2i32(b.ult(x, y)),
  usub_sat: (b, x, y) => b.isub(x, b.umin(x, y)),
  umul_high: mulHigh,
  imul_high: (b, x, y) => b.isub(b.isub(mulHigh(b, x, y), b.iand(b.ishr(x, 31), y)), b.iand(b.ishr(y, 31), x)),
};

/** What else SPIR-V can. */
const FROM_SPIRV: Expansions = {
  fisfinite: (b, x) => b.ult(magnitude(b, x), 0x7f800000),
  funord: (b, x, y) => b.ior(b.fisnan(x), b.fisnan(y)),
  ford: (b, x, y) => b.inot(b.funord(x, y)),
  nmin: (b, x, y) => skipNan(b, "fmin", x, y),
  nmax: (b, x, y) => skipNan(b, "fmax", x, y),
  nclamp: (b, x, low, high) => b.nmin(b.nmax(x, low), high),
  f2f16_rtne: (b, x) => toHalf(b, x, false),
  f2f16_rtz: (b, x) => toHalf(b, x, true),
  fquantize2f16: quantize,
  uadd_sat: (b, x, y) => b.iadd(x, b.umin(y, b.inot(x))),
  iadd_sat: (b, x, y) => {
    const sum = b.iadd(x, y);
    return saturated(b, x, sum, b.iand(b.ixor(sum, x), b.ixor(sum, y)));
  },
  sdot_4x8_iadd: (b, x, y, z) => sumOfProducts(b, "ibitfield_extract", x, y, z),
  udot_4x8_uadd: (b, x, y, z) => sumOfProducts(b, "ubitfield_extract", x, y, z),
};

const OTHERS: Expansions = {
  frcp: (b, x) => b.fdiv(constant(b, x, 1), x),
  slt: (b, x, y) => b.bcsel(b.flt(x, y), constant(b, x, 1), constant(b, x, 0)),
  sge: (b, x, y) => b.fstep(y, x),
  idivisor: (b, x, y) => b.bcsel(b.ior(b.ieq(y, 0), b.iand(b.ieq(y, -1), b.ieq(x, 0x80000000))), b.int(1), y),
  iadd3: (b, x, y, z) => b.iadd(b.iadd(x, y), z),
  isub_sat: (b, x, y) => {
    const difference = b.isub(x, y);
    return saturated(b, x, difference, b.iand(b.ixor(x, y), b.ixor(difference, x)));
  },
  bitfield_select: (b, mask, x, y) => b.ior(b.iand(mask, x), b.iand(b.inot(mask), y)),
  ball_iequal: (b, x, y) => b.alu(`ball${x.swizzle.length as 2}`, [b.ieq(x, y)]),
  ball_fequal: (b, x, y) => b.alu(`ball${x.swizzle.length as 2}`, [b.feq(x, y)]),
  bany_inequal: (b, x, y) => b.alu(`bany${x.swizzle.length as 2}`, [b.ine(x, y)]),
  bany_fnequal: (b, x, y) => b.alu(`bany${x.swizzle.length as 2}`, [b.fneu(x, y)]),
};

function sumOfProducts(b: Builder, extract: AluOp, x: Swizzled, y: Swizzled, start: Swizzled): Def {
  const part = (of: Swizzled, i: number): Def => b.alu(extract, [of, i * 8, 8]);
  return [0, 1, 2, 3].reduce((sum, i) => b.iadd(sum, b.imul(part(x, i), part(y, i))), b.value(start));
}

/** The value of an operation on constants. A language's own evaluation may have stricter rules than a GPU has. */
export function foldAlu(b: Builder, alu: AluInstr): Def | undefined {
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
export function splitAlu(b: Builder, alu: AluInstr, width: number): Def {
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

function expandFrom(table: Expansions, b: Builder, alu: AluInstr): Def | undefined {
  const [x, y, z] = alu.srcs;
  return x.def.bitSize === 64 ? undefined : table[tableKey(alu)]?.(b, x, y, z);
}

/** `expandAlu` in a smaller bundle, for a shader that was read from GLSL. */
export function expandGlslAlu(b: Builder, alu: AluInstr): Def | undefined {
  return expandFrom(COMMON, b, alu);
}

/** `expandAlu` in a smaller bundle, for a shader that was read from SPIR-V. */
export function expandSpirvAlu(b: Builder, alu: AluInstr): Def | undefined {
  return expandGlslAlu(b, alu) ?? expandFrom(FROM_SPIRV, b, alu);
}

/** An instruction in terms of plainer ones, if there is a way. A writer asks for those that its language lacks. */
export function expandAlu(b: Builder, alu: AluInstr): Def | undefined {
  return expandSpirvAlu(b, alu) ?? expandFrom(OTHERS, b, alu);
}
