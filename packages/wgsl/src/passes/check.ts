import { NirError, requireCore, type Shader } from "@nir/core";

export function checkShader(shader: Shader): void {
  requireCore(shader, "@nir/wgsl", "0.1.0");
}

/** For a pass that changes variables, and so would have to change the parameters that point to them. */
export function checkInlined(shader: Shader): void {
  checkShader(shader);
  if (shader.functions.length > 1) throw new NirError("usage", "this pass cannot follow calls; inline functions first");
}
