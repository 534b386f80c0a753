import {
  Access,
  type AluInstr,
  type AluOperand,
  type Builder,
  type Def,
  type IntrinsicInstr,
  identitySwizzle,
  lowerRobustAccess,
  removeInstr,
  rewriteAlu,
  rewriteIntrinsics,
  type Shader,
} from "@nir/core";
import { indexingExpansions } from "../alu/common.js";
import { type Expansions, expand, joinAll } from "../alu/expansion.js";
import { packExpansions } from "../alu/lower-pack.js";
import { reductionExpansions } from "../alu/to-scalar.js";
import { checkShader } from "../require-core.js";
import { isByOffset, moveOn } from "../scalar/io.js";
import { reshapePhis } from "../scalar/phis.js";
import { runsOf } from "../scalar/width.js";
import { movesBits } from "../subgroups/kinds.js";
import { applyFormula, repeat } from "./apply.js";
import { arithmeticFormulas } from "./arithmetic-formulas.js";
import { bitFormulas } from "./bit-formulas.js";
import type { Formulas } from "./builder.js";
import { divisionFormulas } from "./division.js";
import { pairFormulas } from "./pair-formulas.js";
import { joinPair, splitPair } from "./pairs.js";

/**
 * A formula for every opcode that works on each component of 64-bit integers. Some give the result from words at once,
 * and the rest from other 64-bit opcodes.
 */
export function int64Formulas(): Formulas {
  return { ...arithmeticFormulas(), ...bitFormulas(), ...divisionFormulas(), ...pairFormulas() };
}

function hasWideIntegers({ info, srcs, bitSize }: AluInstr): boolean {
  const isWide = ({ type }: AluOperand, size: number): boolean => size === 64 && type !== "float";
  return isWide(info.output, bitSize) || info.inputs.some((input, i) => isWide(input, srcs[i].def.bitSize));
}

/** Two components of 64 bits make the four words that a load or a store commonly takes at most. */
function splitAccess(b: Builder, access: IntrinsicInstr): Def | true {
  const { info, srcs } = access;
  const stored = srcs[info.storedSrc]?.def;
  const parts = runsOf((stored ?? access).numComponents, 2).flatMap((run) => {
    const [offset, indices] = moveOn(b, access, run[0], 64);
    const address = [...srcs.slice(stored ? 1 : 0, -1), offset];
    if (!stored) {
      const words = b.intrinsic(info, address, { ...indices, numComponents: 2 * run.length, bitSize: 32 });
      return identitySwizzle(run.length).map((i) =>
        joinPair<Def>(b, [b.channel(words, 2 * i), b.channel(words, 2 * i + 1)]),
      );
    }
    const writeMask = run.reduce((mask, c, i) => (indices.writeMask! & (1 << c) ? mask | (3 << (2 * i)) : mask), 0);
    if (writeMask) {
      const words = b.vec(run.flatMap((c) => splitPair<Def>(b, b.channel(stored, c))));
      b.intrinsic(info, [words, ...address], { ...indices, writeMask });
    }
    return [];
  });
  if (!stored) return joinAll(b, parts);
  removeInstr(access);
  return true;
}

function splitIntrinsic(b: Builder, instr: IntrinsicInstr): Def | boolean {
  const { info, srcs, indices } = instr;
  if (isByOffset(instr)) {
    // An atomic load or store must stay one access.
    const isAtomic = (indices.access ?? 0) & Access.atomic;
    return (srcs[info.storedSrc]?.def ?? instr).bitSize === 64 && !isAtomic && splitAccess(b, instr);
  }
  if (srcs[0]?.def.bitSize !== 64 || !(movesBits(instr) || instr.op === "vote_ieq")) return false;
  const [low, high] = splitPair<Def>(b, srcs[0].def).map((word) =>
    b.intrinsic(info, [word, ...srcs.slice(1)], indices),
  );
  return instr.op === "vote_ieq" ? b.iand(low, high) : joinPair<Def>(b, [low, high]);
}

/**
 * Turns the arithmetic, selects, phis, shuffles and lowered memory accesses of 64-bit integers into those of pairs of
 * 32-bit ones. After `optSimplify`, a 64-bit value is left only where a double, an address, an atomic, a scan, a deref
 * or I/O needs it, between `pack_64_2x32_split` and `unpack_64_2x32_split_x` and `_y`.
 *
 *     64 %s = iadd %a, %b        →        32 %l = iadd %a_low, %b_low
 *                                         32 %h = %a_high + %b_high + (%l < %a_low)
 *                                         64 %s = pack_64_2x32_split %l, %h
 */
export function lowerInt64(shader: Shader): boolean {
  checkShader(shader);
  const clamped = lowerRobustAccess(shader);
  const formulas = int64Formulas();
  const expansions: Expansions = { ...reductionExpansions(), ...indexingExpansions(), ...packExpansions() };
  const phis = reshapePhis(shader, ({ numComponents, bitSize }) => {
    const words = { numComponents, bitSize: 32 } as const;
    return (
      bitSize === 64 && {
        shapes: [words, words],
        split: (b, value) => [...splitPair<Def>(b, value)],
        join: (b, [low, high]) => joinPair<Def>(b, [low, high]),
      }
    );
  });
  const intrinsics = rewriteIntrinsics(shader, splitIntrinsic);
  const arithmetic = repeat(() =>
    rewriteAlu(shader, (b, alu) => {
      if (!hasWideIntegers(alu)) return false;
      const [formula, expansion] = [formulas[alu.op], expansions[alu.info.family ?? alu.op]];
      return formula ? applyFormula(b, alu, formula) : expansion && expand(b, alu, expansion);
    }),
  );
  return phis || intrinsics || arithmetic || clamped;
}
