import { rewriteFunctions, type Shader } from "@nir/core";
import { applyCommonRules } from "./algebra/rewrite.js";
import { DEFAULT_LIMIT, flatten } from "./control/select.js";
import { rewriteNodes } from "./control/tree.js";
import { unrollLoops } from "./control/unroll.js";
import { checkShader } from "./require-core.js";
import { removeDead } from "./values/dce.js";
import { sweepAll } from "./values/simplify.js";
import { propagateCopies } from "./variables/copy-prop.js";

function checked(shader: Shader): Shader {
  checkShader(shader);
  return shader;
}

/**
 * Forms of passes that keep option texts and the analysis of calls out of a bundle. They take no options, and take a call
 * to do anything. The two that unroll are `optLoopUnroll` with `maxHintedGrowth: 0` and with `onlyPlain`.
 */
export const leanPasses: Readonly<
  Record<
    "simplify" | "dce" | "copyPropVars" | "peepholeSelect" | "smallLoopUnroll" | "plainLoopUnroll",
    (shader: Shader) => boolean
  >
> = {
  simplify: (shader) => rewriteFunctions(checked(shader), (fn) => sweepAll(fn, applyCommonRules)),
  dce: (shader) => rewriteFunctions(checked(shader), removeDead),
  copyPropVars: (shader) => rewriteFunctions(checked(shader), propagateCopies),
  peepholeSelect: (shader) =>
    rewriteNodes(checked(shader), (node) => node.kind === "if" && flatten(node, DEFAULT_LIMIT)),
  smallLoopUnroll: (shader) => unrollLoops(checked(shader), 0, 0),
  plainLoopUnroll: (shader) => unrollLoops(checked(shader), 0, undefined, true),
};
