import type { Shader, Stage } from "@nir/core";
import { ExecutionMode, ExecutionModel } from "../grammar/enums.js";

export const EXECUTION_MODELS: Readonly<Record<Stage, ExecutionModel>> = {
  vertex: ExecutionModel.Vertex,
  tess_ctrl: ExecutionModel.TessellationControl,
  tess_eval: ExecutionModel.TessellationEvaluation,
  geometry: ExecutionModel.Geometry,
  fragment: ExecutionModel.Fragment,
  compute: ExecutionModel.GLCompute,
  task: ExecutionModel.TaskEXT,
  mesh: ExecutionModel.MeshEXT,
};

export function hasWorkgroups({ stage }: Shader): boolean {
  return stage === "compute" || stage === "task" || stage === "mesh";
}

/** The keys of `info.properties` that say how the module was written. */
export const SourceProperty = {
  /** `1.0` to `1.6`. */
  version: "spirv_version",
  /** `Vulkan`; absent for GLSL450. */
  memoryModel: "spirv_memory_model",
  /** The names of the declared capabilities other than `Shader`, between spaces. */
  capabilities: "spirv_capabilities",
  /** The declared extensions, between spaces. */
  extensions: "spirv_extensions",
  /** `true` when `terminate` was `OpTerminateInvocation` rather than `OpKill`. */
  terminateInvocation: "spirv_terminate_invocation",
} as const;

/**
 * An execution mode is the property `key` with `value`; where that is `#`, with the mode's operand in decimal. A key
 * that ends in `_fp` is followed by the operand. A row with `stage` is for that stage alone, and comes first.
 */
export type ModeRow = readonly [mode: ExecutionMode, key: string, value?: string, stage?: Stage];

/** Every execution mode but the workgroup size. A row's value defaults to `true`. */
export const EXECUTION_MODES: readonly ModeRow[] = [
  [ExecutionMode.OriginUpperLeft, "origin_upper_left"],
  [ExecutionMode.OriginLowerLeft, "origin_lower_left"],
  [ExecutionMode.PixelCenterInteger, "pixel_center_integer"],
  [ExecutionMode.EarlyFragmentTests, "early_fragment_tests"],
  [ExecutionMode.EarlyAndLateFragmentTestsAMD, "early_and_late_fragment_tests"],
  [ExecutionMode.PostDepthCoverage, "post_depth_coverage"],
  [ExecutionMode.DepthReplacing, "depth_replacing"],
  [ExecutionMode.DepthGreater, "depth_layout", "2"],
  [ExecutionMode.DepthLess, "depth_layout", "3"],
  [ExecutionMode.DepthUnchanged, "depth_layout", "4"],
  [ExecutionMode.StencilRefReplacingEXT, "stencil_replacing"],
  [ExecutionMode.StencilRefGreaterFrontAMD, "stencil_front_layout", "2"],
  [ExecutionMode.StencilRefLessFrontAMD, "stencil_front_layout", "3"],
  [ExecutionMode.StencilRefUnchangedFrontAMD, "stencil_front_layout", "4"],
  [ExecutionMode.StencilRefGreaterBackAMD, "stencil_back_layout", "2"],
  [ExecutionMode.StencilRefLessBackAMD, "stencil_back_layout", "3"],
  [ExecutionMode.StencilRefUnchangedBackAMD, "stencil_back_layout", "4"],
  [ExecutionMode.PixelInterlockOrderedEXT, "pixel_interlock_ordered"],
  [ExecutionMode.PixelInterlockUnorderedEXT, "pixel_interlock_unordered"],
  [ExecutionMode.SampleInterlockOrderedEXT, "sample_interlock_ordered"],
  [ExecutionMode.SampleInterlockUnorderedEXT, "sample_interlock_unordered"],
  [ExecutionMode.ShadingRateInterlockOrderedEXT, "shading_rate_interlock_ordered"],
  [ExecutionMode.ShadingRateInterlockUnorderedEXT, "shading_rate_interlock_unordered"],
  [ExecutionMode.QuadDerivativesKHR, "quad_derivatives"],
  [ExecutionMode.RequireFullQuadsKHR, "require_full_quads"],

  [ExecutionMode.Invocations, "invocations", "#"],
  [ExecutionMode.InputPoints, "input_primitive", "POINTS"],
  [ExecutionMode.InputLines, "input_primitive", "LINES"],
  [ExecutionMode.InputLinesAdjacency, "input_primitive", "LINES_ADJACENCY"],
  [ExecutionMode.Triangles, "input_primitive", "TRIANGLES", "geometry"],
  [ExecutionMode.InputTrianglesAdjacency, "input_primitive", "TRIANGLES_ADJACENCY"],
  [ExecutionMode.OutputVertices, "vertices_out", "#", "geometry"],
  [ExecutionMode.OutputPoints, "output_primitive", "POINTS", "geometry"],
  [ExecutionMode.OutputLineStrip, "output_primitive", "LINE_STRIP"],
  [ExecutionMode.OutputTriangleStrip, "output_primitive", "TRIANGLE_STRIP"],

  [ExecutionMode.OutputVertices, "max_vertices_out", "#", "mesh"],
  [ExecutionMode.OutputPrimitivesEXT, "max_primitives_out", "#"],
  [ExecutionMode.OutputPoints, "primitive_type", "POINTS"],
  [ExecutionMode.OutputLinesEXT, "primitive_type", "LINES"],
  [ExecutionMode.OutputTrianglesEXT, "primitive_type", "TRIANGLES"],

  [ExecutionMode.OutputVertices, "tcs_vertices_out", "#"],
  [ExecutionMode.Triangles, "primitive_mode", "1"],
  [ExecutionMode.Quads, "primitive_mode", "2"],
  [ExecutionMode.Isolines, "primitive_mode", "3"],
  [ExecutionMode.SpacingEqual, "spacing", "1"],
  [ExecutionMode.SpacingFractionalOdd, "spacing", "2"],
  [ExecutionMode.SpacingFractionalEven, "spacing", "3"],
  [ExecutionMode.VertexOrderCcw, "ccw"],
  [ExecutionMode.VertexOrderCw, "ccw", "false"],
  [ExecutionMode.PointMode, "point_mode"],

  [ExecutionMode.Xfb, "has_transform_feedback_varyings"],
  [ExecutionMode.DerivativeGroupQuadsKHR, "derivative_group", "1"],
  [ExecutionMode.DerivativeGroupLinearKHR, "derivative_group", "2"],
  [ExecutionMode.SubgroupUniformControlFlowKHR, "subgroup_uniform_control_flow"],
  [ExecutionMode.MaximallyReconvergesKHR, "maximally_reconverges"],
  [ExecutionMode.DenormPreserve, "denorm_preserve_fp"],
  [ExecutionMode.DenormFlushToZero, "denorm_flush_to_zero_fp"],
  [ExecutionMode.SignedZeroInfNanPreserve, "signed_zero_inf_nan_preserve_fp"],
  [ExecutionMode.RoundingModeRTE, "rounding_mode_rte_fp"],
  [ExecutionMode.RoundingModeRTZ, "rounding_mode_rtz_fp"],
];

/** The property that an execution mode sets, if it is one that we know. */
export function modeProperty(mode: number, operand: number, stage: Stage): [key: string, value: string] | undefined {
  const row = EXECUTION_MODES.find((entry) => entry[0] === mode && (entry[3] ?? stage) === stage);
  if (!row) return undefined;
  const [, key, value = "true"] = row;
  return [key.endsWith("_fp") ? key + operand : key, value === "#" ? String(operand) : value];
}

/** The execution modes that some properties stand for, each followed by its operands. */
export function propertyModes(properties: ReadonlyMap<string, string>, stage: Stage): number[][] {
  const modes: number[][] = [];
  for (const [name, given] of properties) {
    if (name.startsWith("spirv_")) continue;
    const bits = /_fp(16|32|64)$/.test(name) ? name.slice(-2) : "";
    const wanted = bits ? name.slice(0, -2) : name;
    for (const [mode, key, value = "true", only = stage] of EXECUTION_MODES) {
      if (key !== wanted || only !== stage || (value !== given && value !== "#")) continue;
      modes.push(bits || value === "#" ? [mode, Number(bits || given)] : [mode]);
    }
  }
  return modes;
}
