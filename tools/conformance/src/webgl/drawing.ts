// One draw call, described so that both WebGL2 and WebGPU can make it. Everything is named as the shaders name it.

/** The values of one vertex attribute. */
export interface Attribute {
  readonly data: ArrayLike<number>;
  /** The numbers that `data` has for each vertex or instance. For a matrix, those of all its columns. */
  readonly components: number;
  readonly perInstance?: boolean;
}

/** A texture with its sampler. */
export interface Texture {
  readonly dimension: "2d" | "2d-array" | "3d" | "cube";
  /** A `depth` texture has one number for each texel, and is compared with "less or equal". The others have four. */
  readonly kind: "float" | "depth" | "sint" | "uint";
  /** Width, height, and layers, faces or depth. */
  readonly size: readonly [number, number, number];
  /** The texels of each level, row 0 first. Between levels, the nearest is taken. */
  readonly levels: readonly ArrayLike<number>[];
  readonly filter: "nearest" | "linear";
  readonly wrap: "clamp-to-edge" | "repeat";
}

export interface Drawing {
  /** The width and height of the targets. */
  readonly size: readonly [number, number];
  /** The number of `rgba32float` targets, which start as zero. Default 1. Depth starts as 1, and the test is "less". */
  readonly targets?: number;
  readonly topology?: "triangle-list" | "point-list";
  /** Whether triangles that are clockwise on a canvas are left out. */
  readonly cull?: boolean;
  /** The vertices to draw. */
  readonly indices: ArrayLike<number>;
  readonly instances?: number;
  /** By name, or by location. One that is left out reads (0, 0, 0, 1). */
  readonly attributes: Readonly<Record<string, Attribute>>;
  /** By name, such as `lights[2].color`. An array of scalars, vectors or matrices is one entry, with no index. */
  readonly uniforms?: Readonly<Record<string, ArrayLike<number>>>;
  /** The bytes of each uniform block, by the block's name. */
  readonly blocks?: Readonly<Record<string, Uint8Array>>;
  /** By name, such as `map` or `shadows[1]`. */
  readonly textures?: Readonly<Record<string, Texture>>;
}

/** The source of two stages. */
export interface Program {
  readonly vertex: string;
  readonly fragment: string;
}

/** Four floats for each pixel of each colour target, and then of the depth, which is in red. The top row comes first. */
export type Picture = readonly Float32Array[];

/** One triangle that covers the target, as an attribute of two components. */
export const FULL_SCREEN: Attribute = { data: [-1, -1, 3, -1, -1, 3], components: 2 };

/** An image of four floats to a pixel, upside down. */
export function flipRows(pixels: Float32Array, width: number): Float32Array {
  const flipped = new Float32Array(pixels.length);
  for (let at = 0; at < pixels.length; at += 4 * width)
    flipped.set(pixels.subarray(at, at + 4 * width), pixels.length - at - 4 * width);
  return flipped;
}

/** A texture of slow waves, on which a small error in a coordinate makes a small error in a colour. */
export function smoothTexture(
  seed: number,
  dimension: Texture["dimension"] = "2d",
  kind: Texture["kind"] = "float",
): Texture {
  const side = 16;
  const layers = { "2d": 1, "2d-array": 3, "3d": 4, cube: 6 }[dimension];
  const channels = kind === "depth" ? 1 : 4;
  const isInteger = kind === "sint" || kind === "uint";
  const texels = Float32Array.from({ length: side * side * layers * channels }, (_, at) => {
    const texel = Math.floor(at / channels);
    const phase = 1.7 * seed + 2.1 * (at % channels) + 0.9 * Math.floor(texel / side ** 2);
    const [x, y] = [texel % side, Math.floor(texel / side) % side].map((i) => (2 * Math.PI * i) / side);
    const value = 0.5 + 0.2 * Math.sin(x + phase) + 0.2 * Math.sin(y + 2.3 * phase + 1);
    return isInteger ? Math.round(100 * value) : value;
  });
  const filter = isInteger ? "nearest" : "linear";
  return { dimension, kind, size: [side, side, layers], levels: [texels], filter, wrap: "clamp-to-edge" };
}
