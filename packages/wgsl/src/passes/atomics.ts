import {
  Access,
  arrayType,
  type DerefInstr,
  derefPath,
  derefVariable,
  forEachInstr,
  refreshDerefs,
  type Shader,
  structType,
  type Type,
  type Variable,
} from "@nir/core";
import { lowerVarCopies } from "@nir/lower";
import { unsupported } from "../unsupported.js";
import { checkAccesses } from "./check.js";
import { lowerToWords } from "./words.js";

/** Whether a deref points to what `inferAtomicTypes` has marked. */
export function isAtomic(deref: DerefInstr): boolean {
  const last = derefPath(deref).findLast((step) => step.op !== "deref_array");
  const parent = last?.op === "deref_struct" ? (last.srcs[0].def as DerefInstr).type : undefined;
  if (last?.op === "deref_struct" && parent?.kind === "struct")
    return ((parent.members[last.member].qualifiers?.access ?? 0) & Access.atomic) !== 0;
  return last?.op === "deref_var" && (last.variable.access & Access.atomic) !== 0;
}

/** `type`, with the last of a chain of members marked. */
function marked(type: Type, [first, ...rest]: readonly number[]): Type {
  if (type.kind === "array") return arrayType(marked(type.element, [first, ...rest]), type.length, type.stride);
  if (type.kind !== "struct") return type;
  const old = type.members[first];
  const member = rest.length
    ? { ...old, type: marked(old.type, rest) }
    : { ...old, qualifiers: { ...old.qualifiers, access: (old.qualifiers?.access ?? 0) | Access.atomic } };
  return structType(type.name, type.members.with(first, member), type.block);
}

function atomicTargets(shader: Shader): DerefInstr[] {
  const targets: DerefInstr[] = [];
  forEachInstr(shader, (instr) => {
    if (instr.kind !== "intrinsic" || instr.info.memory !== "deref") return;
    if (instr.indices.atomicOp || (instr.indices.access ?? 0) & Access.atomic)
      targets.push(instr.srcs[0].def as DerefInstr);
  });
  return targets;
}

function isComponent(deref: DerefInstr): boolean {
  return deref.op === "deref_array" && (deref.srcs[0].def as DerefInstr).type.kind === "vector";
}

/**
 * Sets `Access.atomic` on each struct member or variable whose scalars an atomic operation reaches, since in WGSL that is
 * part of the type. A buffer with an atomic on a component of a vector becomes an array of words.
 */
export function inferAtomicTypes(shader: Shader): boolean {
  checkAccesses(shader);
  for (const variable of new Set(atomicTargets(shader).filter(isComponent).map(derefVariable))) {
    if (variable?.mode !== "ssbo") throw unsupported("an atomic on a component of a workgroup vector");
    lowerToWords(shader, variable);
  }
  const changed = new Set<Variable | undefined>();
  for (const deref of atomicTargets(shader)) {
    const variable = derefVariable(deref);
    if (!variable || isAtomic(deref)) continue;
    const members = derefPath(deref).flatMap((step) => (step.op === "deref_struct" ? [step.member] : []));
    if (members.length) variable.type = marked(variable.type, members);
    else variable.access |= Access.atomic;
    changed.add(variable);
  }
  if (!changed.size) return false;
  for (const fn of shader.functions) refreshDerefs(fn);
  lowerVarCopies(shader, { only: (deref) => changed.has(derefVariable(deref)) });
  return true;
}
