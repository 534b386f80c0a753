// The options that `nir opt` and `nir link` share.
import type { OutputFormat } from "@nir/compiler";
import { NirError } from "@nir/core";
import { FORMATS, formatOfOutput } from "../files/destinations.js";
import { STANDARD_STREAM } from "../files/write.js";
import type { Arguments } from "./arguments.js";
import type { OptionTable } from "./command.js";
import { PASS_OPTIONS, READ_OPTIONS, TRACE_OPTIONS } from "./shared-options.js";

/** All but `--output`, which each command describes itself. */
export const COMPILE_OPTIONS: OptionTable = {
  to: { value: FORMATS.join("|"), help: "The output format" },
  ...PASS_OPTIONS,
  ...READ_OPTIONS,
  spec: { value: "ID=VALUE", repeats: true, help: "Freeze a specialisation constant, by id or name. May be repeated" },
  "set-spec-const-default-value": {
    value: '"ID:VALUE ..."',
    repeats: true,
    help: "Give specialisation constants other defaults",
  },
  "freeze-spec-const": { help: "Freeze all other specialisation constants at their defaults" },
  "remove-unused": { help: "Remove unused inputs, resources and specialisation constants" },
  "target-env": { value: "ENV", help: "SPIR-V: the version, such as vulkan1.2 or spv1.4 (default: the input's)" },
  "strip-debug": { help: "Leave out all debug information, and from SPIR-V names too" },
  "strip-names": { help: "SPIR-V: the same as --strip-debug" },
  "strip-locations": { help: "Leave out all debug information but names" },
  "strip-nonsemantic": { help: "SPIR-V: leave out NonSemantic instructions and HLSL's semantics" },
  "keep-locations": { short: "g", help: "SPIR-V from GLSL: keep source locations" },
  minify: { help: "WGSL, GLSL: short names and no spare white space" },
  "flip-y": { help: "WGSL, GLSL: negate the Y of the position that a vertex shader writes" },
  "binding-map": { value: "FILE.json", help: "WGSL: place bindings as this file says" },
  "binding-shift": {
    value: "KIND=N",
    repeats: true,
    help: "WGSL: add N to the bindings of kind b, t, s or u, as in HLSL. May be repeated",
  },
  "image-format": {
    value: "SET.BINDING=FORMAT",
    repeats: true,
    help: "WGSL: the format of a storage image that declares none. May be repeated",
  },
  "descriptor-count": {
    value: "SET.BINDING=N",
    repeats: true,
    help: "WGSL: how many elements of a descriptor array are bound. May be repeated",
  },
  "ignore-point-size": { help: "WGSL: drop the point size, since no points are drawn" },
  "accept-loss": {
    value: "NAME",
    repeats: true,
    help: "WGSL, GLSL: drop float-controls, memory-order or reconvergence. May be repeated",
  },
  reflect: { value: "FILE.json|DIR", help: "WGSL, GLSL: write the reflection; for several outputs, into a folder" },
  ...TRACE_OPTIONS,
};

const ONLY_FOR: Readonly<Record<string, readonly OutputFormat[]>> = {
  "strip-names": ["spirv"],
  minify: ["wgsl", "glsl"],
  "flip-y": ["wgsl", "glsl"],
  "binding-map": ["wgsl"],
  "binding-shift": ["wgsl"],
  "image-format": ["wgsl"],
  "descriptor-count": ["wgsl"],
  "ignore-point-size": ["wgsl"],
  "accept-loss": ["wgsl", "glsl"],
  reflect: ["wgsl", "glsl"],
};

/**
 * The format of every output, or `undefined` if each keeps its input's, which the names suggest is `kept`.
 * Throws if an option that was given means nothing for that format.
 */
export function outputFormat(args: Arguments, intoFolder: boolean, kept: OutputFormat): OutputFormat | undefined {
  const format =
    args.choice("to", FORMATS) ?? (intoFolder ? undefined : formatOfOutput(args.string("output") ?? STANDARD_STREAM));
  for (const [name, needed] of Object.entries(ONLY_FOR)) {
    if (args.has(name) && !needed.includes(format ?? kept))
      throw new NirError("usage", `--${name} needs --to ${needed.join(" or ")}`);
  }
  return format;
}
