import {
  type AluInstr,
  type AluOp,
  type BitSize,
  type Builder,
  type Def,
  type Instr,
  isNative,
  isPlain,
  type Operand,
  repeatSwizzle,
  type Shader,
  type Swizzled,
} from "@nir/core";

/** Builds an instruction with these flags, whatever the builder's own are. */
export function buildAlu(b: Builder, op: AluOp, operands: readonly Operand[], width: number, flags: number): AluInstr {
  const saved = b.flags;
  b.flags = flags;
  const alu = b.alu(op, operands, width);
  b.flags = saved;
  return alu;
}

/** Some components as a value of their own. */
export function materialize(b: Builder, value: Swizzled): Def {
  return isPlain(value) ? value.def : buildAlu(b, "mov", [value], value.swizzle.length, 0);
}

/** Whether a value is constant or undefined, and so costs no instruction. */
export function isKnown(def: Instr): boolean {
  return def.kind === "load_const" || def.kind === "undef";
}

/** Whether an instruction is a `vecN`. */
export function isGather(alu: AluInstr): boolean {
  return alu.info.family === "vec";
}

export function channel({ def, swizzle }: Swizzled, index: number): Swizzled {
  return { def, swizzle: repeatSwizzle(swizzle[index], 1) };
}

/** Whether every component read is the same. */
export function isSplat({ def, swizzle }: Swizzled): boolean {
  const first = swizzle[0];
  for (let i = 1; i < swizzle.length; i++) {
    if (swizzle[i] !== first && (def.kind !== "load_const" || def.values[swizzle[i]] !== def.values[first]))
      return false;
  }
  return true;
}

/** The size of an instruction's unsized operands. */
export function operandSize({ info, srcs, bitSize }: AluInstr): BitSize {
  for (let i = 0; i < srcs.length; i++) if (!info.inputs[i].bitSize) return srcs[i].def.bitSize;
  return bitSize;
}

/** Whether the target of a value's shader has phis, constants and `op` at the value's width and size. */
export function fitsTarget({ block, numComponents, bitSize }: Def, op: AluOp = "mov"): boolean {
  const { target } = block.fn.shader.info;
  return numComponents <= (target?.vectorWidth ?? 16) && isNative(target, op, bitSize);
}

/** Whether a shader has been lowered for a back end, where swizzles are free and GLSL's functions unwelcome. */
export function isForBackEnd({ info }: Shader): boolean {
  return info.ioLowered || !!(info.aluLowered || info.target);
}
