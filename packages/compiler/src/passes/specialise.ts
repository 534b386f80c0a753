import {
  type ConstValue,
  floatToBits,
  intToBits,
  NirError,
  type Shader,
  type SpecValue,
  type SpecValues,
} from "@nir/core";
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

/**
 * Gives `apply` the bits, by id, that `spec` has for each shader's specialisation constants. As in Vulkan, a constant that no
 * shader has is not an error.
 */
export function specialise(
  shaders: readonly Shader[],
  { spec, onWarning }: PassOptions,
  apply: (shader: Shader, values: SpecValues) => unknown = freezeSpecConstants,
): void {
  if (!spec) return;
  const unknown = new Set(Object.keys(spec));
  for (const shader of shaders) {
    const values = new Map<number, ConstValue>();
    for (const constant of shader.specConstants) {
      if (constant.kind !== "spec" || constant.id === undefined) continue;
      const { id, name, byName } = constant;
      const [key, other] = (byName ? [name] : [String(id), name]).filter((it) => it && Object.hasOwn(spec, it));
      if (other) throw new NirError("usage", `specialisation constant ${key} is also given as ${other}`);
      if (!key) continue;
      values.set(id, bitsFor(constant, key, spec[key]));
      unknown.delete(key);
    }
    if (values.size > 0) apply(shader, values);
  }
  for (const key of unknown)
    onWarning?.(
      `there is no specialisation constant with ${/^\d+$/.test(key) ? `id ${key}` : `the name ${JSON.stringify(key)}`}`,
    );
}
