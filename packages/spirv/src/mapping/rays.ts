import type { BaseType, RayIntrinsics, RayStage, Slot, VariableMode } from "@nir/core";
import { BuiltIn, ExecutionModel, Op, StorageClass } from "../grammar/enums.js";

export const RAY_MODELS: Readonly<Record<RayStage, ExecutionModel>> = {
  raygen: ExecutionModel.RayGenerationKHR,
  intersection: ExecutionModel.IntersectionKHR,
  any_hit: ExecutionModel.AnyHitKHR,
  closest_hit: ExecutionModel.ClosestHitKHR,
  miss: ExecutionModel.MissKHR,
  callable: ExecutionModel.CallableKHR,
};

export function isRayStage(stage: string): stage is RayStage {
  return Object.hasOwn(RAY_MODELS, stage);
}

export const RAY_CLASSES: Readonly<Partial<Record<VariableMode, StorageClass>>> = {
  ray_payload: StorageClass.RayPayloadKHR,
  ray_payload_in: StorageClass.IncomingRayPayloadKHR,
  callable_data: StorageClass.CallableDataKHR,
  callable_data_in: StorageClass.IncomingCallableDataKHR,
  ray_hit_attrib: StorageClass.HitAttributeKHR,
  shader_record: StorageClass.ShaderRecordBufferKHR,
};

export const RAY_VALUES: Readonly<Record<number, Slot | undefined>> = {
  [BuiltIn.InstanceId]: "SYSTEM_VALUE_INSTANCE_ID",
  [BuiltIn.LaunchIdKHR]: "SYSTEM_VALUE_RAY_LAUNCH_ID",
  [BuiltIn.LaunchSizeKHR]: "SYSTEM_VALUE_RAY_LAUNCH_SIZE",
  [BuiltIn.WorldRayOriginKHR]: "SYSTEM_VALUE_RAY_WORLD_ORIGIN",
  [BuiltIn.WorldRayDirectionKHR]: "SYSTEM_VALUE_RAY_WORLD_DIRECTION",
  [BuiltIn.ObjectRayOriginKHR]: "SYSTEM_VALUE_RAY_OBJECT_ORIGIN",
  [BuiltIn.ObjectRayDirectionKHR]: "SYSTEM_VALUE_RAY_OBJECT_DIRECTION",
  [BuiltIn.RayTminKHR]: "SYSTEM_VALUE_RAY_T_MIN",
  [BuiltIn.RayTmaxKHR]: "SYSTEM_VALUE_RAY_T_MAX",
  [BuiltIn.InstanceCustomIndexKHR]: "SYSTEM_VALUE_RAY_INSTANCE_CUSTOM_INDEX",
  [BuiltIn.ObjectToWorldKHR]: "SYSTEM_VALUE_RAY_OBJECT_TO_WORLD",
  [BuiltIn.WorldToObjectKHR]: "SYSTEM_VALUE_RAY_WORLD_TO_OBJECT",
  [BuiltIn.HitKindKHR]: "SYSTEM_VALUE_RAY_HIT_KIND",
  [BuiltIn.IncomingRayFlagsKHR]: "SYSTEM_VALUE_RAY_FLAGS",
  [BuiltIn.RayGeometryIndexKHR]: "SYSTEM_VALUE_RAY_GEOMETRY_INDEX",
  [BuiltIn.CullMaskKHR]: "SYSTEM_VALUE_CULL_MASK",
};

/** The instructions whose operands are an intrinsic's sources, in the same order. */
export const RAY_OPS: readonly (readonly [Op, keyof RayIntrinsics])[] = [
  [Op.TraceRayKHR, "trace_ray"],
  [Op.ExecuteCallableKHR, "execute_callable"],
  [Op.ReportIntersectionKHR, "report_ray_intersection"],
  [Op.IgnoreIntersectionKHR, "ignore_ray_intersection"],
  [Op.TerminateRayKHR, "terminate_ray"],
  [Op.RayQueryInitializeKHR, "rq_initialize"],
  [Op.RayQueryProceedKHR, "rq_proceed"],
  [Op.RayQueryTerminateKHR, "rq_terminate"],
  [Op.RayQueryGenerateIntersectionKHR, "rq_generate_intersection"],
  [Op.RayQueryConfirmIntersectionKHR, "rq_confirm_intersection"],
];

export function endsRay(op: Op): boolean {
  return op === Op.IgnoreIntersectionKHR || op === Op.TerminateRayKHR;
}

/** What `rq_load` reads. Those that ask about a candidate or a committed hit have an operand to say which. */
export const RAY_QUERY_VALUES: readonly (readonly [Op, name: string, base: BaseType, isOfHit: boolean])[] = [
  [Op.RayQueryGetRayTMinKHR, "tmin", "float", false],
  [Op.RayQueryGetRayFlagsKHR, "flags", "uint", false],
  [Op.RayQueryGetWorldRayDirectionKHR, "world_ray_direction", "float", false],
  [Op.RayQueryGetWorldRayOriginKHR, "world_ray_origin", "float", false],
  [Op.RayQueryGetIntersectionCandidateAABBOpaqueKHR, "intersection_candidate_aabb_opaque", "bool", false],
  [Op.RayQueryGetIntersectionTypeKHR, "intersection_type", "uint", true],
  [Op.RayQueryGetIntersectionTKHR, "intersection_t", "float", true],
  [Op.RayQueryGetIntersectionInstanceCustomIndexKHR, "intersection_instance_custom_index", "int", true],
  [Op.RayQueryGetIntersectionInstanceIdKHR, "intersection_instance_id", "int", true],
  [
    Op.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
    "intersection_instance_sbt_index",
    "uint",
    true,
  ],
  [Op.RayQueryGetIntersectionGeometryIndexKHR, "intersection_geometry_index", "int", true],
  [Op.RayQueryGetIntersectionPrimitiveIndexKHR, "intersection_primitive_index", "int", true],
  [Op.RayQueryGetIntersectionBarycentricsKHR, "intersection_barycentrics", "float", true],
  [Op.RayQueryGetIntersectionFrontFaceKHR, "intersection_front_face", "bool", true],
  [Op.RayQueryGetIntersectionObjectRayDirectionKHR, "intersection_object_ray_direction", "float", true],
  [Op.RayQueryGetIntersectionObjectRayOriginKHR, "intersection_object_ray_origin", "float", true],
  [Op.RayQueryGetIntersectionObjectToWorldKHR, "intersection_object_to_world", "float", true],
  [Op.RayQueryGetIntersectionWorldToObjectKHR, "intersection_world_to_object", "float", true],
];
