// Questions about the shape of a checked reference or pointer.
import type { Expression, IndexAccess, MemberAccess, ValueDeclaration } from "../syntax/tree.js";
import type { Type } from "../types/types.js";

/** The type that a member or index looks into. */
export function containerOf({ base: { type } }: MemberAccess | IndexAccess): Type {
  return type.kind === "pointer" ? type.element : type;
}

/** Whether it is a swizzle of several components, or a part of one. */
export function isSwizzled(e: Expression): boolean {
  return e.kind === "member" && (e.indices.length > 1 || isSwizzled(e.base));
}

/** The components of the vector in memory that a swizzle names. */
export function swizzledComponents({ base, indices }: MemberAccess): readonly number[] {
  if (!isSwizzled(base)) return indices;
  const inner = swizzledComponents(base as MemberAccess);
  return indices.map((index) => inner[index]);
}

/** Whether it is to all of its root, and not to a member or element. A swizzle of every component is. */
export function isWholeView(view: Expression): boolean {
  let e = view;
  while (e.kind === "unary" || (e.kind === "member" && e.indices.length === containerOf(e).count)) e = e.base;
  return e.kind === "identifier" && (e.declaration === e.root || (e.declaration as ValueDeclaration).isWholeView);
}
