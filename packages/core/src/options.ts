import { suggestion, usageError } from "./errors.js";

/** What each option must be: a `typeof` result, or a description such as "a whole number" with the test for it. */
export type OptionRules<Options = Record<string, unknown>> = {
  readonly [Name in keyof Options]-?:
    | "boolean"
    | "string"
    | "function"
    | "object"
    | readonly [wanted: string, holds: (value: unknown) => boolean];
};

const WANTED = { boolean: "true or false", string: "a string", function: "a function", object: "an object" };

/** A value as a message shows it. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value ? "an object" : String(value);
}

/**
 * Throws a usage error for an option that is misspelt or of the wrong type, as JavaScript callers can give.
 * Any option may be `undefined`. The options of a pass go through `resolveOptions` instead.
 */
export function checkOptionRules(options: object, rules: OptionRules): void {
  if (typeof options !== "object" || !options || Array.isArray(options))
    throw usageError(`the options must be an object, not ${describeValue(options)}`);
  for (const name in options) {
    const value = (options as Record<string, unknown>)[name];
    if (!Object.hasOwn(rules, name))
      throw usageError(`there is no option ${describeValue(name)}${suggestion(name, Object.keys(rules))}`);
    if (value === undefined) continue;
    const rule = rules[name];
    const isType = typeof rule === "string";
    if (isType ? typeof value === rule && value !== null : rule[1](value)) continue;
    throw usageError(`the option ${name} must be ${isType ? WANTED[rule] : rule[0]}, not ${describeValue(value)}`);
  }
}
