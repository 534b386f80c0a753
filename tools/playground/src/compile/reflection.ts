// Lays the parts of a reflection that people look up out as tables. The JSON has all of it.
import type { GlslReflection, GlslResource } from "@nir/glsl";
import type { Binding, Reflection, Struct } from "@nir/source";
import type { Reflected, Table } from "./protocol.js";

type Cell = string | number | boolean | undefined;

function table(title: string, head: readonly string[], rows: readonly (readonly Cell[])[]): Table {
  return { title, head, rows: rows.map((row) => row.map((cell) => String(cell ?? ""))) };
}

function structTable({ originalName, name, size, members }: Struct): Table {
  const rows = members.map((it) => [it.name, it.type, it.offset, it.size, it.stride]);
  return table(`struct ${originalName || name}, ${size} bytes`, ["Member", "Type", "Offset", "Size", "Stride"], rows);
}

function reflected(reflection: object, tables: readonly Table[], warnings: readonly string[]): Reflected {
  return {
    json: `${JSON.stringify(reflection, null, 2)}\n`,
    tables: tables.filter(({ rows }) => rows.length),
    warnings,
  };
}

function describeBinding({ group, binding, kind, layout }: Binding, { bindGroups }: Reflection<string>): string {
  const { buffer, texture, sampler, storageTexture } = bindGroups[group]?.find((it) => it.binding === binding) ?? {};
  if (buffer) return `${buffer.type} ${layout?.type ?? ""}`;
  if (texture) return `${texture.viewDimension} texture of ${texture.sampleType}`;
  if (storageTexture) return `${storageTexture.access} ${storageTexture.format} texture`;
  return sampler ? `${sampler.type} sampler` : kind;
}

export function webGpuTables(reflection: Reflection<string>, warnings: readonly string[]): Reflected {
  const { entryPoints, bindings, overrides, features, structs, immediates = [] } = reflection;
  const ports = entryPoints.flatMap(({ name, inputs, outputs }) => [
    ...inputs.map((it) => [it.originalName || it.name, it.type, `in ${it.location}`, name]),
    ...outputs.map((it) => [it.originalName || it.name, it.type, `out ${it.location}`, name]),
  ]);
  const resources = bindings.map((it) => {
    const { group, binding, source = { set: group, binding } } = it;
    const element = source.element === undefined ? "" : `[${source.element}]`;
    return [
      (it.originalName || it.name) + element,
      describeBinding(it, reflection),
      `${group}.${binding}`,
      `${source.set}.${source.binding}`,
    ];
  });
  const tables = [
    table(
      "Entry points",
      ["Name", "Stage", "Workgroup"],
      entryPoints.map((it) => [it.name, it.stage, it.workgroupSize?.join(" × ")]),
    ),
    table("Inputs and outputs", ["Name", "Type", "Location", "Entry point"], ports),
    table("Bindings", ["Name", "Type", "In WGSL", "In the source"], resources),
    table(
      "Immediate data",
      ["Name", "Type"],
      immediates.map((it) => [it.originalName, it.layout.type]),
    ),
    table(
      "Overrides",
      ["Name", "Type", "Id", "Default"],
      overrides.map((it) => [it.name, it.type, it.id, it.default]),
    ),
    ...structs.map(structTable),
    table(
      "Features",
      ["To request"],
      features.map((name) => [name]),
    ),
  ];
  return reflected(reflection, tables, warnings);
}

export function webGlTables(reflection: GlslReflection): Reflected {
  const { attributes, varyings, outputs, blocks, textures, uniforms, structs, extensions } = reflection;
  const origin = ({ originalName, group, binding }: GlslResource): string =>
    group === undefined ? originalName : `${originalName} (${group}.${binding})`;
  const ports = Object.entries({ attribute: attributes, varying: varyings, output: outputs }).flatMap(([kind, list]) =>
    list.map((it) => [it.name, it.type, `${kind} ${it.location}`, it.originalName]),
  );
  const added = [
    [reflection.targetHeight, "float", "the height of the render target"],
    [reflection.firstVertex, "int", "the first vertex"],
    [reflection.firstInstance, "int", "the first instance"],
    [reflection.drawIndex, "int", "the index of the draw"],
    ...textures.map(({ levels, name }) => [levels, "int", `the number of levels of ${name}`]),
  ].filter(([name]) => name);
  const tables = [
    table("Inputs and outputs", ["Name", "Type", "Location", "In the source"], ports),
    table(
      "Uniform blocks",
      ["Name", "Size", "Point", "In the source"],
      blocks.map((it) => [it.name, it.size, it.point, origin(it)]),
    ),
    table(
      "Textures",
      ["Name", "Type", "Unit", "In the source"],
      textures.map((it) => [it.name, it.type, it.unit, origin(it.texture)]),
    ),
    table(
      "Uniforms",
      ["Name", "Type", "Set it to"],
      [...uniforms.map((it) => [it.name, it.type, it.originalName]), ...added],
    ),
    ...structs.map(structTable),
    table(
      "Extensions",
      ["To request"],
      extensions.map((name) => [name]),
    ),
  ];
  return reflected(reflection, tables, []);
}
