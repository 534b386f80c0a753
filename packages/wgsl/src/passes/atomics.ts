import {
  Access,
  arrayType,
  type DerefInstr,
  derefPath,
  derefVariable,
  forEachInstr,
  refreshDerefs,
  type Shader,
  type Type,
  uncheckedStruct,
  type Variable,
} from "@nir/core";
import { checkAccesses } from "@nir/emit";
import { lowerVarCopies } from "@nir/lower";
import { WGSL } from "../unsupported.js";
import { isAtomicAccess, isComponent, membersOf } from "./accesses.js";
import { splitSharedVectors } from "./components.js";
import { fitBufferLayouts } from "./layouts.js";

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
  return uncheckedStruct(type.name, type.members.with(first, member), type.block);
}

function atomicTargets(shader: Shader): DerefInstr[] {
  const targets: DerefInstr[] = [];
  forEachInstr(shader, (instr) => {
    if (instr.kind === "intrinsic" && instr.info.memory === "deref" && isAtomicAccess(instr))
      targets.push(instr.srcs[0].def as DerefInstr);
  });
  return targets;
}

/**
 * Sets `Access.atomic` on each struct member or variable whose scalars an atomic operation reaches, since in WGSL that is
 * part of the type. A vector with an atomic on a component becomes an array of scalars.
 */
export function inferAtomicTypes(shader: Shader): boolean {
  checkAccesses(shader, "infer-atomic-types", WGSL);
  const hasSplit = atomicTargets(shader).some(isComponent);
  if (hasSplit) {
    fitBufferLayouts(shader);
    splitSharedVectors(shader);
  }
  const changed = new Set<Variable | undefined>();
  for (const deref of atomicTargets(shader)) {
    const variable = derefVariable(deref);
    if (!variable || isAtomic(deref)) continue;
    const members = membersOf(deref);
    if (members.length) variable.type = marked(variable.type, members);
    else variable.access |= Access.atomic;
    changed.add(variable);
  }
  if (!changed.size) return hasSplit;
  for (const fn of shader.functions) refreshDerefs(fn);
  lowerVarCopies(shader, { only: (deref) => changed.has(derefVariable(deref)) });
  return true;
}
