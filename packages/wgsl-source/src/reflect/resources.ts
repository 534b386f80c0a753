// The bindings of some entry points, with the entries of their layouts.
import {
  addLayoutEntry,
  type Binding,
  type DataLayout,
  type Feature,
  type Immediate,
  type LayoutEntry,
  type Reflection,
  type StorageFormat,
  VISIBILITY,
  type ViewDimension,
} from "@nir/source";
import type { Declaration, EntryPoint, ValueDeclaration, WgslModule } from "../syntax/tree.js";
import { predeclaredNames } from "../types/predeclared.js";
import { F32, I32, type Type } from "../types/types.js";
import { findSampling } from "./sampling.js";

/** The textures that a sampler reads, and the samplers that read a depth or an integer, which WebGPU does not let them filter. */
function specialHandles(module: WgslModule, entryPoints: readonly EntryPoint[]): Set<Declaration> {
  const special = new Set<Declaration>();
  if (!module.declarations.some(({ type }) => type.kind === "sampler")) return special;
  const sampling = findSampling(module);
  for (const { declaration } of entryPoints) {
    for (const [sampler, textures] of sampling.get(declaration)!) {
      for (const texture of textures) {
        special.add(texture);
        if (texture.type.texture!.class === "depth" || texture.type.element !== F32) special.add(sampler);
      }
    }
  }
  return special;
}

function entryOf(
  { type, space, access }: ValueDeclaration,
  isSpecial: boolean,
  features: Set<Feature>,
): Omit<LayoutEntry, "binding" | "visibility"> {
  const { texture, element } = type;
  if (type.kind === "sampler")
    return { sampler: { type: type.name !== "sampler" ? "comparison" : isSpecial ? "non-filtering" : "filtering" } };
  if (!texture) {
    const kind = space === "uniform" ? space : access === "read" ? "read-only-storage" : "storage";
    return { buffer: { type: kind, minBindingSize: type.size } };
  }
  if (texture.class === "external") return { externalTexture: {} };
  const viewDimension = (texture.dimension + (texture.arrayed ? "-array" : "")) as ViewDimension;
  const format = texture.format as StorageFormat | undefined;
  if (!format) {
    const floats = texture.class === "depth" ? "depth" : isSpecial ? "float" : "unfilterable-float";
    const sampleType = element === F32 ? floats : element === I32 ? "sint" : "uint";
    return { texture: { sampleType, viewDimension, multisampled: texture.multisampled } };
  }
  if (predeclaredNames().get(format)!.needs) features.add("texture-formats-tier1");
  if (format === "bgra8unorm") features.add("bgra8unorm-storage");
  if (type.access === "read_write" && !format.startsWith("r32")) features.add("texture-formats-tier2");
  const mode = type.access === "read_write" ? "read-write" : (`${type.access!}-only` as const);
  return { storageTexture: { access: mode, format, viewDimension } };
}

/** Adds the `features` that storage textures need. */
export function reflectResources(
  module: WgslModule,
  entryPoints: readonly EntryPoint[],
  layoutOf: (type: Type) => DataLayout,
  features: Set<Feature>,
): Pick<Reflection, "bindGroups" | "bindings" | "immediates"> {
  const users = new Map(module.declarations.map((declaration) => [declaration, [] as EntryPoint[]]));
  for (const entryPoint of entryPoints) for (const used of entryPoint.uses) users.get(used)!.push(entryPoint);
  const special = specialHandles(module, entryPoints);
  const bindGroups: LayoutEntry[][] = [];
  const bindings: Binding[] = [];
  const immediates: Immediate[] = [];
  for (const [variable, using] of users) {
    if (variable.kind !== "var" || using.length === 0) continue;
    const { name, type, space, settings } = variable;
    const { group, binding } = settings;
    const named = { name, originalName: name };
    const names = using.map(({ declaration }) => declaration.name);
    if (space === "immediate") immediates.push({ ...named, entryPoints: names, layout: layoutOf(type) });
    if (group === undefined || binding === undefined) continue;
    const kind = type.kind === "texture" || type.kind === "sampler" ? type.kind : "buffer";
    const layout = kind === "buffer" && { layout: layoutOf(type) };
    bindings.push({ ...named, group, binding, kind, source: { set: group, binding }, entryPoints: names, ...layout });
    const visibility = using.reduce((bits, { stage }) => bits | VISIBILITY[stage], 0);
    addLayoutEntry(bindGroups, group, { binding, visibility, ...entryOf(variable, special.has(variable), features) });
  }
  return { bindGroups, bindings, ...(immediates.length > 0 && { immediates }) };
}
