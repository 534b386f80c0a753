// Judges a reflection by Dawn, and by another reflection of the same interface.
import { deepStrictEqual } from "node:assert";
import type { DataLayout, EntryPoint, Reflection } from "@nir/source";
import { reflectWgsl } from "@nir/wgsl-source";
import { Rejection, validated } from "../webgpu/device.js";
import { createWebgpuPipeline } from "../webgpu/pipeline.js";

/** A layout with the structs that it names, and no names. */
function bytesOf(reflection: Reflection, { type, size, stride, length, element }: DataLayout): unknown {
  if (element) return { stride, length, element: bytesOf(reflection, element) };
  const members = reflection.structs.find(({ name }) => name === type)?.members;
  return members
    ? { size, members: members.map((it) => [it.offset, bytesOf(reflection, it)]) }
    : { type, size, stride };
}

/** All that a host depends on. */
export function hostView(reflection: Reflection): unknown {
  const { features, entryPoints, bindGroups, bindings, overrides, immediates = [] } = reflection;
  const unnamed = (values: readonly object[]): object[] => values.map((it) => ({ ...it, name: "", originalName: "" }));
  return {
    features,
    bindGroups,
    overrides,
    entryPoints: entryPoints.map((it) => ({ ...it, inputs: unnamed(it.inputs), outputs: unnamed(it.outputs) })),
    resources: unnamed(
      [...bindings, ...immediates].map((it) => ({ ...it, layout: it.layout && bytesOf(reflection, it.layout) })),
    ),
  };
}

/** Adds the offset of each scalar. Only the first few elements of an array count, which show its stride. */
function addScalars(reflection: Reflection, layout: DataLayout, at: number, found: Set<number>): Set<number> {
  const { type, size, stride, length, element } = layout;
  const members = reflection.structs.find(({ name }) => name === type)?.members;
  if (members) for (const member of members) addScalars(reflection, member, at + member.offset, found);
  else if (element)
    for (let i = 0; i < Math.min(length || 2, 4); i++) addScalars(reflection, element, at + i * stride!, found);
  else for (let offset = 0; offset < size; offset += stride ?? size) found.add(at + offset);
  return found;
}

/** Throws unless the reflection of our WGSL is what the writer said, which describes buffers as the SPIR-V declared them. */
export function compareWithWriter(read: Reflection, written: Reflection): void {
  deepStrictEqual(read.bindGroups, written.bindGroups);
  deepStrictEqual(read.features, written.features);
  const sameName = <Item extends { name: string }>(items: readonly Item[]): Item[] =>
    items.map((it) => ({ ...it, originalName: it.name })).sort((a, b) => (a.name < b.name ? -1 : 1));
  deepStrictEqual(sameName(read.overrides.filter(({ id }) => id !== undefined)), sameName(written.overrides));
  const ports = (entries: readonly EntryPoint[]): unknown =>
    sameName(entries).map((it) => ({ ...it, inputs: sameName(it.inputs), outputs: sameName(it.outputs) }));
  deepStrictEqual(ports(read.entryPoints), ports(written.entryPoints));
  for (const { name, layout, entryPoints } of written.bindings) {
    const binding = read.bindings.find((it) => it.name === name);
    deepStrictEqual(binding?.entryPoints, entryPoints);
    // The writer may pad an element, or make an array of a vector or a matrix. Plain words have no layout to compare.
    if (!layout || read.structs.find((it) => it.name === binding.layout!.type)?.members[0].name === "words") continue;
    const declared = addScalars(read, binding.layout!, 0, new Set());
    for (const offset of addScalars(written, layout, 0, new Set()))
      if (!declared.has(offset)) throw new Error(`the WGSL for ${name} has no value at byte ${offset}`);
  }
}

export async function isAccepted(device: GPUDevice, job: () => unknown): Promise<boolean> {
  try {
    await validated(device, job);
    return true;
  } catch (error) {
    if (error instanceof Rejection) return false;
    throw error;
  }
}

/**
 * Throws unless Dawn builds each entry point of the `minified` code from the reflection of the `code`, and refuses a layout
 * that lacks any one binding or has a smaller buffer. Gives the number of entry points.
 */
export async function buildPipelines(device: GPUDevice, code: string, minified: string): Promise<number> {
  const { entryPoints } = reflectWgsl(code);
  const module = device.createShaderModule({ code: minified });
  for (const entry of entryPoints) {
    const reflection = reflectWgsl(code, { entryPoint: entry.name });
    const required = reflection.overrides.filter((it) => it.required);
    const constants = Object.fromEntries(required.map(({ id, name }) => [id ?? name, 1]));
    const build = (bindGroups: Reflection["bindGroups"]): unknown =>
      createWebgpuPipeline(device, { ...reflection, bindGroups, code: minified, module }, entry, constants);
    await validated(device, () => build(reflection.bindGroups));
    for (const original of reflection.bindGroups.flat()) {
      const { buffer, binding } = original;
      // A buffer that is needed at its size is needed at all.
      const less =
        buffer && buffer.minBindingSize > 1
          ? [{ ...original, buffer: { ...buffer, minBindingSize: buffer.minBindingSize - 1 } }]
          : [];
      const changed = reflection.bindGroups.map((entries) => entries.flatMap((it) => (it === original ? less : it)));
      if (await isAccepted(device, () => build(changed)))
        throw new Error(`${entry.name} needs less than the reflection says at binding ${binding}`);
    }
  }
  return entryPoints.length;
}
