// Shaders that WGSL has no direct form for, and that the writer rewrites. Dawn must give what lavapipe does.
import type { WriteWgslOptions } from "@nir/wgsl";
import { PARTS } from "../checks/parts.js";
import { RUNTIME_DESCRIPTORS } from "../scene/scene.js";
import { glslang } from "../toolchain/glslang.js";
import type { Case } from "./case.js";

type Sample = readonly [declarations: string, body: string, wgsl?: WriteWgslOptions];

const uses = (...names: string[]): string => names.map((name) => `#extension GL_${name} : require\n`).join("");
const subgroups = (...kinds: string[]): string => uses(...kinds.map((kind) => `KHR_shader_subgroup_${kind}`));
const PAGES = `${uses("EXT_nonuniform_qualifier")} layout(binding = 1) uniform`;
/** It differs within each quad. */
const PIXEL = "int i = int(gl_FragCoord.x) + int(gl_FragCoord.y);";

const FRAGMENT: Readonly<Record<string, Sample>> = {
  "descriptor-by-uniform": [
    `${PAGES} sampler2D t[4]; layout(binding = 0) uniform U { int slot; };`,
    "color = texture(t[slot & 3], uv.xy);",
  ],
  "descriptor-by-pixel": [
    `${PAGES} sampler2DArray t[3];`,
    `${PIXEL} color = texture(t[nonuniformEXT(i % 3)], uv.xyz, 0.5) + texelFetch(t[nonuniformEXT(i & 1)], ivec3(1), 0);`,
  ],
  "descriptor-compared": [
    `${PAGES} sampler2DShadow t[2];`,
    `${PIXEL} color = vec4(texture(t[nonuniformEXT(i & 1)], vec3(uv.xy, 0.5)));`,
  ],
  "descriptor-unsized": [
    `${PAGES} texture2D t[]; layout(binding = 2) uniform sampler s;`,
    `${PIXEL} color = textureLod(sampler2D(t[nonuniformEXT(i & 1)], s), uv.xy, 0.0);`,
    { descriptorCounts: { "0.1": RUNTIME_DESCRIPTORS } },
  ],
  "descriptor-in-loop": [
    `${PAGES} sampler2D t[4];`,
    "color = uv; for (int i = 0; i < 4; i++) color += texture(t[i], uv.xy) * uv[i];",
  ],
  "gather-offset": [`${PAGES} sampler2D t;`, `${PIXEL} color = textureGatherOffset(t, uv.xy, ivec2(i & 3, -2), 1);`],
  "one-dimension": [
    `${PAGES} sampler1D t;`,
    "color = texture(t, uv.x, 1.0) + textureGradOffset(t, uv.y, 0.5, 0.0, 3) + textureLod(t, uv.z, 0.0);",
  ],
  "primitive-id": ["", "color = uv + float(gl_PrimitiveID);"],
};

const EXCHANGE = "{ lane[i] = v; barrier(); v += lane[(i + 1) & 15]; barrier(); }";
const LANES = "shared uint lane[16];";

const COMPUTE: Readonly<Record<string, Sample>> = {
  "count-in-shared": [
    `${LANES} shared uint n;`,
    `if (i == 0) n = d[0] % 3 + 1; barrier(); for (uint r = 0; r < n; r++) ${EXCHANGE}`,
  ],
  "count-in-buffer": [LANES, `for (uint r = 0; r <= d[63] % 3; r++) ${EXCHANGE}`],
  "count-by-atomics": [
    `${LANES} shared uvec2 n;`,
    `if (i == 0) n = uvec2(0); barrier(); atomicMax(n.y, i & 3); barrier(); for (uint r = 0; r < n.y; r++) ${EXCHANGE}`,
  ],
  "fence-in-a-branch": ["shared uint n;", "if (i == 0) { n = v; memoryBarrierShared(); } barrier(); v += n;"],
  "buffer-array": [
    `${uses("EXT_nonuniform_qualifier")} layout(binding = 1) buffer B { uint w[64]; } b[3];`,
    "b[nonuniformEXT(i % 3)].w[at] += v; v = b[nonuniformEXT(i % 3)].w[at];",
  ],
  masks: [
    subgroups("ballot"),
    `uvec4 m = gl_SubgroupEqMask + 3 * gl_SubgroupLtMask + 5 * gl_SubgroupLeMask + 7 * gl_SubgroupGtMask;
      v = m.x + m.y + m.z + m.w + 11 * gl_SubgroupGeMask[i & 1];`,
  ],
  scans: [
    subgroups("arithmetic"),
    "if (i % 3 != 1) v = subgroupInclusiveMin(v) + 3 * subgroupExclusiveMax(v + i) + 5 * subgroupInclusiveXor(v);",
  ],
  clusters: [subgroups("clustered"), "if (i % 3 != 1) v = subgroupClusteredAdd(v, 4) + 7 * subgroupClusteredOr(v, 2);"],
  "quad-votes": [
    uses("KHR_shader_subgroup_vote", "EXT_shader_quad_control"),
    "if (i != 9) v = uint(subgroupQuadAny(i % 5 == 4)) + 2 * uint(subgroupQuadAll(i % 8 != 1));",
  ],
  rotations: [subgroups("rotate"), "v = subgroupRotate(v, 3) + 7 * subgroupClusteredRotate(v, 1, 4);"],
  "subgroup-barrier": [`${subgroups("basic")} ${LANES}`, "lane[i] = v; subgroupBarrier(); v = lane[i ^ 1];"],
  "float-atomics": [
    `${uses("EXT_shader_atomic_float")} shared float sum;`,
    "if (i == 0) sum = 0.0; barrier(); atomicAdd(sum, float(v & 15)); barrier(); v = uint(sum);",
  ],
  "storage-cube": [
    "layout(binding = 1, rgba32f) writeonly uniform imageCubeArray faces;",
    "imageStore(faces, ivec3(at & 15, at >> 4, i), vec4(imageSize(faces), i));",
  ],
  "image-format": [
    "layout(binding = 1) writeonly uniform image2D screen;",
    "imageStore(screen, ivec2(i, at >> 4), vec4(imageSize(screen), i, 1));",
    { imageFormats: { "0.1": "rgba32float" } },
  ],
};

const SOURCES = {
  frag: (declarations: string, body: string): string => `#version 460\n${declarations}
    layout(location = 0) in vec4 uv; layout(location = 0) out vec4 color;
    void main() { ${body} }`,
  comp: (declarations: string, body: string): string => `#version 460\n${declarations}
    layout(local_size_x = 16) in; layout(binding = 0) buffer Data { uint d[64]; };
    void main() {
      if (gl_WorkGroupID != uvec3(0)) return;
      uint i = gl_LocalInvocationIndex, at = i + 16, v = d[at];
      ${body}
      d[at] = v;
    }`,
};

export function rewriteCases(): Case[] {
  return (["frag", "comp"] as const).flatMap((stage) =>
    Object.entries(stage === "frag" ? FRAGMENT : COMPUTE).map(
      ([name, [declarations, body, wgsl]]): Case => ({
        set: "rewrites",
        name: `rewrites/${name}.${stage}`,
        module: glslang(SOURCES[stage](declarations, body), stage),
        checks: PARTS.wgsl,
        // WebGPU has no 1D texture with several levels.
        trials: declarations.includes("1D") ? [{ seed: 0 }, { seed: 1 }] : undefined,
        wgsl,
        own: true,
        portable: true,
      }),
    ),
  );
}
