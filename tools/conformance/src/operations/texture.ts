import { APPROXIMATE, type Columns, calls, type Group } from "./group.js";

/**
 * Coordinates step by two texels for each pixel, so that implicit sampling lands squarely on level 1, where every
 * approximation of the level that Vulkan allows agrees. Each quad of a cube lookup stays inside one face.
 */
const COORDINATES = `ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec2 uv = (gl_FragCoord.xy + 0.19) * vec2(2.0 / 32.0, 2.0 / 16.0), dx = vec2(4.0 / 32.0, 0.0), dy = vec2(0.0, 4.0 / 16.0);
  vec3 uvw = vec3(uv.x * 2.0, uv.y * 2.0, 0.3 + float(pixel.x / 2) * 0.1);
  int quad = pixel.x / 2 + pixel.y / 2 * 8, level = quad % 3;
  float layer = float(quad % 5) - 0.8, lod = float(level), reference = 0.137 * float(quad % 8);
  vec3 onFace = vec3(quad % 2 == 0 ? 1.0 : -1.0, (vec2(pixel & 1) - 0.43) * 0.25 + vec2(0.07, -0.03));
  vec3 direction = quad % 3 == 0 ? onFace : quad % 3 == 1 ? onFace.zxy : onFace.yzx;
  const ivec2 offset = ivec2(3, -2);`;

/** A fragment shader whose descriptors are declared in order from binding 1. */
function textureGroup(
  name: string,
  descriptors: readonly string[],
  columns: readonly Columns[],
  statements = "",
): Group {
  const declarations = descriptors.map((descriptor, index) => {
    const [declaration, qualifier] = descriptor.split(": ").reverse();
    return `layout(binding = ${index + 1}${qualifier ? `, ${qualifier}` : ""}) uniform ${declaration};`;
  });
  return {
    name,
    stage: "frag",
    tolerance: APPROXIMATE,
    declarations: declarations.join("\n"),
    statements: COORDINATES + statements,
    columns,
  };
}

const sampling = textureGroup(
  "texture-2d",
  ["sampler2D t", "texture2D image", "sampler separate"],
  [
    [
      "vec4",
      {
        plain: "texture(t, uv)",
        bias: "texture(t, uv, lod - 1.0)",
        lod: "textureLod(t, uv, lod)",
        grad: "textureGrad(t, uv, dx, dy)",
      },
    ],
    [
      "vec4",
      {
        offset: "textureOffset(t, uv, offset)",
        lodOffset: "textureLodOffset(t, uv, lod, offset)",
        gradOffset: "textureGradOffset(t, uv, dx, dy, offset)",
      },
    ],
    [
      "vec4",
      {
        proj: "textureProj(t, vec3(uv, 1.0) * 3.0)",
        projLod: "textureProjLod(t, vec4(uv, 0.0, 0.5), lod)",
        separate: "texture(sampler2D(image, separate), uv)",
      },
    ],
    [
      "vec4",
      { fetch: "texelFetch(t, pixel / 4, level)", fetchOffset: "texelFetchOffset(t, pixel / 2 + 2, 0, offset)" },
    ],
    [
      "vec4",
      {
        gather: "textureGather(t, uv)",
        gatherBlue: "textureGather(t, uv, 2)",
        gatherOffset: "textureGatherOffset(t, uv, offset, 1)",
      },
    ],
    ["ivec2", { size: "textureSize(t, level)" }],
    ["int", { levels: "textureQueryLevels(t)" }],
    [
      "vec2",
      {
        ...calls("dFdxFine dFdyFine fwidthFine", "uv * uv.yx"),
        ...calls("dFdx dFdy fwidth dFdxCoarse dFdyCoarse fwidthCoarse", "uv - uv.yx * 3.0"),
      },
    ],
  ],
);

const extended = textureGroup(
  "texture-extended",
  ["sampler2D t", "samplerBuffer texels", "sampler1DArray rows"],
  [
    ["vec2", { queryLod: "textureQueryLod(t, uv)" }],
    [
      "vec4",
      {
        varyingOffset: "textureGatherOffset(t, uv, pixel % 3 - 1)",
        offsets: "textureGatherOffsets(t, uv, ivec2[](offset, -offset, offset.yx, ivec2(0, 1)))",
      },
    ],
    [
      "vec4",
      {
        minLod: "textureClampARB(t, uv, lod)",
        sparse: "sparse",
        texel: "texelFetch(texels, quad)",
        row: "texture(rows, vec2(uv.x / 2.0, layer))",
      },
    ],
    ["bool", { resident: "sparseTexelsResidentARB(residency)" }],
    ["int", { texelCount: "textureSize(texels)" }],
  ],
  "vec4 sparse; int residency = sparseTextureARB(t, uv, sparse);",
);

const shapes = textureGroup(
  "texture-shapes",
  [
    "sampler2DArray layers",
    "sampler3D volume",
    "samplerCube cube",
    "samplerCubeArray cubes",
    "sampler2DMS multi",
    "isampler2D integers",
  ],
  [
    [
      "vec4",
      {
        layers: "texture(layers, vec3(uv, layer))",
        layersFetch: "texelFetch(layers, ivec3(pixel / 4, level), 1)",
        layersGather: "textureGather(layers, vec3(uv, layer))",
      },
    ],
    [
      "vec4",
      {
        volume: "texture(volume, uvw)",
        volumeLod: "textureLod(volume, uvw, lod)",
        volumeFetch: "texelFetch(volume, ivec3(pixel / 2, level), 0)",
      },
    ],
    [
      "vec4",
      {
        cube: "texture(cube, direction)",
        cubeLod: "textureLod(cube, direction, lod)",
        cubeGather: "textureGather(cube, direction)",
      },
    ],
    [
      "vec4",
      {
        cubeGrad: "textureGrad(cube, direction, dFdx(direction) * 2.0, dFdy(direction) * 2.0)",
        cubes: "texture(cubes, vec4(direction, layer))",
      },
    ],
    ["vec4", { multi: "texelFetch(multi, pixel, quad % 4)" }],
    ["ivec4", { integers: "texelFetch(integers, pixel, 0)" }],
    [
      "ivec3",
      {
        layersSize: "textureSize(layers, level)",
        volumeSize: "textureSize(volume, level)",
        cubesSize: "textureSize(cubes, level)",
      },
    ],
    ["ivec2", { cubeSize: "textureSize(cube, level)", multiSize: "textureSize(multi)" }],
    ["int", { samples: "textureSamples(multi)" }],
  ],
);

const shadows = textureGroup(
  "texture-shadow",
  ["sampler2DShadow t", "sampler2DArrayShadow layers", "samplerCubeShadow cube", "samplerCubeArrayShadow cubes"],
  [
    [
      "float",
      {
        plain: "texture(t, vec3(uv, reference))",
        lod: "textureLod(t, vec3(uv, reference), 0.0)",
        offset: "textureOffset(t, vec3(uv, reference), offset)",
      },
    ],
    [
      "float",
      { proj: "textureProj(t, vec4(uv, reference, 1.0) * 2.0)", layers: "texture(layers, vec4(uv, layer, reference))" },
    ],
    [
      "float",
      { cube: "texture(cube, vec4(direction, reference))", cubes: "texture(cubes, vec4(direction, layer), reference)" },
    ],
    ["vec4", { gather: "textureGather(t, uv, reference)" }],
  ],
);

const images = textureGroup(
  "images",
  ["rgba32f: readonly image2D source", "rgba8: writeonly image2DArray target", "r32i: iimage3D volume"],
  [
    ["vec4", { load: "imageLoad(source, pixel + 5)" }],
    ["ivec4", { integers: "imageLoad(volume, ivec3(pixel.x, pixel.y % 8, 2 + pixel.y / 8))" }],
    ["ivec3", { layersSize: "imageSize(target)", volumeSize: "imageSize(volume)" }],
  ],
  `imageStore(target, ivec3(pixel, level), vec4(uv, reference, -1.0));
  imageStore(volume, ivec3(pixel.x, pixel.y % 8, pixel.y / 8), ivec4(-quad));`,
);

const atomics = textureGroup(
  "image-atomics",
  ["r32i: iimage2D image"],
  [
    [
      "int",
      calls(
        "imageAtomicAdd imageAtomicMin imageAtomicXor imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicExchange",
        "image, pixel, quad - 9",
      ),
    ],
    ["int", { imageAtomicCompSwap: "imageAtomicCompSwap(image, pixel, 5, 6)" }],
  ],
);

export function textureGroups(): Group[] {
  return [sampling, extended, shapes, shadows, images, atomics];
}
