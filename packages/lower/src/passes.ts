import { definePass, type PassDescriptor } from "@nir/core";
import { lowerAluPass } from "./alu/lower-alu.js";
import { lowerAluToScalarPass } from "./alu/to-scalar.js";
import { lowerContinueConstructs } from "./functions/continue-constructs.js";
import { inlineFunctions } from "./functions/inline.js";
import { lowerReturns } from "./functions/returns.js";
import { lowerExplicitIo } from "./io/buffers.js";
import { lowerIoToColumns } from "./io/columns.js";
import { LOWER_IO, lowerIo } from "./io/lower-io.js";
import { lowerSystemValues } from "./io/system-values.js";
import { lowerVarCopies } from "./variables/copies.js";
import { propagateInvariant } from "./variables/invariant.js";
import { freezeSpecConstants } from "./variables/spec-constants.js";
import { lowerGlobalVarsToLocal, lowerVarsToSsa, type VarsToSsaOptions } from "./variables/vars-to-ssa.js";

function describePasses(): PassDescriptor[] {
  return [
    definePass({
      name: "inline-functions",
      summary: "Inline every call",
      establishes: ["inlined", "no-calls", "no-io-pointers", "plain-calls"],
      run: inlineFunctions,
    }),
    definePass({
      name: "lower-returns",
      summary: "Replace returns with ifs",
      establishes: ["no-returns"],
      run: lowerReturns,
    }),
    definePass({
      name: "lower-continue-constructs",
      summary: "Remove loops' continue lists",
      establishes: ["no-continue-constructs"],
      run: lowerContinueConstructs,
    }),
    definePass({ name: "lower-var-copies", summary: "Turn copies into loads and stores", run: lowerVarCopies }),
    definePass({
      name: "lower-global-vars-to-local",
      summary: "Make private variables local",
      run: lowerGlobalVarsToLocal,
    }),
    definePass<VarsToSsaOptions>({
      name: "lower-vars-to-ssa",
      summary: "Turn local variables into SSA values",
      options: {
        outputs: { type: "boolean", default: false, summary: "Also outputs that are written twice or read back" },
      },
      establishes: ["ssa"],
      run: lowerVarsToSsa,
    }),
    definePass({
      name: "propagate-invariant",
      summary: "Mark what invariant outputs need as exact",
      run: propagateInvariant,
    }),
    definePass({
      name: "freeze-spec-constants",
      summary: "Turn specialisation constants into their defaults",
      run: (shader) => freezeSpecConstants(shader),
    }),
    definePass({
      name: "lower-system-values",
      summary: "Read system values through intrinsics",
      run: lowerSystemValues,
    }),
    definePass({
      name: "lower-io-to-columns",
      summary: "Access inputs and outputs by element or column",
      run: lowerIoToColumns,
    }),
    definePass({ ...LOWER_IO, summary: "Reach inputs and outputs through intrinsics", run: lowerIo }),
    definePass({
      name: "lower-explicit-io",
      summary: "Reach buffers by descriptor and byte offset",
      run: lowerExplicitIo,
    }),
    lowerAluPass,
    lowerAluToScalarPass,
  ];
}

/** The descriptor of every pass of this package. */
export const lowerPasses: readonly PassDescriptor[] = /* @__PURE__ */ describePasses();
