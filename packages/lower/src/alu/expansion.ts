import {
  type AluInstr,
  type Builder,
  type Def,
  Flag,
  type Instr,
  type Operand,
  repeatSwizzle,
  type Swizzled,
  setFlags,
} from "@nir/core";

/** Builds the value of an instruction from simpler ones. `x`, `y` and `z` are its sources. */
export type Expansion = (b: Builder, x: Swizzled, y: Swizzled, z: Swizzled, alu: AluInstr) => Def;

/** Expansions by opcode, or by family for all its members. */
export type Expansions = Readonly<Record<string, Expansion>>;

export function expand(b: Builder, alu: AluInstr, expansion: Expansion): Def {
  return expansion(b, alu.srcs[0], alu.srcs[1], alu.srcs[2], alu);
}

/** One component of a source. */
export function at({ def, swizzle }: Swizzled, index: number): Swizzled {
  return { def, swizzle: repeatSwizzle(swizzle[index], 1) };
}

/** The components of a source at these positions. */
export function select({ def, swizzle }: Swizzled, indices: readonly number[]): Swizzled {
  return { def, swizzle: indices.map((index) => swizzle[index]) };
}

/** Every component of a value, one by one. */
export function components(def: Def): Operand[] {
  return Array.from({ length: def.numComponents }, (_, component) => ({ def, component }));
}

/** The components of several values, one after another, as one. */
export function joinAll(b: Builder, parts: readonly Def[]): Def {
  return b.vec(parts.flatMap(components));
}

/** The dot product of two vectors of a width, or the product of two scalars. */
export function dot(b: Builder, x: Operand, y: Operand, width: number): Def {
  return width === 1 ? b.fmul(x, y) : b.alu(`fdot${width as 2 | 3 | 4}`, [x, y]);
}

/**
 * For the rest of an expansion that works on bits, an address or a position in a texture. Medium precision would keep only 16
 * bits of those, and that of a load or a sample speaks of its result alone.
 */
export function keepAllBits(b: Builder): void {
  b.flags &= ~Flag.relaxedPrecision;
}

/** Gives back, to what was made after `keepAllBits`, the precision of the load or the sample that it stands for. */
export function withPrecisionOf<T extends Def>(original: Instr, made: T): T {
  setFlags(made, made.flags | (original.flags & Flag.relaxedPrecision));
  return made;
}

/** `magnitude`, which is not negative, with the sign bit of `sign`. */
export function withSign(b: Builder, magnitude: Def, sign: Operand): Def {
  keepAllBits(b);
  return b.ior(magnitude, b.iand(sign, b.float(-0, magnitude.bitSize)));
}
