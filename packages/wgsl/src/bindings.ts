import { NirError, type Variable } from "@nir/core";
import { quote } from "@nir/emit";
import type { Binding, BindingKind, BindingSlot } from "@nir/source";
import { unsupported } from "./unsupported.js";

const SAMPLER_OFFSET = 500;
const ELEMENT_STEP = 32;
/** WebGPU's default `maxBindingsPerBindGroup`. */
const MAX_BINDINGS = 1000;

/**
 * Places that override the default rule. The keys are `"SET.BINDING"`, with `[ELEMENT]` after it for an element of an
 * array and then `:sampler` for a sampler; `"push-constants"`; and `"draw-parameters"`.
 */
export type BindingMap = Readonly<Record<string, BindingSlot>>;

export function checkBindingMap(map: BindingMap): void {
  for (const [key, slot] of Object.entries(map)) {
    if (!/^(\d+\.\d+(\[\d+\])?(:sampler)?|push-constants|draw-parameters)$/.test(key)) {
      throw new NirError(
        "usage",
        `the bindingMap key ${quote(key)} must be like "0.1", "0.1[2]", "0.1:sampler", "push-constants" or "draw-parameters"`,
      );
    }
    if (![slot?.group, slot?.binding].every((number) => Number.isInteger(number) && number >= 0 && number < 2 ** 31)) {
      throw new NirError(
        "usage",
        `the bindingMap entry ${quote(key)} must be { group, binding }, with two whole numbers`,
      );
    }
  }
}

/** Equal for the variables, of any shaders, that stand for one descriptor. */
export function descriptorKey({ descriptorSet = 0, binding = 0, index }: Variable): string {
  return `${descriptorSet}.${binding}${index === undefined ? "" : `[${index}]`}`;
}

/** The rule depends only on the original set and binding, so stages that are compiled apart agree. */
export function place(
  variable: Variable,
  kind: BindingKind,
  map: BindingMap,
  limit: number = MAX_BINDINGS,
): Pick<Binding, "group" | "binding" | "kind" | "source"> {
  const { descriptorSet: set = 0, binding = 0, index: element } = variable;
  const isOwn = kind !== "push-constants" && kind !== "draw-parameters";
  const key = isOwn ? descriptorKey(variable) + (kind === "sampler" ? ":sampler" : "") : kind;
  const slot = map[key] ?? {
    group: set,
    binding: binding + ELEMENT_STEP * (element ?? 0) + (kind === "sampler" ? SAMPLER_OFFSET : 0),
  };
  if (!map[key] && slot.binding >= limit)
    throw unsupported("a binding number above 999", `place ${quote(key)} with bindingMap`);
  if (slot.group >= 2 ** 31) throw unsupported(`a set of ${set}`, `place ${quote(key)} with bindingMap`);
  const source = isOwn ? { source: element === undefined ? { set, binding } : { set, binding, element } } : {};
  return { group: slot.group, binding: slot.binding, kind, ...source };
}
