import type { CommonInfo, FloatControls, RayStage, Shader, ShaderInfo, Stage } from "@nir/core";
import { ExecutionMode, ExecutionModel } from "../grammar/enums.js";

export const EXECUTION_MODELS: Readonly<Record<Exclude<Stage, RayStage>, ExecutionModel>> = {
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

type AnyRow = readonly [mode: ExecutionMode, field: string, value?: unknown];

type PrimitiveGroup = "gs" | "mesh" | "tess";

/** The execution modes but the workgroup size and the float controls. Some mean different things in different stages. */
const FRAGMENT_MODES: readonly ModeRow<ShaderInfo["fs"]>[] = [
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
];

const COMMON_MODES: readonly ModeRow<CommonInfo>[] = [
  [ExecutionMode.QuadDerivativesKHR, "quadDerivatives"],
  [ExecutionMode.Xfb, "hasTransformFeedbackVaryings"],
  [ExecutionMode.DerivativeGroupQuadsKHR, "derivativeGroup", "quads"],
  [ExecutionMode.DerivativeGroupLinearKHR, "derivativeGroup", "linear"],
  [ExecutionMode.SubgroupUniformControlFlowKHR, "subgroupUniformControlFlow"],
  [ExecutionMode.MaximallyReconvergesKHR, "maximallyReconverges"],
];

const PRIMITIVE_MODES: { [Group in PrimitiveGroup]: readonly ModeRow<ShaderInfo[Group]>[] } = {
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
};

const PRIMITIVE_GROUPS: Partial<Record<Stage, PrimitiveGroup>> = {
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

function setField(fields: object, rows: readonly AnyRow[], mode: ExecutionMode, operand: number): boolean {
  const row = rows.find((it) => it[0] === mode);
  if (row) (fields as Record<string, unknown>)[row[1]] = row[2] === OPERAND ? operand : (row[2] ?? true);
  return row !== undefined;
}

/** Records an execution mode of any stage or of fragment shaders, and tells whether it is one. */
export function setMode({ info }: Shader, mode: ExecutionMode, operand: number): boolean {
  return setField(info.fs, FRAGMENT_MODES, mode, operand) || setField(info, COMMON_MODES, mode, operand);
}

/** The same for the other stages. The meaning in the shader's own stage comes first. */
export function setPrimitiveMode({ info, stage }: Shader, mode: ExecutionMode, operand: number): boolean {
  const groups = [PRIMITIVE_GROUPS[stage] ?? "gs", "gs", "mesh", "tess"] as const;
  return groups.some((group) => setField(info[group], PRIMITIVE_MODES[group], mode, operand));
}

function addModes(modes: number[][], fields: object, rows: readonly AnyRow[]): void {
  // In the order in which the fields were set, so that a module keeps the order of its modes.
  for (const name in fields) {
    const given = (fields as Record<string, unknown>)[name];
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
  const group = PRIMITIVE_GROUPS[stage];
  if (group) addModes(modes, info[group], PRIMITIVE_MODES[group]);
  else if (stage === "fragment") addModes(modes, info.fs, FRAGMENT_MODES);
  addModes(modes, info, COMMON_MODES);
  for (let i = 0; i < FLOAT_MODES.length; i++) {
    const sizes = info.floatControls[FLOAT_MODES[i][1]];
    if (sizes?.length) for (const size of new Set(sizes)) modes.push([FLOAT_MODES[i][0], size]);
  }
  return modes;
}
