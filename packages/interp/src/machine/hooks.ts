// Steps that call back into the caller's code.
import { type BitSize, type Def, type Instr, type IntrinsicInstr, intToBits, NirError } from "@nir/core";
import { kindOf } from "../memory/kinds.js";
import type { ActiveLanes, IntrinsicBehaviour, LaneValue } from "./options.js";
import type { Program } from "./program.js";
import { HELPER, type Reg, type Step, type Wave } from "./wave.js";

function activeLanes(wave: Wave): ActiveLanes {
  const lanes = Array.from(wave.lanes.subarray(0, wave.count));
  return { lanes, helpers: lanes.map((lane) => wave.status[lane] === HELPER), firstInvocation: wave.firstInvocation };
}

function laneValues(wave: Wave, lanes: readonly number[], regs: readonly Reg[], bitSize: BitSize): LaneValue[] {
  return lanes.map((lane) => regs.map((reg) => wave.get(reg, lane, bitSize)));
}

export function observeStep(program: Program, instr: Instr): Step {
  const def = instr as Def;
  const regs = program.regs(def);
  return (wave) => {
    if (!wave.count) return;
    const active = activeLanes(wave);
    program.options.observe!({ ...active, def, values: laneValues(wave, active.lanes, regs, def.bitSize) });
  };
}

export function customStep(program: Program, instr: IntrinsicInstr, behaviour: IntrinsicBehaviour): Step {
  const sources = instr.srcs.map(({ def }) => program.regs(def));
  const result = program.regs(instr);
  return (wave) => {
    if (!wave.count) return;
    const active = activeLanes(wave);
    const srcs = sources.map((regs, i) => laneValues(wave, active.lanes, regs, instr.srcs[i].def.bitSize));
    const record = (lane: number, values: LaneValue): void => {
      const cells = values.map((bits) => ({ bits, kind: kindOf("uint", typeof bits === "bigint" ? 64 : 32) }));
      wave.execution.record(wave.firstInvocation + lane, { name: instr.op, cells });
    };
    const values = behaviour({ ...active, instr, srcs, record });
    if (!result.length) return;
    if (!values || values.length !== wave.count || values.some((value) => value?.length !== result.length)) {
      const shape = `${wave.count} lanes of ${result.length} components`;
      throw new NirError("usage", `the behaviour of ${instr.op} must return an array of ${shape}`);
    }
    for (const [i, lane] of active.lanes.entries())
      for (const [c, bits] of values[i].entries())
        wave.set(result[c], lane, bits === undefined ? bits : intToBits(bits, instr.bitSize));
  };
}
