import type { Shader } from "@nir/core";
import { legalizeHlsl } from "@nir/lower";
import { optimize } from "./optimize.js";
import { directRunner } from "./schedule.js";

/** Makes a shader legal that a compiler of HLSL has left to an optimiser. Nothing can run or write it before that. */
export function legalize(shader: Shader, onWarning: ((warning: string) => void) | undefined): void {
  optimize(shader, directRunner);
  const declared = shader.variables;
  if (legalizeHlsl(shader)) {
    for (const { name } of declared.filter((variable) => !shader.variables.includes(variable)))
      onWarning?.(`the unused variable ${JSON.stringify(name)} was dropped, since Vulkan forbids its type or location`);
    optimize(shader, directRunner);
  }
}
