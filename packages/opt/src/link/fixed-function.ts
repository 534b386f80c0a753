// The inputs and outputs that a pipeline acts on by itself, whether or not a shader reads or writes them.
import { forcesSampleShading, genericIndex, type Variable, withoutArrays } from "@nir/core";

/** Whether transform feedback records an output, or something else outside the next stage needs it. */
export function isCaptured({ alwaysActive, xfbOffset, type: whole }: Variable): boolean {
  const type = withoutArrays(whole);
  return (
    alwaysActive ||
    xfbOffset !== undefined ||
    (type.kind === "struct" && type.members.some((it) => it.qualifiers?.xfbOffset !== undefined))
  );
}

function isBuiltInSlot(location: string | undefined): boolean {
  return location !== undefined && genericIndex(location) === undefined;
}

/**
 * Whether declaring a variable changes how a pipeline runs. A built-in output replaces what the pipeline would do without
 * it, and a device may give up coarse shading rates for a shader that has the coverage mask.
 */
export function steersPipeline(variable: Variable): boolean {
  const { mode, location } = variable;
  if (mode !== "shader_out") return forcesSampleShading(variable) || location === "SYSTEM_VALUE_SAMPLE_MASK_IN";
  const type = withoutArrays(variable.type);
  const members = type.kind === "struct" ? type.members : [];
  return (
    isCaptured(variable) || isBuiltInSlot(location) || members.some((it) => isBuiltInSlot(it.qualifiers?.location))
  );
}
