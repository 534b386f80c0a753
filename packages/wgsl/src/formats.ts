import type { ImageFormat } from "@nir/core";
import type { StorageFormat } from "@nir/source";

/** A tier is that of WebGPU's `texture-formats-tier` features, or 0 for every device. */
type Row = readonly [name: StorageFormat, tier: 0 | 1, readWriteTier?: 0 | 2];

const FORMATS: Partial<Record<ImageFormat, Row>> = {
  r8_unorm: ["r8unorm", 1, 2],
  r8_snorm: ["r8snorm", 1],
  r8_uint: ["r8uint", 1, 2],
  r8_sint: ["r8sint", 1, 2],
  r16_unorm: ["r16unorm", 1],
  r16_snorm: ["r16snorm", 1],
  r16_uint: ["r16uint", 1, 2],
  r16_sint: ["r16sint", 1, 2],
  r16_float: ["r16float", 1, 2],
  r32_uint: ["r32uint", 0, 0],
  r32_sint: ["r32sint", 0, 0],
  r32_float: ["r32float", 0, 0],
  r8g8_unorm: ["rg8unorm", 1],
  r8g8_snorm: ["rg8snorm", 1],
  r8g8_uint: ["rg8uint", 1],
  r8g8_sint: ["rg8sint", 1],
  r16g16_unorm: ["rg16unorm", 1],
  r16g16_snorm: ["rg16snorm", 1],
  r16g16_uint: ["rg16uint", 1],
  r16g16_sint: ["rg16sint", 1],
  r16g16_float: ["rg16float", 1],
  r32g32_uint: ["rg32uint", 0],
  r32g32_sint: ["rg32sint", 0],
  r32g32_float: ["rg32float", 0],
  r8g8b8a8_unorm: ["rgba8unorm", 0, 2],
  r8g8b8a8_snorm: ["rgba8snorm", 0],
  r8g8b8a8_uint: ["rgba8uint", 0, 2],
  r8g8b8a8_sint: ["rgba8sint", 0, 2],
  r16g16b16a16_unorm: ["rgba16unorm", 1],
  r16g16b16a16_snorm: ["rgba16snorm", 1],
  r16g16b16a16_uint: ["rgba16uint", 0, 2],
  r16g16b16a16_sint: ["rgba16sint", 0, 2],
  r16g16b16a16_float: ["rgba16float", 0, 2],
  r32g32b32a32_uint: ["rgba32uint", 0, 2],
  r32g32b32a32_sint: ["rgba32sint", 0, 2],
  r32g32b32a32_float: ["rgba32float", 0, 2],
  b8g8r8a8_unorm: ["bgra8unorm", 0],
  r10g10b10a2_unorm: ["rgb10a2unorm", 1],
  r10g10b10a2_uint: ["rgb10a2uint", 1],
  r11g11b10_float: ["rg11b10ufloat", 1],
};

/** Mesa's name of a format that WGSL has. */
export function imageFormat(name: string): ImageFormat {
  return (Object.keys(FORMATS) as ImageFormat[]).find((format) => FORMATS[format]![0] === name)!;
}

/** WebGPU's name of a format, and the tiers that a storage image of it needs, to be used at all and to be both read and written. */
export function storageFormat(format: ImageFormat): Row | undefined {
  return Object.hasOwn(FORMATS, format) ? FORMATS[format] : undefined;
}
