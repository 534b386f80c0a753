// Generated from Khronos's SPIR-V grammar by `npm run generate:spirv`. Do not edit.
// Names are in order of value. A number before one says how many values are skipped to reach it.

export const OPCODES =
  "Nop Undef SourceContinued Source SourceExtension Name MemberName String Line 1Extension ExtInstImport ExtInst " +
  "1MemoryModel EntryPoint ExecutionMode Capability 1TypeVoid TypeBool TypeInt TypeFloat TypeVector TypeMatrix " +
  "TypeImage TypeSampler TypeSampledImage TypeArray TypeRuntimeArray TypeStruct 1TypePointer TypeFunction " +
  "5TypeForwardPointer 1ConstantTrue ConstantFalse Constant ConstantComposite 1ConstantNull 1SpecConstantTrue " +
  "SpecConstantFalse SpecConstant SpecConstantComposite SpecConstantOp 1Function FunctionParameter FunctionEnd " +
  "FunctionCall 1Variable ImageTexelPointer Load Store CopyMemory 1AccessChain InBoundsAccessChain PtrAccessChain " +
  "ArrayLength 2Decorate MemberDecorate DecorationGroup GroupDecorate GroupMemberDecorate 1VectorExtractDynamic " +
  "VectorInsertDynamic VectorShuffle CompositeConstruct CompositeExtract CompositeInsert CopyObject Transpose " +
  "1SampledImage ImageSampleImplicitLod ImageSampleExplicitLod ImageSampleDrefImplicitLod " +
  "ImageSampleDrefExplicitLod ImageSampleProjImplicitLod ImageSampleProjExplicitLod ImageSampleProjDrefImplicitLod " +
  "ImageSampleProjDrefExplicitLod ImageFetch ImageGather ImageDrefGather ImageRead ImageWrite Image " +
  "2ImageQuerySizeLod ImageQuerySize ImageQueryLod ImageQueryLevels ImageQuerySamples 1ConvertFToU ConvertFToS " +
  "ConvertSToF ConvertUToF UConvert SConvert FConvert QuantizeToF16 ConvertPtrToU 2ConvertUToPtr 3Bitcast 1SNegate " +
  "FNegate IAdd FAdd ISub FSub IMul FMul UDiv SDiv FDiv UMod SRem SMod FRem FMod VectorTimesScalar " +
  "MatrixTimesScalar VectorTimesMatrix MatrixTimesVector MatrixTimesMatrix OuterProduct Dot IAddCarry ISubBorrow " +
  "UMulExtended SMulExtended 1Any All IsNan IsInf 6LogicalEqual LogicalNotEqual LogicalOr LogicalAnd LogicalNot " +
  "Select IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual ULessThan SLessThan " +
  "ULessThanEqual SLessThanEqual FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan " +
  "FOrdGreaterThan FUnordGreaterThan FOrdLessThanEqual FUnordLessThanEqual FOrdGreaterThanEqual " +
  "FUnordGreaterThanEqual 2ShiftRightLogical ShiftRightArithmetic ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd " +
  "Not BitFieldInsert BitFieldSExtract BitFieldUExtract BitReverse BitCount 1DPdx DPdy Fwidth DPdxFine DPdyFine " +
  "FwidthFine DPdxCoarse DPdyCoarse FwidthCoarse 2EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive " +
  "2ControlBarrier MemoryBarrier 1AtomicLoad AtomicStore AtomicExchange AtomicCompareExchange 1AtomicIIncrement " +
  "AtomicIDecrement AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr AtomicXor " +
  "2Phi LoopMerge SelectionMerge Label Branch BranchConditional Switch Kill Return ReturnValue Unreachable " +
  "49ImageSparseSampleImplicitLod ImageSparseSampleExplicitLod ImageSparseSampleDrefImplicitLod " +
  "ImageSparseSampleDrefExplicitLod ImageSparseSampleProjImplicitLod ImageSparseSampleProjExplicitLod " +
  "ImageSparseSampleProjDrefImplicitLod ImageSparseSampleProjDrefExplicitLod ImageSparseFetch ImageSparseGather " +
  "ImageSparseDrefGather ImageSparseTexelsResident NoLine 2ImageSparseRead 9ModuleProcessed ExecutionModeId " +
  "DecorateId GroupNonUniformElect GroupNonUniformAll GroupNonUniformAny GroupNonUniformAllEqual " +
  "GroupNonUniformBroadcast GroupNonUniformBroadcastFirst GroupNonUniformBallot GroupNonUniformInverseBallot " +
  "GroupNonUniformBallotBitExtract GroupNonUniformBallotBitCount GroupNonUniformBallotFindLSB " +
  "GroupNonUniformBallotFindMSB GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp " +
  "GroupNonUniformShuffleDown GroupNonUniformIAdd GroupNonUniformFAdd GroupNonUniformIMul GroupNonUniformFMul " +
  "GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin GroupNonUniformSMax GroupNonUniformUMax " +
  "GroupNonUniformFMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor " +
  "GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor GroupNonUniformQuadBroadcast " +
  "GroupNonUniformQuadSwap 33CopyLogical PtrEqual PtrNotEqual PtrDiff 4012TerminateInvocation 4SubgroupBallotKHR " +
  "SubgroupFirstInvocationKHR 5SubgroupAllKHR SubgroupAnyKHR SubgroupAllEqualKHR GroupNonUniformRotateKHR " +
  "SubgroupReadInvocationKHR ExtInstWithForwardRefsKHR 16SDot UDot SUDot SDotAccSat UDotAccSat SUDotAccSat " +
  "5ConstantCompositeReplicateEXT SpecConstantCompositeReplicateEXT CompositeConstructReplicateEXT 592ReadClockKHR " +
  "53GroupNonUniformQuadAllKHR GroupNonUniformQuadAnyKHR 182EmitMeshTasksEXT SetMeshOutputsEXT " +
  "68BeginInvocationInterlockEXT EndInvocationInterlockEXT 14DemoteToHelperInvocation IsHelperInvocationEXT " +
  "232AtomicFMinEXT AtomicFMaxEXT 14AssumeTrueKHR ExpectKHR DecorateString MemberDecorateString 401AtomicFAddEXT";

/** A letter for the shape of each of those. One whose code is 96 + n skips n values. */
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

/** These are only for messages. */
export const UNSUPPORTED_CAPABILITIES =
  "4Addresses Linkage Kernel Vector16 Float16Buffer 4ImageBasic ImageReadWrite ImageMipmap 1Pipes Groups " +
  "DeviceEnqueue LiteralSampler AtomicStorage 16GenericPointer 19SubgroupDispatch NamedBarrier PipeStorage " +
  "4104CoreBuiltinsARM TileImageColorReadAccessEXT TileImageDepthReadAccessEXT TileImageStencilReadAccessEXT " +
  "5TensorsARM StorageTensorArrayDynamicIndexingARM StorageTensorArrayNonUniformIndexingARM 14GraphARM " +
  "9CooperativeMatrixLayoutsARM 10Float8EXT Float8CooperativeMatrixEXT 214WorkgroupMemoryExplicitLayoutKHR " +
  "WorkgroupMemoryExplicitLayout8BitAccessKHR WorkgroupMemoryExplicitLayout16BitAccessKHR 14AtomicStorageOps " +
  "25RayQueryProvisionalKHR RayQueryKHR UntypedPointersKHR 4RayTraversalPrimitiveCullingKHR RayTracingKHR " +
  "4TextureSampleWeightedQCOM TextureBoxFilterQCOM TextureBlockMatchQCOM 8TileShadingQCOM " +
  "CooperativeMatrixConversionQCOM 1TextureBlockMatch2QCOM 509Float16ImageAMD 1FragmentMaskAMD 56ShaderEnqueueAMDX " +
  "48BFloat16TypeKHR BFloat16DotProductKHR BFloat16CooperativeMatrixKHR 1AbortKHR 7DescriptorHeapEXT " +
  "17ConstantDataKHR 9PoisonFreezeKHR 92SampleMaskOverrideCoverageNV 1GeometryShaderPassthroughNV " +
  "3ShaderViewportMaskNV 3ShaderStereoViewNV PerViewAttributesNV 5MeshShadingNV 15ImageFootprintNV " +
  "14GroupNonUniformPartitionedEXT 38RayTracingPositionFetchKHR 3RayTracingNV RayTracingMotionBlurNV " +
  "11RayTracingProvisionalKHR 3CooperativeMatrixNV 15ShaderSMBuiltinsNV 6DisplacementMicromapNV " +
  "RayTracingOpacityMicromapEXT 1ShaderInvocationReorderNV 4ShaderInvocationReorderEXT 1BindlessTextureNV " +
  "RayQueryPositionFetchKHR 2CooperativeVectorNV 9AtomicFloat16VectorNV 4RayTracingDisplacementMicromapNV " +
  "4RawAccessChainsNV 3RayTracingSpheresGeometryNV RayTracingLinearSweptSpheresGeometryNV 3PushConstantBanksNV " +
  "1LongVectorEXT Shader64BitIndexingEXT 3CooperativeMatrixReductionsNV CooperativeMatrixConversionsNV " +
  "CooperativeMatrixPerElementOperationsNV CooperativeMatrixTensorAddressingNV CooperativeMatrixBlockLoadsNV " +
  "CooperativeVectorTrainingNV 1RayTracingClusterAccelerationStructureNV 1TensorAddressingNV 580RayCullMaskKHR " +
  "1CooperativeMatrixKHR 2BitInstructions 3FloatControls2 FMAKHR 63OptNoneEXT 49ArithmeticFenceEXT " +
  "255GroupUniformArithmeticKHR 511DotProductFloat16AccFloat32VALVE DotProductFloat16AccFloat16VALVE " +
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
