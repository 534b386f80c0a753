// Stands in for the freedom that a compiler has with floats, so that the checker can tell which outputs depend on it.
import {
  type AluFamily,
  type AluInstr,
  type AluOp,
  type BitSize,
  bitsToFloat,
  type ConstValue,
  floatToBits,
  type Shader,
} from "@nir/core";
import { mix } from "../inputs/seeded.js";
import type { Program } from "../machine/program.js";
import { eachLane, type Reg, type Wave } from "../machine/wave.js";
import { hasControl } from "./float-controls.js";

/** One rounding each, so that only the result can move. */
const BASIC = new Set(["fadd", "fsub", "fmul", "fmulz"]);

/** Their results are exact, or are one of their sources. */
const EXACT: ReadonlySet<string> = new Set<AluOp | AluFamily>([
  "fneg",
  "fabs",
  "fsign",
  "fsat",
  "fmin",
  "fmax",
  "fclamp",
  "nmin",
  "nmax",
  "nclamp",
  "fstep",
  "ffloor",
  "fceil",
  "ftrunc",
  "fround",
  "fround_even",
  "ffract",
  "modf_fract",
  "modf_whole",
  "frexp_sig",
  "ldexp",
  "slt",
  "sge",
  "f2f",
  "f2f16_rtne",
  "f2f16_rtz",
  "fquantize2f16",
  "ftranspose",
  "cube_amd",
]);

const SQUARE_ROOT_OF_MAX = { 16: 2 ** 8, 32: 2 ** 64, 64: 2 ** 512 };

/** Whether a rewrite may round an instruction's result in another way. */
export function isRounded({ op, info, exact }: AluInstr): boolean {
  const floats = info.output.type === "float" && info.inputs[0].type === "float";
  return floats && !EXACT.has(info.family ?? op) && !(exact && BASIC.has(op));
}

/** A formula that rounds several times can amplify an error, which moving its sources shows. */
export function isFormula(alu: AluInstr): boolean {
  return !BASIC.has(alu.op);
}

/** A few units in the last place of 1, up or down. */
function noise(bitSize: BitSize, hash: number): number {
  const units = ((hash >>> 8) % (bitSize === 16 ? 2 : 4)) + 1;
  const unit = bitSize === 16 ? 2 ** -10 : bitSize === 32 ? 2 ** -23 : 2 ** -52;
  return (hash & 1 ? units : -units) * unit;
}

function nudged(value: number, bitSize: BitSize, hash: number): number {
  return value * (1 + noise(bitSize, hash));
}

/** A sum or product that is as short as this, and has such sources, was most likely exact in whatever order it was made. */
function isShort(value: number): boolean {
  return Math.abs(value) <= 4096 && Number.isInteger(value * 256);
}

/** The same value in the same place moves in the same way in every lane, so that what is uniform stays so. */
function hashOf(variation: number, reg: Reg, bits: ConstValue): number {
  return mix(mix(variation, reg), typeof bits === "bigint" ? Number((bits ^ (bits >> 32n)) & 0xffffffffn) : bits);
}

/** Copies of float registers, a little off. */
export function nudgeSources(program: Program, regs: readonly Reg[], bitSize: BitSize): Reg[] {
  return regs.map((from) => {
    const to = program.allocate(bitSize);
    program.emit(
      eachLane((wave, lane) => {
        const bits = wave.get(from, lane, bitSize);
        if (bits === undefined) return wave.set(to, lane, bits);
        const value = bitsToFloat(bits, bitSize);
        const hash = hashOf(wave.execution.variation, to, bits);
        // Moving a whole number would take it out of a domain, as in acos(1). A large float is whole for lack of digits.
        const isWhole = Number.isInteger(value) && isShort(value);
        let moved = isWhole && program.options.nudge !== "absolute" ? value : nudged(value, bitSize, hash);
        // Vulkan gives a function the precision of its formula, in which a square may overflow.
        if (hash & 2 && !(Math.abs(value) < SQUARE_ROOT_OF_MAX[bitSize as 16])) moved = Number.NaN;
        wave.set(to, lane, floatToBits(moved, bitSize));
      }),
    );
    return to;
  });
}

/** Copies of float registers, in which a value halfway between two integers is one of them. */
export function breakTies(program: Program, regs: readonly Reg[], bitSize: BitSize): Reg[] {
  return regs.map((from) => {
    const to = program.allocate(bitSize);
    program.emit(
      eachLane((wave, lane) => {
        const bits = wave.get(from, lane, bitSize);
        const value = bits === undefined ? 0 : bitsToFloat(bits, bitSize);
        const way = wave.execution.variation & 1 ? 0.5 : -0.5;
        wave.set(to, lane, Math.abs(value % 1) === 0.5 ? floatToBits(value + way, bitSize) : bits);
      }),
    );
    return to;
  });
}

/** Whether a result has an error in proportion to its largest source, since terms of that size cancel in it. */
const CANCELLING: ReadonlySet<string> = new Set<AluOp>(["fadd", "fsub", "ffma", "flrp", "fmod", "frem"]);

/** Vulkan bounds the absolute error of these, or gives them formulas in which terms near 1 cancel. */
const ABSOLUTE: ReadonlySet<string> = new Set<AluOp>([
  "fsin",
  "fcos",
  "ftan",
  "fasin",
  "facos",
  "fatan",
  "fatan2",
  "fsinh",
  "ftanh",
  "fasinh",
  "facosh",
  "fatanh",
  "flog",
  "flog2",
  "fsmoothstep",
]);

/** Moves an instruction's results in place. A zero may change sign, and what is not finite may become finite. */
export function nudgeResults(program: Program, alu: AluInstr, regs: readonly Reg[], srcs: readonly Reg[][]): void {
  const { bitSize, op } = alu;
  const basic = !isFormula(alu);
  const keepsSpecials = alu.exact || (basic && hasControl(program.shader, "signedZeroInfNanPreserve", bitSize));
  const isRough = program.options.nudge === "absolute";
  for (const [c, reg] of regs.entries()) {
    const source = (wave: Wave, lane: number, i: number): number =>
      bitsToFloat(wave.get(srcs[i][c], lane, bitSize) ?? (bitSize === 64 ? 0n : 0), bitSize);
    const scaleOf = (wave: Wave, lane: number): number => {
      if (!CANCELLING.has(op)) return Number(ABSOLUTE.has(op));
      const sizes = srcs.map((_, i) => Math.abs(source(wave, lane, i)));
      return Math.max(...sizes, op === "flrp" ? Math.max(sizes[0], sizes[1]) * sizes[2] : 0);
    };
    program.emit(
      eachLane((wave, lane) => {
        const bits = wave.get(reg, lane, bitSize);
        if (bits === undefined) return;
        const hash = hashOf(wave.execution.variation, reg, bits);
        let value = bitsToFloat(bits, bitSize);
        if (!Number.isFinite(value)) value = keepsSpecials ? value : [value, 0, 1, Number.NaN][hash & 3];
        else if (isRough) value += Math.max(Math.abs(value), scaleOf(wave, lane)) * noise(bitSize, hash);
        else if (value === 0) value = hash & 1 && !keepsSpecials ? -value : value;
        else if (!(basic && isShort(value) && isShort(source(wave, lane, 0)) && isShort(source(wave, lane, 1))))
          value = nudged(value, bitSize, hash);
        wave.set(reg, lane, floatToBits(value, bitSize));
      }),
    );
  }
}

/** Whether what an instruction on floats does with a NaN is promised, or is the reason why it is there. */
export function heedsNans(shader: Shader, { op, exact, info, srcs: [a, b] }: AluInstr): boolean {
  const isOfItself = info.output.type === "bool" && a.def === b?.def && `${a.swizzle}` === `${b.swizzle}`;
  const isTest = isOfItself || /^(fis|f(un)?ord|n(min|max|clamp))/.test(op);
  return exact || isTest || hasControl(shader, "signedZeroInfNanPreserve", a.def.bitSize);
}

/** A compiler may assume that no float is a NaN, so a comparison or a bound that meets one may take any number for it. */
export function mayIgnoreNans(shader: Shader, alu: AluInstr): boolean {
  const { inputs, output } = alu.info;
  const isChoice = output.type === "bool" || /^(f(min|max|clamp|sat|sign|step)|slt|sge)$/.test(alu.op);
  return inputs[0].type === "float" && isChoice && !heedsNans(shader, alu);
}

/** Copies of float registers, with numbers in place of NaNs. */
export function replaceNans(program: Program, regs: readonly Reg[], bitSize: BitSize, others: readonly Reg[]): Reg[] {
  return regs.map((from, c) => {
    const to = program.allocate(bitSize);
    program.emit(
      eachLane((wave, lane) => {
        const bits = wave.get(from, lane, bitSize);
        if (bits === undefined || !Number.isNaN(bitsToFloat(bits, bitSize))) return wave.set(to, lane, bits);
        // The other operand's value makes the two equal.
        const way = (hashOf(wave.execution.variation, to, 0) >>> 8) % 3;
        const other = bitsToFloat(wave.get(others[c], lane, bitSize) ?? bits, bitSize) || 0;
        wave.set(to, lane, floatToBits([other, Infinity, -Infinity][way], bitSize));
      }),
    );
    return to;
  });
}

/**
 * A coordinate on a cube's face, as another implementation may have it. Hardware keeps one between 1 and 2, so its error
 * is absolute, and much of a tiny derivative.
 */
export function nudgeOnFace(value: number, variation: number): number {
  if (variation & 1) return Math.fround(value + 1) - 1;
  return value + noise(32, mix(variation, floatToBits(value, 32) as number)) / 2;
}
