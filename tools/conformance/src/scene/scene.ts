import { type EntryPoint, type Reflection, reflect, type Specialization, type Variable } from "../spirv/reflect.js";
import { type Type, withoutArrays } from "../spirv/types.js";
import { createMemory, layOut, type Memory, readSlot, writeSlot } from "./memory.js";
import { type Random, seededRandom } from "./random.js";
import { createTexture, NotRunnable, type Texture } from "./textures.js";
import { type Attachment, createAttachments, createVaryings, type Varying } from "./varyings.js";

/** What sets one run of a shader apart from the next. */
export interface Trial {
  readonly seed: number;
  readonly mipmaps?: boolean;
  readonly specialization?: Specialization;
  /** The contents of the buffer at set 0, binding 0, in place of seeded ones. */
  readonly buffer?: Uint8Array;
  /** What that buffer must hold afterwards. */
  readonly expected?: Uint8Array;
  /** Draws a larger frame whose first input runs from 0 to 1 in x and y. */
  readonly picture?: boolean;
}

/** What is bound at one set and binding: an entry for each array element. An image and a sampler may share one. */
export interface Binding {
  readonly set: number;
  readonly binding: number;
  readonly buffers: Memory[];
  readonly textures: Texture[];
  /** A storage buffer or a storage image. */
  storage: boolean;
  /** Samplers filter linearly within the nearest level and repeat; one that compares passes on less or equal. */
  samplers: number;
  compares: boolean;
  inputAttachment?: number;
}

/** Everything that one run of a compute or fragment shader sees, the same for every driver and the interpreter. */
export interface Scene {
  readonly reflection: Reflection;
  readonly entryPoint: EntryPoint;
  readonly specialization: Specialization;
  readonly workgroups: readonly [number, number, number];
  /** The side of the framebuffer, which one front-facing triangle covers at depth 0.5. */
  readonly frame: number;
  readonly bindings: readonly Binding[];
  readonly pushConstants: Memory | undefined;
  /** The buffers that device addresses point to. */
  readonly pointees: readonly Memory[];
  readonly varyings: readonly Varying[];
  readonly attachments: readonly Attachment[];
}

/** A piece of memory after a run. `undefinedBytes` is set to 1 by a runner that knows which bytes hold no value. */
export interface Contents {
  readonly bytes: Uint8Array;
  readonly undefinedBytes?: Uint8Array;
}

export type Results = ReadonlyMap<Memory, Contents>;

export const RUNTIME_DESCRIPTORS = 8;
const PUSH_CONSTANTS = "push constants";

/** The memory that a shader can write. */
export function outputsOf({ bindings, pointees, attachments }: Scene): Memory[] {
  const written = bindings
    .filter(({ storage }) => storage)
    .flatMap(({ buffers, textures }) => [...buffers, ...textures.map(({ levels }) => levels[0].texels)]);
  return [...written, ...pointees, ...attachments.map(({ texels }) => texels)];
}

/** The buffer at set 0, binding 0. */
export function firstBuffer(bindings: readonly Binding[]): Memory {
  return bindings.filter(({ set, binding }) => set === 0 && binding === 0)[0].buffers[0];
}

/** The specialisation constants that a scene sets, as numbers and booleans. */
export function specValues({ reflection, specialization }: Scene): Map<number, number | boolean> {
  const entries = reflection.specConstants
    .filter(({ id }) => specialization.has(id))
    .map(({ id, type, words }): [number, number | boolean] => {
      const value = Number(readSlot(new DataView(Uint32Array.from(words).buffer), { offset: 0, type }));
      return [id, type.kind === "bool" ? value !== 0 : value];
    });
  return new Map(entries);
}

/** Other values for every specialisation constant: booleans flipped, integers one up, floats moved. */
export function otherSpecialization({ specConstants }: Reflection): Specialization {
  const entries = specConstants.map(({ id, type, words }): [number, number[]] => {
    if (type.kind !== "float") return [id, words.with(0, type.kind === "bool" ? 1 - words[0] : words[0] + 1)];
    const changed = Uint32Array.from(words);
    const view = new DataView(changed.buffer);
    writeSlot(view, { offset: 0, type }, Number(readSlot(view, { offset: 0, type })) * 0.75 + 0.125);
    return [id, [...changed]];
  });
  return new Map(entries);
}

/** Fills buffers with numbers small enough that indices stay in range and loops end. */
class BufferMaker {
  readonly pointees = new Map<Type, Memory>();

  constructor(
    private readonly random: Random,
    private readonly runtimeLength: number,
    private readonly negatives: boolean,
  ) {}

  make(name: string, type: Type, integers: number): Memory {
    const layout = layOut(type, this.runtimeLength);
    // Push constants often hold the step of a loop.
    const lowest = this.negatives && name !== PUSH_CONSTANTS ? -0.5 : 0.125;
    const memory = createMemory(name, layout, ({ type: { kind } }) =>
      kind === "float" ? lowest + this.random() * 1.5 : Math.floor(this.random() * integers),
    );
    if (name.startsWith("*")) this.pointees.set(type, memory);
    for (const { offset, pointee } of layout.pointers) {
      memory.addresses.push({ offset, target: this.pointees.get(pointee) ?? this.make(`*${name}`, pointee, 4) });
    }
    return memory;
  }
}

function descriptorCount(type: Type): number {
  return type.kind === "array" ? (type.length || RUNTIME_DESCRIPTORS) * descriptorCount(type.element) : 1;
}

function createBindings(
  resources: readonly Variable[],
  makeBuffer: BufferMaker,
  makeTexture: (name: string, variable: Variable) => Texture,
): Binding[] {
  const bindings = new Map<string, Binding>();
  for (const variable of resources) {
    if (variable.storage === "PushConstant") continue;
    const literal = (name: string): number | undefined => variable.decorations.get(name)?.[0];
    const place = { set: literal("DescriptorSet") ?? 0, binding: literal("Binding") ?? 0 };
    const key = `${place.set}.${place.binding}`;
    const empty: Binding = { ...place, buffers: [], textures: [], storage: false, samplers: 0, compares: false };
    const binding = bindings.get(key) ?? empty;
    bindings.set(key, binding);
    const count = descriptorCount(variable.type);
    const type = withoutArrays(variable.type);
    const nameOf = (index: number): string => (count > 1 ? `binding ${key}[${index}]` : `binding ${key}`);
    if (type.kind === "struct") {
      binding.storage ||= variable.storage === "StorageBuffer" || type.decorations.has("BufferBlock");
      for (let i = binding.buffers.length; i < count; i++) {
        binding.buffers.push(makeBuffer.make(nameOf(i), type, binding.storage ? 8 : 3));
      }
    } else if (type.kind === "image") {
      binding.storage ||= type.storage && type.dim !== "SubpassData";
      binding.inputAttachment = literal("InputAttachmentIndex");
      for (let i = binding.textures.length; i < count; i++) binding.textures.push(makeTexture(nameOf(i), variable));
    } else if (type.kind !== "sampler") throw new NotRunnable("an unknown kind of descriptor");
    if (type.kind === "sampler" || (type.kind === "image" && type.combined)) binding.samplers = count;
    binding.compares ||= variable.compared;
    if (binding.buffers.length > 0 && binding.textures.length + binding.samplers > 0) {
      throw new NotRunnable("a buffer and an image at one binding");
    }
  }
  return [...bindings.values()];
}

/** Makes seeded inputs for one entry point of a module, from its reflection alone. */
export function createScene(module: Uint8Array, entry: number, trial: Trial): Scene {
  const specialization = trial.specialization ?? new Map();
  const reflection = reflect(module, specialization);
  const entryPoint = reflection.entryPoints[entry];
  const random = seededRandom(trial.seed);
  const frame = trial.picture ? 32 : 16;
  const spreads = ["WorkgroupId", "GlobalInvocationId"].some((name) => reflection.decorations.has(name));
  const workgroups = [spreads && !trial.buffer ? 2 : 1, 1, 1] as const;
  const invocations = (entryPoint.modes.get("LocalSize")?.words ?? []).reduce((a, b) => a * b, workgroups[0]);
  const buffers = new BufferMaker(random, Math.max(invocations, 64), trial.seed % 2 === 1);
  const textureOptions = { random, frame, mipmaps: trial.mipmaps ?? false };
  const bindings = createBindings(reflection.resources, buffers, (name, { type, compared }) =>
    createTexture(name, withoutArrays(type) as Texture["type"], compared, textureOptions),
  );
  if (trial.buffer) {
    const { bytes } = firstBuffer(bindings);
    bytes.set(trial.buffer.subarray(0, bytes.length));
  }
  const pushed = reflection.resources.find(({ storage }) => storage === "PushConstant");
  const pushConstants = pushed && buffers.make(PUSH_CONSTANTS, pushed.type, 3);

  const variables = entryPoint.model === "Fragment" ? entryPoint.inputsAndOutputs : [];
  const varyings = createVaryings(variables, frame, random);
  if (trial.picture) {
    const planes = varyings[0].planes.map((_, i) => ({ value: 0, dx: +(i === 0) / frame, dy: +(i === 1) / frame }));
    varyings[0] = { ...varyings[0], planes };
  }
  const attachments = createAttachments(variables, frame, entryPoint.modes.has("DepthReplacing"));
  const pointees = [...buffers.pointees.values()];
  return {
    reflection,
    entryPoint,
    specialization,
    workgroups,
    frame,
    bindings,
    pushConstants,
    pointees,
    varyings,
    attachments,
  };
}
