// What makes a fragment shader run once for each sample. In Vulkan an input counts as used once it is declared, so none
// of these is dead when nothing reads its value.
import { withoutArrays } from "../types/query.js";
import type { Type } from "../types/types.js";
import type { Instr } from "./instr.js";
import type { Shader } from "./shader.js";
import type { Variable } from "./variable.js";
import { instrs } from "./walk.js";

function hasSampleMember(type: Type): boolean {
  const inner = withoutArrays(type);
  return inner.kind === "struct" && inner.members.some((it) => it.qualifiers?.sample || hasSampleMember(it.type));
}

function readsSample({ op }: Instr): boolean {
  return op === "load_sample_id" || op === "load_sample_pos" || op === "load_barycentric_sample";
}

/** Keeps a shader running for each sample when an instruction that made it do so is removed. */
export function keepSampleShading(removed: Instr): void {
  if (readsSample(removed)) removed.block.fn.shader.info.fs.usesSampleShading = true;
}

/**
 * Whether a variable or an instruction of a fragment shader makes it run once for each sample: an input that is `sample`
 * or has such a member, the sample's id or position, or the intrinsic that one of those is lowered to.
 */
export function forcesSampleShading(item: Variable | Instr): boolean {
  if ("kind" in item) return readsSample(item);
  if (item.mode === "shader_in") return item.sample || hasSampleMember(item.type);
  return item.location === "SYSTEM_VALUE_SAMPLE_ID" || item.location === "SYSTEM_VALUE_SAMPLE_POS";
}

/**
 * Whether a shader runs once for each sample: something in it forces that, or it has `info.fs.usesSampleShading`,
 * which stands for a cause that has been removed. A writer must declare a sample id where its output has no other cause.
 */
export function runsPerSample(shader: Shader): boolean {
  return (
    shader.stage === "fragment" &&
    (shader.info.fs.usesSampleShading || shader.variables.some(forcesSampleShading) || instrs(shader).some(readsSample))
  );
}
