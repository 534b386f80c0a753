import { suggestion, usageError } from "../errors.js";
import type { Shader } from "../ir/shader.js";
import { describeValue } from "../options.js";
import type { PassContract } from "./states.js";

export type OptionValue = boolean | number | string;

/** One option of a pass. With no `default`, it is required. */
export type OptionDescriptor = { readonly summary: string } & (
  | { readonly type: "boolean"; readonly default?: boolean }
  | { readonly type: "integer"; readonly default?: number; readonly min?: number; readonly max?: number }
  | { readonly type: "choice"; readonly default?: number | string; readonly values: readonly (number | string)[] }
);

export type OptionDescriptors<Options> = { readonly [Name in keyof Options]-?: OptionDescriptor };

/** What runners, the command line and the playground know of a pass. A pass package default-exports one. */
export interface PassDescriptor<Options extends object = object> extends PassContract {
  readonly summary: string;
  readonly options: Readonly<Record<string, OptionDescriptor>>;
  /** Absent when the pass only works across two stages. */
  run?(shader: Shader, options: Options): boolean;
  /** The form that works on two stages together, if there is one. */
  link?(producer: Shader, consumer: Shader, options: Options): boolean;
}

/** Makes a descriptor, checking at compile time that each option is described. */
export function definePass<Options extends object = object>(
  pass: Omit<PassDescriptor<Options>, "options"> & { readonly options?: OptionDescriptors<Options> },
): PassDescriptor<Options> {
  return { ...pass, options: pass.options ?? {} };
}

function expectation(option: OptionDescriptor, value: unknown): string | undefined {
  if (option.type === "boolean") return typeof value === "boolean" ? undefined : "true or false";
  if (option.type === "choice")
    return option.values.includes(value as string) ? undefined : `one of ${option.values.join(", ")}`;
  const { min = -Infinity, max = Infinity } = option;
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return undefined;
  return `a whole number${min > -Infinity ? `, at least ${min}` : ""}${max < Infinity ? `, at most ${max}` : ""}`;
}

/** Fills in defaults, and throws a usage error for an option that is unknown, missing, or of the wrong type or range. */
export function resolveOptions<Options extends object>(
  pass: Pick<PassDescriptor, "name" | "options">,
  given: Options | undefined,
): Required<Options> {
  if (given !== undefined && (typeof given !== "object" || !given))
    throw usageError(`the options of ${pass.name} must be an object`);
  const resolved: Record<string, unknown> = {};
  for (const name in given) {
    if (Object.hasOwn(pass.options, name)) continue;
    throw usageError(
      `${pass.name} has no option ${JSON.stringify(name)}${suggestion(name, Object.keys(pass.options))}`,
    );
  }
  for (const name in pass.options) {
    const value = (given as Record<string, unknown> | undefined)?.[name] ?? pass.options[name].default;
    const expected = expectation(pass.options[name], value);
    resolved[name] = value;
    if (!expected) continue;
    const found = value === undefined ? "and is required" : `not ${describeValue(value)}`;
    throw usageError(`the option ${name} of ${pass.name} must be ${expected}, ${found}`);
  }
  return resolved as Required<Options>;
}
