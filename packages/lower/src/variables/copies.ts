import {
  Access,
  type Builder,
  checkOptionRules,
  type DerefInstr,
  declaredAccess,
  type Indices,
  type IntrinsicInstr,
  isNumericType,
  limits,
  NirError,
  removeWithSources,
  rewriteIntrinsics,
  type Shader,
  type Type,
} from "@nir/core";
import { checkShader } from "../require-core.js";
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

/** The sides of a copy that its scope is for. */
const SCOPED = Access.makeAvailable | Access.makeVisible | Access.atomic;

/** Replaces a copy with a load and a store for each scalar, vector and matrix, at the builder's cursor. */
export function expandCopy(b: Builder, copy: IntrinsicInstr<"copy_deref">): void {
  const { srcAccess, dstAccess, alignMul, memoryScope } = copy.indices;
  const partIndices = (part: DerefInstr, access: number): Partial<Indices> => {
    // A part is aligned at least as its own components are.
    const alignment = Math.min(alignMul, isNumericType(part.type) ? Math.max(part.type.bitSize >> 3, 1) : 8);
    return {
      access: access | declaredAccess(part),
      alignMul: part.mode === "global" ? alignment : 0,
      memoryScope: access & SCOPED ? memoryScope : "none",
    };
  };
  const expand = (to: DerefInstr, from: DerefInstr): void => {
    const { type } = to;
    if (type.kind === "array" || type.kind === "struct") {
      for (let i = 0, count = childCount(type); i < count; i++) expand(derefChild(b, to, i), derefChild(b, from, i));
      return;
    }
    b.storeDeref(to, b.loadDeref(from, partIndices(from, srcAccess)), partIndices(to, dstAccess));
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
  checkShader(shader);
  checkOptionRules(options, { only: "function" });
  return expandCopies(shader, options.only ?? (() => true));
}
