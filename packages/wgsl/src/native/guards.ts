// The IR spells out what WGSL defines and other languages leave undefined. WGSL needs none of that, so it comes off again:
//
//     udiv %a, (umax %b, 1)      idiv %a, (idivisor %a, %b)      f2i32 (fclamp %x, least, most)
//
// Each of these is just what the plain operation means in WGSL, whoever wrote it. One that is not recognised stays, and is
// merely slower.
import {
  type AluInstr,
  type AluOp,
  type BitSize,
  type Builder,
  bitsToFloat,
  chaseAluSrc,
  chaseSrc,
  constValue,
  type Instr,
  type Scalar,
  scalarsEqual,
  setSrc,
  setTexSrc,
  texSrc,
} from "@nir/core";

/** The least and the greatest float of a size that an integer of 32 bits can hold. */
export function conversionRange(bitSize: BitSize, isSigned: boolean): [least: number, most: number] {
  if (bitSize === 16) return [isSigned ? -65504 : 0, 65504];
  return isSigned ? [-(2 ** 31), 2 ** 31 - 128] : [0, 2 ** 32 - 256];
}

/** What a guard protects, for component `index` of the source that it guards. */
type Unguard = (guard: Scalar, alu: AluInstr, index: number) => Scalar | undefined;

const bitsOf = ({ def, component }: Scalar): number | undefined => constValue(def, component) as number | undefined;

const unsignedDivisor: Unguard = (guard) => {
  const sides = guard.def.op === "umax" ? [chaseAluSrc(guard, 0), chaseAluSrc(guard, 1)] : [];
  const one = sides.findIndex((side) => bitsOf(side) === 1);
  return one < 0 ? undefined : sides[1 - one];
};

const signedDivisor: Unguard = (guard, { srcs }, index) => {
  if (guard.def.op !== "idivisor") return undefined;
  const [dividend, judged] = [chaseSrc(srcs[0], index), chaseAluSrc(guard, 0)];
  const isSame = scalarsEqual(dividend, judged) || (bitsOf(dividend) ?? -1) === bitsOf(judged);
  return isSame ? chaseAluSrc(guard, 1) : undefined;
};

const converted: Unguard = (guard, { op }) => {
  const { bitSize } = guard.def;
  const isBound = (bound: number, i: number): boolean => {
    const bits = bitsOf(chaseAluSrc(guard, i + 1));
    return bits !== undefined && bitsToFloat(bits, bitSize) === bound;
  };
  const isGuard = guard.def.op === "fclamp" && bitSize < 64 && conversionRange(bitSize, op === "f2i32").every(isBound);
  return isGuard ? chaseAluSrc(guard, 0) : undefined;
};

const UNGUARDS: Partial<Record<AluOp, Unguard>> = {
  udiv: unsignedDivisor,
  umod: unsignedDivisor,
  idiv: signedDivisor,
  irem: signedDivisor,
  f2i32: converted,
  f2u32: converted,
};

/** Takes the guard off an instruction's last source, or off the coordinate of an external texture. */
export function dropGuard(b: Builder, instr: Instr): void {
  if (instr.op === "txl" && instr.params.dim === "External") {
    const { def } = texSrc(instr, "coord")!;
    if (def.op === "fclamp") setTexSrc(instr, "coord", b.value(def.srcs[0]));
  }
  const unguard = instr.kind === "alu" && UNGUARDS[instr.op];
  if (!unguard) return;
  const src = instr.srcs[instr.srcs.length - 1];
  const parts = src.swizzle.map((_, i) => unguard(chaseSrc(src, i), instr, i));
  if (!parts.every((part) => part !== undefined)) return;
  const isOneValue = parts.every(({ def }) => def === parts[0].def);
  const components = parts.map(({ component }, i) => (isOneValue ? component : i));
  setSrc(src, isOneValue ? parts[0].def : b.vec(parts), components);
}
