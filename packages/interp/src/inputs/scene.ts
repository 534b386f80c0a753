import { type ConstValue, NirError, type Shader, type SpecValue, type SpecValues, suggestion } from "@nir/core";
import { MemoryBudget, quote } from "../machine/fault.js";
import { DEFAULT_MAX_MEMORY, type RunOptions } from "../machine/options.js";
import { encode, isWhole, kindOfType, readNumber } from "../memory/kinds.js";
import type { Memory } from "../memory/memory.js";
import { Launch } from "../stages/launch.js";
import { filledImage, givenImage, type Image, type ImageShape, seededImage } from "../texture/image.js";
import type { Sampler } from "../texture/sampling.js";
import { Buffers, canonicalKey } from "./buffers.js";
import type { Inputs, NumberInput, TextureInput } from "./format.js";
import { mixText, profileOf } from "./seeded.js";

export const DEFAULT_SUBGROUP_SIZE = 32;

/** The most elements that a seeded run-time array gets for the sake of workgroups that are skipped. */
export const MAX_SKIPPED_ELEMENTS = 8192;

export function settableConstants(shader: Shader): SpecValue[] {
  return shader.specConstants.filter(
    (constant): constant is SpecValue => constant.kind === "spec" && constant.id !== undefined,
  );
}

/** An integer may be given as signed or as unsigned, since a shader's form may change which it is. */
function holds({ type }: SpecValue, value: number | bigint): boolean {
  const end = 1n << BigInt(type.bitSize);
  return type.base === "float" || (isWhole(value) && value >= (type.base === "bool" ? 0n : -end / 2n) && value < end);
}

/** Constants that share an id get the same bits: those of the value in the first of their types that can hold it. */
function specBits(constants: readonly SpecValue[], key: string, given: NumberInput): ConstValue {
  const value = readNumber(given)!;
  const { type } = constants.find((constant) => holds(constant, value)) ?? {};
  if (type) return encode(kindOfType(type), value);
  const { base, bitSize } = constants[0].type;
  const wanted = base === "bool" ? "true or false" : `a whole number of ${bitSize} bits`;
  throw new NirError("input", `spec: the constant ${quote(key)} must be ${wanted}, not ${value}`);
}

/** Texels that were given for one kind of image would be read in another order, or run out, as another. */
function checkShape(key: string, { dim }: ImageShape, { size, levels }: TextureInput, image: Image): void {
  const isVolume = dim === "3D";
  const [width, height, slices] = image.size;
  const fills = !levels || levels[0].length === 4 * width * height * slices * image.samples;
  if (fills && (isVolume || (size[2] ?? 1) === 1) && (dim !== "Cube" || slices % 6 === 0)) return;
  const needs = isVolume ? "a depth and no layers" : dim === "Cube" ? "six layers for each cube" : "no depth";
  throw new NirError("input", `textures: the shader reads ${quote(key)} as a ${dim} image, which has ${needs}`);
}

/** The bits of the specialisation constants that the inputs set. A name must be one that some shader has. */
export function specValuesOf(shaders: readonly Shader[], inputs: Inputs): SpecValues {
  const values = new Map<number, ConstValue>();
  const constants = shaders.flatMap(settableConstants);
  for (const [key, value] of Object.entries(inputs.spec ?? {})) {
    const isId = /^\d+$/.test(key);
    const named = constants.filter(({ id, name }) => (isId ? id === Number(key) : name === key));
    const sharing = named.filter(({ id }) => id === named[0].id);
    if (named.length) values.set(named[0].id!, specBits(sharing, key, value));
    else if (!isId) {
      const hint = suggestion(
        key,
        constants.flatMap(({ name }) => (/^\w+$/.test(name) ? [name] : [])),
      );
      throw new NirError("input", `spec: there is no specialisation constant named ${quote(key)}${hint}`);
    }
  }
  return values;
}

function byKey<T>(given: Readonly<Record<string, T>> | undefined): Map<string, T> {
  return new Map(Object.entries(given ?? {}).map(([key, value]) => [canonicalKey(key), value]));
}

/** The buffers, textures and samplers that some inputs stand for. Runs share a scene, and none changes it. */
export class Scene {
  readonly buffers: Buffers;
  private readonly textures;
  private readonly samplers;
  private readonly images = new Map<string, Image>();

  /** `shaders` are all that will run. Where they declare a buffer differently, the first decides. */
  constructor(
    readonly inputs: Inputs,
    shaders: readonly Shader[],
    spec: SpecValues,
    options: RunOptions,
  ) {
    const launch = new Launch(shaders[0], inputs, spec, DEFAULT_SUBGROUP_SIZE);
    const dispatched = launch.workgroups.reduce(
      (n, count, i) => n * (launch.firstWorkgroup[i] + count),
      launch.groupSize,
    );
    const skipped = Math.min(dispatched - launch.invocations, MAX_SKIPPED_ELEMENTS);
    const long = launch.cooperative ? Math.max(256, 2 * launch.invocations + skipped) : 256;
    const elements = profileOf(launch.seed).shortArrays ? 5 : long;
    this.buffers = new Buffers(
      inputs,
      shaders,
      spec,
      elements,
      new MemoryBudget(options.maxMemory ?? DEFAULT_MAX_MEMORY),
    );
    this.textures = byKey(inputs.textures);
    this.samplers = byKey(inputs.samplers);
  }

  buffer(key: string): Memory {
    return this.buffers.get(key);
  }

  locate(high: number, low: number): [key: string, offset: number] {
    return this.buffers.locate(high, low);
  }

  image(key: string, shape: ImageShape): Image {
    const id = `${key} ${shape.dim} ${shape.base} ${shape.storage}`;
    let image = this.images.get(id);
    if (!image) {
      const seed = this.inputs.seed ?? 0;
      const given = this.textures.get(key);
      const input = this.sizedTexture(key);
      const seeded = seededImage(shape, mixText(seed, `texture ${key}`), seed, input);
      if (input) checkShape(key, shape, input, seeded);
      image = input?.levels ? givenImage(seeded, input) : seeded;
      if (given && "fill" in given) image = filledImage(seeded, given);
      this.images.set(id, image);
    }
    return image;
  }

  private sizedTexture(key: string): TextureInput | undefined {
    const given = this.textures.get(key);
    return given && "size" in given ? given : undefined;
  }

  /** With a seeded texture, a sampler's addressing is seeded too, so that it shows when the wrong one is used. */
  sampler(key: string, textureKey: string): Sampler {
    const given = this.samplers.get(key);
    const { seed } = this.inputs;
    const hash = given || !seed || this.sizedTexture(textureKey) ? 0 : mixText(seed, `sampler ${key}`) >>> 8;
    return {
      filter: given?.filter ?? "linear",
      mipFilter: given?.mipFilter ?? "linear",
      address: given?.address ?? (["repeat", "clamp", "mirror"] as const)[hash % 3],
      compare: given?.compare ?? "less_equal",
      bias: ((hash >> 8) & 3) / 8,
    };
  }
}
