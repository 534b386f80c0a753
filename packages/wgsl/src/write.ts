import { checkOptionRules, clone, NirError, requireSlots, type Shader, type SpecConstant } from "@nir/core";
import { flipY, formatStatements } from "@nir/emit";
import { assignBufferLayouts, inlineFunctions } from "@nir/lower";
import type { Reflection } from "@nir/source";
import { settleAccess } from "./access.js";
import { type BindingMap, checkBindingMap } from "./bindings.js";
import { type Attempt, deferWarnings, preferCalls, settleCalls } from "./calls.js";
import { findCallees } from "./emit/callees.js";
import { EntryPointWriter } from "./emit/entry-point.js";
import { Module } from "./emit/module.js";
import { type Entry, startEntry } from "./entry.js";
import { checkLosses, type LossOptions } from "./losses.js";
import { lowerModuleSpecs } from "./passes/spec-constants.js";
import { flatten, prepare } from "./prepare.js";
import { mergeBindings } from "./reflection.js";
import { checkShader } from "./unsupported.js";

export interface WriteWgslOptions extends LossOptions {
  /** Short names, but for entry points and overrides, and no spare white space. The reflection is the same. Default `false`. */
  readonly minify?: boolean;
  /** Negate the Y of a vertex shader's position, since Vulkan's points down and WebGPU's up. Default `false`. */
  readonly flipY?: boolean;
  /** Places for resources that override the default rule. */
  readonly bindingMap?: BindingMap;
}

export interface WgslResult {
  readonly code: string;
  readonly reflection: Reflection;
}

function checkRequest(shaders: readonly Shader[], options: WriteWgslOptions): void {
  checkOptionRules(options, {
    minify: "boolean",
    flipY: "boolean",
    bindingMap: "object",
    acceptLoss: ["an array", Array.isArray],
    onWarning: "function",
  });
  if (!shaders.length) throw new NirError("usage", "writeWgsl needs at least one shader");
  for (const shader of shaders) checkShader(shader);
  checkLosses(options);
  checkBindingMap(options.bindingMap ?? {});
}

/** Edits the shaders of one module until the writer can spell them. */
function prepareShaders(
  shaders: readonly Shader[],
  options: WriteWgslOptions,
  settle: (shader: Shader) => void,
): Entry[] {
  const entries = shaders.map(startEntry);
  for (const shader of shaders) flatten(shader, settle);
  lowerModuleSpecs(shaders, options);
  for (const shader of shaders) {
    prepare(shader, options);
    if (options.flipY) flipY(shader);
  }
  return entries;
}

/** Checks the options, and prepares copies that keep their calls if the attempt does. */
export function prepareEntries(shaders: readonly Shader[], options: WriteWgslOptions, attempt: Attempt): Entry[] {
  checkRequest(shaders, options);
  for (const shader of shaders) requireSlots(shader);
  const copies = shaders.map(clone);
  for (const copy of copies) assignBufferLayouts(copy);
  return prepareShaders(copies, deferWarnings(options, attempt), (shader) => settleCalls(shader, attempt.keepCalls));
}

/** Writes entries whose access modes are settled. The module also declares the `foreign` constants. */
export function writeEntries(
  entries: readonly Entry[],
  { minify = false, bindingMap = {} }: WriteWgslOptions,
  calleesOf?: typeof findCallees,
  foreign: readonly SpecConstant[] = [],
): WgslResult {
  const module = new Module(minify);
  const writers = entries.map(
    (entry) =>
      new EntryPointWriter(
        module,
        entry,
        module.names.make(entry.shader.entryPoint.name, "main", true),
        calleesOf?.(entry.shader),
      ),
  );
  for (const writer of writers) writer.declareResources(bindingMap);
  const written = writers.map((writer) => writer.write());
  // WebGPU refuses a constant that the module does not declare, where Vulkan ignores it.
  for (const constant of [...entries.flatMap(({ shader }) => shader.specConstants), ...foreign])
    if (constant.kind === "spec") module.unusedOverride(constant);
  const overrides = [...module.overrides.values()];
  const sections = [
    [...module.directives].sort().reverse(),
    module.structs,
    [...overrides.map((override) => override.declaration), ...module.derived.declarations],
    module.globals,
    module.functions,
    ...written.map((entry) => entry.code),
  ];
  return {
    code: formatStatements(
      sections.flatMap((section) => [...section, ""]),
      minify,
    ),
    reflection: {
      features: [...module.features].sort(),
      entryPoints: written.map((entry) => entry.reflection),
      ...mergeBindings(
        writers.flatMap((writer) => writer.bindings),
        "entry points",
        "write them one at a time",
      ),
      overrides: overrides.map(({ identifier: _, declaration: __, ...override }) => override),
      structs: module.layouts.table.structs,
    },
  };
}

/**
 * Writes vertex, fragment and compute shaders as one WGSL module, and leaves them as they were.
 * Throws an `unsupported` error, which starts with the feature, for what WebGPU cannot do.
 */
export function writeWgsl(shaders: Shader | readonly Shader[], options: WriteWgslOptions = {}): WgslResult {
  const all = [shaders].flat();
  return preferCalls(all, (attempt) => {
    const entries = prepareEntries(all, options, attempt);
    settleAccess(entries.map((entry) => entry.shader));
    return writeEntries(entries, options, findCallees);
  });
}

/**
 * `writeWgsl` for a smaller bundle, and for shaders that come from `readSpirv` and are not needed afterwards. It edits them,
 * inlines every call, and refuses a buffer that has no explicit layout.
 */
export function writeWgslLean(shaders: Shader | readonly Shader[], options: WriteWgslOptions = {}): WgslResult {
  const all = [shaders].flat();
  checkRequest(all, options);
  const entries = prepareShaders(all, options, inlineFunctions);
  settleAccess(all);
  return writeEntries(entries, options);
}
