import {
  type Builder,
  chaseScalar,
  type Def,
  type IntrinsicInstr,
  identitySwizzle,
  NirError,
  removeWithSources,
  replaceUses,
} from "@nir/core";

/**
 * HLSL interpolates values, which the IR has as casts of them. Once the value is seen to come from inputs, those are
 * interpolated instead.
 */
export function resolveInterpolant(b: Builder, interp: IntrinsicInstr): boolean {
  const cast = interp.op.startsWith("interp_deref_at") ? interp.srcs[0].def : undefined;
  const value = cast?.op === "deref_cast" ? cast.srcs[0].def : undefined;
  if (!value || value.kind === "deref" || value.op === "load_param") return false;
  const again = new Map<Def, Def>();
  const components = identitySwizzle(value.numComponents).map((index) => {
    const { def, component } = chaseScalar(value, index);
    if (def.kind === "load_const" || def.kind === "undef") return { def, component };
    const input = def.op === "load_deref" ? def.srcs[0].def : undefined;
    if (input?.kind !== "deref" || input.mode !== "shader_in")
      throw new NirError("unsupported", "only an input can be interpolated, and this value is not plainly one");
    const rest = interp.srcs.slice(1).map((src) => src.def);
    if (!again.has(def)) again.set(def, b.intrinsic(interp.op as "interp_deref_at_offset", [input, ...rest] as never));
    return { def: again.get(def)!, component };
  });
  replaceUses(interp, b.vec(components));
  removeWithSources(interp);
  return true;
}
