// A pass meets different patterns as a shader is lowered, so each case is first lowered some of the way.
import { type PassDescriptor, PassRunner, type Shader, type ShaderState, shaderStates } from "@nir/core";
import { lowerPasses } from "@nir/lower";
import { optCopyProp, optCse, optDce } from "@nir/opt";
import type { Dice } from "../generate/dice.js";

/** The states that a property's shaders are in. */
export interface Needs {
  /** Always. */
  readonly requires?: readonly ShaderState[];
  /** Mostly, since the property has the most to do there. */
  readonly favours?: readonly ShaderState[];
}

/** Where in `lowerPasses` the pass stands that establishes a state, or that ends it. */
function placeOf(state: ShaderState): number {
  return lowerPasses.findIndex(({ name }) => name === shaderStates[state].pass);
}

/** Where the lowerings for a back end start. They leave the other passes little to do, so no case begins with them. */
const FIRST_FOR_MACHINE = lowerPasses.findIndex(({ name }) => name === "lower-indirect-derefs");

/** The lowerings for a back end, but for the one that runs the others for a target. */
export function machinePasses(): PassDescriptor[] {
  return lowerPasses.slice(FIRST_FOR_MACHINE).filter(({ name }) => name !== "lower-for-target");
}

/** Picks most of the passes up to some point of `lowerPasses`, or none, with all that it takes to meet `needs`. */
export function pickLowering({ requires = [], favours = [] }: Needs, dice: Dice): PassDescriptor[] {
  const wanted = dice.percent(75) ? [...requires, ...favours] : requires;
  const needed = wanted.filter((state) => !shaderStates[state].before).map(placeOf);
  const limit = Math.min(FIRST_FOR_MACHINE, ...wanted.filter((state) => shaderStates[state].before).map(placeOf));
  const end = Math.max(dice.percent(25) ? 0 : dice.between(1, limit), ...needed.map((place) => place + 1));
  const picked = new Set([...needed, ...[...Array(end).keys()].filter(() => dice.percent(80))]);
  for (const place of picked) {
    for (const state of lowerPasses[place].requires ?? []) if (!shaderStates[state].before) picked.add(placeOf(state));
  }
  return lowerPasses.filter((_, place) => picked.has(place));
}

/** Runs passes on a shader in place, and clears away the copies and dead code that building SSA leaves. */
export function lower(shader: Shader, passes: readonly PassDescriptor[]): Shader {
  const runner = new PassRunner();
  for (const pass of passes) runner.run(pass, shader);
  if (shaderStates.ssa.holds(shader)) for (const clear of [optCopyProp, optCse, optDce]) clear(shader);
  return shader;
}
