import {
  type AluInstr,
  type AluOp,
  type AluOperand,
  aluFamilyOp,
  aluInfo,
  type Builder,
  type Def,
  definePass,
  type IntrinsicInstr,
  type PassDescriptor,
  resolveOptions,
  rewriteAlu,
  rewriteIntrinsics,
  type Shader,
} from "@nir/core";
import { keepAllBits } from "../alu/expansion.js";
import { safeDivisor } from "../integers/builder.js";
import { checkShader } from "../require-core.js";
import { reshapePhis } from "../scalar/phis.js";
import { isLanewise } from "../subgroups/kinds.js";

/** The types whose arithmetic is to be done in 32 bits. Each is `true` by default. */
export interface BitSizeOptions {
  readonly int8?: boolean;
  /** With it go the selects, phis and shuffles of 16 bits, since those have no type. */
  readonly int16?: boolean;
  readonly float16?: boolean;
}

type OperandType = AluOperand["type"];
type IsSmall = (type: OperandType, bitSize: number) => boolean;

function widen(b: Builder, value: Def, type: OperandType): Def {
  return b.alu(type === "float" ? "f2f32" : type === "int" ? "i2i32" : "u2u32", [value]);
}

function narrow(b: Builder, value: Def, type: OperandType, bitSize: number): Def {
  return b.alu(type === "float" ? "f2f16" : bitSize === 8 ? "u2u8" : "u2u16", [value]);
}

function clampSigned(b: Builder, value: Def, size: number): Def {
  return b.imin(b.imax(value, -(2 ** (size - 1))), 2 ** (size - 1) - 1);
}

/** The opcodes whose result depends on the size, from operands that were widened from `size` bits. */
function widened(b: Builder, op: AluOp, operands: readonly Def[], size: number): Def {
  const [x, y] = operands;
  switch (op) {
    case "ishl":
    case "ishr":
    case "ushr":
      return b.alu(op, [x, b.iand(y, size - 1)]);
    case "imul_high":
    case "umul_high":
      return b.ushr(b.imul(x, y), size);
    case "uadd_carry":
      return b.ushr(b.iadd(x, y), size);
    case "uadd_sat":
      return b.umin(b.iadd(x, y), 2 ** size - 1);
    case "iadd_sat":
      return clampSigned(b, b.iadd(x, y), size);
    case "isub_sat":
      return clampSigned(b, b.isub(x, y), size);
    case "idivisor":
      return safeDivisor<Def>(b, x, y, size);
    case "bitfield_reverse":
      return b.ushr(b.bitfieldReverse(x), 32 - size);
    case "ufind_msb_rev":
      return b.ufindMsbRev(b.ishl(x, 32 - size));
    default:
      return b.alu(op, operands);
  }
}

const KEPT: readonly string[] = ["mov", "vec", "u2u", "i2i", "f2f", "f2f16_rtne", "f2f16_rtz"];

function widenAlu(b: Builder, alu: AluInstr, isSmall: IsSmall): Def | false {
  const { info, srcs, bitSize } = alu;
  const { inputs, output, family } = info;
  if (KEPT.includes(family ?? alu.op)) return false;
  const isWidened = (i: number): boolean => !inputs[i].bitSize && isSmall(inputs[i].type, srcs[i].def.bitSize);
  const first = srcs.findIndex((_, i) => isWidened(i));
  // A conversion to a small type becomes the one to 32 bits. Packing has no such form.
  const wideOp = output.bitSize && family && isSmall(output.type, bitSize) ? aluFamilyOp(family, 32) : undefined;
  if (first < 0 && !wideOp) return false;
  if (output.type !== "float") keepAllBits(b);
  const operands = srcs.map((src, i) => (isWidened(i) ? widen(b, b.value(src), inputs[i].type) : b.value(src)));
  const result = widened(b, wideOp ?? alu.op, operands, srcs[first]?.def.bitSize);
  return result.bitSize === bitSize ? result : narrow(b, result, output.type, bitSize);
}

function widenAcrossLanes(b: Builder, instr: IntrinsicInstr, isSmall: IsSmall): Def | false {
  const { op, info, srcs, indices } = instr;
  const isVote = op === "vote_ieq" || op === "vote_feq";
  if (!isVote && !isLanewise(instr)) return false;
  const { reductionOp } = indices;
  const { bitSize } = srcs[0].def;
  const type = reductionOp ? aluInfo(reductionOp).output.type : (info.srcs[0].type ?? "any");
  if (!isSmall(type, bitSize)) return false;
  const result = b.intrinsic(info, [widen(b, srcs[0].def, type), ...srcs.slice(1)], indices);
  if (isVote) return result;
  // The first lane gets the greatest or the least integer, which must become that of the small size.
  const givesLimit = op === "exclusive_scan" && (reductionOp === "imin" || reductionOp === "imax");
  return narrow(b, givesLimit ? clampSigned(b, result, bitSize) : result, type, bitSize);
}

/**
 * Does the arithmetic, phis and subgroup operations of 8- and 16-bit values in 32 bits. What is left at those sizes is
 * loads, stores, moves, packing and the conversions between sizes. Each result is cut or rounded to its own size again.
 *
 *     16 %s = iadd %a, %b        →        32 %w = iadd (i2i32 %a), (i2i32 %b)
 *                                         16 %s = u2u16 %w
 */
export function lowerBitSize(shader: Shader, options?: BitSizeOptions): boolean {
  checkShader(shader);
  const { int8, int16, float16 } = resolveOptions(lowerBitSizePass, options);
  const isSmall: IsSmall = (type, bitSize) =>
    type !== "bool" && (bitSize === 8 ? int8 : bitSize === 16 && (type === "float" ? float16 : int16));
  return [
    reshapePhis(
      shader,
      ({ numComponents, bitSize }) =>
        isSmall("any", bitSize) && {
          shapes: [{ numComponents, bitSize: 32 }],
          split: (b, value) => [widen(b, value, "any")],
          join: (b, [wide]) => narrow(b, wide, "any", bitSize),
        },
    ),
    rewriteAlu(shader, (b, alu) => widenAlu(b, alu, isSmall)),
    rewriteIntrinsics(shader, (b, instr) => widenAcrossLanes(b, instr, isSmall)),
  ].includes(true);
}

export const lowerBitSizePass: PassDescriptor<BitSizeOptions> = /* @__PURE__ */ definePass<BitSizeOptions>({
  name: "lower-bit-size",
  summary: "Do the arithmetic of 8- and 16-bit values in 32 bits",
  options: {
    int8: { type: "boolean", default: true, summary: "Widen 8-bit integers" },
    int16: { type: "boolean", default: true, summary: "Widen 16-bit integers" },
    float16: { type: "boolean", default: true, summary: "Widen halves" },
  },
  run: lowerBitSize,
});
