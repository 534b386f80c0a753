import { type Constant, forEachInstr, type OpaqueOperand, type Qualifiers, type Shader, type Type } from "@nir/core";

/** Removes the specialisation constants that no instruction, type, initialiser or workgroup size depends on. */
export function removeUnusedSpecConstants(shader: Shader): boolean {
  if (!shader.specConstants.length) return false;
  const reached = new Set<Type | Constant>();
  const reach = (thing: Type | Constant | OpaqueOperand | undefined): void => {
    if (typeof thing === "object") reached.add(thing);
  };
  const reachAnnotations = ({ annotations = [] }: Partial<Qualifiers> = {}): void => {
    for (const { operands } of annotations) operands.forEach(reach);
  };

  shader.info.workgroupSize?.forEach(reach);
  for (const variable of [...shader.variables, ...shader.functions.flatMap((fn) => fn.locals)]) {
    [variable.type, variable.initializer, variable.form].forEach(reach);
    reachAnnotations(variable);
  }
  for (const fn of shader.functions) for (const { type } of fn.params) reach(type);
  forEachInstr(shader, (instr) => {
    if (instr.op === "deref_cast") reach(instr.type);
    else if (instr.kind === "intrinsic") [instr.indices.form, instr.indices.specConstant].forEach(reach);
  });
  // A set's iterator also visits what is added on the way.
  for (const thing of reached) {
    if (thing.kind === "array") [thing.element, thing.length].forEach(reach);
    else if (thing.kind === "pointer") reach(thing.pointee);
    else if (thing.kind === "opaque") thing.operands.forEach(reach);
    else if (thing.kind === "composite") thing.elements.forEach(reach);
    else if (thing.kind === "spec") [thing.initializer, thing.form].forEach(reach);
    else if (thing.kind === "expression") for (const { source } of thing.operands) reach(source);
    else if (thing.kind === "struct") {
      reachAnnotations(thing);
      for (const { type, qualifiers } of thing.members) {
        reach(type);
        reachAnnotations(qualifiers);
      }
    }
  }
  const count = shader.specConstants.length;
  shader.specConstants = shader.specConstants.filter((constant) => reached.has(constant));
  return shader.specConstants.length < count;
}
