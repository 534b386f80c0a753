import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { compile } from "@nir/compiler";
import { NirError } from "@nir/core";
import { readGlsl } from "@nir/glsl";
import { diceFor, GLSL_STAGES, GlslMutator, type GlslSample, webglSamples } from "@nir-tools/fuzz";
import { percent } from "../report/table.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { bundleWorker } from "../workers/bundle.js";

export interface MutationSettings {
  readonly seed: number;
  readonly count: number;
  readonly env: NodeJS.ProcessEnv;
  readonly verbose: boolean;
}

const LEAST_AGREEMENT = 0.99;

function isSupported({ glsl, stage }: GlslSample): boolean {
  try {
    return stage in GLSL_STAGES && readGlsl(glsl, { stage: GLSL_STAGES[stage] }).shaders.length > 0;
  } catch (error) {
    return (error as NirError).kind !== "unsupported";
  }
}

/** Our first error, or nothing for a shader that we compile. Throws at a crash or at invalid output. */
function ourVerdict({ glsl, stage }: GlslSample): string {
  try {
    for (const optimize of [false, true]) {
      const { output } = compile(glsl, { from: "glsl", stage: GLSL_STAGES[stage], optimize, to: "spirv" });
      const complaint = spirvTools().validate(output);
      if (complaint) throw new Error(`spirv-val: ${complaint}`);
    }
    return "";
  } catch (error) {
    if (error instanceof NirError && (error.kind === "input" || error.kind === "unsupported"))
      return error.message.split("\n")[0];
    throw error;
  }
}

/**
 * The same from glslang, or `undefined` where it crashes. It has a process of its own for that reason, and because it
 * links another version of SPIRV-Tools.
 */
function glslangVerdicts(shaders: readonly GlslSample[], env: NodeJS.ProcessEnv): (string | undefined)[] {
  const script = bundleWorker(fileURLToPath(new URL("../workers/glslang.ts", import.meta.url)));
  const verdicts: (string | undefined)[] = [];
  while (verdicts.length < shaders.length) {
    const input = JSON.stringify(shaders.slice(verdicts.length).map(({ glsl, stage }) => ({ glsl, stage })));
    const { stdout, stderr, status, signal } = spawnSync(process.execPath, [script], {
      env,
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
    if (status) throw new Error(`cannot run glslang:\n${stderr.slice(-2000)}`);
    for (const line of stdout.split("\n").slice(0, -1)) verdicts.push(JSON.parse(line));
    if (signal) verdicts.push(undefined);
  }
  return verdicts;
}

/** Whether we and glslang agree on which mutants of these shaders and the transitions are valid, and our output is. */
export function judgeMutations(
  sources: readonly GlslSample[],
  { seed, count, env, verbose }: MutationSettings,
): boolean {
  const supported = [...sources, ...webglSamples()].filter(isSupported);
  // Some transitions rely on what browsers allow and glslang does not, so it could not tell their mutants apart.
  const complaints = glslangVerdicts(supported, env);
  const mutator = new GlslMutator(supported.filter((_, index) => complaints[index] === ""));
  const mutants = Array.from({ length: count }, (_, index) => mutator.mutant(diceFor(seed, index)));
  const verdicts = glslangVerdicts(mutants, env);
  let [agreed, compiled, failed, slowest] = [0, 0, 0, 0];
  mutants.forEach((mutant, index) => {
    const name = `mutant ${index}, of ${mutant.name}`;
    const theirs = verdicts[index];
    const start = performance.now();
    try {
      const ours = ourVerdict(mutant);
      if (!ours) compiled++;
      if (theirs === undefined) return;
      if (!ours === !theirs) agreed++;
      else if (verbose) console.log(`Only ${ours ? "we refuse" : "glslang refuses"} ${name}: ${ours || theirs}`);
    } catch (error) {
      failed++;
      console.log(`FAIL ${name}: ${verbose ? `${(error as Error).stack}\n${mutant.glsl}` : (error as Error).message}`);
    } finally {
      slowest = Math.max(slowest, performance.now() - start);
    }
  });
  const crashes = verdicts.filter((verdict) => verdict === undefined).length;
  console.log(
    `\nMutants of GLSL: glslang agrees on ${agreed} of ${count} (${percent(agreed, count)}) and crashes on ${crashes}.`,
    `We compile ${compiled} and fail on ${failed}; the slowest took ${Math.ceil(slowest)} ms`,
  );
  return failed === 0 && agreed >= LEAST_AGREEMENT * count;
}
