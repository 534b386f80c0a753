import {
  definePass,
  NirError,
  type PassDescriptor,
  requireCore,
  resolveOptions,
  type Shader,
  type VariableMode,
} from "@nir/core";
import { splitLinked } from "./link.js";
import { applySplits, planSplit } from "./split.js";
import { survey } from "./survey.js";

export interface LowerIoArraysOptions {
  /** Leave the inputs alone. Default: `false`. */
  readonly outputsOnly?: boolean;
}

// These stand apart from the descriptor, so that a bundle with only the form for one shader leaves the other out.
const NAME = "lower-io-arrays";
const OPTIONS = {
  outputsOnly: { type: "boolean", default: false, summary: "Leave the inputs alone; only for one shader" },
} as const;

function checkShader(shader: Shader): void {
  requireCore(shader, "@nir/lower-io-arrays", "0.1.0");
}

/** A load out of bounds becomes zero, which may be the constant index that lets another variable be split. */
function repeat(split: () => boolean): boolean {
  let changed = false;
  while (split()) changed = true;
  return changed;
}

/**
 * Splits the arrays and matrices among a producer's outputs and a consumer's inputs into one variable for each element
 * or column that is accessed. Returns whether either shader changed.
 *
 *     out vec4 v[3] at location 2                out vec4 v at location 2, out vec4 v at location 4
 *     v[0] = a;  v[2] = b;               →       each written whole
 *
 * The two sides agree afterwards: what must stay whole on one stays whole on both, and the producer gets every element
 * that the consumer gets. Built-ins and always-active variables are left alone.
 */
export function lowerIoArraysToElements(producer: Shader, consumer: Shader): boolean {
  for (const shader of [producer, consumer]) checkShader(shader);
  return repeat(() => splitLinked(producer, consumer));
}

/**
 * Splits the arrays and matrices among one shader's outputs and inputs, as `lowerIoArraysToElements` does, but vertex
 * attributes, fragment outputs, built-ins and always-active variables too. One that is indexed indirectly stays whole.
 * Returns whether anything changed.
 */
export function lowerIoArraysToElementsNoIndirects(shader: Shader, options?: LowerIoArraysOptions): boolean {
  checkShader(shader);
  const modes: VariableMode[] = resolveOptions({ name: NAME, options: OPTIONS }, options).outputsOnly
    ? ["shader_out"]
    : ["shader_out", "shader_in"];
  return repeat(() => applySplits(shader, survey(shader, modes).map(planSplit)));
}

/** The pass as runners take it: `run` is the form for one shader, and `link` the form for two. */
const pass: PassDescriptor<LowerIoArraysOptions> = /* @__PURE__ */ definePass<LowerIoArraysOptions>({
  name: NAME,
  summary: "Split input and output arrays and matrices into one variable for each element or column",
  options: OPTIONS,
  run: lowerIoArraysToElementsNoIndirects,
  link(producer: Shader, consumer: Shader, options?: LowerIoArraysOptions): boolean {
    if (resolveOptions({ name: NAME, options: OPTIONS }, options).outputsOnly) {
      throw new NirError(
        "usage",
        "the option outputsOnly of lower-io-arrays is for one shader: a link splits both sides",
      );
    }
    return lowerIoArraysToElements(producer, consumer);
  },
});

export default pass;
