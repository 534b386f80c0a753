import {
  forEachInstr,
  type IntrinsicInstr,
  plainCalls,
  requireCore,
  requireState,
  type Shader,
  type ShaderState,
} from "@nir/core";
import { type Target, unsupportedIn } from "../target.js";

export function checkShader(shader: Shader): void {
  requireCore(shader, "@nir/emit", "next");
}

/** Whether the passes know how an intrinsic uses a pointer. */
function isAccess({ op, info }: IntrinsicInstr): boolean {
  const { memory, indices } = info;
  const isKnown = memory === "deref" || memory === "shader_in" || indices.includes("imageDim");
  return !!info.srcs[0]?.deref && (isKnown || op === "deref_buffer_array_length");
}

/** What a pass that calls `checkAccesses` requires. */
export const ACCESS_NEEDS: readonly ShaderState[] = ["plain-calls"];

/** For a pass that changes variables, and so has to find and understand every use of a pointer to one. */
export function checkAccesses(shader: Shader, name: string, target: Target): void {
  checkShader(shader);
  requireState(name, plainCalls, shader);
  forEachInstr(shader, (instr) => {
    if (!instr.srcs.some((src) => src.def.kind === "deref")) return;
    const { op } = instr;
    if (op === "phi" || op === "deref_cast") throw unsupportedIn(target, "a pointer that is used as a value");
    if (instr.kind === "intrinsic" && !isAccess(instr)) throw unsupportedIn(target, `the intrinsic ${op}`);
  });
}
