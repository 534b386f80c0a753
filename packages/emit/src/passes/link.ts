import {
  genericIndex,
  locateError,
  NirError,
  type NumericType,
  type Shader,
  typesEqual,
  uncheckedVariable,
  type Variable,
  variableOrigin,
} from "@nir/core";
import { lowerVarsToSsa } from "@nir/lower";
import { quote } from "../target.js";
import { removeIdleValues, usedVariables } from "./derefs.js";
import { reshapeOutput } from "./outputs.js";

function kindOf({ type }: Variable): string {
  const { base, bitSize } = type as NumericType;
  return `${base === "float" ? base : "int"}${bitSize}`;
}

/**
 * Declares each lowered varying in the vertex shader as the fragment shader does. In Vulkan the latter alone decides how it is
 * interpolated, and may read fewer components than it is given.
 */
export function matchVaryings(
  vertex: Shader,
  fragment: Shader,
  { onWarning }: { onWarning?(message: string): void },
): void {
  const used = usedVariables(fragment);
  let reshaped = false;
  for (const input of fragment.variables) {
    const { mode, name, type, location, interpolation, centroid, sample } = input;
    if (mode !== "shader_in" || !used.has(input) || genericIndex(location) === undefined) continue;
    const subject = `the fragment input ${quote(name)} (location ${genericIndex(location)})`;
    let output = vertex.variables.find((it) => it.mode === "shader_out" && it.location === location);
    if (!output) {
      onWarning?.(`${subject} has no vertex output, and reads zero`);
      output = uncheckedVariable("shader_out", type, name, { location });
      vertex.variables.push(output);
    }
    if (kindOf(output) !== kindOf(input)) {
      const given = `the vertex output ${quote(output.name)} is ${kindOf(output)}`;
      throw locateError(
        new NirError("input", `${subject} is ${kindOf(input)}, but ${given}`),
        variableOrigin(fragment, input),
      );
    }
    Object.assign(output, { interpolation, centroid, sample });
    if (typesEqual(output.type, type)) continue;
    reshapeOutput(vertex, output, type as NumericType);
    reshaped = true;
  }
  if (reshaped && lowerVarsToSsa(vertex)) removeIdleValues(vertex);
}
