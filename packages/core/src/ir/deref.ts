import { usageError } from "../errors.js";
import type { Type } from "../types/types.js";
import type { DerefInstr } from "./instr.js";
import { nextBlock } from "./nodes.js";
import type { ShaderFunction } from "./shader.js";
import type { InstrNode } from "./storage.js";
import type { Variable } from "./variable.js";

/** The deref that this one selects from, or casts. */
export function derefParent(deref: DerefInstr): DerefInstr | undefined {
  if (deref.op === "deref_var") return undefined;
  const parent = deref.srcs[0].def;
  return parent.kind === "deref" ? parent : undefined;
}

/** The variable that a chain starts from, unless it starts from a cast. */
export function derefVariable(deref: DerefInstr): Variable | undefined {
  let root = deref;
  while (root.op !== "deref_var" && root.op !== "deref_cast") root = root.srcs[0].def as DerefInstr;
  return root.op === "deref_var" ? root.variable : undefined;
}

/** A chain of derefs, from its root to `deref`. */
export function derefPath(deref: DerefInstr): DerefInstr[] {
  const path = [deref];
  for (let step = deref; step.op !== "deref_var" && step.op !== "deref_cast"; path.push(step)) {
    step = step.srcs[0].def as DerefInstr;
  }
  return path.reverse();
}

/** The type that `deref_array` selects from `type`, or that `deref_struct` does when given a member. */
export function childType(type: Type, member?: number): Type {
  if (member === undefined) {
    if (type.kind !== "image" && "element" in type && type.element) return type.element;
  } else if (type.kind === "struct" && type.members[member]) return type.members[member].type;
  throw usageError(`this ${type.kind} has no ${member === undefined ? "elements" : `member ${member}`}`);
}

/** Brings every deref's type and mode up to date, after variables' have been changed. */
export function refreshDerefs(fn: ShaderFunction): void {
  for (let block = fn.body.first as ReturnType<typeof nextBlock>; block; block = nextBlock(block)) {
    for (let deref = block.first; deref; deref = deref.next) {
      if (deref.kind !== "deref" || deref.op === "deref_cast") continue;
      const { type, mode } = deref.op === "deref_var" ? deref.variable : (deref.srcs[0].def as DerefInstr);
      const node = deref as unknown as InstrNode;
      node.mode = mode;
      if (deref.op === "deref_struct") node.type = childType(type, deref.member);
      else node.type = deref.op === "deref_array" ? childType(type) : type;
    }
  }
  fn.version++;
}
