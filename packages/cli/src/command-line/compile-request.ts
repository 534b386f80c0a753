// What the options of `nir opt` and `nir link` ask of the compiler. Checking them loads all of it.
import { type CompileOptions, checkCompileOptions } from "@nir/compiler";
import { NirError } from "@nir/core";
import { readText } from "../files/load.js";
import { displayName } from "../files/read.js";
import { passOptions } from "../passes/requests.js";
import { printableName } from "../terminal/streams.js";
import type { Arguments } from "./arguments.js";
import { specDefaults, specValues } from "./shared-options.js";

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

/** The `KEY=VALUE` pairs of an option that repeats, or `undefined` if it has none. `shape` has a group for each side. */
function pairs<Value>(
  args: Arguments,
  name: string,
  shape: RegExp,
  example: string,
  parse: (text: string) => Value,
): Record<string, Value> | undefined {
  const values = new Map<string, Value>();
  for (const given of args.strings(name)) {
    const match = shape.exec(given);
    if (!match) throw new NirError("usage", `--${name} takes a value like ${example}, not "${given}"`);
    const [, key = "*", text] = match;
    if (values.has(key)) throw new NirError("usage", `--${name} gives ${key} twice`);
    values.set(key, parse(text));
  }
  return values.size ? Object.fromEntries(values) : undefined;
}

/** The compiler's options, checked, apart from how to read an input, the format and tracing. */
export async function compileOptions(args: Arguments): Promise<CompileOptions> {
  const bindingMap = args.string("binding-map");
  const options: CompileOptions = {
    ...(await passOptions(args)),
    spec: specValues(args),
    specDefaults: specDefaults(args),
    freezeSpec: args.has("freeze-spec-const"),
    removeUnused: args.has("remove-unused"),
    targetEnv: args.string("target-env") as CompileOptions["targetEnv"],
    stripNames: args.has("strip-names") || args.has("strip-debug"),
    stripNonSemantic: args.has("strip-nonsemantic"),
    stripLocations:
      args.has("strip-locations") || args.has("strip-debug") || (args.has("keep-locations") ? false : undefined),
    minify: args.has("minify"),
    acceptLoss: args.strings("accept-loss") as CompileOptions["acceptLoss"],
    flipY: args.has("flip-y"),
    bindingShifts: pairs(args, "binding-shift", /^([btsu])=(\d+)$/, "t=16, for b, t, s or u", Number),
    imageFormats: pairs(
      args,
      "image-format",
      /^(?:(\d+\.\d+|\*)=)?(\w+)$/,
      "0.1=rgba8unorm",
      String,
    ) as CompileOptions["imageFormats"],
    descriptorCounts: pairs(args, "descriptor-count", /^(?:(\d+\.\d+|\*)=)?([1-9]\d*)$/, "0.1=4", Number),
    ignorePointSize: args.has("ignore-point-size"),
    bindingMap: bindingMap === undefined ? undefined : readBindingMap(bindingMap),
  };
  checkCompileOptions(options);
  return options;
}
