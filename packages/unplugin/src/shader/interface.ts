// The generator of typed modules takes WebGPU's reflection. These put the other targets' interfaces in that shape.
import type { GlslReflection, GlslResource } from "@nir/glsl";
import {
  adoptStructs,
  type Binding,
  type BindingKind,
  type DataLayout,
  type LayoutEntry,
  type Reflection,
  type Struct,
  StructTable,
} from "@nir/source";

export type Interface = Reflection<string>;

function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const keys = items.map((item) => JSON.stringify(keyOf(item)));
  return items.filter((_, i) => keys.indexOf(keys[i]) === i);
}

/** One interface for several stages, which has each resource and struct once. */
export function joinInterfaces(parts: readonly Interface[]): Interface {
  const table = new StructTable();
  const adopted = parts.map((part) => {
    const rename = adoptStructs(table, part.structs);
    return {
      ...part,
      bindings: part.bindings.map((it) => (it.layout ? { ...it, layout: rename(it.layout) } : it)),
      immediates: (part.immediates ?? []).map((it) => ({ ...it, layout: rename(it.layout) })),
    };
  });
  const groups = Math.max(...parts.map(({ bindGroups }) => bindGroups.length));
  return {
    features: [],
    entryPoints: parts.flatMap(({ entryPoints }) => entryPoints),
    bindGroups: Array.from({ length: groups }, (_, group) => parts.flatMap((part) => part.bindGroups[group] ?? [])),
    bindings: firstOfEach(
      adopted.flatMap(({ bindings }) => bindings),
      ({ name, group, binding }) => [name, group, binding],
    ),
    overrides: firstOfEach(
      parts.flatMap(({ overrides }) => overrides),
      ({ name }) => name,
    ),
    structs: table.structs,
    immediates: firstOfEach(
      adopted.flatMap(({ immediates }) => immediates),
      ({ name, layout }) => [name, layout],
    ),
  };
}

/** Adds those of the source's structs that a translation has lost, such as that of a vertex. */
export function withStructs(described: Interface, structs: readonly Struct[]): Interface {
  const names = new Set(described.structs.map(({ name }) => name));
  return { ...described, structs: [...described.structs, ...structs.filter(({ name }) => !names.has(name))] };
}

/** The sizes of its buffers are those that WebGL wants to be bound. */
export function glslInterface({ entryPoints, blocks, textures, structs }: GlslReflection): Interface {
  const placed = (kind: BindingKind, resource?: GlslResource, layout?: DataLayout): Binding[] => {
    if (resource?.group === undefined || resource.binding === undefined) return [];
    const { originalName, group, binding } = resource;
    return [{ name: originalName, originalName, kind, group, binding, entryPoints: [], layout }];
  };
  const bindGroups: LayoutEntry[][] = [];
  for (const { group, binding = 0, size } of blocks) {
    if (group === undefined) continue;
    while (bindGroups.length <= group) bindGroups.push([]);
    bindGroups[group].push({ binding, visibility: 0, buffer: { type: "uniform", minBindingSize: size } });
  }
  const unplaced = blocks.filter(({ group }) => group === undefined);
  const sizeOf = ({ name, size }: Struct): number => unplaced.find(({ layout }) => layout.type === name)?.size ?? size;
  return {
    features: [],
    entryPoints: entryPoints.map((it) => ({ ...it, name: it.originalName, inputs: [], outputs: [] })),
    bindGroups,
    bindings: [
      ...blocks.flatMap((block) => placed("buffer", block, block.layout)),
      ...textures.flatMap(({ texture, sampler }) => [...placed("texture", texture), ...placed("sampler", sampler)]),
    ],
    overrides: [],
    structs: structs.map((struct) => ({ ...struct, size: sizeOf(struct) })),
    immediates: unplaced.map(({ originalName, layout }) => ({
      name: originalName,
      originalName,
      entryPoints: [],
      layout,
    })),
  };
}

/** SPIR-V has its own names for entry points, and its resources at their sets and bindings, not where WebGPU would put them. */
export function spirvInterface(reflection: Interface): Interface {
  const { entryPoints, bindings, immediates = [] } = reflection;
  const bound = bindings.flatMap(({ source, ...own }) =>
    source ? [{ ...own, name: own.originalName || own.name, group: source.set, binding: source.binding }] : [],
  );
  const pushed = bindings.flatMap(({ kind, layout, ...own }) =>
    kind === "push-constants" && layout ? [{ ...own, layout }] : [],
  );
  return {
    ...reflection,
    entryPoints: entryPoints.map((it) => ({ ...it, name: it.originalName })),
    bindGroups: [],
    bindings: firstOfEach(bound, ({ group, binding, layout }) => [group, binding, layout]),
    immediates: [...immediates, ...pushed],
  };
}
