import {
  type AluOp,
  type Def,
  definePass,
  identitySwizzle,
  type PassDescriptor,
  rewriteAlu,
  type Shader,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { at, type Expansion, type Expansions, expand } from "./expansion.js";

/** Applies `each` to matching components of the sources, and joins the results from the first. */
function reduction(each: AluOp, join: AluOp): Expansion {
  return (b, x, y) =>
    x.swizzle
      .map((_, i): Def => b.alu(each, y ? [at(x, i), at(y, i)] : [at(x, i)]))
      .reduce((all, next) => b.alu(join, [all, next]));
}

function reductions(): Expansions {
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
 * Splits ALU instructions that work on each component, dot products and reductions of booleans into scalar ones.
 * Moves, constructors and packing stay, and so does what `lowerAlu` expands first.
 *
 *     32x2 %s = fadd %a, %b        →        32   %x = fadd %a.x, %b.x
 *                                           32   %y = fadd %a.y, %b.y
 *                                           32x2 %s = vec2 %x, %y
 */
export function lowerAluToScalar(shader: Shader): boolean {
  checkShader(shader);
  const expansions = reductions();
  return rewriteAlu(shader, (b, alu) => {
    const { op, info, srcs, numComponents } = alu;
    if (info.output.components) {
      const expansion = info.family && expansions[info.family];
      return expansion ? expand(b, alu, expansion) : false;
    }
    if (numComponents === 1 || op === "mov") return false;
    const scalar = (i: number): Def =>
      b.alu(
        op,
        srcs.map((src) => at(src, i)),
      );
    return b.vec(identitySwizzle(numComponents).map(scalar));
  });
}

export const lowerAluToScalarPass: PassDescriptor = /* @__PURE__ */ definePass({
  name: "lower-alu-to-scalar",
  summary: "Split vector arithmetic, dot products and reductions into scalar instructions",
  run: lowerAluToScalar,
});
