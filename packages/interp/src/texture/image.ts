import { type BaseType, dimComponents, dimInfo, type ImageDim } from "@nir/core";
import type { FilledTextureInput, TextureInput } from "../inputs/format.js";
import { mix, profileOf, unit } from "../inputs/seeded.js";
import { readNumber } from "../memory/kinds.js";

/** What a shader takes an image to be. Whether it is an array does not matter: a plain image is the first layer. */
export interface ImageShape {
  readonly dim: ImageDim;
  readonly base: BaseType;
  readonly storage: boolean;
}

/** A place in an image. `z` is the slice of a 3D image, and else the layer, of which a cube has six. */
export interface TexelAddress {
  level: number;
  x: number;
  y: number;
  z: number;
  sample: number;
}

export interface Image {
  readonly shape: ImageShape;
  /** Width, height, and slices or layers. */
  readonly size: readonly number[];
  readonly levels: number;
  readonly samples: number;
  /** Sparse reads say that levels below this one are not resident. */
  readonly firstResident: number;
  /** The four channels of a texel that is inside the image. The next call overwrites them. */
  texel(at: TexelAddress): Float64Array;
}

/** The length of one axis at a level. Layers do not shrink. */
export function extent({ size, shape }: Image, axis: number, level: number): number {
  return axis === 2 && shape.dim !== "3D" ? size[2] : Math.max(size[axis] >> level, 1);
}

export function contains(image: Image, { level, x, y, z, sample }: TexelAddress): boolean {
  if (level < 0 || level >= image.levels || sample < 0 || sample >= image.samples) return false;
  return (
    x >= 0 &&
    y >= 0 &&
    z >= 0 &&
    x < extent(image, 0, level) &&
    y < extent(image, 1, level) &&
    z < extent(image, 2, level)
  );
}

/** A texel's position within its level. */
export function texelIndex(image: Image, { level, x, y, z, sample }: TexelAddress): number {
  return ((z * extent(image, 1, level) + y) * extent(image, 0, level) + x) * image.samples + sample;
}

/** What a size query gives: the extents that the dimension has, then the layers or cubes of an array. */
export function querySize(image: Image, level: number, component: number): number | undefined {
  const { dim } = image.shape;
  if (level < 0 || level >= image.levels) return undefined;
  if (component < (dim === "Cube" ? 2 : dimComponents(dim))) return extent(image, component, level);
  return dim === "Cube" ? Math.floor(image.size[2] / 6) : image.size[2];
}

function sizeOf({ dim }: ImageShape, input: TextureInput | undefined, samples: number): number[] {
  if (!input) {
    if (dim === "3D") return [32, 32, 16];
    if (dim === "Cube") return [32, 32, 18];
    return dim === "Buf" ? [1024, 1, 1] : [64, dim === "1D" ? 1 : 32, 4];
  }
  const [width, height = 1, depth = 1] = input.size;
  const filled = input.levels ? input.levels[0].length / (4 * width * height * samples) : 1;
  return [width, height, dim === "3D" ? depth : Math.max(input.layers ?? Math.floor(filled), dim === "Cube" ? 6 : 1)];
}

/** A smooth wave of period 1 between -1 and 1. */
function wave(position: number): number {
  const x = 2 * (position - Math.floor(position)) - 1;
  return 4 * x * (1 - Math.abs(x));
}

/**
 * An image that is smooth within a level, also where it repeats, and steps by a clear amount between levels, layers and
 * faces. Floats are between 0 and 1, and integers small. `input` may fix its size.
 */
export function seededImage(shape: ImageShape, hash: number, seed: number, input?: TextureInput): Image {
  const { dim, base, storage } = shape;
  const samples = input?.samples ?? (dimInfo(dim).multisampled && !input?.levels ? 4 : 1);
  const size = sizeOf(shape, input, samples);
  const hasLevels = !storage && (dim === "1D" || dim === "2D" || dim === "3D" || dim === "Cube");
  const longest = Math.max(size[0], size[1], dim === "3D" ? size[2] : 1);
  const phases = Array.from({ length: 16 }, (_, i) => unit(mix(hash, i)));
  const integers = Math.max(profileOf(seed).integers, 2);
  const channels = new Float64Array(4);
  // For each level and axis, what each place along it adds to each channel.
  const ripples: Float32Array[][] = [];
  const ripple = (level: number, axis: number): Float32Array => {
    const length = axis < 2 || dim === "3D" ? Math.max(size[axis] >> level, 1) : 0;
    const height = dim === "3D" ? 0.1 : 0.15;
    const table = new Float32Array(length * 4);
    for (let i = 0; i < table.length; i++)
      table[i] = height * wave(((i >> 2) + 0.5) / length + phases[(i & 3) * 4 + axis + 1]);
    return table;
  };
  const isVolume = dim === "3D";
  const isFloat = base === "float";
  return {
    shape,
    size,
    samples,
    levels: input?.levels?.length ?? (hasLevels ? 32 - Math.clz32(longest) : 1),
    firstResident: input || !seed ? 0 : (hash >>> 8) & 1,
    texel({ level, x, y, z, sample }) {
      ripples[level] ??= [ripple(level, 0), ripple(level, 1), ripple(level, 2)];
      const tables = ripples[level];
      const shift = 0.382 * level + (isVolume ? 0 : 0.293 * z) + 0.171 * sample;
      for (let c = 0; c < 4; c++) {
        const step = phases[c * 4] + shift;
        const smooth = tables[0][x * 4 + c] + tables[1][y * 4 + c] + (isVolume ? tables[2][z * 4 + c] : 0);
        const value = 0.3 + 0.4 * (step - Math.floor(step)) + smooth;
        channels[c] = isFloat ? Math.fround(value) : Math.floor(Math.abs(value) * 61) % integers;
      }
      return channels;
    },
  };
}

export function filledImage(seeded: Image, { fill }: FilledTextureInput): Image {
  const values = fill.map((value) => (value === null ? undefined : Number(readNumber(value))));
  return {
    ...seeded,
    texel(at) {
      const channels = seeded.texel(at);
      for (let c = 0; c < values.length; c++) channels[c] = values[c] ?? channels[c];
      return channels;
    },
  };
}

/** An image with the caller's texels. Those that are left out stay as in `seeded`. */
export function givenImage(seeded: Image, { levels }: TextureInput): Image {
  return {
    ...seeded,
    texel(at) {
      const channels = seeded.texel(at);
      const start = texelIndex(seeded, at) * 4;
      for (let c = 0; c < 4; c++) {
        const value = levels![at.level][start + c];
        if (value !== null) channels[c] = typeof value === "number" ? value : Number(readNumber(value));
      }
      return channels;
    },
  };
}
