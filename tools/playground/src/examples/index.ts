import histogram from "../../../../examples/histogram.comp?raw";
import lit from "../../../../examples/lit.frag?raw";
import { type GlslStage, type PassEntry, passEntry, type ShaderDocument } from "../state/document.js";
import amdLowerTex from "./amd-lower-tex.frag?raw";
import lowerIoArrays from "./lower-io-arrays.frag?raw";
import mandelbrot from "./mandelbrot.frag?raw";
import optIntrinsics from "./opt-intrinsics.frag?raw";
import optPhiToBool from "./opt-phi-to-bool.frag?raw";
import optTexSkipHelpers from "./opt-tex-skip-helpers.frag?raw";
import planet from "./planet.wgsl?raw";
import plasma from "./plasma.frag?raw";
import unreached from "./unreached.wgsl?raw";

export interface Example {
  readonly document: ShaderDocument;
  /** The pass whose step is shown first. */
  readonly shows?: string;
}

function example(source: string, passes: PassEntry[], shows?: string, stage: GlslStage = "fragment"): Example {
  return { document: { source, stage, entry: 0, passes }, shows };
}

/** An example of one pass, which is named after it. */
function showing(
  source: string,
  before: readonly string[],
  pass: PassEntry,
  after: readonly string[] = [],
): [string, Example] {
  const entries = (names: readonly string[]): PassEntry[] => names.map((name) => passEntry(name));
  return [pass.name, example(source, [...entries(before), pass, ...entries(after)], pass.name)];
}

/** By what the menu calls them. The page opens with the first, which every format can hold. */
export const EXAMPLES: ReadonlyMap<string, Example> = new Map([
  ["Planet (WGSL)", example(planet, [passEntry("optimize")])],
  ["Plasma (WebGL, moving)", example(plasma, [passEntry("optimize")])],
  ["Mandelbrot set (GLSL)", example(mandelbrot, [passEntry("optimize")])],
  ["Lit material (GLSL)", example(lit, [passEntry("optimize")])],
  ["Histogram (compute)", example(histogram, [passEntry("optimize")], undefined, "compute")],
  ["Code that the check misses", example(unreached, [passEntry("optimize")])],
  showing(
    amdLowerTex,
    ["optimize", "lower-io"],
    passEntry("amd-lower-tex", { gfxLevel: 10.3, fixDerivsInDivergentCf: true }),
    ["opt-dce"],
  ),
  showing(optTexSkipHelpers, ["optimize"], passEntry("opt-tex-skip-helpers")),
  showing(lowerIoArrays, ["optimize"], passEntry("lower-io-arrays")),
  showing(
    optIntrinsics,
    ["optimize", "lower-system-values"],
    passEntry("opt-intrinsics", { optimizeLoadFrontFaceFsign: true, optimizeQuadVoteToReduce: true }),
    ["opt-dce"],
  ),
  showing(optPhiToBool, ["lower-vars-to-ssa", "opt-simplify", "opt-dce"], passEntry("opt-phi-to-bool"), [
    "opt-simplify",
    "opt-dce",
  ]),
]);
