export * from "./alu/index.js";
export { revision } from "./analysis/cache.js";
export { callGraph } from "./analysis/call-graph.js";
export { type Divergence, divergence } from "./analysis/divergence.js";
export { type BlockOrder, blockOrder, type Dominance, dominance, dominatorTree } from "./analysis/dominance.js";
export { type FunctionNumbering, functionNumbering } from "./analysis/equal-functions.js";
export { type LoopNesting, loopNesting } from "./analysis/loops.js";
export { type FunctionResult, findResults, type Results } from "./analysis/results.js";
export { type Shortlists, shortlists } from "./analysis/shortlists.js";
export { recoverSwitch, type Switch, type SwitchCase } from "./analysis/switches.js";
export { matrixColumns, type ValueTypeOptions, valueTypes } from "./analysis/value-types.js";
export { Builder, type LoopExits } from "./builder/builder.js";
export type { IntrinsicOptions, ResultShape } from "./builder/instructions.js";
export type { SsaVariable } from "./builder/rename.js";
export type { NoResult, Value } from "./builder/signatures.js";
export { expandSpecConstant, specDependencies } from "./builder/spec-constants.js";
export { SsaBuilder } from "./builder/ssa.js";
export type { Operand } from "./builder/values.js";
export { type ErrorKind, type ErrorLocation, limits, locateError, NirError, suggestion } from "./errors.js";
export type {
  DivergenceRule,
  IntrinsicDeclaration,
  IntrinsicInfo,
  IntrinsicResultInfo,
  IntrinsicSrcInfo,
} from "./intrinsics/declare.js";
export { type ExplicitIntrinsics, explicitAccess } from "./intrinsics/explicit.js";
export { type FormIntrinsics, spirvForms } from "./intrinsics/forms.js";
export { systemValueIntrinsic } from "./intrinsics/general.js";
export {
  type AtomicInfo,
  type AtomicOp,
  findAtomicInfo,
  findSizedType,
  type IndexName,
  type Indices,
  type IoSemantics,
  registerIndex,
  type Scope,
  Semantics,
  type SizedType,
} from "./intrinsics/indices.js";
export { findIntrinsicInfo, intrinsicInfo, intrinsicOps, registerIntrinsic } from "./intrinsics/lookup.js";
export { type RayIntrinsics, rayTracing } from "./intrinsics/rays.js";
export { heldShape, registerAccess } from "./intrinsics/registers.js";
export type { IntrinsicSet } from "./intrinsics/set.js";
export { declaredIntrinsic, type IndicesOf, type IntrinsicOp, type IntrinsicTable } from "./intrinsics/table.js";
export { declaredAccess, effectiveAccess } from "./ir/access.js";
export { type CloneMap, clone, cloneCf, cloneInstr } from "./ir/clone.js";
export {
  type CompositeConstant,
  type Constant,
  evaluateSpecConstant,
  type Literal,
  type SpecConstant,
  type SpecExpression,
  type SpecOperand,
  type SpecValue,
  type SpecValues,
  type ZeroConstant,
} from "./ir/constant.js";
export {
  addContinueList,
  deleteCf,
  extractCf,
  extractList,
  inlineBranch,
  insertCf,
  insertIf,
  insertLoop,
  insertPhi,
  removeCfNode,
  removeContinueList,
} from "./ir/control-flow.js";
export {
  after,
  atEnd,
  atStart,
  before,
  beforeJump,
  beforeSrc,
  blockJump,
  type Cursor,
  cursorBlock,
  cursorNext,
  srcBlock,
} from "./ir/cursor.js";
export type { DebugInfo } from "./ir/debug.js";
export { childType, derefParent, derefPath, derefVariable, refreshDerefs } from "./ir/deref.js";
export {
  addPhiSrc,
  moveInstr,
  phiSrc,
  removeInstr,
  removeWithSources,
  replaceInstr,
  setAluOp,
  setFlags,
  setIndices,
  setPhiSrc,
  setShape,
  setTexParams,
  setTexSrc,
} from "./ir/edit.js";
export { hashInstr, instrsEqual } from "./ir/equal.js";
export type {
  CommonInfo,
  DepthLayout,
  FloatControls,
  FloatSize,
  FragmentInfo,
  GeometryInfo,
  InfoGroups,
  MeshInfo,
  ShaderInfo,
  SpirvInfo,
  TessellationInfo,
} from "./ir/info.js";
export {
  type AluInstr,
  type CallInstr,
  type CastLayout,
  type Def,
  type DerefArrayInstr,
  type DerefCastInstr,
  type DerefInstr,
  type DerefStructInstr,
  type DerefVarInstr,
  Flag,
  FloatFlag,
  type Instr,
  type IntrinsicInstr,
  type JumpInstr,
  type JumpOp,
  type LoadConstInstr,
  type PhiInstr,
  type PhiSrc,
  type Shape,
  type Src,
  type Swizzled,
  type TexInstr,
  type TexSrc,
  type UndefInstr,
} from "./ir/instr.js";
export { hasInvariantMember, hasInvariantOutputs } from "./ir/invariance.js";
export { foldContinueList, foldJumps, resolvePhis } from "./ir/jumps.js";
export {
  type Block,
  type CfList,
  type CfNode,
  enclosingLoop,
  type If,
  isEmptyList,
  type Loop,
  nextBlock,
  nextNode,
  prevBlock,
  prevNode,
} from "./ir/nodes.js";
export { describeOrigin, instrOrigin, type Located, type SourceLocation } from "./ir/origin.js";
export { canEliminate, canReorder, readsOtherLanes } from "./ir/properties.js";
export { forcesSampleShading, runsPerSample } from "./ir/sample-shading.js";
export { chaseAluSrc, chaseScalar, chaseSrc, constIndex, constValue, type Scalar, scalarsEqual } from "./ir/scalar.js";
export {
  createFunction,
  createLeanShader,
  createShader,
  type Parameter,
  type RayStage,
  type Shader,
  type ShaderFunction,
  type Stage,
} from "./ir/shader.js";
export { BlockMap, InstrMap, InstrSet } from "./ir/side-tables.js";
export { registerSlot, requireSlots, type Slot, type SlotTable } from "./ir/slot-names.js";
export { genericIndex, genericSlot, offsetSlot } from "./ir/slots.js";
export { composeSwizzles, identitySwizzle, repeatSwizzle, swizzlesEqual } from "./ir/swizzle.js";
export { isNative, type Target, type TargetType, type TextureFeature } from "./ir/target.js";
export {
  componentsRead,
  firstUse,
  forwardSrc,
  hasUses,
  isPlain,
  nextUse,
  replaceUses,
  setSrc,
  singleUse,
  uses,
} from "./ir/uses.js";
export {
  Access,
  type Annotation,
  createVariable,
  type Interpolation,
  isArrayedIo,
  isIoMode,
  isReadOnlyMode,
  isResourceMode,
  isWorkgroupBlock,
  type Qualifiers,
  uncheckedVariable,
  type Variable,
  type VariableMode,
} from "./ir/variable.js";
export {
  aboutVariable,
  blockInstrs,
  blockPhis,
  countInstrs,
  firstInstr,
  forEachBlock,
  forEachInstr,
  instrs,
  instrsOfKind,
  lastInstr,
  listNodes,
  nextInstr,
  prevInstr,
  type Region,
  variableOrigin,
} from "./ir/walk.js";
export { checkOptionRules, type OptionRules } from "./options.js";
export {
  definePass,
  type OptionDescriptor,
  type OptionValue,
  type PassDescriptor,
  resolveOptions,
} from "./pass/descriptor.js";
export {
  type Rewrite,
  rewriteAlu,
  rewriteFunctions,
  rewriteInstrs,
  rewriteIntrinsics,
  rewriteTex,
} from "./pass/rewrite.js";
export { lowerRobustAccess } from "./pass/robust-access.js";
export { type PassEvent, PassRunner, type PassRunnerOptions, type PassTiming } from "./pass/runner.js";
export {
  noCalls,
  type PassContract,
  plainCalls,
  requireState,
  requireStates,
  type ShaderState,
  type StateInfo,
  shaderStates,
} from "./pass/states.js";
export {
  type DimInfo,
  dimComponents,
  dimInfo,
  findTexInfo,
  hasImplicitDerivatives,
  type TexInfo,
  type TexOp,
  type TexParams,
  type TexSrcKind,
  type TexSrcRole,
  texOps,
  texSrc,
  texSrcKinds,
  texSrcRole,
} from "./tex/table.js";
export {
  type ParseOptions,
  type PrintOptions,
  parse,
  parseAll,
  print,
  type Subject,
} from "./text/index.js";
export { type Layout, type LayoutRules, layOut, withLayout } from "./types/layout.js";
export { isTypeOperand, type OpaqueOperand, type OpaqueType, opaqueType } from "./types/opaque.js";
export {
  arrayLength,
  isNumericType,
  locationCount,
  packedSize,
  sameStructure,
  TOKEN,
  typesEqual,
  valueShape,
  withoutArrays,
} from "./types/query.js";
export {
  type ArrayType,
  arrayType,
  type ImageDim,
  type ImageFormat,
  type ImageType,
  imageType,
  type MatrixType,
  matrixType,
  type NumericType,
  type PointerType,
  pointerType,
  type SamplerType,
  type ScalarType,
  type StructMember,
  type StructType,
  samplerType,
  scalarType,
  structType,
  type Type,
  uncheckedStruct,
  type VectorType,
  vectorType,
} from "./types/types.js";
export { type Fault, findFaults, validate } from "./validate/index.js";
export { coreVersion, requireCore } from "./version.js";
