import {
  checkOptionRules,
  type OptionRules,
  type PassDescriptor,
  type PassRunner,
  type SourceLocation,
} from "@nir/core";
import type { ReadGlslOptions, WriteGlslOptions } from "@nir/glsl";
import type { WriteSpirvOptions } from "@nir/spirv";
import type { WriteWgslOptions } from "@nir/wgsl";
import type { InputFormat } from "./input/identify.js";

/** The formats that can be written. Later versions may add to them. */
export type OutputFormat = "nir" | "spirv" | "wgsl" | "glsl";

/** The value of a specialisation constant, read as its declared type. A 64-bit integer may need a `bigint`. */
export type SpecSetting = number | boolean | bigint;

/** A pass to run: its name with any options (`"name:key=value,flag"`), its descriptor, or either with its options. */
export type PassRequest = string | PassDescriptor | readonly [pass: string | PassDescriptor, options: object | string];

/** The name of a preset, with any options after a colon. */
export type Preset = `${"amd" | "scalar"}${"" | `:${string}`}`;

/** Where warnings go. */
export interface WarningOptions {
  /** Called with each note on something that was dropped or assumed, as it comes up. */
  readonly onWarning?: (warning: string) => void;
}

/** How to read an input. The `stage` of GLSL is by default the one that the extension of `fileName` names. */
export interface ReadOptions
  extends WarningOptions,
    Partial<Pick<ReadGlslOptions, "stage" | "defines" | "include" | "renderTarget">> {
  /** The input's format. By default, what `detectFormat` makes of it and of `fileName`. */
  readonly from?: InputFormat;
  /** What error messages and source locations call the input. */
  readonly fileName?: string;
  /** The entry point to take. By default, all. */
  readonly entry?: string;
  /** The dump to take, counting from 1, from NIR text that holds several. */
  readonly dump?: number | "all";
  /**
   * Build SSA while reading SPIR-V, rather than show the shader as it was written. `compile` and `link` do so by
   * default when the first thing to run is the optimiser or a preset, which that makes faster.
   */
  readonly simplify?: boolean;
}

/** What to run on a shader, which happens in the order of these fields. */
export interface PassOptions extends WarningOptions {
  /** New defaults for specialisation constants, by id or by name. They can still be specialised. */
  readonly specDefaults?: Readonly<Record<number | string, SpecSetting>>;
  /** Specialisation constants to freeze, by id or by name. */
  readonly spec?: Readonly<Record<number | string, SpecSetting>>;
  /** Freeze all other specialisation constants at their defaults. */
  readonly freezeSpec?: boolean;
  /** Run the target-neutral optimiser. With `"size"` it inlines and unrolls only where the output gets smaller. */
  readonly optimize?: boolean | "size";
  /** A pipeline for a back end, or several in order: `"amd"`, `"amd:gfxLevel=9"`, `["amd", "scalar"]`. */
  readonly preset?: Preset | readonly Preset[];
  /** Single passes, in the order in which they run. */
  readonly passes?: readonly PassRequest[];
  /** Remove the inputs, resources and specialisation constants that end up unused, which changes the interface. */
  readonly removeUnused?: boolean;
  /** Runs every pass, and so can validate, time or dump them. */
  readonly runner?: PassRunner;
}

/** How to write shaders. The options of formats other than `to` are ignored. */
export interface WriteOptions<Format extends OutputFormat = OutputFormat>
  extends WarningOptions,
    Pick<WriteSpirvOptions, "targetEnv" | "stripNames" | "stripNonSemantic">,
    Omit<WriteWgslOptions, "onWarning">,
    Pick<WriteGlslOptions, "renderTarget" | "keepInterface"> {
  /** By default, `"nir"`. */
  readonly to?: Format;
  /** Leave source locations out of SPIR-V and NIR text. By default, only `compile` and `link` do, for GLSL to SPIR-V. */
  readonly stripLocations?: boolean;
  /** For WGSL and GLSL, told each line of the output, from 1, that has source locations. It is not for `link` or `minify`. */
  readonly onLine?: (line: number, origins: readonly SourceLocation[]) => void;
}

/** The options of `compile`. */
export interface CompileOptions<Format extends OutputFormat = OutputFormat>
  extends ReadOptions,
    PassOptions,
    WriteOptions<Format> {}

/** The rules of the options that every small route shares with `compile`. */
export const ROUTE_RULES = {
  fileName: "string",
  entry: "string",
  onWarning: "function",
  spec: [
    "a plain object of values by id",
    (value) => typeof value === "object" && !!value && !(Symbol.iterator in value),
  ],
  optimize: ['true, false or "size"', (value) => typeof value === "boolean" || value === "size"],
} satisfies Partial<OptionRules<CompileOptions>>;

export const WGSL_RULES = {
  minify: "boolean",
  flipY: "boolean",
  bindingMap: "object",
  bindingShifts: "object",
  imageFormats: "object",
  descriptorCounts: "object",
  ignorePointSize: "boolean",
  acceptLoss: ["an array", (value: unknown) => Array.isArray(value)],
} satisfies Partial<OptionRules<CompileOptions>>;

export const GLSL_RULES = {
  stage: "string",
  defines: "object",
  include: "function",
  renderTarget: "string",
} satisfies Partial<OptionRules<CompileOptions>>;

export const SPIRV_RULES = {
  targetEnv: "string",
  stripNames: "boolean",
  stripNonSemantic: "boolean",
  stripLocations: "boolean",
} satisfies Partial<OptionRules<CompileOptions>>;

const OTHER_RULES: OptionRules<
  Omit<CompileOptions, keyof (typeof ROUTE_RULES & typeof WGSL_RULES & typeof GLSL_RULES & typeof SPIRV_RULES)>
> = {
  from: ['"spirv", "nir", "wgsl" or "glsl"', (value) => ["spirv", "nir", "wgsl", "glsl"].includes(value as string)],
  dump: [
    'a whole number from 1, or "all"',
    (value) => value === "all" || (Number.isInteger(value) && Number(value) >= 1),
  ],
  simplify: "boolean",
  specDefaults: ["a plain object of values by id", (value) => ROUTE_RULES.spec[1](value)],
  freezeSpec: "boolean",
  preset: ["a string, or an array of them", (value) => [value].flat().every((it) => typeof it === "string")],
  passes: ["an array", (value) => Array.isArray(value)],
  removeUnused: "boolean",
  runner: ["a PassRunner", (value) => typeof (value as PassRunner | null)?.run === "function"],
  keepInterface: "boolean",
  onLine: "function",
  to: ['"nir", "spirv", "wgsl" or "glsl"', (value) => ["nir", "spirv", "wgsl", "glsl"].includes(value as string)],
};

const RULES: OptionRules<CompileOptions> = /* @__PURE__ */ Object.assign(
  /* @__PURE__ */ Object.assign({}, ROUTE_RULES, WGSL_RULES, GLSL_RULES),
  SPIRV_RULES,
  OTHER_RULES,
);

/** Throws a usage error for an option that is misspelt or of the wrong type, as JavaScript callers can give. */
export function checkOptionTypes(options: object): void {
  checkOptionRules(options, RULES);
}
