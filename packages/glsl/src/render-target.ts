import type { OptionRules } from "@nir/core";

/** What a shader draws to, where WebGL and WebGPU are to draw the same. With `"none"`, nothing is adjusted. */
export type RenderTarget = "canvas" | "texture" | "none";

export const RENDER_TARGET_RULE: OptionRules[string] = [
  '"canvas", "texture" or "none"',
  (value) => value === "canvas" || value === "texture" || value === "none",
];
