import { compile } from "@nir/compiler";
import { NirError } from "@nir/core";
import { percent, printTable } from "../report/table.js";
import type { Source } from "../sets/glsl.js";
import { glslang } from "../toolchain/glslang.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { measureLines } from "./measure.js";

const LEAST_LOCATED = 0.95;
/** Rewrites change operations, and values that were variables get new moves, so this cannot be near all. */
const LEAST_CONFIRMED = 0.75;

function optimised(module: Uint8Array): Uint8Array {
  return compile(module, { optimize: true, to: "spirv" }).output;
}

/** Our output for the build without lines, or else why there is none to compare with. */
function plainOutput({ glsl, stage, flags, own }: Source): Uint8Array | string {
  let module: Uint8Array | undefined;
  try {
    module = glslang(glsl, stage, flags);
    return optimised(module);
  } catch (error) {
    if (own || (module && !(error instanceof NirError && error.kind === "unsupported"))) throw error;
    return module ? (error as NirError).reason : "glslang refuses it";
  }
}

/** Prints how many instructions keep their lines through `-O`, and each fault. Returns whether all is well. */
export function judgeLines(sources: readonly Source[]): boolean {
  const total = { all: 0, located: 0, confirmed: 0 };
  const refused: string[][] = [];
  let failed = 0;
  for (const source of sources) {
    const plain = plainOutput(source);
    if (typeof plain === "string") {
      refused.push([source.name, plain]);
      continue;
    }
    const input = glslang(source.glsl, source.stage, [...source.flags, "-g"]);
    const output = optimised(input);
    const { counts, faults } = measureLines(input, output, plain);
    const complaint = spirvTools().validate(output);
    if (complaint !== undefined) faults.push(`spirv-val: ${complaint}`);
    for (const fault of faults) console.log(`FAIL lines: ${source.name}\n     ${fault}`);
    if (faults.length) failed++;
    for (const key of ["all", "located", "confirmed"] as const) total[key] += counts[key];
  }
  const { all, located, confirmed } = total;
  printTable(
    "Source lines after -O",
    ["Shaders", "Failed", "Instructions", "With a line", "Share", "Whose line has their operation", "Share"],
    [
      [
        sources.length - refused.length,
        failed,
        all,
        located,
        percent(located, all),
        confirmed,
        percent(confirmed, all),
      ],
    ],
  );
  printTable("Left out of the count of lines", ["Shader", "Reason"], refused);
  return !failed && all > 0 && located >= LEAST_LOCATED * all && confirmed >= LEAST_CONFIRMED * all;
}
