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

/**
 * HLSL's kinds of register: `b` for uniform buffers, `t` for textures and read-only storage buffers, `s` for samplers, and
 * `u` for other storage.
 */
export type RegisterKind = "b" | "t" | "s" | "u";

/** What moves resources from where the default rule puts them. */
export interface PlacementOptions {
  /** Places for resources that override the default rule. */
  readonly bindingMap?: BindingMap;
  /** What the default rule adds to the binding of each resource of a kind. Default 0. */
  readonly bindingShifts?: Readonly<Partial<Record<RegisterKind, number>>>;
}

export function bindingKey({ descriptorSet = 0, binding = 0 }: Variable): string {
  return `${descriptorSet}.${binding}`;
}

/** Equal for the variables, of any shaders, that stand for one descriptor. */
export function descriptorKey(variable: Variable): string {
  return bindingKey(variable) + (variable.index === undefined ? "" : `[${variable.index}]`);
}

/** The way out for two resources that land on one binding. */
export const SEPARATE: string =
  "shift one kind of resource, as with --binding-shift t=16 (bindingShifts: { t: 16 }), or place one with bindingMap";

/** The rule depends only on the original set and binding, so stages that are compiled apart agree. */
export function place(
  variable: Variable,
  { kind, register }: { readonly kind: BindingKind; readonly register: RegisterKind },
  { bindingMap: map = {}, bindingShifts }: PlacementOptions,
  limit: number = MAX_BINDINGS,
): Pick<Binding, "group" | "binding" | "kind" | "source"> {
  const { descriptorSet: set = 0, binding = 0, index: element } = variable;
  const isOwn = kind !== "push-constants" && kind !== "draw-parameters";
  const key = isOwn ? descriptorKey(variable) + (kind === "sampler" ? ":sampler" : "") : kind;
  const shift = (isOwn && bindingShifts?.[register]) || 0;
  const slot = map[key] ?? {
    group: set,
    binding: binding + shift + ELEMENT_STEP * (element ?? 0) + (kind === "sampler" ? SAMPLER_OFFSET : 0),
  };
  if (!map[key] && slot.binding >= limit)
    throw unsupported("a binding number above 999", `place ${quote(key)} with bindingMap`);
  if (slot.group >= 2 ** 31) throw unsupported(`a set of ${set}`, `place ${quote(key)} with bindingMap`);
  const source = isOwn ? { source: element === undefined ? { set, binding } : { set, binding, element } } : {};
  return { group: slot.group, binding: slot.binding, kind, ...source };
}
