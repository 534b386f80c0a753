// What is known of a shader as a whole, grouped and named as in Mesa's `shader_info`. A field that is left out is not
// stated: a flag is off, and a stage that needs the field takes its default.
import type { SpecConstant } from "./constant.js";
import type { Target } from "./target.js";

/** How a written depth or stencil value relates to the one that it replaces. */
export type DepthLayout = "any" | "greater" | "less" | "unchanged";

export interface FragmentInfo {
  /** The default, unless `originLowerLeft` is set. */
  originUpperLeft?: boolean;
  originLowerLeft?: boolean;
  pixelCenterInteger?: boolean;
  earlyFragmentTests?: boolean;
  earlyAndLateFragmentTests?: boolean;
  postDepthCoverage?: boolean;
  depthReplacing?: boolean;
  depthLayout?: DepthLayout;
  stencilReplacing?: boolean;
  stencilFrontLayout?: DepthLayout;
  stencilBackLayout?: DepthLayout;
  pixelInterlockOrdered?: boolean;
  pixelInterlockUnordered?: boolean;
  sampleInterlockOrdered?: boolean;
  sampleInterlockUnordered?: boolean;
  shadingRateInterlockOrdered?: boolean;
  shadingRateInterlockUnordered?: boolean;
  requireFullQuads?: boolean;
  /** The shader runs for each sample though the cause has been removed. To find out whether it does, ask `runsPerSample`. */
  usesSampleShading?: boolean;
}

export interface GeometryInfo {
  inputPrimitive?: "points" | "lines" | "lines_adjacency" | "triangles" | "triangles_adjacency";
  outputPrimitive?: "points" | "line_strip" | "triangle_strip";
  verticesOut?: number;
  invocations?: number;
}

/** Either tessellation stage may state any of these. */
export interface TessellationInfo {
  tcsVerticesOut?: number;
  primitiveMode?: "triangles" | "quads" | "isolines";
  spacing?: "equal" | "fractional_odd" | "fractional_even";
  /** `false` states a clockwise order; left out, the order is the other stage's to state. */
  ccw?: boolean;
  pointMode?: boolean;
}

export interface MeshInfo {
  maxVerticesOut?: number;
  maxPrimitivesOut?: number;
  primitiveType?: "points" | "lines" | "triangles";
}

export type FloatSize = 16 | 32 | 64;

/** For each control, the sizes of float that it holds for. */
export interface FloatControls {
  denormPreserve?: readonly FloatSize[];
  denormFlushToZero?: readonly FloatSize[];
  signedZeroInfNanPreserve?: readonly FloatSize[];
  roundingModeRte?: readonly FloatSize[];
  roundingModeRtz?: readonly FloatSize[];
}

/** What the SPIR-V module that a shader was read from declared, which tells a writer what the device is known to have. */
export interface SpirvInfo {
  /** Such as `"1.3"`. Every shader that was read from SPIR-V has one. */
  version?: `${number}.${number}`;
  /** Left out for GLSL450. */
  memoryModel?: "vulkan";
  /** By their names in the specification, without `Shader`. */
  capabilities?: readonly string[];
  extensions?: readonly string[];
  /** `terminate` was `OpTerminateInvocation` rather than `OpKill`. */
  terminateInvocation?: boolean;
  /** Its number, where a vendor's model stands for the stage. */
  executionModel?: number;
  /** The masks of `FPFastMathDefault`, for each size of float. */
  fastMath16?: number;
  fastMath32?: number;
  fastMath64?: number;
}

/** The fields of `ShaderInfo` that are in no group and may be left out. */
export interface CommonInfo {
  hasTransformFeedbackVaryings?: boolean;
  /** Which invocations of a workgroup form the quads that derivatives are taken in. */
  derivativeGroup?: "quads" | "linear";
  quadDerivatives?: boolean;
  subgroupUniformControlFlow?: boolean;
  maximallyReconverges?: boolean;
  /** The bytes of workgroup memory that `load_shared` and its kin address. */
  sharedSize?: number;
  /** The bytes that `load_scratch` and `store_scratch` address. */
  scratchSize?: number;
  /** The bytes that `load_push_constant` addresses. */
  pushConstantSize?: number;
  /** The bytes that `load_task_payload` and its kin address. */
  taskPayloadSize?: number;
  /** What `load_constant` reads, as little-endian words of 32 bits. Replace the array rather than change it. */
  constantData?: readonly number[];
  /** How many indices the textures and samplers take. When it is stated, their first is their variable's `driverLocation`. */
  textureSlots?: number;
  /** The same for storage images and input attachments, which are numbered apart. */
  imageSlots?: number;
  /** How many driver locations the inputs take. */
  numInputs?: number;
  /** How many driver locations the outputs take. */
  numOutputs?: number;
  /** `lower-alu` has expanded functions, and the algebra must not put them together again. */
  aluLowered?: boolean;
  /**
   * As in WGSL, an index or a texel that is out of range is no fault: the access goes to some other part of the same
   * variable, or a load gives zero and a store is dropped. `lowerRobustAccess` spells that out.
   */
  robustAccess?: boolean;
  /**
   * The shader was read from WGSL, so a host depends on its interface just as it is declared: every resource among its
   * variables with its binding and access mode, and the names of the entry point and the overrides.
   */
  fromWgsl?: boolean;
  /** The lanes that each subgroup must have. */
  requiredSubgroupSize?: number;
}

export interface InfoGroups {
  fs: FragmentInfo;
  gs: GeometryInfo;
  tess: TessellationInfo;
  mesh: MeshInfo;
  floatControls: FloatControls;
  spirv: SpirvInfo;
}

/** What is known of a shader as a whole. Plain data. Every shader has every group; those of other stages mean nothing. */
export interface ShaderInfo extends CommonInfo, InfoGroups {
  /** Three lengths, for compute, task and mesh shaders. */
  workgroupSize: readonly (number | SpecConstant)[] | undefined;
  /** Inputs and outputs are reached through `load_input` and its kin rather than through derefs. */
  ioLowered: boolean;
  /** The registers taken by coordinates that `amd-lower-tex` has hoisted. */
  wqmVgprs: number;
  /** The machine that the shader has been lowered for. */
  target?: Target;
  /** The lines of a text's header whose key or value no field holds. They are printed back, and mean nothing. */
  unknownLines: ReadonlyMap<string, string>;
}

/** The info of a new shader, or a copy of `from` that shares nothing mutable with it. */
export function createInfo(from?: ShaderInfo): ShaderInfo {
  return {
    workgroupSize: undefined,
    ioLowered: false,
    wqmVgprs: 0,
    ...from,
    fs: { ...from?.fs },
    gs: { ...from?.gs },
    tess: { ...from?.tess },
    mesh: { ...from?.mesh },
    floatControls: { ...from?.floatControls },
    spirv: { ...from?.spirv },
    unknownLines: new Map(from?.unknownLines),
  };
}
