import {
  checkOptionRules,
  clone,
  NirError,
  type OptionRules,
  requireSlots,
  type Shader,
  type SpecConstant,
} from "@nir/core";
import { flipY, type Language, type LineOptions, traceLines, withoutLines } from "@nir/emit";
import { assignBufferLayouts, inlineFunctions } from "@nir/lower";
import type { Reflection } from "@nir/source";
import { settleAccess } from "./access.js";
import { checkBindingMap, type PlacementOptions, SEPARATE } from "./bindings.js";
import { type Attempt, deferWarnings, preferCalls, settleCalls } from "./calls.js";
import { findCallees } from "./emit/callees.js";
import { EntryPointWriter } from "./emit/entry-point.js";
import { Module } from "./emit/module.js";
import { type Entry, startEntry } from "./entry.js";
import { imageFormat } from "./formats.js";
import { checkLosses, type LossOptions } from "./losses.js";
import { refuseLowered } from "./lowered.js";
import { mergeImmediates, NativeEntryPointWriter } from "./native/entry-point.js";
import { NativeModule } from "./native/module.js";
import { prepareNative } from "./native/prepare.js";
import type { Assumptions } from "./passes/assumptions.js";
import { lowerModuleSpecs } from "./passes/spec-constants.js";
import { flatten, prepare, refuseStage } from "./prepare.js";
import { mergeBindings } from "./reflection.js";
import { FROM_ANYWHERE, FROM_SPIRV, type Route } from "./routes.js";
import { checkShader } from "./unsupported.js";

export interface WriteWgslOptions extends LossOptions, PlacementOptions, Assumptions {
  /** Short names, but for entry points and overrides, and no spare white space. The reflection is the same. Default `false`. */
  readonly minify?: boolean;
  /** Negate the Y of a vertex shader's position, since Vulkan's points down and WebGPU's up. Default `false`. */
  readonly flipY?: boolean;
}

export interface WgslResult {
  readonly code: string;
  readonly reflection: Reflection;
}

const BINDING_KEY = /^((0|[1-9]\d*)\.(0|[1-9]\d*)|\*)$/;

/** A test for a plain object whose keys and values each pass theirs. */
function tableOf(keys: RegExp, isValid: (value: never) => unknown): (table: unknown) => boolean {
  return (table) =>
    typeof table === "object" &&
    !!table &&
    !(Symbol.iterator in table) &&
    Object.entries(table).every(([key, value]) => keys.test(key) && isValid(value as never));
}

const RULES: OptionRules<WriteWgslOptions> = {
  minify: "boolean",
  flipY: "boolean",
  bindingMap: "object",
  bindingShifts: [
    "like { t: 16 }, with the keys b, t, s and u",
    /* @__PURE__ */ tableOf(/^[btsu]$/, (it) => Number.isInteger(it) && it >= 0),
  ],
  imageFormats: [
    'like { "0.1": "rgba8unorm" }, with WebGPU\'s storage formats',
    /* @__PURE__ */ tableOf(BINDING_KEY, imageFormat),
  ],
  descriptorCounts: ['like { "0.1": 4 }', /* @__PURE__ */ tableOf(BINDING_KEY, (it) => Number.isInteger(it) && it > 0)],
  ignorePointSize: "boolean",
  acceptLoss: ["an array", Array.isArray],
  onWarning: "function",
};

function checkRequest(shaders: readonly Shader[], options: WriteWgslOptions): void {
  checkOptionRules(options, RULES);
  if (!shaders.length) throw new NirError("usage", "writeWgsl needs at least one shader");
  for (const shader of shaders) checkShader(shader);
  checkLosses(options);
  checkBindingMap(options.bindingMap ?? {});
}

/** Edits shaders of one module, none of which was read from WGSL, until the writer can spell them. */
function prepareShaders(
  shaders: readonly Shader[],
  options: WriteWgslOptions,
  route: Route,
  settle: (shader: Shader) => void,
): void {
  for (const shader of shaders) flatten(shader, settle);
  lowerModuleSpecs(shaders, options);
  for (const shader of shaders) prepare(shader, options, route);
}

/** Checks the options, and prepares copies that keep their calls if the attempt does. */
export function prepareEntries(shaders: readonly Shader[], options: WriteWgslOptions, attempt: Attempt): Entry[] {
  checkRequest(shaders, options);
  for (const shader of shaders) requireSlots(shader);
  for (const shader of shaders) {
    // The stage comes first, or a trace would be taken for an access to lowered memory.
    refuseStage(shader);
    refuseLowered(shader);
  }
  const copies = shaders.map(clone);
  for (const copy of copies) assignBufferLayouts(copy);
  const entries = copies.map(startEntry);
  const others = copies.filter(({ info }) => !info.fromWgsl);
  prepareShaders(others, deferWarnings(options, attempt), FROM_ANYWHERE, (shader) =>
    settleCalls(shader, attempt.keepCalls),
  );
  for (const copy of copies) if (copy.info.fromWgsl) prepareNative(copy, attempt.keepCalls);
  if (options.flipY) copies.forEach(flipY);
  return entries;
}

function entryName({ names }: Module, { shader }: Entry): string {
  return names.make(shader.entryPoint.name, "main", true);
}

/** `constants` are declared even if nothing uses them. `isNative` says that a shader was read from WGSL. */
function writeModule(
  module: Module,
  writers: readonly EntryPointWriter[],
  constants: readonly SpecConstant[],
  placement: PlacementOptions,
  isNative = false,
): WgslResult {
  for (const writer of writers) writer.declareResources(placement);
  const written = writers.map((writer) => writer.write());
  // WebGPU refuses a constant that the module does not declare, where Vulkan ignores it.
  for (const constant of constants) if (constant.kind === "spec") module.unusedOverride(constant);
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
    code: module.format(sections.flatMap((section) => [...section, ""])),
    reflection: {
      features: [...module.features].sort(),
      entryPoints: written.map((entry) => entry.reflection),
      ...mergeBindings(
        writers.flatMap((writer) => writer.bindings),
        "entry points",
        `write them one at a time, ${SEPARATE}`,
        isNative,
      ),
      overrides: overrides.map(({ identifier: _, declaration: __, ...override }) => override),
      structs: module.layouts.table.structs,
    },
  };
}

/** Writes entries whose access modes are settled. The module also declares the `foreign` constants. */
export function writeEntries(
  entries: readonly Entry[],
  { minify = false, ...placement }: WriteWgslOptions,
  foreign: readonly SpecConstant[] = [],
  trace?: Language["trace"],
): WgslResult {
  const native = entries.some(({ shader }) => shader.info.fromWgsl) ? new NativeModule(minify, entries) : undefined;
  const module = Object.assign(native ?? new Module(minify), { trace });
  const writers = entries.map((entry) => {
    const name = native?.entryNames.get(entry);
    const Writer = name ? NativeEntryPointWriter : EntryPointWriter;
    return new Writer(module, entry, name ?? entryName(module, entry), findCallees(entry.shader));
  });
  const constants = [...entries.flatMap(({ shader }) => shader.specConstants), ...foreign];
  const { code, reflection } = writeModule(module, writers, constants, placement, native !== undefined);
  const immediates = mergeImmediates(
    writers.flatMap((it) => (it instanceof NativeEntryPointWriter ? it.immediates : [])),
  );
  return { code, reflection: immediates.length ? { ...reflection, immediates } : reflection };
}

/**
 * Writes vertex, fragment and compute shaders as one WGSL module, and leaves them as they were.
 * Throws an `unsupported` error, which starts with the feature, for what WebGPU cannot do.
 */
export function writeWgsl(
  shaders: Shader | readonly Shader[],
  options: WriteWgslOptions & LineOptions = {},
): WgslResult {
  const all = [shaders].flat();
  const own = withoutLines(options);
  return preferCalls(all, (attempt) => {
    const entries = prepareEntries(all, own, attempt);
    settleAccess(entries.map((entry) => entry.shader));
    return traceLines(options, (trace) => writeEntries(entries, own, [], trace));
  });
}

/** `match` edits the shaders once they are prepared. */
export function writeLean(
  all: readonly Shader[],
  options: WriteWgslOptions,
  route: Route,
  match?: () => void,
): WgslResult {
  checkRequest(all, options);
  if (all.some(({ info }) => info.fromWgsl)) throw new NirError("usage", "a shader from readWgsl needs writeWgsl");
  const entries = all.map(startEntry);
  prepareShaders(all, options, route, inlineFunctions);
  if (options.flipY) all.forEach(flipY);
  match?.();
  settleAccess(all);
  const module = new Module(options.minify ?? false);
  const writers = entries.map((entry) => new EntryPointWriter(module, entry, entryName(module, entry)));
  return writeModule(
    module,
    writers,
    all.flatMap((it) => it.specConstants),
    options,
  );
}

/**
 * `writeWgsl` for a smaller bundle, and for shaders that come from `readSpirv` and are not needed afterwards. It edits them,
 * inlines every call, and refuses a buffer that has no explicit layout and a few rare operations.
 */
export function writeWgslLean(shaders: Shader | readonly Shader[], options: WriteWgslOptions = {}): WgslResult {
  return writeLean([shaders].flat(), options, FROM_SPIRV);
}
