// The flags of spirv-opt, so that `nir opt` can take its place in a build. docs/from-spirv-opt.md lists the differences.
import type { OptionTable } from "./command.js";

const KEPT = { help: "As for spirv-opt; it is what happens anyway" };
const FOR_THE_VALIDATOR = { help: "As for spirv-opt; no validator is run, so it changes nothing" };

/** The flags that ask for what is done anyway. */
export const IDLE_OPTIONS: OptionTable = {
  "preserve-bindings": KEPT,
  "preserve-interface": KEPT,
  "preserve-spec-constants": KEPT,
  "skip-validation": FOR_THE_VALIDATOR,
  "skip-block-layout": FOR_THE_VALIDATOR,
  "relax-block-layout": FOR_THE_VALIDATOR,
  "scalar-block-layout": FOR_THE_VALIDATOR,
  "workgroup-scalar-block-layout": FOR_THE_VALIDATOR,
  "relax-logical-pointer": FOR_THE_VALIDATOR,
  "relax-struct-store": FOR_THE_VALIDATOR,
  "before-hlsl-legalization": FOR_THE_VALIDATOR,
};

export const SPIRV_OPT_OPTIONS: OptionTable = {
  "legalize-hlsl": { help: "Make the output of an HLSL compiler valid, which -O does too" },
  ...IDLE_OPTIONS,
};

/** What to use in place of each of its other flags. */
const ADVICE: readonly (readonly [advice: string, flags: string])[] = [
  [
    "use -O, which runs the whole optimiser, or --pass for one of those that `nir passes` lists",
    `ccp cfg-cleanup combine-access-chains convert-local-access-chains copy-propagate-arrays eliminate-dead-branches
    eliminate-dead-code-aggressive eliminate-dead-functions eliminate-dead-inserts eliminate-insert-extract
    eliminate-local-multi-store eliminate-local-single-block eliminate-local-single-store if-conversion
    local-redundancy-elimination loop-invariant-code-motion merge-blocks reduce-load-size redundancy-elimination
    scalar-replacement simplify-instructions strength-reduction vector-dce`,
  ],
  ["use --legalize-hlsl", "fix-storage-class interpolate-fixup legalize-multidim-array"],
  ["use --pass inline-functions, or -O", "inline-entry-points-exhaustive inline-entry-points-opaque"],
  ["use --pass lower-returns", "merge-return"],
  ["use --pass lower-global-vars-to-local, or -O", "private-to-local"],
  ["use --pass lower-vars-to-ssa, or -O", "ssa-rewrite"],
  [
    "use -O, which unrolls the loops that are marked Unroll, or --pass opt-loop-unroll",
    "loop-unroll loop-unroll-partial",
  ],
  [
    "use -O, which leaves the rest to the driver",
    "loop-fission loop-fusion loop-peeling loop-peeling-threshold loop-unswitch",
  ],
  ["use --remove-unused", "eliminate-dead-variables remove-unused-interface-variables"],
  ["use `nir link` with -O", "eliminate-dead-input-components"],
  ["use --freeze-spec-const or --spec, which fold expressions too", "fold-spec-const-op-composite"],
  ["use --strip-nonsemantic", "strip-reflect"],
  ["use --print-after all", "print-all"],
  ["use --time-passes", "time-report"],
  ["use --validate-each", "validate-after-all"],
  ["use @FILE", "Oconfig"],
  [
    "leave it out, since every output is written afresh and has no need of it",
    `compact-ids eliminate-dead-const fix-func-call-param flatten-decorations max-id-bound remove-duplicates
    trim-capabilities unify-const wrap-opkill`,
  ],
  [
    "nothing here does that, so use spirv-opt for it, before or after nir",
    `amd-ext-to-khr canonicalize-ids convert-relaxed-to-half convert-to-sampled-image descriptor-array-scalar-replacement
    descriptor-composite-scalar-replacement descriptor-scalar-replacement graphics-robust-access
    modify-maximal-reconvergence relax-float-ops replace-desc-array-access-using-var-index replace-invalid-opcode
    resolve-binding-conflicts split-combined-image-sampler spread-volatile-semantics struct-packing switch-descriptorset
    upgrade-memory-model workaround-1209`,
  ],
];

/** The message for a flag of spirv-opt that is not taken. */
export function spirvOptAdvice(flag: string): string | undefined {
  const name = flag.replace(/^--?/, "");
  const [advice] = ADVICE.find(([, flags]) => flags.split(/\s+/).includes(name)) ?? [];
  return advice && `${flag} is a flag of spirv-opt; ${advice}`;
}
