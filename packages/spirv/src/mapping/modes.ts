import type { CommonInfo, FloatControls, Shader, ShaderInfo, Stage } from "@nir/core";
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

/** In place of a row's value: the field holds the mode's operand. */
const OPERAND = -1;

/** An execution mode gives a field of `ShaderInfo` a value, by default `true`. */
type ModeRow<Fields> = {
  [Field in keyof Fields]-?: readonly [mode: ExecutionMode, field: Field, value?: Fields[Field]];
}[keyof Fields];

type StageGroup = "fs" | "gs" | "mesh" | "tess";

/** Every execution mode but the workgroup size and the float controls. Some mean different things in different stages. */
const MODES: { [Group in StageGroup]: ModeRow<ShaderInfo[Group]>[] } & { common: ModeRow<CommonInfo>[] } = {
  fs: [
    [ExecutionMode.OriginUpperLeft, "originUpperLeft"],
    [ExecutionMode.OriginLowerLeft, "originLowerLeft"],
    [ExecutionMode.PixelCenterInteger, "pixelCenterInteger"],
    [ExecutionMode.EarlyFragmentTests, "earlyFragmentTests"],
    [ExecutionMode.EarlyAndLateFragmentTestsAMD, "earlyAndLateFragmentTests"],
    [ExecutionMode.PostDepthCoverage, "postDepthCoverage"],
    [ExecutionMode.DepthReplacing, "depthReplacing"],
    [ExecutionMode.DepthGreater, "depthLayout", "greater"],
    [ExecutionMode.DepthLess, "depthLayout", "less"],
    [ExecutionMode.DepthUnchanged, "depthLayout", "unchanged"],
    [ExecutionMode.StencilRefReplacingEXT, "stencilReplacing"],
    [ExecutionMode.StencilRefGreaterFrontAMD, "stencilFrontLayout", "greater"],
    [ExecutionMode.StencilRefLessFrontAMD, "stencilFrontLayout", "less"],
    [ExecutionMode.StencilRefUnchangedFrontAMD, "stencilFrontLayout", "unchanged"],
    [ExecutionMode.StencilRefGreaterBackAMD, "stencilBackLayout", "greater"],
    [ExecutionMode.StencilRefLessBackAMD, "stencilBackLayout", "less"],
    [ExecutionMode.StencilRefUnchangedBackAMD, "stencilBackLayout", "unchanged"],
    [ExecutionMode.PixelInterlockOrderedEXT, "pixelInterlockOrdered"],
    [ExecutionMode.PixelInterlockUnorderedEXT, "pixelInterlockUnordered"],
    [ExecutionMode.SampleInterlockOrderedEXT, "sampleInterlockOrdered"],
    [ExecutionMode.SampleInterlockUnorderedEXT, "sampleInterlockUnordered"],
    [ExecutionMode.ShadingRateInterlockOrderedEXT, "shadingRateInterlockOrdered"],
    [ExecutionMode.ShadingRateInterlockUnorderedEXT, "shadingRateInterlockUnordered"],
    [ExecutionMode.RequireFullQuadsKHR, "requireFullQuads"],
  ],
  gs: [
    [ExecutionMode.Invocations, "invocations", OPERAND],
    [ExecutionMode.InputPoints, "inputPrimitive", "points"],
    [ExecutionMode.InputLines, "inputPrimitive", "lines"],
    [ExecutionMode.InputLinesAdjacency, "inputPrimitive", "lines_adjacency"],
    [ExecutionMode.Triangles, "inputPrimitive", "triangles"],
    [ExecutionMode.InputTrianglesAdjacency, "inputPrimitive", "triangles_adjacency"],
    [ExecutionMode.OutputVertices, "verticesOut", OPERAND],
    [ExecutionMode.OutputPoints, "outputPrimitive", "points"],
    [ExecutionMode.OutputLineStrip, "outputPrimitive", "line_strip"],
    [ExecutionMode.OutputTriangleStrip, "outputPrimitive", "triangle_strip"],
  ],
  mesh: [
    [ExecutionMode.OutputVertices, "maxVerticesOut", OPERAND],
    [ExecutionMode.OutputPrimitivesEXT, "maxPrimitivesOut", OPERAND],
    [ExecutionMode.OutputPoints, "primitiveType", "points"],
    [ExecutionMode.OutputLinesEXT, "primitiveType", "lines"],
    [ExecutionMode.OutputTrianglesEXT, "primitiveType", "triangles"],
  ],
  tess: [
    [ExecutionMode.OutputVertices, "tcsVerticesOut", OPERAND],
    [ExecutionMode.Triangles, "primitiveMode", "triangles"],
    [ExecutionMode.Quads, "primitiveMode", "quads"],
    [ExecutionMode.Isolines, "primitiveMode", "isolines"],
    [ExecutionMode.SpacingEqual, "spacing", "equal"],
    [ExecutionMode.SpacingFractionalOdd, "spacing", "fractional_odd"],
    [ExecutionMode.SpacingFractionalEven, "spacing", "fractional_even"],
    [ExecutionMode.VertexOrderCcw, "ccw"],
    [ExecutionMode.VertexOrderCw, "ccw", false],
    [ExecutionMode.PointMode, "pointMode"],
  ],
  common: [
    [ExecutionMode.QuadDerivativesKHR, "quadDerivatives"],
    [ExecutionMode.Xfb, "hasTransformFeedbackVaryings"],
    [ExecutionMode.DerivativeGroupQuadsKHR, "derivativeGroup", "quads"],
    [ExecutionMode.DerivativeGroupLinearKHR, "derivativeGroup", "linear"],
    [ExecutionMode.SubgroupUniformControlFlowKHR, "subgroupUniformControlFlow"],
    [ExecutionMode.MaximallyReconvergesKHR, "maximallyReconverges"],
  ],
};

const STAGE_GROUPS: Partial<Record<Stage, StageGroup>> = {
  fragment: "fs",
  geometry: "gs",
  mesh: "mesh",
  tess_ctrl: "tess",
  tess_eval: "tess",
};

/** The operand of each is a size of float. */
export const FLOAT_MODES: readonly (readonly [ExecutionMode, keyof FloatControls])[] = [
  [ExecutionMode.DenormPreserve, "denormPreserve"],
  [ExecutionMode.DenormFlushToZero, "denormFlushToZero"],
  [ExecutionMode.SignedZeroInfNanPreserve, "signedZeroInfNanPreserve"],
  [ExecutionMode.RoundingModeRTE, "roundingModeRte"],
  [ExecutionMode.RoundingModeRTZ, "roundingModeRtz"],
];

function fieldsOf(info: ShaderInfo, group: keyof typeof MODES): Record<string, unknown> {
  return (group === "common" ? info : info[group]) as Record<string, unknown>;
}

/** Records an execution mode, and tells whether it is one of `MODES`. The meaning in the shader's own stage comes first. */
export function setMode({ info, stage }: Shader, mode: ExecutionMode, operand: number): boolean {
  for (const group of [STAGE_GROUPS[stage] ?? "common", "common", "fs", "gs", "mesh", "tess"] as const) {
    for (const [known, field, value = true] of MODES[group]) {
      if (known !== mode) continue;
      fieldsOf(info, group)[field] = value === OPERAND ? operand : value;
      return true;
    }
  }
  return false;
}

function addModes(modes: number[][], info: ShaderInfo, group: keyof typeof MODES): void {
  const fields = fieldsOf(info, group);
  const rows = MODES[group];
  // In the order in which the fields were set, so that a module keeps the order of its modes.
  for (const name in fields) {
    const given = fields[name];
    if (given === undefined || typeof given === "object") continue;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      if (row[1] !== name) continue;
      if (row[2] === OPERAND) modes.push([row[0], given as number]);
      else if ((row[2] ?? true) === given) modes.push([row[0]]);
    }
  }
}

/** The execution modes that a shader's info states for its stage, each followed by its operands. */
export function statedModes({ info, stage }: Shader): number[][] {
  const modes: number[][] = [];
  const group = STAGE_GROUPS[stage];
  if (group) addModes(modes, info, group);
  addModes(modes, info, "common");
  for (let i = 0; i < FLOAT_MODES.length; i++) {
    const sizes = info.floatControls[FLOAT_MODES[i][1]];
    if (sizes?.length) for (const size of new Set(sizes)) modes.push([FLOAT_MODES[i][0], size]);
  }
  return modes;
}
