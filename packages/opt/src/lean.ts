import { rewriteFunctions, type Shader } from "@nir/core";
import { flattenIfs } from "./control/select.js";
import { unrollLoops } from "./control/unroll.js";
import { checkShader } from "./require-core.js";
import { removeDead } from "./values/dce.js";
import { propagateCopies } from "./variables/copy-prop.js";
import { scanStores } from "./variables/stores.js";
import { findTables } from "./variables/tables.js";

function checked(shader: Shader): Shader {
  checkShader(shader);
  return shader;
}

/**
 * Forms of passes that keep option texts and the analysis of calls out of a bundle. They take no options, and take a call
 * to do anything. `constantTables` is `optLocalTables` for stages with no per-vertex inputs, and the two that unroll are
 * `optLoopUnroll` with `maxHintedGrowth: 0` and with `onlyPlain`.
 */
export const leanPasses: Readonly<
  Record<
    | "dce"
    | "constantTables"
    | "copyPropVars"
    | "combineStores"
    | "peepholeSelect"
    | "smallLoopUnroll"
    | "plainLoopUnroll",
    (shader: Shader) => boolean
  >
> = {
  dce: (shader) => rewriteFunctions(checked(shader), removeDead),
  copyPropVars: (shader) => rewriteFunctions(checked(shader), propagateCopies),
  combineStores: (shader) => rewriteFunctions(checked(shader), scanStores),
  constantTables: (shader) => findTables(checked(shader)),
  peepholeSelect: (shader) => flattenIfs(checked(shader)),
  smallLoopUnroll: (shader) => unrollLoops(checked(shader), 0, 0),
  plainLoopUnroll: (shader) => unrollLoops(checked(shader), 0, undefined, true),
};
