// What a shader leaves open and WGSL must be told. Only the caller knows it.
import {
  arrayLength,
  arrayType,
  derefVariable,
  type ImageType,
  isResourceMode,
  NirError,
  refreshDerefs,
  type Shader,
  type Type,
  type Variable,
} from "@nir/core";
import { quoteVariable, varyingDescriptors } from "@nir/emit";
import { lowerGlobalVarsToLocal } from "@nir/lower";
import type { StorageFormat } from "@nir/source";
import { bindingKey } from "../bindings.js";
import { imageFormat } from "../formats.js";

/** Values by `"SET.BINDING"`. That of `"*"` serves each resource that needs one and has none. */
export type ByBinding<Value> = Readonly<Record<string, Value>>;

export interface Assumptions {
  /** The formats of the storage images that declare none. */
  readonly imageFormats?: ByBinding<StorageFormat>;
  /** How many elements of an array of descriptors are bound: one that has no length, or by its own key a longer one. */
  readonly descriptorCounts?: ByBinding<number>;
  /** No points are drawn, so a vertex shader's point size is dropped. Default `false`. */
  readonly ignorePointSize?: boolean;
}

function withFormat(type: Type, variable: Variable, name: StorageFormat): Type {
  if (type.kind === "array") return arrayType(withFormat(type.element, variable, name), type.length);
  const { format, dim, element } = type as ImageType;
  if (format !== "none" || dim.startsWith("Subpass")) return type;
  const base = name.endsWith("sint") ? "int" : name.endsWith("uint") ? "uint" : "float";
  if (base !== element.base)
    throw new NirError("usage", `the image ${quoteVariable(variable)} holds ${element.base}s, which ${name} does not`);
  return { ...(type as ImageType), format: imageFormat(name) };
}

/** Writes what the caller knows into the variables. Flatten blocks first. */
export function applyAssumptions(shader: Shader, options: Assumptions): boolean {
  const { imageFormats, descriptorCounts, ignorePointSize } = options;
  if (!imageFormats && !descriptorCounts && !ignorePointSize) return false;
  for (const variable of shader.variables) {
    const { mode, type, location } = variable;
    const key = bindingKey(variable);
    if (isResourceMode(mode) && type.kind === "array") {
      const declared = arrayLength(type);
      // A length clamps the indices, so "*" must not give one to an array that is right without it.
      const varies = varyingDescriptors(shader).map(derefVariable).includes(variable);
      const count = descriptorCounts?.[key] ?? (declared || (varies && descriptorCounts?.["*"]));
      if (count) variable.type = arrayType(type.element, Math.min(count, declared || count));
    }
    const format = imageFormats?.[key] ?? imageFormats?.["*"];
    if (format && mode === "image") variable.type = withFormat(variable.type, variable, format);
    if (ignorePointSize && location === "VARYING_SLOT_PSIZ")
      Object.assign(variable, { mode: "shader_temp", location: undefined });
  }
  for (const fn of shader.functions) refreshDerefs(fn);
  lowerGlobalVarsToLocal(shader);
  return true;
}
