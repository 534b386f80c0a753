// GLSL ES 3.00 cannot gather, so each of the four texels is sampled at its centre. There any filter gives just that texel,
// and the sampler still decides what lies beyond an edge.
import type { ImageType } from "@nir/core";
import type { Statement } from "@nir/emit";
import type { Module } from "./module.js";

/** From the first texel to the one that is component `i` of the result. Bundlers keep a template outside a function. */
const CORNER = "vec2(i == 1 || i == 2, i < 2)";

const ON_PLANE = {
  start: ["vec2 size = vec2(textureSize(map, 0).xy);", "vec2 first = floor(at.xy * size - 0.5) + 0.5 + vec2(offset);"],
  each: (): string[] => [`vec2 centre = (first + ${CORNER}) / size;`],
};

/** A centre that lies beyond the face's edge is folded over onto the next face. */
const ON_CUBE = {
  start: [
    "vec3 reach = abs(at);",
    "bool isZ = reach.z >= max(reach.x, reach.y);",
    "bool isY = !isZ && reach.y >= reach.x;",
    "vec3 face = sign(at) * vec3(!isZ && !isY, isY, isZ);",
    "vec3 across = vec3(face.z + abs(face.y), 0.0, -face.x);",
    "vec3 down = isY ? vec3(0.0, 0.0, face.y) : vec3(0.0, -1.0, 0.0);",
    "float radius = 0.5 * float(textureSize(map, 0).x);",
    "vec2 place = vec2(dot(at, across), dot(at, down)) / dot(at, face);",
    "vec2 first = floor((place + 1.0) * radius - 0.5) + 0.5;",
  ],
  each: (): string[] => [
    `vec2 spot = (first + ${CORNER}) / radius - 1.0;`,
    "float height = 2.0 - max(1.0, max(abs(spot.x), abs(spot.y)));",
    "vec3 centre = height * face + mat2x3(across, down) * clamp(spot, -1.0, 1.0);",
  ],
};

/** The name of a function that takes a sampler of `samplerType`, a coordinate, a depth if it compares, and an offset unless it is a cube. */
export function gatherFunction(
  module: Module,
  samplerType: string,
  { dim, arrayed }: ImageType,
  component: number,
): string {
  const isShadow = samplerType.endsWith("Shadow");
  const isCube = dim === "Cube";
  const { start, each } = isCube ? ON_CUBE : ON_PLANE;
  const width = isCube || arrayed ? 3 : 2;
  const result = `${/^[iu]?/.exec(samplerType)}vec4`;
  const parts = `centre${arrayed ? ", at.z" : ""}`;
  const flat = isCube ? "vec3(0.0)" : "vec2(0.0)";
  const texel = isShadow
    ? `textureGrad(map, vec${width + 1}(${parts}, depth), ${flat}, ${flat})`
    : `textureLod(map, ${arrayed ? `vec3(${parts})` : parts}, 0.0).${"xyzw"[component]}`;
  const spell = (name: string): Statement[] => [
    `${result} ${name}(highp ${samplerType} map, vec${width} at${isShadow ? ", float depth" : ""}${isCube ? "" : ", ivec2 offset"}) {`,
    [
      ...start,
      `${result} texels;`,
      "for (int i = 0; i < 4; i++) {",
      [...each(), `texels[i] = ${texel};`],
      "}",
      "return texels;",
    ],
    "}",
  ];
  return module.helper(`gather_${isShadow ? "compare" : "xyzw"[component]}`, samplerType, spell);
}
