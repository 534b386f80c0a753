import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { compile } from "@nir/compiler";
import { NirError } from "@nir/core";
import { projectShaders } from "@nir/shaders";
import { percent, printTable } from "../report/table.js";
import { glslang } from "../toolchain/glslang.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { measureLines } from "./measure.js";

/** GLSL to build with and without `-g`. */
export interface Source {
  readonly name: string;
  readonly glsl: string;
  readonly stage: string;
  readonly flags: readonly string[];
  /** It is one of the project's own, all of which must be supported. */
  readonly own: boolean;
}

const LEAST_LOCATED = 0.95;
/** Rewrites change operations, and values that were variables get new moves, so this cannot be near all. */
const LEAST_CONFIRMED = 0.75;
const GLSL_FILE = /\.(vert|tesc|tese|geom|frag|comp|task|mesh)$/;

function folderSources(path: string): Source[] {
  const root = resolve(process.env.INIT_CWD ?? "", path);
  const names = statSync(root).isFile() ? [""] : readdirSync(root, { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => GLSL_FILE.test(join(root, name)))
    .map((name) => {
      const file = join(root, name);
      const stage = extname(file).slice(1);
      const target = stage === "task" || stage === "mesh" ? ["--target-env", "spirv1.4"] : [];
      const flags = [`-I${dirname(file)}`, ...target];
      return { name: join(basename(root), name), glsl: readFileSync(file, "utf8"), stage, flags, own: false };
    });
}

/** The GLSL under some folders, or with none the project's own. */
export function glslSources(folders: readonly string[]): Source[] {
  if (folders.length) return folders.flatMap(folderSources);
  return projectShaders().map(({ name, glsl, stage }) => ({ name, glsl, stage, flags: [], own: true }));
}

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
