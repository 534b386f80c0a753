// Simplifications of single intrinsics and derefs. Each gives a replacement, or whether it changed something itself.
import {
  Access,
  type Builder,
  before,
  canReorder,
  chaseScalar,
  constIndex,
  constValue,
  type Def,
  type DerefInstr,
  effectiveAccess,
  type IntrinsicInstr,
  removeInstr,
  removeWithSources,
  rewriteIntrinsics,
  type Shader,
  typesEqual,
} from "@nir/core";
import { checkShader } from "../require-core.js";

/** A cast that says nothing new is its source, or the deref whose token that is. */
export function simplifyDeref(deref: DerefInstr): Def | false {
  let parent = deref.op === "deref_cast" ? deref.srcs[0].def : undefined;
  if (parent?.op === "pointer_token") parent = parent.srcs[0].def;
  if (deref.op !== "deref_cast" || parent?.kind !== "deref" || parent.mode !== deref.mode) return false;
  return !deref.layout.stride && !deref.layout.alignMul && typesEqual(parent.type, deref.type) && parent;
}

/** A component of constant memory is read with its whole vector, so that the loads of its neighbours merge with it. */
function widenLoad(b: Builder, load: IntrinsicInstr<"load_deref">): Def | false {
  const deref = load.srcs[0].def as DerefInstr;
  if (deref.op !== "deref_array" || deref.mode === "global") return false;
  const vector = deref.srcs[0].def as DerefInstr;
  const index = vector.type.kind === "vector" ? constIndex(deref.srcs[1].def) : undefined;
  if (index === undefined || vector.type.kind !== "vector" || index >= vector.type.length || !canReorder(load))
    return false;
  // A shader that may only store small types cannot take their vectors apart.
  if (load.bitSize < 32) return false;
  b.cursor = before(load);
  b.flags = load.flags;
  const component = b.channel(b.loadDeref(vector, load.indices), index);
  b.flags = 0;
  return component;
}

function isUndefined(value: Def, mask: number): boolean {
  if (value.kind !== "alu") return value.kind === "undef";
  for (let i = 0; i < value.numComponents; i++)
    if ((mask >> i) & 1 && chaseScalar(value, i).def.kind !== "undef") return false;
  return true;
}

/** What is there already is as good an undefined value as any. */
function dropUndefinedStore(store: IntrinsicInstr): boolean {
  const { writeMask } = store.indices;
  if (store.info.storedSrc < 0 || writeMask === undefined) return false;
  if (!isUndefined(store.srcs[store.info.storedSrc].def, writeMask)) return false;
  if (effectiveAccess(store) & (Access.volatile | Access.atomic | Access.makeAvailable)) return false;
  removeWithSources(store);
  return true;
}

function foldDiscard(b: Builder, discard: IntrinsicInstr): boolean {
  const condition = discard.srcs.length ? constValue(discard.srcs[0].def) : undefined;
  if (condition === undefined) return false;
  b.cursor = before(discard);
  if (condition) b.intrinsic(discard.info.discard!, []);
  removeInstr(discard);
  return true;
}

export function simplifyIntrinsic(b: Builder, intrinsic: IntrinsicInstr): Def | boolean {
  if (intrinsic.op === "load_deref") return widenLoad(b, intrinsic);
  if (intrinsic.op === "terminate_if" || intrinsic.op === "demote_if") return foldDiscard(b, intrinsic);
  if (!intrinsic.numComponents) return dropUndefinedStore(intrinsic);
  const isEcho = intrinsic.op === "vote_any" || intrinsic.op === "vote_all" || intrinsic.op === "read_first_invocation";
  return isEcho && intrinsic.srcs[0].def.kind === "load_const" && intrinsic.srcs[0].def;
}

/** Removes the stores of undefined values. Arithmetic on them is folded by `optConstantFolding`. */
export function optUndef(shader: Shader): boolean {
  checkShader(shader);
  return rewriteIntrinsics(shader, (_, intrinsic) => !intrinsic.numComponents && dropUndefinedStore(intrinsic));
}
