import { Access, type DerefInstr, derefPath, type IntrinsicInstr } from "@nir/core";

/** The struct members on the way to what a deref points to. */
export function membersOf(deref: DerefInstr): number[] {
  return derefPath(deref).flatMap((step) => (step.op === "deref_struct" ? [step.member] : []));
}

export function isComponent(deref: DerefInstr): boolean {
  return deref.op === "deref_array" && (deref.srcs[0].def as DerefInstr).type.kind === "vector";
}

export function isAtomicAccess({ indices }: IntrinsicInstr): boolean {
  return indices.atomicOp !== undefined || ((indices.access ?? 0) & Access.atomic) !== 0;
}
