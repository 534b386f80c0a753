// What both APIs draw. Every byte of a buffer is written by a function that was generated from the shader.
import { reflection, sizeOfScene, sizeOfVertex, type Vertex, writeScene, writeVertex } from "./lit.wgsl";

export type Draw = (seconds: number) => void;

export const BACKGROUND = [0.08, 0.086, 0.11, 1] as const;

const RINGS = 64;
const SIDES = 32;
/** The corners of a quad's two triangles. */
const CORNERS = [0b00, 0b01, 0b11, 0b00, 0b11, 0b10];

function torusAt(u: number, v: number): Vertex {
  const [around, across] = [2 * Math.PI * u, 2 * Math.PI * v];
  const normal = [Math.cos(around) * Math.cos(across), Math.sin(around) * Math.cos(across), Math.sin(across)];
  const centre = [Math.cos(around), Math.sin(around), 0];
  return { position: centre.map((it, axis) => it + 0.45 * normal[axis]), normal, uv: [4 * u, 2 * v] };
}

export const vertexCount = RINGS * SIDES * CORNERS.length;
export const vertexStride = sizeOfVertex();
export const vertices = new ArrayBuffer(vertexCount * vertexStride);
for (let i = 0; i < vertexCount; i++) {
  const quad = Math.floor(i / CORNERS.length);
  const corner = CORNERS[i % CORNERS.length];
  const vertex = torusAt(((quad % RINGS) + (corner & 1)) / RINGS, (Math.floor(quad / RINGS) + (corner >> 1)) / SIDES);
  writeVertex(vertices, vertex, i * vertexStride);
}

const { members } = reflection.structs.find((struct) => struct.name === "Vertex")!;
const { inputs } = reflection.entryPoints.find((entry) => entry.name === "place")!;

/** Each attribute, with the place at which `writeVertex` puts it. */
export const attributes = inputs.map(({ name, location, format }) => {
  const { offset, size } = members.find((member) => member.name === name)!;
  return { shaderLocation: location, format, offset, components: size / 4 };
});

export const TEXTURE_SIZE = 64;

/** Tiles, of which the coloured ones go from orange in the first row to blue in the last. */
export const texels = Uint8Array.from({ length: 4 * TEXTURE_SIZE ** 2 }, (_, at) => {
  const [x, y] = [(at >> 2) % TEXTURE_SIZE, Math.floor((at >> 2) / TEXTURE_SIZE)];
  return ((x ^ y) & 16 ? [230, 230, 220, 255] : [240 - 3 * y, 60, 10 + 3 * y, 255])[at & 3];
});

const DISTANCE = 4.5;
const [NEAR, FAR, ZOOM] = [1, 10, 2.6];
/** WebGPU's depths run from 0 to 1. The GLSL adjusts them, so this serves WebGL too. */
const DEPTH = FAR / (NEAR - FAR);
const VIEW_PROJECTION = [
  [ZOOM, 0, 0, 0],
  [0, ZOOM, 0, 0],
  [0, 0, DEPTH, -1],
  [0, 0, DEPTH * (NEAR - DISTANCE), DISTANCE],
].flat();

const uniforms = new ArrayBuffer(sizeOfScene());

export function uniformsAt(seconds: number): ArrayBuffer {
  const [c, s] = [Math.cos(seconds / 2), Math.sin(seconds / 2)];
  const [tiltC, tiltS] = [Math.cos(-0.9), Math.sin(-0.9)];
  writeScene(uniforms, {
    viewProjection: VIEW_PROJECTION,
    turn: [c, 0, -s, s * tiltS, tiltC, c * tiltS, s * tiltC, -tiltS, c * tiltC],
    eye: [0, 0, DISTANCE],
    shininess: 60,
    lights: [
      { direction: [-1, 1.5, 1], color: [0.9, 0.85, 0.75] },
      { direction: [1, -0.6, 0.4], color: [0.08, 0.12, 0.25] },
    ],
  });
  return uniforms;
}
