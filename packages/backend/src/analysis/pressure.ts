import {
  type Block,
  BlockMap,
  type Def,
  divergence,
  firstInstr,
  forEachBlock,
  type Instr,
  InstrMap,
  type ShaderFunction,
} from "@nir/core";
import { registerWords } from "../values.js";
import { cachedAnalysis } from "./cache.js";
import { livenessAnalysis } from "./liveness.js";

/** How many 32-bit registers the live values of a lane take, as `registerWords` counts them. */
export interface RegisterPressure {
  /** The most anywhere in the function. */
  readonly max: number;
  /** The most that its divergent values take, and the most that its uniform ones do. */
  readonly divergent: number;
  readonly uniform: number;
  /** The first instruction after which the pressure is `max`. */
  readonly peak: Instr | undefined;
  /** The pressure just after an instruction. Its result counts even if nothing reads it. */
  after(instr: Instr): number;
  /** The most anywhere in a block. */
  within(block: Block): number;
}

function measure(fn: ShaderFunction): RegisterPressure {
  const live = livenessAnalysis(fn);
  const { sets } = live;
  const known = divergence(fn);
  const divergentWords = (def: Def): number =>
    (def.op === "decl_reg" ? def.indices.divergent : known.isDivergent(def)) ? registerWords(def) : 0;
  const weighAll = sets.universe.scale((number) => registerWords(sets.defs[number]));
  const weighDivergent = sets.universe.scale((number) => divergentWords(sets.defs[number]));
  const afterInstr = new InstrMap<number>(fn);
  const withinBlock = new BlockMap<number>(fn);
  const most = { max: 0, divergent: 0, uniform: 0, peak: undefined as Instr | undefined };

  forEachBlock(fn, (block) => {
    let all = weighAll(sets.liveOut(block));
    let divergent = weighDivergent(sets.liveOut(block));
    let highest = 0;
    let peak = firstInstr(block);
    let current: Instr | undefined;
    const count = (def: Def, sign: number): void => {
      all += sign * registerWords(def);
      divergent += sign * divergentWords(def);
    };
    const note = (): void => {
      if (current) afterInstr.set(current, all);
      if (all >= highest) [highest, peak] = [all, current ?? peak];
      most.divergent = Math.max(most.divergent, divergent);
      most.uniform = Math.max(most.uniform, all - divergent);
    };
    live.walkBack(block, {
      at(instr) {
        current = instr;
        note();
      },
      read: ({ def }) => count(def, 1),
      written(def, wasLive) {
        // A declaration writes nothing.
        if (!wasLive && def === current && def.op === "decl_reg") return;
        if (!wasLive) {
          count(def, 1);
          note();
        }
        count(def, -1);
      },
    });
    current = undefined;
    note();
    withinBlock.set(block, highest);
    if (highest > most.max) [most.max, most.peak] = [highest, peak];
  });
  return { ...most, after: (instr) => afterInstr.get(instr) ?? 0, within: (block) => withinBlock.get(block) ?? 0 };
}

/** The register pressure of a function. It is cached, and holds until the function is edited. */
export const registerPressure: (fn: ShaderFunction) => RegisterPressure = /* @__PURE__ */ cachedAnalysis(
  divergence,
  measure,
);
