import { checkOptionRules, clone, NirError, type Shader, type Variable } from "@nir/core";
import { type BindingKind, type BindingMap, checkBindingMap, DRAW_PARAMETERS_BINDING } from "./bindings.js";
import { EntryPointWriter } from "./emit/entry-point.js";
import { Module } from "./emit/module.js";
import { formatStatements } from "./emit/text.js";
import { checkShader } from "./passes/check.js";
import { flipY } from "./passes/varyings.js";
import { prepare } from "./prepare.js";
import { type Binding, type LayoutEntry, mergeEntries, type Reflection } from "./reflection.js";
import { unsupported, type WarningOptions } from "./unsupported.js";

export interface WriteWgslOptions extends WarningOptions {
  /** Short names, but for entry points and overrides, and no spare white space. Default `false`. */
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

/** WebGPU guarantees four; this only keeps the reflection's list small. */
const MAX_GROUPS = 256;

function reflectBindings(writers: readonly EntryPointWriter[]): Pick<Reflection, "bindGroups" | "bindings"> {
  const groups: LayoutEntry[][] = [];
  const bindings = new Map<string, Binding>();
  for (const [binding, entry] of writers.flatMap((writer) => writer.bindings)) {
    if (binding.group >= MAX_GROUPS) throw unsupported(`the descriptor set ${binding.group}`);
    while (groups.length <= binding.group) groups.push([]);
    const entries = groups[binding.group];
    const at = entries.findIndex((other) => other.binding === entry.binding);
    const merged = at < 0 ? entry : mergeEntries(entries[at], entry);
    const slot = `${binding.group}.${binding.binding}`;
    const first = bindings.get(slot) ?? binding;
    if (!merged || JSON.stringify(first.source) !== JSON.stringify(binding.source))
      throw unsupported("a binding that entry points use in different ways", "write them one at a time");
    entries[at < 0 ? entries.length : at] = merged;
    bindings.set(slot, first);
  }
  return {
    bindGroups: groups.map((entries) => entries.sort((a, b) => a.binding - b.binding)),
    bindings: [...bindings.values()],
  };
}

/**
 * Writes vertex, fragment and compute shaders as one WGSL module, and leaves them as they were.
 * Throws an `unsupported` error, which starts with the feature, for what WebGPU cannot do.
 */
export function writeWgsl(shaders: Shader | readonly Shader[], options: WriteWgslOptions = {}): WgslResult {
  checkOptionRules(options, { minify: "boolean", flipY: "boolean", bindingMap: "object", onWarning: "function" });
  const { minify = false, bindingMap = {} } = options;
  const all = [shaders].flat();
  if (!all.length) throw new NirError("usage", "writeWgsl needs at least one shader");
  for (const shader of all) checkShader(shader);
  checkBindingMap(bindingMap);
  const module = new Module(minify);
  const names = all.map((shader) => module.names.make(shader.entryPoint.name, "main", true));
  const writers = all.map(clone).map((shader, i) => {
    const modes = new Map(shader.variables.map((variable) => [variable, variable.mode]));
    const kindOf = (variable: Variable): BindingKind => {
      if (variable.mode !== "ubo")
        return variable.mode === "ssbo" ? "buffer" : variable.type.kind === "sampler" ? "sampler" : "texture";
      if (modes.get(variable) === "push_const") return "push-constants";
      return !modes.has(variable) && variable.binding === DRAW_PARAMETERS_BINDING && variable.index === undefined
        ? "draw-parameters"
        : "buffer";
    };
    prepare(shader, options);
    if (options.flipY) flipY(shader);
    const writer = new EntryPointWriter(module, shader, names[i]);
    writer.declareResources(kindOf, bindingMap);
    return writer;
  });
  const written = writers.map((writer) => writer.write());
  const overrides = [...module.overrides.values()];
  const sections = [
    [...module.directives].sort().reverse(),
    module.structs,
    overrides.map((override) => override.declaration),
    ...writers.map((writer) => writer.globals),
    module.helpers,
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
      ...reflectBindings(writers),
      overrides: overrides.map(({ declaration: _, ...override }) => override),
    },
  };
}
