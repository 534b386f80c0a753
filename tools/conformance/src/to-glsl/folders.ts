// WebGL2 must compile and link all that we write for the shaders under a folder.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readShaders, runPasses } from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import { linkGlsl, writeGlsl } from "@nir/glsl";
import { groupBy, printTable } from "../report/table.js";
import type { Webgl } from "../webgl/browser.js";
import type { Program } from "../webgl/drawing.js";
import { partnerOf } from "./stages.js";

/** An override with no default takes the value that the reader put in its place. */
function shadersOf(path: string): Shader[] {
  const shaders = readShaders(readFileSync(path), { fileName: path });
  const required = shaders[0]?.specConstants.flatMap((it) =>
    it.kind === "spec" && it.required ? [[it.byName ? it.name : it.id, 1]] : [],
  );
  runPasses(shaders, { spec: Object.fromEntries(required ?? []), optimize: path.endsWith(".spv") });
  return shaders;
}

function alone(shader: Shader): Program {
  const { code } = writeGlsl(shader);
  const other = partnerOf(code, shader.stage);
  return shader.stage === "vertex" ? { vertex: code, fragment: other } : { vertex: other, fragment: code };
}

/** What `job` gives, or the feature that it is refused for. */
function attempt<Result extends object>(job: () => Result): Result | string {
  try {
    return job();
  } catch (error) {
    if (!(error instanceof NirError) || (error.kind !== "unsupported" && error.kind !== "input")) throw error;
    return error.kind === "input" ? "invalid input" : error.reason.split(" cannot be written")[0].slice(0, 70);
  }
}

/**
 * Takes each entry point of the `.spv` and `.wgsl` files. `a.vert.spv` is linked with `a.frag.spv` if both can be written, and
 * any other stage with one that is made up. Prints a report, and gives the number of faults.
 */
export async function judgeFolder(webgl: Webgl, folder: string, pattern: RegExp, stride: number): Promise<number> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => /\.(spv|wgsl)$/.test(name) && pattern.test(name),
  );
  const outcomes: string[] = [];
  const linkedAlready = new Set<string>();
  const judge = async (name: string, program: Program | string, stages = 1): Promise<void> => {
    const complaint = typeof program === "string" ? undefined : await webgl.complaint(program);
    if (complaint) console.log(`FAIL ${name}: ${complaint}`);
    const outcome =
      typeof program === "string"
        ? `Refused: ${program}`
        : complaint
          ? "Failed"
          : `Compiled and linked${stages > 1 ? ", in a pair" : ""}`;
    outcomes.push(...new Array(stages).fill(outcome));
  };
  for (const name of names.sort().filter((_, i) => i % stride === 0)) {
    const path = join(folder, name);
    if (linkedAlready.has(path)) continue;
    const shaders = attempt(() => shadersOf(path));
    if (typeof shaders === "string") {
      await judge(name, shaders);
      continue;
    }
    const before = path.replace(/\.frag\.spv$/, ".vert.spv");
    const pair = before !== path && existsSync(before) && attempt(() => linkGlsl(shadersOf(before)[0], shaders[0]));
    if (typeof pair === "object") {
      linkedAlready.add(before);
      await judge(name, { vertex: pair.vertex.code, fragment: pair.fragment.code }, 2);
    } else
      for (const shader of shaders)
        await judge(
          `${name}, ${shader.entryPoint.name}`,
          attempt(() => alone(shader)),
        );
  }
  if (!outcomes.length) throw new Error(`there are no shaders under ${folder}`);
  const rows = [...groupBy(outcomes, (it) => it)].map(([outcome, { length }]) => [outcome, length] as [string, number]);
  printTable(
    `GLSL ES for ${folder}`,
    ["Outcome", "Entry points"],
    rows.sort((a, b) => b[1] - a[1]),
  );
  return outcomes.filter((it) => it === "Failed").length;
}
