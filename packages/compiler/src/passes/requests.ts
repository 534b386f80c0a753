import {
  NirError,
  type OptionDescriptor,
  type OptionValue,
  type PassDescriptor,
  resolveOptions,
  suggestion,
} from "@nir/core";
import type { PassOptions, PassRequest } from "../options.js";
import { findPass, listPasses } from "./registry.js";

/** A pass with all its options, checked. */
export type ResolvedPass = readonly [pass: PassDescriptor, options: object];

const PRESET_PREFIX = "preset-";
const PRESETS = ["amd", "scalar"];

/** Reads a value as the type that its option wants. What does not fit is left for `resolveOptions` to refuse. */
function parseValue(option: OptionDescriptor | undefined, text: string | undefined): OptionValue {
  if (text === undefined) return true;
  if (option?.type === "boolean") return text === "true" || (text === "false" ? false : text);
  if (option?.type === "choice" && option.values.includes(text)) return text;
  return /^[-+]?(\d+\.?\d*|0x[\da-f]+)$/i.test(text) ? Number(text) : text;
}

/**
 * Reads options written as `key=value,flag`, by the types that a pass declares, and fills in its defaults.
 * Throws a usage error for one that is unknown, missing, repeated, or of the wrong type or range.
 */
function parsePassOptions(pass: PassDescriptor, text: string): object {
  const given: Record<string, OptionValue> = Object.create(null);
  for (const item of text.split(",").filter((part) => part.trim() !== "")) {
    const [name, value] = item.trim().split(/\s*=\s*(.*)/s);
    if (name in given) throw new NirError("usage", `the option ${name} of ${pass.name} is given twice`);
    const option = Object.hasOwn(pass.options, name) ? pass.options[name] : undefined;
    if (option && option.type !== "boolean" && !value) {
      throw new NirError("usage", `the option ${name} of ${pass.name} needs a value, as in ${name}=VALUE`);
    }
    given[name] = parseValue(option, value);
  }
  return resolveOptions(pass, given);
}

/** Advice for a name that has more joined to it by something other than a colon. */
function separatorHint(name: string, names: readonly string[]): string {
  const [first, second] = name.split(/[\s,;=]+/);
  if (second === undefined || !names.includes(first)) return "";
  return names.includes(second)
    ? "; ask for each pass separately"
    : `; options follow a colon: ${first}:key=value,flag`;
}

function passNamed(name: string): PassDescriptor {
  const pass = findPass(name);
  if (pass) return pass;
  const names = listPasses().map((known) => known.name);
  const partial = name.length < 4 ? undefined : names.find((known) => known.includes(name));
  // Mesa's own spelling, such as nir_opt_intrinsics, is a likely mistake.
  const respelt = partial ?? name.replace(/^nir[-_]/, "").replaceAll("_", "-");
  const hint = separatorHint(name, names) || suggestion(respelt, names);
  throw new NirError("usage", `there is no pass ${JSON.stringify(name)}${hint || "; `nir passes` lists them"}`);
}

function checkedDescriptor(pass: PassDescriptor): PassDescriptor {
  if (typeof pass?.name === "string" && (typeof pass.run === "function" || typeof pass.link === "function")) {
    return pass.options ? pass : { ...pass, options: {} };
  }
  const hint = typeof pass === "function" ? ", not a function" : "";
  throw new NirError("usage", `a pass must be a name or a descriptor, such as definePass makes${hint}`);
}

/** Finds the pass that a request names, and checks its options. Those of a descriptor may also be given as text. */
export function resolvePass(request: PassRequest): ResolvedPass {
  const parts =
    typeof request === "string" && request.includes(":")
      ? request.split(/:(.*)/s)
      : Array.isArray(request)
        ? request
        : [request];
  const [named, options] = parts as [string | PassDescriptor, string | object | undefined];
  const pass = typeof named === "string" ? passNamed(named) : checkedDescriptor(named);
  return [pass, typeof options === "string" ? parsePassOptions(pass, options) : resolveOptions(pass, options)];
}

/** The request for a preset that is written as `amd` or `amd:key=value,flag`. */
function presetRequest(preset: string): string {
  const [name] = preset.split(":");
  if (findPass(PRESET_PREFIX + name)) return PRESET_PREFIX + preset;
  const hint = separatorHint(name, PRESETS) || suggestion(name, PRESETS) || '; there are "amd" and "scalar"';
  throw new NirError("usage", `there is no preset ${JSON.stringify(name)}${hint}`);
}

/** All the passes that `options` ask for, in the order in which they run. */
export function requestedPasses({ optimize, preset, passes = [] }: PassOptions): ResolvedPass[] {
  const resolved: ResolvedPass[] = [];
  if (optimize) resolved.push([passNamed(optimize === "size" ? "optimize-size" : "optimize"), {}]);
  if (preset !== undefined) for (const name of [preset].flat()) resolved.push(resolvePass(presetRequest(name)));
  for (const request of passes) resolved.push(resolvePass(request));
  return resolved;
}

/** Whether the first thing that `options` run is the optimiser or a preset, for which SPIR-V is read with `simplify`. */
export function startsWithPipeline({ optimize, preset, passes }: PassOptions): boolean {
  return (
    !!optimize || [preset ?? []].flat().length > 0 || (!!passes?.length && "pipeline" in resolvePass(passes[0])[0])
  );
}
