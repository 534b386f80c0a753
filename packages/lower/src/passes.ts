import { definePass, lowerRobustAccess, type PassDescriptor } from "@nir/core";
import { lowerAluPass } from "./alu/lower-alu.js";
import { lowerOpcodes } from "./alu/lower-opcodes.js";
import { lowerPack } from "./alu/lower-pack.js";
import { lowerAluToScalarPass } from "./alu/to-scalar.js";
import { lowerContinueConstructs } from "./functions/continue-constructs.js";
import { inlineFunctions } from "./functions/inline.js";
import { limitNesting, type NestingOptions } from "./functions/nesting.js";
import { lowerReturns } from "./functions/returns.js";
import { legalizeHlsl } from "./hlsl/legalize.js";
import { lowerIdiv, optIdivConst } from "./integers/lower-idiv.js";
import { lowerInt64 } from "./integers/lower-int64.js";
import { lowerIoToColumns } from "./io/columns.js";
import { lowerIoPass } from "./io/lower-io.js";
import { lowerSystemValues, type SystemValuesOptions } from "./io/system-values.js";
import { lowerExplicitIoPass } from "./memory/explicit-io.js";
import { lowerVarsToScratchPass } from "./memory/scratch.js";
import { lowerLoadConstToScalarPass } from "./scalar/constants.js";
import { lowerIoToScalarPass } from "./scalar/io.js";
import { lowerPhisToScalarPass } from "./scalar/phis.js";
import { lowerBitSizePass } from "./sizes/bit-size.js";
import { lowerBoolToInt32 } from "./sizes/booleans.js";
import { lowerSubgroups } from "./subgroups/lower-subgroups.js";
import { lowerSubgroupsToScalarPass } from "./subgroups/to-scalar.js";
import { lowerForTarget } from "./target.js";
import { lowerImagesPass, lowerSamplersPass } from "./textures/descriptors.js";
import { lowerTexPass } from "./textures/lower-tex.js";
import { lowerVarCopies } from "./variables/copies.js";
import { lowerIndirectDerefsPass } from "./variables/indirect.js";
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
    definePass<NestingOptions>({
      name: "limit-nesting",
      summary: "Cut deeply nested ifs into pieces that follow one another",
      options: {
        maxDepth: { type: "integer", default: 60, summary: "The depth up to which a function is left as it is" },
      },
      run: limitNesting,
    }),
    definePass({
      name: "legalize-hlsl",
      summary: "Branch on resources that are chosen at run time",
      run: legalizeHlsl,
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
      name: "lower-robust-access",
      summary: "Clamp the indices of a shader that was read from WGSL",
      run: lowerRobustAccess,
    }),
    definePass<SystemValuesOptions>({
      name: "lower-system-values",
      summary: "Read system values through intrinsics",
      options: {
        barycentrics: { type: "boolean", default: false, summary: "Also the weights of a primitive's vertices" },
      },
      run: lowerSystemValues,
    }),
    definePass({
      name: "lower-io-to-columns",
      summary: "Access inputs and outputs by element or column",
      run: lowerIoToColumns,
    }),
    lowerIoPass,
    lowerExplicitIoPass,
    lowerAluPass,
    lowerAluToScalarPass,
    lowerIndirectDerefsPass,
    lowerVarsToScratchPass,
    lowerTexPass,
    lowerSamplersPass,
    lowerImagesPass,
    definePass({
      name: "lower-subgroups",
      summary: "Build subgroup operations from shuffles and ballots",
      run: lowerSubgroups,
    }),
    definePass({
      name: "opt-idiv-const",
      summary: "Turn division by constants into multiplications",
      run: optIdivConst,
    }),
    definePass({ name: "lower-idiv", summary: "Turn every integer division into multiplications", run: lowerIdiv }),
    definePass({ name: "lower-pack", summary: "Pack and unpack integer vectors with scalar opcodes", run: lowerPack }),
    definePass({ name: "lower-int64", summary: "Turn 64-bit integers into pairs of words", run: lowerInt64 }),
    lowerBitSizePass,
    definePass({ name: "lower-opcodes", summary: "Replace opcodes with simpler ones", run: lowerOpcodes }),
    lowerPhisToScalarPass,
    lowerSubgroupsToScalarPass,
    lowerIoToScalarPass,
    definePass({ name: "lower-bool-to-int32", summary: "Make booleans 32-bit integers", run: lowerBoolToInt32 }),
    lowerLoadConstToScalarPass,
    definePass({
      name: "lower-for-target",
      summary: "Run the lowerings that the target in the shader's header needs",
      run: (shader) => lowerForTarget(shader),
    }),
  ];
}

/** The descriptor of every pass of this package. */
export const lowerPasses: readonly PassDescriptor[] = /* @__PURE__ */ describePasses();
