// What a fragment shader is given when it is drawn. The browser and the interpreter get the same, so their pictures compare.
import type { GlslBlock, GlslReflection, GlslResource, GlslTexture } from "@nir/glsl";
import type { Inputs } from "@nir/interp";
import type { DataLayout, Struct } from "@nir/source";

/** The width and the height of a picture. */
export const SIZE = 128;
export const TEXTURE_SIZE = 32;

/** A program for WebGL2 that covers the canvas. */
export interface LiveShader {
  readonly vertex: string;
  readonly fragment: string;
  readonly reflection: GlslReflection;
  /** The passes' result cannot be written as GLSL, so this is the shader as it was read. */
  readonly isBefore: boolean;
  /** The same scene for the interpreter, at the time 0. */
  readonly inputs: Inputs;
}

const TIME = /^(u_?|i)?time$/i;
const RESOLUTION = /^(u_?|i)?resolution$|^gl_TargetHeight$/i;

/** The bytes of a uniform block, and where in them the time goes. */
export interface BlockData {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly times: readonly number[];
}

/** Matrices are the identity, integers 1 and floats 0.5, except for the time and the resolution. */
export function blockData({ layout, size, originalName }: GlslBlock, structs: readonly Struct[]): BlockData {
  const view = new DataView(new ArrayBuffer(size));
  const times: number[] = [];
  const fill = (name: string, { type, size, element, length = 0, stride = 0 }: DataLayout, at: number): void => {
    const members = structs.find((it) => it.name === type)?.members;
    const matrix = /^mat(\d)x(\d)/.exec(type);
    if (members) for (const member of members) fill(member.name, member, at + member.offset);
    else if (element) for (let i = 0; i < length; i++) fill(name, element, at + i * stride);
    else if (matrix)
      for (let i = 0; i < Math.min(+matrix[1], +matrix[2]); i++) view.setFloat32(at + i * (stride + 4), 1, true);
    else if (type === "f32" && TIME.test(name)) times.push(at);
    else {
      const isFloat = /^(f32|vec\df)$/.test(type);
      const value = RESOLUTION.test(name) ? SIZE : isFloat ? 0.5 : 1;
      for (let i = 0; i + 4 <= size; i += 4) view[isFloat ? "setFloat32" : "setInt32"](at + i, value, true);
    }
  };
  fill(originalName, layout, 0);
  return { bytes: new Uint8Array(view.buffer), times };
}

/** How many faces, layers or slices a texture has. */
export function layerCount({ target }: GlslTexture): number {
  return target === "TEXTURE_2D" ? 1 : target === "TEXTURE_CUBE_MAP" ? 6 : 4;
}

/** Bytes of RGBA: smooth waves, which tile, with another tint in each layer. */
export function texels(layers: number): Uint8Array {
  const data = new Uint8Array(TEXTURE_SIZE * TEXTURE_SIZE * layers * 4);
  for (let at = 0; at < data.length / 4; at++) {
    const [x, y] = [at % TEXTURE_SIZE, Math.floor(at / TEXTURE_SIZE) % TEXTURE_SIZE].map(
      (it) => (2 * Math.PI * it) / TEXTURE_SIZE,
    );
    const layer = Math.floor(at / TEXTURE_SIZE ** 2);
    const waves = [Math.sin(x + layer), Math.sin(y + 2 * layer), Math.cos(x + y + 3 * layer), 1];
    data.set(
      waves.map((wave) => Math.round(150 + 105 * wave)),
      at * 4,
    );
  }
  return data;
}

function keyOf({ group, binding, element }: GlslResource): string {
  return `${group}.${binding}${element === undefined ? "" : `[${element}]`}`;
}

/** A varying that is not interpolated is 0.5 throughout, or 0 if it is an integer. */
export function interpreterInputs(
  { varyings, blocks, textures, structs }: GlslReflection,
  flat: ReadonlySet<string>,
): Inputs {
  const ramp = { value: [0, 0, 0.5, 1], dx: [1 / SIZE, 0, 0, 0], dy: [0, 1 / SIZE, 0, 0] };
  const constant = (type: string): number[] => Array(4).fill(/^[iu]/.test(type) ? 0 : 0.5);
  const texture = (it: GlslTexture): NonNullable<Inputs["textures"]>[string] => {
    const [count, square] = [layerCount(it), [TEXTURE_SIZE, TEXTURE_SIZE]];
    const levels = [Array.from(texels(count), (byte) => (/^[iu]/.test(it.type) ? byte : byte / 255))];
    return it.target === "TEXTURE_3D" ? { size: [...square, count], levels } : { size: square, layers: count, levels };
  };
  const pushed = blocks.find(({ group }) => group === undefined);
  return {
    size: [SIZE, SIZE],
    systemValues: { FRAG_COORD: [null, null, 0.5, 1] },
    inputs: Object.fromEntries(
      varyings.map(({ name, type, location }) => [location, flat.has(name) ? constant(type) : ramp]),
    ),
    buffers: Object.fromEntries(
      blocks.filter((it) => it !== pushed).map((it) => [keyOf(it), blockData(it, structs).bytes]),
    ),
    textures: Object.fromEntries(textures.map((it) => [keyOf(it.texture), texture(it)])),
    ...(pushed && { pushConstants: blockData(pushed, structs).bytes }),
  };
}
