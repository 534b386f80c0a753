import type { Shader } from "@nir/core";
import {
  inlineFunctions,
  lowerContinueConstructs,
  lowerExplicitIo,
  lowerIo,
  lowerReturns,
  lowerVarCopies,
  lowerVarsToSsa,
} from "@nir/lower";
import { optCopyProp, optCse, optDce } from "@nir/opt";

/** What takes a shader from each state to the next. A pass meets different patterns in each. */
const STEPS = {
  built: [],
  inlined: [inlineFunctions],
  ssa: [lowerVarCopies, lowerVarsToSsa, optCopyProp, optCse, optDce],
  lowered: [lowerIo, lowerExplicitIo, lowerReturns, lowerContinueConstructs, optCopyProp],
} satisfies Record<string, ((shader: Shader) => boolean)[]>;

export type State = keyof typeof STEPS;

export const STATES = Object.keys(STEPS) as State[];

/** Lowers a shader as built, in place. */
export function lowerTo(state: State, shader: Shader): Shader {
  for (const passed of STATES.slice(0, STATES.indexOf(state) + 1)) for (const step of STEPS[passed]) step(shader);
  return shader;
}
