import {
  Builder,
  beforeJump,
  floatToBits,
  genericIndex,
  identitySwizzle,
  type NumericType,
  refreshDerefs,
  type Shader,
  type Variable,
  vectorType,
} from "@nir/core";
import type { Target } from "../target.js";
import { checkAccesses } from "./check.js";
import { addTemporary, derefsOf, redirect } from "./derefs.js";

/**
 * Gives a scalar or vector output another width or signedness. The shader writes a local of the old type, which is copied
 * out at the end. Components that it lacks are those of (0, 0, 0, 1).
 */
export function reshapeOutput(shader: Shader, output: Variable, type: NumericType): void {
  const { entryPoint } = shader;
  const derefs = derefsOf(shader, output);
  const local = (derefs.length > 0 || output.initializer) && addTemporary(shader, output, derefs);
  output.type = type;
  output.initializer = undefined;
  if (!local) return;
  for (const deref of derefs) if (deref.op === "deref_var") redirect(deref, local);
  for (const fn of shader.functions) refreshDerefs(fn);
  const one = type.base === "float" ? floatToBits(1, type.bitSize) : 1;
  for (const block of entryPoint.endBlock.preds) {
    const b = new Builder(beforeJump(block));
    const def = b.loadVar(local);
    const parts = identitySwizzle(type.components).map((component) =>
      component < def.numComponents ? { def, component } : b.constant([component < 3 ? 0 : one], type.bitSize),
    );
    b.storeVar(output, b.vec(parts));
  }
}

/**
 * Gives each colour output four components, since WebGPU wants at least as many as its target has. Those that are added
 * are 0, and 1 for alpha. Lower the varyings first.
 */
export function widenColorOutputs(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "widen-color-outputs", target);
  let changed = false;
  for (const output of shader.stage === "fragment" ? shader.variables.slice() : []) {
    const { mode, location, type } = output;
    if (mode !== "shader_out" || genericIndex(location) === undefined) continue;
    if ((type.kind !== "scalar" && type.kind !== "vector") || type.components > 3) continue;
    reshapeOutput(shader, output, vectorType(type.base, type.bitSize, 4));
    changed = true;
  }
  return changed;
}
