/** The five passes, with every rewrite turned on, and whether a driver has lowered I/O by the time that it runs each. */
export const PASSES = {
  "lower-io-arrays": { options: "", lowerIo: false },
  "opt-phi-to-bool": { options: "", lowerIo: false },
  "opt-intrinsics": {
    options: "optimizeLoadFrontFaceFsign,optimizeQuadVoteToReduce,optimizeSampleMaskIn",
    lowerIo: true,
  },
  "amd-lower-tex": {
    options: "gfxLevel=10.3,lowerArrayLayerRoundEven,fixDerivsInDivergentCf,maxWqmVgprs=64",
    lowerIo: true,
  },
  "opt-tex-skip-helpers": { options: "", lowerIo: true },
} as const;

/** The passes of `@nir/backend`. Each is timed on a shader in SSA form, but the one that goes back into it. */
const BACK_END = [
  "opt-sink",
  "opt-move",
  "convert-to-lcssa",
  "convert-from-ssa",
  "lower-reg-intrinsics-to-ssa",
] as const;

/** Brings a shader into the SSA form that the passes expect, without shrinking it. */
export const BEFORE_PASSES = ["inline-functions", "lower-vars-to-ssa", "opt-copy-prop"];

/** What is timed on huge shaders. `walk` only counts instructions, and shows what the machine adds to linear work. */
export type Subject = "-O" | "parse" | "print" | "walk" | "liveness" | (typeof BACK_END)[number] | keyof typeof PASSES;

export const SUBJECTS = ["-O", ...Object.keys(PASSES), "liveness", ...BACK_END, "parse", "print", "walk"] as Subject[];
