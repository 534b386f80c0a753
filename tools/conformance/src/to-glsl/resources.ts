// Gives a program the same buffers and textures on both APIs. Each side finds their places in its own reflection alone.
import type { GlslReflection, GlslResource } from "@nir/glsl";
import type { Binding, DataLayout, LayoutEntry, Reflection } from "@nir/source";
import { type Random, seededRandom } from "../scene/random.js";
import { type Drawing, smoothTexture, type Texture } from "../webgl/drawing.js";

/** The contents of a program's resources, by their places in the original shader. */
export interface Resources {
  readonly blocks: Record<string, Uint8Array>;
  readonly textures: Record<string, Texture>;
}

function keyOf({ group, binding, element = 0 }: Omit<GlslResource, "originalName">): string {
  return group === undefined ? "push constants" : `${group}.${binding}[${element}]`;
}

function keyOfBinding({ kind, source, group, binding }: Binding): string {
  const place = source ? { ...source, group: source.set } : kind === "push-constants" ? {} : { group, binding };
  return keyOf(place) + (kind === "sampler" ? " sampler" : "");
}

function fill(view: DataView, offset: number, layout: DataLayout, reflection: Reflection, random: Random): void {
  const { type, size, element, length = 0, stride = 0 } = layout;
  const struct = reflection.structs.find(({ name }) => name === type);
  for (let i = 0; i < length; i++) fill(view, offset + i * stride, element!, reflection, random);
  for (const member of struct?.members ?? []) fill(view, offset + member.offset, member, reflection, random);
  for (let at = offset; !element && !struct && at + 4 <= offset + size; at += 4) {
    if (/^f|f$/.test(type)) view.setFloat32(at, 0.25 + random(), true);
    else view.setInt32(at, Math.floor(4 * random()), true);
  }
}

/** A sampler is described as a texture, of which only the filter and the wrap count. */
function textureFor({ texture, sampler }: LayoutEntry, seed: number): Texture {
  const kind = texture?.sampleType.replace("unfilterable-", "") as Texture["kind"] | undefined;
  const made = smoothTexture(seed, texture?.viewDimension as Texture["dimension"] | undefined, kind);
  return { ...made, wrap: "repeat", filter: sampler?.type === "non-filtering" ? "nearest" : made.filter };
}

/** Seeded contents for all that a pipeline binds, and a reflection in which each binding is named for its place. */
export function seedResources(reflection: Reflection, firstSeed = 0): [Resources, Reflection] {
  const resources: Resources = { blocks: {}, textures: {} };
  const bindings = reflection.bindings.map((binding, index) => {
    const seed = firstSeed + index;
    const key = keyOfBinding(binding);
    const entry = reflection.bindGroups[binding.group].find((it) => it.binding === binding.binding)!;
    if (entry.buffer) {
      resources.blocks[key] = new Uint8Array(Math.ceil(binding.layout!.size / 16) * 16);
      fill(new DataView(resources.blocks[key].buffer), 0, binding.layout!, reflection, seededRandom(seed));
    } else resources.textures[key] = textureFor(entry, seed);
    return { ...binding, originalName: key };
  });
  return [resources, { ...reflection, bindings }];
}

/** The page compares with every depth texture, so one that is read plainly becomes a texture of floats. */
function withoutComparison(texture: Texture): Texture {
  if (texture.kind !== "depth") return texture;
  const levels = texture.levels.map((depths) =>
    Array.from(depths).flatMap((it) => [Math.round(it * 65535) / 65535, 0, 0, 1]),
  );
  return { ...texture, kind: "float", levels };
}

/** The part of a drawing that binds the resources to GLSL. */
export function bindForWebgl(
  stages: readonly GlslReflection[],
  resources: Resources,
  height: number,
): Pick<Drawing, "blocks" | "textures" | "uniforms"> {
  const blocks: Record<string, Uint8Array> = {};
  const textures: Record<string, Texture> = {};
  const uniforms: Record<string, number[]> = {};
  for (const stage of stages) {
    if (stage.targetHeight) uniforms[stage.targetHeight] = [height];
    for (const block of stage.blocks) {
      blocks[block.name] = new Uint8Array(block.size);
      blocks[block.name].set(resources.blocks[keyOf(block)].subarray(0, block.size));
    }
    for (const { name, texture, sampler, compares, levels } of stage.textures) {
      const own = resources.textures[keyOf(texture)];
      const filter = (sampler && resources.textures[`${keyOf(sampler)} sampler`]?.filter) ?? "nearest";
      textures[name] = { ...(compares ? own : withoutComparison(own)), filter };
      if (levels) uniforms[levels] = [own.levels.length];
    }
  }
  return { blocks, textures, uniforms };
}
