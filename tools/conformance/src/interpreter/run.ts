import type { Shader } from "@nir/core";
import { type Inputs, type RunOptions, type RunResult, run, ShaderFault, type TextureInput } from "@nir/interp";
import { readSpirv } from "@nir/spirv";
import { type Memory, readSlot, type Slot, viewOf, withAddresses, writeSlot } from "../scene/memory.js";
import { type Binding, type Contents, type Results, type Scene, specValues } from "../scene/scene.js";
import { SAMPLES, type Texture } from "../scene/textures.js";
import type { Attachment } from "../scene/varyings.js";

type Values = readonly (number | bigint | string | boolean | null)[];

/** As lavapipe has with 256-bit vectors. */
const SUBGROUP_SIZE = 8;
const ADDRESS_STEP = 0x100000000n;

const keyOf = ({ set, binding }: Binding, element: number, count: number): string =>
  `${set}.${binding}${count > 1 ? `[${element}]` : ""}`;

const addressIn = ({ pointees }: Scene, target: Memory): bigint => BigInt(pointees.indexOf(target) + 1) * ADDRESS_STEP;

function keyed<Item>({ bindings }: Scene, itemsOf: (binding: Binding) => readonly Item[]): [string, Item][] {
  return bindings.flatMap((binding) =>
    itemsOf(binding).map((item, element, all): [string, Item] => [keyOf(binding, element, all.length), item]),
  );
}

function buffersOf(scene: Scene): [string, Memory][] {
  const pointees = scene.pointees.map((memory): [string, Memory] => [
    `0x${addressIn(scene, memory).toString(16)}`,
    memory,
  ]);
  return [...keyed(scene, ({ buffers }) => buffers), ...pointees];
}

function textureInput({ type, format: { channels }, layers, levels }: Texture): TextureInput {
  const samples = type.multisampled ? SAMPLES : 1;
  const rgba = levels.map(({ texels: { bytes, slots } }) =>
    Array.from({ length: (slots.length / channels) * samples * 4 }, (_, index) => {
      const channel = index % 4;
      const slot = slots[Math.floor(index / 4 / samples) * channels + channel];
      return channel < channels ? Number(readSlot(viewOf(bytes), slot)) : Number(channel === 3);
    }),
  );
  return { size: [...levels[0].size], layers, samples, levels: rgba };
}

export function inputsOf(scene: Scene): Inputs {
  const bytesOf = (memory: Memory): Uint8Array => withAddresses(memory, (target) => addressIn(scene, target));
  const samplers = keyed(scene, ({ samplers: length, textures }) => {
    const filter = textures[0]?.format.channel.kind.endsWith("int") ? "nearest" : "linear";
    return Array.from(
      { length },
      () => ({ filter, mipFilter: "nearest", address: "repeat", compare: "less_equal" }) as const,
    );
  });
  const inputs = scene.varyings.map(({ location, kind, planes }) => {
    const [value, dx, dy] = (["value", "dx", "dy"] as const).map((key) => planes.map((plane) => plane[key]));
    return [location, kind === "float" ? { value, dx, dy } : value];
  });
  const fragment = scene.entryPoint.model === "Fragment";
  return {
    ...(fragment
      ? { size: [scene.frame, scene.frame], inputs: Object.fromEntries(inputs) }
      : { workgroups: [...scene.workgroups] }),
    subgroupSize: SUBGROUP_SIZE,
    systemValues: fragment ? { FRAG_COORD: [null, null, 0.5, 1] } : {},
    spec: Object.fromEntries(specValues(scene)),
    buffers: Object.fromEntries(buffersOf(scene).map(([key, memory]) => [key, bytesOf(memory)])),
    pushConstants: scene.pushConstants && bytesOf(scene.pushConstants),
    textures: Object.fromEntries(
      keyed(scene, ({ textures }) => textures).map(([key, texture]) => [key, textureInput(texture)]),
    ),
    samplers: Object.fromEntries(samplers),
  };
}

/** A memory with `values` written to `slots`. A null marks its slot undefined; a missing value leaves it alone. */
function contentsOf(
  memory: Memory,
  slots: readonly Omit<Slot, "path">[],
  valueAt: (index: number) => Values[number] | undefined,
): Contents {
  const bytes = memory.bytes.slice();
  const undefinedBytes = new Uint8Array(bytes.length);
  slots.forEach((slot, index) => {
    const value = valueAt(index);
    if (value === null) undefinedBytes.fill(1, slot.offset, slot.offset + slot.type.bits / 8);
    else if (value !== undefined) writeSlot(viewOf(bytes), slot, Number(value));
  });
  return { bytes, undefinedBytes };
}

function attachmentContents({ location, format, texels }: Attachment, result: RunResult): Contents {
  const pixels: readonly Values[] | undefined = result.outputs?.[location ?? "DEPTH"];
  return contentsOf(texels, texels.slots, (index) => {
    const at = texels.slots[index].offset / 4;
    const pixel = Math.floor(at / format.channels);
    if (result.discarded?.[pixel]) return undefined;
    const value = pixels?.[pixel]?.[at % format.channels] ?? null;
    return format.depth && value !== null ? Math.min(Math.max(Number(value), 0), 1) : value;
  });
}

function resultsOf(scene: Scene, result: RunResult): Results {
  const results = new Map<Memory, Contents>();
  for (const [key, memory] of buffersOf(scene)) {
    const words: Values = result.buffers?.[key]?.u32 ?? [];
    const slots = words.map((_, index) => ({ offset: 4 * index, type: { kind: "uint", bits: 32 } as const }));
    results.set(
      memory,
      contentsOf(memory, slots, (index) => words[index]),
    );
  }
  for (const [key, { type, format, levels }] of keyed(scene, ({ textures }) => textures)) {
    const { channels } = format;
    const [{ texels }] = levels;
    // A multisampled image cannot be read back from the driver.
    const rgba: Values = (type.multisampled ? undefined : result.images?.[key]?.levels[0]) ?? [];
    results.set(
      texels,
      contentsOf(texels, texels.slots, (index) => rgba[Math.floor(index / channels) * 4 + (index % channels)]),
    );
  }
  for (const attachment of scene.attachments) results.set(attachment.texels, attachmentContents(attachment, result));
  return results;
}

/** The shader of a module that a scene is for. */
export function readEntry(module: Uint8Array, { reflection, entryPoint }: Scene): Shader {
  return readSpirv(module).shaders[reflection.entryPoints.indexOf(entryPoint)];
}

/** Runs a scene in our interpreter. Returns the message instead if the shader faults or runs out of budget. */
export function interpret(input: Uint8Array | Shader, scene: Scene, options?: RunOptions): Results | string {
  try {
    const shader = input instanceof Uint8Array ? readEntry(input, scene) : input;
    return resultsOf(scene, run(shader, inputsOf(scene), options));
  } catch (error) {
    if (error instanceof ShaderFault) return error.message;
    throw error;
  }
}
