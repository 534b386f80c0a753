import { type AluInstr, type Def, firstUse, nextUse } from "@nir/core";
import { refusals } from "./uses.js";

/** Whether the evaluators describe an instruction. They do not where floats are flushed or rounded towards zero. */
export function hasStandardArithmetic({ info, block }: AluInstr): boolean {
  if (info.output.type !== "float" && info.inputs[0].type !== "float") return true;
  const { denormFlushToZero, roundingModeRtz } = block.fn.shader.info.floatControls;
  return !denormFlushToZero?.length && !roundingModeRtz?.length;
}

const SEARCH_BUDGET = 256;

function testsForNan(user: AluInstr, isDirect: boolean): boolean {
  const { info, srcs, op } = user;
  if (info.output.type !== "bool" || info.inputs[0].type !== "float") return false;
  // `x * 0 == 0` and `x - x != 0` are tests too, so any direct comparison counts.
  return isDirect || srcs.length === 1 || op === "ford" || op === "funord" || srcs[0].def === srcs[1].def;
}

/** Whether a value may flow through arithmetic into a test for NaN or infinity. Past a budget, it is taken to. */
export function mayReachNanTest(start: Def): boolean {
  const reached = new Set([start]);
  let budget = SEARCH_BUDGET;
  for (const def of reached) {
    for (let use = firstUse(def); use; use = nextUse(use)) {
      const { user } = use;
      if (--budget < 0 || (user.kind === "alu" && testsForNan(user, def === start))) {
        refusals.byUses++;
        return true;
      }
      if ((user.kind === "alu" || user.kind === "phi") && user.bitSize > 1) reached.add(user);
    }
  }
  return false;
}
