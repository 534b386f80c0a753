import { isNumericType, type Slot, type Stage, type Type, withoutArrays } from "@nir/core";
import { BuiltIn } from "../grammar/enums.js";
import { RAY_VALUES } from "./rays.js";

/** The slot of a built-in that passes between stages, or is a fragment shader's result. */
const VARYINGS: Readonly<Record<number, Slot | undefined>> = {
  [BuiltIn.Position]: "VARYING_SLOT_POS",
  [BuiltIn.PointSize]: "VARYING_SLOT_PSIZ",
  [BuiltIn.ClipDistance]: "VARYING_SLOT_CLIP_DIST0",
  [BuiltIn.CullDistance]: "VARYING_SLOT_CULL_DIST0",
  [BuiltIn.PrimitiveId]: "VARYING_SLOT_PRIMITIVE_ID",
  [BuiltIn.Layer]: "VARYING_SLOT_LAYER",
  [BuiltIn.ViewportIndex]: "VARYING_SLOT_VIEWPORT",
  [BuiltIn.TessLevelOuter]: "VARYING_SLOT_TESS_LEVEL_OUTER",
  [BuiltIn.TessLevelInner]: "VARYING_SLOT_TESS_LEVEL_INNER",
  [BuiltIn.SampleMask]: "FRAG_RESULT_SAMPLE_MASK",
  [BuiltIn.FragDepth]: "FRAG_RESULT_DEPTH",
  [BuiltIn.PrimitiveShadingRateKHR]: "VARYING_SLOT_PRIMITIVE_SHADING_RATE",
  [BuiltIn.FragStencilRefEXT]: "FRAG_RESULT_STENCIL",
  [BuiltIn.PrimitivePointIndicesEXT]: "VARYING_SLOT_PRIMITIVE_INDICES",
  [BuiltIn.PrimitiveLineIndicesEXT]: "VARYING_SLOT_PRIMITIVE_INDICES",
  [BuiltIn.PrimitiveTriangleIndicesEXT]: "VARYING_SLOT_PRIMITIVE_INDICES",
  [BuiltIn.CullPrimitiveEXT]: "VARYING_SLOT_CULL_PRIMITIVE",
};

/** The slot of a built-in input that is a `system` variable. */
const SYSTEM_VALUES: Readonly<Record<number, Slot | undefined>> = {
  [BuiltIn.PrimitiveId]: "SYSTEM_VALUE_PRIMITIVE_ID",
  [BuiltIn.InvocationId]: "SYSTEM_VALUE_INVOCATION_ID",
  [BuiltIn.TessCoord]: "SYSTEM_VALUE_TESS_COORD",
  [BuiltIn.PatchVertices]: "SYSTEM_VALUE_VERTICES_IN",
  [BuiltIn.FragCoord]: "SYSTEM_VALUE_FRAG_COORD",
  [BuiltIn.PointCoord]: "SYSTEM_VALUE_POINT_COORD",
  [BuiltIn.FrontFacing]: "SYSTEM_VALUE_FRONT_FACE",
  [BuiltIn.SampleId]: "SYSTEM_VALUE_SAMPLE_ID",
  [BuiltIn.SamplePosition]: "SYSTEM_VALUE_SAMPLE_POS",
  [BuiltIn.SampleMask]: "SYSTEM_VALUE_SAMPLE_MASK_IN",
  [BuiltIn.HelperInvocation]: "SYSTEM_VALUE_HELPER_INVOCATION",
  [BuiltIn.NumWorkgroups]: "SYSTEM_VALUE_NUM_WORKGROUPS",
  [BuiltIn.WorkgroupSize]: "SYSTEM_VALUE_WORKGROUP_SIZE",
  [BuiltIn.WorkgroupId]: "SYSTEM_VALUE_WORKGROUP_ID",
  [BuiltIn.LocalInvocationId]: "SYSTEM_VALUE_LOCAL_INVOCATION_ID",
  [BuiltIn.GlobalInvocationId]: "SYSTEM_VALUE_GLOBAL_INVOCATION_ID",
  [BuiltIn.LocalInvocationIndex]: "SYSTEM_VALUE_LOCAL_INVOCATION_INDEX",
  [BuiltIn.SubgroupSize]: "SYSTEM_VALUE_SUBGROUP_SIZE",
  [BuiltIn.NumSubgroups]: "SYSTEM_VALUE_NUM_SUBGROUPS",
  [BuiltIn.SubgroupId]: "SYSTEM_VALUE_SUBGROUP_ID",
  [BuiltIn.SubgroupLocalInvocationId]: "SYSTEM_VALUE_SUBGROUP_INVOCATION",
  [BuiltIn.VertexIndex]: "SYSTEM_VALUE_VERTEX_ID",
  [BuiltIn.InstanceIndex]: "SYSTEM_VALUE_INSTANCE_INDEX",
  [BuiltIn.SubgroupEqMask]: "SYSTEM_VALUE_SUBGROUP_EQ_MASK",
  [BuiltIn.SubgroupGeMask]: "SYSTEM_VALUE_SUBGROUP_GE_MASK",
  [BuiltIn.SubgroupGtMask]: "SYSTEM_VALUE_SUBGROUP_GT_MASK",
  [BuiltIn.SubgroupLeMask]: "SYSTEM_VALUE_SUBGROUP_LE_MASK",
  [BuiltIn.SubgroupLtMask]: "SYSTEM_VALUE_SUBGROUP_LT_MASK",
  [BuiltIn.BaseVertex]: "SYSTEM_VALUE_FIRST_VERTEX",
  [BuiltIn.BaseInstance]: "SYSTEM_VALUE_BASE_INSTANCE",
  [BuiltIn.DrawIndex]: "SYSTEM_VALUE_DRAW_ID",
  [BuiltIn.DeviceIndex]: "SYSTEM_VALUE_DEVICE_INDEX",
  [BuiltIn.ViewIndex]: "SYSTEM_VALUE_VIEW_INDEX",
  [BuiltIn.ShadingRateKHR]: "SYSTEM_VALUE_FRAG_SHADING_RATE",
  [BuiltIn.FullyCoveredEXT]: "SYSTEM_VALUE_FULLY_COVERED",
  [BuiltIn.BaryCoordKHR]: "SYSTEM_VALUE_BARYCENTRIC_PERSP_COORD",
  [BuiltIn.BaryCoordNoPerspKHR]: "SYSTEM_VALUE_BARYCENTRIC_LINEAR_COORD",
  [BuiltIn.FragSizeEXT]: "SYSTEM_VALUE_FRAG_SIZE",
  [BuiltIn.FragInvocationCountEXT]: "SYSTEM_VALUE_FRAG_INVOCATION_COUNT",
};

/** The slot of a built-in input or output, if it has one. */
export function builtInSlot(builtIn: number, stage: Stage, isInput: boolean): Slot | undefined {
  const isVarying = !isInput || (builtIn === BuiltIn.PrimitiveId && stage === "fragment");
  return (isVarying ? undefined : SYSTEM_VALUES[builtIn]) ?? VARYINGS[builtIn];
}

let bySlot: Map<string | undefined, BuiltIn> | undefined;

/** The built-in that a slot stands for, if any. The type tells the three kinds of primitive indices apart. */
export function slotBuiltIn(slot: string | undefined, type: Type): BuiltIn | undefined {
  if (slot === ("VARYING_SLOT_PRIMITIVE_INDICES" satisfies Slot)) {
    const element = withoutArrays(type);
    return BuiltIn.PrimitivePointIndicesEXT + (isNumericType(element) ? element.components - 1 : 0);
  }
  bySlot ??= new Map([
    ...[...Object.entries(VARYINGS), ...Object.entries(SYSTEM_VALUES), ...Object.entries(RAY_VALUES)].map(
      ([key, name]) => [name, +key] as const,
    ),
    ["VARYING_SLOT_PNTC", BuiltIn.PointCoord],
    ["VARYING_SLOT_FACE", BuiltIn.FrontFacing],
    ["VARYING_SLOT_VIEW_INDEX", BuiltIn.ViewIndex],
    ["SYSTEM_VALUE_LAYER_ID", BuiltIn.Layer],
    ["SYSTEM_VALUE_TESS_LEVEL_OUTER", BuiltIn.TessLevelOuter],
    ["SYSTEM_VALUE_TESS_LEVEL_INNER", BuiltIn.TessLevelInner],
  ]);
  return bySlot.get(slot) ?? (slot?.includes("_BUILTIN") ? Number(slot.split("_BUILTIN")[1]) : undefined);
}
