import { type AluInstr, type Def, firstUse, nextUse } from "@nir/core";
import type { Change } from "./rule.js";

/** Execution modes under which the evaluators, and so every rule, describe floats wrongly. */
const OTHER_ARITHMETIC = ["denorm_flush_to_zero", "rounding_mode_rtz"];
/** Execution modes that forbid inexact rules. */
const STRICT = ["denorm_preserve", "signed_zero_inf_nan_preserve", "fp_fast_math_default"];

/** Whether the shader's float controls let an instruction be rewritten with this effect. */
export function allowsChange(alu: AluInstr, change: Change): boolean {
  const { properties } = alu.block.fn.shader.info;
  if (alu.info.output.type !== "float" && alu.info.inputs[0].type !== "float" && change === "nothing") return true;
  // Mesa's dumps have one mask for all the modes.
  if (Number(properties.get("float_controls_execution_mode") ?? 0) !== 0) return false;
  if (OTHER_ARITHMETIC.some((mode) => properties.has(mode))) return false;
  return change === "nothing" || !STRICT.some((mode) => properties.has(mode));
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
      if (--budget < 0 || (user.kind === "alu" && testsForNan(user, def === start))) return true;
      if ((user.kind === "alu" || user.kind === "phi") && user.bitSize > 1) reached.add(user);
    }
  }
  return false;
}
