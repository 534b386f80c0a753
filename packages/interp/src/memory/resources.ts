import { NirError, type Shader, type Type, type Variable, withoutArrays } from "@nir/core";
import { mixText } from "../inputs/seeded.js";

/** Something that a pointer can lead to. */
export interface Resource {
  readonly space: "binding" | "workgroup" | "payload" | "scratch" | "constant" | "input" | "output" | "system";
  /** Its identity within the space: `set.binding`, a family of slots, or a system value. */
  readonly name: string;
  readonly hash: number;
  /** A multiple of `ELEMENTS`. */
  readonly handle: number;
  /** The bytes that the shader may reach; for an output, those of one vertex. */
  size: number;
  /** The workgroup variables in it that have initialisers. */
  readonly initialised: Set<Variable>;
}

/** How many elements of a descriptor array, or vertices, a handle can tell apart. */
export const ELEMENTS = 0x10000;

/** The resources that a program names. */
export class Resources {
  private readonly byName = new Map<string, Resource>();
  readonly all: Resource[] = [];

  /** The resource with this identity, grown to at least `size`. */
  get(space: Resource["space"], name: string, size = 0): Resource {
    let resource = this.byName.get(`${space} ${name}`);
    if (!resource) {
      const handle = (this.all.length + 1) * ELEMENTS;
      if (handle >= 2 ** 31) throw new NirError("unsupported", "the interpreter takes at most 32,767 resources");
      resource = { space, name, hash: mixText(0, name), handle, size: 0, initialised: new Set() };
      this.byName.set(`${space} ${name}`, resource);
      this.all.push(resource);
    }
    resource.size = Math.max(resource.size, size);
    return resource;
  }

  of(handle: number): Resource | undefined {
    return this.all[(handle >>> 16) - 1];
  }

  /** The key of the buffer, texture or sampler that a handle names. A driver's plain index is a binding of set 0. */
  keyOf(handle: number): string {
    const resource = this.of(handle);
    const element = handle % ELEMENTS;
    if (!resource) return `0.${handle}`;
    return element ? `${resource.name}[${element}]` : resource.name;
  }
}

export const PUSH_CONSTANTS = "push constants";
export const PAYLOAD = "payload";
export const SHADER_RECORD = "shader record";

/** The key of the buffer, texture or sampler that a variable declares. */
export function bindingKey({ mode, descriptorSet, binding, name, form, annotations }: Variable): string {
  if (mode === "push_const") return PUSH_CONSTANTS;
  if (mode === "task_payload") return PAYLOAD;
  if (mode === "shader_record") return SHADER_RECORD;
  // A heap is known by its built-in.
  if (form && binding === undefined) return `heap ${annotations.at(-1)?.operands[0] ?? name}`;
  return binding === undefined ? `uniform ${name}` : `${descriptorSet ?? 0}.${binding}`;
}

/** How many descriptors a type holds; 0 if its length is open. */
function descriptorCount(type: Type): number {
  if (type.kind !== "array") return 1;
  return typeof type.length === "number" ? type.length * descriptorCount(type.element) : 0;
}

/**
 * Makes the function that gives the handle of the texture, sampler or image with a driver's index. Unless the shader's
 * info says that its variables are numbered, the index stands for itself.
 */
export function indexedHandles(
  { info, variables }: Shader,
  resources: Resources,
  mode: "uniform" | "image",
): (index: number) => number {
  if ((mode === "image" ? info.imageSlots : info.textureSlots) === undefined) return (index) => index;
  const ranges = variables
    .filter((it) => it.mode === mode && ["image", "sampler"].includes(withoutArrays(it.type).kind))
    .map((it) => ({
      first: it.driverLocation,
      count: descriptorCount(it.type),
      handle: resources.get("binding", bindingKey(it)).handle,
    }));
  return (index) => {
    const range = ranges.find(({ first, count }) => index >= first && index < first + count);
    return range ? range.handle + index - range.first : index;
  };
}
