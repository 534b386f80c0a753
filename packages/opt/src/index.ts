export { optAlgebraic, optConstantFolding, optCopyProp } from "./algebra/passes.js";
export { optShrinkVectors } from "./vectors/shrink.js";
export { optVectorize } from "./vectors/vectorize.js";
