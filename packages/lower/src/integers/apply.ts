import { type AluInstr, type Builder, type Def, Flag, prevInstr, setFlags } from "@nir/core";
import { keepAllBits } from "../alu/expansion.js";
import type { Formula } from "./builder.js";

/** Builds a formula in place of an instruction, which the builder stands before. */
export function applyFormula(b: Builder, alu: AluInstr, formula: Formula): Def {
  keepAllBits(b);
  const earlier = prevInstr(alu);
  const [x, y, z, w] = alu.srcs.map((src) => b.value(src));
  const result = formula<Def>(b, x, y, z, w);
  // An integer result leaves no room for the rewrites that floats allow.
  for (let made = prevInstr(alu); made && made !== earlier; made = prevInstr(made))
    if (made.kind === "alu" && made.info.output.type === "float")
      setFlags(made, made.flags | Flag.exact | Flag.noContraction);
  return result;
}

/** Runs a sweep until it changes nothing, for formulas that use opcodes which are lowered too. */
export function repeat(sweep: () => boolean): boolean {
  let changed = false;
  while (sweep()) changed = true;
  return changed;
}
