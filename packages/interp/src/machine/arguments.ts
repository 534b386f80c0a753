// What callers hand to the public functions is checked here, so that a slip gets a message rather than a TypeError.
import { NirError, requireCore, type Shader, suggestion } from "@nir/core";
import { quote } from "./fault.js";
import type { RunOptions } from "./options.js";

/** For each option, what it must be and the test of that. */
export type OptionRules = Readonly<Record<string, readonly [wanted: string, holds: (value: unknown) => boolean]>>;

export const POSITIVE: OptionRules[string] = [
  "a positive whole number",
  (value) => Number.isInteger(value) && Number(value) > 0,
];

export const RUN_RULES: { readonly [Name in keyof RunOptions]-?: OptionRules[string] } = {
  maxSteps: POSITIVE,
  maxMemory: POSITIVE,
  hardware: ["an object with a gfxLevel", (value) => typeof (value as RunOptions["hardware"])?.gfxLevel === "number"],
  intrinsics: [
    "an object of functions",
    (value) => typeof value === "object" && !!value && Object.values(value).every((item) => typeof item === "function"),
  ],
  observe: ["a function", (value) => typeof value === "function"],
};

export function checkOptions(options: object, rules: OptionRules): void {
  if (typeof options !== "object" || !options) throw new NirError("usage", "the options must be an object");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name))
      throw new NirError("usage", `there is no option ${quote(name)}${suggestion(name, Object.keys(rules))}`);
    const [wanted, holds] = rules[name];
    if (value !== undefined && !holds(value)) throw new NirError("usage", `the option ${name} must be ${wanted}`);
  }
}

const ORDER = ["vertex", "tess_ctrl", "tess_eval", "geometry", "task", "mesh", "fragment"];

/** Checks one shader, or a producer and its consumer. */
export function checkShaders(shaders: readonly Shader[]): void {
  for (const shader of shaders) {
    if (!shader?.entryPoint) throw new NirError("usage", "expected a Shader, such as parse() or readSpirv() gives");
    requireCore(shader, "@nir/interp");
  }
  if (shaders.length === 1) return;
  const [first, second] = shaders.map(({ stage }) => ORDER.indexOf(stage));
  if (shaders.length !== 2 || first < 0 || first >= second) {
    const stages = shaders.map(({ stage }) => stage).join(", ");
    throw new NirError("usage", `a linked run takes a producer and a later stage, not: ${stages}`);
  }
}
