import {
  type AluInstr,
  type AluOp,
  type Def,
  definePass,
  type PassDescriptor,
  rewriteAlu,
  type Shader,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { runsOf, WIDTH, type WidthOptions, widthLimit } from "../scalar/width.js";
import { at, type Expansion, type Expansions, expand, joinAll, select } from "./expansion.js";

/** Applies `each` to matching components of the sources, and joins the results from the first. */
function reduction(each: AluOp, join: AluOp): Expansion {
  return (b, x, y) =>
    x.swizzle
      .map((_, i): Def => b.alu(each, y ? [at(x, i), at(y, i)] : [at(x, i)]))
      .reduce((all, next) => b.alu(join, [all, next]));
}

/** Dot products, and reductions of comparisons and booleans. */
export function reductionExpansions(): Expansions {
  return {
    fdot: reduction("fmul", "fadd"),
    ball: reduction("mov", "iand"),
    bany: reduction("mov", "ior"),
    ball_iequal: reduction("ieq", "iand"),
    ball_fequal: reduction("feq", "iand"),
    bany_inequal: reduction("ine", "ior"),
    bany_fnequal: reduction("fneu", "ior"),
    b32all_iequal: reduction("ieq32", "iand"),
    b32all_fequal: reduction("feq32", "iand"),
    b32any_inequal: reduction("ine32", "ior"),
    b32any_fnequal: reduction("fneu32", "ior"),
  };
}

/**
 * Splits ALU instructions that work on each component, dot products and reductions of booleans into scalar ones, or
 * narrower ones. Moves and constructors stay, and so does what `lowerAlu` and `lowerPack` expand first.
 *
 *     32x2 %s = fadd %a, %b        →        32   %x = fadd %a.x, %b.x
 *                                           32   %y = fadd %a.y, %b.y
 *                                           32x2 %s = vec2 %x, %y
 */
export function lowerAluToScalar(shader: Shader, options: WidthOptions<AluInstr> = {}): boolean {
  checkShader(shader);
  const limit = widthLimit(shader, options);
  const expansions = reductionExpansions();
  return rewriteAlu(shader, (b, alu) => {
    const { op, info, srcs, numComponents } = alu;
    if (info.output.components) {
      const expansion = info.family && expansions[info.family];
      return expansion && srcs[0].swizzle.length > limit(alu) ? expand(b, alu, expansion) : false;
    }
    if (numComponents === 1 || op === "mov") return false;
    const runs = runsOf(numComponents, limit(alu));
    const part = (run: readonly number[]): Def =>
      b.alu(
        op,
        srcs.map((src) => select(src, run)),
      );
    return runs.length > 1 && joinAll(b, runs.map(part));
  });
}

export const lowerAluToScalarPass: PassDescriptor<WidthOptions<AluInstr>> = /* @__PURE__ */ definePass<
  WidthOptions<AluInstr>
>({
  name: "lower-alu-to-scalar",
  summary: "Split vector arithmetic, dot products and reductions into scalar instructions",
  options: { width: WIDTH },
  run: lowerAluToScalar,
});
