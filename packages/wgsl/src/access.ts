// Chooses the access mode of each storage buffer and image. WebGPU wants it to be the same in the shader and in the
// layout, so it follows the declaration: shaders that declare a resource alike can then share a layout.

import { Access, aboutVariable, type ImageType, instrs, type Shader, type Variable } from "@nir/core";
import { usedVariables } from "@nir/emit";
import { descriptorKey } from "./bindings.js";
import { findUses, type Uses } from "./emit/resources.js";
import { computeUniformity } from "./emit/uniformity.js";
import { isDeclaredReadOnly } from "./entry.js";
import { storageFormat } from "./formats.js";
import { fitBarriers } from "./passes/barriers.js";
import { unsupported } from "./unsupported.js";

const { readonly, writeonly } = Access;

function setMode(variable: Variable, mode: number): void {
  variable.access = (variable.access & ~(readonly | writeonly)) | mode;
}

/** The widest mode that the declaration asks for and that needs no feature beyond those that the uses need. */
function wantedMode(variable: Variable, uses: Uses, isVertex: boolean): number {
  const isWritten = uses.written.has(variable);
  if (isVertex && isWritten) throw unsupported("a write to storage from a vertex shader");
  if (!isWritten && (isVertex || isDeclaredReadOnly(variable))) return readonly;
  if (variable.mode === "ssbo") return 0;
  const isRead = uses.read.has(variable);
  if (!isRead && variable.access & writeonly) return writeonly;
  // Every device can both read and write only the formats with one 32-bit channel.
  if (storageFormat((variable.type as ImageType).format)?.[2] === 0) return 0;
  return !isWritten ? readonly : isRead ? 0 : writeonly;
}

/** Gives the storage that the shader uses and never writes. */
function settleShader(shader: Shader): Variable[] {
  const uses = findUses(shader);
  const used = usedVariables(shader);
  const storage = shader.variables.filter((it) => used.has(it) && (it.mode === "ssbo" || it.mode === "image"));
  for (const variable of storage)
    setMode(
      variable,
      aboutVariable(shader, variable, () => wantedMode(variable, uses, shader.stage === "vertex")),
    );
  const unwritten = storage.filter((it) => !uses.written.has(it));
  // To WGSL a value from writable memory may differ between invocations, so no barrier may depend on one.
  const optional = unwritten.filter((it) => !(it.access & (readonly | writeonly)));
  const barriers = optional.length ? instrs(shader).filter((instr) => instr.op === "barrier") : [];
  const varying = (): number => {
    const uniformity = computeUniformity(shader);
    return barriers.filter((barrier) => uniformity.varies(barrier.block)).length;
  };
  if (barriers.length && varying()) {
    for (const variable of optional) setMode(variable, readonly);
    const fewest = varying();
    for (const variable of optional) {
      setMode(variable, 0);
      if (varying() > fewest) setMode(variable, readonly);
    }
  }
  return unwritten;
}

/**
 * Leaves `Access.readonly`, `Access.writeonly` or neither on each storage variable of shaders that share a layout.
 * What one of them can only read is read-only in each that does not write it. One that was read from WGSL keeps its modes.
 */
export function settleAccess(shaders: readonly Shader[]): void {
  const others = shaders.filter(({ info }) => !info.fromWgsl);
  const unwritten = others.flatMap(settleShader);
  const readOnly = new Set(unwritten.filter((it) => it.access & readonly).map(descriptorKey));
  for (const variable of unwritten) if (readOnly.has(descriptorKey(variable))) setMode(variable, readonly);
  // What is left for barriers to need is known only now.
  others.forEach(fitBarriers);
}
