import {
  Builder,
  before,
  canEliminate,
  type DerefInstr,
  derefVariable,
  forEachInstr,
  hasUses,
  type Instr,
  instrs,
  removeInstr,
  replaceInstr,
  type Shader,
  uncheckedVariable,
  type Variable,
} from "@nir/core";

/** The variables that some deref points into. */
export function usedVariables(shader: Shader): Set<Variable> {
  const used = new Set<Variable>();
  forEachInstr(shader, (instr) => instr.op === "deref_var" && used.add(instr.variable));
  return used;
}

/** The derefs of a variable, each after its parent. */
export function derefsOf(shader: Shader, variable: Variable): DerefInstr[] {
  return instrs(shader).filter(
    (instr): instr is DerefInstr => instr.kind === "deref" && derefVariable(instr) === variable,
  );
}

/** Makes a deref point to the whole of a variable. */
export function redirect(deref: DerefInstr, variable: Variable): void {
  replaceInstr(deref, new Builder(before(deref)).derefVar(variable));
}

/** Removes the values that nothing uses, so that what is left of a variable's derefs says whether it is used. */
export function removeIdleValues(shader: Shader): void {
  for (const instr of instrs(shader).reverse()) if (!hasUses(instr) && canEliminate(instr)) removeInstr(instr);
}

/** Adds a variable for some instructions to use: a local of the entry point if they are all there, and else a private one. */
export function addTemporary(
  shader: Shader,
  { type, name, initializer }: Pick<Variable, "type" | "name" | "initializer">,
  users: readonly Instr[],
): Variable {
  const isLocal = users.every(({ block }) => block.fn === shader.entryPoint);
  const variable = uncheckedVariable(isLocal ? "function_temp" : "shader_temp", type, name, { initializer });
  (isLocal ? shader.entryPoint.locals : shader.variables).push(variable);
  return variable;
}
