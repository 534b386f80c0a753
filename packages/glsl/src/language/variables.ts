// The built-in variables and constants, without their `gl_`.
import { COMPUTE, LEGACY, MEMORY_SCOPES, MODERN, type Needs, SUBGROUP, VULKAN } from "./dialect.js";

export interface BuiltinVariable {
  readonly needs: Needs;
  readonly storage: "in" | "out" | "const";
  /** The name of a type, followed by `[]` or `[N]` for an array. */
  readonly type: string;
  /** A constant's components. */
  readonly value: readonly number[];
}

const CLIP = "EXT_clip_cull_distance ANGLE_clip_cull_distance";
const SAMPLES = "es320 400 ARB_sample_shading OES_sample_variables fragment";
const SHADING_RATE = "EXT_fragment_shading_rate";

/** Where each exists, its storage and type, and names. A constant has its value after `=`. */
function declareVariables(): [Needs, string, string][] {
  return [
    ["vertex", "out vec4", "Position"],
    ["vertex", "out float", "PointSize"],
    [`330 ${CLIP} vertex`, "out float[]", "ClipDistance"],
    [`330 ${CLIP} fragment`, "in float[]", "ClipDistance"],
    [`450 ARB_cull_distance ${CLIP} vertex`, "out float[]", "CullDistance"],
    [`450 ARB_cull_distance ${CLIP} fragment`, "in float[]", "CullDistance"],
    [`${MODERN} vertex`, "in int", "VertexID InstanceID"],
    [`${VULKAN} vertex`, "in int", "VertexIndex InstanceIndex"],
    ["460 vertex", "in int", "BaseVertex BaseInstance DrawID"],
    ["ARB_shader_draw_parameters vertex", "in int", "BaseVertexARB BaseInstanceARB DrawIDARB"],
    ["EXT_multiview vertex fragment", "in int", "ViewIndex"],

    ["fragment", "in vec4", "FragCoord"],
    ["fragment", "in bool", "FrontFacing"],
    ["fragment", "in vec2", "PointCoord"],
    [`${LEGACY} fragment`, "out vec4", "FragColor"],
    ["330-410 EXT_draw_buffers fragment", "out vec4[8]", "FragData"],
    [`${LEGACY} fragment`, "out vec4[1]", "FragData"],
    [`${MODERN} fragment`, "out float", "FragDepth"],
    ["EXT_frag_depth fragment", "out float", "FragDepthEXT"],
    ["es310 450 fragment", "in bool", "HelperInvocation"],
    ["es320 330 fragment", "in int", "PrimitiveID"],
    ["es320 430 fragment", "in int", "Layer"],
    ["430 fragment", "in int", "ViewportIndex"],
    [SAMPLES, "in int", "SampleID"],
    [SAMPLES, "in vec2", "SamplePosition"],
    [SAMPLES, "in int[1]", "SampleMaskIn"],
    [SAMPLES, "out int[1]", "SampleMask"],
    ["EXT_fragment_shader_barycentric fragment", "in vec3", "BaryCoordEXT BaryCoordNoPerspEXT"],
    ["EXT_fragment_invocation_density fragment", "in ivec2", "FragSizeEXT"],
    ["EXT_fragment_invocation_density fragment", "in int", "FragInvocationCountEXT"],
    [`${SHADING_RATE} fragment`, "in int", "ShadingRateEXT"],
    [`${SHADING_RATE} vertex`, "out int", "PrimitiveShadingRateEXT"],

    ["compute", "in uvec3", "NumWorkGroups WorkGroupID LocalInvocationID GlobalInvocationID"],
    ["compute", "in uint", "LocalInvocationIndex"],
    [`${SUBGROUP}basic compute`, "in uint", "NumSubgroups SubgroupID"],
    [`${SUBGROUP}basic`, "in uint", "SubgroupSize SubgroupInvocationID"],
    [`${SUBGROUP}ballot`, "in uvec4", "SubgroupEqMask SubgroupGeMask SubgroupGtMask SubgroupLeMask SubgroupLtMask"],

    // WebGL has the limits that WebGPU guarantees, and the other versions have those of glslang.
    [
      "es100-300",
      "const int",
      `MaxVertexAttribs=16 MaxVertexUniformVectors=4096 MaxFragmentUniformVectors=4096 MaxVaryingVectors=15
      MaxVertexTextureImageUnits=16 MaxTextureImageUnits=16 MaxCombinedTextureImageUnits=32`,
    ],
    ["es300-300 EXT_draw_buffers", "const int", "MaxDrawBuffers=8"],
    ["es100-100", "const int", "MaxDrawBuffers=1"],
    [
      VULKAN,
      "const int",
      `MaxVertexAttribs=64 MaxVertexUniformVectors=128 MaxFragmentUniformVectors=16 MaxVaryingVectors=8
      MaxVertexTextureImageUnits=32 MaxTextureImageUnits=32 MaxCombinedTextureImageUnits=80 MaxDrawBuffers=32`,
    ],
    [
      MODERN,
      "const int",
      "MaxVertexOutputVectors=16 MaxFragmentInputVectors=15 MinProgramTexelOffset=-8 MaxProgramTexelOffset=7",
    ],
    [`330 ${CLIP}`, "const int", "MaxClipDistances=8 MaxCullDistances=8 MaxCombinedClipAndCullDistances=8"],
    [COMPUTE, "const ivec3", "MaxComputeWorkGroupCount=65535,65535,65535 MaxComputeWorkGroupSize=1024,1024,64"],
    [
      SHADING_RATE,
      "const int",
      `ShadingRateFlag2VerticalPixelsEXT=1 ShadingRateFlag4VerticalPixelsEXT=2 ShadingRateFlag2HorizontalPixelsEXT=4
      ShadingRateFlag4HorizontalPixelsEXT=8`,
    ],
    [
      MEMORY_SCOPES,
      "const int",
      `ScopeDevice=1 ScopeWorkgroup=2 ScopeSubgroup=3 ScopeInvocation=4 ScopeQueueFamily=5 SemanticsRelaxed=0
      SemanticsAcquire=2 SemanticsRelease=4 SemanticsAcquireRelease=8 SemanticsMakeAvailable=8192
      SemanticsMakeVisible=16384 SemanticsVolatile=32768 StorageSemanticsNone=0 StorageSemanticsBuffer=64
      StorageSemanticsShared=256 StorageSemanticsImage=2048 StorageSemanticsOutput=4096`,
    ],
  ];
}

let table: Map<string, BuiltinVariable[]> | undefined;

/** The forms of each built-in variable, by its full name. The first whose needs are met is the one in force. */
export function variableTable(): ReadonlyMap<string, readonly BuiltinVariable[]> {
  if (table) return table;
  table = new Map();
  for (const [needs, declaration, names] of declareVariables()) {
    const [storage, type] = declaration.split(" ") as [BuiltinVariable["storage"], string];
    for (const entry of names.split(/\s+/)) {
      const [name, ...value] = `gl_${entry}`.split(/[=,]/);
      table.set(name, (table.get(name) ?? []).concat({ needs, storage, type, value: value.map(Number) }));
    }
  }
  return table;
}
