import { forEachInstr, NirError, requireCore, type Shader } from "@nir/core";
import { unsupported } from "../unsupported.js";

export function checkShader(shader: Shader): void {
  requireCore(shader, "@nir/wgsl", "0.1.0");
}

/** The intrinsics whose use of a pointer the passes know. */
const ACCESS = /^((load|store|copy)_deref|deref_(atomic|atomic_swap|buffer_array_length)|(image|interp)_deref_.*)$/;

/** For a pass that changes variables, and so has to find and understand every use of a pointer to one. */
export function checkAccesses(shader: Shader): void {
  checkShader(shader);
  if (shader.functions.length > 1) throw new NirError("usage", "this pass cannot follow calls; inline functions first");
  forEachInstr(shader, (instr) => {
    if (!instr.srcs.some((src) => src.def.kind === "deref")) return;
    const { op } = instr;
    if (op === "phi" || op === "deref_cast") throw unsupported("a pointer that is used as a value");
    if (instr.kind === "intrinsic" && (instr.info.opaque || !ACCESS.test(op))) throw unsupported(`the intrinsic ${op}`);
  });
}
