import {
  type Def,
  definePass,
  type IntrinsicInstr,
  type PassDescriptor,
  rewriteIntrinsics,
  type Shader,
} from "@nir/core";
import { joinAll } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { runsOf, WIDTH, type WidthOptions, widthLimit } from "../scalar/width.js";
import { isLanewise } from "./kinds.js";

/** Splits the shuffles, scans, votes and derivatives of vectors into those of scalars, or of narrower vectors. */
export function lowerSubgroupsToScalar(shader: Shader, options: WidthOptions<IntrinsicInstr> = {}): boolean {
  checkShader(shader);
  const limit = widthLimit(shader, options);
  return rewriteIntrinsics(shader, (b, instr) => {
    const { op, info, srcs, indices } = instr;
    const isVote = op === "vote_ieq" || op === "vote_feq";
    if (!(isVote || isLanewise(instr)) || srcs[0].def.numComponents === 1) return false;
    const runs = runsOf(srcs[0].def.numComponents, limit(instr));
    if (runs.length === 1) return false;
    const parts = runs.map((run): Def => b.intrinsic(info, [b.swizzle(srcs[0].def, run), ...srcs.slice(1)], indices));
    return isVote ? parts.reduce((all, part) => b.iand(all, part)) : joinAll(b, parts);
  });
}

export const lowerSubgroupsToScalarPass: PassDescriptor<WidthOptions<IntrinsicInstr>> = /* @__PURE__ */ definePass<
  WidthOptions<IntrinsicInstr>
>({
  name: "lower-subgroups-to-scalar",
  summary: "Split the subgroup operations and derivatives of vectors",
  options: { width: WIDTH },
  run: lowerSubgroupsToScalar,
});
