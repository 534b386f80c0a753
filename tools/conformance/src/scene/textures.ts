import type { ImageType, Scalar } from "../spirv/types.js";
import { createMemory, type Memory, readSlot, type Slot, viewOf } from "./memory.js";
import type { Random } from "./random.js";

/** The shader needs something that the harness or the driver does not have. */
export class NotRunnable extends Error {}

export interface Format {
  readonly channels: number;
  readonly channel: Scalar;
  readonly depth?: boolean;
}

/** One mip level, its layers or faces one after another. */
export interface Level {
  readonly size: readonly [width: number, height: number, depth: number];
  readonly texels: Memory;
}

export interface Texture {
  readonly type: ImageType;
  readonly format: Format;
  /** A cube has six. */
  readonly layers: number;
  readonly levels: readonly Level[];
}

/** How a scene wants its textures. */
export interface TextureOptions {
  readonly random: Random;
  readonly mipmaps: boolean;
  /** The side of the framebuffer, which input attachments share. */
  readonly frame: number;
}

export const SAMPLES = 4;

const SUFFIX_KINDS: Record<string, Scalar["kind"]> = { "": "unorm", Snorm: "snorm", f: "float", i: "int", ui: "uint" };

function formatOf({ format, texel }: ImageType, compared: boolean): Format {
  if (compared) return { channels: 1, channel: { kind: "unorm", bits: 16 }, depth: true };
  if (format === "Unknown") return { channels: 4, channel: { kind: texel.kind, bits: 32 } };
  const match = /^(R|Rg|Rgba)(8|16|32)(|Snorm|f|i|ui)$/.exec(format);
  if (!match) throw new NotRunnable(`image format ${format}`);
  return { channels: match[1].length, channel: { kind: SUFFIX_KINDS[match[3]], bits: Number(match[2]) } };
}

/** The slots of tightly packed texels. `channels` picks those that count. */
export function texelLayout(
  [width, height, slices]: readonly number[],
  format: Format,
  channels: readonly number[] = [0, 1, 2, 3].slice(0, format.channels),
): { size: number; slots: Slot[] } {
  const step = format.channel.bits / 8;
  const slots: Slot[] = [];
  for (let i = 0; i < width * height * slices; i++) {
    const position = `(${i % width}, ${Math.floor(i / width) % height}, ${Math.floor(i / width / height)})`;
    for (const channel of channels) {
      const offset = (i * format.channels + channel) * step;
      slots.push({ offset, type: format.channel, path: `${position}.${"rgba"[channel]}` });
    }
  }
  return { size: width * height * slices * format.channels * step, slots };
}

/** Sides differ where they may, so that swapped coordinates show. Storage images cover two workgroups of 16 × 16. */
function baseSize({ dim, storage }: ImageType, frame: number): Level["size"] {
  if (dim === "SubpassData") return [frame, frame, 1];
  if (dim === "Cube") return [16, 16, 1];
  if (dim === "3D") return [16, 8, 4];
  if (dim === "1D" || dim === "Buffer") return [64, 1, 1];
  return storage ? [36, 32, 1] : [32, 16, 1];
}

/**
 * Makes a texture that is smooth within a level and differs between levels, layers and faces.
 * Nothing can be copied into a multisampled image, so that has one colour.
 */
export function createTexture(name: string, type: ImageType, compared: boolean, options: TextureOptions): Texture {
  const { random } = options;
  const format = formatOf(type, compared);
  const layers = (type.dim === "Cube" ? 6 : 1) * (type.arrayed ? 3 : 1);
  const base = baseSize(type, options.frame);
  const mipmaps = options.mipmaps && !type.storage && !type.multisampled && type.dim !== "Buffer";
  const levels = Array.from({ length: mipmaps ? 4 : 1 }, (_, level): Level => {
    const [width, height, depth] = base.map((side) => Math.max(side >> level, 1));
    const phases = Array.from({ length: 8 }, random);
    const layout = texelLayout([width, height, depth * layers], format);
    const texels = createMemory(`${name} level ${level} `, layout, (_slot, index) => {
      const channel = index % format.channels;
      const at = type.multisampled ? 0 : Math.floor(index / format.channels);
      const u = (at % width) / width + phases[channel];
      const v = (Math.floor(at / width) % height) / height + phases[channel + 4];
      const slice = Math.floor(at / width / height);
      const wave = 0.5 + 0.25 * Math.sin(2 * Math.PI * u + slice) + 0.2 * Math.cos(2 * Math.PI * v + 2 * slice);
      if (format.channel.kind.endsWith("int")) return Math.floor(wave * 8);
      // WebGPU multisamples nothing wider than a half float.
      return type.multisampled ? Math.round(wave * 256) / 256 : wave;
    });
    return { size: [width, height, depth], texels };
  });
  return { type, format, layers, levels };
}

/** The one colour of a multisampled texture. */
export function colorOf({ bytes, slots }: Memory): number[] {
  return slots.slice(0, 4).map((slot) => Number(readSlot(viewOf(bytes), slot)));
}
