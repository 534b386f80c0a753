import { genericIndex, isResourceMode, type Variable } from "@nir/core";
import type { Immediate } from "@nir/source";
import type { PlacementOptions } from "../bindings.js";
import { descriptorKey } from "../bindings.js";
import { EntryPointWriter } from "../emit/entry-point.js";
import type { Port } from "../emit/interface.js";
import type { Resource } from "../emit/resources.js";

const EXTERNAL: Resource = { space: "", type: "texture_external", entry: { externalTexture: {} } };

/** Writes a shader that was read from WGSL with the interface that it had there, whatever its code still uses. */
export class NativeEntryPointWriter extends EntryPointWriter {
  readonly immediates: Immediate[] = [];

  /** `layout: "auto"` has a binding for each resource that the code mentions, and a bind group must match that. */
  override declareResources({ bindingMap }: PlacementOptions): void {
    const { module, memory, used } = this;
    const { variables } = this.shader;
    const resources = variables.filter((it) => isResourceMode(it.mode));
    const immediates = variables.filter((it) => it.mode === "push_const");
    const idle = [...resources, ...immediates].filter((it) => !used.has(it));
    const inputs = variables.filter((it) => it.mode === "shader_in" && genericIndex(it.location) !== undefined);
    for (const variable of [...idle, ...inputs]) used.add(variable);
    const own = resources.map((it) => [
      descriptorKey(it) + (it.type.kind === "sampler" ? ":sampler" : ""),
      { group: it.descriptorSet ?? 0, binding: it.binding ?? 0 },
    ]);
    super.declareResources({ bindingMap: { ...Object.fromEntries(own), ...bindingMap } });
    for (const variable of immediates) {
      const { name: originalName, type } = variable;
      const spelt = `: ${module.type(type, { buffer: "ubo" })}`;
      const name = module.names.readable(
        memory.addGlobal(variable, originalName, "immediate", "var<immediate>", spelt),
      );
      this.immediates.push({ name, originalName, entryPoints: [this.name], layout: module.layouts.ofBuffer(type) });
    }
    for (const variable of idle)
      this.prologue.push(`_ = ${variable.type.kind === "struct" ? "&" : ""}${memory.places.get(variable)!.text};`);
  }

  protected override resource(variable: Variable): Resource {
    const { type } = variable;
    return type.kind === "image" && type.dim === "External" ? EXTERNAL : super.resource(variable);
  }

  protected override port(variable: Variable, isDualSource: boolean): Port {
    const port = super.port(variable, isDualSource);
    const { depthLayout } = this.shader.info.fs;
    if (variable.location === "FRAG_RESULT_DEPTH" && (depthLayout === "less" || depthLayout === "greater"))
      return { ...port, attributes: `@builtin(frag_depth, ${depthLayout})` };
    if (port.located?.interpolate !== "flat" || !variable.centroid) return port;
    // The reader marks `either` so, since a flat value has no other use for a centroid.
    const interpolate = "flat, either";
    return {
      ...port,
      attributes: port.attributes.replace("flat", interpolate),
      located: { ...port.located, interpolate },
    };
  }

  protected override workgroupSize(defaults: readonly number[]): string {
    const { requiredSubgroupSize } = this.shader.info;
    if (!requiredSubgroupSize) return super.workgroupSize(defaults);
    this.module.enable("subgroups", "subgroups");
    this.module.enable("subgroup_size_control", "subgroup-size-control");
    return `${super.workgroupSize(defaults)} @subgroup_size(${requiredSubgroupSize})`;
  }
}

/** The immediate data of several entry points, with each variable once. */
export function mergeImmediates(all: readonly Immediate[]): Immediate[] {
  const merged = new Map<string, Immediate>();
  for (const it of all)
    merged.set(it.name, { ...it, entryPoints: [...(merged.get(it.name)?.entryPoints ?? []), ...it.entryPoints] });
  return [...merged.values()];
}
