import {
  type AluInstr,
  type Builder,
  type Def,
  Flag,
  forwardSrc,
  isPlain,
  type Src,
  type Swizzled,
  setSrc,
  vecOp,
} from "@nir/core";
import { buildAlu, isGather } from "./values.js";

/** Points a source past the `vecN` that has these parts, if it reads components of only one value. */
function forwardPastGather(src: Src, parts: readonly Src[]): boolean {
  const { swizzle } = src;
  const { def } = parts[swizzle[0]];
  const picked: number[] = [];
  for (let i = 0; i < swizzle.length; i++) {
    const part = parts[swizzle[i]];
    if (part.def !== def) return false;
    picked.push(part.swizzle[0]);
  }
  setSrc(src, def, picked);
  return true;
}

/** Points an instruction's sources past moves and constructors. */
export function forwardSources({ srcs }: AluInstr): boolean {
  let changed = false;
  for (let i = 0; i < srcs.length; i++) {
    const src = srcs[i];
    for (let { def } = src; def.kind === "alu"; def = src.def) {
      if (def.op === "mov") forwardSrc(src, def.srcs[0]);
      else if (def.info.family !== "vec" || !forwardPastGather(src, def.srcs)) break;
      changed = true;
    }
  }
  return changed;
}

function simplifyMove(b: Builder, alu: AluInstr): Def | undefined {
  const src = alu.srcs[0];
  const { def } = src;
  if (isPlain(src)) return def;
  if (def.kind !== "alu" || !isGather(def) || src.swizzle.length < 2) return undefined;
  const parts: Swizzled[] = [];
  for (let i = 0; i < src.swizzle.length; i++) parts.push(def.srcs[src.swizzle[i]]);
  return buildAlu(b, vecOp(parts.length), parts, parts.length, alu.flags & Flag.relaxedPrecision);
}

/** A constructor of components of one value is a swizzle of it. An undefined component may be any of them. */
function simplifyGather(b: Builder, alu: AluInstr): Def | undefined {
  const { srcs } = alu;
  let source: Def | undefined;
  for (let i = 0; i < srcs.length; i++) {
    const { def } = srcs[i];
    if (def.kind === "undef" || def === source) continue;
    if (source) return undefined;
    source = def;
  }
  if (!source) return undefined;
  const last = source.numComponents - 1;
  const swizzle: number[] = [];
  let isWhole = srcs.length === last + 1;
  for (let i = 0; i < srcs.length; i++) {
    swizzle.push(srcs[i].def === source ? srcs[i].swizzle[0] : Math.min(i, last));
    isWhole &&= swizzle[i] === i;
  }
  if (isWhole) return source;
  return buildAlu(b, "mov", [{ def: source, swizzle }], srcs.length, alu.flags & Flag.relaxedPrecision);
}

/** The simpler value that a `mov` or `vecN`, whose sources have been forwarded, amounts to. */
export function simplifyCopy(b: Builder, alu: AluInstr): Def | undefined {
  if (alu.op === "mov") return simplifyMove(b, alu);
  return isGather(alu) ? simplifyGather(b, alu) : undefined;
}
