import type { ImageDim, ImageFormat } from "@nir/core";

/** Mesa's name of each `ImageFormat`, by its value. */
export const IMAGE_FORMATS = /* @__PURE__ */ `none r32g32b32a32_float r16g16b16a16_float r32_float
r8g8b8a8_unorm r8g8b8a8_snorm r32g32_float r16g16_float r11g11b10_float r16_float r16g16b16a16_unorm r10g10b10a2_unorm
r16g16_unorm r8g8_unorm r16_unorm r8_unorm r16g16b16a16_snorm r16g16_snorm r8g8_snorm r16_snorm r8_snorm
r32g32b32a32_sint r16g16b16a16_sint r8g8b8a8_sint r32_sint r32g32_sint r16g16_sint r8g8_sint r16_sint r8_sint
r32g32b32a32_uint r16g16b16a16_uint r8g8b8a8_uint r32_uint r10g10b10a2_uint r32g32_uint r16g16_uint r8g8_uint r16_uint
r8_uint r64_uint r64_sint`.split(/\s/) as readonly ImageFormat[];

/** The format that an image is declared with. SPIR-V has none for blue first, so that is left to the image that is bound. */
export function declaredFormat(format: ImageFormat): ImageFormat {
  return format === "b8g8r8a8_unorm" ? "none" : format;
}

/** Each `Dim`, by its value. A multisampled image has `-MSAA` after it. */
export const IMAGE_DIMS: readonly ImageDim[] = ["1D", "2D", "3D", "Cube", "Rect", "Buf", "Subpass"];

/** An image type's `shadow`, by the Depth operand. */
export const IMAGE_DEPTHS: readonly (boolean | "unknown")[] = [false, true, "unknown"];
