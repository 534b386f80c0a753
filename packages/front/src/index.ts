export { describeDiagnostic, originAt, reportDiagnostics, SourceError } from "./errors.js";
export { type CopiedArgument, declareFunction, FunctionBuilder, type SourceParameter } from "./functions.js";
export {
  binary,
  conversionOp,
  convert,
  imageIndices,
  type Operator,
  operatorOp,
  sizeComponents,
  texelCoordinate,
} from "./operators.js";
export type { Place } from "./places.js";
export type { Case } from "./statements.js";
export {
  type Aggregate,
  isAggregate,
  type Numeric,
  plainType,
  scalars,
  shapeOf,
  swizzle,
  type Value,
} from "./values.js";
