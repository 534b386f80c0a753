import {
  type Builder,
  checkOptionRules,
  type DerefInstr,
  type IntrinsicInstr,
  isNumericType,
  limits,
  NirError,
  removeWithSources,
  requireCore,
  rewriteIntrinsics,
  type Shader,
  type Type,
} from "@nir/core";
import { childCount, derefChild } from "./initializers.js";

export interface VarCopiesOptions {
  /** A copy is lowered if this accepts one of its derefs. By default, all are. */
  readonly only?: (deref: DerefInstr) => boolean;
}

/** The loads that it takes to read a whole type; infinite if that is unknown, or if loads cannot read it. */
export function leafCount(type: Type, cap: number): number {
  if (type.kind === "image" || type.kind === "sampler") return Infinity;
  if (type.kind === "array")
    return typeof type.length === "number" && type.length ? type.length * leafCount(type.element, cap) : Infinity;
  if (type.kind !== "struct") return 1;
  let count = 0;
  for (let i = 0; i < type.members.length && count <= cap; i++) count += leafCount(type.members[i].type, cap - count);
  return Math.max(count, 1);
}

/** Replaces a copy with a load and a store for each scalar, vector and matrix, at the builder's cursor. */
export function expandCopy(b: Builder, copy: IntrinsicInstr<"copy_deref">): void {
  const { srcAccess, dstAccess, alignMul } = copy.indices;
  const expand = (to: DerefInstr, from: DerefInstr): void => {
    const { type } = to;
    if (type.kind === "array" || type.kind === "struct") {
      for (let i = 0, count = childCount(type); i < count; i++) expand(derefChild(b, to, i), derefChild(b, from, i));
      return;
    }
    // A part is aligned at least as its own components are.
    const part = Math.min(alignMul, isNumericType(type) ? Math.max(type.bitSize >> 3, 1) : 8);
    const value = b.loadDeref(from, { access: srcAccess, alignMul: from.mode === "global" ? part : 0 });
    b.storeDeref(to, value, { access: dstAccess, alignMul: to.mode === "global" ? part : 0 });
  };
  expand(copy.srcs[0].def as DerefInstr, copy.srcs[1].def as DerefInstr);
  removeWithSources(copy);
}

/** Expands the copies that `wanted` accepts. Those of arrays whose length is still open stay. */
export function expandCopies(shader: Shader, wanted: (deref: DerefInstr) => boolean): boolean {
  let room: number = limits.instructions;
  return rewriteIntrinsics(shader, (b, copy) => {
    if (copy.op !== "copy_deref" || !copy.srcs.some((src) => wanted(src.def as DerefInstr))) return false;
    const { type } = copy.srcs[0].def as DerefInstr;
    const leaves = leafCount(type, room);
    if (leaves === Infinity) return false;
    room -= 6 * leaves;
    if (room < 0)
      throw new NirError("unsupported", `expanding copies would pass the limit of ${limits.instructions} instructions`);
    expandCopy(b, copy);
    return true;
  });
}

/** Turns each `copy_deref` into loads and stores, unless its length is a specialisation constant. */
export function lowerVarCopies(shader: Shader, options: VarCopiesOptions = {}): boolean {
  requireCore(shader, "@nir/lower", "0.1.0");
  checkOptionRules(options, { only: "function" });
  return expandCopies(shader, options.only ?? (() => true));
}
