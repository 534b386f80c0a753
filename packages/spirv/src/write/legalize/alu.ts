// ALU opcodes that SPIR-V lacks, or that Vulkan has only at 32 bits, in terms of those that it has.
import {
  type AluInstr,
  type AluOp,
  aluFamilyOp,
  type BitSize,
  type Builder,
  type Def,
  type DerefInstr,
  Flag,
  hasUses,
  isPlain,
  type Operand,
  uses,
} from "@nir/core";
import { aluRule, Form } from "../alu-rules.js";
import { unsupported } from "../code.js";
import { bitExpansions, type Expansion, type Expansions, expandBitsAtSize } from "./bits.js";

/** 2π. */
const TURN = 6.283185307179586;

function isNegative(b: Builder, x: Operand): Def {
  return b.ilt(x, 0);
}

/** What a signed sum that overflowed from `x` saturates to. */
function signedLimit(b: Builder, x: Def): Def {
  const most = b.int((1n << BigInt(x.bitSize - 1)) - 1n, x.bitSize);
  return b.ixor(b.ishr(x, x.bitSize - 1), most);
}

function timesOrZero(b: Builder, x: Def, y: Def, combine: (x: Def, y: Def) => Def): Def {
  const isZero = b.ior(b.feq(x, 0), b.feq(y, 0));
  return combine(b.bcsel(isZero, 0, x), b.bcsel(isZero, 0, y));
}

/** Rounds to a float that a half holds exactly, so that it no longer matters how a device converts. */
function roundToHalf(b: Builder, x: Def, towardsZero: boolean): Def {
  b.flags |= Flag.exact | Flag.noContraction;
  const power = b.uclamp(b.iand(x, 0x7f800000), 0x38800000, 0x47800000);
  const scaled = b.fmul(x, b.isub(0x84000000, power));
  const rounded = b.fmul(towardsZero ? b.ftrunc(scaled) : b.froundEven(scaled), b.isub(power, 10 << 23));
  const sign = b.iand(x, 0x80000000);
  const largest = towardsZero ? b.bcsel(b.fisinf(x), b.int(0x7f800000), b.int(0x477fe000)) : 0x7f800000;
  return b.bcsel(b.flt(65504, b.fabs(rounded)), b.ior(sign, largest), rounded);
}

function toHalf(towardsZero: boolean): Expansion {
  return (b, [x]) => (x.bitSize === 64 ? undefined : b.f2f16(roundToHalf(b, x, towardsZero)));
}

/** A lanewise opcode from one that takes or gives a vector. */
function eachLane(b: Builder, srcs: readonly Def[], make: (lane: Operand[]) => Operand): Def {
  const { numComponents } = srcs[0];
  return b.vec(Array.from({ length: numComponents }, (_, component) => make(srcs.map((def) => ({ def, component })))));
}

function packSplit(op: AluOp): Expansion {
  return (b, srcs) => eachLane(b, srcs, (lane) => b.alu(op, [b.vec(lane)]));
}

function unpackSplit(op: AluOp, component: number): Expansion {
  return (b, srcs) => eachLane(b, srcs, (lane) => ({ def: b.alu(op, lane), component }));
}

function packLowHalves(b: Builder, pair: Def): Def {
  return b.bitfieldInsert(b.channel(pair, 0), b.channel(pair, 1), 16, 16);
}

function dotOfHalves(signed: boolean, saturates: boolean): Expansion {
  return (b, [x, y, sum]) => {
    const half = (word: Def, index: number): Def => b.alu(signed ? "extract_i16" : "extract_u16", [word, index]);
    const [low, high] = [0, 1].map((index) => b.imul(half(x, index), half(y, index)));
    if (!saturates) return b.iadd(b.iadd(low, high), sum);
    if (!signed) return b.uaddSat(b.uaddSat(low, high), sum);
    // Only two products of -32768 with itself overflow together, and adding those one at a time is right.
    const both = b.iadd(low, high);
    return b.bcsel(b.ieq(both, 0x80000000), b.iaddSat(b.iaddSat(sum, low), high), b.iaddSat(both, sum));
  };
}

function allExpansions(): Expansions {
  return {
    ...bitExpansions(),

    fmulz: (b, [x, y]) => timesOrZero(b, x, y, (p, q) => b.fmul(p, q)),
    ffmaz: (b, [x, y, z]) => timesOrZero(b, x, y, (p, q) => b.ffma(p, q, z)),
    fsin_amd: (b, [x]) => b.fsin(b.fmul(b.fsub(x, b.ftrunc(x)), TURN)),
    fcos_amd: (b, [x]) => b.fcos(b.fmul(b.fsub(x, b.ftrunc(x)), TURN)),
    funord: (b, [x, y]) => b.ior(b.fisnan(x), b.fisnan(y)),
    ford: (b, [x, y]) => b.inot(b.funord(x, y)),
    fisfinite: (b, [x]) => b.inot(b.ior(b.fisnan(x), b.fisinf(x))),
    slt: (b, [x, y]) => b.bcsel(b.flt(x, y), b.float(1, x.bitSize), 0),
    sge: (b, [x, y]) => b.bcsel(b.fge(x, y), b.float(1, x.bitSize), 0),
    b32csel: (b, [test, x, y]) => b.bcsel(b.ine(test, 0), x, y),
    f2f16_rtne: toHalf(false),
    f2f16_rtz: toHalf(true),

    idivisor: (b, [x, y]) =>
      b.bcsel(
        b.ior(b.ieq(y, 0), b.iand(b.ieq(y, -1), b.ieq(x, b.int(1n << BigInt(x.bitSize - 1), x.bitSize)))),
        b.int(1, x.bitSize),
        y,
      ),
    iadd3: (b, [x, y, z]) => b.iadd(b.iadd(x, y), z),
    imul24: (b, [x, y]) => b.imul(b.ibitfieldExtract(x, 0, 24), b.ibitfieldExtract(y, 0, 24)),
    umul24: (b, [x, y]) => b.imul(b.iand(x, 0xffffff), b.iand(y, 0xffffff)),
    imul_2x32_64: (b, [x, y]) => b.imul(b.i2i64(x), b.i2i64(y)),
    umul_2x32_64: (b, [x, y]) => b.imul(b.u2u64(x), b.u2u64(y)),
    uadd_sat: (b, [x, y]) => b.iadd(x, b.umin(y, b.inot(x))),
    usub_sat: (b, [x, y]) => b.isub(x, b.umin(x, y)),
    iadd_sat: (b, [x, y]) => {
      const sum = b.iadd(x, y);
      return b.bcsel(isNegative(b, b.iand(b.ixor(x, sum), b.ixor(y, sum))), signedLimit(b, x), sum);
    },
    isub_sat: (b, [x, y]) => {
      const difference = b.isub(x, y);
      return b.bcsel(isNegative(b, b.iand(b.ixor(x, y), b.ixor(x, difference))), signedLimit(b, x), difference);
    },
    sdot_2x16_iadd: dotOfHalves(true, false),
    udot_2x16_uadd: dotOfHalves(false, false),
    sdot_2x16_iadd_sat: dotOfHalves(true, true),
    udot_2x16_uadd_sat: dotOfHalves(false, true),

    pack_uint_2x16: (b, [x]) => packLowHalves(b, b.umin(x, 65535)),
    pack_sint_2x16: (b, [x]) => packLowHalves(b, b.iclamp(x, -32768, 32767)),
    pack_32_4x8_split: packSplit("pack_32_4x8"),
    pack_32_2x16_split: packSplit("pack_32_2x16"),
    pack_64_2x32_split: packSplit("pack_64_2x32"),
    pack_half_2x16_split: packSplit("pack_half_2x16"),
    pack_half_2x16_rtz_split: (b, [x, y]) => b.packHalf2x16Split(roundToHalf(b, x, true), roundToHalf(b, y, true)),
    unpack_32_2x16_split_x: unpackSplit("unpack_32_2x16", 0),
    unpack_32_2x16_split_y: unpackSplit("unpack_32_2x16", 1),
    unpack_64_2x32_split_x: unpackSplit("unpack_64_2x32", 0),
    unpack_64_2x32_split_y: unpackSplit("unpack_64_2x32", 1),
    unpack_half_2x16_split_x: unpackSplit("unpack_half_2x16", 0),
    unpack_half_2x16_split_y: unpackSplit("unpack_half_2x16", 1),
  };
}

/** Few shaders need them, so they are made when one does. */
let expansions: Expansions | undefined;

/** A boolean of one bit, from one of any size. */
function narrowBool(b: Builder, x: Def): Def {
  return x.bitSize === 1 ? x : b.ine(x, 0);
}

function widenBool(b: Builder, x: Def, bitSize: BitSize): Def {
  return bitSize === 1 ? b.mov(x) : b.bcsel(x, b.int(-1, bitSize), 0);
}

/** For each family that reduces a vector to one boolean: how it joins the components, and how it tests each. */
const REDUCTIONS: Readonly<Record<string, readonly [join: "ball" | "bany", test?: AluOp] | undefined>> = {
  ball: ["ball"],
  bany: ["bany"],
  ball_iequal: ["ball", "ieq"],
  ball_fequal: ["ball", "feq"],
  bany_inequal: ["bany", "ine"],
  bany_fnequal: ["bany", "fneu"],
  b32all_iequal: ["ball", "ieq"],
  b32all_fequal: ["ball", "feq"],
  b32any_inequal: ["bany", "ine"],
  b32any_fnequal: ["bany", "fneu"],
};

/** Folds a vector of any length into one component, the first first. */
function foldComponents(b: Builder, op: AluOp, def: Def): Def {
  let total = b.channel(def, 0);
  for (let component = 1; component < def.numComponents; component++) total = b.alu(op, [total, { def, component }]);
  return total;
}

function expandFamily(b: Builder, { info, bitSize }: AluInstr, srcs: readonly Def[]): Def | undefined {
  const { family = "", output } = info;
  const [x, y] = srcs;
  if (family === "b2b") return widenBool(b, narrowBool(b, x), bitSize);
  if (family === "b2f" || family === "b2i") return b.alu(info.name, [narrowBool(b, x)]);
  if (family === "fdot") return foldComponents(b, "fadd", b.fmul(x, y));
  const reduction = REDUCTIONS[family];
  if (!reduction)
    return family && output.type === "bool" ? widenBool(b, b.alu(family as AluOp, srcs), bitSize) : undefined;
  const [join, test] = reduction;
  const tests = test ? b.alu(test, srcs) : x;
  if (tests.numComponents > 4) return widenBool(b, foldComponents(b, join === "ball" ? "iand" : "ior", tests), bitSize);
  return widenBool(b, b.alu(aluFamilyOp(join, tests.numComponents)!, [tests]), bitSize);
}

/** Vulkan lets a conversion choose its rounding only on the way straight into memory that others can see. */
function isStoredAtOnce(alu: AluInstr): boolean {
  return uses(alu).every((use) => {
    const { user } = use;
    if (user.kind !== "intrinsic" || user.op !== "store_deref" || !isPlain(use)) return false;
    const { mode, type } = user.srcs[0].def as DerefInstr;
    const isWhole = user.indices.writeMask === (1 << alu.numComponents) - 1 && type.kind !== "matrix";
    return (
      isWhole &&
      "base" in type &&
      type.base === "float" &&
      (mode === "ssbo" || mode === "global" || mode === "shader_out")
    );
  });
}

const ONLY_32_BITS: readonly AluOp[] = [
  "bit_count",
  "bitfield_reverse",
  "bitfield_insert",
  "ibitfield_extract",
  "ubitfield_extract",
  "find_lsb",
  "ifind_msb",
  "ufind_msb",
];
const NOT_64_BITS: readonly AluOp[] = [
  "fsin",
  "fcos",
  "ftan",
  "fasin",
  "facos",
  "fatan",
  "fsinh",
  "fcosh",
  "ftanh",
  "fasinh",
  "facosh",
  "fatanh",
  "fatan2",
  "fpow",
  "fexp",
  "fexp2",
  "flog",
  "flog2",
  "fradians",
  "fdegrees",
];

export function isLegalAlu(alu: AluInstr): boolean {
  const { form } = aluRule(alu.info);
  const { bitSize } = alu.srcs[0].def;
  if (form === Form.None) return false;
  if (form === Form.FromBool) return bitSize === 1;
  if (form === Form.Convert) return !!alu.info.family || bitSize === 16 || (hasUses(alu) && isStoredAtOnce(alu));
  return (
    bitSize === 32 ||
    bitSize === 1 ||
    !(ONLY_32_BITS.includes(alu.op) || (bitSize === 64 && NOT_64_BITS.includes(alu.op)))
  );
}

/** The expansion of an instruction that is not legal. */
export function expandAlu(b: Builder, alu: AluInstr): Def {
  const { op } = alu;
  const srcs = alu.srcs.map((src) => b.value(src));
  const [x] = srcs;
  let result: Def | undefined;
  expansions ??= allExpansions();
  if (ONLY_32_BITS.includes(op)) result = expandBitsAtSize(b, alu, srcs);
  else if (op === "fradians" || op === "fdegrees") result = b.fmul(x, op === "fradians" ? TURN / 360 : 360 / TURN);
  else result = expansions[op]?.(b, srcs) ?? expandFamily(b, alu, srcs);
  if (!result) throw unsupported(`${op}: there is no such instruction${x.bitSize === 64 ? " for 64 bits" : ""}`);
  return result;
}
