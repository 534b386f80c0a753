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

/** Points a source past one `mov`, or past a `vecN` of which it reads components of one value. */
function forward(src: Src): boolean {
  const { def, swizzle } = src;
  if (def.kind !== "alu") return false;
  if (def.op === "mov") {
    forwardSrc(src, def.srcs[0]);
    return true;
  }
  if (!isGather(def)) return false;
  const parts = def.srcs;
  const source = parts[swizzle[0]].def;
  for (let i = 1; i < swizzle.length; i++) if (parts[swizzle[i]].def !== source) return false;
  setSrc(src, source, pick(parts, swizzle));
  return true;
}

function pick(parts: readonly Src[], swizzle: readonly number[]): number[] {
  return swizzle.map((component) => parts[component].swizzle[0]);
}

/** Points an instruction's sources past moves and constructors. */
export function forwardSources({ srcs }: AluInstr): boolean {
  let changed = false;
  for (let i = 0; i < srcs.length; i++) while (forward(srcs[i])) changed = true;
  return changed;
}

function simplifyMove(b: Builder, alu: AluInstr): Def | undefined {
  const src = alu.srcs[0];
  const { def } = src;
  if (isPlain(src)) return def;
  if (def.kind !== "alu" || !isGather(def) || src.swizzle.length < 2) return undefined;
  const parts: Swizzled[] = src.swizzle.map((component) => def.srcs[component]);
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
  const value = {
    def: source,
    swizzle: srcs.map((src, i) => (src.def === source ? src.swizzle[0] : Math.min(i, last))),
  };
  if (srcs.length === last + 1 && value.swizzle.every((component, i) => component === i)) return source;
  return buildAlu(b, "mov", [value], srcs.length, alu.flags & Flag.relaxedPrecision);
}

/** The simpler value that a `mov` or `vecN`, whose sources have been forwarded, amounts to. */
export function simplifyCopy(b: Builder, alu: AluInstr): Def | undefined {
  if (alu.op === "mov") return simplifyMove(b, alu);
  return isGather(alu) ? simplifyGather(b, alu) : undefined;
}
