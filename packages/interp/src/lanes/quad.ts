import { aluScalarEvaluator, type IntrinsicInstr } from "@nir/core";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import type { Program } from "../machine/program.js";
import { copyStep, eachLane, type Reg, type Wave } from "../machine/wave.js";
import { readLane, vote } from "./subgroup.js";

/** Whether a register is defined in all four lanes of a lane's quad and, unless `evenInactive`, all four are active. */
export function quadHolds({ active, undef }: Wave, reg: Reg, lane: number, evenInactive = false): boolean {
  const first = lane & ~3;
  if (undef[reg + first] | undef[reg + first + 1] | undef[reg + first + 2] | undef[reg + first + 3]) return false;
  return evenInactive || (active[first] & active[first + 1] & active[first + 2] & active[first + 3]) === 1;
}

/**
 * `axis` is the bit of a lane's number that the derivative runs along; `kept` is the bit that picks the row or column.
 * One that `mayBeCoarse` is so in half of the nudged runs.
 */
function derivative(axis: number, kept: number, mayBeCoarse = false): Preparer {
  return (program, instr) => {
    const varies = mayBeCoarse && program.options.nudge;
    const { bitSize } = instr;
    const subtract = aluScalarEvaluator("fsub", bitSize)!;
    for (const [c, from] of program.src(instr, 0).entries()) {
      const to = program.regs(instr)[c];
      program.emit(
        eachLane((wave, lane) => {
          const start = (lane & ~3) | (varies && wave.execution.variation & 1 ? 0 : lane & kept);
          if (!quadHolds(wave, from, lane)) wave.set(to, lane, undefined);
          else wave.set(to, lane, subtract(wave.get(from, start + axis, bitSize)!, wave.get(from, start, bitSize)));
        }),
      );
    }
  };
}

/** Lanes that are inactive now get no value, so that a later sample can tell that the quad was already incomplete. */
function strictCoordinate(program: Program, instr: IntrinsicInstr): void {
  const result = program.regs(instr);
  program.emit(({ undef, width }) => {
    for (const reg of result) undef.fill(1, reg, reg + width);
  });
  program.emit(copyStep(result, program.src(instr, 0), instr.bitSize));
}

export const quadIntrinsics: Preparers = {
  ddx: derivative(1, 2, true),
  ddy: derivative(2, 1, true),
  ddx_fine: derivative(1, 2),
  ddy_fine: derivative(2, 1),
  ddx_coarse: derivative(1, 0),
  ddy_coarse: derivative(2, 0),
  strict_wqm_coord_amd: strictCoordinate,
  quad_broadcast: readLane((lane, index) => (lane & ~3) | (index & 3)),
  quad_swap_horizontal: readLane((lane) => lane ^ 1),
  quad_swap_vertical: readLane((lane) => lane ^ 2),
  quad_swap_diagonal: readLane((lane) => lane ^ 3),
  quad_swizzle_amd: readLane((lane, _, { indices }) => (lane & ~3) | ((indices.swizzleMask! >> (2 * (lane & 3))) & 3)),
  quad_vote_any: vote(1, 4),
  quad_vote_all: vote(0, 4),
};
