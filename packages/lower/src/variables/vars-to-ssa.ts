import {
  checkOptionRules,
  derefVariable,
  forEachInstr,
  genericIndex,
  hasUses,
  instrsOfKind,
  refreshDerefs,
  removeInstr,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  type Variable,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { rename } from "./rename.js";
import { type Slot, SlotScan } from "./slots.js";

export interface VarsToSsaOptions {
  /**
   * Also hold an output in SSA, and store it once at the end, if it is written twice or read back. This is done in
   * vertex, tessellation evaluation and fragment shaders, to the outputs that only the entry point names. Default `false`.
   */
  readonly outputs?: boolean;
}

/** Some built-ins have a meaning when a path leaves them unwritten, so only the position is among these. */
function isPlainOutput(slot: Slot): boolean {
  let { location } = slot.variable;
  const block = slot.parent?.type;
  if (block?.kind === "struct") location = block.members[slot.index].qualifiers?.location ?? location;
  return location === "VARYING_SLOT_POS" || genericIndex(location) !== undefined;
}

/** Decides which slots become SSA, and returns the outputs among them. */
function choose(scan: SlotScan): Slot[] {
  const outputs: Slot[] = [];
  for (const access of scan.accesses) {
    const slot = scan.slots.get(access.srcs[0].def)!;
    if (slot.promoted || slot.root.pinned) continue;
    if (slot.variable.mode !== "shader_out") slot.promoted = true;
    else if (slot.accesses > scan.exits.length + 1 && isPlainOutput(slot)) {
      slot.promoted = true;
      outputs.push(slot);
    }
  }
  return outputs;
}

/** Turns those of a function's variables that `isCandidate` accepts into SSA values, where their uses allow. */
export function promoteVariables(fn: ShaderFunction, isCandidate: (variable: Variable) => boolean): boolean {
  let scan = new SlotScan(fn, isCandidate);
  let changed = false;
  while (scan.expandCopies()) {
    scan = new SlotScan(fn, isCandidate);
    changed = true;
  }
  const outputs = choose(scan);
  if (scan.accesses.some((access) => scan.slots.get(access.srcs[0].def)!.promoted)) {
    rename(fn, scan, outputs);
    changed = true;
  }
  const isFree = (variable: Variable): boolean => isCandidate(variable) && !scan.roots.get(variable)?.pinned;
  for (let i = scan.derefs.length - 1; i >= 0; i--) {
    const deref = scan.derefs[i];
    const slot = scan.slots.get(deref)!;
    if (hasUses(deref) || slot.root.pinned || (deref.mode === "shader_out" && !changed)) continue;
    removeInstr(deref);
    changed = true;
  }
  const { length } = fn.locals;
  fn.locals = fn.locals.filter((variable) => !isFree(variable));
  return changed || fn.locals.length < length;
}

/** Whether a function accesses some output twice. Most do not, and then holding outputs as values gains nothing. */
function revisitsOutput(fn: ShaderFunction): boolean {
  const seen = new Set<Variable | undefined>();
  return instrsOfKind(fn, "intrinsic").some(({ srcs }) => {
    const deref = srcs.length ? srcs[0].def : undefined;
    return deref?.kind === "deref" && deref.mode === "shader_out" && seen.size === seen.add(derefVariable(deref)).size;
  });
}

/** The variables that functions other than the entry point name, and whether any of those functions halts. */
function surveyCallees({ functions, entryPoint }: Shader): [named: Set<Variable>, halts: boolean] {
  const named = new Set<Variable>();
  let halts = false;
  for (const fn of functions) {
    if (fn === entryPoint) continue;
    forEachInstr(fn, (instr) => {
      if (instr.op === "deref_var") named.add(instr.variable);
      halts ||= instr.op === "halt";
    });
  }
  return [named, halts];
}

/**
 * Turns local variables into SSA values and phis. Structs and arrays are taken apart, and so are small copies of them.
 * A variable stays in memory if it is indexed at run time, or if its address goes to anything but a load, a store or a copy.
 */
export function lowerVarsToSsa(shader: Shader, options: VarsToSsaOptions = {}): boolean {
  checkShader(shader);
  checkOptionRules(options, { outputs: "boolean" });
  const { outputs = false } = options;
  const { stage } = shader;
  const [shared, halts] = outputs ? surveyCallees(shader) : [];
  // A callee that halts would leave before the outputs are stored.
  const storesOnce = outputs && (stage === "vertex" || stage === "tess_eval" || stage === "fragment") && !halts;
  return rewriteFunctions(shader, (fn) => {
    const ownsOutputs = storesOnce && fn === shader.entryPoint;
    if (!fn.locals.length && !(ownsOutputs && revisitsOutput(fn))) return false;
    return promoteVariables(
      fn,
      (it) =>
        it.mode === "function_temp" || (ownsOutputs && it.mode === "shader_out" && !it.initializer && !shared?.has(it)),
    );
  });
}

/** Makes a private variable a local of the entry point when no other function uses it. */
export function lowerGlobalVarsToLocal(shader: Shader): boolean {
  checkShader(shader);
  const movable = new Set(shader.variables.filter((variable) => variable.mode === "shader_temp"));
  const { entryPoint } = shader;
  if (movable.size) for (const variable of surveyCallees(shader)[0]) movable.delete(variable);
  // A pointer parameter says which mode it points to, so a variable that is passed keeps its own.
  if (movable.size && shader.functions.length > 1) {
    forEachInstr(entryPoint, (instr) => {
      for (const { def } of instr.kind === "call" ? instr.srcs : [])
        if (def.kind === "deref") movable.delete(derefVariable(def)!);
    });
  }
  if (!movable.size) return false;
  shader.variables = shader.variables.filter((variable) => !movable.has(variable));
  for (const variable of movable) {
    variable.mode = "function_temp";
    entryPoint.locals.push(variable);
  }
  refreshDerefs(entryPoint);
  return true;
}
