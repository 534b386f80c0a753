// Generated from Khronos's SPIR-V grammar by `npm run generate:spirv`. Do not edit.
// These are functions, which cost nothing until they are called, where tables would be built on import.
import {
  BuiltIn,
  Capability,
  Decoration,
  ExecutionMode,
  ExecutionModel,
  ImageFormat,
  ImageOperands,
  Op,
  StorageClass,
} from "./enums.js";

/**
 * Of an opcode or an enumerant: a capability that enables it, or -1; the minor version from which it is core, or 99;
 * and the extension that provides it before that. For what needs none of these, a function gives `undefined`.
 */
export type Needs = readonly [capability: number, core: number, extension?: string];

export function builtInNeeds(value: number): Needs | undefined {
  switch (value) {
    case BuiltIn.ClipDistance:
      return [Capability.ClipDistance, 0];
    case BuiltIn.CullDistance:
      return [Capability.CullDistance, 0];
    case BuiltIn.PrimitiveId:
    case BuiltIn.InvocationId:
    case BuiltIn.Layer:
      return [Capability.Geometry, 0];
    case BuiltIn.ViewportIndex:
      return [Capability.MultiViewport, 0];
    case BuiltIn.TessLevelOuter:
    case BuiltIn.TessLevelInner:
    case BuiltIn.TessCoord:
    case BuiltIn.PatchVertices:
      return [Capability.Tessellation, 0];
    case BuiltIn.SampleId:
    case BuiltIn.SamplePosition:
      return [Capability.SampleRateShading, 0];
    case BuiltIn.SubgroupSize:
    case BuiltIn.NumSubgroups:
    case BuiltIn.SubgroupId:
    case BuiltIn.SubgroupLocalInvocationId:
      return [Capability.GroupNonUniform, 0];
    case BuiltIn.SubgroupEqMask:
    case BuiltIn.SubgroupGeMask:
    case BuiltIn.SubgroupGtMask:
    case BuiltIn.SubgroupLeMask:
    case BuiltIn.SubgroupLtMask:
      return [Capability.SubgroupBallotKHR, 3, "SPV_KHR_shader_ballot"];
    case BuiltIn.BaseVertex:
    case BuiltIn.BaseInstance:
    case BuiltIn.DrawIndex:
      return [Capability.DrawParameters, 3, "SPV_KHR_shader_draw_parameters"];
    case BuiltIn.PrimitiveShadingRateKHR:
    case BuiltIn.ShadingRateKHR:
      return [Capability.FragmentShadingRateKHR, 99, "SPV_KHR_fragment_shading_rate"];
    case BuiltIn.DeviceIndex:
      return [Capability.DeviceGroup, 3, "SPV_KHR_device_group"];
    case BuiltIn.ViewIndex:
      return [Capability.MultiView, 3, "SPV_KHR_multiview"];
    case BuiltIn.BaryCoordNoPerspAMD:
    case BuiltIn.BaryCoordNoPerspCentroidAMD:
    case BuiltIn.BaryCoordNoPerspSampleAMD:
    case BuiltIn.BaryCoordSmoothAMD:
    case BuiltIn.BaryCoordSmoothCentroidAMD:
    case BuiltIn.BaryCoordSmoothSampleAMD:
    case BuiltIn.BaryCoordPullModelAMD:
      return [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"];
    case BuiltIn.FragStencilRefEXT:
      return [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"];
    case BuiltIn.SamplerHeapEXT:
    case BuiltIn.ResourceHeapEXT:
      return [Capability.DescriptorHeapEXT, 99];
    case BuiltIn.FullyCoveredEXT:
      return [Capability.FragmentFullyCoveredEXT, 99, "SPV_EXT_fragment_fully_covered"];
    case BuiltIn.BaryCoordKHR:
    case BuiltIn.BaryCoordNoPerspKHR:
      return [Capability.FragmentBarycentricKHR, 99, "SPV_KHR_fragment_shader_barycentric"];
    case BuiltIn.FragSizeEXT:
    case BuiltIn.FragInvocationCountEXT:
      return [Capability.FragmentDensityEXT, 99, "SPV_EXT_fragment_invocation_density"];
    case BuiltIn.PrimitivePointIndicesEXT:
    case BuiltIn.PrimitiveLineIndicesEXT:
    case BuiltIn.PrimitiveTriangleIndicesEXT:
    case BuiltIn.CullPrimitiveEXT:
      return [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"];
    case BuiltIn.LaunchIdKHR:
    case BuiltIn.LaunchSizeKHR:
    case BuiltIn.WorldRayOriginKHR:
    case BuiltIn.WorldRayDirectionKHR:
    case BuiltIn.ObjectRayOriginKHR:
    case BuiltIn.ObjectRayDirectionKHR:
    case BuiltIn.RayTminKHR:
    case BuiltIn.RayTmaxKHR:
    case BuiltIn.InstanceCustomIndexKHR:
    case BuiltIn.ObjectToWorldKHR:
    case BuiltIn.WorldToObjectKHR:
    case BuiltIn.HitKindKHR:
    case BuiltIn.IncomingRayFlagsKHR:
    case BuiltIn.RayGeometryIndexKHR:
      return [Capability.RayTracingKHR, 99, "SPV_KHR_ray_tracing"];
    case BuiltIn.CullMaskKHR:
      return [Capability.RayCullMaskKHR, 99, "SPV_KHR_ray_cull_mask"];
    default:
      return undefined;
  }
}

export function capabilityNeeds(value: number): Needs | undefined {
  switch (value) {
    case Capability.GroupNonUniform:
    case Capability.GroupNonUniformVote:
    case Capability.GroupNonUniformArithmetic:
    case Capability.GroupNonUniformBallot:
    case Capability.GroupNonUniformShuffle:
    case Capability.GroupNonUniformShuffleRelative:
    case Capability.GroupNonUniformClustered:
    case Capability.GroupNonUniformQuad:
      return [-1, 3];
    case Capability.ShaderLayer:
    case Capability.ShaderViewportIndex:
      return [-1, 5];
    case Capability.UniformDecoration:
      return [-1, 6];
    case Capability.FragmentShadingRateKHR:
      return [-1, 99, "SPV_KHR_fragment_shading_rate"];
    case Capability.SubgroupBallotKHR:
      return [-1, 99, "SPV_KHR_shader_ballot"];
    case Capability.DrawParameters:
      return [-1, 3, "SPV_KHR_shader_draw_parameters"];
    case Capability.WorkgroupMemoryExplicitLayoutKHR:
    case Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR:
    case Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR:
      return [-1, 99, "SPV_KHR_workgroup_memory_explicit_layout"];
    case Capability.SubgroupVoteKHR:
      return [-1, 99, "SPV_KHR_subgroup_vote"];
    case Capability.StorageBuffer16BitAccess:
    case Capability.UniformAndStorageBuffer16BitAccess:
    case Capability.StoragePushConstant16:
    case Capability.StorageInputOutput16:
      return [-1, 3, "SPV_KHR_16bit_storage"];
    case Capability.DeviceGroup:
      return [-1, 3, "SPV_KHR_device_group"];
    case Capability.MultiView:
      return [-1, 3, "SPV_KHR_multiview"];
    case Capability.VariablePointersStorageBuffer:
    case Capability.VariablePointers:
      return [-1, 3, "SPV_KHR_variable_pointers"];
    case Capability.SampleMaskPostDepthCoverage:
      return [-1, 99, "SPV_KHR_post_depth_coverage"];
    case Capability.StorageBuffer8BitAccess:
    case Capability.UniformAndStorageBuffer8BitAccess:
    case Capability.StoragePushConstant8:
      return [-1, 5, "SPV_KHR_8bit_storage"];
    case Capability.DenormPreserve:
    case Capability.DenormFlushToZero:
    case Capability.SignedZeroInfNanPreserve:
    case Capability.RoundingModeRTE:
    case Capability.RoundingModeRTZ:
      return [-1, 4, "SPV_KHR_float_controls"];
    case Capability.RayQueryKHR:
      return [-1, 99, "SPV_KHR_ray_query"];
    case Capability.UntypedPointersKHR:
      return [-1, 99, "SPV_KHR_untyped_pointers"];
    case Capability.RayTracingKHR:
      return [-1, 99, "SPV_KHR_ray_tracing"];
    case Capability.ImageGatherBiasLodAMD:
      return [-1, 99, "SPV_AMD_texture_gather_bias_lod"];
    case Capability.StencilExportEXT:
      return [-1, 99, "SPV_EXT_shader_stencil_export"];
    case Capability.ImageReadWriteLodAMD:
      return [-1, 99, "SPV_AMD_shader_image_load_store_lod"];
    case Capability.Int64ImageEXT:
      return [-1, 99, "SPV_EXT_shader_image_int64"];
    case Capability.ShaderClockKHR:
      return [-1, 99, "SPV_KHR_shader_clock"];
    case Capability.QuadControlKHR:
      return [-1, 99, "SPV_KHR_quad_control"];
    case Capability.DescriptorHeapEXT:
      return [-1, 99, "SPV_EXT_descriptor_heap"];
    case Capability.ShaderViewportIndexLayerEXT:
      return [-1, 99, "SPV_EXT_shader_viewport_index_layer"];
    case Capability.FragmentFullyCoveredEXT:
      return [-1, 99, "SPV_EXT_fragment_fully_covered"];
    case Capability.MeshShadingEXT:
      return [-1, 99, "SPV_EXT_mesh_shader"];
    case Capability.FragmentBarycentricKHR:
      return [-1, 99, "SPV_KHR_fragment_shader_barycentric"];
    case Capability.ComputeDerivativeGroupQuadsKHR:
    case Capability.ComputeDerivativeGroupLinearKHR:
      return [-1, 99, "SPV_KHR_compute_shader_derivatives"];
    case Capability.FragmentDensityEXT:
      return [-1, 99, "SPV_EXT_fragment_invocation_density"];
    case Capability.ShaderNonUniform:
    case Capability.RuntimeDescriptorArray:
    case Capability.InputAttachmentArrayDynamicIndexing:
    case Capability.UniformTexelBufferArrayDynamicIndexing:
    case Capability.StorageTexelBufferArrayDynamicIndexing:
    case Capability.UniformBufferArrayNonUniformIndexing:
    case Capability.SampledImageArrayNonUniformIndexing:
    case Capability.StorageBufferArrayNonUniformIndexing:
    case Capability.StorageImageArrayNonUniformIndexing:
    case Capability.InputAttachmentArrayNonUniformIndexing:
    case Capability.UniformTexelBufferArrayNonUniformIndexing:
    case Capability.StorageTexelBufferArrayNonUniformIndexing:
      return [-1, 5, "SPV_EXT_descriptor_indexing"];
    case Capability.VulkanMemoryModel:
    case Capability.VulkanMemoryModelDeviceScope:
      return [-1, 5, "SPV_KHR_vulkan_memory_model"];
    case Capability.PhysicalStorageBufferAddresses:
      return [-1, 5, "SPV_EXT_physical_storage_buffer"];
    case Capability.FragmentShaderSampleInterlockEXT:
    case Capability.FragmentShaderShadingRateInterlockEXT:
    case Capability.FragmentShaderPixelInterlockEXT:
      return [-1, 99, "SPV_EXT_fragment_shader_interlock"];
    case Capability.DemoteToHelperInvocation:
      return [-1, 6, "SPV_EXT_demote_to_helper_invocation"];
    case Capability.AtomicFloat32MinMaxEXT:
    case Capability.AtomicFloat64MinMaxEXT:
    case Capability.AtomicFloat16MinMaxEXT:
      return [-1, 99, "SPV_EXT_shader_atomic_float_min_max"];
    case Capability.ExpectAssumeKHR:
      return [-1, 99, "SPV_KHR_expect_assume"];
    case Capability.DotProductInputAll:
    case Capability.DotProductInput4x8Bit:
    case Capability.DotProductInput4x8BitPacked:
    case Capability.DotProduct:
      return [-1, 6, "SPV_KHR_integer_dot_product"];
    case Capability.RayCullMaskKHR:
      return [-1, 99, "SPV_KHR_ray_cull_mask"];
    case Capability.CooperativeMatrixKHR:
      return [-1, 99, "SPV_KHR_cooperative_matrix"];
    case Capability.ReplicatedCompositesEXT:
      return [-1, 99, "SPV_EXT_replicated_composites"];
    case Capability.GroupNonUniformRotateKHR:
      return [-1, 99, "SPV_KHR_subgroup_rotate"];
    case Capability.FloatControls2:
      return [-1, 99, "SPV_KHR_float_controls2"];
    case Capability.AtomicFloat32AddEXT:
    case Capability.AtomicFloat64AddEXT:
      return [-1, 99, "SPV_EXT_shader_atomic_float_add"];
    case Capability.AtomicFloat16AddEXT:
      return [-1, 99, "SPV_EXT_shader_atomic_float16_add"];
    default:
      return undefined;
  }
}

export function decorationNeeds(value: number): Needs | undefined {
  switch (value) {
    case Decoration.Patch:
      return [Capability.Tessellation, 0];
    case Decoration.Sample:
      return [Capability.SampleRateShading, 0];
    case Decoration.UniformId:
      return [-1, 4];
    case Decoration.Stream:
      return [Capability.GeometryStreams, 0];
    case Decoration.XfbBuffer:
    case Decoration.XfbStride:
      return [Capability.TransformFeedback, 0];
    case Decoration.FPFastMathMode:
      return [Capability.FloatControls2, 0];
    case Decoration.InputAttachmentIndex:
      return [Capability.InputAttachment, 0];
    case Decoration.NoSignedWrap:
    case Decoration.NoUnsignedWrap:
      return [-1, 4, "SPV_KHR_no_integer_wrap_decoration"];
    case Decoration.WeightTextureQCOM:
    case Decoration.BlockMatchTextureQCOM:
      return [-1, 99, "SPV_QCOM_image_processing"];
    case Decoration.BlockMatchSamplerQCOM:
      return [-1, 99, "SPV_QCOM_image_processing2"];
    case Decoration.ExplicitInterpAMD:
      return [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"];
    case Decoration.ArrayStrideIdEXT:
    case Decoration.OffsetIdEXT:
      return [Capability.DescriptorHeapEXT, 99];
    case Decoration.PerPrimitiveEXT:
      return [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"];
    case Decoration.PerVertexKHR:
      return [Capability.FragmentBarycentricKHR, 99, "SPV_KHR_fragment_shader_barycentric"];
    case Decoration.NonUniform:
      return [Capability.ShaderNonUniform, 5, "SPV_EXT_descriptor_indexing"];
    case Decoration.RestrictPointer:
    case Decoration.AliasedPointer:
      return [Capability.PhysicalStorageBufferAddresses, 5, "SPV_EXT_physical_storage_buffer"];
    case Decoration.CounterBuffer:
    case Decoration.UserSemantic:
      return [-1, 4, "SPV_GOOGLE_hlsl_functionality1"];
    case Decoration.UserTypeGOOGLE:
      return [-1, 99, "SPV_GOOGLE_user_type"];
    default:
      return undefined;
  }
}

export function executionModeNeeds(value: number): Needs | undefined {
  switch (value) {
    case ExecutionMode.Invocations:
    case ExecutionMode.InputPoints:
    case ExecutionMode.InputLines:
    case ExecutionMode.InputLinesAdjacency:
    case ExecutionMode.Triangles:
    case ExecutionMode.InputTrianglesAdjacency:
    case ExecutionMode.OutputVertices:
    case ExecutionMode.OutputPoints:
    case ExecutionMode.OutputLineStrip:
    case ExecutionMode.OutputTriangleStrip:
      return [Capability.Geometry, 0];
    case ExecutionMode.SpacingEqual:
    case ExecutionMode.SpacingFractionalEven:
    case ExecutionMode.SpacingFractionalOdd:
    case ExecutionMode.VertexOrderCw:
    case ExecutionMode.VertexOrderCcw:
    case ExecutionMode.PointMode:
    case ExecutionMode.Quads:
    case ExecutionMode.Isolines:
      return [Capability.Tessellation, 0];
    case ExecutionMode.Xfb:
      return [Capability.TransformFeedback, 0];
    case ExecutionMode.LocalSizeId:
      return [-1, 2];
    case ExecutionMode.SubgroupUniformControlFlowKHR:
      return [-1, 99, "SPV_KHR_subgroup_uniform_control_flow"];
    case ExecutionMode.PostDepthCoverage:
      return [Capability.SampleMaskPostDepthCoverage, 99, "SPV_KHR_post_depth_coverage"];
    case ExecutionMode.DenormPreserve:
      return [Capability.DenormPreserve, 4, "SPV_KHR_float_controls"];
    case ExecutionMode.DenormFlushToZero:
      return [Capability.DenormFlushToZero, 4, "SPV_KHR_float_controls"];
    case ExecutionMode.SignedZeroInfNanPreserve:
      return [Capability.SignedZeroInfNanPreserve, 4, "SPV_KHR_float_controls"];
    case ExecutionMode.RoundingModeRTE:
      return [Capability.RoundingModeRTE, 4, "SPV_KHR_float_controls"];
    case ExecutionMode.RoundingModeRTZ:
      return [Capability.RoundingModeRTZ, 4, "SPV_KHR_float_controls"];
    case ExecutionMode.EarlyAndLateFragmentTestsAMD:
      return [-1, 99, "SPV_AMD_shader_early_and_late_fragment_tests"];
    case ExecutionMode.StencilRefReplacingEXT:
    case ExecutionMode.StencilRefUnchangedFrontAMD:
    case ExecutionMode.StencilRefGreaterFrontAMD:
    case ExecutionMode.StencilRefLessFrontAMD:
    case ExecutionMode.StencilRefUnchangedBackAMD:
    case ExecutionMode.StencilRefGreaterBackAMD:
    case ExecutionMode.StencilRefLessBackAMD:
      return [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"];
    case ExecutionMode.QuadDerivativesKHR:
    case ExecutionMode.RequireFullQuadsKHR:
      return [Capability.QuadControlKHR, 99];
    case ExecutionMode.OutputLinesEXT:
    case ExecutionMode.OutputPrimitivesEXT:
    case ExecutionMode.OutputTrianglesEXT:
      return [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"];
    case ExecutionMode.DerivativeGroupQuadsKHR:
      return [Capability.ComputeDerivativeGroupQuadsKHR, 99, "SPV_KHR_compute_shader_derivatives"];
    case ExecutionMode.DerivativeGroupLinearKHR:
      return [Capability.ComputeDerivativeGroupLinearKHR, 99, "SPV_KHR_compute_shader_derivatives"];
    case ExecutionMode.PixelInterlockOrderedEXT:
    case ExecutionMode.PixelInterlockUnorderedEXT:
      return [Capability.FragmentShaderPixelInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"];
    case ExecutionMode.SampleInterlockOrderedEXT:
    case ExecutionMode.SampleInterlockUnorderedEXT:
      return [Capability.FragmentShaderSampleInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"];
    case ExecutionMode.ShadingRateInterlockOrderedEXT:
    case ExecutionMode.ShadingRateInterlockUnorderedEXT:
      return [Capability.FragmentShaderShadingRateInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"];
    case ExecutionMode.MaximallyReconvergesKHR:
      return [-1, 99, "SPV_KHR_maximal_reconvergence"];
    case ExecutionMode.FPFastMathDefault:
      return [Capability.FloatControls2, 99];
    default:
      return undefined;
  }
}

export function executionModelNeeds(value: number): Needs | undefined {
  switch (value) {
    case ExecutionModel.TessellationControl:
    case ExecutionModel.TessellationEvaluation:
      return [Capability.Tessellation, 0];
    case ExecutionModel.Geometry:
      return [Capability.Geometry, 0];
    case ExecutionModel.RayGenerationKHR:
    case ExecutionModel.IntersectionKHR:
    case ExecutionModel.AnyHitKHR:
    case ExecutionModel.ClosestHitKHR:
    case ExecutionModel.MissKHR:
    case ExecutionModel.CallableKHR:
      return [Capability.RayTracingKHR, 99];
    case ExecutionModel.TaskEXT:
    case ExecutionModel.MeshEXT:
      return [Capability.MeshShadingEXT, 99];
    default:
      return undefined;
  }
}

export function imageFormatNeeds(value: number): Needs | undefined {
  switch (value) {
    case ImageFormat.Rg32f:
    case ImageFormat.Rg16f:
    case ImageFormat.R11fG11fB10f:
    case ImageFormat.R16f:
    case ImageFormat.Rgba16:
    case ImageFormat.Rgb10A2:
    case ImageFormat.Rg16:
    case ImageFormat.Rg8:
    case ImageFormat.R16:
    case ImageFormat.R8:
    case ImageFormat.Rgba16Snorm:
    case ImageFormat.Rg16Snorm:
    case ImageFormat.Rg8Snorm:
    case ImageFormat.R16Snorm:
    case ImageFormat.R8Snorm:
    case ImageFormat.Rg32i:
    case ImageFormat.Rg16i:
    case ImageFormat.Rg8i:
    case ImageFormat.R16i:
    case ImageFormat.R8i:
    case ImageFormat.Rgb10a2ui:
    case ImageFormat.Rg32ui:
    case ImageFormat.Rg16ui:
    case ImageFormat.Rg8ui:
    case ImageFormat.R16ui:
    case ImageFormat.R8ui:
      return [Capability.StorageImageExtendedFormats, 0];
    case ImageFormat.R64ui:
    case ImageFormat.R64i:
      return [Capability.Int64ImageEXT, 0];
    default:
      return undefined;
  }
}

export function imageOperandsNeeds(value: number): Needs | undefined {
  switch (value) {
    case ImageOperands.Offset:
    case ImageOperands.ConstOffsets:
      return [Capability.ImageGatherExtended, 0];
    case ImageOperands.MinLod:
      return [Capability.MinLod, 0];
    case ImageOperands.MakeTexelAvailable:
    case ImageOperands.MakeTexelVisible:
    case ImageOperands.NonPrivateTexel:
    case ImageOperands.VolatileTexel:
      return [Capability.VulkanMemoryModel, 5, "SPV_KHR_vulkan_memory_model"];
    case ImageOperands.SignExtend:
    case ImageOperands.ZeroExtend:
      return [-1, 4];
    case ImageOperands.Nontemporal:
      return [-1, 6];
    default:
      return undefined;
  }
}

export function opNeeds(value: number): Needs | undefined {
  switch (value) {
    case Op.TypeForwardPointer:
    case Op.ConvertPtrToU:
    case Op.ConvertUToPtr:
      return [Capability.PhysicalStorageBufferAddresses, 0];
    case Op.CopyMemorySized:
      return [Capability.UntypedPointersKHR, 0];
    case Op.PtrAccessChain:
      return [Capability.VariablePointers, 0];
    case Op.ImageQuerySizeLod:
    case Op.ImageQuerySize:
    case Op.ImageQueryLod:
    case Op.ImageQueryLevels:
    case Op.ImageQuerySamples:
      return [Capability.ImageQuery, 0];
    case Op.DPdxFine:
    case Op.DPdyFine:
    case Op.FwidthFine:
    case Op.DPdxCoarse:
    case Op.DPdyCoarse:
    case Op.FwidthCoarse:
      return [Capability.DerivativeControl, 0];
    case Op.EmitVertex:
    case Op.EndPrimitive:
      return [Capability.Geometry, 0];
    case Op.EmitStreamVertex:
    case Op.EndStreamPrimitive:
      return [Capability.GeometryStreams, 0];
    case Op.ImageSparseSampleImplicitLod:
    case Op.ImageSparseSampleExplicitLod:
    case Op.ImageSparseSampleDrefImplicitLod:
    case Op.ImageSparseSampleDrefExplicitLod:
    case Op.ImageSparseFetch:
    case Op.ImageSparseGather:
    case Op.ImageSparseDrefGather:
    case Op.ImageSparseTexelsResident:
    case Op.ImageSparseRead:
      return [Capability.SparseResidency, 0];
    case Op.ImageSparseSampleProjImplicitLod:
    case Op.ImageSparseSampleProjExplicitLod:
    case Op.ImageSparseSampleProjDrefImplicitLod:
    case Op.ImageSparseSampleProjDrefExplicitLod:
      return [Capability.SparseResidency, 99];
    case Op.ModuleProcessed:
      return [-1, 1];
    case Op.ExecutionModeId:
      return [-1, 2];
    case Op.DecorateId:
      return [-1, 2, "SPV_GOOGLE_hlsl_functionality1"];
    case Op.GroupNonUniformElect:
      return [Capability.GroupNonUniform, 3];
    case Op.GroupNonUniformAll:
    case Op.GroupNonUniformAny:
    case Op.GroupNonUniformAllEqual:
      return [Capability.GroupNonUniformVote, 3];
    case Op.GroupNonUniformBroadcast:
    case Op.GroupNonUniformBroadcastFirst:
    case Op.GroupNonUniformBallot:
    case Op.GroupNonUniformInverseBallot:
    case Op.GroupNonUniformBallotBitExtract:
    case Op.GroupNonUniformBallotBitCount:
    case Op.GroupNonUniformBallotFindLSB:
    case Op.GroupNonUniformBallotFindMSB:
      return [Capability.GroupNonUniformBallot, 3];
    case Op.GroupNonUniformShuffle:
    case Op.GroupNonUniformShuffleXor:
      return [Capability.GroupNonUniformShuffle, 3];
    case Op.GroupNonUniformShuffleUp:
    case Op.GroupNonUniformShuffleDown:
      return [Capability.GroupNonUniformShuffleRelative, 3];
    case Op.GroupNonUniformIAdd:
    case Op.GroupNonUniformFAdd:
    case Op.GroupNonUniformIMul:
    case Op.GroupNonUniformFMul:
    case Op.GroupNonUniformSMin:
    case Op.GroupNonUniformUMin:
    case Op.GroupNonUniformFMin:
    case Op.GroupNonUniformSMax:
    case Op.GroupNonUniformUMax:
    case Op.GroupNonUniformFMax:
    case Op.GroupNonUniformBitwiseAnd:
    case Op.GroupNonUniformBitwiseOr:
    case Op.GroupNonUniformBitwiseXor:
    case Op.GroupNonUniformLogicalAnd:
    case Op.GroupNonUniformLogicalOr:
    case Op.GroupNonUniformLogicalXor:
      return [Capability.GroupNonUniformArithmetic, 3];
    case Op.GroupNonUniformQuadBroadcast:
    case Op.GroupNonUniformQuadSwap:
      return [Capability.GroupNonUniformQuad, 3];
    case Op.CopyLogical:
    case Op.PtrEqual:
    case Op.PtrNotEqual:
      return [-1, 4];
    case Op.PtrDiff:
      return [Capability.VariablePointers, 4];
    case Op.TerminateInvocation:
      return [-1, 6, "SPV_KHR_terminate_invocation"];
    case Op.TypeUntypedPointerKHR:
    case Op.UntypedVariableKHR:
    case Op.UntypedAccessChainKHR:
    case Op.UntypedInBoundsAccessChainKHR:
    case Op.UntypedPtrAccessChainKHR:
    case Op.UntypedInBoundsPtrAccessChainKHR:
    case Op.UntypedArrayLengthKHR:
    case Op.UntypedPrefetchKHR:
    case Op.UntypedGroupAsyncCopyKHR:
      return [Capability.UntypedPointersKHR, 99];
    case Op.SubgroupBallotKHR:
    case Op.SubgroupFirstInvocationKHR:
    case Op.SubgroupReadInvocationKHR:
      return [Capability.SubgroupBallotKHR, 99, "SPV_KHR_shader_ballot"];
    case Op.SubgroupAllKHR:
    case Op.SubgroupAnyKHR:
    case Op.SubgroupAllEqualKHR:
      return [Capability.SubgroupVoteKHR, 99, "SPV_KHR_subgroup_vote"];
    case Op.GroupNonUniformRotateKHR:
      return [Capability.GroupNonUniformRotateKHR, 99];
    case Op.ExtInstWithForwardRefsKHR:
      return [-1, 99, "SPV_KHR_relaxed_extended_instruction"];
    case Op.TraceRayKHR:
    case Op.ExecuteCallableKHR:
    case Op.ConvertUToAccelerationStructureKHR:
    case Op.IgnoreIntersectionKHR:
    case Op.TerminateRayKHR:
    case Op.ReportIntersectionKHR:
    case Op.TypeAccelerationStructureKHR:
      return [Capability.RayTracingKHR, 99, "SPV_KHR_ray_tracing"];
    case Op.SDot:
    case Op.UDot:
    case Op.SUDot:
    case Op.SDotAccSat:
    case Op.UDotAccSat:
    case Op.SUDotAccSat:
      return [Capability.DotProduct, 6, "SPV_KHR_integer_dot_product"];
    case Op.TypeCooperativeMatrixKHR:
    case Op.CooperativeMatrixLoadKHR:
    case Op.CooperativeMatrixStoreKHR:
    case Op.CooperativeMatrixMulAddKHR:
    case Op.CooperativeMatrixLengthKHR:
      return [Capability.CooperativeMatrixKHR, 99];
    case Op.ConstantCompositeReplicateEXT:
    case Op.SpecConstantCompositeReplicateEXT:
    case Op.CompositeConstructReplicateEXT:
      return [Capability.ReplicatedCompositesEXT, 99];
    case Op.TypeRayQueryKHR:
    case Op.RayQueryInitializeKHR:
    case Op.RayQueryTerminateKHR:
    case Op.RayQueryGenerateIntersectionKHR:
    case Op.RayQueryConfirmIntersectionKHR:
    case Op.RayQueryProceedKHR:
    case Op.RayQueryGetIntersectionTypeKHR:
    case Op.RayQueryGetRayTMinKHR:
    case Op.RayQueryGetRayFlagsKHR:
    case Op.RayQueryGetIntersectionTKHR:
    case Op.RayQueryGetIntersectionInstanceCustomIndexKHR:
    case Op.RayQueryGetIntersectionInstanceIdKHR:
    case Op.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:
    case Op.RayQueryGetIntersectionGeometryIndexKHR:
    case Op.RayQueryGetIntersectionPrimitiveIndexKHR:
    case Op.RayQueryGetIntersectionBarycentricsKHR:
    case Op.RayQueryGetIntersectionFrontFaceKHR:
    case Op.RayQueryGetIntersectionCandidateAABBOpaqueKHR:
    case Op.RayQueryGetIntersectionObjectRayDirectionKHR:
    case Op.RayQueryGetIntersectionObjectRayOriginKHR:
    case Op.RayQueryGetWorldRayDirectionKHR:
    case Op.RayQueryGetWorldRayOriginKHR:
    case Op.RayQueryGetIntersectionObjectToWorldKHR:
    case Op.RayQueryGetIntersectionWorldToObjectKHR:
      return [Capability.RayQueryKHR, 99, "SPV_KHR_ray_query"];
    case Op.ReadClockKHR:
      return [Capability.ShaderClockKHR, 99];
    case Op.GroupNonUniformQuadAllKHR:
    case Op.GroupNonUniformQuadAnyKHR:
      return [Capability.QuadControlKHR, 99];
    case Op.TypeBufferEXT:
    case Op.BufferPointerEXT:
    case Op.UntypedImageTexelPointerEXT:
    case Op.MemberDecorateIdEXT:
    case Op.ConstantSizeOfEXT:
      return [Capability.DescriptorHeapEXT, 99];
    case Op.EmitMeshTasksEXT:
    case Op.SetMeshOutputsEXT:
      return [Capability.MeshShadingEXT, 99];
    case Op.BeginInvocationInterlockEXT:
    case Op.EndInvocationInterlockEXT:
      return [Capability.FragmentShaderSampleInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"];
    case Op.DemoteToHelperInvocation:
      return [Capability.DemoteToHelperInvocation, 6];
    case Op.IsHelperInvocationEXT:
      return [Capability.DemoteToHelperInvocation, 99, "SPV_EXT_demote_to_helper_invocation"];
    case Op.AtomicFMinEXT:
    case Op.AtomicFMaxEXT:
      return [Capability.AtomicFloat16MinMaxEXT, 99];
    case Op.AssumeTrueKHR:
    case Op.ExpectKHR:
      return [Capability.ExpectAssumeKHR, 99, "SPV_KHR_expect_assume"];
    case Op.DecorateString:
    case Op.MemberDecorateString:
      return [-1, 4, "SPV_GOOGLE_decorate_string"];
    case Op.AtomicFAddEXT:
      return [Capability.AtomicFloat16AddEXT, 99, "SPV_EXT_shader_atomic_float_add"];
    default:
      return undefined;
  }
}

export function storageClassNeeds(value: number): Needs | undefined {
  switch (value) {
    case StorageClass.StorageBuffer:
      return [-1, 3, "SPV_KHR_storage_buffer_storage_class"];
    case StorageClass.CallableDataKHR:
    case StorageClass.IncomingCallableDataKHR:
    case StorageClass.RayPayloadKHR:
    case StorageClass.HitAttributeKHR:
    case StorageClass.IncomingRayPayloadKHR:
    case StorageClass.ShaderRecordBufferKHR:
      return [Capability.RayTracingKHR, 99, "SPV_KHR_ray_tracing"];
    case StorageClass.PhysicalStorageBuffer:
      return [Capability.PhysicalStorageBufferAddresses, 5, "SPV_EXT_physical_storage_buffer"];
    case StorageClass.TaskPayloadWorkgroupEXT:
      return [Capability.MeshShadingEXT, 4, "SPV_EXT_mesh_shader"];
    default:
      return undefined;
  }
}
