// What an access must honour may be said on the access, on its variable, or on a struct member.
import type { Type } from "../types/types.js";
import type { Def, DerefInstr, IntrinsicInstr } from "./instr.js";
import { Access, type Variable } from "./variable.js";

/** Structs can share members, so walking one anew each time could take exponential time. */
const withinStructs = /* @__PURE__ */ new WeakMap<Type, number>();

function accessWithin(type: Type): number {
  if (type.kind === "array") return accessWithin(type.element);
  if (type.kind !== "struct") return 0;
  let access = withinStructs.get(type);
  if (access === undefined) {
    access = type.members.reduce((bits, it) => bits | (it.qualifiers?.access ?? 0) | accessWithin(it.type), 0);
    withinStructs.set(type, access);
  }
  return access;
}

/**
 * The bits `volatile` and `coherent` that any of a deref's memory is declared with: those of its variable, of the members
 * on the way, and of the members within what it points to.
 */
export function declaredAccess(deref: DerefInstr): number {
  let access = accessWithin(deref.type);
  let step = deref as Def;
  while (step.kind === "deref" && step.op !== "deref_var") {
    const parent = step.srcs[0].def as DerefInstr;
    if (step.op === "deref_struct" && parent.type.kind === "struct")
      access |= parent.type.members[step.data as number].qualifiers?.access ?? 0;
    step = parent;
  }
  if (step.op === "deref_var") access |= (step.data as Variable).access;
  return access & (Access.volatile | Access.coherent);
}

/** The bits of `Access` that hold for an intrinsic: its own and the declared ones. A copy has those of both its sides. */
export function effectiveAccess({ indices, info, srcs }: IntrinsicInstr): number {
  let access = (indices.access ?? 0) | (indices.srcAccess ?? 0) | (indices.dstAccess ?? 0);
  for (let i = 0; i < srcs.length; i++) {
    const { def } = srcs[i];
    if (def.kind === "deref" && info.srcs[i]?.deref) access |= declaredAccess(def);
  }
  return access;
}
