import {
  Builder,
  before,
  canEliminate,
  type Def,
  type DerefInstr,
  derefVariable,
  forEachInstr,
  hasUses,
  type IntrinsicInstr,
  instrs,
  removeInstr,
  replaceInstr,
  rewriteIntrinsics,
  type Shader,
  type Type,
  type Variable,
} from "@nir/core";
import { lowerVarCopies } from "@nir/lower";
import { unsupported } from "../unsupported.js";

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

/** Gives a variable another type. `rewrite` gets each access that is not a copy, with its deref of the old type. */
export function retype(
  shader: Shader,
  variable: Variable,
  type: Type,
  rewrite: (b: Builder, access: IntrinsicInstr, deref: DerefInstr) => Def | true,
): void {
  const isInside = (def: Def | undefined): def is DerefInstr =>
    def?.kind === "deref" && derefVariable(def) === variable;
  lowerVarCopies(shader, { only: isInside });
  variable.type = type;
  rewriteIntrinsics(shader, (b, access) => {
    const [first, second] = access.srcs.map((src) => src.def);
    if (access.op === "copy_deref" && [first, second].some(isInside))
      throw unsupported("a copy of an array whose length can be specialised");
    return isInside(first) && rewrite(b, access, first);
  });
  removeIdleValues(shader);
}
