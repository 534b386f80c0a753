// Generated from Khronos's SPIR-V grammar by `npm run generate:spirv`. Do not edit.
// A row is "value:name:operands", with "!" after the value if it needs a capability that the common reader lacks. An operand
// is t (result type), r (result), i (id), n (word), s (string), o (an opcode and its operands), or a position in ENUMS.
// After it, "?" says that it is optional, and "*" that it repeats.

export const INSTRUCTIONS =
  "0:Nop 1:Undef:t,r 2:SourceContinued:s 3:Source:n,n,i?,s? 4:SourceExtension:s 5:Name:i,s 6:MemberName:i,n,s " +
  "7:String:r,s 8:Line:i,n,n 10:Extension:s 11:ExtInstImport:r,s 12:ExtInst:t,r,i,n,i* 14:MemoryModel:10,11 " +
  "15:EntryPoint:9,i,s,i* 16:ExecutionMode:i,12 17:Capability:n 19:TypeVoid:r 20:TypeBool:r 21:TypeInt:r,n,n " +
  "22:TypeFloat:r,n,37? 23:TypeVector:r,i,n 24:TypeMatrix:r,i,n 25:TypeImage:r,i,14,n,n,n,n,n,20? 26:TypeSampler:r " +
  "27:TypeSampledImage:r,i 28:TypeArray:r,i,i 29:TypeRuntimeArray:r,i 30:TypeStruct:r,i* 31!:TypeOpaque:r,s " +
  "32:TypePointer:r,13,i 33:TypeFunction:r,i,i* 34!:TypeEvent:r 35!:TypeDeviceEvent:r 36!:TypeReserveId:r " +
  "37!:TypeQueue:r 38!:TypePipe:r,20 39:TypeForwardPointer:i,13 41:ConstantTrue:t,r 42:ConstantFalse:t,r " +
  "43:Constant:t,r,n* 44:ConstantComposite:t,r,i* 45!:ConstantSampler:t,r,n,n,n 46:ConstantNull:t,r " +
  "48:SpecConstantTrue:t,r 49:SpecConstantFalse:t,r 50:SpecConstant:t,r,n* 51:SpecConstantComposite:t,r,i* " +
  "52:SpecConstantOp:t,r,o 54:Function:t,r,3,i 55:FunctionParameter:t,r 56:FunctionEnd 57:FunctionCall:t,r,i,i* " +
  "59:Variable:t,r,13,i? 60:ImageTexelPointer:t,r,i,i,i 61:Load:t,r,i,5? 62:Store:i,i,5? 63:CopyMemory:i,i,5?,5? " +
  "64!:CopyMemorySized:i,i,i,5?,5? 65:AccessChain:t,r,i,i* 66:InBoundsAccessChain:t,r,i,i* " +
  "67:PtrAccessChain:t,r,i,i,i* 68:ArrayLength:t,r,i,n 69!:GenericPtrMemSemantics:t,r,i " +
  "70!:InBoundsPtrAccessChain:t,r,i,i,i* 71:Decorate:i,23 72:MemberDecorate:i,n,23 73:DecorationGroup:r " +
  "74:GroupDecorate:i,i* 75:GroupMemberDecorate:i,n* 77:VectorExtractDynamic:t,r,i,i " +
  "78:VectorInsertDynamic:t,r,i,i,i 79:VectorShuffle:t,r,i,i,n* 80:CompositeConstruct:t,r,i* " +
  "81:CompositeExtract:t,r,i,n* 82:CompositeInsert:t,r,i,i,n* 83:CopyObject:t,r,i 84:Transpose:t,r,i " +
  "86:SampledImage:t,r,i,i 87:ImageSampleImplicitLod:t,r,i,i,0? 88:ImageSampleExplicitLod:t,r,i,i,0 " +
  "89:ImageSampleDrefImplicitLod:t,r,i,i,i,0? 90:ImageSampleDrefExplicitLod:t,r,i,i,i,0 " +
  "91:ImageSampleProjImplicitLod:t,r,i,i,0? 92:ImageSampleProjExplicitLod:t,r,i,i,0 " +
  "93:ImageSampleProjDrefImplicitLod:t,r,i,i,i,0? 94:ImageSampleProjDrefExplicitLod:t,r,i,i,i,0 " +
  "95:ImageFetch:t,r,i,i,0? 96:ImageGather:t,r,i,i,i,0? 97:ImageDrefGather:t,r,i,i,i,0? 98:ImageRead:t,r,i,i,0? " +
  "99:ImageWrite:i,i,i,0? 100:Image:t,r,i 101!:ImageQueryFormat:t,r,i 102!:ImageQueryOrder:t,r,i " +
  "103:ImageQuerySizeLod:t,r,i,i 104:ImageQuerySize:t,r,i 105:ImageQueryLod:t,r,i,i 106:ImageQueryLevels:t,r,i " +
  "107:ImageQuerySamples:t,r,i 109:ConvertFToU:t,r,i 110:ConvertFToS:t,r,i 111:ConvertSToF:t,r,i " +
  "112:ConvertUToF:t,r,i 113:UConvert:t,r,i 114:SConvert:t,r,i 115:FConvert:t,r,i 116:QuantizeToF16:t,r,i " +
  "117:ConvertPtrToU:t,r,i 118!:SatConvertSToU:t,r,i 119!:SatConvertUToS:t,r,i 120:ConvertUToPtr:t,r,i " +
  "121!:PtrCastToGeneric:t,r,i 122!:GenericCastToPtr:t,r,i 123!:GenericCastToPtrExplicit:t,r,i,13 124:Bitcast:t,r,i " +
  "126:SNegate:t,r,i 127:FNegate:t,r,i 128:IAdd:t,r,i,i 129:FAdd:t,r,i,i 130:ISub:t,r,i,i 131:FSub:t,r,i,i " +
  "132:IMul:t,r,i,i 133:FMul:t,r,i,i 134:UDiv:t,r,i,i 135:SDiv:t,r,i,i 136:FDiv:t,r,i,i 137:UMod:t,r,i,i " +
  "138:SRem:t,r,i,i 139:SMod:t,r,i,i 140:FRem:t,r,i,i 141:FMod:t,r,i,i 142:VectorTimesScalar:t,r,i,i " +
  "143:MatrixTimesScalar:t,r,i,i 144:VectorTimesMatrix:t,r,i,i 145:MatrixTimesVector:t,r,i,i " +
  "146:MatrixTimesMatrix:t,r,i,i 147:OuterProduct:t,r,i,i 148:Dot:t,r,i,i 149:IAddCarry:t,r,i,i " +
  "150:ISubBorrow:t,r,i,i 151:UMulExtended:t,r,i,i 152:SMulExtended:t,r,i,i 154:Any:t,r,i 155:All:t,r,i " +
  "156:IsNan:t,r,i 157:IsInf:t,r,i 158!:IsFinite:t,r,i 159!:IsNormal:t,r,i 160!:SignBitSet:t,r,i " +
  "161!:LessOrGreater:t,r,i,i 162!:Ordered:t,r,i,i 163!:Unordered:t,r,i,i 164:LogicalEqual:t,r,i,i " +
  "165:LogicalNotEqual:t,r,i,i 166:LogicalOr:t,r,i,i 167:LogicalAnd:t,r,i,i 168:LogicalNot:t,r,i " +
  "169:Select:t,r,i,i,i 170:IEqual:t,r,i,i 171:INotEqual:t,r,i,i 172:UGreaterThan:t,r,i,i 173:SGreaterThan:t,r,i,i " +
  "174:UGreaterThanEqual:t,r,i,i 175:SGreaterThanEqual:t,r,i,i 176:ULessThan:t,r,i,i 177:SLessThan:t,r,i,i " +
  "178:ULessThanEqual:t,r,i,i 179:SLessThanEqual:t,r,i,i 180:FOrdEqual:t,r,i,i 181:FUnordEqual:t,r,i,i " +
  "182:FOrdNotEqual:t,r,i,i 183:FUnordNotEqual:t,r,i,i 184:FOrdLessThan:t,r,i,i 185:FUnordLessThan:t,r,i,i " +
  "186:FOrdGreaterThan:t,r,i,i 187:FUnordGreaterThan:t,r,i,i 188:FOrdLessThanEqual:t,r,i,i " +
  "189:FUnordLessThanEqual:t,r,i,i 190:FOrdGreaterThanEqual:t,r,i,i 191:FUnordGreaterThanEqual:t,r,i,i " +
  "194:ShiftRightLogical:t,r,i,i 195:ShiftRightArithmetic:t,r,i,i 196:ShiftLeftLogical:t,r,i,i " +
  "197:BitwiseOr:t,r,i,i 198:BitwiseXor:t,r,i,i 199:BitwiseAnd:t,r,i,i 200:Not:t,r,i 201:BitFieldInsert:t,r,i,i,i,i " +
  "202:BitFieldSExtract:t,r,i,i,i 203:BitFieldUExtract:t,r,i,i,i 204:BitReverse:t,r,i 205:BitCount:t,r,i " +
  "207:DPdx:t,r,i 208:DPdy:t,r,i 209:Fwidth:t,r,i 210:DPdxFine:t,r,i 211:DPdyFine:t,r,i 212:FwidthFine:t,r,i " +
  "213:DPdxCoarse:t,r,i 214:DPdyCoarse:t,r,i 215:FwidthCoarse:t,r,i 218:EmitVertex 219:EndPrimitive " +
  "220:EmitStreamVertex:i 221:EndStreamPrimitive:i 224:ControlBarrier:i,i,i 225:MemoryBarrier:i,i " +
  "227:AtomicLoad:t,r,i,i,i 228:AtomicStore:i,i,i,i 229:AtomicExchange:t,r,i,i,i,i " +
  "230:AtomicCompareExchange:t,r,i,i,i,i,i,i 231!:AtomicCompareExchangeWeak:t,r,i,i,i,i,i,i " +
  "232:AtomicIIncrement:t,r,i,i,i 233:AtomicIDecrement:t,r,i,i,i 234:AtomicIAdd:t,r,i,i,i,i " +
  "235:AtomicISub:t,r,i,i,i,i 236:AtomicSMin:t,r,i,i,i,i 237:AtomicUMin:t,r,i,i,i,i 238:AtomicSMax:t,r,i,i,i,i " +
  "239:AtomicUMax:t,r,i,i,i,i 240:AtomicAnd:t,r,i,i,i,i 241:AtomicOr:t,r,i,i,i,i 242:AtomicXor:t,r,i,i,i,i " +
  "245:Phi:t,r,n* 246:LoopMerge:i,i,2 247:SelectionMerge:i,n 248:Label:r 249:Branch:i " +
  "250:BranchConditional:i,i,i,n* 251:Switch:i,i,n* 252:Kill 253:Return 254:ReturnValue:i 255:Unreachable " +
  "256!:LifetimeStart:i,n 257!:LifetimeStop:i,n 259!:GroupAsyncCopy:t,r,i,i,i,i,i,i 260!:GroupWaitEvents:i,i,i " +
  "261!:GroupAll:t,r,i,i 262!:GroupAny:t,r,i,i 263!:GroupBroadcast:t,r,i,i,i 264!:GroupIAdd:t,r,i,26,i " +
  "265!:GroupFAdd:t,r,i,26,i 266!:GroupFMin:t,r,i,26,i 267!:GroupUMin:t,r,i,26,i 268!:GroupSMin:t,r,i,26,i " +
  "269!:GroupFMax:t,r,i,26,i 270!:GroupUMax:t,r,i,26,i 271!:GroupSMax:t,r,i,26,i 274!:ReadPipe:t,r,i,i,i,i " +
  "275!:WritePipe:t,r,i,i,i,i 276!:ReservedReadPipe:t,r,i,i,i,i,i,i 277!:ReservedWritePipe:t,r,i,i,i,i,i,i " +
  "278!:ReserveReadPipePackets:t,r,i,i,i,i 279!:ReserveWritePipePackets:t,r,i,i,i,i 280!:CommitReadPipe:i,i,i,i " +
  "281!:CommitWritePipe:i,i,i,i 282!:IsValidReserveId:t,r,i 283!:GetNumPipePackets:t,r,i,i,i " +
  "284!:GetMaxPipePackets:t,r,i,i,i 285!:GroupReserveReadPipePackets:t,r,i,i,i,i,i " +
  "286!:GroupReserveWritePipePackets:t,r,i,i,i,i,i 287!:GroupCommitReadPipe:i,i,i,i,i " +
  "288!:GroupCommitWritePipe:i,i,i,i,i 291!:EnqueueMarker:t,r,i,i,i,i 292!:EnqueueKernel:t,r,i,i,i,i,i,i,i,i,i,i,i* " +
  "293!:GetKernelNDrangeSubGroupCount:t,r,i,i,i,i,i 294!:GetKernelNDrangeMaxSubGroupSize:t,r,i,i,i,i,i " +
  "295!:GetKernelWorkGroupSize:t,r,i,i,i,i 296!:GetKernelPreferredWorkGroupSizeMultiple:t,r,i,i,i,i " +
  "297!:RetainEvent:i 298!:ReleaseEvent:i 299!:CreateUserEvent:t,r 300!:IsValidEvent:t,r,i " +
  "301!:SetUserEventStatus:i,i 302!:CaptureEventProfilingInfo:i,i,i 303!:GetDefaultQueue:t,r " +
  "304!:BuildNDRange:t,r,i,i,i 305:ImageSparseSampleImplicitLod:t,r,i,i,0? " +
  "306:ImageSparseSampleExplicitLod:t,r,i,i,0 307:ImageSparseSampleDrefImplicitLod:t,r,i,i,i,0? " +
  "308:ImageSparseSampleDrefExplicitLod:t,r,i,i,i,0 309:ImageSparseSampleProjImplicitLod:t,r,i,i,0? " +
  "310:ImageSparseSampleProjExplicitLod:t,r,i,i,0 311:ImageSparseSampleProjDrefImplicitLod:t,r,i,i,i,0? " +
  "312:ImageSparseSampleProjDrefExplicitLod:t,r,i,i,i,0 313:ImageSparseFetch:t,r,i,i,0? " +
  "314:ImageSparseGather:t,r,i,i,i,0? 315:ImageSparseDrefGather:t,r,i,i,i,0? 316:ImageSparseTexelsResident:t,r,i " +
  "317:NoLine 318!:AtomicFlagTestAndSet:t,r,i,i,i 319!:AtomicFlagClear:i,i,i 320:ImageSparseRead:t,r,i,i,0? " +
  "321!:SizeOf:t,r,i 322!:TypePipeStorage:r 323!:ConstantPipeStorage:t,r,n,n,n 324!:CreatePipeFromPipeStorage:t,r,i " +
  "325!:GetKernelLocalSizeForSubgroupCount:t,r,i,i,i,i,i 326!:GetKernelMaxNumSubgroups:t,r,i,i,i,i " +
  "327!:TypeNamedBarrier:r 328!:NamedBarrierInitialize:t,r,i 329!:MemoryNamedBarrier:i,i,i 330:ModuleProcessed:s " +
  "331:ExecutionModeId:i,12 332:DecorateId:i,23 333:GroupNonUniformElect:t,r,i 334:GroupNonUniformAll:t,r,i,i " +
  "335:GroupNonUniformAny:t,r,i,i 336:GroupNonUniformAllEqual:t,r,i,i 337:GroupNonUniformBroadcast:t,r,i,i,i " +
  "338:GroupNonUniformBroadcastFirst:t,r,i,i 339:GroupNonUniformBallot:t,r,i,i " +
  "340:GroupNonUniformInverseBallot:t,r,i,i 341:GroupNonUniformBallotBitExtract:t,r,i,i,i " +
  "342:GroupNonUniformBallotBitCount:t,r,i,26,i 343:GroupNonUniformBallotFindLSB:t,r,i,i " +
  "344:GroupNonUniformBallotFindMSB:t,r,i,i 345:GroupNonUniformShuffle:t,r,i,i,i " +
  "346:GroupNonUniformShuffleXor:t,r,i,i,i 347:GroupNonUniformShuffleUp:t,r,i,i,i " +
  "348:GroupNonUniformShuffleDown:t,r,i,i,i 349:GroupNonUniformIAdd:t,r,i,26,i,i? " +
  "350:GroupNonUniformFAdd:t,r,i,26,i,i? 351:GroupNonUniformIMul:t,r,i,26,i,i? " +
  "352:GroupNonUniformFMul:t,r,i,26,i,i? 353:GroupNonUniformSMin:t,r,i,26,i,i? " +
  "354:GroupNonUniformUMin:t,r,i,26,i,i? 355:GroupNonUniformFMin:t,r,i,26,i,i? " +
  "356:GroupNonUniformSMax:t,r,i,26,i,i? 357:GroupNonUniformUMax:t,r,i,26,i,i? " +
  "358:GroupNonUniformFMax:t,r,i,26,i,i? 359:GroupNonUniformBitwiseAnd:t,r,i,26,i,i? " +
  "360:GroupNonUniformBitwiseOr:t,r,i,26,i,i? 361:GroupNonUniformBitwiseXor:t,r,i,26,i,i? " +
  "362:GroupNonUniformLogicalAnd:t,r,i,26,i,i? 363:GroupNonUniformLogicalOr:t,r,i,26,i,i? " +
  "364:GroupNonUniformLogicalXor:t,r,i,26,i,i? 365:GroupNonUniformQuadBroadcast:t,r,i,i,i " +
  "366:GroupNonUniformQuadSwap:t,r,i,i,i 400:CopyLogical:t,r,i 401:PtrEqual:t,r,i,i 402:PtrNotEqual:t,r,i,i " +
  "403:PtrDiff:t,r,i,i 4160!:ColorAttachmentReadEXT:t,r,i,i? 4161!:DepthAttachmentReadEXT:t,r,i? " +
  "4162!:StencilAttachmentReadEXT:t,r,i? 4163!:TypeTensorARM:r,i,i?,i? 4164!:TensorReadARM:t,r,i,i,38? " +
  "4165!:TensorWriteARM:i,i,i,38? 4166!:TensorQuerySizeARM:t,r,i,i 4181!:GraphConstantARM:t,r,n " +
  "4182!:GraphEntryPointARM:i,s,i* 4183!:GraphARM:t,r 4184!:GraphInputARM:t,r,i,i* 4185!:GraphSetOutputARM:i,i,i* " +
  "4186!:GraphEndARM 4190!:TypeGraphARM:r,n,i* 4416:TerminateInvocation 4417!:TypeUntypedPointerKHR:r,13 " +
  "4418!:UntypedVariableKHR:t,r,13,i?,i? 4419!:UntypedAccessChainKHR:t,r,i,i,i* " +
  "4420!:UntypedInBoundsAccessChainKHR:t,r,i,i,i* 4421:SubgroupBallotKHR:t,r,i " +
  "4422:SubgroupFirstInvocationKHR:t,r,i 4423!:UntypedPtrAccessChainKHR:t,r,i,i,i,i* " +
  "4424!:UntypedInBoundsPtrAccessChainKHR:t,r,i,i,i,i* 4425!:UntypedArrayLengthKHR:t,r,i,i,n " +
  "4426!:UntypedPrefetchKHR:i,i,i?,i?,i? 4427!:FmaKHR:t,r,i,i,i 4428:SubgroupAllKHR:t,r,i 4429:SubgroupAnyKHR:t,r,i " +
  "4430:SubgroupAllEqualKHR:t,r,i 4431:GroupNonUniformRotateKHR:t,r,i,i,i,i? 4432:SubgroupReadInvocationKHR:t,r,i,i " +
  "4433:ExtInstWithForwardRefsKHR:t,r,i,n,i* 4434!:UntypedGroupAsyncCopyKHR:t,r,i,i,i,i,i,i,i,5?,5? " +
  "4445!:TraceRayKHR:i,i,i,i,i,i,i,i,i,i,i 4446!:ExecuteCallableKHR:i,i " +
  "4447!:ConvertUToAccelerationStructureKHR:t,r,i 4448!:IgnoreIntersectionKHR 4449!:TerminateRayKHR " +
  "4450:SDot:t,r,i,i,n? 4451:UDot:t,r,i,i,n? 4452:SUDot:t,r,i,i,n? 4453:SDotAccSat:t,r,i,i,i,n? " +
  "4454:UDotAccSat:t,r,i,i,i,n? 4455:SUDotAccSat:t,r,i,i,i,n? 4456!:TypeCooperativeMatrixKHR:r,i,i,i,i,i " +
  "4457!:CooperativeMatrixLoadKHR:t,r,i,i,i?,5? 4458!:CooperativeMatrixStoreKHR:i,i,i,i?,5? " +
  "4459!:CooperativeMatrixMulAddKHR:t,r,i,i,i,n? 4460!:CooperativeMatrixLengthKHR:t,r,i " +
  "4461:ConstantCompositeReplicateEXT:t,r,i 4462:SpecConstantCompositeReplicateEXT:t,r,i " +
  "4463:CompositeConstructReplicateEXT:t,r,i 4472!:TypeRayQueryKHR:r 4473!:RayQueryInitializeKHR:i,i,i,i,i,i,i,i " +
  "4474!:RayQueryTerminateKHR:i 4475!:RayQueryGenerateIntersectionKHR:i,i 4476!:RayQueryConfirmIntersectionKHR:i " +
  "4477!:RayQueryProceedKHR:t,r,i 4479!:RayQueryGetIntersectionTypeKHR:t,r,i,i " +
  "4480!:ImageSampleWeightedQCOM:t,r,i,i,i 4481!:ImageBoxFilterQCOM:t,r,i,i,i " +
  "4482!:ImageBlockMatchSSDQCOM:t,r,i,i,i,i,i 4483!:ImageBlockMatchSADQCOM:t,r,i,i,i,i,i " +
  "4497!:BitCastArrayQCOM:t,r,i 4500!:ImageBlockMatchWindowSSDQCOM:t,r,i,i,i,i,i " +
  "4501!:ImageBlockMatchWindowSADQCOM:t,r,i,i,i,i,i 4502!:ImageBlockMatchGatherSSDQCOM:t,r,i,i,i,i,i " +
  "4503!:ImageBlockMatchGatherSADQCOM:t,r,i,i,i,i,i 4540!:CompositeConstructCoopMatQCOM:t,r,i " +
  "4541!:CompositeExtractCoopMatQCOM:t,r,i 4542!:ExtractSubArrayQCOM:t,r,i,i " +
  "5000!:GroupIAddNonUniformAMD:t,r,i,26,i 5001!:GroupFAddNonUniformAMD:t,r,i,26,i " +
  "5002!:GroupFMinNonUniformAMD:t,r,i,26,i 5003!:GroupUMinNonUniformAMD:t,r,i,26,i " +
  "5004!:GroupSMinNonUniformAMD:t,r,i,26,i 5005!:GroupFMaxNonUniformAMD:t,r,i,26,i " +
  "5006!:GroupUMaxNonUniformAMD:t,r,i,26,i 5007!:GroupSMaxNonUniformAMD:t,r,i,26,i " +
  "5011!:FragmentMaskFetchAMD:t,r,i,i 5012!:FragmentFetchAMD:t,r,i,i,i 5056:ReadClockKHR:t,r,i " +
  "5074!:AllocateNodePayloadsAMDX:t,r,i,i,i 5075!:EnqueueNodePayloadsAMDX:i 5076!:TypeNodePayloadArrayAMDX:r,i " +
  "5078!:FinishWritingNodePayloadAMDX:t,r,i 5090!:NodePayloadArrayLengthAMDX:t,r,i " +
  "5101!:IsNodePayloadValidAMDX:t,r,i,i 5103!:ConstantStringAMDX:r,s 5104!:SpecConstantStringAMDX:r,s " +
  "5110:GroupNonUniformQuadAllKHR:t,r,i 5111:GroupNonUniformQuadAnyKHR:t,r,i 5115!:TypeBufferEXT:r,13 " +
  "5119!:BufferPointerEXT:t,r,i 5121!:AbortKHR:i,i 5126!:UntypedImageTexelPointerEXT:t,r,i,i,i,i " +
  "5127!:MemberDecorateIdEXT:i,n,23 5129!:ConstantSizeOfEXT:t,r,i 5147!:ConstantDataKHR:t,r,n* " +
  "5148!:SpecConstantDataKHR:t,r,n* 5158!:PoisonKHR:t,r 5159!:FreezeKHR:t,r,i " +
  "5249!:HitObjectRecordHitMotionNV:i,i,i,i,i,i,i,i,i,i,i,i,i,i " +
  "5250!:HitObjectRecordHitWithIndexMotionNV:i,i,i,i,i,i,i,i,i,i,i,i,i " +
  "5251!:HitObjectRecordMissMotionNV:i,i,i,i,i,i,i 5252!:HitObjectGetWorldToObjectNV:t,r,i " +
  "5253!:HitObjectGetObjectToWorldNV:t,r,i 5254!:HitObjectGetObjectRayDirectionNV:t,r,i " +
  "5255!:HitObjectGetObjectRayOriginNV:t,r,i 5256!:HitObjectTraceRayMotionNV:i,i,i,i,i,i,i,i,i,i,i,i,i " +
  "5257!:HitObjectGetShaderRecordBufferHandleNV:t,r,i 5258!:HitObjectGetShaderBindingTableRecordIndexNV:t,r,i " +
  "5259!:HitObjectRecordEmptyNV:i 5260!:HitObjectTraceRayNV:i,i,i,i,i,i,i,i,i,i,i,i " +
  "5261!:HitObjectRecordHitNV:i,i,i,i,i,i,i,i,i,i,i,i,i 5262!:HitObjectRecordHitWithIndexNV:i,i,i,i,i,i,i,i,i,i,i,i " +
  "5263!:HitObjectRecordMissNV:i,i,i,i,i,i 5264!:HitObjectExecuteShaderNV:i,i 5265!:HitObjectGetCurrentTimeNV:t,r,i " +
  "5266!:HitObjectGetAttributesNV:i,i 5267!:HitObjectGetHitKindNV:t,r,i 5268!:HitObjectGetPrimitiveIndexNV:t,r,i " +
  "5269!:HitObjectGetGeometryIndexNV:t,r,i 5270!:HitObjectGetInstanceIdNV:t,r,i " +
  "5271!:HitObjectGetInstanceCustomIndexNV:t,r,i 5272!:HitObjectGetWorldRayDirectionNV:t,r,i " +
  "5273!:HitObjectGetWorldRayOriginNV:t,r,i 5274!:HitObjectGetRayTMaxNV:t,r,i 5275!:HitObjectGetRayTMinNV:t,r,i " +
  "5276!:HitObjectIsEmptyNV:t,r,i 5277!:HitObjectIsHitNV:t,r,i 5278!:HitObjectIsMissNV:t,r,i " +
  "5279!:ReorderThreadWithHitObjectNV:i,i?,i? 5280!:ReorderThreadWithHintNV:i,i 5281!:TypeHitObjectNV:r " +
  "5283!:ImageSampleFootprintNV:t,r,i,i,i,i,0? 5288!:TypeVectorIdEXT:r,i,i " +
  "5289!:CooperativeVectorMatrixMulNV:t,r,i,i,i,i,i,i,i,i,i,i?,n? " +
  "5290!:CooperativeVectorOuterProductAccumulateNV:i,i,i,i,i,i,i? " +
  "5291!:CooperativeVectorReduceSumAccumulateNV:i,i,i " +
  "5292!:CooperativeVectorMatrixMulAddNV:t,r,i,i,i,i,i,i,i,i,i,i,i,i,i?,n? 5293!:CooperativeMatrixConvertNV:t,r,i " +
  "5294:EmitMeshTasksEXT:i,i,i,i? 5295:SetMeshOutputsEXT:i,i 5296!:GroupNonUniformPartitionEXT:t,r,i " +
  "5299!:WritePackedPrimitiveIndices4x8NV:i,i 5300!:FetchMicroTriangleVertexPositionNV:t,r,i,i,i,i,i " +
  "5301!:FetchMicroTriangleVertexBarycentricNV:t,r,i,i,i,i,i 5302!:CooperativeVectorLoadNV:t,r,i,i,5? " +
  "5303!:CooperativeVectorStoreNV:i,i,i,5? 5304!:HitObjectRecordFromQueryEXT:i,i,i,i " +
  "5305!:HitObjectRecordMissEXT:i,i,i,i,i,i,i 5306!:HitObjectRecordMissMotionEXT:i,i,i,i,i,i,i,i " +
  "5307!:HitObjectGetIntersectionTriangleVertexPositionsEXT:t,r,i 5308!:HitObjectGetRayFlagsEXT:t,r,i " +
  "5309!:HitObjectSetShaderBindingTableRecordIndexEXT:i,i 5310!:HitObjectReorderExecuteShaderEXT:i,i,i?,i? " +
  "5311!:HitObjectTraceReorderExecuteEXT:i,i,i,i,i,i,i,i,i,i,i,i,i?,i? " +
  "5312!:HitObjectTraceMotionReorderExecuteEXT:i,i,i,i,i,i,i,i,i,i,i,i,i,i?,i? 5313!:TypeHitObjectEXT:r " +
  "5314!:ReorderThreadWithHintEXT:i,i 5315!:ReorderThreadWithHitObjectEXT:i,i?,i? " +
  "5316!:HitObjectTraceRayEXT:i,i,i,i,i,i,i,i,i,i,i,i 5317!:HitObjectTraceRayMotionEXT:i,i,i,i,i,i,i,i,i,i,i,i,i " +
  "5318!:HitObjectRecordEmptyEXT:i 5319!:HitObjectExecuteShaderEXT:i,i 5320!:HitObjectGetCurrentTimeEXT:t,r,i " +
  "5321!:HitObjectGetAttributesEXT:i,i 5322!:HitObjectGetHitKindEXT:t,r,i 5323!:HitObjectGetPrimitiveIndexEXT:t,r,i " +
  "5324!:HitObjectGetGeometryIndexEXT:t,r,i 5325!:HitObjectGetInstanceIdEXT:t,r,i " +
  "5326!:HitObjectGetInstanceCustomIndexEXT:t,r,i 5327!:HitObjectGetObjectRayOriginEXT:t,r,i " +
  "5328!:HitObjectGetObjectRayDirectionEXT:t,r,i 5329!:HitObjectGetWorldRayDirectionEXT:t,r,i " +
  "5330!:HitObjectGetWorldRayOriginEXT:t,r,i 5331!:HitObjectGetObjectToWorldEXT:t,r,i " +
  "5332!:HitObjectGetWorldToObjectEXT:t,r,i 5333!:HitObjectGetRayTMaxEXT:t,r,i 5334!:ReportIntersectionKHR:t,r,i,i " +
  "5335!:IgnoreIntersectionNV 5336!:TerminateRayNV 5337!:TraceNV:i,i,i,i,i,i,i,i,i,i,i " +
  "5338!:TraceMotionNV:i,i,i,i,i,i,i,i,i,i,i,i 5339!:TraceRayMotionNV:i,i,i,i,i,i,i,i,i,i,i,i " +
  "5340!:RayQueryGetIntersectionTriangleVertexPositionsKHR:t,r,i,i 5341!:TypeAccelerationStructureKHR:r " +
  "5344!:ExecuteCallableNV:i,i 5345!:RayQueryGetIntersectionClusterIdNV:t,r,i,i 5346!:HitObjectGetClusterIdNV:t,r,i " +
  "5347!:HitObjectGetRayTMinEXT:t,r,i 5348!:HitObjectGetShaderBindingTableRecordIndexEXT:t,r,i " +
  "5349!:HitObjectGetShaderRecordBufferHandleEXT:t,r,i 5350!:HitObjectIsEmptyEXT:t,r,i " +
  "5351!:HitObjectIsHitEXT:t,r,i 5352!:HitObjectIsMissEXT:t,r,i 5358!:TypeCooperativeMatrixNV:r,i,i,i,i " +
  "5359!:CooperativeMatrixLoadNV:t,r,i,i,i,5? 5360!:CooperativeMatrixStoreNV:i,i,i,i,5? " +
  "5361!:CooperativeMatrixMulAddNV:t,r,i,i,i 5362!:CooperativeMatrixLengthNV:t,r,i 5364:BeginInvocationInterlockEXT " +
  "5365:EndInvocationInterlockEXT 5366!:CooperativeMatrixReduceNV:t,r,i,n,i " +
  "5367!:CooperativeMatrixLoadTensorNV:t,r,i,i,i,5,32 5368!:CooperativeMatrixStoreTensorNV:i,i,i,5,32 " +
  "5369!:CooperativeMatrixPerElementOpNV:t,r,i,i,i* 5370!:TypeTensorLayoutNV:r,i,i 5371!:TypeTensorViewNV:r,i,i,i* " +
  "5372!:CreateTensorLayoutNV:t,r 5373!:TensorLayoutSetDimensionNV:t,r,i,i* 5374!:TensorLayoutSetStrideNV:t,r,i,i* " +
  "5375!:TensorLayoutSliceNV:t,r,i,i* 5376!:TensorLayoutSetClampValueNV:t,r,i,i 5377!:CreateTensorViewNV:t,r " +
  "5378!:TensorViewSetDimensionNV:t,r,i,i* 5379!:TensorViewSetStrideNV:t,r,i,i* 5380:DemoteToHelperInvocation " +
  "5381:IsHelperInvocationEXT:t,r 5382!:TensorViewSetClipNV:t,r,i,i,i,i,i 5384!:TensorLayoutSetBlockSizeNV:t,r,i,i* " +
  "5390!:CooperativeMatrixTransposeNV:t,r,i 5391!:ConvertUToImageNV:t,r,i 5392!:ConvertUToSamplerNV:t,r,i " +
  "5393!:ConvertImageToUNV:t,r,i 5394!:ConvertSamplerToUNV:t,r,i 5395!:ConvertUToSampledImageNV:t,r,i " +
  "5396!:ConvertSampledImageToUNV:t,r,i 5397!:SamplerImageAddressingModeNV:n 5398!:RawAccessChainNV:t,r,i,i,i,i,8? " +
  "5427!:RayQueryGetIntersectionSpherePositionNV:t,r,i,i 5428!:RayQueryGetIntersectionSphereRadiusNV:t,r,i,i " +
  "5429!:RayQueryGetIntersectionLSSPositionsNV:t,r,i,i 5430!:RayQueryGetIntersectionLSSRadiiNV:t,r,i,i " +
  "5431!:RayQueryGetIntersectionLSSHitValueNV:t,r,i,i 5432!:HitObjectGetSpherePositionNV:t,r,i " +
  "5433!:HitObjectGetSphereRadiusNV:t,r,i 5434!:HitObjectGetLSSPositionsNV:t,r,i 5435!:HitObjectGetLSSRadiiNV:t,r,i " +
  "5436!:HitObjectIsSphereHitNV:t,r,i 5437!:HitObjectIsLSSHitNV:t,r,i 5438!:RayQueryIsSphereHitNV:t,r,i,i " +
  "5439!:RayQueryIsLSSHitNV:t,r,i,i 5571!:SubgroupShuffleINTEL:t,r,i,i 5572!:SubgroupShuffleDownINTEL:t,r,i,i,i " +
  "5573!:SubgroupShuffleUpINTEL:t,r,i,i,i 5574!:SubgroupShuffleXorINTEL:t,r,i,i 5575!:SubgroupBlockReadINTEL:t,r,i " +
  "5576!:SubgroupBlockWriteINTEL:i,i 5577!:SubgroupImageBlockReadINTEL:t,r,i,i " +
  "5578!:SubgroupImageBlockWriteINTEL:i,i,i 5580!:SubgroupImageMediaBlockReadINTEL:t,r,i,i,i,i " +
  "5581!:SubgroupImageMediaBlockWriteINTEL:i,i,i,i,i 5585!:UCountLeadingZerosINTEL:t,r,i " +
  "5586!:UCountTrailingZerosINTEL:t,r,i 5587!:AbsISubINTEL:t,r,i,i 5588!:AbsUSubINTEL:t,r,i,i " +
  "5589!:IAddSatINTEL:t,r,i,i 5590!:UAddSatINTEL:t,r,i,i 5591!:IAverageINTEL:t,r,i,i 5592!:UAverageINTEL:t,r,i,i " +
  "5593!:IAverageRoundedINTEL:t,r,i,i 5594!:UAverageRoundedINTEL:t,r,i,i 5595!:ISubSatINTEL:t,r,i,i " +
  "5596!:USubSatINTEL:t,r,i,i 5597!:IMul32x16INTEL:t,r,i,i 5598!:UMul32x16INTEL:t,r,i,i " +
  "5600!:ConstantFunctionPointerINTEL:t,r,i 5601!:FunctionPointerCallINTEL:t,r,i* 5609!:AsmTargetINTEL:r,s " +
  "5610!:AsmINTEL:t,r,i,i,s,s 5611!:AsmCallINTEL:t,r,i,i* 5614:AtomicFMinEXT:t,r,i,i,i,i " +
  "5615:AtomicFMaxEXT:t,r,i,i,i,i 5630:AssumeTrueKHR:i 5631:ExpectKHR:t,r,i,i 5632:DecorateString:i,23 " +
  "5633:MemberDecorateString:i,n,23 5699!:VmeImageINTEL:t,r,i,i 5700!:TypeVmeImageINTEL:r,i " +
  "5701!:TypeAvcImePayloadINTEL:r 5702!:TypeAvcRefPayloadINTEL:r 5703!:TypeAvcSicPayloadINTEL:r " +
  "5704!:TypeAvcMcePayloadINTEL:r 5705!:TypeAvcMceResultINTEL:r 5706!:TypeAvcImeResultINTEL:r " +
  "5707!:TypeAvcImeResultSingleReferenceStreamoutINTEL:r 5708!:TypeAvcImeResultDualReferenceStreamoutINTEL:r " +
  "5709!:TypeAvcImeSingleReferenceStreaminINTEL:r 5710!:TypeAvcImeDualReferenceStreaminINTEL:r " +
  "5711!:TypeAvcRefResultINTEL:r 5712!:TypeAvcSicResultINTEL:r " +
  "5713!:SubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL:t,r,i,i " +
  "5714!:SubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL:t,r,i,i " +
  "5715!:SubgroupAvcMceGetDefaultInterShapePenaltyINTEL:t,r,i,i " +
  "5716!:SubgroupAvcMceSetInterShapePenaltyINTEL:t,r,i,i " +
  "5717!:SubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL:t,r,i,i " +
  "5718!:SubgroupAvcMceSetInterDirectionPenaltyINTEL:t,r,i,i " +
  "5719!:SubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL:t,r,i,i " +
  "5720!:SubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL:t,r,i,i " +
  "5721!:SubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL:t,r " +
  "5722!:SubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL:t,r " +
  "5723!:SubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL:t,r " +
  "5724!:SubgroupAvcMceSetMotionVectorCostFunctionINTEL:t,r,i,i,i,i " +
  "5725!:SubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL:t,r,i,i " +
  "5726!:SubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL:t,r " +
  "5727!:SubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL:t,r 5728!:SubgroupAvcMceSetAcOnlyHaarINTEL:t,r,i " +
  "5729!:SubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL:t,r,i,i " +
  "5730!:SubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL:t,r,i,i " +
  "5731!:SubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL:t,r,i,i,i " +
  "5732!:SubgroupAvcMceConvertToImePayloadINTEL:t,r,i 5733!:SubgroupAvcMceConvertToImeResultINTEL:t,r,i " +
  "5734!:SubgroupAvcMceConvertToRefPayloadINTEL:t,r,i 5735!:SubgroupAvcMceConvertToRefResultINTEL:t,r,i " +
  "5736!:SubgroupAvcMceConvertToSicPayloadINTEL:t,r,i 5737!:SubgroupAvcMceConvertToSicResultINTEL:t,r,i " +
  "5738!:SubgroupAvcMceGetMotionVectorsINTEL:t,r,i 5739!:SubgroupAvcMceGetInterDistortionsINTEL:t,r,i " +
  "5740!:SubgroupAvcMceGetBestInterDistortionsINTEL:t,r,i 5741!:SubgroupAvcMceGetInterMajorShapeINTEL:t,r,i " +
  "5742!:SubgroupAvcMceGetInterMinorShapeINTEL:t,r,i 5743!:SubgroupAvcMceGetInterDirectionsINTEL:t,r,i " +
  "5744!:SubgroupAvcMceGetInterMotionVectorCountINTEL:t,r,i 5745!:SubgroupAvcMceGetInterReferenceIdsINTEL:t,r,i " +
  "5746!:SubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL:t,r,i,i,i " +
  "5747!:SubgroupAvcImeInitializeINTEL:t,r,i,i,i 5748!:SubgroupAvcImeSetSingleReferenceINTEL:t,r,i,i,i " +
  "5749!:SubgroupAvcImeSetDualReferenceINTEL:t,r,i,i,i,i 5750!:SubgroupAvcImeRefWindowSizeINTEL:t,r,i,i " +
  "5751!:SubgroupAvcImeAdjustRefOffsetINTEL:t,r,i,i,i,i 5752!:SubgroupAvcImeConvertToMcePayloadINTEL:t,r,i " +
  "5753!:SubgroupAvcImeSetMaxMotionVectorCountINTEL:t,r,i,i " +
  "5754!:SubgroupAvcImeSetUnidirectionalMixDisableINTEL:t,r,i " +
  "5755!:SubgroupAvcImeSetEarlySearchTerminationThresholdINTEL:t,r,i,i " +
  "5756!:SubgroupAvcImeSetWeightedSadINTEL:t,r,i,i 5757!:SubgroupAvcImeEvaluateWithSingleReferenceINTEL:t,r,i,i,i " +
  "5758!:SubgroupAvcImeEvaluateWithDualReferenceINTEL:t,r,i,i,i,i " +
  "5759!:SubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL:t,r,i,i,i,i " +
  "5760!:SubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL:t,r,i,i,i,i,i " +
  "5761!:SubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL:t,r,i,i,i " +
  "5762!:SubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL:t,r,i,i,i,i " +
  "5763!:SubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL:t,r,i,i,i,i " +
  "5764!:SubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL:t,r,i,i,i,i,i " +
  "5765!:SubgroupAvcImeConvertToMceResultINTEL:t,r,i 5766!:SubgroupAvcImeGetSingleReferenceStreaminINTEL:t,r,i " +
  "5767!:SubgroupAvcImeGetDualReferenceStreaminINTEL:t,r,i " +
  "5768!:SubgroupAvcImeStripSingleReferenceStreamoutINTEL:t,r,i " +
  "5769!:SubgroupAvcImeStripDualReferenceStreamoutINTEL:t,r,i " +
  "5770!:SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL:t,r,i,i " +
  "5771!:SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL:t,r,i,i " +
  "5772!:SubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL:t,r,i,i " +
  "5773!:SubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL:t,r,i,i,i " +
  "5774!:SubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL:t,r,i,i,i " +
  "5775!:SubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL:t,r,i,i,i " +
  "5776!:SubgroupAvcImeGetBorderReachedINTEL:t,r,i,i 5777!:SubgroupAvcImeGetTruncatedSearchIndicationINTEL:t,r,i " +
  "5778!:SubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL:t,r,i " +
  "5779!:SubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL:t,r,i " +
  "5780!:SubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL:t,r,i " +
  "5781!:SubgroupAvcFmeInitializeINTEL:t,r,i,i,i,i,i,i,i 5782!:SubgroupAvcBmeInitializeINTEL:t,r,i,i,i,i,i,i,i,i " +
  "5783!:SubgroupAvcRefConvertToMcePayloadINTEL:t,r,i 5784!:SubgroupAvcRefSetBidirectionalMixDisableINTEL:t,r,i " +
  "5785!:SubgroupAvcRefSetBilinearFilterEnableINTEL:t,r,i " +
  "5786!:SubgroupAvcRefEvaluateWithSingleReferenceINTEL:t,r,i,i,i " +
  "5787!:SubgroupAvcRefEvaluateWithDualReferenceINTEL:t,r,i,i,i,i " +
  "5788!:SubgroupAvcRefEvaluateWithMultiReferenceINTEL:t,r,i,i,i " +
  "5789!:SubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL:t,r,i,i,i,i " +
  "5790!:SubgroupAvcRefConvertToMceResultINTEL:t,r,i 5791!:SubgroupAvcSicInitializeINTEL:t,r,i " +
  "5792!:SubgroupAvcSicConfigureSkcINTEL:t,r,i,i,i,i,i,i " +
  "5793!:SubgroupAvcSicConfigureIpeLumaINTEL:t,r,i,i,i,i,i,i,i,i " +
  "5794!:SubgroupAvcSicConfigureIpeLumaChromaINTEL:t,r,i,i,i,i,i,i,i,i,i,i,i " +
  "5795!:SubgroupAvcSicGetMotionVectorMaskINTEL:t,r,i,i 5796!:SubgroupAvcSicConvertToMcePayloadINTEL:t,r,i " +
  "5797!:SubgroupAvcSicSetIntraLumaShapePenaltyINTEL:t,r,i,i " +
  "5798!:SubgroupAvcSicSetIntraLumaModeCostFunctionINTEL:t,r,i,i,i,i " +
  "5799!:SubgroupAvcSicSetIntraChromaModeCostFunctionINTEL:t,r,i,i " +
  "5800!:SubgroupAvcSicSetBilinearFilterEnableINTEL:t,r,i " +
  "5801!:SubgroupAvcSicSetSkcForwardTransformEnableINTEL:t,r,i,i " +
  "5802!:SubgroupAvcSicSetBlockBasedRawSkipSadINTEL:t,r,i,i 5803!:SubgroupAvcSicEvaluateIpeINTEL:t,r,i,i " +
  "5804!:SubgroupAvcSicEvaluateWithSingleReferenceINTEL:t,r,i,i,i " +
  "5805!:SubgroupAvcSicEvaluateWithDualReferenceINTEL:t,r,i,i,i,i " +
  "5806!:SubgroupAvcSicEvaluateWithMultiReferenceINTEL:t,r,i,i,i " +
  "5807!:SubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL:t,r,i,i,i,i " +
  "5808!:SubgroupAvcSicConvertToMceResultINTEL:t,r,i 5809!:SubgroupAvcSicGetIpeLumaShapeINTEL:t,r,i " +
  "5810!:SubgroupAvcSicGetBestIpeLumaDistortionINTEL:t,r,i " +
  "5811!:SubgroupAvcSicGetBestIpeChromaDistortionINTEL:t,r,i 5812!:SubgroupAvcSicGetPackedIpeLumaModesINTEL:t,r,i " +
  "5813!:SubgroupAvcSicGetIpeChromaModeINTEL:t,r,i 5814!:SubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL:t,r,i " +
  "5815!:SubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL:t,r,i 5816!:SubgroupAvcSicGetInterRawSadsINTEL:t,r,i " +
  "5818!:VariableLengthArrayINTEL:t,r,i 5819!:SaveMemoryINTEL:t,r 5820!:RestoreMemoryINTEL:i " +
  "5840!:ArbitraryFloatSinCosPiALTERA:t,r,i,n,n,n,n,n 5841!:ArbitraryFloatCastALTERA:t,r,i,n,n,n,n,n " +
  "5842!:ArbitraryFloatCastFromIntALTERA:t,r,i,n,n,n,n,n 5843!:ArbitraryFloatCastToIntALTERA:t,r,i,n,n,n,n,n " +
  "5846!:ArbitraryFloatAddALTERA:t,r,i,n,i,n,n,n,n,n 5847!:ArbitraryFloatSubALTERA:t,r,i,n,i,n,n,n,n,n " +
  "5848!:ArbitraryFloatMulALTERA:t,r,i,n,i,n,n,n,n,n 5849!:ArbitraryFloatDivALTERA:t,r,i,n,i,n,n,n,n,n " +
  "5850!:ArbitraryFloatGTALTERA:t,r,i,n,i,n 5851!:ArbitraryFloatGEALTERA:t,r,i,n,i,n " +
  "5852!:ArbitraryFloatLTALTERA:t,r,i,n,i,n 5853!:ArbitraryFloatLEALTERA:t,r,i,n,i,n " +
  "5854!:ArbitraryFloatEQALTERA:t,r,i,n,i,n 5855!:ArbitraryFloatRecipALTERA:t,r,i,n,n,n,n,n " +
  "5856!:ArbitraryFloatRSqrtALTERA:t,r,i,n,n,n,n,n 5857!:ArbitraryFloatCbrtALTERA:t,r,i,n,n,n,n,n " +
  "5858!:ArbitraryFloatHypotALTERA:t,r,i,n,i,n,n,n,n,n 5859!:ArbitraryFloatSqrtALTERA:t,r,i,n,n,n,n,n " +
  "5860!:ArbitraryFloatLogINTEL:t,r,i,n,n,n,n,n 5861!:ArbitraryFloatLog2INTEL:t,r,i,n,n,n,n,n " +
  "5862!:ArbitraryFloatLog10INTEL:t,r,i,n,n,n,n,n 5863!:ArbitraryFloatLog1pINTEL:t,r,i,n,n,n,n,n " +
  "5864!:ArbitraryFloatExpINTEL:t,r,i,n,n,n,n,n 5865!:ArbitraryFloatExp2INTEL:t,r,i,n,n,n,n,n " +
  "5866!:ArbitraryFloatExp10INTEL:t,r,i,n,n,n,n,n 5867!:ArbitraryFloatExpm1INTEL:t,r,i,n,n,n,n,n " +
  "5868!:ArbitraryFloatSinINTEL:t,r,i,n,n,n,n,n 5869!:ArbitraryFloatCosINTEL:t,r,i,n,n,n,n,n " +
  "5870!:ArbitraryFloatSinCosINTEL:t,r,i,n,n,n,n,n 5871!:ArbitraryFloatSinPiINTEL:t,r,i,n,n,n,n,n " +
  "5872!:ArbitraryFloatCosPiINTEL:t,r,i,n,n,n,n,n 5873!:ArbitraryFloatASinINTEL:t,r,i,n,n,n,n,n " +
  "5874!:ArbitraryFloatASinPiINTEL:t,r,i,n,n,n,n,n 5875!:ArbitraryFloatACosINTEL:t,r,i,n,n,n,n,n " +
  "5876!:ArbitraryFloatACosPiINTEL:t,r,i,n,n,n,n,n 5877!:ArbitraryFloatATanINTEL:t,r,i,n,n,n,n,n " +
  "5878!:ArbitraryFloatATanPiINTEL:t,r,i,n,n,n,n,n 5879!:ArbitraryFloatATan2INTEL:t,r,i,n,i,n,n,n,n,n " +
  "5880!:ArbitraryFloatPowINTEL:t,r,i,n,i,n,n,n,n,n 5881!:ArbitraryFloatPowRINTEL:t,r,i,n,i,n,n,n,n,n " +
  "5882!:ArbitraryFloatPowNINTEL:t,r,i,n,i,n,n,n,n,n 5887!:LoopControlINTEL:n* 5911!:AliasDomainDeclINTEL:r,i? " +
  "5912!:AliasScopeDeclINTEL:r,i,i? 5913!:AliasScopeListDeclINTEL:r,i* 5923!:FixedSqrtALTERA:t,r,i,n,n,n,n,n " +
  "5924!:FixedRecipALTERA:t,r,i,n,n,n,n,n 5925!:FixedRsqrtALTERA:t,r,i,n,n,n,n,n " +
  "5926!:FixedSinALTERA:t,r,i,n,n,n,n,n 5927!:FixedCosALTERA:t,r,i,n,n,n,n,n " +
  "5928!:FixedSinCosALTERA:t,r,i,n,n,n,n,n 5929!:FixedSinPiALTERA:t,r,i,n,n,n,n,n " +
  "5930!:FixedCosPiALTERA:t,r,i,n,n,n,n,n 5931!:FixedSinCosPiALTERA:t,r,i,n,n,n,n,n " +
  "5932!:FixedLogALTERA:t,r,i,n,n,n,n,n 5933!:FixedExpALTERA:t,r,i,n,n,n,n,n " +
  "5934!:PtrCastToCrossWorkgroupALTERA:t,r,i 5938!:CrossWorkgroupCastToPtrALTERA:t,r,i " +
  "5946!:ReadPipeBlockingALTERA:t,r,i,i 5947!:WritePipeBlockingALTERA:t,r,i,i 5949!:FPGARegALTERA:t,r,i " +
  "6016!:RayQueryGetRayTMinKHR:t,r,i 6017!:RayQueryGetRayFlagsKHR:t,r,i 6018!:RayQueryGetIntersectionTKHR:t,r,i,i " +
  "6019!:RayQueryGetIntersectionInstanceCustomIndexKHR:t,r,i,i 6020!:RayQueryGetIntersectionInstanceIdKHR:t,r,i,i " +
  "6021!:RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:t,r,i,i " +
  "6022!:RayQueryGetIntersectionGeometryIndexKHR:t,r,i,i 6023!:RayQueryGetIntersectionPrimitiveIndexKHR:t,r,i,i " +
  "6024!:RayQueryGetIntersectionBarycentricsKHR:t,r,i,i 6025!:RayQueryGetIntersectionFrontFaceKHR:t,r,i,i " +
  "6026!:RayQueryGetIntersectionCandidateAABBOpaqueKHR:t,r,i " +
  "6027!:RayQueryGetIntersectionObjectRayDirectionKHR:t,r,i,i " +
  "6028!:RayQueryGetIntersectionObjectRayOriginKHR:t,r,i,i 6029!:RayQueryGetWorldRayDirectionKHR:t,r,i " +
  "6030!:RayQueryGetWorldRayOriginKHR:t,r,i 6031!:RayQueryGetIntersectionObjectToWorldKHR:t,r,i,i " +
  "6032!:RayQueryGetIntersectionWorldToObjectKHR:t,r,i,i 6035:AtomicFAddEXT:t,r,i,i,i,i " +
  "6086!:TypeBufferSurfaceINTEL:r,20 6090!:TypeStructContinuedINTEL:i* 6091!:ConstantCompositeContinuedINTEL:i* " +
  "6092!:SpecConstantCompositeContinuedINTEL:i* 6096!:CompositeConstructContinuedINTEL:t,r,i* " +
  "6116!:ConvertFToBF16INTEL:t,r,i 6117!:ConvertBF16ToFINTEL:t,r,i 6142!:ControlBarrierArriveINTEL:i,i,i " +
  "6143!:ControlBarrierWaitINTEL:i,i,i 6145!:ArithmeticFenceEXT:t,r,i 6163!:TaskSequenceCreateALTERA:t,r,i,n,n,n,n " +
  "6164!:TaskSequenceAsyncALTERA:i,i* 6165!:TaskSequenceGetALTERA:t,r,i 6166!:TaskSequenceReleaseALTERA:i " +
  "6199!:TypeTaskSequenceALTERA:r 6221!:SubgroupBlockPrefetchINTEL:i,i,5? " +
  "6231!:Subgroup2DBlockLoadINTEL:i,i,i,i,i,i,i,i,i,i 6232!:Subgroup2DBlockLoadTransformINTEL:i,i,i,i,i,i,i,i,i,i " +
  "6233!:Subgroup2DBlockLoadTransposeINTEL:i,i,i,i,i,i,i,i,i,i 6234!:Subgroup2DBlockPrefetchINTEL:i,i,i,i,i,i,i,i,i " +
  "6235!:Subgroup2DBlockStoreINTEL:i,i,i,i,i,i,i,i,i,i 6237!:SubgroupMatrixMultiplyAccumulateINTEL:t,r,i,i,i,i,n? " +
  "6242!:BitwiseFunctionINTEL:t,r,i,i,i,i 6244!:UntypedVariableLengthArrayINTEL:t,r,i,i " +
  "6248!:ConditionalExtensionINTEL:i,s 6249!:ConditionalEntryPointINTEL:i,9,i,s,i* " +
  "6250!:ConditionalCapabilityINTEL:i,n 6251!:SpecConstantTargetINTEL:t,r,n,n* " +
  "6252!:SpecConstantArchitectureINTEL:t,r,n,n,n,n 6253!:SpecConstantCapabilitiesINTEL:t,r,n* " +
  "6254!:ConditionalCopyObjectINTEL:t,r,i* 6401!:GroupIMulKHR:t,r,i,26,i 6402!:GroupFMulKHR:t,r,i,26,i " +
  "6403!:GroupBitwiseAndKHR:t,r,i,26,i 6404!:GroupBitwiseOrKHR:t,r,i,26,i 6405!:GroupBitwiseXorKHR:t,r,i,26,i " +
  "6406!:GroupLogicalAndKHR:t,r,i,26,i 6407!:GroupLogicalOrKHR:t,r,i,26,i 6408!:GroupLogicalXorKHR:t,r,i,26,i " +
  "6426!:RoundFToTF32INTEL:t,r,i 6428!:MaskedGatherINTEL:t,r,i,n,i,i 6429!:MaskedScatterINTEL:i,i,n,i " +
  "6529!:ConvertHandleToImageINTEL:t,r,i 6530!:ConvertHandleToSamplerINTEL:t,r,i " +
  "6531!:ConvertHandleToSampledImageINTEL:t,r,i 6916!:FDot2MixAcc32VALVE:t,r,i,i,i " +
  "6917!:FDot2MixAcc16VALVE:t,r,i,i,i 6918!:FDot4MixAcc32VALVE:t,r,i,i,i";

/** The kinds of operand in which some value has operands of its own, or is marked. Only execution modes have names. */
export const ENUMS: readonly (readonly [kind: string, isMask: boolean, rows: string])[] = [
  [
    "ImageOperands",
    true,
    "0 1::i 2::i 4::i,i 8::i 16::i 32::i 64::i 128::i 256::i 512::i 1024 2048 4096 8192 16384 65536::i",
  ],
  ["FPFastMathMode", true, "0 1 2 4 8 16 65536! 131072! 262144!"],
  [
    "LoopControl",
    true,
    "0 1 2 4 8::n 16::n 32::n 64::n 128::n 256::n 65536!::n 131072!::n 262144!::n 524288!::n 1048576!::n " +
      "2097152!::n 4194304!::n 8388608! 16777216!::n 33554432!::n",
  ],
  ["FunctionControl", true, "0 1 2 4 8 65536!"],
  ["MemorySemantics", true, "0 2 4 8 16 64 128 256 512 1024! 2048 4096 8192 16384 32768"],
  ["MemoryAccess", true, "0 1 2::n 4 8::i 16::i 32 65536!::i 131072!::i"],
  ["KernelProfilingInfo", true, "0 1!"],
  ["RayFlags", true, "0! 1! 2! 4! 8! 16! 32! 64! 128! 256! 512! 1024!"],
  ["RawAccessChainOperands", true, "0 1! 2!"],
  ["ExecutionModel", false, "0 1 2 3 4 5 6! 5267! 5268! 5313! 5314! 5315! 5316! 5317! 5318! 5364 5365"],
  ["AddressingModel", false, "0 1! 2! 5348"],
  ["MemoryModel", false, "0 1 2! 3"],
  [
    "ExecutionMode",
    false,
    "0:Invocations:n 1:SpacingEqual 2:SpacingFractionalEven 3:SpacingFractionalOdd 4:VertexOrderCw " +
      "5:VertexOrderCcw 6:PixelCenterInteger 7:OriginUpperLeft 8:OriginLowerLeft 9:EarlyFragmentTests 10:PointMode " +
      "11:Xfb 12:DepthReplacing 14:DepthGreater 15:DepthLess 16:DepthUnchanged 17:LocalSize:n,n,n " +
      "18!:LocalSizeHint:n,n,n 19:InputPoints 20:InputLines 21:InputLinesAdjacency 22:Triangles " +
      "23:InputTrianglesAdjacency 24:Quads 25:Isolines 26:OutputVertices:n 27:OutputPoints 28:OutputLineStrip " +
      "29:OutputTriangleStrip 30!:VecTypeHint:n 31!:ContractionOff 33!:Initializer 34!:Finalizer 35!:SubgroupSize:n " +
      "36!:SubgroupsPerWorkgroup:n 37!:SubgroupsPerWorkgroupId:i 38:LocalSizeId:i,i,i 39!:LocalSizeHintId:i,i,i " +
      "4169!:NonCoherentColorAttachmentReadEXT 4170!:NonCoherentDepthAttachmentReadEXT " +
      "4171!:NonCoherentStencilAttachmentReadEXT 4421:SubgroupUniformControlFlowKHR 4446:PostDepthCoverage " +
      "4459:DenormPreserve:n 4460:DenormFlushToZero:n 4461:SignedZeroInfNanPreserve:n 4462:RoundingModeRTE:n " +
      "4463:RoundingModeRTZ:n 4489!:NonCoherentTileAttachmentReadQCOM 4490!:TileShadingRateQCOM:n,n,n " +
      "5017:EarlyAndLateFragmentTestsAMD 5027:StencilRefReplacingEXT 5069!:CoalescingAMDX 5070!:IsApiEntryAMDX:i " +
      "5071!:MaxNodeRecursionAMDX:i 5072!:StaticNumWorkgroupsAMDX:i,i,i 5073!:ShaderIndexAMDX:i " +
      "5077!:MaxNumWorkgroupsAMDX:i,i,i 5079:StencilRefUnchangedFrontAMD 5080:StencilRefGreaterFrontAMD " +
      "5081:StencilRefLessFrontAMD 5082:StencilRefUnchangedBackAMD 5083:StencilRefGreaterBackAMD " +
      "5084:StencilRefLessBackAMD 5088:QuadDerivativesKHR 5089:RequireFullQuadsKHR 5102!:SharesInputWithAMDX:i,i " +
      "5157!:ArithmeticPoisonKHR 5269:OutputLinesEXT 5270:OutputPrimitivesEXT:n 5289:DerivativeGroupQuadsKHR " +
      "5290:DerivativeGroupLinearKHR 5298:OutputTrianglesEXT 5366:PixelInterlockOrderedEXT " +
      "5367:PixelInterlockUnorderedEXT 5368:SampleInterlockOrderedEXT 5369:SampleInterlockUnorderedEXT " +
      "5370:ShadingRateInterlockOrderedEXT 5371:ShadingRateInterlockUnorderedEXT 5427!:Shader64BitIndexingEXT " +
      "5618!:SharedLocalMemorySizeINTEL:n 5620!:RoundingModeRTPINTEL:n 5621!:RoundingModeRTNINTEL:n " +
      "5622!:FloatingPointModeALTINTEL:n 5623!:FloatingPointModeIEEEINTEL:n 5893!:MaxWorkgroupSizeINTEL:n,n,n " +
      "5894!:MaxWorkDimINTEL:n 5895!:NoGlobalOffsetINTEL 5896!:NumSIMDWorkitemsINTEL:n " +
      "5903!:SchedulerTargetFmaxMhzINTEL:n 6023:MaximallyReconvergesKHR 6028!:FPFastMathDefault:i,i " +
      "6154!:StreamingInterfaceINTEL:n 6160!:RegisterMapInterfaceINTEL:n 6417!:NamedBarrierCountINTEL:n " +
      "6461!:MaximumRegistersINTEL:n 6462!:MaximumRegistersIdINTEL:i 6463!:NamedMaximumRegistersINTEL:36",
  ],
  [
    "StorageClass",
    false,
    "0 1 2 3 4 5 6 7 8! 9 10! 11 12 4172! 4491! 5068! 5328! 5329! 5338! 5339! 5342! 5343! 5349 5385! 5402 5411! " +
      "5605! 5936! 5937!",
  ],
  ["Dim", false, "0 1 2 3 4 5 6 4173!"],
  ["FPDenormMode", false, "0! 1!"],
  ["QuantizationModes", false, "0! 1! 2! 3! 4! 5! 6! 7!"],
  ["FPOperationMode", false, "0! 1!"],
  ["OverflowModes", false, "0! 1! 2! 3!"],
  ["LinkageType", false, "0! 1! 2!"],
  ["AccessQualifier", false, "0! 1! 2!"],
  ["HostAccessQualifier", false, "0! 1! 2! 3!"],
  ["FunctionParameterAttribute", false, "0! 1! 2! 3! 4! 5! 6! 7! 5940!"],
  [
    "Decoration",
    false,
    "0 1::n 2 3 4 5 6::n 7::n 8 9 10! 11::24 13 14 15 16 17 18 19 20 21 22! 23 24 25 26 27::i 28! 29::n 30::n " +
      "31::n 32::n 33::n 34::n 35::n 36::n 37::n 38!::22 39::n 40!::1 41!::s,19 42 43::n 44!::n 45!::n 46!::i " +
      "47!::i 4216! 4469 4470 4487! 4488! 4499! 4999! 5019!::i 5020!::i 5078! 5091!::i 5098!::i 5099! 5100!::i " +
      "5105! 5124!::i 5125!::i 5145! 5248! 5250! 5252! 5256!::n 5271 5272! 5273! 5285 5300 5355 5356 5358!::n 5386! " +
      "5389! 5397!::n 5398! 5399! 5400! 5401! 5599!::n 5602! 5607!::s 5608! 5624! 5625!::n 5626! 5627! 5628!::n " +
      "5634::i 5635::s 5636::s 5822!::n,n 5823!::n,15 5825! 5826!::s 5827!::n 5828!::n 5829!::n 5830! 5831! " +
      "5832!::n 5833! 5834!::s,s 5835!::n* 5836!::n 5883!::n 5884!::n 5885! 5899! 5900!::n 5901! 5902!::n 5905! " +
      "5907! 5909!::n,n 5914!::i 5915!::i 5917!::n 5918!::n 5919!::n 5921!::n 5944!::n 6080!::n,17 6085! 6087! " +
      "6140! 6151! 6170!::n 6172!::n 6173!::n,n,n 6175! 6176! 6177!::n 6178!::n 6179!::n 6180!::20 6181!::n " +
      "6182!::n 6183! 6188!::21,s 6190!::33 6191!::n 6247!::i 6442!::n,34 6443!::n,35",
  ],
  [
    "BuiltIn",
    false,
    "0 1 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 22 23 24 25 26 27 28 29 30! 31! 32! 33! 34! 36 37! 38 39! " +
      "40 41 42 43 4160! 4161! 4162! 4163! 4164! 4416 4417 4418 4419 4420 4424 4425 4426 4432 4438 4440 4444 4492! " +
      "4493! 4494! 4992! 4993! 4994! 4995! 4996! 4997! 4998! 5014 5021! 5073! 5122! 5123! 5253! 5257! 5258! 5261! " +
      "5262! 5264 5274! 5275! 5276! 5277! 5278! 5279! 5280! 5281! 5286 5287 5292 5293 5294 5295 5296 5299 5319! " +
      "5320! 5321! 5322! 5323! 5324! 5325! 5326! 5327! 5330! 5331! 5332! 5333! 5334! 5335! 5337! 5344! 5351! 5352! " +
      "5359! 5360! 5361! 5374! 5375! 5376! 5377! 5396! 5405! 5406! 5420! 5421! 5436! 6021!",
  ],
  ["Scope", false, "0 1 2 3 4 5 6!"],
  ["GroupOperation", false, "0 1 2 3 6! 7! 8!"],
  ["KernelEnqueueFlags", false, "0! 1! 2!"],
  ["RayQueryIntersection", false, "0! 1!"],
  ["RayQueryCommittedIntersectionType", false, "0! 1! 2!"],
  ["RayQueryCandidateIntersectionType", false, "0! 1!"],
  ["CooperativeMatrixLayout", false, "0 1 4202! 4203!"],
  ["TensorAddressingOperands", true, "0! 1!::i 2!::i"],
  ["InitializationModeQualifier", false, "0! 1!"],
  ["LoadCacheControl", false, "0! 1! 2! 3! 4!"],
  ["StoreCacheControl", false, "0! 1! 2! 3!"],
  ["NamedMaximumNumberOfRegisters", false, "0!"],
  ["FPEncoding", false, "0! 4214! 4215!"],
  ["TensorOperands", true, "0! 1! 2!::i 4!::i 8!::i 16!"],
];
