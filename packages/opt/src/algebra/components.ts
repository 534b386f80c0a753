// Rewrites that look at single components, which patterns cannot.
import { type AluInstr, type Builder, bitsToFloat, type Def, repeatSwizzle, type Swizzled, vecOp } from "@nir/core";
import { hasStandardArithmetic, mayReachNanTest } from "./float-safety.js";
import { buildAlu, channel, isSplat, materialize } from "./values.js";

/** A constant index into a vector, if it is in range. */
function constantIndex({ def, swizzle }: Swizzled, vector: Swizzled): number | undefined {
  const index = def.kind === "load_const" ? (def.values[swizzle[0]] as number) : Infinity;
  return index < vector.swizzle.length ? index : undefined;
}

function extract(b: Builder, { srcs }: AluInstr): Def | undefined {
  const index = constantIndex(srcs[1], srcs[0]);
  return index === undefined ? undefined : materialize(b, channel(srcs[0], index));
}

function insert(b: Builder, { srcs, flags }: AluInstr): Def | undefined {
  const index = constantIndex(srcs[2], srcs[0]);
  if (index === undefined) return undefined;
  const parts = srcs[0].swizzle.map((_, i) => (i === index ? srcs[1] : channel(srcs[0], i)));
  return buildAlu(b, vecOp(parts.length), parts, parts.length, flags);
}

/** `dot(a, (0, k, 0))` is `a.y * k`. */
function dotWithAxis(b: Builder, alu: AluInstr): Def | undefined {
  const side = alu.srcs[0].def.kind === "load_const" ? 0 : 1;
  const { def, swizzle } = alu.srcs[side];
  if (def.kind !== "load_const" || alu.exact) return undefined;
  let axis = -1;
  for (let i = 0; i < swizzle.length; i++) {
    if (bitsToFloat(def.values[swizzle[i]], def.bitSize) === 0) continue;
    if (axis >= 0) return undefined;
    axis = i;
  }
  if (axis < 0 || !hasStandardArithmetic(alu) || mayReachNanTest(alu)) return undefined;
  return buildAlu(b, "fmul", [channel(alu.srcs[1 - side], axis), channel(alu.srcs[side], axis)], 1, alu.flags);
}

/** An operation whose sources each repeat one value is done once, and its result repeated. */
function narrowSplat(b: Builder, alu: AluInstr): Def | undefined {
  const { srcs, numComponents } = alu;
  if (numComponents === 1) return undefined;
  for (let i = 0; i < srcs.length; i++) if (!isSplat(srcs[i])) return undefined;
  const scalars = srcs.map((src) => channel(src, 0));
  const def = buildAlu(b, alu.op, scalars, 1, alu.flags);
  return materialize(b, { def, swizzle: repeatSwizzle(0, numComponents) });
}

export function simplifyComponents(b: Builder, alu: AluInstr): Def | undefined {
  if (!alu.info.output.components) return narrowSplat(b, alu);
  switch (alu.info.family) {
    case "vector_extract":
      return extract(b, alu);
    case "vector_insert":
      return insert(b, alu);
    case "fdot":
      return dotWithAxis(b, alu);
    default:
      return undefined;
  }
}
