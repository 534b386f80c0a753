// Generated from Khronos's SPIR-V grammar by `npm run generate:spirv`. Do not edit.
// Names are in order of value. A number before one says how many values are skipped to reach it.

/** A letter for the shape of each opcode that the common reader knows. One whose code is 96 + n skips n values. */
export const SHAPES =
  "0;4848<9<a49Ca8<84a55=9==Q59=95a=9e8a;;?;a;a;;?;?aC;0?a?G?88a??CCb8<544aCGC;?C??aCCGGKCGGKCGGC<?bC?C??a?????????" +
  "b?c?a??CCCCCCCCCCCCCCCCCCCCCCCCCa????fCCCC?GCCCCCCCCCCCCCCCCCCCCCCbCCCCCC?KGG??a?????????b0044b<8aG@KSaGGKKKKKKK" +
  "KKb;<854<80040\u0091CGGKCGGKCGG?0bCi488?CCCGCCCGGCCGGGGGGGGGGGGGGGGGGGGGG\u0081?CCC\u100c0d??e???GCCpCCCGGGe???\u02b0?\u0095??\u0116<8\u00a400n0;\u0148K" +
  "Kn4C8<\u01f1K";

export const CAPABILITIES =
  "Matrix Shader Geometry Tessellation 5Float16 Float64 Int64 Int64Atomics 9Int16 TessellationPointSize " +
  "GeometryPointSize ImageGatherExtended 1StorageImageMultisample UniformBufferArrayDynamicIndexing " +
  "SampledImageArrayDynamicIndexing StorageBufferArrayDynamicIndexing StorageImageArrayDynamicIndexing ClipDistance " +
  "CullDistance ImageCubeArray SampleRateShading ImageRect SampledRect 1Int8 InputAttachment SparseResidency MinLod " +
  "Sampled1D Image1D SampledCubeArray SampledBuffer ImageBuffer ImageMSArray StorageImageExtendedFormats ImageQuery " +
  "DerivativeControl InterpolationFunction TransformFeedback GeometryStreams StorageImageReadWithoutFormat " +
  "StorageImageWriteWithoutFormat MultiViewport 3GroupNonUniform GroupNonUniformVote GroupNonUniformArithmetic " +
  "GroupNonUniformBallot GroupNonUniformShuffle GroupNonUniformShuffleRelative GroupNonUniformClustered " +
  "GroupNonUniformQuad ShaderLayer ShaderViewportIndex UniformDecoration 4350FragmentShadingRateKHR " +
  "SubgroupBallotKHR 3DrawParameters 3SubgroupVoteKHR 1StorageBuffer16BitAccess UniformAndStorageBuffer16BitAccess " +
  "StoragePushConstant16 StorageInputOutput16 DeviceGroup 1MultiView 1VariablePointersStorageBuffer " +
  "VariablePointers 4SampleMaskPostDepthCoverage StorageBuffer8BitAccess UniformAndStorageBuffer8BitAccess " +
  "StoragePushConstant8 13DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ " +
  "540ImageGatherBiasLodAMD 3StencilExportEXT 1ImageReadWriteLodAMD Int64ImageEXT 38ShaderClockKHR 31QuadControlKHR " +
  "166ShaderViewportIndexLayerEXT 10FragmentFullyCoveredEXT 17MeshShadingEXT FragmentBarycentricKHR " +
  "3ComputeDerivativeGroupQuadsKHR 2FragmentDensityEXT 9ShaderNonUniform RuntimeDescriptorArray " +
  "InputAttachmentArrayDynamicIndexing UniformTexelBufferArrayDynamicIndexing " +
  "StorageTexelBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing SampledImageArrayNonUniformIndexing " +
  "StorageBufferArrayNonUniformIndexing StorageImageArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexing " +
  "UniformTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexing 32VulkanMemoryModel " +
  "VulkanMemoryModelDeviceScope PhysicalStorageBufferAddresses 2ComputeDerivativeGroupLinearKHR " +
  "12FragmentShaderSampleInterlockEXT 8FragmentShaderShadingRateInterlockEXT 5FragmentShaderPixelInterlockEXT " +
  "DemoteToHelperInvocation 232AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT 2AtomicFloat16MinMaxEXT " +
  "12ExpectAssumeKHR 386DotProductInputAll DotProductInput4x8Bit DotProductInput4x8BitPacked DotProduct " +
  "4ReplicatedCompositesEXT 1GroupNonUniformRotateKHR 6AtomicFloat32AddEXT AtomicFloat64AddEXT " +
  "60AtomicFloat16AddEXT";

/** The rest of the grammar's. */
export const OTHER_CAPABILITIES =
  "4Addresses Linkage Kernel Vector16 Float16Buffer 4ImageBasic ImageReadWrite ImageMipmap 1Pipes Groups " +
  "DeviceEnqueue LiteralSampler AtomicStorage 16GenericPointer 19SubgroupDispatch NamedBarrier PipeStorage " +
  "4104CoreBuiltinsARM TileImageColorReadAccessEXT TileImageDepthReadAccessEXT TileImageStencilReadAccessEXT " +
  "5TensorsARM StorageTensorArrayDynamicIndexingARM StorageTensorArrayNonUniformIndexingARM 14GraphARM " +
  "9CooperativeMatrixLayoutsARM 10Float8EXT Float8CooperativeMatrixEXT 214WorkgroupMemoryExplicitLayoutKHR " +
  "WorkgroupMemoryExplicitLayout8BitAccessKHR WorkgroupMemoryExplicitLayout16BitAccessKHR 14AtomicStorageOps " +
  "25RayQueryProvisionalKHR RayQueryKHR UntypedPointersKHR 4RayTraversalPrimitiveCullingKHR RayTracingKHR " +
  "4TextureSampleWeightedQCOM TextureBoxFilterQCOM TextureBlockMatchQCOM 8TileShadingQCOM " +
  "CooperativeMatrixConversionQCOM 1TextureBlockMatch2QCOM 509Float16ImageAMD 1FragmentMaskAMD 56ShaderEnqueueAMDX " +
  "44Int4TypeINTEL 1Int4CooperativeMatrixINTEL 1BFloat16TypeKHR BFloat16DotProductKHR BFloat16CooperativeMatrixKHR " +
  "1AbortKHR 7DescriptorHeapEXT 17ConstantDataKHR 9PoisonFreezeKHR 92SampleMaskOverrideCoverageNV " +
  "1GeometryShaderPassthroughNV 3ShaderViewportMaskNV 3ShaderStereoViewNV PerViewAttributesNV 5MeshShadingNV " +
  "15ImageFootprintNV 14GroupNonUniformPartitionedEXT 38RayTracingPositionFetchKHR 3RayTracingNV " +
  "RayTracingMotionBlurNV 11RayTracingProvisionalKHR 3CooperativeMatrixNV 15ShaderSMBuiltinsNV " +
  "6DisplacementMicromapNV RayTracingOpacityMicromapEXT 1ShaderInvocationReorderNV 4ShaderInvocationReorderEXT " +
  "1BindlessTextureNV RayQueryPositionFetchKHR 2CooperativeVectorNV 9AtomicFloat16VectorNV " +
  "4RayTracingDisplacementMicromapNV 4RawAccessChainsNV 3RayTracingSpheresGeometryNV " +
  "RayTracingLinearSweptSpheresGeometryNV 3PushConstantBanksNV 1LongVectorEXT Shader64BitIndexingEXT " +
  "3CooperativeMatrixReductionsNV CooperativeMatrixConversionsNV CooperativeMatrixPerElementOperationsNV " +
  "CooperativeMatrixTensorAddressingNV CooperativeMatrixBlockLoadsNV CooperativeVectorTrainingNV " +
  "1RayTracingClusterAccelerationStructureNV 1TensorAddressingNV 128SubgroupShuffleINTEL SubgroupBufferBlockIOINTEL " +
  "SubgroupImageBlockIOINTEL 8SubgroupImageMediaBlockIOINTEL 2RoundToInfinityINTEL FloatingPointModeINTEL " +
  "IntegerFunctions2INTEL 18FunctionPointersINTEL IndirectReferencesINTEL 1AsmINTEL 10VectorComputeINTEL " +
  "1VectorAnyINTEL 76SubgroupAvcMotionEstimationINTEL SubgroupAvcMotionEstimationIntraINTEL " +
  "SubgroupAvcMotionEstimationChromaINTEL 118VariableLengthArrayINTEL 3FunctionFloatControlINTEL " +
  "2FPGAMemoryAttributesALTERA 12FPFastMathModeINTEL 6ArbitraryPrecisionIntegersALTERA " +
  "ArbitraryPrecisionFloatingPointALTERA 40UnstructuredLoopControlsINTEL 1FPGALoopControlsALTERA " +
  "3KernelAttributesINTEL 4FPGAKernelAttributesINTEL FPGAMemoryAccessesALTERA 5FPGAClusterAttributesALTERA " +
  "1LoopFuseALTERA 1FPGADSPControlALTERA 1MemoryAccessAliasingINTEL 5FPGAInvocationPipeliningAttributesALTERA " +
  "3FPGABufferLocationALTERA 1ArbitraryPrecisionFixedPointALTERA 12USMStorageClassesALTERA " +
  "3RuntimeAlignedAttributeALTERA 3IOPipesALTERA 1BlockingPipesALTERA 2FPGARegALTERA 71RayCullMaskKHR " +
  "1CooperativeMatrixKHR 2BitInstructions 3FloatControls2 FMAKHR 58LongCompositesINTEL 4OptNoneEXT " +
  "19DebugInfoModuleINTEL BFloat16ConversionINTEL 25SplitBarrierINTEL 2ArithmeticFenceEXT " +
  "5FPGAClusterAttributesV2ALTERA 10FPGAKernelAttributesv2INTEL TaskSequenceALTERA 6FPMaxErrorINTEL " +
  "1FPGALatencyControlALTERA 2FPGAArgumentInterfacesALTERA 12GlobalVariableHostAccessINTEL " +
  "1GlobalVariableFPGADecorationsALTERA 30SubgroupBufferPrefetchINTEL 7Subgroup2DBlockIOINTEL " +
  "Subgroup2DBlockTransformINTEL Subgroup2DBlockTransposeINTEL 5SubgroupMatrixMultiplyAccumulateINTEL " +
  "4TernaryBitwiseFunctionINTEL 1UntypedVariableLengthArrayINTEL 1SpecConditionalINTEL FunctionVariantsINTEL " +
  "153GroupUniformArithmeticKHR 24TensorFloat32RoundingINTEL 1MaskedGatherScatterINTEL 13CacheControlsINTEL " +
  "18RegisterLimitsINTEL 67BindlessImagesINTEL 383DotProductFloat16AccFloat32VALVE DotProductFloat16AccFloat16VALVE " +
  "DotProductBFloat16AccVALVE DotProductFloat8AccFloat32VALVE";

/** The values of `CAPABILITIES`. */
export const CAPABILITY_RUNS: readonly (readonly [first: number, last?: number])[] = [
  [0, 3],
  [9, 12],
  [22, 25],
  [27, 37],
  [39, 57],
  [61, 71],
  [4422, 4423],
  [4427],
  [4431],
  [4433, 4437],
  [4439],
  [4441, 4442],
  [4447, 4450],
  [4464, 4468],
  [5009],
  [5013],
  [5015, 5016],
  [5055],
  [5087],
  [5254],
  [5265],
  [5283, 5284],
  [5288],
  [5291],
  [5301, 5312],
  [5345, 5347],
  [5350],
  [5363],
  [5372],
  [5378, 5379],
  [5612, 5613],
  [5616],
  [5629],
  [6016, 6019],
  [6024],
  [6026],
  [6033, 6034],
  [6095],
];

/** The only names that the lean reader carries. */
export const WELL_KNOWN_CAPABILITIES: Readonly<Record<number, string | undefined>> = {
  5: "Linkage",
  4428: "WorkgroupMemoryExplicitLayoutKHR",
  4472: "RayQueryKHR",
  4473: "UntypedPointersKHR",
  4479: "RayTracingKHR",
  5128: "DescriptorHeapEXT",
  5266: "MeshShadingNV",
  5340: "RayTracingNV",
  5357: "CooperativeMatrixNV",
  6022: "CooperativeMatrixKHR",
  6029: "FloatControls2",
};
