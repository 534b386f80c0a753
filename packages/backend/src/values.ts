import { type Def, heldShape } from "@nir/core";

/** Whether a value is a constant or undefined, which a back end writes into the instruction that reads it. */
export function isImmediate(def: Def): boolean {
  return def.kind === "load_const" || def.kind === "undef";
}

/** Whether what a value's users do depends on which instruction it is, so that it must reach them directly. */
export function isSymbolic(def: Def): boolean {
  return isImmediate(def) || def.kind === "deref" || def.op === "load_param" || def.op === "load_spec_constant";
}

/**
 * The 32-bit registers that a value, or what a `decl_reg` holds, takes: one for each component, or two for 64 bits.
 * Constants, undefined values and derefs take none.
 */
export function registerWords(def: Def): number {
  if (isImmediate(def) || def.kind === "deref") return 0;
  const { numComponents, bitSize } = heldShape(def);
  return bitSize === 64 ? 2 * numComponents : numComponents;
}
