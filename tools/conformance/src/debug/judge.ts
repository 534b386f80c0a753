import { type CompileOptions, compile } from "@nir/compiler";
import { NirError } from "@nir/core";
import { printTable } from "../report/table.js";
import type { Source } from "../sets/glsl.js";
import { glslang } from "../toolchain/glslang.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { type Survey, survey } from "./survey.js";

function optimised(module: Uint8Array, options: Omit<CompileOptions, "to"> = {}): Uint8Array {
  return compile(module, { optimize: true, ...options, to: "spirv" }).output;
}

/** The two builds of glslang declare their globals in different orders, so only what is done can be compared. */
function operations({ code }: Survey): string {
  return code.map(({ op, operands }) => `${op} ${operands.length}`).join();
}

/** Lines and variables: ours, and then spirv-opt's. */
type Counts = [number, number, number, number];

function examine({ glsl, stage, flags }: Source): { faults: string[]; counts: Counts; missing: string[] } {
  const input = glslang(glsl, stage, [...flags, "-gVS"]);
  const plain = glslang(glsl, stage, flags);
  const faults: string[] = [];
  const [ours] = ([true, "size", false] as const).map((optimize) => {
    const level = optimize === "size" ? "-Os" : optimize ? "-O" : "a round trip";
    const output = optimised(input, { optimize });
    const found = survey(output);
    const complaint = spirvTools().validate(output);
    if (complaint !== undefined) faults.push(`spirv-val after ${level}: ${complaint}`);
    if (!found.hasSourceText) faults.push(`${level} loses the source text`);
    if (JSON.stringify(found.code) !== JSON.stringify(survey(optimised(input, { optimize, stripNames: true })).code))
      faults.push(`after ${level}, the code differs from that with --strip-debug`);
    if (operations(found) !== operations(survey(optimised(plain, { optimize }))))
      faults.push(`after ${level}, the code differs from that of the build without -gVS`);
    return found;
  });
  const theirs = survey(spirvTools().optimize(input));
  const missing = [
    ...[...theirs.lines].filter((line) => !ours.lines.has(line)).map((line) => `line ${line}`),
    ...[...theirs.variables].filter((name) => !ours.variables.has(name)),
  ];
  return { faults, missing, counts: [ours.lines.size, ours.variables.size, theirs.lines.size, theirs.variables.size] };
}

/** Prints what `-O` keeps of builds with `-gVS`, beside spirv-opt, and each fault. Returns whether all is well. */
export function judgeDebugInfo(sources: readonly Source[], verbose: boolean): boolean {
  const total: Counts = [0, 0, 0, 0];
  const refused: string[][] = [];
  const fewer: (string | number)[][] = [];
  let failed = 0;
  for (const source of sources) {
    try {
      const { faults, counts, missing } = examine(source);
      for (const fault of faults) console.log(`FAIL debug: ${source.name}\n     ${fault}`);
      if (faults.length) failed++;
      for (const [i, count] of counts.entries()) total[i] += count;
      if (counts[0] < counts[2] || counts[1] < counts[3]) fewer.push([source.name, ...counts, missing.join(", ")]);
    } catch (error) {
      if (source.own || (error instanceof NirError && error.kind !== "unsupported")) throw error;
      refused.push([source.name, (error as Error).message.split("\n")[0]]);
    }
  }
  const columns = ["Lines", "Variables", "spirv-opt's lines", "spirv-opt's variables"];
  const row = [sources.length - refused.length, failed, fewer.length, ...total];
  printTable("Debug information after -O", ["Shaders", "Failed", "With fewer", ...columns], [row]);
  if (verbose) printTable("Fewer than spirv-opt keeps", ["Shader", ...columns, "Only in its output"], fewer);
  printTable("Left out of the count of debug information", ["Shader", "Reason"], refused);
  return !failed && total[0] > 0 && total[0] >= total[2] && total[1] >= total[3];
}
