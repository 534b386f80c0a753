// The WebGL programs that are drawn both ways.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transitions } from "@nir/shaders";
import { ROOT } from "../toolchain/folders.js";
import type { Webgl } from "./browser.js";
import { SUBPIXEL } from "./compare.js";
import { type Drawing, FULL_SCREEN, type Program, smoothTexture } from "./drawing.js";

export interface Scene {
  readonly program: Program;
  readonly drawings: readonly Drawing[];
  /** How far a rasteriser may move its vertices, in pixels. */
  readonly shift: number;
}

export interface NamedScene {
  readonly set: "own" | "transitions" | "three";
  readonly name: string;
  load(): Promise<Scene> | Scene;
}

/** For vertices that lie on the grid of pixels, which only the interpolation of varyings can move. */
export const ON_THE_GRID = 2 ** -9;

export const PROGRESS = [0.15, 0.45, 0.8];

/** Neither side is a power of two, and they differ, so that a wrong axis or a wrong height shows. */
export const SIZE = [36, 28] as const;

const FULL_SCREEN_VERTEX = `attribute vec2 corner;
varying vec2 place;
void main() { place = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0.0, 1.0); }`;

export function transitionScenes(): NamedScene[] {
  return transitions().map(({ name, webgl: fragment, defaults, samplers }) => {
    const drawings = PROGRESS.map((progress) => ({
      size: SIZE,
      indices: [0, 1, 2],
      attributes: { corner: FULL_SCREEN },
      uniforms: { ...defaults, progress: [progress], ratio: [SIZE[0] / SIZE[1]] },
      textures: Object.fromEntries(samplers.map((sampler, seed) => [sampler, smoothTexture(seed)])),
    }));
    return {
      set: "transitions",
      name,
      load: () => ({ program: { vertex: FULL_SCREEN_VERTEX, fragment }, drawings, shift: ON_THE_GRID }),
    };
  });
}

export async function threeScenes(webgl: Webgl): Promise<NamedScene[]> {
  const names = await webgl.call<string[]>("three.js", "names");
  return names.map((name) => ({
    set: "three",
    name: `three/${name}`,
    async load() {
      const { program, drawing } = await webgl.call<{ program: Program; drawing: Drawing }>(
        "three.js",
        "capture",
        name,
      );
      return { program, drawings: [drawing], shift: SUBPIXEL };
    },
  }));
}

const ramp = (count: number, step: number): number[] => Array.from({ length: count }, (_, i) => (i + 1) * step);

/** What the programs in `fixtures/webgl` are drawn with, beside one triangle that covers the target. */
const OWN: Readonly<Record<string, Partial<Drawing>>> = {
  // Two triangles that wind each way and cross each other, and that the near and the far plane both cut.
  conventions: {
    targets: 2,
    indices: [0, 1, 2, 3, 4, 5],
    attributes: {
      position: {
        components: 4,
        data: [-1, -1, -1.6, 1, 1, -1, 0.4, 1, -2, 2, 3, 2, -1, -1, 1.3, 1, 1, 1, -0.7, 1, 1, -1, 0.2, 1],
      },
    },
  },
  uniforms: {
    uniforms: {
      "lights[0].color": [0.1, 0.2, 0.3],
      "lights[1].color": [0.9, 0.5, 0.1],
      "lights[0].on": [1],
      "lights[0].falloff": [0.5, 0.25],
      "lights[1].falloff": [2, 3],
      "material.tint": [0.3, 0.6],
      flags: [0, 1, 1],
      turn: [0.8, 0.6, -0.6, 0.8],
      basis: ramp(9, 0.1),
      weights: ramp(5, 0.07),
      shift: [0.1, -0.2],
      pick: [7, -2],
    },
    textures: Object.fromEntries(
      ["lights[0].shadow", "lights[1].shadow", "material.map", "layers[0]", "layers[1]", "layers[2]", "heights"].map(
        (name, seed) => [name, smoothTexture(seed)],
      ),
    ),
  },
  blocks: {
    instances: 2,
    attributes: {
      corner: FULL_SCREEN,
      frame: { components: 4, perInstance: true, data: [1, 0, 0, 1, 0, 0.5, -0.5, 0] },
      kind: { components: 2, perInstance: true, data: [3, -4, 5, 6] },
    },
    blocks: { Scene: new Uint8Array(new Float32Array(ramp(48, 0.02)).buffer) },
    textures: {
      volume: smoothTexture(0, "3d"),
      stack: smoothTexture(1, "2d-array"),
      sky: smoothTexture(2, "cube"),
      shadow: smoothTexture(3, "2d", "depth"),
      counts: smoothTexture(4, "2d", "uint"),
      plain: smoothTexture(5),
    },
  },
  varyings: {},
};

export function ownScenes(): NamedScene[] {
  return Object.entries(OWN).map(([name, own]) => {
    const [vertex, fragment] = ["vert", "frag"].map((stage) =>
      readFileSync(join(ROOT, `packages/glsl/test/fixtures/webgl/${name}.${stage}`), "utf8"),
    );
    const drawing = { size: SIZE, indices: [0, 1, 2], attributes: { corner: FULL_SCREEN }, ...own };
    return {
      set: "own",
      name: `webgl/${name}`,
      load: () => ({ program: { vertex, fragment }, drawings: [drawing], shift: ON_THE_GRID }),
    };
  });
}
