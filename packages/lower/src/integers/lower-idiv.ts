import { constValue, type Def, identitySwizzle, rewriteAlu, type Shader } from "@nir/core";
import { at, keepAllBits } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { applyFormula, repeat } from "./apply.js";
import { divideByConstant, isDivision } from "./by-constant.js";
import { divisionFormulas } from "./division.js";

/**
 * Turns each division and remainder by a constant other than zero into multiplications and shifts, at any size.
 *
 *     %q = udiv %n, 3        →        %h = umul_high %n, 0xaaaaaaab
 *                                     %q = ushr %h, 1
 */
export function optIdivConst(shader: Shader): boolean {
  checkShader(shader);
  return rewriteAlu(shader, (b, { op, srcs: [n, d], numComponents }) => {
    if (!isDivision(op)) return false;
    const divisors = d.swizzle.map((component) => constValue(d.def, component));
    if (!divisors.every(Boolean)) return false;
    keepAllBits(b);
    if (divisors.every((bits) => bits === divisors[0])) return divideByConstant<Def>(b, op, b.value(n), divisors[0]!);
    return b.vec(
      identitySwizzle(numComponents).map((i) => divideByConstant<Def>(b, op, b.value(at(n, i)), divisors[i]!)),
    );
  });
}

/**
 * Turns every integer division and remainder into multiplications, with a first guess from a float reciprocal that may
 * be as far off as Vulkan allows. The results are exact. Run `optIdivConst` first, for shorter code where it applies.
 */
export function lowerIdiv(shader: Shader): boolean {
  checkShader(shader);
  const formulas = divisionFormulas();
  return repeat(() => rewriteAlu(shader, (b, alu) => isDivision(alu.op) && applyFormula(b, alu, formulas[alu.op]!)));
}
