import {
  atStart,
  Builder,
  type Def,
  firstUse,
  forEachInstr,
  type Loop,
  nextUse,
  type PhiInstr,
  prevNode,
  replaceInstr,
  type Shader,
} from "@nir/core";
import { encloses } from "../control/tree.js";
import { checkShader } from "../require-core.js";

/** The one value that a phi can have, leaving aside itself and undefined ones. */
function onlyValue(phi: PhiInstr): Def | undefined {
  const { srcs, block } = phi;
  let value: Def | undefined;
  let isPartial = false;
  for (let i = 0; i < srcs.length; i++) {
    const { def } = srcs[i];
    if (def === phi || def === value) continue;
    if (def.kind === "undef") isPartial = true;
    else if (value) return undefined;
    else value = def;
  }
  // A phi with no node before it is at the top of a loop, or of its continue list.
  const loop = prevNode(block) ? undefined : (block.list.owner as Loop);
  if (value && ((!loop && !isPartial) || encloses(value.block.list, (loop ?? block).list))) return value;
  const b = new Builder(atStart(block.fn.body.first));
  if (!value) return b.undef(phi.numComponents, phi.bitSize);
  return value.kind === "load_const" ? b.constant(value.values, value.bitSize) : undefined;
}

/** Replaces a phi that has only one value, and then the phis that this leaves with only one. */
export function removeTrivialPhi(first: PhiInstr): boolean {
  let work: PhiInstr[] | undefined;
  for (let phi: PhiInstr | undefined = first; phi; phi = work?.pop()) {
    const value = phi.removed ? undefined : onlyValue(phi);
    if (!value) continue;
    work ??= [];
    for (let use = firstUse(phi); use; use = nextUse(use)) if (use.user.kind === "phi") work.push(use.user);
    replaceInstr(phi, value);
  }
  return work !== undefined;
}

/**
 * Removes the phis that can have only one value.
 *
 *     %p = phi b1: %x, b2: %x        →        %x
 */
export function optRemovePhis(shader: Shader): boolean {
  checkShader(shader);
  let changed = false;
  forEachInstr(shader, (instr) => {
    if (instr.kind === "phi" && removeTrivialPhi(instr)) changed = true;
  });
  return changed;
}
