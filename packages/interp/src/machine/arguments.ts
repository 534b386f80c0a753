// What callers hand to the public functions is checked here, so that a slip gets a message rather than a TypeError.
import { NirError, type OptionRules, requireCore, type Shader } from "@nir/core";
import type { RunOptions } from "./options.js";

export const POSITIVE: OptionRules[string] = [
  "a positive whole number",
  (value) => Number.isInteger(value) && Number(value) > 0,
];

export const RUN_RULES: OptionRules<RunOptions> = {
  maxSteps: POSITIVE,
  maxMemory: POSITIVE,
  reverse: "boolean",
  sharedRegisters: "boolean",
  hardware: ["an object with a gfxLevel", (value) => typeof (value as RunOptions["hardware"])?.gfxLevel === "number"],
  intrinsics: [
    "an object of functions",
    (value) => typeof value === "object" && !!value && Object.values(value).every((item) => typeof item === "function"),
  ],
  observe: "function",
};

const ORDER = ["vertex", "tess_ctrl", "tess_eval", "geometry", "task", "mesh", "fragment"];

/** Checks one shader, or a producer and its consumer. */
export function checkShaders(shaders: readonly Shader[]): void {
  for (const shader of shaders) {
    if (!shader?.entryPoint) throw new NirError("usage", "expected a Shader, such as parse() or readSpirv() gives");
    requireCore(shader, "@nir/interp", "next");
  }
  if (shaders.length === 1) return;
  const [first, second] = shaders.map(({ stage }) => ORDER.indexOf(stage));
  if (shaders.length !== 2 || first < 0 || first >= second) {
    const stages = shaders.map(({ stage }) => stage).join(", ");
    throw new NirError("usage", `a linked run takes a producer and a later stage, not: ${stages}`);
  }
}
