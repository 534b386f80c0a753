// The execution modes that change what float instructions give: flushing denormals, and rounding towards zero.
import { type AluInstr, type BitSize, bitsToFloat, type FloatControls, type Shader } from "@nir/core";
import type { Program } from "../machine/program.js";
import { eachLane, type Reg } from "../machine/wave.js";
import { decode, encode, kindOf } from "../memory/kinds.js";

export function hasControl({ info }: Shader, control: keyof FloatControls, bitSize: BitSize): boolean {
  return info.floatControls[control]?.includes(bitSize as 32) ?? false;
}

export function smallestNormal(bitSize: BitSize): number {
  return bitSize === 16 ? 2 ** -14 : bitSize === 32 ? 2 ** -126 : 2 ** -1022;
}

function flush(program: Program, to: Reg, from: Reg, bitSize: BitSize): Reg {
  const kind = kindOf("float", bitSize);
  program.emit(
    eachLane((wave, lane) => {
      const bits = wave.get(from, lane, bitSize);
      const value = bits === undefined ? 1 : bitsToFloat(bits, bitSize);
      wave.set(to, lane, Math.abs(value) < smallestNormal(bitSize) ? encode(kind, value * 0) : bits);
    }),
  );
  return to;
}

/** The registers of an instruction's sources, with denormals flushed where the shader asks for that. */
export function controlSources(program: Program, alu: AluInstr, srcs: Reg[][]): Reg[][] {
  if (!program.shader.info.floatControls.denormFlushToZero?.length) return srcs;
  return srcs.map((regs, i) => {
    const { bitSize } = alu.srcs[i].def;
    const flushes = alu.info.inputs[i].type === "float" && hasControl(program.shader, "denormFlushToZero", bitSize);
    return flushes ? regs.map((reg) => flush(program, program.allocate(bitSize), reg, bitSize)) : regs;
  });
}

/** Every finite double is a whole number of units of 2^-1074. */
const FRACTION_BITS = 1074n;

function inUnits(value: number | bigint): bigint {
  if (typeof value === "bigint") return value << FRACTION_BITS;
  let scaled = value;
  let shift = FRACTION_BITS;
  for (; !Number.isInteger(scaled); shift -= 32n) scaled *= 2 ** 32;
  return BigInt(scaled) << shift;
}

/** For an operation that Vulkan requires to be correctly rounded, its true result in units squared. */
function trueResult({ op, info }: AluInstr): ((srcs: readonly bigint[]) => bigint) | undefined {
  if (op === "fadd") return ([a, b]) => (a + b) << FRACTION_BITS;
  if (op === "fsub") return ([a, b]) => (a - b) << FRACTION_BITS;
  if (op === "fmul" || op === "fmulz") return ([a, b]) => a * b;
  if (op === "ffma" || op === "ffmaz") return ([a, b, c]) => a * b + (c << FRACTION_BITS);
  // A conversion that names its own rounding keeps it.
  const converts = ["f2f", "i2f", "u2f"].includes(info.family ?? "") && !op.includes("_");
  return converts ? ([a]) => a << FRACTION_BITS : undefined;
}

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** Where rounding to nearest went away from zero, steps back to the float before. */
function truncate(program: Program, alu: AluInstr, result: readonly Reg[], srcs: readonly Reg[][]): void {
  const compute = trueResult(alu);
  if (!compute) return;
  const kinds = alu.srcs.map(({ def }, i) => kindOf(alu.info.inputs[i].type as "float", def.bitSize));
  for (const [c, reg] of result.entries()) {
    program.emit(
      eachLane((wave, lane) => {
        const bits = wave.get(reg, lane, alu.bitSize);
        if (bits === undefined) return;
        const values = kinds.map((kind, i) => decode(kind, wave.get(srcs[i][c], lane, kind.bitSize) ?? 0));
        if (!values.every((value) => Number.isFinite(Number(value)))) return;
        const nearest = Math.abs(bitsToFloat(bits, alu.bitSize));
        if (nearest === Infinity || inUnits(nearest) << FRACTION_BITS > magnitude(compute(values.map(inUnits))))
          wave.set(reg, lane, typeof bits === "bigint" ? bits - 1n : bits - 1);
      }),
    );
  }
}

/** Rounds and flushes an instruction's results in place, as the shader asks. */
export function controlResults(program: Program, alu: AluInstr, result: readonly Reg[], srcs: readonly Reg[][]): void {
  if (alu.info.output.type !== "float") return;
  if (hasControl(program.shader, "roundingModeRtz", alu.bitSize)) truncate(program, alu, result, srcs);
  if (hasControl(program.shader, "denormFlushToZero", alu.bitSize))
    for (const reg of result) flush(program, reg, reg, alu.bitSize);
}
