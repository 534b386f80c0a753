import { bitsToFloat, type ConstValue, floatToBits } from "@nir/core";
import { encode, type Kind } from "../memory/kinds.js";
import { Memory } from "../memory/memory.js";
import { extent, type Image, type TexelAddress, texelIndex } from "./image.js";

export const TEXEL_BYTES = 16;

/** What a format keeps of a texel. */
export class Format {
  /** The bits of each channel that it has; four of 32 for a format that is not known. */
  private readonly bits: readonly number[];
  private readonly encoding: string;

  constructor(name: string) {
    const [channels, encoding = "none"] = name.toLowerCase().split("_");
    this.bits = channels.match(/\d+/g)?.map(Number) ?? [32, 32, 32, 32];
    this.encoding = encoding;
  }

  get channels(): number {
    return Math.min(this.bits.length, 4);
  }

  /** The value that a channel reads back as. */
  quantise(value: number, channel: number): number {
    const { encoding } = this;
    const bits = this.bits[channel];
    if (bits >= 32) return value;
    if (encoding === "uint") return Math.min(value, 2 ** bits - 1);
    if (encoding === "sint") return Math.min(Math.max(value, -(2 ** (bits - 1))), 2 ** (bits - 1) - 1);
    if (encoding === "float") {
      // The small floats are halves without a sign and with fewer bits of significand.
      const half = floatToBits(bits < 16 ? Math.max(value, 0) : value, 16) as number;
      return bitsToFloat(bits < 16 ? half & (-1 << (15 - bits)) : half, 16);
    }
    const steps = 2 ** (encoding === "snorm" ? bits - 1 : bits) - 1;
    return Math.round(Math.min(Math.max(value || 0, encoding === "snorm" ? -1 : 0), 1) * steps) / steps + 0;
  }
}

/** One run's copy of an image that it may write. A channel takes a word, or the only channel of a 64-bit image two. */
export class StorageImage {
  readonly memory: Memory;
  /** The first byte of each level, and then the end. */
  readonly starts: readonly number[];

  constructor(
    readonly key: string,
    readonly image: Image,
    readonly format: Format,
    readonly kind: Kind,
    /** The slices or layers that the shader can reach. */
    readonly depth: number,
    charge: (bytes: number) => void,
  ) {
    const starts = [0];
    for (let level = 0; level < image.levels; level++) {
      const [width, height, slices] = this.extents(level);
      starts.push(starts[level] + width * height * slices * image.samples * TEXEL_BYTES);
    }
    this.starts = starts;
    charge(starts[image.levels]);
    this.memory = new Memory(`image ${key}`, starts[image.levels], (memory, offset) => {
      const channel = (offset % TEXEL_BYTES) / kind.bytes;
      memory.supply(offset, kind, this.channelBits(image.texel(this.addressOf(offset))[channel], channel));
    });
  }

  /** The image as it was before the run. */
  untouched(): StorageImage {
    return new StorageImage(this.key, this.image, this.format, this.kind, this.depth, () => {});
  }

  extents(level: number): number[] {
    return [0, 1, 2].map((axis) => Math.min(extent(this.image, axis, level), axis === 2 ? this.depth : Infinity));
  }

  /** How many channels a texel has room for. */
  get channels(): number {
    return this.kind.bytes === 8 ? 1 : this.format.channels;
  }

  channelBits(value: number, channel: number): ConstValue {
    return encode(this.kind, channel < this.channels ? this.format.quantise(value, channel) : Number(channel === 3));
  }

  offsetOf(at: TexelAddress): number {
    return this.starts[at.level] + texelIndex(this.image, at) * TEXEL_BYTES;
  }

  addressOf(offset: number): TexelAddress {
    const level = this.starts.findLastIndex((start) => start <= offset);
    const [width, height] = this.extents(level);
    const index = Math.floor((offset - this.starts[level]) / TEXEL_BYTES);
    const texel = Math.floor(index / this.image.samples);
    const [x, y, z] = [texel % width, Math.floor(texel / width) % height, Math.floor(texel / (width * height))];
    return { level, x, y, z, sample: index % this.image.samples };
  }

  /** One channel of the texel at an offset. */
  read(offset: number, channel: number): ConstValue | undefined {
    if (channel >= this.channels) return this.channelBits(0, channel);
    return this.memory.read(offset + channel * this.kind.bytes, this.kind);
  }
}
