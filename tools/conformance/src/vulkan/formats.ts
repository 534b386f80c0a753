import type { Binding } from "../scene/scene.js";
import type { Format } from "../scene/textures.js";

/** `VkFormat` of the first type of each channel size, for one, two and four channels. */
const FIRST_FORMATS: Record<number, readonly number[]> = { 8: [9, 16, 37], 16: [70, 77, 91], 32: [98, 101, 107] };
const NARROW_ORDER = ["unorm", "snorm", "uscaled", "sscaled", "uint", "int", "float"];
const WIDE_ORDER = ["uint", "int", "float"];
const D16_UNORM = 124;
const D32_SFLOAT = 126;

export const LAYOUT_GENERAL = 1;
export const ALL_STAGES = 0x7fffffff;

export function vulkanFormat({ channels, channel: { kind, bits }, depth }: Format): number {
  if (depth) return bits === 16 ? D16_UNORM : D32_SFLOAT;
  return FIRST_FORMATS[bits][channels >> 1] + (bits === 32 ? WIDE_ORDER : NARROW_ORDER).indexOf(kind);
}

const DescriptorType = {
  sampler: 0,
  combinedImageSampler: 1,
  sampledImage: 2,
  storageImage: 3,
  uniformTexelBuffer: 4,
  storageTexelBuffer: 5,
  uniformBuffer: 6,
  storageBuffer: 7,
  inputAttachment: 10,
} as const;

export function descriptorType({ buffers, textures, storage, samplers }: Binding): number {
  if (buffers.length > 0) return storage ? DescriptorType.storageBuffer : DescriptorType.uniformBuffer;
  if (textures.length === 0) return DescriptorType.sampler;
  const { dim } = textures[0].type;
  if (dim === "Buffer") return storage ? DescriptorType.storageTexelBuffer : DescriptorType.uniformTexelBuffer;
  if (dim === "SubpassData") return DescriptorType.inputAttachment;
  if (storage) return DescriptorType.storageImage;
  return samplers > 0 ? DescriptorType.combinedImageSampler : DescriptorType.sampledImage;
}

export function descriptorCount({ buffers, textures, samplers }: Binding): number {
  return Math.max(buffers.length, textures.length, samplers);
}
