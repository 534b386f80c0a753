import { type AluOp, checkOptionRules, NirError, rewriteAlu, type Shader, suggestion } from "@nir/core";
import { applyFormula, repeat } from "../integers/apply.js";
import { arithmeticFormulas } from "../integers/arithmetic-formulas.js";
import { bitFormulas } from "../integers/bit-formulas.js";
import type { Formulas } from "../integers/builder.js";
import { divisionFormulas } from "../integers/division.js";
import { checkShader } from "../require-core.js";
import { expand } from "./expansion.js";
import { floatExpansions } from "./simple-floats.js";

export interface OnlyOptions<Op> {
  /** The operations to replace. By default, those that the shader's target lacks or, with no target, all that can be. */
  readonly only?: readonly Op[];
}

/** Checks the options of a pass that can replace the operations `known`, and gives those that it is to. */
export function chooseOperations(shader: Shader, options: OnlyOptions<string>, known: readonly string[]): Set<string> {
  checkOptionRules(options, { only: ["an array", Array.isArray] });
  const { only } = options;
  const { target } = shader.info;
  const unknown = only?.find((op) => !known.includes(op));
  if (unknown !== undefined)
    throw new NirError(
      "usage",
      `there is no lowering for ${JSON.stringify(unknown)} here${suggestion(`${unknown}`, known)}`,
    );
  return new Set(only ?? (target ? known.filter((op) => target.lacks?.includes(op as AluOp)) : known));
}

/** A formula for each integer opcode that `lowerOpcodes` can replace, at any size. */
export function integerFormulas(): Formulas {
  return { ...arithmeticFormulas(), ...bitFormulas(), ...divisionFormulas() };
}

/**
 * Replaces opcodes that a machine lacks with simpler ones: divisions, high and saturating arithmetic, minima and maxima,
 * bit counts and fields, packed dot products, and floats' `fsat`, `ffract`, `fpow`, unordered comparisons and their kin.
 *
 *     %d = usub_sat %a, %b        →        %m = umin %a, %b
 *                                          %d = isub %a, %m
 */
export function lowerOpcodes(shader: Shader, options: OnlyOptions<AluOp> = {}): boolean {
  checkShader(shader);
  const [formulas, expansions] = [integerFormulas(), floatExpansions()];
  const chosen = chooseOperations(shader, options, [...Object.keys(formulas), ...Object.keys(expansions)]);
  return repeat(() =>
    rewriteAlu(shader, (b, alu) => {
      if (!chosen.has(alu.op)) return false;
      const formula = formulas[alu.op];
      return formula ? applyFormula(b, alu, formula) : expand(b, alu, expansions[alu.op]);
    }),
  );
}
