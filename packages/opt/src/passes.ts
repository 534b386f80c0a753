import { definePass, type PassDescriptor, type Shader } from "@nir/core";
import { algebraPasses } from "./algebra/passes.js";
import { optParameters } from "./calls/parameters.js";
import { optDeadCf } from "./control/dead.js";
import { optDelayVectors } from "./control/delay.js";
import { optIf } from "./control/ifs.js";
import { optLicm } from "./control/licm.js";
import { optLoops } from "./control/loops.js";
import { optPeepholeSelectPass } from "./control/select.js";
import { optLoopUnrollPass } from "./control/unroll.js";
import { OPT_VARYINGS, optVaryings, REMOVE_UNUSED_VARYINGS, removeUnusedVaryings } from "./link/varyings.js";
import { optConstantPhis } from "./values/constant-phis.js";
import { optDce } from "./values/dce.js";
import { optUndef } from "./values/intrinsics.js";
import { optRemovePhis } from "./values/phis.js";
import { optCse, optSimplify } from "./values/simplify.js";
import { optCopyPropVars } from "./variables/copy-prop.js";
import { removeDeadVariables, removeUnused } from "./variables/dead.js";
import { splitArrayVars, splitStructVars } from "./variables/split.js";
import { optCombineStores, optDeadWrites } from "./variables/stores.js";
import { optLocalTables } from "./variables/tables.js";
import { optShrinkVectorsPass } from "./vectors/shrink.js";
import { optVectorizePass } from "./vectors/vectorize.js";

function plain(name: string, run: (shader: Shader) => boolean, summary: string): PassDescriptor {
  return definePass({ name, summary, run });
}

function describePasses(): PassDescriptor[] {
  return [
    plain("opt-simplify", optSimplify, "Fold, simplify and merge values in one walk"),
    ...algebraPasses,
    plain("opt-cse", optCse, "Compute each value once"),
    plain("opt-remove-phis", optRemovePhis, "Remove phis that have only one value"),
    plain("opt-constant-phis", optConstantPhis, "Replace what a loop carries but cannot change with its constant"),
    plain("opt-undef", optUndef, "Remove stores of undefined values"),
    plain("opt-dce", optDce, "Remove instructions, ifs and loops that have no effect"),
    optShrinkVectorsPass,
    optVectorizePass,
    plain("opt-dead-cf", optDeadCf, "Remove branches never taken and code never reached"),
    plain("opt-if", optIf, "Merge ifs, and use their conditions inside them"),
    optPeepholeSelectPass,
    plain("opt-loops", optLoops, "Replace jumps with ifs, and remove loops that run once"),
    plain("opt-licm", optLicm, "Move invariant code out of loops"),
    plain("opt-delay-vectors", optDelayVectors, "In loops, compute a vector at its use if that holds fewer registers"),
    optLoopUnrollPass,
    plain("split-struct-vars", splitStructVars, "Give each member of a local struct its own variable"),
    plain("split-array-vars", splitArrayVars, "Give each element of a local array its own variable"),
    plain("opt-copy-prop-vars", optCopyPropVars, "Reuse stored and loaded values, and bypass copies"),
    plain("opt-local-tables", optLocalTables, "Bypass local arrays that are filled once with constants or inputs"),
    plain("opt-dead-writes", optDeadWrites, "Remove stores that are overwritten"),
    plain("opt-combine-stores", optCombineStores, "Remove overwritten stores, and join those of a vector's components"),
    plain("opt-parameters", optParameters, "Pass values in place of pointers, and remove what calls do not need"),
    plain("remove-dead-variables", removeDeadVariables, "Remove internal variables that nothing reads"),
    plain("remove-unused", removeUnused, "Remove unused inputs, outputs, resources and specialisation constants"),
    definePass({
      ...REMOVE_UNUSED_VARYINGS,
      summary: "Remove varyings that the consumer never reads",
      link: removeUnusedVaryings,
    }),
    definePass({ ...OPT_VARYINGS, summary: "Push constant and duplicate varyings through", link: optVaryings }),
  ];
}

/** The descriptor of every pass of this package. */
export const optPasses: readonly PassDescriptor[] = /* @__PURE__ */ describePasses();
