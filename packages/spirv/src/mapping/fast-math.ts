// The masks of `FPFastMathMode` and `FPFastMathDefault`.
import { Flag, FloatFlag, type SpirvInfo } from "@nir/core";

/** Each freedom's bit in a mask, and the flag that withholds it. */
const freedomFlags = (): readonly (readonly [number, number])[] =>
  [
    [0x1, FloatFlag.keepNan],
    [0x2, FloatFlag.keepInf],
    [0x4, FloatFlag.keepSignedZero],
    [0x8, FloatFlag.noReciprocal],
    [0x10000, FloatFlag.noFusion],
    [0x20000, FloatFlag.noReassociation],
    [0x40000, FloatFlag.noTransform],
  ] as const;

/** The older bit that stands for every freedom. */
const FAST = 0x10;

/** The flags of arithmetic with this mask. The optimiser takes every freedom or none, so it is `exact` if one is withheld. */
export function fastMathFlags(mask: number): number {
  const withheld = freedomFlags().reduce((flags, [bit, flag]) => (mask & (bit | FAST) ? flags : flags | flag), 0);
  return withheld ? withheld | Flag.exact : FloatFlag.fast;
}

export function fastMathMask(flags: number): number {
  return freedomFlags().reduce((mask, [bit, flag]) => (flags & flag ? mask : mask | bit), 0);
}

export function hasDefaultFastMath(spirv: SpirvInfo): boolean {
  return (spirv.fastMath16 ?? spirv.fastMath32 ?? spirv.fastMath64) !== undefined;
}

/** The mask of an undecorated instruction that reads and gives floats of these sizes, if the shader sets any default. */
export function defaultFastMath(spirv: SpirvInfo, sizes: readonly number[]): number | undefined {
  if (!hasDefaultFastMath(spirv)) return undefined;
  return sizes.reduce((mask, size) => mask | (spirv[`fastMath${size as 16 | 32 | 64}`] ?? 0), 0);
}
