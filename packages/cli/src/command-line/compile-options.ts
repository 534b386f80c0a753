// The options that `nir opt` and `nir link` share.
import { type CompileOptions, checkCompileOptions, type OutputFormat } from "@nir/compiler";
import { NirError } from "@nir/core";
import { FORMATS, formatOfPath } from "../files/destinations.js";
import { displayName, readText } from "../files/read.js";
import { TRACE_OPTIONS } from "../passes/trace.js";
import { printableName } from "../terminal/streams.js";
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

/** Reads and checks the file of `--binding-map`, so that a fault in it is not blamed on each shader. */
function readBindingMap(path: string): CompileOptions["bindingMap"] {
  const text = readText(path);
  const file = displayName(path);
  try {
    const bindingMap = JSON.parse(text);
    checkCompileOptions({ bindingMap });
    return bindingMap;
  } catch (error) {
    if (error instanceof NirError && error.kind === "usage") throw new NirError("input", error.reason, { file });
    if (!(error instanceof SyntaxError)) throw error;
    const [, reason = error.message, position] = /^(.*?)(?: in JSON)? at position (\d+)/s.exec(error.message) ?? [];
    const lines = position === undefined ? undefined : text.slice(0, Number(position)).split(/\r\n?|\n/);
    const place = lines && { line: lines.length, column: lines[lines.length - 1].length + 1 };
    throw new NirError("input", `not JSON: ${printableName(reason)}`, { file, ...place });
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
    bindingMap: bindingMap === undefined ? undefined : readBindingMap(bindingMap),
  };
  checkCompileOptions(options);
  return options;
}
