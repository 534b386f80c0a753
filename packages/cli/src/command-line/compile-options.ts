// The options that `nir opt` and `nir link` share.
import { type CompileOptions, checkOptions, type OutputFormat, writeShaders } from "@nir/compiler";
import { createShader, NirError } from "@nir/core";
import { FORMATS, formatOfPath } from "../files/destinations.js";
import { displayName, readText } from "../files/read.js";
import { TRACE_OPTIONS } from "../passes/trace.js";
import type { Arguments } from "./arguments.js";
import type { OptionTable } from "./command.js";
import { PASS_OPTIONS, passOptions, READ_OPTIONS, readOptions, specValues } from "./shared-options.js";

/** All but `--output`, which each command describes itself. */
export const COMPILE_OPTIONS: OptionTable = {
  to: { value: FORMATS.join("|"), help: "The output format" },
  ...PASS_OPTIONS,
  ...READ_OPTIONS,
  spec: { value: "ID=VALUE", repeats: true, help: "Freeze a specialisation constant. May be repeated" },
  "remove-unused": { help: "Remove unused inputs, resources and specialisation constants" },
  "target-env": { value: "ENV", help: "SPIR-V: the version, such as vulkan1.2 or spv1.4 (default: the input's)" },
  "strip-names": { help: "SPIR-V: leave out names" },
  minify: { help: "WGSL: short names and no spare white space" },
  "flip-y": { help: "WGSL: negate the Y of the position that a vertex shader writes" },
  "binding-map": { value: "FILE.json", help: "WGSL: place bindings as this file says" },
  reflect: { value: "FILE.json|DIR", help: "WGSL: write the reflection; for several outputs, into a folder" },
  ...TRACE_OPTIONS,
};

const ONLY_FOR: Readonly<Record<string, OutputFormat>> = {
  "strip-names": "spirv",
  minify: "wgsl",
  "flip-y": "wgsl",
  "binding-map": "wgsl",
  reflect: "wgsl",
};

/**
 * The format of every output, or `undefined` if each file that goes into a folder keeps its own.
 * Throws if an option that was given means nothing for that format.
 */
export function outputFormat(args: Arguments, intoFolder: boolean): OutputFormat | undefined {
  const format =
    args.choice("to", FORMATS) ?? (intoFolder ? undefined : (formatOfPath(args.string("output") ?? "") ?? "nir"));
  for (const [name, needed] of Object.entries(ONLY_FOR)) {
    if (args.has(name) && needed !== (format ?? "spirv")) throw new NirError("usage", `--${name} needs --to ${needed}`);
  }
  return format;
}

function readJson<T>(path: string): T {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new NirError("input", `not JSON: ${(error as Error).message}`, { file: displayName(path) });
  }
}

/** What {@link COMPILE_OPTIONS} ask of the compiler, checked, apart from the format and tracing. */
export async function compileOptions(args: Arguments): Promise<CompileOptions> {
  const bindingMap = args.string("binding-map");
  const options: CompileOptions = {
    ...readOptions(args),
    ...(await passOptions(args)),
    spec: specValues(args),
    removeUnused: args.has("remove-unused"),
    targetEnv: args.string("target-env") as CompileOptions["targetEnv"],
    stripNames: args.has("strip-names"),
    minify: args.has("minify"),
    flipY: args.has("flip-y"),
    bindingMap: bindingMap === undefined ? undefined : readJson(bindingMap),
  };
  checkOptions(options);
  // Only the writer knows its targets. Asking it now reports a wrong one once, and before glslang is given it.
  if (options.targetEnv) writeShaders(createShader("vertex"), { to: "spirv", targetEnv: options.targetEnv });
  return options;
}
