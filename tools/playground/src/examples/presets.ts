import { type PassEntry, passEntry } from "../state/document.js";

/** Lists of passes to start from, by what the menu calls them. */
export const PRESETS: Readonly<Record<string, PassEntry[]>> = {
  "Optimise (-O)": [passEntry("optimize")],
  "Optimise for size (-Os)": [passEntry("optimize-size")],
  "AMD driver": [passEntry("preset-amd")],
  "The five passes": [
    passEntry("inline-functions"),
    passEntry("lower-vars-to-ssa"),
    passEntry("lower-io-arrays"),
    passEntry("lower-system-values"),
    passEntry("lower-io"),
    passEntry("opt-phi-to-bool"),
    passEntry("opt-simplify"),
    passEntry("opt-intrinsics"),
    passEntry("amd-lower-tex", { gfxLevel: 10.3, fixDerivsInDivergentCf: true }),
    passEntry("opt-dce"),
    passEntry("opt-tex-skip-helpers"),
  ],
  None: [],
};
