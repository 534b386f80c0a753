// The IR's registers. A `decl_reg` stands for its storage, and a load copies from that, since a later store may change it.
import { heldShape, type IntrinsicInstr } from "@nir/core";
import type { Preparers } from "../machine/intrinsics.js";
import type { Program } from "../machine/program.js";
import { copyStep, eachLane, type Reg, type Step } from "../machine/wave.js";

/** Gives every lane, active or not, what the first active lane that has a defined value stores. */
function broadcastStep(to: Reg, from: Reg, { srcs }: IntrinsicInstr): Step {
  return (wave) => {
    if (!wave.count) return;
    const first = wave.lanes.subarray(0, wave.count).find((lane) => !wave.undef[from + lane]) ?? wave.lanes[0];
    for (let lane = 0; lane < wave.width; lane++) wave.move(to + lane, from + first, srcs[0].def.bitSize);
  };
}

function prepareStore(program: Program, store: IntrinsicInstr): void {
  const [{ def: value }, { def: register }] = store.srcs;
  const isWritten = (_: Reg, component: number): boolean => ((store.indices.writeMask! >> component) & 1) === 1;
  const from = program.regs(value).filter(isWritten);
  const to = program.regs(register).filter(isWritten);
  if (program.options.sharedRegisters && register.op === "decl_reg" && !register.indices.divergent) {
    for (let i = 0; i < to.length; i++) program.emit(broadcastStep(to[i], from[i], store));
  } else program.emit(copyStep(to, from, value.bitSize));
}

export const registerIntrinsics: Preparers = {
  decl_reg(program, register) {
    const { numComponents, bitSize } = heldShape(register);
    const storage = program.allocateVector(numComponents, bitSize);
    program.alias(register, storage);
    program.emit(
      eachLane((wave, lane) => {
        for (const reg of storage) wave.undef[reg + lane] = 1;
      }),
    );
  },
  load_reg: (program, load) => program.emit(copyStep(program.regs(load), program.src(load, 0), load.bitSize)),
  store_reg: prepareStore,
};
