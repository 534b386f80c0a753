import { type CompileOptions, checkCompileOptions } from "@nir/compiler";
import { checkOptionRules, type OptionRules } from "@nir/core";

/** The options that mean what they do for `compile`. */
const COMPILER_OPTIONS = [
  "stage",
  "defines",
  "optimize",
  "renderTarget",
  "flipY",
  "keepInterface",
  "bindingMap",
  "bindingShifts",
  "imageFormats",
  "descriptorCounts",
  "ignorePointSize",
  "acceptLoss",
  "targetEnv",
] as const;

type CompilerOptions = Pick<CompileOptions, (typeof COMPILER_OPTIONS)[number]>;

/** How one shader is compiled. */
export interface ShaderOptions extends CompilerOptions {
  /** The language of the code that is exported. By default, `"wgsl"`. */
  readonly to?: "wgsl" | "glsl" | "spirv";
  /** The entry points to take. By default, all. */
  readonly entry?: string | readonly string[];
  /** Values to compile in for overrides and specialisation constants, by name or id. A shader takes those that it has. */
  readonly constants?: Readonly<Record<string, number | boolean>>;
  /** The fragment shader to compile together with this vertex shader, by its path from this one's folder. */
  readonly link?: string;
  /** By default, true in a production build. */
  readonly minify?: boolean;
  /** Names that WGSL keeps when it is minified as it is written. */
  readonly keep?: readonly string[];
  /** Also export `sourceMap`, which holds the source's text. SPIR-V has none. */
  readonly sourceMap?: boolean;
}

/** The options of the plugin. Those of `perFile` come on top of these, and those of an import's query on top of both. */
export interface Options extends Omit<ShaderOptions, "link" | "keep"> {
  /** The folder that paths in options and messages start from. By default, the bundler's. */
  readonly root?: string;
  /** Where `#include` looks, after the folder of the file that it is in. */
  readonly includeFolders?: readonly string[];
  /** The extensions of shaders. By default `.wgsl`, `.glsl`, `.vert`, `.frag`, `.comp` and `.spv`. */
  readonly extensions?: readonly string[];
  /** Matches the absolute paths of files to leave to other plugins. */
  readonly exclude?: RegExp;
  /** Whether to write type declarations beside each shader, which is the default. `"nodenext"` names them for that module resolution. */
  readonly declarations?: boolean | "nodenext";
  /** Gives the options of one shader, from its path below the root with `/` between folders. */
  readonly perFile?: (path: string) => ShaderOptions | undefined;
}

const EXTENSIONS = [".wgsl", ".glsl", ".vert", ".frag", ".comp", ".spv"];

const isStrings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");

/** The compiler judges the values of its own options. */
const ANY = ["", () => true] as const;

const SHADER_RULES: OptionRules<ShaderOptions> = {
  ...(Object.fromEntries(COMPILER_OPTIONS.map((name) => [name, ANY])) as Record<keyof CompilerOptions, typeof ANY>),
  to: ['"wgsl", "glsl" or "spirv"', (value) => ["wgsl", "glsl", "spirv"].includes(value as string)],
  entry: ["a name, or a list of names", (value) => isStrings([value].flat()) && [value].flat().length > 0],
  constants: "object",
  link: "string",
  minify: "boolean",
  keep: ["a list of names", isStrings],
  sourceMap: "boolean",
};

const { link: _link, keep: _keep, ...SHARED_RULES } = SHADER_RULES;

const RULES: OptionRules<Options> = {
  ...SHARED_RULES,
  root: "string",
  includeFolders: ["a list of paths", isStrings],
  extensions: [
    'a list such as [".wgsl", ".fs"]',
    (value) => isStrings(value) && value.length > 0 && value.every((item) => /^(?:\.[\w-]+)+$/.test(item)),
  ],
  exclude: ["a regular expression", (value) => value instanceof RegExp],
  declarations: ['true, false or "nodenext"', (value) => typeof value === "boolean" || value === "nodenext"],
  perFile: "function",
};

export function compilerOptions(options: CompilerOptions): CompilerOptions {
  return Object.fromEntries(COMPILER_OPTIONS.map((name) => [name, options[name]]));
}

export function checkOptions(options: Options): void {
  checkOptionRules(options, RULES);
  checkCompileOptions(compilerOptions(options));
}

export function checkShaderOptions(options: ShaderOptions): void {
  checkOptionRules(options, SHADER_RULES);
  checkCompileOptions(compilerOptions(options));
}

/** Later options replace earlier ones, but for `defines`, which are merged by name. */
export function mergeOptions(layers: readonly ShaderOptions[]): ShaderOptions {
  const given = layers.flatMap((layer) => Object.entries(layer).filter(([, value]) => value !== undefined));
  return {
    ...Object.fromEntries(given),
    defines: Object.fromEntries(layers.flatMap(({ defines = {} }) => Object.entries(defines))),
  };
}

/** Matches a shader's path, with or without a query. esbuild takes it too, so it must be valid in Go. */
export function shaderPattern({ extensions = EXTENSIONS }: Options): RegExp {
  return new RegExp(`(?:${extensions.join("|").replaceAll(".", "\\.")})(?:\\?|$)`, "i");
}
