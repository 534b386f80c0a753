export { type InstrWriter, writeBody } from "./body/body.js";
export { Calls, rootOf, type Signature } from "./body/calls.js";
export { typeAt } from "./body/operands.js";
export { type LineOptions, traceLines, withoutLines } from "./body/trace.js";
export { constantBits, scalarsOf, Values } from "./body/values.js";
export { alignOf, Layouts, numericTypeName, oncePerStruct, roundUp } from "./layouts.js";
export { fitCalls } from "./passes/calls.js";
export { ACCESS_NEEDS, checkAccesses } from "./passes/check.js";
export { chooseDescriptors, texLike, unrollAroundDescriptors, varyingDescriptors } from "./passes/choices.js";
export { addTemporary, removeIdleValues, usedVariables } from "./passes/derefs.js";
export { expandAlu, expandGlslAlu, expandSpirvAlu, foldAlu, splitAlu, tableKey } from "./passes/expansions.js";
export { matchVaryings } from "./passes/link.js";
export { concatenate, swapSides } from "./passes/matrices.js";
export { refuseOpaque } from "./passes/opaque.js";
export { reshapeOutput, widenColorOutputs } from "./passes/outputs.js";
export { hidePreciseValues } from "./passes/precise.js";
export {
  DRAW_PARAMETERS_BINDING,
  inferDepthTextures,
  lowerDrawParameters,
  lowerInputAttachments,
  lowerPushConstants,
  markDepthTextures,
  type SystemValueName,
  splitCombinedSamplers,
  splitDescriptorArrays,
  systemVariable,
} from "./passes/resources.js";
export { byComponent, retype } from "./passes/retype.js";
export { flattenIoBlocks, flipY, lowerVaryings } from "./passes/varyings.js";
export { lowerToWords } from "./passes/words.js";
export { describeStage, inFile, quote, quoteVariable, type Target, unsupportedIn } from "./target.js";
export {
  argumentList,
  atMost,
  binary,
  call,
  type Expression,
  LOOSE,
  negation,
  PRIMARY,
  primary,
  reshaped,
  shortestFloat,
  UNARY,
  unary,
} from "./text/expression.js";
export type { Language } from "./text/language.js";
export { formatStatements, type Statement } from "./text/lines.js";
export { type NameRules, Names } from "./text/names.js";
export { assignment, ifStatement } from "./text/statements.js";
