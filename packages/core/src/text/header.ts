// How the fields of `ShaderInfo` are spelt in the header, for both the printer and the parser. They are rules with a few
// exceptions, so that a bundle that only prints need not hold the list of fields.
import { snakeCase } from "../ir/spelling.js";

/** The keys that are not the field's name in snake case. */
const KEYS: Readonly<Record<string, string | undefined>> = {
  scratchSize: "scratch",
  numInputs: "inputs",
  numOutputs: "outputs",
};

const LAYOUT = { any: 1, greater: 2, less: 3, unchanged: 4 };

/** The named values that are not written in capitals. The numbers are those of Mesa's enumerations. */
const VALUES: Readonly<Record<string, Readonly<Record<string, string | number>> | undefined>> = {
  depthLayout: LAYOUT,
  stencilFrontLayout: LAYOUT,
  stencilBackLayout: LAYOUT,
  primitiveMode: { triangles: 1, quads: 2, isolines: 3 },
  spacing: { equal: 1, fractional_odd: 2, fractional_even: 3 },
  derivativeGroup: { quads: 1, linear: 2 },
  memoryModel: { vulkan: "Vulkan" },
};

/** The key of a field's line. A float control has a line for each size, whose key is this followed by the size. */
export function fieldKey(group: string, field: string): string {
  const key = KEYS[field] ?? snakeCase(field);
  return group === "spirv" ? `spirv_${key}` : group === "floatControls" ? `${key}_fp` : key;
}

export function fieldText(field: string, value: unknown): string {
  return typeof value === "string" ? `${VALUES[field]?.[value] ?? value.toUpperCase()}` : [value].flat().join(" ");
}
