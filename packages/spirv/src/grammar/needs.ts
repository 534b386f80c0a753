// Generated from Khronos's SPIR-V grammar by `npm run generate:spirv`. Do not edit.
import { Capability } from "./enums.js";

/**
 * By opcode or enumerant: a capability that enables it, or -1; the minor version from which it is core, or 99; and the
 * extension that provides it before that. What needs none of these has no row.
 */
export type Needs = Readonly<Record<number, readonly [capability: number, core: number, extension?: string]>>;

export const opNeeds: Needs = {
  39: [Capability.PhysicalStorageBufferAddresses, 0], // Op.TypeForwardPointer
  67: [Capability.VariablePointers, 0], // Op.PtrAccessChain
  103: [Capability.ImageQuery, 0], // Op.ImageQuerySizeLod
  104: [Capability.ImageQuery, 0], // Op.ImageQuerySize
  105: [Capability.ImageQuery, 0], // Op.ImageQueryLod
  106: [Capability.ImageQuery, 0], // Op.ImageQueryLevels
  107: [Capability.ImageQuery, 0], // Op.ImageQuerySamples
  117: [Capability.PhysicalStorageBufferAddresses, 0], // Op.ConvertPtrToU
  120: [Capability.PhysicalStorageBufferAddresses, 0], // Op.ConvertUToPtr
  210: [Capability.DerivativeControl, 0], // Op.DPdxFine
  211: [Capability.DerivativeControl, 0], // Op.DPdyFine
  212: [Capability.DerivativeControl, 0], // Op.FwidthFine
  213: [Capability.DerivativeControl, 0], // Op.DPdxCoarse
  214: [Capability.DerivativeControl, 0], // Op.DPdyCoarse
  215: [Capability.DerivativeControl, 0], // Op.FwidthCoarse
  218: [Capability.Geometry, 0], // Op.EmitVertex
  219: [Capability.Geometry, 0], // Op.EndPrimitive
  220: [Capability.GeometryStreams, 0], // Op.EmitStreamVertex
  221: [Capability.GeometryStreams, 0], // Op.EndStreamPrimitive
  305: [Capability.SparseResidency, 0], // Op.ImageSparseSampleImplicitLod
  306: [Capability.SparseResidency, 0], // Op.ImageSparseSampleExplicitLod
  307: [Capability.SparseResidency, 0], // Op.ImageSparseSampleDrefImplicitLod
  308: [Capability.SparseResidency, 0], // Op.ImageSparseSampleDrefExplicitLod
  309: [Capability.SparseResidency, 99], // Op.ImageSparseSampleProjImplicitLod
  310: [Capability.SparseResidency, 99], // Op.ImageSparseSampleProjExplicitLod
  311: [Capability.SparseResidency, 99], // Op.ImageSparseSampleProjDrefImplicitLod
  312: [Capability.SparseResidency, 99], // Op.ImageSparseSampleProjDrefExplicitLod
  313: [Capability.SparseResidency, 0], // Op.ImageSparseFetch
  314: [Capability.SparseResidency, 0], // Op.ImageSparseGather
  315: [Capability.SparseResidency, 0], // Op.ImageSparseDrefGather
  316: [Capability.SparseResidency, 0], // Op.ImageSparseTexelsResident
  320: [Capability.SparseResidency, 0], // Op.ImageSparseRead
  330: [-1, 1], // Op.ModuleProcessed
  331: [-1, 2], // Op.ExecutionModeId
  332: [-1, 2, "SPV_GOOGLE_hlsl_functionality1"], // Op.DecorateId
  333: [Capability.GroupNonUniform, 3], // Op.GroupNonUniformElect
  334: [Capability.GroupNonUniformVote, 3], // Op.GroupNonUniformAll
  335: [Capability.GroupNonUniformVote, 3], // Op.GroupNonUniformAny
  336: [Capability.GroupNonUniformVote, 3], // Op.GroupNonUniformAllEqual
  337: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformBroadcast
  338: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformBroadcastFirst
  339: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformBallot
  340: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformInverseBallot
  341: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformBallotBitExtract
  342: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformBallotBitCount
  343: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformBallotFindLSB
  344: [Capability.GroupNonUniformBallot, 3], // Op.GroupNonUniformBallotFindMSB
  345: [Capability.GroupNonUniformShuffle, 3], // Op.GroupNonUniformShuffle
  346: [Capability.GroupNonUniformShuffle, 3], // Op.GroupNonUniformShuffleXor
  347: [Capability.GroupNonUniformShuffleRelative, 3], // Op.GroupNonUniformShuffleUp
  348: [Capability.GroupNonUniformShuffleRelative, 3], // Op.GroupNonUniformShuffleDown
  349: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformIAdd
  350: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformFAdd
  351: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformIMul
  352: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformFMul
  353: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformSMin
  354: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformUMin
  355: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformFMin
  356: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformSMax
  357: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformUMax
  358: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformFMax
  359: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformBitwiseAnd
  360: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformBitwiseOr
  361: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformBitwiseXor
  362: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformLogicalAnd
  363: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformLogicalOr
  364: [Capability.GroupNonUniformArithmetic, 3], // Op.GroupNonUniformLogicalXor
  365: [Capability.GroupNonUniformQuad, 3], // Op.GroupNonUniformQuadBroadcast
  366: [Capability.GroupNonUniformQuad, 3], // Op.GroupNonUniformQuadSwap
  400: [-1, 4], // Op.CopyLogical
  401: [-1, 4], // Op.PtrEqual
  402: [-1, 4], // Op.PtrNotEqual
  403: [Capability.VariablePointers, 4], // Op.PtrDiff
  4416: [-1, 6, "SPV_KHR_terminate_invocation"], // Op.TerminateInvocation
  4421: [Capability.SubgroupBallotKHR, 99, "SPV_KHR_shader_ballot"], // Op.SubgroupBallotKHR
  4422: [Capability.SubgroupBallotKHR, 99, "SPV_KHR_shader_ballot"], // Op.SubgroupFirstInvocationKHR
  4428: [Capability.SubgroupVoteKHR, 99, "SPV_KHR_subgroup_vote"], // Op.SubgroupAllKHR
  4429: [Capability.SubgroupVoteKHR, 99, "SPV_KHR_subgroup_vote"], // Op.SubgroupAnyKHR
  4430: [Capability.SubgroupVoteKHR, 99, "SPV_KHR_subgroup_vote"], // Op.SubgroupAllEqualKHR
  4431: [Capability.GroupNonUniformRotateKHR, 99], // Op.GroupNonUniformRotateKHR
  4432: [Capability.SubgroupBallotKHR, 99, "SPV_KHR_shader_ballot"], // Op.SubgroupReadInvocationKHR
  4433: [-1, 99, "SPV_KHR_relaxed_extended_instruction"], // Op.ExtInstWithForwardRefsKHR
  4450: [Capability.DotProduct, 6, "SPV_KHR_integer_dot_product"], // Op.SDot
  4451: [Capability.DotProduct, 6, "SPV_KHR_integer_dot_product"], // Op.UDot
  4452: [Capability.DotProduct, 6, "SPV_KHR_integer_dot_product"], // Op.SUDot
  4453: [Capability.DotProduct, 6, "SPV_KHR_integer_dot_product"], // Op.SDotAccSat
  4454: [Capability.DotProduct, 6, "SPV_KHR_integer_dot_product"], // Op.UDotAccSat
  4455: [Capability.DotProduct, 6, "SPV_KHR_integer_dot_product"], // Op.SUDotAccSat
  4461: [Capability.ReplicatedCompositesEXT, 99], // Op.ConstantCompositeReplicateEXT
  4462: [Capability.ReplicatedCompositesEXT, 99], // Op.SpecConstantCompositeReplicateEXT
  4463: [Capability.ReplicatedCompositesEXT, 99], // Op.CompositeConstructReplicateEXT
  5056: [Capability.ShaderClockKHR, 99], // Op.ReadClockKHR
  5110: [Capability.QuadControlKHR, 99], // Op.GroupNonUniformQuadAllKHR
  5111: [Capability.QuadControlKHR, 99], // Op.GroupNonUniformQuadAnyKHR
  5294: [Capability.MeshShadingEXT, 99], // Op.EmitMeshTasksEXT
  5295: [Capability.MeshShadingEXT, 99], // Op.SetMeshOutputsEXT
  5364: [Capability.FragmentShaderSampleInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // Op.BeginInvocationInterlockEXT
  5365: [Capability.FragmentShaderSampleInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // Op.EndInvocationInterlockEXT
  5380: [Capability.DemoteToHelperInvocation, 6], // Op.DemoteToHelperInvocation
  5381: [Capability.DemoteToHelperInvocation, 99, "SPV_EXT_demote_to_helper_invocation"], // Op.IsHelperInvocationEXT
  5614: [Capability.AtomicFloat16MinMaxEXT, 99], // Op.AtomicFMinEXT
  5615: [Capability.AtomicFloat16MinMaxEXT, 99], // Op.AtomicFMaxEXT
  5630: [Capability.ExpectAssumeKHR, 99, "SPV_KHR_expect_assume"], // Op.AssumeTrueKHR
  5631: [Capability.ExpectAssumeKHR, 99, "SPV_KHR_expect_assume"], // Op.ExpectKHR
  5632: [-1, 4, "SPV_GOOGLE_decorate_string"], // Op.DecorateString
  5633: [-1, 4, "SPV_GOOGLE_decorate_string"], // Op.MemberDecorateString
  6035: [Capability.AtomicFloat16AddEXT, 99, "SPV_EXT_shader_atomic_float_add"], // Op.AtomicFAddEXT
};

export const capabilityNeeds: Needs = {
  61: [-1, 3], // Capability.GroupNonUniform
  62: [-1, 3], // Capability.GroupNonUniformVote
  63: [-1, 3], // Capability.GroupNonUniformArithmetic
  64: [-1, 3], // Capability.GroupNonUniformBallot
  65: [-1, 3], // Capability.GroupNonUniformShuffle
  66: [-1, 3], // Capability.GroupNonUniformShuffleRelative
  67: [-1, 3], // Capability.GroupNonUniformClustered
  68: [-1, 3], // Capability.GroupNonUniformQuad
  69: [-1, 5], // Capability.ShaderLayer
  70: [-1, 5], // Capability.ShaderViewportIndex
  71: [-1, 6], // Capability.UniformDecoration
  4422: [-1, 99, "SPV_KHR_fragment_shading_rate"], // Capability.FragmentShadingRateKHR
  4423: [-1, 99, "SPV_KHR_shader_ballot"], // Capability.SubgroupBallotKHR
  4427: [-1, 3, "SPV_KHR_shader_draw_parameters"], // Capability.DrawParameters
  4431: [-1, 99, "SPV_KHR_subgroup_vote"], // Capability.SubgroupVoteKHR
  4433: [-1, 3, "SPV_KHR_16bit_storage"], // Capability.StorageBuffer16BitAccess
  4434: [-1, 3, "SPV_KHR_16bit_storage"], // Capability.UniformAndStorageBuffer16BitAccess
  4435: [-1, 3, "SPV_KHR_16bit_storage"], // Capability.StoragePushConstant16
  4436: [-1, 3, "SPV_KHR_16bit_storage"], // Capability.StorageInputOutput16
  4437: [-1, 3, "SPV_KHR_device_group"], // Capability.DeviceGroup
  4439: [-1, 3, "SPV_KHR_multiview"], // Capability.MultiView
  4441: [-1, 3, "SPV_KHR_variable_pointers"], // Capability.VariablePointersStorageBuffer
  4442: [-1, 3, "SPV_KHR_variable_pointers"], // Capability.VariablePointers
  4447: [-1, 99, "SPV_KHR_post_depth_coverage"], // Capability.SampleMaskPostDepthCoverage
  4448: [-1, 5, "SPV_KHR_8bit_storage"], // Capability.StorageBuffer8BitAccess
  4449: [-1, 5, "SPV_KHR_8bit_storage"], // Capability.UniformAndStorageBuffer8BitAccess
  4450: [-1, 5, "SPV_KHR_8bit_storage"], // Capability.StoragePushConstant8
  4464: [-1, 4, "SPV_KHR_float_controls"], // Capability.DenormPreserve
  4465: [-1, 4, "SPV_KHR_float_controls"], // Capability.DenormFlushToZero
  4466: [-1, 4, "SPV_KHR_float_controls"], // Capability.SignedZeroInfNanPreserve
  4467: [-1, 4, "SPV_KHR_float_controls"], // Capability.RoundingModeRTE
  4468: [-1, 4, "SPV_KHR_float_controls"], // Capability.RoundingModeRTZ
  5009: [-1, 99, "SPV_AMD_texture_gather_bias_lod"], // Capability.ImageGatherBiasLodAMD
  5013: [-1, 99, "SPV_EXT_shader_stencil_export"], // Capability.StencilExportEXT
  5015: [-1, 99, "SPV_AMD_shader_image_load_store_lod"], // Capability.ImageReadWriteLodAMD
  5016: [-1, 99, "SPV_EXT_shader_image_int64"], // Capability.Int64ImageEXT
  5055: [-1, 99, "SPV_KHR_shader_clock"], // Capability.ShaderClockKHR
  5087: [-1, 99, "SPV_KHR_quad_control"], // Capability.QuadControlKHR
  5254: [-1, 99, "SPV_EXT_shader_viewport_index_layer"], // Capability.ShaderViewportIndexLayerEXT
  5265: [-1, 99, "SPV_EXT_fragment_fully_covered"], // Capability.FragmentFullyCoveredEXT
  5283: [-1, 99, "SPV_EXT_mesh_shader"], // Capability.MeshShadingEXT
  5284: [-1, 99, "SPV_KHR_fragment_shader_barycentric"], // Capability.FragmentBarycentricKHR
  5288: [-1, 99, "SPV_KHR_compute_shader_derivatives"], // Capability.ComputeDerivativeGroupQuadsKHR
  5291: [-1, 99, "SPV_EXT_fragment_invocation_density"], // Capability.FragmentDensityEXT
  5301: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.ShaderNonUniform
  5302: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.RuntimeDescriptorArray
  5303: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.InputAttachmentArrayDynamicIndexing
  5304: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.UniformTexelBufferArrayDynamicIndexing
  5305: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.StorageTexelBufferArrayDynamicIndexing
  5306: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.UniformBufferArrayNonUniformIndexing
  5307: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.SampledImageArrayNonUniformIndexing
  5308: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.StorageBufferArrayNonUniformIndexing
  5309: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.StorageImageArrayNonUniformIndexing
  5310: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.InputAttachmentArrayNonUniformIndexing
  5311: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.UniformTexelBufferArrayNonUniformIndexing
  5312: [-1, 5, "SPV_EXT_descriptor_indexing"], // Capability.StorageTexelBufferArrayNonUniformIndexing
  5345: [-1, 5, "SPV_KHR_vulkan_memory_model"], // Capability.VulkanMemoryModel
  5346: [-1, 5, "SPV_KHR_vulkan_memory_model"], // Capability.VulkanMemoryModelDeviceScope
  5347: [-1, 5, "SPV_EXT_physical_storage_buffer"], // Capability.PhysicalStorageBufferAddresses
  5350: [-1, 99, "SPV_KHR_compute_shader_derivatives"], // Capability.ComputeDerivativeGroupLinearKHR
  5363: [-1, 99, "SPV_EXT_fragment_shader_interlock"], // Capability.FragmentShaderSampleInterlockEXT
  5372: [-1, 99, "SPV_EXT_fragment_shader_interlock"], // Capability.FragmentShaderShadingRateInterlockEXT
  5378: [-1, 99, "SPV_EXT_fragment_shader_interlock"], // Capability.FragmentShaderPixelInterlockEXT
  5379: [-1, 6, "SPV_EXT_demote_to_helper_invocation"], // Capability.DemoteToHelperInvocation
  5612: [-1, 99, "SPV_EXT_shader_atomic_float_min_max"], // Capability.AtomicFloat32MinMaxEXT
  5613: [-1, 99, "SPV_EXT_shader_atomic_float_min_max"], // Capability.AtomicFloat64MinMaxEXT
  5616: [-1, 99, "SPV_EXT_shader_atomic_float_min_max"], // Capability.AtomicFloat16MinMaxEXT
  5629: [-1, 99, "SPV_KHR_expect_assume"], // Capability.ExpectAssumeKHR
  6016: [-1, 6, "SPV_KHR_integer_dot_product"], // Capability.DotProductInputAll
  6017: [-1, 6, "SPV_KHR_integer_dot_product"], // Capability.DotProductInput4x8Bit
  6018: [-1, 6, "SPV_KHR_integer_dot_product"], // Capability.DotProductInput4x8BitPacked
  6019: [-1, 6, "SPV_KHR_integer_dot_product"], // Capability.DotProduct
  6024: [-1, 99, "SPV_EXT_replicated_composites"], // Capability.ReplicatedCompositesEXT
  6026: [-1, 99, "SPV_KHR_subgroup_rotate"], // Capability.GroupNonUniformRotateKHR
  6033: [-1, 99, "SPV_EXT_shader_atomic_float_add"], // Capability.AtomicFloat32AddEXT
  6034: [-1, 99, "SPV_EXT_shader_atomic_float_add"], // Capability.AtomicFloat64AddEXT
  6095: [-1, 99, "SPV_EXT_shader_atomic_float16_add"], // Capability.AtomicFloat16AddEXT
};

export const builtInNeeds: Needs = {
  3: [Capability.ClipDistance, 0], // BuiltIn.ClipDistance
  4: [Capability.CullDistance, 0], // BuiltIn.CullDistance
  7: [Capability.Geometry, 0], // BuiltIn.PrimitiveId
  8: [Capability.Geometry, 0], // BuiltIn.InvocationId
  9: [Capability.Geometry, 0], // BuiltIn.Layer
  10: [Capability.MultiViewport, 0], // BuiltIn.ViewportIndex
  11: [Capability.Tessellation, 0], // BuiltIn.TessLevelOuter
  12: [Capability.Tessellation, 0], // BuiltIn.TessLevelInner
  13: [Capability.Tessellation, 0], // BuiltIn.TessCoord
  14: [Capability.Tessellation, 0], // BuiltIn.PatchVertices
  18: [Capability.SampleRateShading, 0], // BuiltIn.SampleId
  19: [Capability.SampleRateShading, 0], // BuiltIn.SamplePosition
  36: [Capability.GroupNonUniform, 0], // BuiltIn.SubgroupSize
  38: [Capability.GroupNonUniform, 0], // BuiltIn.NumSubgroups
  40: [Capability.GroupNonUniform, 0], // BuiltIn.SubgroupId
  41: [Capability.GroupNonUniform, 0], // BuiltIn.SubgroupLocalInvocationId
  4416: [Capability.SubgroupBallotKHR, 3, "SPV_KHR_shader_ballot"], // BuiltIn.SubgroupEqMask
  4417: [Capability.SubgroupBallotKHR, 3, "SPV_KHR_shader_ballot"], // BuiltIn.SubgroupGeMask
  4418: [Capability.SubgroupBallotKHR, 3, "SPV_KHR_shader_ballot"], // BuiltIn.SubgroupGtMask
  4419: [Capability.SubgroupBallotKHR, 3, "SPV_KHR_shader_ballot"], // BuiltIn.SubgroupLeMask
  4420: [Capability.SubgroupBallotKHR, 3, "SPV_KHR_shader_ballot"], // BuiltIn.SubgroupLtMask
  4424: [Capability.DrawParameters, 3, "SPV_KHR_shader_draw_parameters"], // BuiltIn.BaseVertex
  4425: [Capability.DrawParameters, 3, "SPV_KHR_shader_draw_parameters"], // BuiltIn.BaseInstance
  4426: [Capability.DrawParameters, 3, "SPV_KHR_shader_draw_parameters"], // BuiltIn.DrawIndex
  4432: [Capability.FragmentShadingRateKHR, 99, "SPV_KHR_fragment_shading_rate"], // BuiltIn.PrimitiveShadingRateKHR
  4438: [Capability.DeviceGroup, 3, "SPV_KHR_device_group"], // BuiltIn.DeviceIndex
  4440: [Capability.MultiView, 3, "SPV_KHR_multiview"], // BuiltIn.ViewIndex
  4444: [Capability.FragmentShadingRateKHR, 99, "SPV_KHR_fragment_shading_rate"], // BuiltIn.ShadingRateKHR
  4992: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // BuiltIn.BaryCoordNoPerspAMD
  4993: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // BuiltIn.BaryCoordNoPerspCentroidAMD
  4994: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // BuiltIn.BaryCoordNoPerspSampleAMD
  4995: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // BuiltIn.BaryCoordSmoothAMD
  4996: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // BuiltIn.BaryCoordSmoothCentroidAMD
  4997: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // BuiltIn.BaryCoordSmoothSampleAMD
  4998: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // BuiltIn.BaryCoordPullModelAMD
  5014: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // BuiltIn.FragStencilRefEXT
  5264: [Capability.FragmentFullyCoveredEXT, 99, "SPV_EXT_fragment_fully_covered"], // BuiltIn.FullyCoveredEXT
  5286: [Capability.FragmentBarycentricKHR, 99, "SPV_KHR_fragment_shader_barycentric"], // BuiltIn.BaryCoordKHR
  5287: [Capability.FragmentBarycentricKHR, 99, "SPV_KHR_fragment_shader_barycentric"], // BuiltIn.BaryCoordNoPerspKHR
  5292: [Capability.FragmentDensityEXT, 99, "SPV_EXT_fragment_invocation_density"], // BuiltIn.FragSizeEXT
  5293: [Capability.FragmentDensityEXT, 99, "SPV_EXT_fragment_invocation_density"], // BuiltIn.FragInvocationCountEXT
  5294: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // BuiltIn.PrimitivePointIndicesEXT
  5295: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // BuiltIn.PrimitiveLineIndicesEXT
  5296: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // BuiltIn.PrimitiveTriangleIndicesEXT
  5299: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // BuiltIn.CullPrimitiveEXT
};

export const decorationNeeds: Needs = {
  15: [Capability.Tessellation, 0], // Decoration.Patch
  17: [Capability.SampleRateShading, 0], // Decoration.Sample
  27: [-1, 4], // Decoration.UniformId
  29: [Capability.GeometryStreams, 0], // Decoration.Stream
  36: [Capability.TransformFeedback, 0], // Decoration.XfbBuffer
  37: [Capability.TransformFeedback, 0], // Decoration.XfbStride
  43: [Capability.InputAttachment, 0], // Decoration.InputAttachmentIndex
  4469: [-1, 4, "SPV_KHR_no_integer_wrap_decoration"], // Decoration.NoSignedWrap
  4470: [-1, 4, "SPV_KHR_no_integer_wrap_decoration"], // Decoration.NoUnsignedWrap
  4487: [-1, 99, "SPV_QCOM_image_processing"], // Decoration.WeightTextureQCOM
  4488: [-1, 99, "SPV_QCOM_image_processing"], // Decoration.BlockMatchTextureQCOM
  4499: [-1, 99, "SPV_QCOM_image_processing2"], // Decoration.BlockMatchSamplerQCOM
  4999: [-1, 99, "SPV_AMD_shader_explicit_vertex_parameter"], // Decoration.ExplicitInterpAMD
  5271: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // Decoration.PerPrimitiveEXT
  5285: [Capability.FragmentBarycentricKHR, 99, "SPV_KHR_fragment_shader_barycentric"], // Decoration.PerVertexKHR
  5300: [Capability.ShaderNonUniform, 5, "SPV_EXT_descriptor_indexing"], // Decoration.NonUniform
  5355: [Capability.PhysicalStorageBufferAddresses, 5, "SPV_EXT_physical_storage_buffer"], // Decoration.RestrictPointer
  5356: [Capability.PhysicalStorageBufferAddresses, 5, "SPV_EXT_physical_storage_buffer"], // Decoration.AliasedPointer
  5634: [-1, 4, "SPV_GOOGLE_hlsl_functionality1"], // Decoration.CounterBuffer
  5635: [-1, 4, "SPV_GOOGLE_hlsl_functionality1"], // Decoration.UserSemantic
  5636: [-1, 99, "SPV_GOOGLE_user_type"], // Decoration.UserTypeGOOGLE
};

export const executionModeNeeds: Needs = {
  0: [Capability.Geometry, 0], // ExecutionMode.Invocations
  1: [Capability.Tessellation, 0], // ExecutionMode.SpacingEqual
  2: [Capability.Tessellation, 0], // ExecutionMode.SpacingFractionalEven
  3: [Capability.Tessellation, 0], // ExecutionMode.SpacingFractionalOdd
  4: [Capability.Tessellation, 0], // ExecutionMode.VertexOrderCw
  5: [Capability.Tessellation, 0], // ExecutionMode.VertexOrderCcw
  10: [Capability.Tessellation, 0], // ExecutionMode.PointMode
  11: [Capability.TransformFeedback, 0], // ExecutionMode.Xfb
  19: [Capability.Geometry, 0], // ExecutionMode.InputPoints
  20: [Capability.Geometry, 0], // ExecutionMode.InputLines
  21: [Capability.Geometry, 0], // ExecutionMode.InputLinesAdjacency
  22: [Capability.Geometry, 0], // ExecutionMode.Triangles
  23: [Capability.Geometry, 0], // ExecutionMode.InputTrianglesAdjacency
  24: [Capability.Tessellation, 0], // ExecutionMode.Quads
  25: [Capability.Tessellation, 0], // ExecutionMode.Isolines
  26: [Capability.Geometry, 0], // ExecutionMode.OutputVertices
  27: [Capability.Geometry, 0], // ExecutionMode.OutputPoints
  28: [Capability.Geometry, 0], // ExecutionMode.OutputLineStrip
  29: [Capability.Geometry, 0], // ExecutionMode.OutputTriangleStrip
  38: [-1, 2], // ExecutionMode.LocalSizeId
  4421: [-1, 99, "SPV_KHR_subgroup_uniform_control_flow"], // ExecutionMode.SubgroupUniformControlFlowKHR
  4446: [Capability.SampleMaskPostDepthCoverage, 99, "SPV_KHR_post_depth_coverage"], // ExecutionMode.PostDepthCoverage
  4459: [Capability.DenormPreserve, 4, "SPV_KHR_float_controls"], // ExecutionMode.DenormPreserve
  4460: [Capability.DenormFlushToZero, 4, "SPV_KHR_float_controls"], // ExecutionMode.DenormFlushToZero
  4461: [Capability.SignedZeroInfNanPreserve, 4, "SPV_KHR_float_controls"], // ExecutionMode.SignedZeroInfNanPreserve
  4462: [Capability.RoundingModeRTE, 4, "SPV_KHR_float_controls"], // ExecutionMode.RoundingModeRTE
  4463: [Capability.RoundingModeRTZ, 4, "SPV_KHR_float_controls"], // ExecutionMode.RoundingModeRTZ
  5017: [-1, 99, "SPV_AMD_shader_early_and_late_fragment_tests"], // ExecutionMode.EarlyAndLateFragmentTestsAMD
  5027: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // ExecutionMode.StencilRefReplacingEXT
  5079: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // ExecutionMode.StencilRefUnchangedFrontAMD
  5080: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // ExecutionMode.StencilRefGreaterFrontAMD
  5081: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // ExecutionMode.StencilRefLessFrontAMD
  5082: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // ExecutionMode.StencilRefUnchangedBackAMD
  5083: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // ExecutionMode.StencilRefGreaterBackAMD
  5084: [Capability.StencilExportEXT, 99, "SPV_EXT_shader_stencil_export"], // ExecutionMode.StencilRefLessBackAMD
  5088: [Capability.QuadControlKHR, 99], // ExecutionMode.QuadDerivativesKHR
  5089: [Capability.QuadControlKHR, 99], // ExecutionMode.RequireFullQuadsKHR
  5269: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // ExecutionMode.OutputLinesEXT
  5270: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // ExecutionMode.OutputPrimitivesEXT
  5289: [Capability.ComputeDerivativeGroupQuadsKHR, 99, "SPV_KHR_compute_shader_derivatives"], // ExecutionMode.DerivativeGroupQuadsKHR
  5290: [Capability.ComputeDerivativeGroupLinearKHR, 99, "SPV_KHR_compute_shader_derivatives"], // ExecutionMode.DerivativeGroupLinearKHR
  5298: [Capability.MeshShadingEXT, 99, "SPV_EXT_mesh_shader"], // ExecutionMode.OutputTrianglesEXT
  5366: [Capability.FragmentShaderPixelInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // ExecutionMode.PixelInterlockOrderedEXT
  5367: [Capability.FragmentShaderPixelInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // ExecutionMode.PixelInterlockUnorderedEXT
  5368: [Capability.FragmentShaderSampleInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // ExecutionMode.SampleInterlockOrderedEXT
  5369: [Capability.FragmentShaderSampleInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // ExecutionMode.SampleInterlockUnorderedEXT
  5370: [Capability.FragmentShaderShadingRateInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // ExecutionMode.ShadingRateInterlockOrderedEXT
  5371: [Capability.FragmentShaderShadingRateInterlockEXT, 99, "SPV_EXT_fragment_shader_interlock"], // ExecutionMode.ShadingRateInterlockUnorderedEXT
  6023: [-1, 99, "SPV_KHR_maximal_reconvergence"], // ExecutionMode.MaximallyReconvergesKHR
};

export const executionModelNeeds: Needs = {
  1: [Capability.Tessellation, 0], // ExecutionModel.TessellationControl
  2: [Capability.Tessellation, 0], // ExecutionModel.TessellationEvaluation
  3: [Capability.Geometry, 0], // ExecutionModel.Geometry
  5364: [Capability.MeshShadingEXT, 99], // ExecutionModel.TaskEXT
  5365: [Capability.MeshShadingEXT, 99], // ExecutionModel.MeshEXT
};

export const imageFormatNeeds: Needs = {
  6: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg32f
  7: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg16f
  8: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R11fG11fB10f
  9: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R16f
  10: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rgba16
  11: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rgb10A2
  12: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg16
  13: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg8
  14: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R16
  15: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R8
  16: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rgba16Snorm
  17: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg16Snorm
  18: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg8Snorm
  19: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R16Snorm
  20: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R8Snorm
  25: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg32i
  26: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg16i
  27: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg8i
  28: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R16i
  29: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R8i
  34: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rgb10a2ui
  35: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg32ui
  36: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg16ui
  37: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.Rg8ui
  38: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R16ui
  39: [Capability.StorageImageExtendedFormats, 0], // ImageFormat.R8ui
  40: [Capability.Int64ImageEXT, 0], // ImageFormat.R64ui
  41: [Capability.Int64ImageEXT, 0], // ImageFormat.R64i
};

export const imageOperandsNeeds: Needs = {
  16: [Capability.ImageGatherExtended, 0], // ImageOperands.Offset
  32: [Capability.ImageGatherExtended, 0], // ImageOperands.ConstOffsets
  128: [Capability.MinLod, 0], // ImageOperands.MinLod
  256: [Capability.VulkanMemoryModel, 5, "SPV_KHR_vulkan_memory_model"], // ImageOperands.MakeTexelAvailable
  512: [Capability.VulkanMemoryModel, 5, "SPV_KHR_vulkan_memory_model"], // ImageOperands.MakeTexelVisible
  1024: [Capability.VulkanMemoryModel, 5, "SPV_KHR_vulkan_memory_model"], // ImageOperands.NonPrivateTexel
  2048: [Capability.VulkanMemoryModel, 5, "SPV_KHR_vulkan_memory_model"], // ImageOperands.VolatileTexel
  4096: [-1, 4], // ImageOperands.SignExtend
  8192: [-1, 4], // ImageOperands.ZeroExtend
  16384: [-1, 6], // ImageOperands.Nontemporal
};

export const storageClassNeeds: Needs = {
  12: [-1, 3, "SPV_KHR_storage_buffer_storage_class"], // StorageClass.StorageBuffer
  5349: [Capability.PhysicalStorageBufferAddresses, 5, "SPV_EXT_physical_storage_buffer"], // StorageClass.PhysicalStorageBuffer
  5402: [Capability.MeshShadingEXT, 4, "SPV_EXT_mesh_shader"], // StorageClass.TaskPayloadWorkgroupEXT
};
