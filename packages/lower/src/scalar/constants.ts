import {
  definePass,
  type LoadConstInstr,
  type PassDescriptor,
  rewriteInstrs,
  type Shader,
  type UndefInstr,
} from "@nir/core";
import { joinAll } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { runsOf, WIDTH, type WidthOptions, widthLimit } from "./width.js";

type Options = WidthOptions<LoadConstInstr | UndefInstr>;

/**
 * Splits constant and undefined vectors into scalars, or into narrower vectors. Constant folding joins them again,
 * unless they are wider than the `vectorWidth` of the shader's target.
 *
 *     32x2 %v = load_const (1, 2)        →        32x2 %v = vec2 1, 2
 */
export function lowerLoadConstToScalar(shader: Shader, options: Options = {}): boolean {
  checkShader(shader);
  const limit = widthLimit(shader, options);
  return rewriteInstrs(shader, (b, instr) => {
    if ((instr.kind !== "load_const" && instr.kind !== "undef") || instr.numComponents === 1) return false;
    const runs = runsOf(instr.numComponents, limit(instr));
    if (runs.length === 1) return false;
    const { bitSize } = instr;
    return joinAll(
      b,
      runs.map((run) =>
        instr.kind === "undef"
          ? b.undef(run.length, bitSize)
          : b.constant(
              run.map((i) => instr.values[i]),
              bitSize,
            ),
      ),
    );
  });
}

export const lowerLoadConstToScalarPass: PassDescriptor<Options> = /* @__PURE__ */ definePass<Options>({
  name: "lower-load-const-to-scalar",
  summary: "Split constant and undefined vectors",
  options: { width: WIDTH },
  run: lowerLoadConstToScalar,
});
