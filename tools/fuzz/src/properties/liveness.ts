import { liveness, registerPressure, registerWords } from "@nir/backend";
import {
  type Block,
  blockInstrs,
  blockOrder,
  blockPhis,
  type Def,
  heldShape,
  type Instr,
  nextNode,
  phiSrc,
  type ShaderFunction,
} from "@nir/core";

/** Turns what is live after an instruction into what is live before it. */
function stepBack(live: Set<Def>, instr: Instr): void {
  live.delete(instr as Def);
  if (instr.op === "store_reg") {
    const [{ def: value }, { def: register }] = instr.srcs;
    if (instr.indices.writeMask === 2 ** heldShape(register).numComponents - 1) live.delete(register);
    live.add(value);
  } else if (instr.kind !== "phi") for (const { def } of instr.srcs) live.add(def);
}

/** The textbook's data flow on plain sets: what is live into each block, and after each instruction. */
function solve(fn: ShaderFunction): Map<Block | Instr, Set<Def>> {
  const sets = new Map<Block | Instr, Set<Def>>();
  for (let again = true; again; ) {
    again = false;
    for (const block of blockOrder(fn).blocks.toReversed()) {
      const live = new Set(
        block.succs.flatMap((succ) => [
          ...(sets.get(succ) ?? []),
          ...blockPhis(succ).map((phi) => phiSrc(phi, block)!.def),
        ]),
      );
      const next = nextNode(block);
      if (next?.kind === "if") live.add(next.condition.def);
      for (const instr of blockInstrs(block).reverse()) {
        sets.set(instr, new Set(live));
        stepBack(live, instr);
      }
      again ||= live.size !== sets.get(block)?.size;
      sets.set(block, live);
    }
  }
  return sets;
}

/** Throws unless `liveness` and `registerPressure` agree with the plain solution. */
export function expectPlainLiveness(fn: ShaderFunction): void {
  const [live, pressure, expected] = [liveness(fn), registerPressure(fn), solve(fn)];
  const demand = (holds: boolean, what: string): void => {
    if (!holds) throw new Error(`the analysis is wrong about ${what}`);
  };
  for (const block of blockOrder(fn).blocks) {
    const liveIn = live.liveIn(block);
    demand(
      liveIn.length === expected.get(block)!.size && liveIn.every((def) => expected.get(block)!.has(def)),
      "a block",
    );
    for (const instr of blockInstrs(block)) {
      if (instr.kind === "phi") continue;
      const after = expected.get(instr)!;
      for (const def of [...liveIn.slice(-3), ...instr.srcs.map((src) => src.def)])
        demand(live.isLiveAfter(def, instr) === after.has(def), `what is live after ${instr.op}`);
      if (instr.op === "store_reg" || instr.op === "decl_reg") continue;
      for (const { def } of instr.srcs) {
        const ends = instr.srcs.filter((src) => src.def === def && live.isLastUse(src)).length;
        demand(ends === (after.has(def) ? 0 : 1), `the last uses in ${instr.op}`);
      }
      const words = [...new Set([...after, instr as Def])].reduce((sum, def) => sum + registerWords(def), 0);
      demand(pressure.after(instr) === words && pressure.max >= words, `the pressure after ${instr.op}`);
    }
  }
}
