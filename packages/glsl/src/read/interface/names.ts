// What WebGL tells an application by `getActiveUniform` and `getAttribLocation`, for a reflection.
import { arrayLength, genericIndex, locationCount, type Shader, type Type } from "@nir/core";
import type {
  Binding,
  BindingSlot,
  DataLayout,
  LooseUniform,
  NamedAttribute,
  NamedTexture,
  Reflection,
} from "@nir/source";
import { LOOSE_BLOCK, TARGET_HEIGHT } from "../../loose.js";

function slotOf({ group, binding }: Binding): BindingSlot {
  return { group, binding };
}

function looseUniforms({ structs }: Reflection<string>, buffer: Binding): LooseUniform[] {
  const members = new Map(structs.map((struct) => [struct.name, struct.members]));
  const holdsStruct = ({ type, element }: DataLayout): boolean => (element ? holdsStruct(element) : members.has(type));
  const visit = (name: string, offset: number, layout: DataLayout): LooseUniform[] => {
    const { type, element, length = 0, stride = 0 } = layout;
    if (!holdsStruct(layout)) return [{ ...layout, name, ...slotOf(buffer), offset }];
    if (element) return Array.from({ length }, (_, i) => visit(`${name}[${i}]`, offset + i * stride, element)).flat();
    return members.get(type)!.flatMap((it) => visit(name ? `${name}.${it.name}` : it.name, offset + it.offset, it));
  };
  return visit("", 0, buffer.layout!);
}

/** The name of an element of an array of textures. Its first indices go where the name has `[]`, and the rest at the end. */
function elementName(name: string, type: Type, element: number): string {
  const lengths: number[] = [];
  for (let level = type; level.kind === "array"; level = level.element) lengths.push(arrayLength(level));
  return lengths.reduce((text, _, i) => {
    const step = lengths.slice(i + 1).reduce((product, length) => product * length, 1);
    const index = `[${Math.floor(element / step) % (lengths[i] || Infinity)}]`;
    return text.includes("[]") ? text.replace("[]", index) : text + index;
  }, name);
}

/**
 * Adds `uniforms`, `textures`, `attributes` and `targetHeight` to the reflection of what was written from GLSL. `shaders`
 * are those that the writer was given.
 */
export function withGlslNames<Stage extends string>(
  reflection: Reflection<Stage>,
  shaders: readonly Pick<Shader, "stage" | "variables">[],
): Reflection<Stage> {
  const { bindings } = reflection;
  const variables = shaders.flatMap((shader) => shader.variables);
  const buffer = bindings.find((it) => it.originalName === LOOSE_BLOCK);
  const all = buffer ? looseUniforms(reflection, buffer) : [];
  const targetHeight = all.find((it) => it.name === TARGET_HEIGHT);
  const textures = bindings.flatMap((texture): NamedTexture[] => {
    const { kind, source, originalName } = texture;
    const variable =
      kind === "texture" && variables.find((it) => it.name === originalName && it.binding === source!.binding);
    if (!variable) return [];
    const sampler = bindings.find(
      (it) => it.kind === "sampler" && JSON.stringify(it.source) === JSON.stringify(source),
    );
    const name = elementName(originalName, variable.type, source!.element ?? 0);
    return [{ name, ...slotOf(texture), ...(sampler && { sampler: slotOf(sampler) }) }];
  });
  const attributes = shaders.flatMap(({ stage, variables: own }) =>
    own.flatMap(({ name, mode, location, type }): NamedAttribute[] =>
      stage === "vertex" && mode === "shader_in"
        ? [{ name, location: genericIndex(location)!, locations: locationCount(type) }]
        : [],
    ),
  );
  const uniforms = all.filter((it) => it !== targetHeight);
  return { ...reflection, uniforms, textures, attributes, ...(targetHeight && { targetHeight }) };
}
