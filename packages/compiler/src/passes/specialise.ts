import { type ConstValue, floatToBits, intToBits, NirError, type Shader, type SpecValue } from "@nir/core";
import { freezeSpecConstants } from "@nir/lower";
import type { PassOptions, SpecSetting } from "../options.js";

function bitsFor({ type }: SpecValue, key: string, value: SpecSetting): ConstValue {
  const { base, bitSize } = type;
  const given = ["number", "bigint", "boolean"].includes(typeof value) ? value : `of type ${typeof value}`;
  const refuse = (expected: string): NirError =>
    new NirError("usage", `specialisation constant ${key} must be ${expected}, not ${given}`);
  if (base === "bool") {
    if (![true, false, 0, 1].includes(value as boolean)) throw refuse("true or false");
    return value ? 1 : 0;
  }
  if (base === "float") {
    if (typeof value !== "number" && typeof value !== "bigint") throw refuse("a number");
    return floatToBits(Number(value), bitSize);
  }
  const min = base === "int" ? -(1n << BigInt(bitSize - 1)) : 0n;
  const max = min + (1n << BigInt(bitSize)) - 1n;
  const whole = typeof value === "bigint" || Number.isSafeInteger(value) ? BigInt(value) : undefined;
  if (whole === undefined || whole < min || whole > max) throw refuse(`a whole number from ${min} to ${max}`);
  return intToBits(bitSize === 64 ? whole : Number(whole), bitSize);
}

/** Freezes the specialisation constants that `spec` sets. As in Vulkan, an id that no shader has is not an error. */
export function specialise(shaders: readonly Shader[], { spec = {}, onWarning }: PassOptions): void {
  const ids = Object.keys(spec);
  if (ids.length === 0) return;
  const unknown = new Set(ids);
  for (const shader of shaders) {
    const values = new Map<number, ConstValue>();
    for (const constant of shader.specConstants) {
      if (constant.kind !== "spec" || constant.id === undefined) continue;
      const key = constant.byName ? constant.name : String(constant.id);
      if (!Object.hasOwn(spec, key)) continue;
      values.set(constant.id, bitsFor(constant, key, spec[key]));
      unknown.delete(key);
    }
    if (values.size > 0) freezeSpecConstants(shader, values);
  }
  for (const id of unknown) {
    if (!/^\d+$/.test(id))
      throw new NirError(
        "usage",
        `specialisation constants are set by id, not by name, but for a WGSL override with no @id: ${JSON.stringify(id)}`,
      );
    onWarning?.(`there is no specialisation constant with id ${id}`);
  }
}
