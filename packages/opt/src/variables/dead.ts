import {
  derefVariable,
  forEachInstr,
  isWorkgroupBlock,
  removeInstr,
  removeWithSources,
  type Shader,
  type Variable,
} from "@nir/core";
import { steersPipeline } from "../link/fixed-function.js";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { removeUnusedSpecConstants } from "./spec-constants.js";
import { findUsage } from "./usage.js";

function isInternal(variable: Variable): boolean {
  const { mode } = variable;
  // Workgroup blocks may overlay each other, so what one stores another may read.
  return (
    mode === "function_temp" ||
    mode === "shader_temp" ||
    mode === "constant" ||
    (mode === "shared" && !isWorkgroupBlock(variable))
  );
}

function dropVariables(shader: Shader, isDead: (variable: Variable) => boolean): boolean {
  let changed = false;
  const keep = (variables: Variable[]): Variable[] => {
    const kept = variables.filter((variable) => !isDead(variable));
    changed ||= kept.length < variables.length;
    return kept;
  };
  shader.variables = keep(shader.variables);
  for (const fn of shader.functions) fn.locals = keep(fn.locals);
  return changed;
}

/** Removes the variables that `isUnread` accepts and that the shader itself never reads, with the stores to them. */
export function removeUnread(shader: Shader, isUnread: (variable: Variable) => boolean): boolean {
  const all = findUsage(shader, isUnread);
  for (const [variable, { reads, writes, derefs, escapes }] of all) {
    if (escapes || reads.some(({ instr }) => !instr.removed)) continue;
    for (const { instr } of writes) if (!instr.removed) removeWithSources(instr);
    for (const deref of derefs.toReversed()) removeInstr(deref);
    all.delete(variable);
  }
  return dropVariables(shader, (variable) => isUnread(variable) && !all.has(variable));
}

/** Removes the local, private and workgroup variables that nothing reads, with the stores to them. The interface stays. */
export function removeDeadVariables(shader: Shader): boolean {
  checkShader(shader);
  return untilStable(
    () =>
      (shader.variables.some(isInternal) || shader.functions.some((fn) => fn.locals.length)) &&
      removeUnread(shader, isInternal),
  );
}

/**
 * Removes the inputs, outputs, resources and specialisation constants that the shader never touches. That changes its interface.
 * Built-in and transform feedback outputs stay, and so do the sample mask, what makes the shader run for each sample, and
 * variables that lowered accesses may mean.
 */
export function removeUnused(shader: Shader): boolean {
  checkShader(shader);
  const used = new Set<Variable | undefined>();
  const lowered = new Set<string | undefined>();
  forEachInstr(shader, (instr) => {
    if (instr.kind === "deref") used.add(derefVariable(instr));
    else if (instr.kind === "intrinsic")
      lowered.add(
        instr.op === "vulkan_resource_index" ? `${instr.indices.descSet}.${instr.indices.binding}` : instr.info.memory,
      );
  });
  const hasDropped = dropVariables(shader, (variable) => {
    const { mode, alwaysActive, initializer, descriptorSet = 0, binding } = variable;
    if (used.has(variable) || alwaysActive || steersPipeline(variable)) return false;
    if (mode === "shader_out" && initializer) return false;
    if (mode === "shader_in" || mode === "shader_out") return !shader.info.ioLowered;
    // Removing a variable that is reached by its index would leave that index without a meaning.
    if (mode === "image" ? shader.info.imageSlots : mode === "uniform" && shader.info.textureSlots) return false;
    return !lowered.has(
      mode === "push_const" || mode === "shared" || mode === "task_payload" ? mode : `${descriptorSet}.${binding}`,
    );
  });
  return removeUnusedSpecConstants(shader) || hasDropped;
}
