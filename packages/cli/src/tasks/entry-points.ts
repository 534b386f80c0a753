// GLSL has one entry point to a file, so a module with several makes a file for each.
import {
  type CompileOptions,
  readShaders,
  runPasses,
  type ShaderInput,
  startsWithPipeline,
  writeShaders,
} from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import { type Plan, plannedOutputs } from "../files/plan.js";
import { type Output, STANDARD_STREAM } from "../files/write.js";

/** `lit.glsl` as `lit.TAG.glsl`, and its reflection `lit.glsl.json` as `lit.TAG.glsl.json`. */
function tagged(path: string, tag: string): string {
  if (path === STANDARD_STREAM || path.startsWith("/dev/")) return path;
  return path.replace(/((\.glsl)?\.[^./\\]*)?$/i, (extension) => `.${tag}${extension}`);
}

/** An entry point's name and stage, as part of a file's name that no other has, even where letter case does not count. */
function tagsOf(shaders: readonly Shader[]): string[] {
  const names = shaders.map(({ entryPoint }) => entryPoint.name.slice(0, 60).replace(/[^\p{L}\p{N}_]/gu, "_"));
  const keys = names.map((name, i) => `${name.normalize().toLowerCase()} ${shaders[i].stage}`);
  return names.map((name, i) => `${name}${keys.indexOf(keys[i]) < i ? `-${i}` : ""}.${shaders[i].stage.slice(0, 4)}`);
}

/** Compiles an input to GLSL. */
export function entryPointOutputs(plan: Plan, input: ShaderInput, options: CompileOptions): Output[] {
  const shaders = readShaders(input, { ...options, simplify: startsWithPipeline(options) });
  if (!shaders.length) throw new NirError("input", "the module has no entry point, so there is nothing to compile");
  const lacked = shaders.find(({ stage }) => stage !== "vertex" && stage !== "fragment");
  if (lacked && shaders.length > 1) {
    const feature = `the ${lacked.stage} shader ${JSON.stringify(lacked.entryPoint.name)}`;
    const reason = `${feature} cannot be written as GLSL ES 3.00: choose another entry point with --entry`;
    throw new NirError("unsupported", reason, { origin: lacked.entryPoint.origin });
  }
  runPasses(shaders, options);
  const results = shaders.map((shader) => writeShaders(shader, options));
  if (shaders.length === 1) return plannedOutputs(plan, results[0]);
  return tagsOf(shaders).flatMap((tag, i) => {
    const output = tagged(plan.output, tag);
    const reflection = plan.reflection && tagged(plan.reflection, tag);
    return plannedOutputs(
      { ...plan, path: `${plan.path} (${tag})`, output, reflection, labelled: output === plan.output },
      results[i],
    );
  });
}
