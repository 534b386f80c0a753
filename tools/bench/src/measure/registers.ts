import { registerPressure } from "@nir/backend";
import { readShaders, runPasses } from "@nir/compiler";
import { divergence, instrs, instrsOfKind, NirError, PassRunner, prevInstr, type Shader, singleUse } from "@nir/core";
import { load } from "./files.js";

/** What the last passes of the scalar preset make of a set of shaders. */
export interface RegisterCounts {
  shaders: number;
  phiSources: number;
  /** The stores that a back end makes a move of: of another register, or of a value that also lives elsewhere. */
  copies: number;
  /** The stores of constants, which no coalescing can spare. */
  constants: number;
  /** Each shader's pressure, added up, before `opt-sink` and before `convert-from-ssa`. */
  pressureBefore: number;
  pressureAfter: number;
}

function countStores(shader: Shader, counts: RegisterCounts): void {
  for (const store of instrs(shader)) {
    if (store.op !== "store_reg") continue;
    const [{ def: value }, { def: register }] = store.srcs;
    const isSameKind =
      register.op === "decl_reg" && register.indices.divergent === divergence(store.block.fn).isDivergent(value);
    if (value.kind === "load_const") counts.constants++;
    else if (value.op === "load_reg" || !singleUse(value) || prevInstr(store) !== value || !isSameKind) counts.copies++;
  }
}

export function countRegisters(folder: string): RegisterCounts {
  const counts = { shaders: 0, phiSources: 0, copies: 0, constants: 0, pressureBefore: 0, pressureAfter: 0 };
  const runner = new PassRunner({
    beforePass(name, [shader]) {
      if (name === "opt-sink") counts.pressureBefore += registerPressure(shader.entryPoint).max;
      if (name !== "convert-from-ssa") return;
      counts.pressureAfter += registerPressure(shader.entryPoint).max;
      for (const { srcs } of instrsOfKind(shader, "phi")) counts.phiSources += srcs.length;
    },
  });
  for (const shader of load(folder).flatMap((module) => readShaders(module))) {
    try {
      runPasses([shader], { preset: "scalar", runner });
    } catch (error) {
      if (error instanceof NirError && error.kind === "unsupported") continue;
      throw error;
    }
    counts.shaders++;
    countStores(shader, counts);
  }
  return counts;
}
