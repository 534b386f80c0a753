import { usageError } from "../errors.js";
import type { Def, Instr, Src, Swizzled } from "./instr.js";
import { linkUse, type SrcNode, unlinkUse } from "./storage.js";
import { composeSwizzles, identitySwizzle, internSwizzle } from "./swizzle.js";

/** With `nextUse`, walks a value's uses, in no particular order, without allocating. */
export function firstUse(def: Def): Src | undefined {
  return def.firstUse;
}

/** The next use of the same value. Ask for it before changing `src`. */
export function nextUse(src: Src): Src | undefined {
  return src.nextUse;
}

/** A value's uses, if-conditions among them, as an array that later edits leave alone. */
export function uses(def: Def): Src[] {
  const all: Src[] = [];
  for (let use = def.firstUse; use; use = use.nextUse) all.push(use);
  return all;
}

export function hasUses(def: Instr): boolean {
  return def.firstUse !== undefined;
}

/** A value's use, if it has exactly one. */
export function singleUse(def: Def): Src | undefined {
  const use = def.firstUse;
  return use?.nextUse ? undefined : use;
}

/** Whether a source reads the whole of its value, in order. */
export function isPlain({ def, swizzle }: Swizzled): boolean {
  return swizzle === identitySwizzle(def.numComponents);
}

/** A mask of the components of a value that something reads. */
export function componentsRead(def: Def): number {
  const all = (1 << def.numComponents) - 1;
  let mask = 0;
  for (let use = def.firstUse; use && mask !== all; use = use.nextUse) {
    const { user, swizzle } = use;
    if (user.kind === "alu") for (let i = 0; i < swizzle.length; i++) mask |= 1 << swizzle[i];
    else if (user.kind === "intrinsic" && user.srcs[user.info.storedSrc] === use) mask |= user.indices.writeMask ?? all;
    else mask = all;
  }
  return mask & all;
}

/** Only the builder makes constants of plain numbers, and untyped callers may not know. */
export function refuseNumber(def: Def | undefined): void {
  if (def !== undefined && typeof def !== "object")
    throw usageError(`a value is needed here, not ${def}; make one with b.float, b.int or b.bool`);
}

/** Points a source at another value. An ALU source keeps its swizzle unless given one. */
export function setSrc(src: Src, def: Def, swizzle?: readonly number[]): void {
  if (src.def !== def) {
    refuseNumber(def);
    unlinkUse(src);
    linkUse(src, def);
  }
  const { user } = src;
  if (user.kind !== "alu") (src as SrcNode).swizzle = identitySwizzle(def.numComponents);
  else if (swizzle) (src as SrcNode).swizzle = internSwizzle(swizzle);
  (user.kind === "if" ? user.fn : user.block.fn).version++;
}

/** Makes an ALU source read `replacement` in place of its value, through both swizzles. */
export function forwardSrc(src: Src, replacement: Swizzled): void {
  setSrc(src, replacement.def, composeSwizzles(replacement.swizzle, src.swizzle));
}

/** Points every use of `def` at `replacement`, or only those that `filter` accepts. */
export function replaceUses(def: Def, replacement: Def, filter?: (use: Src) => boolean): void {
  if (def === replacement) return;
  refuseNumber(replacement);
  if (!filter) def.block.fn.shader.debug?.replace(def, replacement);
  const whole =
    def.numComponents === replacement.numComponents ? undefined : identitySwizzle(replacement.numComponents);
  for (let use = def.firstUse, next = use; use; use = next) {
    next = use.nextUse;
    if (filter && !filter(use)) continue;
    unlinkUse(use);
    linkUse(use, replacement);
    if (whole && use.user.kind !== "alu") (use as SrcNode).swizzle = whole;
  }
  def.block.fn.version++;
}
