// Small modules, one for each family of extensions that the npm build of glslang lacks. Each is a compute shader over one buffer.
import { assembleSpirv } from "./assemble.js";

interface Parts {
  readonly head: string;
  readonly globals?: string;
  readonly modes?: string;
  readonly decorations?: string;
  readonly types?: string;
  readonly locals?: string;
  readonly body: string;
  readonly functions?: string;
}

/** `body` starts with the pointers `%p0` to `%p3` to the buffer's first words, and the values `%x` and `%y` of the first two. */
function computeModule({
  head,
  globals = "",
  modes = "",
  decorations = "",
  types = "",
  locals = "",
  body,
  functions = "",
}: Parts): Uint8Array {
  const text = `OpCapability Shader
    OpCapability VulkanMemoryModel
    ${head}
    OpMemoryModel Logical Vulkan
    OpEntryPoint GLCompute %main "main" %buffer ${globals}
    OpExecutionMode %main LocalSize 1 1 1
    ${modes}
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
    OpDecorate %Words Block
    OpMemberDecorate %Words 0 Offset 0
    OpDecorate %words ArrayStride 4
    ${decorations}
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %procedure = OpTypeFunction %void
    %words = OpTypeRuntimeArray %uint
    %Words = OpTypeStruct %words
    %toWords = OpTypePointer StorageBuffer %Words
    %toWord = OpTypePointer StorageBuffer %uint
    %buffer = OpVariable %toWords StorageBuffer
    ${[0, 1, 2, 3, 16].map((value) => `%u${value} = OpConstant %uint ${value}`).join("\n")}
    %zero = OpConstantNull %float
    ${types}
    %main = OpFunction %void None %procedure
    %start = OpLabel
    ${locals}
    ${[0, 1, 2, 3].map((i) => `%p${i} = OpAccessChain %toWord %buffer %u0 %u${i}`).join("\n")}
    %x = OpLoad %uint %p0
    %y = OpLoad %uint %p1
    ${body}
    OpReturn
    OpFunctionEnd
    ${functions}`;
  return assembleSpirv(text, "1.5");
}

/** Runs `step` twice, with `%carried` going from `first` to `%next`. */
function twice(type: string, first: string, step: string): string {
  return `OpBranch %loop
    %loop = OpLabel
    %carried = OpPhi ${type} ${first} %start %next %loop
    %i = OpPhi %uint %u0 %start %j %loop
    ${step}
    %j = OpIAdd %uint %i %u1
    %again = OpULessThan %bool %j %u2
    OpLoopMerge %done %loop DontUnroll
    OpBranchConditional %again %loop %done
    %done = OpLabel`;
}

const UNTYPED = 'OpExtension "SPV_KHR_untyped_pointers"';

const MODULES = {
  "variable pointers": {
    head: "OpCapability VariablePointers",
    decorations: "OpDecorate %toWord ArrayStride 4",
    types:
      "%null = OpConstantNull %toWord\n%toPointer = OpTypePointer Function %toWord\n%chooser = OpTypeFunction %toWord %bool %toWord %toWord",
    locals: "%held = OpVariable %toPointer Function",
    body: `%less = OpULessThan %bool %x %y
      %chosen = OpFunctionCall %toWord %choose %less %p1 %p2
      OpStore %held %chosen
      %first = OpLoad %toWord %held
      ${twice("%toWord", "%first", "OpStore %carried %u16\n%next = OpPtrAccessChain %toWord %carried %u1")}
      %seen = OpLoad %uint %p1
      %distance = OpPtrDiff %uint %next %p0
      %isNull = OpPtrEqual %bool %next %null
      %sum = OpIAdd %uint %seen %distance
      %result = OpSelect %uint %isNull %u0 %sum
      OpStore %p0 %result`,
    functions: `%choose = OpFunction %toWord None %chooser
      %condition = OpFunctionParameter %bool
      %a = OpFunctionParameter %toWord
      %b = OpFunctionParameter %toWord
      %entry = OpLabel
      %either = OpSelect %toWord %condition %a %b
      OpReturnValue %either
      OpFunctionEnd`,
  },
  "untyped pointers": {
    head: `OpCapability UntypedPointersKHR\nOpCapability VariablePointersStorageBuffer\n${UNTYPED}`,
    globals: "%view",
    decorations: "OpDecorate %view DescriptorSet 0\nOpDecorate %view Binding 0\nOpDecorate %untyped ArrayStride 4",
    types:
      "%pair = OpTypeVector %uint 2\n%untyped = OpTypeUntypedPointerKHR StorageBuffer\n%view = OpUntypedVariableKHR %untyped StorageBuffer %Words",
    body: `%third = OpUntypedAccessChainKHR %untyped %Words %view %u0 %u2
      %both = OpCompositeConstruct %pair %y %x
      OpStore %third %both
      %fourth = OpUntypedPtrAccessChainKHR %untyped %uint %third %u1
      %old = OpAtomicIAdd %uint %fourth %u2 %u0 %u16
      %seen = OpLoad %uint %p3
      %length = OpUntypedArrayLengthKHR %uint %Words %view 0
      OpStore %p0 %seen
      OpStore %p1 %length`,
  },
  "a descriptor heap": {
    head: `OpCapability UntypedPointersKHR\nOpCapability DescriptorHeapEXT\n${UNTYPED}\nOpExtension "SPV_EXT_descriptor_heap"`,
    globals: "%heap",
    decorations: "OpDecorate %heap BuiltIn ResourceHeapEXT\nOpDecorateId %descriptors ArrayStrideIdEXT %size",
    types: `%inHeap = OpTypeUntypedPointerKHR UniformConstant
      %descriptor = OpTypeBufferEXT StorageBuffer
      %size = OpConstantSizeOfEXT %uint %descriptor
      %descriptors = OpTypeRuntimeArray %descriptor
      %heap = OpUntypedVariableKHR %inHeap UniformConstant`,
    body: `${["a", "b"]
      .map(
        (it) => `%${it}Slot = OpUntypedAccessChainKHR %inHeap %descriptors %heap %x
          %${it}Buffer = OpBufferPointerEXT %toWords %${it}Slot
          %${it}Word = OpAccessChain %toWord %${it}Buffer %u0 %y
          %${it} = OpLoad %uint %${it}Word`,
      )
      .join("\n")}
      %sum = OpIAdd %uint %a %b
      OpStore %p2 %sum`,
  },
  "cooperative matrices": {
    head: 'OpCapability CooperativeMatrixKHR\nOpExtension "SPV_KHR_cooperative_matrix"',
    decorations: "OpDecorate %rows SpecId 0",
    types: `%rows = OpSpecConstant %uint 16
      ${["A", "B", "C"].map((name, use) => `%${name} = OpTypeCooperativeMatrixKHR %uint %u3 %rows %rows %u${use}`).join("\n")}
      %ones = OpConstantComposite %C %u1
      %toC = OpTypePointer Function %C
      %toLocal = OpTypePointer Function %uint`,
    locals: "%local = OpVariable %toC Function",
    body: `%a = OpCooperativeMatrixLoadKHR %A %p0 %u0 %u16
      %b = OpCooperativeMatrixLoadKHR %B %p1 %u1 %u16
      %unused = OpCooperativeMatrixLoadKHR %B %p2 %u1 %u16
      ${twice(
        "%C",
        "%ones",
        `%product = OpCooperativeMatrixMulAddKHR %C %a %b %carried
        %same = OpCooperativeMatrixMulAddKHR %C %a %b %carried
        %next = OpIAdd %C %product %same`,
      )}
      OpStore %local %next
      %component = OpAccessChain %toLocal %local %x
      OpStore %component %y
      %result = OpLoad %C %local
      OpCooperativeMatrixStoreKHR %p0 %result %u0 %u16`,
  },
  "float controls 2": {
    head: 'OpCapability FloatControls2\nOpExtension "SPV_KHR_float_controls2"',
    modes: "OpExecutionModeId %main FPFastMathDefault %float %u0",
    decorations: ["free", "kept"]
      .map(
        (it) =>
          `OpDecorate %${it} FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|AllowContract|AllowReassoc|AllowTransform`,
      )
      .join("\n"),
    body: `%f = OpConvertUToF %float %x
      %strict = OpFAdd %float %f %zero
      %free = OpFAdd %float %strict %zero
      %kept = OpFMul %float %free %f
      %bits = OpBitcast %uint %kept
      OpStore %p2 %bits`,
  },
  "explicit workgroup layouts": {
    head: 'OpCapability WorkgroupMemoryExplicitLayoutKHR\nOpExtension "SPV_KHR_workgroup_memory_explicit_layout"',
    globals: "%one %other",
    decorations: `OpDecorate %One Block
      OpMemberDecorate %One 0 Offset 4
      OpDecorate %Other Block
      OpMemberDecorate %Other 0 Offset 0
      OpMemberDecorate %Other 1 Offset 4
      OpDecorate %one Aliased
      OpDecorate %other Aliased`,
    types: `%One = OpTypeStruct %uint
      %Other = OpTypeStruct %uint %uint
      %toOne = OpTypePointer Workgroup %One
      %toOther = OpTypePointer Workgroup %Other
      %toShared = OpTypePointer Workgroup %uint
      %one = OpVariable %toOne Workgroup
      %other = OpVariable %toOther Workgroup`,
    body: `%first = OpAccessChain %toShared %one %u0
      %second = OpAccessChain %toShared %other %u1
      OpStore %first %x
      OpStore %second %y
      %seen = OpLoad %uint %first
      OpStore %p2 %seen`,
  },
  "arrays of workgroup blocks": {
    head: 'OpCapability WorkgroupMemoryExplicitLayoutKHR\nOpExtension "SPV_KHR_workgroup_memory_explicit_layout"',
    globals: "%ones %others",
    decorations: `OpDecorate %One Block
      OpMemberDecorate %One 0 Offset 4
      OpDecorate %Other Block
      OpMemberDecorate %Other 0 Offset 0
      OpMemberDecorate %Other 1 Offset 4
      OpDecorate %ones Aliased
      OpDecorate %others Aliased`,
    types: `%One = OpTypeStruct %uint
      %Other = OpTypeStruct %uint %uint
      %Ones = OpTypeArray %One %u2
      %Others = OpTypeArray %Other %u2
      %toOnes = OpTypePointer Workgroup %Ones
      %toOthers = OpTypePointer Workgroup %Others
      %toShared = OpTypePointer Workgroup %uint
      %ones = OpVariable %toOnes Workgroup
      %others = OpVariable %toOthers Workgroup`,
    body: `%first = OpAccessChain %toShared %ones %u0 %u0
      %second = OpAccessChain %toShared %others %u0 %u1
      OpStore %first %x
      OpStore %second %y
      %seen = OpLoad %uint %first
      OpStore %p2 %seen`,
  },
  "opaque instructions": {
    head: `OpCapability BFloat16TypeKHR
      OpCapability ShaderSMBuiltinsNV
      OpExtension "SPV_KHR_bfloat16"
      OpExtension "SPV_NV_shader_sm_builtins"
      OpExtension "SPV_AMD_shader_trinary_minmax"
      %minmax = OpExtInstImport "SPV_AMD_shader_trinary_minmax"`,
    globals: "%warp",
    decorations: "OpDecorate %warp BuiltIn WarpIDNV",
    types: "%bfloat = OpTypeFloat 16 BFloat16KHR\n%input = OpTypePointer Input %uint\n%warp = OpVariable %input Input",
    body: `%f = OpConvertUToF %float %x
      %unused = OpFConvert %bfloat %f
      %id = OpLoad %uint %warp
      %three = OpIAdd %uint %u1 %u2
      %least = OpExtInst %uint %minmax 2 %id %three %y
      OpStore %p2 %least`,
  },
  "an unknown execution mode": {
    head: 'OpCapability PoisonFreezeKHR\nOpExtension "SPV_KHR_poison_freeze"',
    modes: "OpExecutionMode %main ArithmeticPoisonKHR",
    body: "%same = OpIAdd %uint %x %u0\nOpStore %p2 %same",
  },
} satisfies Record<string, Parts>;

export type ExtensionModule = keyof typeof MODULES;

export function extensionModules(): Record<ExtensionModule, Uint8Array> {
  return Object.fromEntries(Object.entries(MODULES).map(([name, parts]) => [name, computeModule(parts)])) as Record<
    ExtensionModule,
    Uint8Array
  >;
}
